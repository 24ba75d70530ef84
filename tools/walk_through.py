"""Use the installed workbook as a student and an instructor would, and fail on a wrong result.

    python tools/walk_through.py FOLDER

FOLDER must be new. It runs on any system, with the Python that the workbook is installed in.
"""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from coursekit.course import our_course

COURSEKIT = str(Path(sysconfig.get_path("scripts"), "coursekit"))
LESSON = "04_sigmoid.ipynb"
PATIENCE = 300  # seconds
# By the student's name: the body of a sigmoid that follows the solutions, and its verdict.
SIGMOIDS = {
    "José Ávila": ("return 1 / (1 + np.exp(z))", "wrong"),
    "Мария": ("while True: pass", "timeout"),
    "李明": ("import os; os._exit(3)", "error"),
}


def coursekit(*arguments: str) -> str:
    done = subprocess.run([COURSEKIT, *arguments], input=b"", stdout=subprocess.PIPE, check=True)
    return done.stdout.decode("ascii", "replace")


def open_the_workbook() -> None:
    command = [COURSEKIT, "start", "--no-browser", "--jupyter", "--ip=127.0.0.1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **pipes) as server:
        try:
            served = json.loads(fetch(address_of(server).replace("lab/tree", "api/contents")))
        finally:
            with suppress(psutil.NoSuchProcess):  # on Windows, a command is a chain of processes
                for process in psutil.Process(server.pid).children(recursive=True):
                    process.kill()
            server.kill()
    assert served["name"].startswith("00_") and served["content"]["cells"], served["name"]


def address_of(server: subprocess.Popen) -> str:
    log = ""
    for line in server.stdout:
        log += line.decode("ascii", "replace")
        if found := re.search(r"http://127\.0\.0\.1:\S+token=\w+", log):
            return found[0]
    sys.exit(f"JupyterLab did not start:\n{log}")


def fetch(address: str) -> bytes:
    for _ in range(PATIENCE):  # the address is printed a moment before the server listens on it
        with suppress(OSError), urllib.request.urlopen(address) as reply:
            return reply.read()
        time.sleep(1)
    sys.exit(f"{address} does not answer.")


def run_a_lesson() -> None:
    Path("class").mkdir()
    untouched = Path("my-workbook", LESSON)
    solved = our_course().root / "solutions" / LESSON
    for name, file in {"untouched": untouched, "solved": solved}.items():
        notebook = nbformat.read(file, as_version=4)
        NotebookClient(notebook, timeout=PATIENCE).execute(cwd="my-workbook")
        nbformat.write(notebook, f"class/{name}.ipynb")


def check_a_notebook() -> None:
    report = coursekit("check", "class/solved.ipynb")
    assert re.match(r"solved.ipynb: ([1-9]\d*) of \1 points", report), report


def grade_a_class() -> None:
    for name, (body, _) in SIGMOIDS.items():
        notebook = nbformat.read("class/solved.ipynb", as_version=4)
        [cell] = [cell for cell in notebook.cells if "def sigmoid(" in cell.source]
        cell.source = f"def sigmoid(z):\n    {body}"
        nbformat.write(notebook, f"class/{name}.ipynb")
    coursekit("grade", "class", "--out", "marks", "--jobs", "2")
    students = json.loads(Path("marks/results.json").read_bytes())["students"]
    for name, status in {"solved": "passed", "untouched": "unattempted"}.items():
        assert {result["status"] for result in students[name]["exercises"].values()} == {status}
    for name, (_, status) in SIGMOIDS.items():
        assert students[name]["exercises"]["sigmoid"]["status"] == status, students[name]
        assert name in Path("marks/report.html").read_text(encoding="utf-8")
    assert len(list(Path("marks/feedback").iterdir())) == len(students)


def main(folder: str) -> None:
    Path(folder).mkdir(parents=True)
    os.chdir(folder)
    for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):  # not the user's own
        os.environ[name] = str(Path(".settings", name).absolute())
    for step in (open_the_workbook, run_a_lesson, check_a_notebook, grade_a_class):
        step()
        print(f"passed: {step.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
