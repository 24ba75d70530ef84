"""Running source code as a student's answer."""

import linecache
from itertools import count

from coursekit.checking.declaring.stubs_and_solutions import solution_code
from coursekit.checking.running.calling import attempt
from coursekit.checking.verdict import assess
from coursekit.course import our_course

_cells = count()


def run_cell(code, namespace=None):
    """Run `code` as a notebook would, and return the namespace."""
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    name = f"<cell {next(_cells)}>"
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    exec(compile(code, name, "exec"), namespace)
    return namespace


def solved(lesson):
    """A namespace in which every exercise of the lesson has its shown solution."""
    return run_cell("\n".join(solution_code(exercise, lesson) for exercise in lesson.exercises))


def verdict(exercise, namespace, seed=None, lesson=None):
    lesson = lesson or our_course().lesson_of(exercise)
    function = namespace[exercise.id]
    return assess(exercise, lesson, lambda request: attempt(function, request, namespace), seed)
