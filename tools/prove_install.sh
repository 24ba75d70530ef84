#!/usr/bin/env bash
# Install from a wheel built here, and from this repository's git URL, each into a clean
# environment outside the checkout, and use it as a student and an instructor would.
# The git URL gives the last commit. To run one of the two: prove_install.sh wheel (or git).
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH

run_on_gradescope() {
    coursekit gradescope --lesson 04
    python -m zipfile --extract autograder.zip autograder/source
    mkdir autograder/submission autograder/results
    cp class/solved.ipynb autograder/submission
    install autograder/source/run_autograder autograder
    bash autograder/source/setup.sh
    (cd autograder && ./run_autograder)
    python - <<'PYTHON'
import json
tests = json.load(open("autograder/results/results.json"))["tests"]
assert {test["status"] for test in tests} == {"passed"}, tests
PYTHON
}

prove() (
    mkdir -p "$scratch/$1/home"
    cd "$scratch/$1/home"
    python3 -m venv ../env
    export PATH="$scratch/$1/env/bin:$PATH"
    case "$1" in
        wheel)
            pip wheel --quiet --no-deps --wheel-dir .. "$checkout"
            pip install --quiet ../*.whl
            ;;
        git) pip install --quiet "git+file://$checkout" ;;
        *) echo "usage: prove_install.sh [wheel] [git]" >&2 && exit 2 ;;
    esac
    python "$checkout/tools/walk_through.py" work
    cd work
    run_on_gradescope
    echo "The $1 install starts, runs a lesson, grades, and makes a working autograder."
)

[ $# -gt 0 ] || set -- wheel git
for source in "$@"; do prove "$source"; done
