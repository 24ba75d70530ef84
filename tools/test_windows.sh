#!/usr/bin/env bash
# Use and test the workbook on Windows Python, under Wine. Needs wine and micromamba.
# Arguments go to pytest in place of the usual choice. ENVIRONMENTS names a folder to keep.
set -euo pipefail
cd "$(dirname "$0")/.."
unset PYTHONPATH
scratch="$(mktemp -d)"
place="${ENVIRONMENTS:-$scratch}/windows"
export WINEPREFIX="$place/wine" WINEDEBUG=-all
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT

[ -e "$place/python/python.exe" ] || micromamba create --yes --quiet --prefix "$place/python" \
    --override-channels --channel conda-forge --platform win-64 python=3.11 pip
[ -d "$WINEPREFIX" ] || wineboot --init
# Wine's pipes work as Windows 10's do. If it claims an older version, Python's process pools hang.
winecfg -v win10

# Wine 8 lacks three things that Windows has. The first is a C runtime with all that NumPy needs.
cp "$place/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
export WINEDLLOVERRIDES=ucrtbase=n
# The second is the file permissions that Jupyter sets.
export JUPYTER_ALLOW_INSECURE_WRITES=1
# The third is the source of random numbers that later builds of this package use.
older=rpds-py==0.18.0

# Python cannot use a Unix terminal or pipe as its input under Wine.
windows() { wine "$@" </dev/null 2>&1 | cat; }

export COURSEKIT_VENV='C:\workbook'
python="$COURSEKIT_VENV\\Scripts\\python.exe"
windows "$place/python/python.exe" run.py setup
windows "$python" -m pip install --quiet --no-deps "$older"

windows "$python" tools/walk_through.py "Z:$scratch/work"
# A process starts slowly here. Dask hangs on Wine's clock, and the encoder's library cannot load.
windows "$place/python/python.exe" run.py test --timeout 3000 \
    -k "not cluster" --ignore tests/datasets/test_embeddings.py "$@"
