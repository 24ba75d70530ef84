"""Many classes from any binary learner: one-vs-all, all-vs-all and output codes (lesson 08).

The learner is a scikit-learn-style classifier. It is copied for each binary problem, whose
labels are -1 and +1, and the fitted copies are kept in `estimators_`.
"""

from itertools import combinations
from math import ceil, log2
from typing import Any

import numpy as np
from sklearn.base import clone

from coursekit.errors import CourseError
from coursekit.models.base import Classifier
from coursekit.models.inputs import Matrix, features, require_choice, require_count
from coursekit.reference import (
    all_vs_all_tournament,
    all_vs_all_vote,
    ecoc_decode,
    one_vs_all_predict,
    one_vs_all_targets,
)

CODES_TRIED = 30


class Reduction(Classifier):
    """A classifier made of binary ones."""

    learner: Any
    estimators_: list[Any]

    def margins(self, X: Matrix) -> np.ndarray:
        """A column of scores for each binary classifier. Above 0 means that it answers +1."""
        return self._margins(features(self, X))

    def _margins(self, X: Matrix) -> np.ndarray:
        return np.column_stack([margin(model, X) for model in self.estimators_])

    def _train(self, X: Matrix, targets: np.ndarray) -> Any:
        if isinstance(self.learner, type) or not hasattr(self.learner, "fit"):
            raise CourseError(
                "learner must be a classifier, such as LogisticRegression() with its brackets. "
                f"It is {self.learner!r}."
            )
        model = clone(self.learner, safe=False)
        model.fit(X, targets)
        return model


class OneVsAll(Reduction):
    """K classifiers, each for one class against the rest. The highest score wins."""

    def __init__(self, learner: Any) -> None:
        self.learner = learner

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        self.estimators_ = [self._train(X, column) for column in one_vs_all_targets(y, n_classes).T]

    def _predict(self, X: Matrix) -> np.ndarray:
        return one_vs_all_predict(self._margins(X))


class AllVsAll(Reduction):
    """A classifier for each pair of classes, in the order of `itertools.combinations`.

    scheme: "vote" predicts the class with the most wins, and "tournament" plays a knockout.
    """

    def __init__(self, learner: Any, scheme: str = "vote") -> None:
        self.learner = learner
        self.scheme = scheme

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_choice("scheme", self.scheme, "vote", "tournament")
        self.estimators_ = []
        for first, second in combinations(range(n_classes), 2):
            rows = (y == first) | (y == second)
            self.estimators_.append(self._train(X[rows], np.where(y[rows] == first, 1, -1)))

    def _predict(self, X: Matrix) -> np.ndarray:
        decide = {"vote": all_vs_all_vote, "tournament": all_vs_all_tournament}[self.scheme]
        return decide(self._margins(X), len(self.classes_))


class OutputCodes(Reduction):
    """A classifier for each bit of the classes' codewords. The nearest codeword wins.

    code: a (K, L) array of +1 and -1, with a row for each class in sorted order.
    n_bits, seed: without `code`, a random one is made, with about 10 log2(K) bits by default.
        Up to five classes, the default is every possible split of the classes in two.

    After `fit`, `code_` is the code in use.
    """

    def __init__(
        self, learner: Any, code: Any = None, n_bits: int | None = None, seed: int = 0
    ) -> None:
        self.learner = learner
        self.code = code
        self.n_bits = n_bits
        self.seed = seed

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        if self.code is None:
            self.code_ = make_code(n_classes, self.n_bits, np.random.RandomState(self.seed))
        else:
            self.code_ = checked_code(self.code, n_classes, self.n_bits)
        self.estimators_ = [self._train(X, column) for column in self.code_[y].T]

    def _predict(self, X: Matrix) -> np.ndarray:
        return ecoc_decode(np.where(self._margins(X) > 0, 1, -1), self.code_)


def margin(model: Any, X: Matrix) -> np.ndarray:
    """The most graded answer that a binary classifier can give, with 0 as its threshold."""
    if hasattr(model, "decision_function"):
        return model.decision_function(X)
    if hasattr(model, "predict_joint_log_proba"):  # naive Bayes, whose probabilities round to 1
        scores = model.predict_joint_log_proba(X)
        return scores[:, 1] - scores[:, 0]
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)[:, 1] - 0.5
    return model.predict(X)


def make_code(n_classes: int, n_bits: int | None, random: np.random.RandomState) -> np.ndarray:
    """Every split of the classes if there are bits for that, or else the best of some draws."""
    fewest, n_splits = ceil(log2(n_classes)), 2 ** (n_classes - 1) - 1
    if n_bits is None:
        n_bits = min(n_splits, ceil(10 * log2(n_classes)))
    require_count("n_bits", n_bits)
    if n_bits < fewest:
        raise CourseError(f"{n_classes} classes need at least {fewest} bits. n_bits is {n_bits}.")
    if n_bits == n_splits:
        return binary_digits(np.arange(1, n_splits + 1), n_classes).T

    def draw() -> np.ndarray:
        # The first bits number the classes, so no two codewords are alike. The rest halve them.
        numbers = binary_digits(random.permutation(n_classes), fewest)
        halves = [random.permutation(n_classes) % 2 * 2 - 1 for _ in range(n_bits - fewest)]
        return np.column_stack([numbers, *halves])

    return max((draw() for _ in range(CODES_TRIED)), key=smallest_distance)


def smallest_distance(code: np.ndarray) -> int:
    """The distance of `code_distance`, for all the pairs of codewords at once."""
    # Each bit adds 1 to the dot product of two codewords if they agree, and -1 if they differ.
    products = code.astype(np.float32) @ code.T.astype(np.float32)
    np.fill_diagonal(products, -np.inf)
    return int(code.shape[1] - products.max()) // 2


def binary_digits(numbers: np.ndarray, width: int) -> np.ndarray:
    """A row for each number: its binary digits, lowest first, with -1 for 0."""
    return numbers[:, None] // 2 ** np.arange(width) % 2 * 2 - 1


def checked_code(rows: Any, n_classes: int, n_bits: int | None) -> np.ndarray:
    code = np.array(rows, dtype=object)  # so that rows of unequal length reach our own message
    if code.ndim != 2 or len(code) != n_classes:
        raise CourseError(f"code needs a row for each of {n_classes} classes, all of one length.")
    if n_bits not in (None, code.shape[1]):
        raise CourseError(f"code has {code.shape[1]} bits, but n_bits is {n_bits}. Give only one.")
    if not np.isin(code, (-1, 1)).all():
        raise CourseError("code must hold only +1 and -1.")
    code = code.astype(int)
    if len(np.unique(code, axis=0)) < n_classes:
        raise CourseError("Two classes have the same codeword, so one could never be predicted.")
    if constant := np.flatnonzero((code == code[0]).all(axis=0)).tolist():
        raise CourseError(f"Column {constant[0]} of code is the same for all classes. Remove it.")
    return code
