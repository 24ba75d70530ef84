"""Answers that are the right answer with something done to it: negated, scaled, transposed."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from coursekit.checking.declaring.comparison import SEQUENCE, close
from coursekit.checking.declaring.exercise import Arguments, Exercise
from coursekit.checking.diagnosing.trials import Finding, Trial, always
from coursekit.checking.diagnosing.types_and_shapes import leaves, shape
from coursekit.checking.reporting.failing_case import parameter_names

ORDINALS = ("first", "second", "third", "fourth")


class Row(NamedTuple):
    got: Any
    want: Any
    arguments: Arguments


# An id, what to say of "{it}", and what becomes of the expected array given the arguments.
Pattern = tuple[str, str, Callable[[np.ndarray, Arguments], Any]]

FIXED: list[Pattern] = [
    ("negated", "{it} has the right size and the wrong sign. Is a minus sign missing, or a "
     "subtraction the wrong way round?", lambda a, _: -a),
    ("one-minus", "{it} is 1 minus the expected value, as if it described the opposite outcome.",
     lambda a, _: 1 - a),
    ("log-base", "{it} is off by the factor between base-2 and natural logs. Logs in this course "
     "are natural.", lambda a, _: a / math.log(2)),
    ("log-base", "{it} is off by the factor between base-10 and natural logs. Logs in this course "
     "are natural.", lambda a, _: a / math.log(10)),
    ("transposed", "{it} is transposed: its rows should be its columns. Compare its shape with "
     "the one in the docstring.", lambda a, _: a.T),
    ("reversed", "{it} has the right values in reverse order.", lambda a, _: a[::-1]),
    ("sorted", "{it} has the right values, but sorted, so they no longer line up with the input.",
     lambda a, _: np.sort(a)),
    ("missing-log", "{it} is e to the power of the expected value. The result should stay in "
     "logs.", lambda a, _: np.exp(a)),
    ("extra-log", "{it} is the log of the expected value.", lambda a, _: np.log(a)),
    ("sign-lost", "{it} is the absolute value of the expected one. The sign carries meaning here.",
     lambda a, _: np.abs(a)),
    ("truncated", "{it} is cut down to whole numbers. Look for //, int, or an array of integers.",
     lambda a, _: np.trunc(a)),
    ("truncated", "{it} is rounded down to whole numbers. Look for // where / is meant.",
     lambda a, _: np.floor(a)),
    *[("rounded", "{it} is rounded. Round when you print; a function returns all its digits.",
       lambda a, _, places=places: np.round(a, places)) for places in range(8)],
    ("normalised", "{it} is the expected one scaled to add up to 1, which is not asked for.",
     lambda a, _: a / a.sum()),
    ("collapsed", "{it} is the sum of the expected values: one number where each is wanted. Which "
     "axis should your sum run over, if any?", lambda a, _: a.sum()),
    ("collapsed", "{it} is the mean of the expected values: one number where each is wanted.",
     lambda a, _: a.mean()),
    ("only-first", "{it} is only the first of the expected values. Is a return statement inside "
     "the loop?", lambda a, _: a[0]),
    ("only-last", "{it} is only the last of the expected values. Does each turn of the loop "
     "overwrite the one before?", lambda a, _: a[-1]),
]  # fmt: skip


def transformed_output(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    if any(trial.outcome.error for trial in trials):
        return None
    tidied = exercise.comparison.tidied
    rows = [Row(tidied(t.outcome.value), tidied(t.case.expected), t.case.arguments) for t in trials]
    with np.errstate(all="ignore"):
        if isinstance(rows[0].want, tuple):
            return _by_parts(exercise, rows)
        found = _fit(exercise, rows)
    return Finding(found[0], found[1].format(it="Your result")) if found else None


def _by_parts(exercise: Exercise, rows: list[Row]) -> Finding | None:
    """For a result such as (dw, db), fit each wrong part on its own."""
    count = len(rows[0].want)
    if not always(lambda r: isinstance(r.got, SEQUENCE) and len(r.got) == count, rows):
        return None
    for order in ([*range(count)][::-1], [1, 0, *range(2, count)]):
        if always(lambda r, o=order: close([r.got[i] for i in o], r.want), rows):
            return Finding("swapped-pair", "You return the right values in the wrong order.")
    parts = [[Row(r.got[i], r.want[i], r.arguments) for r in rows] for i in range(count)]
    wrong = [i for i in range(count) if not all(close(r.got, r.want) for r in parts[i])]
    found = [_fit(exercise, parts[i]) for i in wrong]
    fitted = [fit for fit in found if fit]
    if not wrong or len(fitted) < len(wrong) or count > len(ORDINALS):
        return None
    if len(wrong) == count and len(set(fitted)) == 1:
        return Finding(fitted[0][0], fitted[0][1].format(it="Each part of your result"))
    sentences = [
        text.format(it=f"The {ORDINALS[i]} part of your result")
        for i, (_, text) in zip(wrong, fitted)
    ]
    return Finding(fitted[0][0], " ".join(sentences) + " The rest is right." * (len(wrong) < count))


def _fit(exercise: Exercise, rows: list[Row]) -> tuple[str, str] | None:
    """The id and wording of the first pattern that holds on every row."""
    if always(lambda r: close(r.got, r.want[::-1]) and isinstance(r.want[0], str), rows):
        return "reversed", "{it} has the right items in reverse order."
    try:
        rows = [Row(*_as_arrays(row.got, row.want), row.arguments) for row in rows]
    except (TypeError, ValueError, KeyError):
        return None
    atol = exercise.comparison.atol

    def same(got: np.ndarray, want: Any) -> bool:
        return close(got.tolist(), np.asarray(want).tolist(), atol)

    if always(lambda r: same(r.got.squeeze(), r.want.squeeze()), rows):
        return "wrong-shape", (
            "{it} has the right numbers in the wrong shape: it has an axis of length 1 too many or "
            "too few. NumPy would broadcast that into wrong answers later."
        )
    for id, text, change in [*FIXED, *_by_sizes(exercise, rows), *_by_constants(rows)]:
        if always(lambda r, f=change: same(r.got, f(r.want, r.arguments)), rows):
            return id, text
    if always(lambda r: r.got.size == 1 and same(r.got.ravel(), r.want.ravel()[:1]), rows):
        return next(pattern[:2] for pattern in FIXED if pattern[0] == "only-first")
    for axis in (None, 0, -1):
        if always(lambda r, a=axis: r.got.ndim > r.want.ndim and same(r.got.sum(a), r.want), rows):
            return "not-summed", "{it} holds the right terms, but they have not been added up."
    if always(lambda r: same(r.got.ravel(), r.want.ravel()), rows):
        return "wrong-shape", "{it} has the right numbers in the wrong shape."
    return None


def _as_arrays(got: Any, want: Any) -> tuple[np.ndarray, np.ndarray]:
    if isinstance(want, dict):
        got, want = list(leaves(_same_keys(got, want))), list(leaves(want))
    if shape(got) is None or shape(want) is None:
        raise TypeError("not arrays of numbers")
    return np.array(got, dtype=float), np.array(want, dtype=float)


def _same_keys(got: Any, want: Any) -> Any:
    if not isinstance(want, dict):
        return got
    if not isinstance(got, dict) or len(got) != len(want):
        raise KeyError("other keys")
    return {key: _same_keys(got[key], want[key]) for key in want}


def _by_sizes(exercise: Exercise, rows: list[Row]) -> Iterator[Pattern]:
    """Divided or multiplied by a size of the input, where that size varies."""
    for position, name in enumerate(parameter_names(exercise)):
        sizes: dict[str, Callable[[Arguments], int]] = {
            f"the length of {name}": lambda args, i=position: len(args[i]),  # type: ignore[misc]
            f"the number of entries in {name}": lambda args, i=position: np.size(args[i]),  # type: ignore[misc]
        }
        for words, size in sizes.items():
            if not always(lambda r, s=size: s(r.arguments) == s(rows[0].arguments), rows):
                yield from _scaled_by(size, words)


def _scaled_by(size: Callable[[Arguments], int], words: str) -> Iterator[Pattern]:
    yield (
        "mean-for-sum",
        f"{{it}} is the expected value divided by {words}: a mean, where the sum is wanted.",
        lambda a, args: a / size(args),
    )
    yield (
        "sum-for-mean",
        f"{{it}} is the expected value times {words}. Is a division missing, or something counted "
        "once for every item?",
        lambda a, args: a * size(args),
    )
    yield (
        "negated-mean",
        f"{{it}} has the wrong sign, and is also divided by {words}: the sum is wanted.",
        lambda a, args: -a / size(args),
    )


def _by_constants(rows: list[Row]) -> Iterator[Pattern]:
    """A factor or an offset, read off the largest expected number."""
    pairs = [p for r in rows if r.got.shape == r.want.shape for p in zip(r.got.flat, r.want.flat)]
    if len({want for _, want in pairs}) < 2 or len({got for got, _ in pairs}) < 2:
        return
    got, want = max(pairs, key=lambda pair: abs(pair[1]))
    factor, offset = got / want, got - want
    if not math.isfinite(offset):
        return
    if not close(factor, 1.0):
        text = f"{{it}} is always {factor:.4g} times the expected value. Look for a constant"
        yield "constant-factor", f"{text} too many or too few.", lambda a, _: a * factor
    text = f"{{it}} is always {abs(offset):.4g} too {'high' if offset > 0 else 'low'}."
    text += " Look at where your counts, totals or positions start."
    yield "constant-offset", text, lambda a, _: a + offset
