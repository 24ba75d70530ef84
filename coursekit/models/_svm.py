"""The multiclass support vector machine (lesson 07)."""

import numpy as np

from coursekit.models._base import LinearScorer
from coursekit.models._inputs import Matrix, require_number
from coursekit.models._optimise import Weights, lbfgs
from coursekit.reference import softmax, softmax_cross_entropy

SOFTNESS = (0.1, 0.01)


class MulticlassSVM(LinearScorer):
    """Minimises the summed multiclass hinge loss plus `strength * sum(W**2)`.

    strength: the weight of the L2 penalty, 1 / (2 C) for scikit-learn's C. Biases pay none.
    tol, max_iter: a search stops when a step gains less than the share `tol` of the objective.

    Subgradient descent closes in on the minimum very slowly, because of the hinge's kinks. So
    this rounds them off: t * log(sum(exp(v / t))) is smooth, and within t * log(K) of max(v).
    L-BFGS minimises that, and starts again from its answer with a smaller softness t.

    After `fit`: `coef_`, `intercept_`, and `n_iter_`, the number of steps in all.
    """

    def __init__(self, strength: float = 1.0, *, tol: float = 1e-6, max_iter: int = 5000):
        self.strength = strength
        self.tol = tol
        self.max_iter = max_iter

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_number("strength", self.strength, zero_allowed=True)
        W, b = np.zeros((n_classes, X.shape[1])), np.zeros(n_classes)
        self.n_iter_ = 0
        for softness in SOFTNESS:
            W, b, steps = self._search(X, y, (W, b), softness)
            self.n_iter_ += steps
        self._keep(W, b)

    def _search(
        self, X: Matrix, y: np.ndarray, start: Weights, softness: float
    ) -> tuple[np.ndarray, np.ndarray, int]:
        truth = np.eye(len(start[0]))[y]

        def augmented(W: np.ndarray, b: np.ndarray) -> np.ndarray:
            return (X @ W.T + b + 1 - truth) / softness

        def loss(W: np.ndarray, b: np.ndarray) -> float:
            return softness * softmax_cross_entropy(augmented(W, b), y)

        def gradient(W: np.ndarray, b: np.ndarray) -> Weights:
            # As in hinge_subgradient, but rivals that nearly tie share the blame.
            errors = softmax(augmented(W, b)) - truth
            return errors.T @ X, errors.sum(axis=0)

        return lbfgs(
            loss, gradient, start, X, strength=self.strength, tol=self.tol, max_iter=self.max_iter
        )
