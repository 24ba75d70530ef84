"""Logistic regression: a sigmoid for two classes, a softmax for more (lessons 04 to 06)."""

import numpy as np

from coursekit.models.base import LinearScorer, SoftmaxScorer, linear_scores
from coursekit.models.inputs import Matrix, require_choice, require_number
from coursekit.models.optimise import Weights, lbfgs, mean_squares, minibatch_descent
from coursekit.reference import logistic_gradient, softmax_cross_entropy, softmax_gradient


class LogisticRegression(SoftmaxScorer, LinearScorer):
    """Minimises the summed cross-entropy plus `strength * sum(coef_**2)`.

    strength: the weight of the L2 penalty, 1 / (2 C) for scikit-learn's C. Biases pay none.
    solver: "lbfgs" finds the minimum. "sgd" approaches it by the lessons' minibatch descent.
    tol, max_iter: "lbfgs" stops when a step gains less than the share `tol` of the objective.
    learning_rate, batch_size, epochs, seed: for "sgd". The rate multiplies a batch's *summed*
        gradient, and falls from epoch to epoch. None chooses one from the size of the features.

    After `fit`: `coef_`, `intercept_`, and `n_iter_`, the number of steps or epochs.
    """

    def __init__(
        self,
        strength: float = 1.0,
        solver: str = "lbfgs",
        *,
        tol: float = 1e-10,
        max_iter: int = 5000,
        learning_rate: float | None = None,
        batch_size: int = 32,
        epochs: int = 30,
        seed: int = 0,
    ) -> None:
        self.strength = strength
        self.solver = solver
        self.tol = tol
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.seed = seed

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_number("strength", self.strength, zero_allowed=True)
        require_choice("solver", self.solver, "lbfgs", "sgd")
        rows = 1 if n_classes == 2 else n_classes
        W, b = np.zeros((rows, X.shape[1])), np.zeros(rows)

        if self.solver == "lbfgs":
            W, b, self.n_iter_ = lbfgs(
                lambda W, b: (loss(X, y, W, b), gradient(X, y, W, b)),
                (W, b),
                X,
                strength=self.strength,
                tol=self.tol,
                max_iter=self.max_iter,
            )
        else:
            # Long rows, or a strong penalty, make the objective curve sharply: take short steps.
            safe_rate = 1 / (1 + mean_squares(X).sum() + 2 * self.strength)
            minibatch_descent(
                gradient,
                [W, b],
                X,
                y,
                strength=self.strength,
                learning_rate=safe_rate if self.learning_rate is None else self.learning_rate,
                batch_size=self.batch_size,
                epochs=self.epochs,
                random=np.random.RandomState(self.seed),
            )
            self.n_iter_ = self.epochs
        self._keep(W, b)


def loss(X: Matrix, y: np.ndarray, W: np.ndarray, b: np.ndarray) -> float:
    """The summed cross-entropy. Taken from the scores, it is exact where a sigmoid rounds to 1."""
    return softmax_cross_entropy(linear_scores(X, W, b), y)


def gradient(X: Matrix, y: np.ndarray, W: np.ndarray, b: np.ndarray) -> Weights:
    """The gradient of that loss, for one row of weights or for K."""
    if len(W) > 1:
        return softmax_gradient(X, y, W, b)
    dw, db = logistic_gradient(X, y, W[0], b[0])
    return np.array([dw]), np.array([db])
