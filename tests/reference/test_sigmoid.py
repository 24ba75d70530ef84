"""Lesson 04's functions against SciPy, scikit-learn and work by hand."""

import math

import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from coursekit.reference import decide, nb_weights, predict_proba, review_features, sigmoid


@pytest.fixture
def counts():
    rng = np.random.RandomState(0)
    return rng.poisson(1.0, (40, 7)), (rng.rand(40) < 0.3).astype(int)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fun, fun! I nodded.", [2, 0, 0, 1, 1, math.log(4)]),
        ("No. No!! Dull", [0, 1, 1, 0, 1, math.log(3)]),
        ("Not funny, I'm told", [0, 0, 0, 0, 0, math.log(4)]),
        ("?!", [0, 0, 0, 0, 1, 0]),
        ("", [0, 0, 0, 0, 0, 0]),
    ],
)
def test_review_features(text, expected):
    assert review_features(text, ["fun"], ["dull"], ["i"]) == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
def test_sigmoid_keeps_its_relative_precision_and_never_overflows():
    z = np.linspace(-700, 700, 2800).reshape(2, 4, -1)
    np.testing.assert_allclose(sigmoid(z), expit(z), rtol=1e-14)
    assert sigmoid(np.array([-np.inf, -1000, 0, 1000, np.inf])).tolist() == [0, 0, 0.5, 1, 1]


def test_a_number_gives_a_number():
    assert isinstance(sigmoid(2), float)
    assert sigmoid(2) == pytest.approx(expit(2))


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_array, sparse.csr_matrix])
def test_predictions_are_scikit_learns(counts, store):
    X, y = counts
    model = LogisticRegression().fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]
    np.testing.assert_allclose(predict_proba(store(X), w, b), model.predict_proba(X)[:, 1])
    assert decide(store(X), w, b).tolist() == model.predict(X).tolist()


def test_the_boundary_belongs_to_class_0():
    assert decide(np.array([[-1e-30], [0], [1e-30]]), np.ones(1), 0).tolist() == [0, 0, 1]


def test_nb_weights_give_naive_bayes_posterior(counts):
    X, y = counts
    model = MultinomialNB(alpha=0.5).fit(X, y)
    w, b = nb_weights(np.exp(model.class_log_prior_), np.exp(model.feature_log_prob_))
    np.testing.assert_allclose(predict_proba(X, w, b), model.predict_proba(X)[:, 1])
