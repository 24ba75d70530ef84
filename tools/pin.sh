#!/usr/bin/env bash
# Remake both pin files, for every platform and Python 3.11 or newer. Needs uv.
# Versions stay as they are unless you pass --upgrade or --upgrade-package NAME.
set -euo pipefail
cd "$(dirname "$0")/.."

pin() {
    uv pip compile pyproject.toml --group build --universal --python-version 3.11 \
        --no-annotate --custom-compile-command "bash tools/pin.sh" --quiet "$@"
}

pin --extra test --output-file requirements/test.txt "$@"
pin --constraint requirements/test.txt --output-file requirements/workbook.txt "$@"
