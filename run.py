"""Run the workbook from this checkout. The first use sets up .venv, with the pinned versions.

    python run.py start        open the workbook in JupyterLab
    python run.py test         run the tests and every notebook; takes pytest's arguments
    python run.py setup        only install, with the test tools
    python run.py COMMAND ...  any other coursekit command: check, grade, demo, gradescope, build

Each coursekit command has its own --help. COURSEKIT_VENV names another folder for .venv.
"""

# Only the standard library, and syntax that an old Python can read far enough to be refused.
import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

OLDEST_PYTHON = (3, 11)
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
PYTHON = "Scripts/python.exe" if WINDOWS else "bin/python"
STAMP = "workbook.stamp"  # where and what was installed; written last
LOCK = "workbook.lock"
WORKBOOK_PINS = ROOT / "requirements/workbook.txt"
TEST_PINS = ROOT / "requirements/test.txt"  # holds all of the workbook's pins too


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def choose_folder() -> Path:
    """Where the environment goes. Set-up may empty it, so never one that someone else made."""
    named = os.environ.get("COURSEKIT_VENV")
    folders = [Path(named).absolute()] if named else [ROOT / ".venv", ROOT / ".venv-workbook"]
    for folder in folders:
        if not folder.exists() or (folder / LOCK).exists() or not any(folder.iterdir()):
            return folder
    sys.exit(f"{folder} holds other files. Set COURSEKIT_VENV to a new folder.")


def set_up(folder: Path, pins: Path) -> None:
    """Make sure that the environment in `folder` holds `pins` and this checkout."""
    python, stamp = folder / PYTHON, folder / STAMP
    place = digest(os.fsencode(ROOT) + os.fsencode(folder))  # an environment cannot be moved
    wanted = [place, *(digest(file.read_bytes()) for file in (WORKBOOK_PINS, pins))]
    done = stamp.read_text(encoding="ascii").split() if stamp.exists() else []
    intact = place in done and python.exists()
    if intact and set(wanted) <= set(done):
        return
    folder.mkdir(parents=True, exist_ok=True)
    # SQLite's lock works on every platform, and ends with the process however that ends.
    with closing(sqlite3.connect(folder / LOCK, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            sys.exit("Another run.py is setting up. Try again when it has finished.")
        print(f"Setting up {folder}. This takes a few minutes, once.", file=sys.stderr, flush=True)
        stamp.unlink(missing_ok=True)
        if not intact:
            create_environment(folder)
        pip = [str(python), "-I", "-m", "pip", "--disable-pip-version-check"]
        step(*pip, "install", "--no-deps", "--requirement", str(pins))
        step(*pip, "install", "--no-deps", "--no-build-isolation", "--editable", str(ROOT))
        stamp.write_text("\n".join(wanted), encoding="ascii")


def create_environment(folder: Path) -> None:
    """Start from nothing, as an interrupted install can leave half of a package behind."""
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif not entry.name.startswith(LOCK):
            entry.unlink()
    if find_spec("ensurepip"):
        venv.create(folder, symlinks=not WINDOWS, with_pip=True)
    elif find_spec("pip"):  # Debian and Ubuntu package ensurepip apart from Python
        venv.create(folder, symlinks=not WINDOWS)
        step(sys.executable, "-m", "pip", "--python", str(folder / PYTHON), "install", "pip")
    else:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")


def step(*command: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(
            "Set-up failed; the cause is above. It needs the network. Run this again to retry."
        )


def hand_over(python: Path, *arguments: str) -> int:
    """Run the environment's Python as if the environment were activated."""
    os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
    command = [str(python), "-P", *arguments]
    if not WINDOWS:
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child, which decides
    return subprocess.call(command)


def main(command: str = "--help", *arguments: str) -> int:
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"The workbook needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    folder = choose_folder()
    set_up(folder, TEST_PINS if command in ("test", "setup") else WORKBOOK_PINS)
    if command == "setup":
        return 0
    if command == "test":
        os.chdir(ROOT)
        return hand_over(folder / PYTHON, "-m", "pytest", "-n", "auto", "-ra", *arguments)
    return hand_over(folder / PYTHON, "-m", "coursekit", command, *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again.")
    except OSError as error:
        sys.exit(f"run.py: {error}")
