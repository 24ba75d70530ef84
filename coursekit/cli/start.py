"""Copy the lessons into a folder of your own, and open JupyterLab on it.

A file that is already there is never replaced, so the same command takes you back to your work.
"""

import argparse
import itertools
import os
import shlex
import sqlite3
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat.sign import NotebookNotary

from coursekit.course import Course, load_course
from coursekit.errors import CourseError
from coursekit.files.writing import write_atomically

EXAMPLE = "coursekit start my-workbook --fresh 04"
DEFAULT_FOLDER = "my-workbook"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=f"where your work is kept (default: {DEFAULT_FOLDER}, or here if the lessons are)",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument(
        "--fresh",
        action="append",
        default=[],
        metavar="LESSON",
        help="put an untouched copy of this lesson beside your own (may be repeated)",
    )
    parser.add_argument("--course", type=Path, metavar="FILE", help="a course of your own")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, metavar="N", help="the port for JupyterLab")
    parser.add_argument(
        "--jupyter",
        nargs=argparse.REMAINDER,
        default=[],
        help="pass everything after this on to JupyterLab",
    )


def run(arguments: argparse.Namespace) -> None:
    course = load_course(arguments.course)
    again = [course.student_notebook(course.lesson(name)) for name in arguments.fresh]
    folder = _choose_folder(course, arguments.folder)
    copied = _copy_missing(course, folder)
    print(f"Your workbook is in {folder}. Files copied: {len(copied)}. None was replaced.")
    first = course.student_notebook(course.lessons[0]).name
    for original in dict.fromkeys(again):
        target = folder / original.name
        if target not in copied:
            target = _free_name(target)
            _copy(original, target)
        print(f"The fresh copy is {target.name}.")
        first = target.name
    in_its_terminal = os.environ.get("JUPYTER_SERVER_ROOT") == str(folder)
    if in_its_terminal:
        print("JupyterLab is already open on this folder.")
    elif not arguments.copy_only:
        options = ["--no-browser"] if arguments.no_browser else []
        options += [] if arguments.port is None else [f"--port={arguments.port}"]
        _open_jupyterlab(folder, first, options + arguments.jupyter)


def _choose_folder(course: Course, given: Path | None) -> Path:
    built = [course.root / "notebooks", course.root / "solutions"]
    if given is None:
        names = [course.student_notebook(lesson).name for lesson in course.lessons]
        at_work = all(Path(name).exists() for name in names) and Path().resolve() not in built
        given = Path() if at_work else Path(DEFAULT_FOLDER)
    folder = given.expanduser().resolve()
    if any(folder.is_relative_to(place) for place in built):
        raise CourseError(
            f"{folder} is among the course's own files, where an update could replace your "
            "work. Name another folder."
        )
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{given} is a file. Name a folder to keep your work in.")
    return folder


def _copy_missing(course: Course, folder: Path) -> list[Path]:
    """Copy the student notebooks, and any data beside them, that `folder` does not have."""
    for lesson in course.lessons:
        if not course.student_notebook(lesson).is_file():
            raise CourseError(f"{lesson.name} has not been built yet. Run coursekit build first.")
    originals = course.root / "notebooks"
    copied = []
    for original in sorted(originals.rglob("*")):
        name = original.relative_to(originals)
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if original.is_file() and not hidden and not os.path.lexists(folder / name):
            _copy(original, folder / name)
            copied.append(folder / name)
    return copied


def _free_name(taken: Path) -> Path:
    endings = itertools.chain(["fresh"], (f"fresh-{number}" for number in itertools.count(2)))
    names = (taken.with_stem(f"{taken.stem}-{ending}") for ending in endings)
    return next(name for name in names if not os.path.lexists(name))


def _copy(original: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(target, original.read_bytes())
    if target.suffix == ".ipynb":
        # Jupyter strips the styling from stored outputs unless the notebook is signed as trusted.
        # That is only looks, so a home folder that cannot be written to is no reason to stop.
        with suppress(OSError, sqlite3.Error), NotebookNotary() as notary:
            notary.sign(nbformat.read(original, as_version=4))


def _open_jupyterlab(folder: Path, notebook: str, options: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only does without

    # The terminal finds `coursekit`, and "Python 3" means this Python, with nothing activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    settings = {
        "ServerApp.root_dir": str(folder),
        "ServerApp.allow_root": "True",  # a container often has no other user
        "LabApp.default_url": f"/lab/tree/{quote(notebook)}",
    }
    if os.name != "nt":  # Jupyter may otherwise choose a login shell, which resets PATH
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        settings["ServerApp.terminado_settings"] = repr({"shell_command": shell})
    print("Opening JupyterLab. To stop it, save your work and press Ctrl-C twice here.", flush=True)
    LabApp.launch_instance([*(f"--{name}={value}" for name, value in settings.items()), *options])
