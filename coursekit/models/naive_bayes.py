"""Multinomial, binary and complement naive Bayes (lessons 01 to 03)."""

from typing import Any

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.base import LinearScorer, SoftmaxScorer
from coursekit.models.inputs import Matrix, features, require_choice, require_number
from coursekit.reference import class_priors, smoothed_likelihoods


class NaiveBayes(SoftmaxScorer, LinearScorer):
    """Naive Bayes on word counts.

    alpha: what smoothing adds to every count. It must be above 0.
    binary: count a word at most once in a document, in training and in prediction.
    complement: score a class by how badly the *other* classes' words fit, with no prior.

    After `fit`, as in scikit-learn: `feature_count_` and `feature_log_prob_`, (K, d), and
    `class_log_prior_`, (K,). `coef_` and `intercept_` hold the same model as a linear classifier.
    """

    def __init__(self, alpha: float = 1.0, binary: bool = False, complement: bool = False) -> None:
        self.alpha = alpha
        self.binary = binary
        self.complement = complement

    def predict_joint_log_proba(self, X: Matrix) -> np.ndarray:
        """The (n, K) log scores: log prior plus the log likelihood of every token."""
        X = self._counts(features(self, X))
        return X @ self.feature_log_prob_.T + (0 if self.complement else self.class_log_prior_)

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        require_number("alpha", self.alpha)
        require_choice("binary", self.binary, False, True)
        require_choice("complement", self.complement, False, True)
        X = self._counts(X)

        priors: dict[Any, float] = class_priors(y.tolist())
        self.class_log_prior_ = np.log([priors[k] for k in range(n_classes)])
        counts = np.array([np.ravel(X[y == k].sum(axis=0)) for k in range(n_classes)])
        self.feature_count_ = counts

        if self.complement:
            self.feature_log_prob_ = -self._log_likelihoods(counts.sum(axis=0) - counts)
            self._keep(self.feature_log_prob_, np.zeros(n_classes))
        else:
            self.feature_log_prob_ = self._log_likelihoods(counts)
            self._keep(self.feature_log_prob_, self.class_log_prior_)

    def _log_likelihoods(self, counts: np.ndarray) -> np.ndarray:
        words: list[Any] = list(range(counts.shape[1]))  # a word is known here by its column
        rows = []
        for row in counts:
            likelihoods = smoothed_likelihoods(dict(zip(words, row.tolist())), words, self.alpha)
            rows.append(np.log([likelihoods[word] for word in words]))
        return np.array(rows)

    def _scores(self, X: Matrix) -> np.ndarray:
        return super()._scores(self._counts(X))

    def _counts(self, X: Matrix) -> Matrix:
        if X.min() < 0:
            raise CourseError(
                "Negative values in data: NaiveBayes takes counts. For features that can be "
                "negative, use LogisticRegression."
            )
        return (X > 0).astype(float) if self.binary else X

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # scikit-learn's trial data are not counts
        return tags
