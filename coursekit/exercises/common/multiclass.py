"""Cases, kinds and symptoms that the multiclass losses and their gradients share."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from coursekit.checking import Kind


def labels_of_every_class(rng: RandomState, size: int) -> tuple[np.ndarray, int]:
    """Labels in which every class occurs, and the number of classes."""
    n_classes = rng.randint(2, 4) if size == 1 else rng.randint(3, 4 + size // 3)
    extra = rng.randint(n_classes, size=rng.randint(2 + size // 3))
    return rng.permutation(np.append(np.arange(n_classes), extra)), n_classes


def negative_loss(answer: float, *_: np.ndarray) -> str | None:
    return "Your loss is negative, which this loss never is." if answer < 0 else None


def unbalanced(answer: Any, *_: np.ndarray) -> str | None:
    total = sum(answer[1])
    if np.ndim(answer[0]) != 2 or abs(total) < 1e-6:
        return None
    return f"Your db adds up to {total:.3g}, but each example's errors should add up to 0."


def class_kinds(position: int, class_axis: int) -> list[Kind]:
    """Kinds by the number of classes, a dimension of the argument at `position`. y comes second."""
    return [
        Kind(
            "absent-class",
            "batches in which some class does not occur",
            lambda *args: len(set(args[1])) < args[position].shape[class_axis],
            "The labels cannot tell you how many classes there are. Which argument's shape can?",
        ),
        Kind(
            "three-classes",
            "three or more classes",
            lambda *args: args[position].shape[class_axis] > 2,
            "With two classes there is one wrong class. What should happen when there are several?",
            edge=False,
        ),
    ]
