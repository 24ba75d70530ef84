"""The project's pytest settings really compare what a notebook stores."""

import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from coursekit.course import our_course

ROOT = Path(__file__).parents[2]
COUNT_VISITS = """import os
with open(os.environ["COURSEKIT_PROGRESS"], "a+") as file:
    print(file.tell(), file.write("x"))"""


def cell(source, stored):
    return new_code_cell(source, execution_count=1, outputs=[new_output("stream", text=stored)])


def test_a_changed_number_fails_and_notebooks_share_no_progress(tmp_path):
    for name in ("pyproject.toml", "conftest.py"):
        shutil.copy(ROOT / name, tmp_path)
    source = "from coursekit.reference import sigmoid\nprint(f'{sigmoid(0.805):.3f}')"
    for folder, stored in [("notebooks", "0.691\n"), ("solutions", "0.692\n")]:
        (tmp_path / folder).mkdir()
        notebook = new_notebook(cells=[cell(source, stored), cell(COUNT_VISITS, "0 1\n")])
        nbformat.write(notebook, tmp_path / folder / "lesson.ipynb")

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-rf"], cwd=tmp_path, capture_output=True, text=True
    )

    assert run.returncode == 1
    assert "1 failed, 3 passed" in run.stdout
    assert "FAILED solutions/lesson.ipynb::Cell 0" in run.stdout
    assert "0.692" in run.stdout and "0.691" in run.stdout


def test_no_stored_cell_escapes_the_comparison():
    course = our_course()
    for lesson in course.lessons:
        for file in (course.student_notebook(lesson), course.solution_notebook(lesson)):
            cells = [c for c in nbformat.read(file, as_version=4).cells if c.cell_type == "code"]
            assert cells, file
            for stored in cells:
                markers = " ".join([stored.source, *stored.metadata.get("tags", [])]).lower()
                assert "nbval" not in markers and "validate_ignore" not in markers, file
                assert stored.execution_count is not None, file
