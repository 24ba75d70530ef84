"""Bytecode for the modules that every check imports. Compiling them is most of Python's start."""

import hashlib
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import IO

from coursekit.files.writing import write_atomically
from coursekit.site.runtime.fetching import cache, node_program, npm_archive, numpy_archive, run

SCRIPT = Path(__file__).with_name("compile.mjs")


def bytecode() -> dict[str, bytes]:
    """Files such as "numpy/version.pyc" and "json/decoder.pyc". They are made once, and cached."""
    made_from = f"{npm_archive('pyodide').sha256} {numpy_archive().sha256} {SCRIPT.read_text()}"
    file = cache() / f"bytecode-{hashlib.sha256(made_from.encode()).hexdigest()[:10]}.zip"
    try:
        return contents(file)
    except (FileNotFoundError, zipfile.BadZipFile, zlib.error):
        write_atomically(file, _compiled())
        return contents(file)


def contents(file: Path | IO[bytes]) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _compiled() -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        with tarfile.open(npm_archive("pyodide").file) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    Path(scratch, Path(member.name).name).write_bytes(content.read())
        shutil.copyfile(numpy_archive().file, Path(scratch, "numpy.zip"))
        shutil.copyfile(SCRIPT, Path(scratch, SCRIPT.name))
        failure = "Node.js could not run Pyodide. The first build needs Node.js 18 or newer."
        run([node_program("node"), SCRIPT.name], scratch, failure)
        return Path(scratch, "bytecode.zip").read_bytes()
