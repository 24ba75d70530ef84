"""What several exercises of lesson 08 share."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit.checking import Kind
from coursekit.exercises.common.array_kinds import integers, one_example

Array = np.ndarray


def tied(merits: np.ndarray) -> bool:
    """Whether some row's maximum occurs twice."""
    return bool((merits == merits.max(axis=1, keepdims=True)).sum() > len(merits))


def untied_rows(
    n: int, draw: Callable[[], np.ndarray], merits: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """n drawn rows, each with one clear winner. Ties are among the examples."""
    rows: list[np.ndarray] = []
    while len(rows) < n:
        row = draw()
        if not tied(merits(row[None])):
            rows.append(row)
    return np.array(rows)


def some_margins(rng: RandomState, *shape: int) -> np.ndarray:
    return rng.choice([0.5, 0.5, 1, 1.5, 2, 4], shape) * rng.choice([-1, 1], shape)


def some_code(rng: RandomState, n_classes: int, length: int) -> np.ndarray:
    """Codewords that all differ."""
    numbers = rng.choice(2**length, n_classes, replace=False)
    return np.where(numbers[:, None] >> np.arange(length) & 1, 1, -1)


def some_signs(*words: str) -> np.ndarray:
    return np.array([[1 if sign == "+" else -1 for sign in word] for word in words])


def impossible_class(answer: Any, _: np.ndarray, n_classes: int) -> str | None:
    if np.ndim(answer) != 1 or set(answer) <= set(range(n_classes)):
        return None
    return f"Your result holds something that is not a class from 0 to {n_classes - 1}."


def tie_kind(merits: Callable[..., np.ndarray]) -> Kind:
    advice = "When several classes are equally good, the lowest one wins."
    return Kind("ties", "ties", lambda *args: tied(merits(*args)), advice)


PAIRWISE_KINDS = [
    Kind(
        "zero-margin",
        "a pair score of exactly 0",
        lambda margins, _: (margins == 0).any(),
        "0 is not positive, so it counts for the pair's second class.",
    ),
    integers(0),
    one_example(),
    Kind(
        "four-classes",
        "four or more classes",
        lambda _, n_classes: n_classes > 3,
        "Three classes make three pairs, but four make six. Write out their order, and follow "
        "your code through it.",
        edge=False,
    ),
]

PAIRWISE_EXAMPLES = {
    "each class wins once": (np.array([[1, 0.5, 1], [-1, 2, 0.5], [4, -0.5, -0.5]]), 3),
    "two classes": (np.array([[0.5], [-2]]), 2),
    "a faint margin": (np.array([[0.001], [-0.001]]), 2),
    "a margin of zero": (np.array([[0.0], [1.0]]), 2),
    "zeros among three classes": (np.array([[0, 1, 0.5], [1, 0, 0], [0, -1, 1]]), 3),
    "a circle": (np.array([[1, -2, 0.5], [-1, 2, -0.5]]), 3),
    "one example": (np.array([[-1, 2, 0.5]]), 3),
    "integers": (np.array([[-1, 2, 3], [1, -1, -2]]), 3),
}


def last_argmax(merits: Array) -> Array:
    return merits.shape[1] - 1 - merits[:, ::-1].argmax(axis=1)


TIE_RULE = "A tie goes to the highest class in your function, and should go to the lowest."

WRONG_AXIS = (
    "You pick the best example for each class, along the wrong axis. Each example needs its class."
)


def class_pairs(n_classes: int) -> list[tuple[int, int]]:
    return list(combinations(range(n_classes), 2))


def by_second_class(m: Array, k: int) -> Array:
    """The margins as read by someone who expects (0, 1), (0, 2), (1, 2), (0, 3), ..."""
    expected = sorted(class_pairs(k), key=lambda pair: pair[::-1])
    return m[:, [expected.index(pair) for pair in class_pairs(k)]]


WRONG_MEMBER = (
    "A positive pair score counts for the pair's second class in your function. It is the first "
    "class's win."
)

PAIR_ORDER = (
    "You take the columns in the order (0, 1), (0, 2), (1, 2), (0, 3). From four classes on, "
    "combinations differs: all the pairs with class 0 come first."
)

ZERO_MARGIN = "A pair score of exactly 0 counts for the first class. Only a positive score should."
