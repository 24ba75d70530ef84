"""Diagnoses that one look at the output proves: its type, shape or keys, or a NaN in it."""

import math
from collections.abc import Iterator
from typing import Any

from coursekit.checking.declaring.comparison import NUMBER, SEQUENCE
from coursekit.checking.declaring.exercise import Exercise
from coursekit.checking.diagnosing.trials import Finding, Trial
from coursekit.checking.reporting.literals import literal


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def shape(value: Any) -> tuple[int, ...] | None:
    """The shape that `value` has as an array of numbers, or None if it is not one."""
    if isinstance(value, NUMBER):
        return ()
    if not isinstance(value, SEQUENCE):
        return None
    inner = {shape(item) for item in value} or {()}
    only = inner.pop()
    return None if inner or only is None else (len(value), *only)


def describe(value: Any) -> str:
    if isinstance(value, NUMBER):
        return "a single number"
    if isinstance(value, tuple):
        return f"a tuple of {len(value)}"
    if isinstance(value, list):
        return f"an array of shape {shape(value)}" if shape(value) and value else "a list"
    names: dict[type, str] = {dict: "a dict", str: "a string", frozenset: "a set"}
    return names.get(type(value)) or repr(value).strip("<>")


def _mismatch(got: Any, want: Any, where: str) -> tuple[str, str] | None:
    """The first way in which `got` is not even of `want`'s form, as an id and a sentence."""
    contrast = f"{where} is {describe(got)}, where {describe(want)} is expected."
    if isinstance(want, dict) and isinstance(got, dict):
        missing, extra = [k for k in want if k not in got], [k for k in got if k not in want]
        if missing and extra:
            keys = f"{literal(extra[0])}, and none for {literal(missing[0])}"
            return "wrong-keys", f"{where} has an entry for {keys}. What should the keys be?"
        if missing:
            key = literal(missing[0])
            return "missing-keys", f"{where} has no entry for {key}. What does your loop run over?"
        if extra:
            return "extra-keys", f"{where} has an entry for {literal(extra[0])}, which is not due."
        parts = [(got[key], want[key], f"Your entry for {literal(key)}") for key in want]
    elif isinstance(want, tuple) and isinstance(got, SEQUENCE) and len(got) == len(want):
        parts = [(g, w, f"Item {i + 1} of your result") for i, (g, w) in enumerate(zip(got, want))]
    elif shape(want) is not None and shape(got) is not None:
        # The length of a list of words or positions is a value, not a form.
        differs = shape(got) != shape(want) and got != [] and want != []
        return ("wrong-shape", contrast) if differs else None
    elif isinstance(want, tuple):
        return "wrong-shape", contrast
    else:
        families = (NUMBER, SEQUENCE, dict, str, frozenset)
        alike = any(isinstance(got, kind) and isinstance(want, kind) for kind in families)
        return None if alike else ("wrong-type", contrast)
    return next(filter(None, (_mismatch(*part) for part in parts)), None)


def wrong_form(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    tidied = exercise.comparison.tidied
    wrong = [trial for trial in trials if not trial.right and not trial.outcome.error]
    wrong.sort(key=lambda trial: len(trial.case.call))
    found = [
        (trial, _mismatch(tidied(trial.outcome.value), tidied(trial.case.expected), "Your result"))
        for trial in wrong
    ]
    misshapen = [(trial, mismatch) for trial, mismatch in found if mismatch]
    if not misshapen or len(misshapen) * 2 < len(wrong):
        return None
    trial, (id, sentence) = misshapen[0]
    return Finding(id, sentence, [trial])


def not_finite(trials: list[Trial]) -> Finding | None:
    def broken(value: Any) -> bool:
        return any(isinstance(x, float) and not math.isfinite(x) for x in leaves(value))

    wrong = [trial for trial in trials if not trial.right]
    shown = [t for t in wrong if broken(t.outcome.value) and not broken(t.case.expected)]
    if len(shown) * 2 < len(wrong):
        return None
    return Finding(
        "not-finite",
        "Your result holds nan or inf. These come from the log of zero or of a negative number, "
        "from dividing by zero, or from an exp that overflows. Find the first step that has one.",
        shown,
    )
