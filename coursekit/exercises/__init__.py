"""Every exercise of the course: a folder for each lesson, and in it a file for each exercise.

An exercise's file reads from top to bottom: its cases, its hints, its known mistakes, and last
the `EXERCISE` that gathers them. A lesson's `shared.py` has what several of its exercises use,
and `common/` what several lessons use.
"""

from importlib import import_module
from pkgutil import iter_modules

from coursekit.checking import Lesson


def _lessons() -> tuple[Lesson, ...]:
    """The `LESSON` of each folder, in the order of their names."""
    folders = [folder.name for folder in iter_modules(__path__) if folder.name != "common"]
    lessons = [import_module(f"{__name__}.{folder}").LESSON for folder in folders]
    return tuple(sorted(lessons, key=lambda lesson: lesson.name))


LESSONS = _lessons()
