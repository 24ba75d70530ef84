"""Laying out what the pages load on demand: Python, NumPy, coursekit, the editor and a font."""

import hashlib
import io
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import coursekit
from coursekit.site.runtime.compiling import bytecode, contents
from coursekit.site.runtime.fetching import PINS, fill_cache, npm_archive, numpy_archive

FOLDER = "_runtime"
FONT = "@fontsource/stix-two-math"
# Some web servers do not know that .mjs is JavaScript, and a browser then refuses to run it.
PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
# These parts of coursekit need a corpus or a library that the pages do not have.
LEFT_OUT = ("_lessons/", "cli/", "datasets/", "figures/", "models/")
PYODIDE_NOTICE = """\
Pyodide is under the Mozilla Public License 2.0. Its source is at github.com/pyodide/pyodide.
It contains CPython, which is under the Python Software Foundation License.
"""


class Runtime(NamedTuple):
    """`imports` is the editor's import map, and `python` is what the worker is told to load."""

    files: dict[str, bytes]
    imports: dict[str, str]
    python: dict[str, Any]


def runtime() -> Runtime:
    """Every name has a version or a digest in it, so a browser's cache never mixes two builds."""
    fill_cache()
    home = f"{FOLDER}/pyodide-{PINS['npm']['pyodide']['version']}/"
    files = {home + name: content for name, content in _unpacked("pyodide", PYODIDE).items()}
    compiled, library = bytecode(), home + "python_stdlib.zip"
    files[library] = _zipped(_with_bytecode(contents(io.BytesIO(files[library])), compiled))
    zips = {"numpy": _zipped(_with_bytecode(_numpy(), compiled)), "coursekit": _coursekit()}
    packages = {
        f"{FOLDER}/{name}-{hashlib.sha256(content).hexdigest()[:10]}.zip": content
        for name, content in zips.items()
    }
    files |= packages
    size = sum(len(content) for name, content in files.items() if not name.endswith(".js"))
    files[home + "LICENSE.txt"] = PYODIDE_NOTICE.encode()

    imports = {}
    for package, pin in PINS["npm"].items():
        if "module" in pin:
            stem = f"{FOLDER}/editor/{npm_archive(package).name.removesuffix('.tgz')}"
            names = {pin["module"]: f"{stem}.js", "LICENSE": f"{stem}.LICENSE.txt"}
            files |= _unpacked(package, names)
            imports[package] = f"./{stem}.js"
    font = {
        "files/stix-two-math-latin-400-normal.woff2": f"{FOLDER}/math.woff2",
        "LICENSE": f"{FOLDER}/math.LICENSE.txt",
    }
    files |= _unpacked(FONT, font)
    return Runtime(files, imports, {"pyodide": home, "packages": [*packages], "bytes": size})


def _unpacked(package: str, names: Mapping[str, str]) -> dict[str, bytes]:
    """Some files of an npm package, each under its new name."""
    files = {}
    with tarfile.open(npm_archive(package).file) as archive:
        for old, new in names.items():
            member = archive.extractfile(f"package/{old}")
            assert member is not None
            files[new] = member.read()
    return files


def _numpy() -> dict[str, bytes]:
    """The wheel without its tests, headers and type stubs, which are most of it."""
    with zipfile.ZipFile(numpy_archive().file) as wheel:
        code = [n for n in wheel.namelist() if n.endswith((".py", ".so")) and "/tests/" not in n]
        about = [name for name in wheel.namelist() if ".dist-info/" in name]
        return {name: wheel.read(name) for name in code + about}


def _with_bytecode(files: Mapping[str, bytes], compiled: Mapping[str, bytes]) -> dict[str, bytes]:
    names = [f"{name}c" if f"{name}c" in compiled else name for name in files]
    return {name: compiled.get(name) or files[name] for name in names}


def _coursekit() -> bytes:
    package = Path(coursekit.__file__).parent
    names = sorted(file.relative_to(package).as_posix() for file in package.rglob("*.py"))
    names = [name for name in names if not name.startswith(LEFT_OUT)]
    return _zipped({f"coursekit/{name}": (package / name).read_bytes() for name in names})


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():  # a ZipInfo has a fixed date
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
