#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
home="$(dirname "$source")/workbook"

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq python3-pip
fi

# Gradescope's own harness needs the image's Python 3.10, so uv puts a newer one beside it.
python3 -m pip install --quiet --target "$home/tools" uv==0.13.15
export UV_PYTHON_INSTALL_DIR="$home/python" UV_NO_CACHE=1
"$home/tools/bin/uv" venv --clear --no-project --python PYTHON_VERSION "$home/env"
"$home/tools/bin/uv" pip install --python "$home/env" --no-deps --compile-bytecode \
    --requirement "$source/requirements.txt" "$source"/*.whl

# A broken install should fail the build, not the first student's submission.
"$home/env/bin/python" -I -m coursekit grade --help >/dev/null
