"""What several exercises of lesson 06 share."""

from collections.abc import Callable
from functools import partial

import numpy as np

Array = np.ndarray
Reduce = Callable[[Array, Callable[..., Array]], Array | float]


# The ways in which an answer takes a maximum or a total: `way(values, np.max)`.
def by_row(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values, axis=-1, keepdims=True)


def by_column(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values, axis=0)


def overall(values: Array, reduce: Callable[..., Array]) -> Array:
    return reduce(values)


def not_at_all(values: Array, reduce: Callable[..., Array]) -> Array:
    return np.array(0)


def spelled(s: Array, shift: Reduce = by_row, total: Reduce = by_row) -> Array:
    """Softmax, with its maximum and its total each taken in some way."""
    exponentials = np.exp(s - shift(s, np.max))
    return exponentials / total(exponentials, np.sum)


def spellings(shifts: list[Reduce], total: Reduce) -> list[Callable[[Array], Array]]:
    return [partial(spelled, shift=shift, total=total) for shift in shifts]


def shifted(s: Array) -> Array:
    return s - by_row(s, np.max)


OVER_THE_BATCH = spellings([overall, not_at_all, by_row], overall)

DOWN_THE_COLUMNS = spellings([by_column, not_at_all, overall, by_row], by_column)

WHOLE_MATRIX = (
    "One total is taken over the whole batch, so the examples compete with each other. Only the "
    "classes of one example should compete: each row needs a total of its own."
)

WRONG_AXIS = (
    "The totals run down the columns, so each class's probabilities add up to 1 over the examples. "
    "An example is a row. Which axis runs along it?"
)

NO_SHIFT = (
    "You exponentiate the scores as they are, and exp overflows at 1000 and is 0 at -1000. What "
    "can you subtract from a row without changing its probabilities?"
)

GLOBAL_SHIFT = (
    "You shift the whole batch by one maximum. A row far below it has only zeros for "
    "exponentials, and so a total of 0. Each row needs its own shift."
)
