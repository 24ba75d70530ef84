"""A course is its lessons and the folder of its notebooks: ours, or an instructor's."""

import runpy
import traceback
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from coursekit.checking import Exercise, Lesson
from coursekit.errors import CourseError
from coursekit.exercises import LESSONS


@dataclass(frozen=True, eq=False)
class Course:
    """`root` holds `solutions/` and `notebooks/`. `file` declares a private course."""

    lessons: Sequence[Lesson]
    root: Path
    file: Path | None = None

    @property
    def exercises(self) -> dict[str, Exercise]:
        return {exercise.id: exercise for lesson in self.lessons for exercise in lesson.exercises}

    def lesson(self, name: str) -> Lesson:
        """The lesson called "04", "4", "04_sigmoid" or "04_sigmoid.ipynb"."""
        wanted = Path(str(name).strip()).stem.lower()
        for lesson in self.lessons:
            if wanted.zfill(len(lesson.id)) in (lesson.id.lower(), lesson.name.lower()):
                return lesson
        names = ", ".join(lesson.name for lesson in self.lessons)
        raise CourseError(f"There is no lesson {name!r}. The lessons are: {names}.")

    def lesson_of(self, exercise: Exercise) -> Lesson:
        return next(lesson for lesson in self.lessons if exercise in lesson.exercises)

    def source(self, lesson: Lesson) -> Path:
        return self.root / "solutions" / f"{lesson.name}.py"

    def solution_notebook(self, lesson: Lesson) -> Path:
        return self.root / "solutions" / f"{lesson.name}.ipynb"

    def student_notebook(self, lesson: Lesson) -> Path:
        return self.root / "notebooks" / f"{lesson.name}.ipynb"


def _in_order(lessons: Sequence[Lesson], *taught: str) -> list[Lesson]:
    """The lessons, each provided with the functions that were taught before it."""
    ordered = []
    for lesson in lessons:
        own = [exercise.id for exercise in lesson.exercises]
        ordered.append(replace(lesson, provided=tuple(name for name in taught if name not in own)))
        taught += tuple(own)
    return ordered


@cache
def our_course() -> Course:
    package = Path(__file__).resolve().parent
    installed = package / "_lessons"  # a wheel carries the notebooks; a checkout has them beside
    return Course(_in_order(LESSONS), installed if installed.is_dir() else package.parent)


def load_course(file: Path | None = None) -> Course:
    """Our course, or the one whose `LESSONS` the Python file declares."""
    if file is None:
        return our_course()
    file = Path(file).resolve()
    if not file.is_file():
        raise CourseError(f"The course file {file} does not exist.")
    try:
        lessons = runpy.run_path(str(file), run_name=file.stem).get("LESSONS")
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        where = file.name + "".join(lines[-1:])
        raise CourseError(f"{where}: {type(error).__name__}: {error}") from None
    if not (isinstance(lessons, list | tuple) and lessons) or not all(
        isinstance(lesson, Lesson) for lesson in lessons
    ):
        raise CourseError(f"{file.name} must set LESSONS to a list of Lesson objects.")
    names = Counter(exercise.id for lesson in lessons for exercise in lesson.exercises)
    for name, count in (names + Counter(lesson.id for lesson in lessons)).items():
        if count > 1:
            raise CourseError(
                f"{file.name} uses the id {name!r} {count} times; each needs its own."
            )
    return Course(_in_order(lessons, *our_course().exercises), file.parent, file)
