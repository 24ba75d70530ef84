#!/usr/bin/env bash
# Install from a wheel built here, and from this repository's git URL, each into a clean
# environment outside the checkout, and use it as a student and an instructor would.
# The git URL gives the last commit. To run one of the two: prove_install.sh wheel (or git).
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
export JUPYTER_CONFIG_DIR="$scratch/config" JUPYTER_DATA_DIR="$scratch/data"
unset PYTHONPATH

open_workbook() (
    coursekit start --no-browser --jupyter --ip=127.0.0.1 >jupyter.log 2>&1 &
    trap "kill $!" EXIT
    for _ in $(seq 120); do
        address="$(grep -om1 'http://127.0.0.1:.*token=[0-9a-f]*' jupyter.log)" && break
        sleep 1
    done
    sleep 3  # the address is printed a moment before the server listens on it
    python - "${address/lab\/tree/api/contents}" <<'PYTHON'
import json, sys, urllib.request
served = json.load(urllib.request.urlopen(sys.argv[1]))
assert served["name"].startswith("00_") and served["content"]["cells"], served["name"]
PYTHON
)

grade_a_class() {
    mkdir class
    cp my-workbook/04_sigmoid.ipynb class/untouched.ipynb
    cp ../env/lib/*/site-packages/coursekit/_lessons/solutions/04_sigmoid.ipynb class/solved.ipynb
    coursekit grade class --out marks
    python - <<'PYTHON'
import json, pathlib
students = json.loads(pathlib.Path("marks/results.json").read_bytes())["students"]
for student, status in [("solved", "passed"), ("untouched", "unattempted")]:
    assert {e["status"] for e in students[student]["exercises"].values()} == {status}, student
assert "sigmoid" in pathlib.Path("marks/report.html").read_text(encoding="utf-8")
assert len(list(pathlib.Path("marks/feedback").iterdir())) == 2
PYTHON
}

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
    open_workbook
    jupyter execute --inplace my-workbook/04_sigmoid.ipynb
    grade_a_class
    run_on_gradescope
    echo "The $1 install starts, runs a lesson, grades, and makes a working autograder."
)

[ $# -gt 0 ] || set -- wheel git
for source in "$@"; do prove "$source"; done
