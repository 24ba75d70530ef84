"""Small numbers, for the problems on linear models."""

from collections.abc import Sequence
from random import Random

import numpy as np

WEIGHTS = (-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2)
SCORES = tuple(halves / 2 for halves in range(-6, 9))
LEARNING_RATES = (0.1, 0.2, 0.5)


def some(rng: Random, values: Sequence[float], size: int) -> np.ndarray:
    """Values that may repeat."""
    return np.array(rng.choices(values, k=size))


def different(rng: Random, values: Sequence[float], size: int) -> np.ndarray:
    return np.array(rng.sample(values, size))


def tenths(rng: Random, size: int) -> np.ndarray:
    """Probabilities above 0 that add up to 1."""
    cuts = sorted(rng.sample(range(1, 10), size - 1))
    return np.diff([0, *cuts, 10]) / 10


def classes(size: int) -> list[str]:
    """The heading of a table with a column for each class."""
    return ["class", *map(str, range(size))]
