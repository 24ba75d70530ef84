"""The multiclass support vector machine (lesson 07)."""

from functools import partial

import numpy as np

from coursekit.models.base import LinearScorer
from coursekit.models.inputs import Matrix, require_choice, require_number
from coursekit.models.lbfgs import Objective, lbfgs
from coursekit.models.logistic import cross_entropy

SOFTNESS = (0.3, 0.1, 0.03, 0.01, 0.003, 0.001)


class MulticlassSVM(LinearScorer):
    """Minimises the summed multiclass hinge loss plus `strength * sum(W**2)`.

    strength: the weight of the L2 penalty, 1 / (2 C) for scikit-learn's C.
    penalise_bias: treat each bias as the weight of a feature that is always 1, as scikit-learn's
        LinearSVC does. False leaves the biases free, which is the lessons' objective.
    tol, max_iter: a search stops when steps gain less than the share `tol` of the objective.

    Subgradient descent approaches the minimum very slowly, because of the hinge's corners. So
    this rounds them: t * log(sum(exp(v / t))) is smooth, and within t * log(K) of max(v).
    L-BFGS minimises that, and starts again from its answer with a smaller softness t.

    After `fit`: `coef_`, `intercept_`, and `n_iter_`, the number of steps in all.
    """

    def __init__(
        self,
        strength: float = 1.0,
        *,
        penalise_bias: bool = True,
        tol: float = 1e-4,
        max_iter: int = 5000,
    ) -> None:
        self.strength = strength
        self.penalise_bias = penalise_bias
        self.tol = tol
        self.max_iter = max_iter

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_number("strength", self.strength, zero_allowed=True)
        require_choice("penalise_bias", self.penalise_bias, False, True)
        # Two classes need only w = W[1] - W[0]. Each row is half of w, which halves the penalty.
        rows, strength = (1, self.strength / 2) if n_classes == 2 else (n_classes, self.strength)
        objective = Objective(X, strength, strength if self.penalise_bias else 0.0)
        costs = wrong_class_costs(y, n_classes)

        table = np.zeros((X.shape[1] + 1, rows))
        trend = np.zeros_like(table)  # how the answer has been changing with the softness
        self.n_iter_ = 0
        for stage, softness in enumerate(SOFTNESS):
            change = softness - SOFTNESS[max(stage - 1, 0)]
            answer, steps = lbfgs(
                objective,
                partial(soft_hinge, y=y, costs=costs, softness=softness),
                table + change * trend,
                tol=self.tol,
                max_iter=self.max_iter,
                softness=softness,
            )
            if change:
                trend = (answer - table) / change
            table = answer
            self.n_iter_ += steps
        self._keep(table[:-1].T, table[-1])


def wrong_class_costs(y: np.ndarray, n_classes: int) -> np.ndarray:
    """1 for each wrong class and 0 for the true one. With two, class 1's minus class 0's."""
    costs = (y[:, None] != np.arange(n_classes)).astype(float)
    return costs[:, 1:] - costs[:, :1] if n_classes == 2 else costs


def soft_hinge(
    scores: np.ndarray, y: np.ndarray, costs: np.ndarray, softness: float
) -> tuple[float, np.ndarray]:
    """A smooth loss and its errors. As softness falls to 0, it becomes multiclass_hinge."""
    # As in hinge_subgradient, except that wrong classes which nearly tie share the error.
    scores += costs
    scores /= softness
    loss, errors = cross_entropy(scores, y)
    return softness * loss, errors
