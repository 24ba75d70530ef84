"""Two ways to minimise a summed loss plus an L2 penalty: minibatch descent and L-BFGS."""

import warnings
from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import issparse
from sklearn.exceptions import ConvergenceWarning

from coursekit.errors import CourseError
from coursekit.models.inputs import Matrix, require_count, require_number
from coursekit.reference import l2_penalty

Weights = tuple[np.ndarray, np.ndarray]  # (W, b), or the gradient (dW, db)

# How sharply a typical example's loss curves near the minimum. A guess that affects speed alone.
CURVATURE = 1 / 300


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


def lbfgs(
    loss_and_gradient: Callable[[np.ndarray, np.ndarray], tuple[float, Weights]],
    start: Weights,
    X: Matrix,
    *,
    strength: float,
    tol: float,
    max_iter: int,
) -> tuple[np.ndarray, np.ndarray, int]:
    """The W and b that minimise the loss plus the penalty, and the number of steps taken."""
    require_number("tol", tol)
    require_count("max_iter", max_iter)
    # "the" has far larger counts than a rare word, which makes the loss a long narrow valley.
    # Searching in rescaled, centred coordinates rounds the valley out. The minimum is the same.
    means = np.ravel(X.mean(axis=0))
    variances = np.maximum(mean_squares(X) - means**2, 0)
    scale = np.sqrt(CURVATURE * X.shape[0] * np.append(variances, 1) + max(2 * strength, 1e-6))

    def weights(point: np.ndarray) -> Weights:
        table = point.reshape(-1, len(scale)) / scale
        return table[:, :-1], table[:, -1] - table[:, :-1] @ means

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        W, b = weights(point)
        loss, (dW, db) = loss_and_gradient(W, b)
        penalty, slope = l2_penalty(W, strength)
        table = np.column_stack([dW + slope - np.outer(db, means), db])
        return loss + penalty, (table / scale).ravel()

    W, b = start
    point = (np.column_stack([W, b + W @ means]) * scale).ravel()
    options = {"maxiter": max_iter, "ftol": tol, "gtol": 1e-10, "maxcor": 5, "maxls": 50}
    result = minimize(objective, point, jac=True, method="L-BFGS-B", options=options)
    if result.nit >= max_iter:
        message = f"L-BFGS had not converged after {max_iter} steps. Raise max_iter, or strength."
        warnings.warn(message, ConvergenceWarning, stacklevel=4)
    return *weights(result.x), result.nit
