"""Minibatch gradient descent on a summed loss plus an L2 penalty (lesson 05)."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import issparse

from coursekit.errors import CourseError
from coursekit.models.inputs import Matrix, require_count, require_number
from coursekit.reference import l2_penalty


def mean_squares(X: Matrix) -> np.ndarray:
    """The (d,) mean square of each feature. Their sum is the mean squared length of a row."""
    return np.ravel((X.power(2) if issparse(X) else X**2).mean(axis=0))


@np.errstate(over="ignore", invalid="ignore")  # a descent that diverges gets its own message
def minibatch_descent(
    gradient: Callable[..., tuple[np.ndarray, ...]],
    parameters: list[np.ndarray],
    X: Matrix,
    y: np.ndarray,
    *,
    strength: float,
    learning_rate: float,
    batch_size: int,
    epochs: int,
    random: np.random.RandomState,
) -> None:
    """Move `parameters`, in place, against `gradient(X, y, *parameters)`, a batch at a time.

    The learning rate falls in equal steps from epoch to epoch, so that the noise dies down.
    Matrices are weights, and pay the penalty. Vectors are biases, and do not.
    """
    require_number("learning_rate", learning_rate)
    require_count("batch_size", batch_size)
    require_count("epochs", epochs)
    for epoch in range(epochs):
        rate = learning_rate * (1 - epoch / epochs)
        order = random.permutation(len(y))
        for start in range(0, len(y), batch_size):
            batch = order[start : start + batch_size]
            share = strength * len(batch) / len(y)  # an epoch pays the whole penalty once
            for values, slope in zip(parameters, gradient(X[batch], y[batch], *parameters)):
                if values.ndim == 2:
                    slope = slope + l2_penalty(values, share)[1]
                values -= rate * slope
        if not all(np.isfinite(values).all() for values in parameters):
            raise CourseError("The descent diverged. Lower learning_rate, or strength.")
