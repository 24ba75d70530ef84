"""The multiclass support vector machine (lesson 07)."""

from functools import partial

import numpy as np

from coursekit.models.base import LinearScorer
from coursekit.models.inputs import Matrix, require_choice, require_number
from coursekit.models.optimise import Weights, lbfgs
from coursekit.reference import l2_penalty, softmax, softmax_cross_entropy

SOFTNESS = (0.1, 0.01)


class MulticlassSVM(LinearScorer):
    """Minimises the summed multiclass hinge loss plus `strength * sum(W**2)`.

    strength: the weight of the L2 penalty, 1 / (2 C) for scikit-learn's C.
    penalise_bias: treat each bias as the weight of a feature that is always 1, as scikit-learn's
        LinearSVC does. False leaves the biases free, which is the lessons' objective.
    tol, max_iter: a search stops when a step gains less than the share `tol` of the objective.

    Subgradient descent closes in on the minimum very slowly, because of the hinge's kinks. So
    this rounds them off: t * log(sum(exp(v / t))) is smooth, and within t * log(K) of max(v).
    L-BFGS minimises that, and starts again from its answer with a smaller softness t.

    After `fit`: `coef_`, `intercept_`, and `n_iter_`, the number of steps in all.
    """

    def __init__(
        self,
        strength: float = 1.0,
        *,
        penalise_bias: bool = True,
        tol: float = 1e-9,
        max_iter: int = 5000,
    ) -> None:
        self.strength = strength
        self.penalise_bias = penalise_bias
        self.tol = tol
        self.max_iter = max_iter

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_number("strength", self.strength, zero_allowed=True)
        require_choice("penalise_bias", self.penalise_bias, False, True)

        def loss_and_gradient(
            W: np.ndarray, b: np.ndarray, softness: float
        ) -> tuple[float, Weights]:
            loss, (dW, db) = soft_hinge(X, y, W, b, softness)
            penalty, slope = l2_penalty(b, self.strength if self.penalise_bias else 0)
            return loss + penalty, (dW, db + slope)

        W, b = np.zeros((n_classes, X.shape[1])), np.zeros(n_classes)
        self.n_iter_ = 0
        for softness in SOFTNESS:
            W, b, steps = lbfgs(
                partial(loss_and_gradient, softness=softness),
                (W, b),
                X,
                strength=self.strength,
                tol=self.tol,
                max_iter=self.max_iter,
            )
            self.n_iter_ += steps
        self._keep(W, b)


def soft_hinge(
    X: Matrix, y: np.ndarray, W: np.ndarray, b: np.ndarray, softness: float
) -> tuple[float, Weights]:
    """A smooth loss and its gradient. As softness falls to 0, it becomes multiclass_hinge."""
    truth = np.eye(len(W))[y]
    augmented = (X @ W.T + b + 1 - truth) / softness
    # As in hinge_subgradient, except that rivals which nearly tie share the blame.
    errors = softmax(augmented) - truth
    return softness * softmax_cross_entropy(augmented, y), (errors.T @ X, errors.sum(axis=0))
