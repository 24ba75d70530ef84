"""A private lesson as its students get it: hints and a few cases, with no reference or mistakes."""

import inspect
import json
from collections import Counter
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

FORMAT = 2
EXAMPLES_SHOWN = 3
OPTIONS = ("banned", "allowed", "log_guard")  # format 1 has none of these, and no "rules"


def export(lesson: Lesson) -> str:
    rules = lesson.rules
    return json.dumps(
        {
            "format": FORMAT,
            "name": lesson.name,
            "title": lesson.title,
            "rules": {
                "provided": [name for name in lesson.provided if name not in rules.secret],
                "banned": rules.banned,
                "wording": vars(rules.wording),
            },
            "exercises": [_export_exercise(exercise) for exercise in lesson.exercises],
        }
    )


def load(text: str) -> tuple[Lesson, dict[str, Any]]:
    """The lesson that `export` wrote, and its course's settings.

    Its references only look up the stored results.
    """
    try:
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise CourseError("This lesson was built by a newer coursekit. Please upgrade.")
        exercises = [_load_exercise(exercise) for exercise in data["exercises"]]
        return Lesson(data["name"], data["title"], exercises), data.get("rules", {})
    except (json.JSONDecodeError, KeyError, TypeError):
        raise CourseError("This cell has been damaged. Take it from a fresh copy.") from None


def _export_exercise(exercise: Exercise) -> dict[str, Any]:
    shown = zip([*exercise.examples][:EXAMPLES_SHOWN], cases_of(exercise))
    return {
        "id": exercise.id,
        "parameters": parameter_names(exercise),
        "points": exercise.points,
        "hints": list(exercise.hints),
        **{option: getattr(exercise, option) for option in OPTIONS},
        "atol": exercise.comparison.atol,
        "counts": exercise.comparison.tidy is without_zeros,
        "examples": {
            name: [[[_pack(a), None] for a in case.arguments], _export_result(case.expected)]
            for name, case in shown
        },
    }


def _load_exercise(data: dict[str, Any]) -> Exercise:
    examples, results = {}, {}
    for name, (arguments, result) in data["examples"].items():
        # Format 1 gives the type of an array beside it, and only for a whole argument.
        examples[name] = tuple(np.array(v, kind) if kind else _unpack(v) for v, kind in arguments)
        results[literal(examples[name])] = decode(result)
    return Exercise(
        _lookup(data["id"], data["parameters"], results),
        data["points"],
        examples,
        hints=data["hints"],
        comparison=Comparison(data["atol"], without_zeros if data["counts"] else None),
        **{option: data[option] for option in OPTIONS if option in data},
    )


def _pack(value: Any) -> Any:
    """An argument as JSON, with the type of every array and collection in it."""
    if isinstance(value, np.ndarray):
        return {"array": [_pack(value.ravel().tolist()), value.dtype.str, value.shape]}
    if isinstance(value, dict):
        tag = "Counter" if isinstance(value, Counter) else "dict"
        return {tag: [[_pack(key), _pack(item)] for key, item in value.items()]}
    if isinstance(value, set | frozenset):  # sorted, so that every build writes the same
        return {type(value).__name__: [_pack(item) for item in sorted(value, key=repr)]}
    if isinstance(value, list | tuple):
        items = [_pack(item) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    return encode(plain(value))


def _unpack(data: Any) -> Any:
    if isinstance(data, list):
        return [_unpack(item) for item in data]
    if not isinstance(data, dict):
        return data
    [(tag, content)] = data.items()
    if tag == "array":
        items, kind, shape = content
        return np.array(_unpack(items), kind).reshape(shape)
    if tag == "Counter":
        return Counter(dict(_unpack(content)))
    builders = {"dict": dict, "tuple": tuple, "set": set, "frozenset": frozenset}
    return builders[tag](_unpack(content)) if tag in builders else decode(data)


def _export_result(value: Any) -> Any:
    # Ten digits are more than a comparison needs, and the same on every processor.
    return json.loads(json.dumps(encode(value)), parse_float=lambda x: float(f"{float(x):.10g}"))


def _lookup(name: str, parameters: list[str], results: dict[str, Any]) -> Callable[..., Any]:
    def lookup(*arguments: Any) -> Any:
        return results[literal(arguments)]

    positional = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(p, positional) for p in parameters])
    lookup.__name__ = name
    vars(lookup)["__signature__"] = signature
    return lookup
