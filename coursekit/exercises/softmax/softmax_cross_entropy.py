"""The known mistakes in softmax and its loss. In the wrong functions, `s` is the scores."""

from collections.abc import Callable
from functools import partial

import numpy as np

from coursekit.exercises.building import variants
from coursekit.reference import softmax

Array = np.ndarray
Reduce = Callable[[Array, Callable[..., Array]], Array | float]

# The ways in which an answer takes a maximum or a total: `way(values, np.max)`.


def _by_row(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values, axis=-1, keepdims=True)


def _by_column(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values, axis=0)


def _overall(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values)


def _unaligned(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values, axis=-1)


def _not_at_all(values: Array, reduce: Callable[..., Array]) -> Array:
    return np.array(0)


def spelled(s: Array, shift: Reduce = _by_row, total: Reduce = _by_row) -> Array:
    """Softmax, with its maximum and its total each taken in some way."""
    exponentials = np.exp(s - shift(s, np.max))
    return exponentials / total(exponentials, np.sum)


def _spellings(shifts: list[Reduce], total: Reduce) -> list[Callable[[Array], Array]]:
    return [partial(spelled, shift=shift, total=total) for shift in shifts]


def _shares(values: Array) -> Array:
    return values / _by_row(values, np.sum)


def _shifted(s: Array) -> Array:
    return s - _by_row(s, np.max)


def _true(values: Array, y: Array) -> Array:
    return values[np.arange(len(y)), y]


def _log_totals(s: Array) -> Array:
    return np.logaddexp.reduce(s, axis=1)


def _log_p(s: Array) -> Array:
    return s - _log_totals(s)[:, None]


def _loss_from(probabilities: Callable[[Array], Array]) -> Callable[[Array, Array], float]:
    return lambda s, y: -np.log(_true(probabilities(s), y)).sum()


def _floored(s: Array, y: Array, floor: float) -> float:
    return -np.log(np.maximum(_true(softmax(s), y), floor)).sum()


def _as_binary(s: Array, y: Array) -> float:
    p = softmax(s)
    return -np.log(np.where(np.eye(s.shape[1])[y], p, 1 - p)).sum()


OVER_THE_BATCH = _spellings([_overall, _not_at_all, _by_row], _overall)
DOWN_THE_COLUMNS = _spellings([_by_column, _not_at_all, _overall, _by_row], _by_column)
WHOLE_MATRIX = (
    "One total is taken over the whole batch, so the examples compete with each other. Only the "
    "classes of one example should compete: each row needs a total of its own."
)
WRONG_AXIS = (
    "The totals run down the columns, so each class is shared out among the examples. An example "
    "is a row. Which axis runs along it?"
)
NO_SHIFT = (
    "You exponentiate the scores as they are, and exp overflows at 1000 and is 0 at -1000. What "
    "can you subtract from a row without changing its probabilities?"
)
GLOBAL_SHIFT = (
    "You shift the whole batch by one maximum. A row far below it has only zeros for "
    "exponentials, and so a total of 0. Each row needs its own shift."
)

SOFTMAX = [
    *variants("whole-matrix", WHOLE_MATRIX, *OVER_THE_BATCH),
    *variants("wrong-axis", WRONG_AXIS, *DOWN_THE_COLUMNS),
    *variants(
        "keepdims",
        "A maximum or total for each row is lined up with the columns: that is what NumPy does "
        "with an (n,) array beside an (n, K) one. What shape gives each row its own number?",
        *_spellings([_unaligned, _not_at_all, _overall, _by_row], _unaligned),
        partial(spelled, shift=_unaligned),
    ),
    *variants("no-shift", NO_SHIFT, partial(spelled, shift=_not_at_all)),
    *variants("global-shift", GLOBAL_SHIFT, partial(spelled, shift=_overall)),
    *variants(
        "shift-by-column",
        "You subtract each column's maximum, which moves a row's scores by different amounts and "
        "changes their gaps. A shift is harmless only if it is the same along a row.",
        partial(spelled, shift=_by_column),
    ),
    *variants(
        "unsafe-shift",
        "Your shift can leave a score far above 0, whose exponential overflows. Which shift "
        "makes sure that nothing in a row is above 0?",
        lambda s: _shares(np.exp(s - _by_row(s, np.min))),
        lambda s: _shares(np.exp(s - _by_row(s, np.mean))),
    ),
    *variants(
        "clipped-scores",
        "You clip the scores, which makes 1000 and 999 equal. Softmax depends on the gaps between "
        "the scores. What moves a row into a safe range and keeps its gaps?",
        *(lambda s, c=c: _shares(np.exp(np.clip(s, -c, c))) for c in (100, 500, 700)),
    ),
    *variants(
        "no-exponential",
        "You divide the scores themselves by their total, which goes wrong as soon as one is "
        "negative. Which function makes every score positive, and keeps their order?",
        _shares,
        lambda s: _shares(_shifted(s)),
    ),
    *variants(
        "not-normalised",
        "You return the exponentials without dividing by their total. A row must add up to 1.",
        np.exp,
        lambda s: np.exp(_shifted(s)),
        lambda s: np.exp(s - s.max()),
    ),
    *variants(
        "total-of-scores",
        "Your denominator adds up the scores before any exponential is taken. It should add up "
        "the very numbers that are in the numerators.",
        lambda s: np.exp(s) / _by_row(s, np.sum),
        lambda s: np.exp(_shifted(s)) / _by_row(s, np.sum),
        lambda s: np.exp(_shifted(s)) / _by_row(_shifted(s), np.sum),
        lambda s: np.exp(s) / np.exp(_by_row(s, np.sum)),
        lambda s: np.exp(_shifted(s)) / np.exp(_by_row(_shifted(s), np.sum)),
    ),
    *variants(
        "half-shifted",
        "You shift the scores on one side of the fraction only, so the shift does not cancel. "
        "Use the same exponentials above and below the line.",
        lambda s: np.exp(_shifted(s)) / _by_row(np.exp(s), np.sum),
        lambda s: np.exp(s) / _by_row(np.exp(_shifted(s)), np.sum),
    ),
    *variants(
        "shift-after-exp",
        "You subtract the maximum after exponentiating. A shift cancels only when it is inside "
        "the exponential.",
        lambda s: _shares(np.exp(s) - _by_row(s, np.max)),
        lambda s: _shares(_shifted(np.exp(s))),
    ),
    *variants(
        "scaled-scores",
        "You divide the scores by their maximum, which changes the gaps between them. Which "
        "operation leaves the gaps as they are?",
        lambda s: _shares(np.exp(s / _by_row(s, np.max))),
    ),
    *variants(
        "exponent-sign",
        "Your lowest score gets the highest probability. Check the sign inside the exponential.",
        lambda s: softmax(-s),
    ),
    *variants(
        "sigmoid-of-each",
        "You put each score through a sigmoid. Softmax uses the plain exponential, and the "
        "competition comes from dividing by the row's total.",
        lambda s: 1 / (1 + np.exp(-s)),
        lambda s: _shares(1 / (1 + np.exp(-s))),
    ),
    *variants(
        "one-in-the-total",
        "Your denominator has an extra 1, as the sigmoid's does. There it stands for the other "
        "class. Here every class is in the total already.",
        lambda s: np.exp(s) / (1 + _by_row(np.exp(s), np.sum)),
        lambda s: np.exp(_shifted(s)) / (1 + _by_row(np.exp(_shifted(s)), np.sum)),
    ),
    *variants(
        "log-probabilities",
        "You return the logs of the probabilities. One step is left.",
        lambda s: s - np.logaddexp.reduce(s, axis=-1, keepdims=True),
    ),
]

CROSS_ENTROPY = [
    *variants(
        "log-of-underflow",
        "You form the probabilities and then take logs. One that underflows to 0 has lost its "
        "log for good. Simplify the log of the softmax on paper, and work from the scores.",
        _loss_from(softmax),
        lambda s, y: -(np.eye(s.shape[1])[y] * np.log(softmax(s))).sum(),
    ),
    *variants(
        "floored-probability",
        "You keep the probability away from 0 with a tiny number. That hides the underflow, but "
        "caps the loss, which should be 1000 for a class that is 1000 behind. Can you get the "
        "log without forming the probability?",
        *(partial(_floored, floor=10.0**-k) for k in (7, 8, 9, 10, 12, 15, 16, 20, 30, 100, 300)),
        *(partial(_floored, floor=f) for f in (np.finfo(float).eps, np.finfo(float).tiny)),
    ),
    *variants(
        "no-shift",
        NO_SHIFT,
        lambda s, y: (np.log(np.exp(s).sum(axis=1)) - _true(s, y)).sum(),
        _loss_from(partial(spelled, shift=_not_at_all)),
    ),
    *variants(
        "global-shift",
        GLOBAL_SHIFT,
        lambda s, y: (np.log(np.exp(s - s.max()).sum(axis=1)) - _true(s - s.max(), y)).sum(),
        _loss_from(partial(spelled, shift=_overall)),
    ),
    *variants(
        "half-shifted",
        "One of your two terms uses shifted scores and the other does not, so each row's maximum "
        "is left in the loss. The shift cancels only if it is in both.",
        lambda s, y: (_log_totals(_shifted(s)) - _true(s, y)).sum(),
        lambda s, y: (_log_totals(s) - _true(_shifted(s), y)).sum(),
    ),
    *variants(
        "scores-as-probabilities",
        "You take the log of the true class's score, as if it were a probability. These are raw "
        "scores. What is the log of the probability that softmax would give?",
        _loss_from(lambda s: s),
    ),
    *variants(
        "no-normaliser",
        "You charge for the true class's score, but not for the total of all the classes. What "
        "is the log of softmax's denominator?",
        lambda s, y: -_true(s, y).sum(),
        lambda s, y: -_true(_shifted(s), y).sum(),
    ),
    *variants(
        "no-true-score",
        "You add up the logs of the totals, and leave out the true class's score. What is the "
        "log of softmax's numerator?",
        lambda s, y: _log_totals(s).sum(),
    ),
    *variants(
        "true-score-added",
        "The true class's score and the log of the total have the same sign in your loss. The "
        "log of a quotient is a difference: raising the true score should lower the loss.",
        lambda s, y: (_log_totals(s) + _true(s, y)).sum(),
        lambda s, y: (_log_totals(_shifted(s)) + _true(_shifted(s), y)).sum(),
        lambda s, y: -(_log_totals(s) + _true(s, y)).sum(),
        lambda s, y: -(_log_totals(_shifted(s)) + _true(_shifted(s), y)).sum(),
    ),
    *variants(
        "no-log",
        "A log is missing: you use the probability, or the total of the exponentials, as it is. "
        "The loss is minus the log of the true class's probability.",
        lambda s, y: -_true(softmax(s), y).sum(),
        lambda s, y: (1 - _true(softmax(s), y)).sum(),
        lambda s, y: (np.exp(_shifted(s)).sum(axis=1) - _true(_shifted(s), y)).sum(),
    ),
    *variants(
        "log-after-sum",
        "You add up the examples' probabilities and take one log. Each example has its own log.",
        lambda s, y: -np.log(_true(softmax(s), y).sum()),
    ),
    *variants(
        "every-class",
        "You charge for the log probability of every class. The indicator keeps only one: which?",
        lambda s, y: -_log_p(s).sum(),
    ),
    *variants(
        "every-pairing",
        "Every example is charged for every example's label. Row i belongs with y[i] alone: "
        "indexing with a colon and y picks whole columns.",
        lambda s, y: -_log_p(s)[:, y].sum(),
    ),
    *variants(
        "column-minus-row",
        "Your loss is n times too large. That happens when an (n, 1) column meets an (n,) array "
        "and makes an (n, n) table. Look at the shapes of your two terms.",
        lambda s, y: (_log_totals(s)[:, None] - _true(s, y)).sum(),
    ),
    *variants(
        "predicted-class",
        "Your loss is that of each row's highest-scoring class, whatever y says. Where should the "
        "true class's score come in?",
        lambda s, y: -_log_p(s).max(axis=1).sum(),
    ),
    *variants(
        "labels-from-one",
        "You look one column to the left of the true class. Classes are numbered from 0 here.",
        lambda s, y: -_true(_log_p(s), y - 1).sum(),
    ),
    *variants(
        "binary-for-each-class",
        "You also charge log(1 - p) for each wrong class, as the binary loss does. Under softmax, "
        "the true class's probability already accounts for all the others.",
        _as_binary,
    ),
    *variants(
        "softmax-twice",
        "You apply softmax to numbers that are probabilities already. Once is enough.",
        _loss_from(lambda s: softmax(softmax(s))),
    ),
    *variants("whole-matrix", WHOLE_MATRIX, *map(_loss_from, OVER_THE_BATCH)),
    *variants("wrong-axis", WRONG_AXIS, *map(_loss_from, DOWN_THE_COLUMNS)),
]
