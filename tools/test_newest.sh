#!/usr/bin/env bash
# Run the tests and notebooks beyond the pinned set-up. Further arguments go to pytest.
#   test_newest.sh python      the pins, on conda-forge's newest Python (needs micromamba)
#   test_newest.sh libraries   the newest libraries that pyproject.toml allows, on that Python
# PYTHON_VERSION=3.14 chooses another Python. ENVIRONMENTS names a folder to keep and reuse.
set -euo pipefail
cd "$(dirname "$0")/.."

what="${1:-}"
if [ "$what" != python ] && [ "$what" != libraries ]; then
    echo "usage: test_newest.sh python|libraries [pytest arguments]" >&2
    exit 2
fi
shift
if [ -z "${ENVIRONMENTS:-}" ]; then
    ENVIRONMENTS="$(mktemp -d)"
    trap 'rm -rf "$ENVIRONMENTS"' EXIT
fi

conda="$ENVIRONMENTS/conda-${PYTHON_VERSION:-newest}"
[ -x "$conda/bin/python" ] || micromamba create --yes --quiet --prefix "$conda" \
    --override-channels --channel conda-forge "python=${PYTHON_VERSION:-*}"
environment="$conda-$what"
if [ "$what" = python ]; then
    COURSEKIT_VENV="$environment" "$conda/bin/python" run.py setup
else
    "$conda/bin/python" -m venv "$environment"
    "$environment/bin/pip" install --quiet --upgrade --upgrade-strategy eager --editable ".[test]"
fi

export PATH="$environment/bin:$PATH"
python --version
pip freeze | grep -iE '^(numpy|scipy|scikit-learn|matplotlib|jupyterlab|ipywidgets)=='
pytest -n auto -ra "$@"
