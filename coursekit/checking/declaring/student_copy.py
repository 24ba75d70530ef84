"""A private lesson as its students get it: hints and a few cases, with no reference or mistakes."""

import inspect
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.checking.declaring.cases import cases_of
from coursekit.checking.declaring.comparison import Comparison, without_zeros
from coursekit.checking.declaring.exercise import Exercise, Lesson
from coursekit.checking.reporting.failing_case import parameter_names
from coursekit.checking.reporting.literals import literal
from coursekit.checking.running.plain_values import decode, encode, plain
from coursekit.errors import CourseError

FORMAT = 1
EXAMPLES_SHOWN = 3


def export(lesson: Lesson) -> str:
    exercises = [
        {
            "id": exercise.id,
            "parameters": parameter_names(exercise),
            "points": exercise.points,
            "hints": list(exercise.hints),
            "atol": exercise.comparison.atol,
            "counts": exercise.comparison.tidy is without_zeros,
            "examples": {
                name: [[_export_argument(a) for a in case.arguments], _export_result(case.expected)]
                for name, case in zip([*exercise.examples][:EXAMPLES_SHOWN], cases_of(exercise))
            },
        }
        for exercise in lesson.exercises
    ]
    about = {"format": FORMAT, "name": lesson.name, "title": lesson.title}
    return json.dumps({**about, "exercises": exercises})


def _export_argument(value: Any) -> list[Any]:
    array_type = value.dtype.str if isinstance(value, np.ndarray) else None
    return [encode(plain(value)), array_type]


def _export_result(value: Any) -> Any:
    # Ten digits are more than a comparison needs, and the same on every processor.
    return json.loads(json.dumps(encode(value)), parse_float=lambda x: float(f"{float(x):.10g}"))


def load(text: str) -> Lesson:
    """The lesson that `export` wrote. Its references only look up the stored results."""
    try:
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise CourseError("This lesson was built by a newer coursekit. Please upgrade.")
        return Lesson(data["name"], data["title"], [_exercise(e) for e in data["exercises"]])
    except (json.JSONDecodeError, KeyError, TypeError):
        raise CourseError("This cell has been damaged. Take it from a fresh copy.") from None


def _exercise(data: dict[str, Any]) -> Exercise:
    examples, results = {}, {}
    for name, (arguments, result) in data["examples"].items():
        examples[name] = tuple(np.array(v, kind) if kind else decode(v) for v, kind in arguments)
        results[literal(examples[name])] = decode(result)
    comparison = Comparison(data["atol"], without_zeros if data["counts"] else None)
    lookup = _lookup(data["id"], data["parameters"], results)
    return Exercise(lookup, data["points"], examples, hints=data["hints"], comparison=comparison)


def _lookup(name: str, parameters: list[str], results: dict[str, Any]) -> Callable[..., Any]:
    def lookup(*arguments: Any) -> Any:
        return results[literal(arguments)]

    positional = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(p, positional) for p in parameters])
    lookup.__name__ = name
    vars(lookup)["__signature__"] = signature
    return lookup
