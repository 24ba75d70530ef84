"""Writing a lesson's two notebooks, and telling whether the stored ones are out of date."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursekit.authoring.cells import make_notebook
from coursekit.authoring.execution import execute
from coursekit.checking import Lesson
from coursekit.course import Course
from coursekit.errors import CourseError
from coursekit.files.writing import write_atomically


def _targets(course: Course, lesson: Lesson) -> dict[Path, NotebookNode]:
    return {
        course.solution_notebook(lesson): make_notebook(course, lesson, solved=True),
        course.student_notebook(lesson): make_notebook(course, lesson, solved=False),
    }


def build(course: Course, lesson: Lesson) -> list[Path]:
    """Make and run both notebooks. Returns the files that changed."""
    notebooks = _targets(course, lesson)
    for file, notebook in notebooks.items():
        file.parent.mkdir(exist_ok=True)
        execute(notebook, f"{file.parent.name}/{file.name}", file.parent)
    _refuse_failing_solutions(lesson, notebooks[course.solution_notebook(lesson)])
    changed = []
    for file, notebook in notebooks.items():
        content = (nbformat.writes(notebook) + "\n").encode()
        if not file.exists() or file.read_bytes() != content:
            write_atomically(file, content)
            changed.append(file)
    return changed


def _refuse_failing_solutions(lesson: Lesson, notebook: NotebookNode) -> None:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs]
    for exercise in lesson.exercises:
        if not any(text.startswith(f"{exercise.id}: passed") for text in texts):
            raise CourseError(
                f"In the solution notebook of {lesson.name}, no cell ends with a "
                f"check({exercise.id}) that passes."
            )


def stale(course: Course, lesson: Lesson) -> list[str]:
    """A line on each stored notebook that is not the executed form of its source."""
    found = [(file, _fault(file, wanted)) for file, wanted in _targets(course, lesson).items()]
    return [f"{file.parent.name}/{file.name} {fault}" for file, fault in found if fault]


def _fault(file: Path, wanted: NotebookNode) -> str:
    try:
        cells = nbformat.reads(file.read_text(encoding="utf-8"), 4).cells
    except FileNotFoundError:
        return "is missing"
    except (ValueError, nbformat.ValidationError):
        return "is not a notebook"
    for number, (cell, due) in enumerate(zip(cells, wanted.cells), start=1):
        # Tags count too: some of them would make nbval pass over the cell.
        if any(cell[part] != due[part] for part in ("cell_type", "source", "metadata")):
            return f"differs from its source at cell {number}"
        if cell.cell_type == "code" and cell.execution_count is None:
            return f"was stored without running cell {number}, which nbval would not compare"
    return "" if len(cells) == len(wanted.cells) else "has more or fewer cells than its source"


def orphans(course: Course) -> list[str]:
    """A line on each stored notebook that no lesson makes."""
    names = {lesson.name for lesson in course.lessons}
    files = [f for part in ("notebooks", "solutions") for f in course.root.glob(f"{part}/*.ipynb")]
    return [f"{f.parent.name}/{f.name} belongs to no lesson" for f in files if f.stem not in names]
