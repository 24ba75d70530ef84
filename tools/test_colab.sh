#!/usr/bin/env bash
# Install the workbook beside Colab's versions of Python and its packages, fail if that changes
# one of them, and use the workbook there. Needs micromamba, and Chromium for the widgets.
# Arguments go to pytest in place of the usual choice. ENVIRONMENTS names a folder to keep.
set -euo pipefail
cd "$(dirname "$0")/.."
unset PYTHONPATH
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
place="${ENVIRONMENTS:-$scratch}/colab"
versions=tools/colab_versions.txt

nothing_changed() {
    pip freeze --all >"$scratch/after"
    if grep --fixed-strings --line-regexp --invert-match --file "$scratch/after" "$scratch/before"; then
        echo "Installing the workbook replaced these packages of Colab's." >&2
        exit 1
    fi
}

[ -x "$place/conda/bin/python" ] || micromamba create --yes --quiet --prefix "$place/conda" \
    --override-channels --channel conda-forge python=3.13
"$place/conda/bin/python" -m venv --clear "$place/env"
export PATH="$place/env/bin:$PATH"
pip install --quiet --no-compile --no-deps --requirement "$versions"
pip freeze --all >"$scratch/before"

pip install --quiet --no-compile .
nothing_changed
echo "No version changed. If Colab has one of these added packages, list it in $versions:"
grep --fixed-strings --line-regexp --invert-match --file "$scratch/before" "$scratch/after"
python tools/walk_through.py "$scratch/work"

pip install --quiet --no-compile --constraint "$versions" \
    hypothesis nbval playwright pytest-timeout pytest-xdist
# Colab draws widgets with its own code. JupyterLab needs this older extension for ipywidgets 7.
pip install --quiet --no-compile --no-deps jupyterlab-widgets==1.1.11
[ $# -gt 0 ] || set -- solutions tests/figures tests/notebook tests/browser/test_lesson.py
pytest -ra "$@"
