"""Logistic regression: a sigmoid for two classes, a softmax for more (lessons 04 to 06)."""

import numpy as np

from coursekit.models.base import LinearScorer, SoftmaxScorer
from coursekit.models.descent import mean_squares, minibatch_descent
from coursekit.models.inputs import Matrix, require_choice, require_number
from coursekit.models.lbfgs import Objective, column_sums, lbfgs
from coursekit.reference import logistic_gradient, softmax_gradient

FAR = 200  # e^-200 is as good as 0, and processors are slow on numbers that are much smaller


class LogisticRegression(SoftmaxScorer, LinearScorer):
    """Minimises the summed cross-entropy plus `strength * sum(coef_**2)`.

    strength: the weight of the L2 penalty, 1 / (2 C) for scikit-learn's C. Biases pay none.
    solver: "lbfgs" finds the minimum. "sgd" approaches it by the lessons' minibatch descent.
    tol, max_iter: "lbfgs" stops when steps gain less than the share `tol` of the objective.
    learning_rate, batch_size, epochs, seed: for "sgd". The rate multiplies a batch's *summed*
        gradient, and falls from epoch to epoch. None chooses one from the size of the features.

    After `fit`: `coef_`, `intercept_`, and `n_iter_`, the number of steps or epochs.
    """

    def __init__(
        self,
        strength: float = 1.0,
        solver: str = "lbfgs",
        *,
        tol: float = 1e-6,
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

        if self.solver == "lbfgs":
            table, self.n_iter_ = lbfgs(
                Objective(X, self.strength),
                lambda scores: cross_entropy(scores, y),
                np.zeros((X.shape[1] + 1, rows)),
                tol=self.tol,
                max_iter=self.max_iter,
            )
            W, b = table[:-1].T, table[-1]
        else:
            W, b = np.zeros((rows, X.shape[1])), np.zeros(rows)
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


def cross_entropy(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The summed loss, and the errors: each probability minus the 1 or 0 that it should be.

    These are the formulas of lessons 05 and 06, arranged to take each exponential only once.
    A single column scores class 1 against class 0. The scores are overwritten, to save memory.
    """
    if scores.shape[1] == 1:
        z = scores[:, 0]
        small = np.exp(-np.minimum(np.abs(z), FAR))
        losses = np.maximum(z, 0) + np.log1p(small) - y * z  # log(1 + e^z) - yz
        return losses.sum(), (np.where(z > 0, 1, small) / (1 + small) - y)[:, None]

    examples = np.arange(len(y))
    scores -= scores[examples, scores.argmax(axis=1), None]
    true_scores = scores[examples, y]
    errors = np.exp(np.maximum(scores, -FAR, out=scores), out=scores)
    totals = column_sums(errors.T)
    errors /= totals[:, None]
    errors[examples, y] -= 1
    return (np.log(totals) - true_scores).sum(), errors


def gradient(X: Matrix, y: np.ndarray, W: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, ...]:
    """(dW, db) for the summed cross-entropy, for one row of weights or for K."""
    if len(W) > 1:
        return softmax_gradient(X, y, W, b)
    dw, db = logistic_gradient(X, y, W[0], b[0])
    return np.array([dw]), np.array([db])
