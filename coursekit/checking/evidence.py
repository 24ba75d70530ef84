"""Writing out a failing case: a call that can be pasted, what came back and what was expected."""

import inspect
import json
import math
from itertools import groupby
from typing import Any

import numpy as np

from coursekit.checking.cases import Case
from coursekit.checking.declaration import Exercise
from coursekit.checking.display import INDENT
from coursekit.checking.protocol import Outcome

MAX_SHOWN = 400


def parameter_names(exercise: Exercise) -> tuple[str, ...]:
    return tuple(inspect.signature(exercise.reference).parameters)


def literal(value: Any, digits: int | None = None) -> str:
    """Python source for `value`: exact, or with its floats cut to `digits` significant digits."""
    if isinstance(value, np.ndarray):
        if value.size == 0 and value.ndim > 1:
            return f"np.zeros({value.shape})"
        return f"np.array({literal(value.tolist(), digits)})"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    if isinstance(value, float) and digits and math.isfinite(value):
        whole_digits = len(f"{abs(value):.0f}") if abs(value) < 1e9 else 0
        return repr(float(f"{value:.{max(digits, whole_digits + 1)}g}") + 0.0)
    if isinstance(value, dict):
        pairs = (f"{literal(k, digits)}: {literal(v, digits)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, set | frozenset):
        return (
            "{" + ", ".join(sorted(literal(v, digits) for v in value)) + "}" if value else "set()"
        )
    if isinstance(value, tuple):
        return "(" + ", ".join(literal(v, digits) for v in value) + "," * (len(value) == 1) + ")"
    if isinstance(value, list):
        return _list_literal([literal(item, digits) for item in value])
    return repr(value)


def _list_literal(items: list[str]) -> str:
    """A list, written with `*` if it is long and repeats."""
    if len(items) > 30:
        for period in range(1, 11):
            if items == items[:period] * (len(items) // period):
                return f"[{', '.join(items[:period])}] * {len(items) // period}"
        runs = [(item, len(list(run))) for item, run in groupby(items)]
        if len(runs) < 6:
            return " + ".join(f"[{item}] * {count}" for item, count in runs)
    return f"[{', '.join(items)}]"


def call_text(exercise: Exercise, case: Case, parameters: tuple[str, ...]) -> str:
    """The call. Numbers at its end are named, if the student kept the parameters' names."""
    parts = [literal(argument) for argument in case.arguments]
    if parameters == parameter_names(exercise):
        for position in range(len(parts) - 1, 0, -1):
            if not isinstance(case.arguments[position], int | float | str):
                break
            parts[position] = f"{parameters[position]}={parts[position]}"
    return f"{exercise.id}({', '.join(parts)})"


def evidence(exercise: Exercise, case: Case, outcome: Outcome, parameters: tuple[str, ...]) -> str:
    got = _in_order_of(outcome.value, case.expected)
    # As few digits as still show the difference.
    digits = next((n for n in (3, 5, 8) if literal(got, n) != literal(case.expected, n)), 3)
    rows = [("yours", literal(got, digits))]
    if outcome.error:
        rows = [("yours", f"{outcome.error}: {outcome.detail}".rstrip(": ")), ("at", outcome.line)]
    rows += [("expected", literal(case.expected, digits)), ("printed", outcome.printed.strip())]
    lines = [call_text(exercise, case, parameters)]
    lines += [f"{label:<11}{_one_line(text)}" for label, text in rows if text]
    return "\n".join(INDENT + line for line in lines)


def _in_order_of(got: Any, want: Any) -> Any:
    """`got` with its keys in the order of `want`'s, so that the two can be read side by side."""
    if not (isinstance(got, dict) and isinstance(want, dict)):
        return got
    return {key: _in_order_of(got[key], want.get(key)) for key in {**want, **got} if key in got}


def _one_line(text: str) -> str:
    text = " | ".join(text.splitlines())
    text = "".join(char if char.isprintable() else "?" for char in text[: MAX_SHOWN + 1])
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " ..."
