"""What the classifiers share: give each class a score, and predict the highest."""

from typing import Any, Self

import numpy as np
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from coursekit.models import inputs
from coursekit.models.inputs import Matrix
from coursekit.reference import softmax, two_class_weights


class Classifier(ClassifierMixin, BaseEstimator):
    """Translates any labels to the lessons' classes 0..K-1 and back.

    A model writes `_fit` and `_predict`, which see checked input and class numbers only.
    """

    def fit(self, X: Matrix, y: Any) -> Self:
        """Learn from (n, d) features, sparse or dense, and n labels."""
        X = inputs.features(self, X, fitting=True)
        classes, y = inputs.number_classes(inputs.labels(y, X.shape[0]))
        self._fit(X, y, len(classes))
        self.classes_ = classes
        return self

    def predict(self, X: Matrix) -> np.ndarray:
        """The (n,) predicted labels. A tie goes to the one that comes first in `classes_`."""
        numbers = self._predict(inputs.features(self, X))
        return self.classes_[numbers]

    def score(self, X: Matrix, y: Any, sample_weight: Any = None) -> float:
        """Accuracy: the share of the examples that are predicted right."""
        predicted = self.predict(X)
        right = predicted == inputs.labels(y, len(predicted))
        return float(np.average(right, weights=sample_weight))

    def _fit(self, X: Matrix, y: np.ndarray, n_classes: int) -> None:
        raise NotImplementedError

    def _predict(self, X: Matrix) -> np.ndarray:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class Scorer(Classifier):
    """A classifier that predicts the argmax of its (n, K) `_scores`."""

    # scikit-learn expects naive Bayes to give its scores under that other name alone.
    @available_if(lambda model: not hasattr(model, "predict_joint_log_proba"))
    def decision_function(self, X: Matrix) -> np.ndarray:
        """The (n, K) scores. With two classes, the (n,) lead of the second over the first."""
        scores = self._scores(inputs.features(self, X))
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def _predict(self, X: Matrix) -> np.ndarray:
        return self._scores(X).argmax(axis=1)

    def _scores(self, X: Matrix) -> np.ndarray:
        raise NotImplementedError


class SoftmaxScorer(Scorer):
    """A scorer whose scores are log probabilities, apart from a constant for each example."""

    def predict_proba(self, X: Matrix) -> np.ndarray:
        """The (n, K) probabilities, with columns in the order of `classes_`."""
        return softmax(self._scores(inputs.features(self, X)))

    def predict_log_proba(self, X: Matrix) -> np.ndarray:
        """Their logs, which stay exact where a probability underflows to 0."""
        return log_softmax(self._scores(inputs.features(self, X)), axis=1)


class LinearScorer(Scorer):
    """A scorer with weights `coef_`, (K, d), and biases `intercept_`, (K,).

    Two classes need only one row, as in scikit-learn: it scores the second against the first.
    """

    def _keep(self, W: np.ndarray, b: np.ndarray) -> None:
        if len(W) == 2:
            w, bias = two_class_weights(W, b)
            W, b = np.array([w]), np.array([bias])
        self.coef_, self.intercept_ = W, b

    def _scores(self, X: Matrix) -> np.ndarray:
        return linear_scores(X, self.coef_, self.intercept_)


def linear_scores(X: Matrix, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """(n, K) scores. A single row of weights scores class 1, against a fixed 0 for class 0."""
    scores = X @ W.T + b
    return np.array([np.zeros(len(scores)), scores[:, 0]]).T if len(W) == 1 else scores
