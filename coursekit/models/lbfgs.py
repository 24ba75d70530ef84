"""L-BFGS: gradient descent that corrects each step for the curvature of the objective.

A model's parameters are kept in one (d + 1, K) table: a column for each class, a row for each
feature, and the biases in the last row. Sparse matrices multiply fastest in that layout.
"""

import warnings
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import issparse
from sklearn.exceptions import ConvergenceWarning

from coursekit.models.inputs import Matrix, require_count, require_number

# From the (n, K) scores to the summed loss and the (n, K) errors, its slope for each score.
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
Rescale = Callable[[np.ndarray], np.ndarray]

# These affect the speed alone, and not the minimum.
MEMORY = 5  # how many past steps are kept
REFRESH = 5  # the preconditioner is made again after this many steps
DAMPING = 0.3  # the share of each weight's own curvature that the preconditioner allows for


class PastStep(NamedTuple):
    move: np.ndarray
    change: np.ndarray  # of the gradient
    curvature: float  # move . change


class Objective:
    """A loss of the scores X @ W + b, plus L2 penalties on W and on b."""

    def __init__(self, X: Matrix, strength: float, bias_strength: float = 0.0) -> None:
        self.X, self.columns = X, X.T
        self.squares = (X.power(2) if issparse(X) else X**2).T
        self.strength, self.bias_strength = strength, bias_strength

    def scores(self, table: np.ndarray) -> np.ndarray:
        scores = self.X @ table[:-1]
        scores += table[-1]
        return scores

    def evaluate(self, loss: Loss, table: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The objective's value, its gradient, and the errors."""
        value, errors = loss(self.scores(table))
        W, b = table[:-1], table[-1]
        penalty = self.strength * np.vdot(W, W) + self.bias_strength * np.vdot(b, b)
        gradient = 2 * self.strength * table
        gradient[:-1] += self.columns @ errors
        gradient[-1] = column_sums(errors) + 2 * self.bias_strength * b
        return value + penalty, gradient, errors

    def preconditioner(self, errors: np.ndarray, softness: float) -> Rescale:
        """A function that divides each entry of a gradient by the curvature for its weight.

        "the" has far larger counts than a rare word, so its weight needs far smaller steps.
        """
        sizes = np.abs(errors)
        curvatures = sizes * (1 - sizes) * (DAMPING / softness)  # a softmax's slope is p (1 - p)
        for_bias = column_sums(curvatures) + 2 * self.bias_strength + 1e-12
        # Measured from its mean, a feature's weight can move without disturbing the bias.
        means = (self.columns @ curvatures) / for_bias
        squares = self.squares @ curvatures
        for_weights = (1 + 1e-10) * squares - for_bias * means**2 + (2 * self.strength + 1e-12)

        def rescale(gradient: np.ndarray) -> np.ndarray:
            step = np.empty_like(gradient)
            np.divide(gradient[:-1] - means * gradient[-1], for_weights, out=step[:-1])
            step[-1] = gradient[-1] / for_bias - np.einsum("jk,jk->k", means, step[:-1])
            if (n_classes := step.shape[1]) > 1:  # to add the same to all classes changes no loss
                step -= column_sums(step.T)[:, None] / n_classes
            return step

        return rescale


def column_sums(table: np.ndarray) -> np.ndarray:
    return np.ones(len(table)) @ table  # several times as fast as sum() on a narrow table


def lbfgs(
    objective: Objective,
    loss: Loss,
    table: np.ndarray,
    *,
    tol: float,
    max_iter: int,
    softness: float = 1.0,
) -> tuple[np.ndarray, int]:
    """The table that minimises the objective, starting from `table`, and the number of steps."""
    require_number("tol", tol)
    require_count("max_iter", max_iter)
    value, gradient, errors = objective.evaluate(loss, table)
    past: deque[PastStep] = deque(maxlen=MEMORY)
    small_gains = 0
    for steps in range(max_iter):
        if steps % REFRESH == 0:
            rescale = objective.preconditioner(errors, softness)
        move = next_move(gradient, past, rescale)

        # Halve the move until it gains at least a small part of what the slope promises.
        promised = -np.vdot(gradient, move)
        while promised > 1e-16 * abs(value):
            new_table = table + move
            new_value, new_gradient, errors = objective.evaluate(loss, new_table)
            if value - new_value >= 1e-4 * promised:
                break
            move, promised = move / 2, promised / 2
        else:  # any gain would be lost in rounding
            return table, steps

        # One small gain can be an accident of a poor move, so wait for two in a row.
        small_gains = small_gains + 1 if value - new_value <= tol * max(new_value, 1e-3) else 0
        if small_gains == 2:
            return new_table, steps + 1
        change = new_gradient - gradient
        if (curvature := np.vdot(move, change)) > 0:
            past.append(PastStep(move, change, curvature))
        table, value, gradient = new_table, new_value, new_gradient

    message = f"L-BFGS had not converged after {max_iter} steps. Raise max_iter, or strength."
    warnings.warn(message, ConvergenceWarning, stacklevel=4)
    return table, max_iter


def next_move(gradient: np.ndarray, past: deque[PastStep], rescale: Rescale) -> np.ndarray:
    """The move to the minimum of a parabola that curves as the past steps showed."""
    # Take out the part of the gradient that each past step explains, newest first.
    rest, shares = -gradient, []
    for step in reversed(past):
        shares.append(np.vdot(step.move, rest) / step.curvature)
        rest -= shares[-1] * step.change
    # For the rest, trust the preconditioner, scaled to agree with the newest step.
    move = rescale(rest)
    if past:
        move *= past[-1].curvature / np.vdot(past[-1].change, rescale(past[-1].change))
    else:
        move *= DAMPING
    # Put the past steps' parts back in, oldest first.
    for step, share in zip(past, reversed(shares)):
        move += (share - np.vdot(step.change, move) / step.curvature) * step.move
    return move
