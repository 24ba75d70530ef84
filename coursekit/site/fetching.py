"""The pinned archives that the pages run on: fetched by npm and pip, verified, and cached."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pooch

from coursekit.errors import CourseError
from coursekit.files.writing import write_atomically

PINS = tomllib.loads(Path(__file__).with_name("runtime.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Archive:
    """`requirement` is what its client is asked for, and `name` the file that the client writes."""

    requirement: str
    name: str
    sha256: str

    @property
    def file(self) -> Path:
        folder = Path(os.environ.get("COURSEKIT_DATA") or pooch.os_cache("coursekit"))
        return folder.expanduser().absolute() / "site" / self.name

    def is_at(self, file: Path) -> bool:
        return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == self.sha256


def npm_archive(package: str) -> Archive:
    pin = PINS["npm"][package]
    name = f"{package.removeprefix('@').replace('/', '-')}-{pin['version']}.tgz"
    return Archive(f"{package}@{pin['version']}", name, pin["sha256"])


def numpy_archive() -> Archive:
    pin = PINS["numpy"]
    python = "cp" + pin["python"].replace(".", "")
    name = f"numpy-{pin['version']}-{python}-{python}-{pin['platform']}.whl"
    return Archive(f"numpy=={pin['version']}", name, pin["sha256"])


def fill_cache() -> None:
    """Make sure that the cache has a true copy of every archive. Nothing in them is run."""
    missing = [each for each in map(npm_archive, PINS["npm"]) if not each.is_at(each.file)]
    if missing:
        npm = shutil.which("npm")
        if npm is None:
            raise CourseError(
                "The first build fetches Pyodide and the editor with npm, which is not on the "
                "PATH. Install Node.js, which includes npm, and run this again."
            )
        _fetch("npm", [npm, "pack", "--ignore-scripts", "--loglevel=error"], missing)
    numpy, pin = numpy_archive(), PINS["numpy"]
    if not numpy.is_at(numpy.file):
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        target = ["--platform", pin["platform"], "--python-version", pin["python"]]
        _fetch("pip", [*pip, *target], [numpy])


def _fetch(client: str, command: list[str], archives: list[Archive]) -> None:
    cache = archives[0].file.parent
    print(f"Fetching the pages' runtime with {client} into {cache}.", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        wanted = [archive.requirement for archive in archives]
        done = subprocess.run([*command, *wanted], cwd=scratch, capture_output=True)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()[-1500:]
            raise CourseError(
                f"{client} could not fetch the pages' runtime. The first build needs {client} and "
                f"the network.\n{said}"
            )
        cache.mkdir(parents=True, exist_ok=True)
        for archive in archives:
            arrived = Path(scratch, archive.name)
            if not archive.is_at(arrived):
                raise CourseError(
                    f"What {client} fetched for {archive.requirement} has the wrong checksum, so "
                    "it was thrown away."
                )
            write_atomically(archive.file, arrived.read_bytes())
