"""Score saved notebooks the way `coursekit grade` will. Save your work first."""

import argparse
import tempfile
from functools import partial
from pathlib import Path
from textwrap import indent

from coursekit._tables import read_bytes
from coursekit.authoring.questions import written_questions
from coursekit.course import Course, load_course
from coursekit.errors import CourseError
from coursekit.grading.answers.documents import read_cells
from coursekit.grading.records import HandIn, HandInFile
from coursekit.grading.run import NothingToGrade, grade_class

EXAMPLE = "coursekit check 04_sigmoid.ipynb"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks",
        nargs="+",
        type=Path,
        metavar="NOTEBOOK",
        help="a notebook, or a folder of them",
    )
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="for each exercise")
    parser.add_argument("--course", type=Path, metavar="FILE", help="a course of your own")


def run(arguments: argparse.Namespace) -> None:
    course, failures = load_course(arguments.course), []
    for path in arguments.notebooks:
        # Windows leaves a pattern such as *.ipynb to the program.
        pattern = path / "*.ipynb" if path.is_dir() else path
        matches = [] if path.is_file() else sorted(pattern.parent.glob(pattern.name))
        for file in matches or [path]:
            try:
                print(_report(file, course, arguments.timeout), flush=True)
            except CourseError as error:
                failures.append(str(error))
    if failures:
        raise CourseError("\n".join(failures))


def _report(file: Path, course: Course, timeout: float | None) -> str:
    cells = read_cells(file.name, read_bytes(file))
    if course.file is None and any("coursekit.declare(" in cell.source for cell in cells):
        raise CourseError(
            f"{file.name} is one of your instructor's own lessons, which only they can score. "
            "Restart the kernel, run all cells, and read the checks in the notebook."
        )
    handin = HandIn(file.name, files=[HandInFile(file.name, partial(read_bytes, file))])
    with tempfile.TemporaryDirectory() as out:
        try:
            graded = grade_class([handin], course, Path(out), timeout=timeout)
        except NothingToGrade:
            raise CourseError(f"{file.name} holds none of this course's exercises.") from None
    student = graded.students[file.name]
    results = student.exercises.values()
    total, most = sum(r.score for r in results), sum(r.max_score for r in results)
    lines = [f"{file.name}: {total:g} of {most:g} points"]
    for result in results:
        lines.append(f"  {result.headline}")
        if not result.message.startswith(("Right on all", "No answer was found")):
            lines.append(indent(result.message, "    "))
    for lesson in graded.lessons:
        for question in written_questions(course, lesson):
            state = "answered, for a person to mark" if question.id in student.written else "blank"
            lines.append(f"  Written question {question.id}: {state}")
    return "\n".join(lines)
