"""What a student calls in a notebook."""

import difflib
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from coursekit.checking import Exercise, Lesson
from coursekit.checking.declaring import stubs_and_solutions, student_copy
from coursekit.checking.reporting import cards
from coursekit.checking.reporting.result import Result
from coursekit.checking.running.calling import attempt, namespace_of
from coursekit.checking.running.limits import watchdog
from coursekit.checking.running.protocol import Attempt, Request
from coursekit.checking.verdict import assess
from coursekit.course import Course, our_course
from coursekit.errors import CourseError
from coursekit.notebook import best_scores
from coursekit.notebook.reference_types import conforming

_declared: dict[str, Lesson] = {}  # an instructor's own lessons, by name
_hints_given: Counter[str] = Counter()
_checking = threading.local()  # an answer may itself call check or working, by a slip of the indent


@dataclass(repr=False)
class Note:
    """A hint or a solution, which displays itself."""

    headline: str
    message: str
    code: str = ""

    def __repr__(self) -> str:
        return f"{self.headline}\n{self.message}\n\n{self.code}".rstrip()

    def _repr_html_(self) -> str:
        code = "".join(f"\n{cards.INDENT}{line}" for line in self.code.splitlines())
        return cards.card(self.headline, self.message + code)


def check(function: Any, exercise: str | None = None) -> Result:
    """Check an answer. The exercise is found by the function's name, unless it is given."""
    result, _ = _check(function, exercise)
    best_scores.record(result)
    return result


def working(*functions: Any) -> Any:
    """Each of your functions if it passes its check, and otherwise the reference in its place.

    One function gives one back, and several give a tuple. A line says which are in use.
    """
    if getattr(_checking, "busy", False):
        return functions[0] if len(functions) == 1 else functions
    chosen, yours, ours = [], [], []
    for function in functions:
        exercise, lesson = _find(_name_of(function))
        result, alone = _check(function, exercise.id)
        if result.status == "passed" and alone:
            chosen.append(conforming(function, exercise))
            yours.append(exercise.id)
        elif lesson in _declared.values():
            raise CourseError(f"This cell needs your {exercise.id}, which does not pass yet.")
        else:
            chosen.append(exercise.reference)
            ours.append(exercise.id)
    notes = [f"Running on your {_listed(yours)}."] if yours else []
    notes += (
        [f"Running on the reference {_listed(ours)} until yours can take over."] if ours else []
    )
    print(" ".join(notes))
    return chosen[0] if len(chosen) == 1 else tuple(chosen)


def hint(exercise: str | Callable[..., Any]) -> Note:
    """The next hint for an exercise. Each call gives a stronger one."""
    found, lesson = _find(_name_of(exercise))
    count = len(found.hints)
    if not count:
        return Note(f"{found.id}: no hints", "This exercise has no hints.")
    _hints_given[found.id] = number = min(_hints_given[found.id] + 1, count)
    message = found.hints[number - 1]
    if number == count and lesson not in _declared.values():
        message += f'\nThat was the last hint. solution("{found.id}") shows a worked answer.'
    return Note(f"{found.id}: hint {number} of {count}", message)


def solution(exercise: str | Callable[..., Any]) -> Note:
    """A worked answer to an exercise, and why it works."""
    found, lesson = _find(_name_of(exercise))
    if lesson in _declared.values():
        return Note(f"{found.id}: no solution", "Your instructor keeps this solution private.")
    return Note(
        f"{found.id}: a solution", found.why, stubs_and_solutions.solution_code(found, lesson)
    )


def progress(lesson: str | int | None = None) -> best_scores.Progress:
    """What has passed so far, in the whole course or in one lesson, such as "04"."""
    course = _course()
    lessons = course.lessons if lesson is None else [course.lesson(str(lesson))]
    return best_scores.Progress(lessons, best_scores.load())


def declare(lesson: str) -> None:
    """Make an instructor's own lesson known here. `coursekit build` writes this call."""
    loaded = student_copy.load(lesson)
    own = {exercise.id for exercise in loaded.exercises}
    provided = tuple(name for name in our_course().exercises if name not in own)
    _declared[loaded.name] = replace(loaded, provided=provided)


def _check(function: Any, name: str | None) -> tuple[Result, bool]:
    """The result, and whether the answer got it with no stand-in for another."""
    requests: list[Request] = []

    def try_answer(request: Request) -> Attempt:
        requests.append(request)
        with watchdog():
            return attempt(function, request, namespace_of(function))

    try:
        exercise, lesson = _find(name or _name_of(function))
    except CourseError as error:
        if name:
            raise
        return Result("check", "error", 0, 0, None, _why_unknown(function, error)), True
    if getattr(_checking, "busy", False):
        return Result(exercise.id, "unattempted", 0, exercise.points), True
    _checking.busy = True
    try:
        return assess(exercise, lesson, try_answer), len(requests) == 1
    finally:
        _checking.busy = False


def _why_unknown(function: Any, error: CourseError) -> str:
    if callable(function):
        return f'{error} To check a function of another name: check(function, exercise="name").'
    return (
        f"check needs the function itself, as in check(sigmoid), but got a "
        f"{type(function).__name__}. If a result was stored under the function's name, run the "
        "cell that defines the function again."
    )


def _course() -> Course:
    ours = our_course()
    return replace(ours, lessons=[*_declared.values(), *ours.lessons])


def _name_of(thing: Any) -> str:
    """The exercise that a name or a function stands for."""
    if isinstance(thing, str):
        return thing
    names = [str(getattr(thing, "__name__", type(thing).__name__))]
    if callable(thing):  # a lambda, or a decorator's wrapper, goes by the name that holds it
        main = vars(__import__("__main__"))
        spaces = (namespace_of(thing), main)
        names += [name for space in spaces for name, value in space.items() if value is thing]
    known = _course().exercises
    return next((name for name in names if name in known), names[0])


def _find(name: str) -> tuple[Exercise, Lesson]:
    course = _course()
    for lesson in course.lessons:
        for exercise in lesson.exercises:
            if exercise.id == name:
                return exercise, lesson
    near = difflib.get_close_matches(name.lower(), course.exercises, n=1)
    advice = f"Did you mean {near[0]}?" if near else "progress() lists them all."
    raise CourseError(f"There is no exercise called {name}. {advice}")


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
