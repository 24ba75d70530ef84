"""Lesson 11's functions against scikit-learn, SciPy and finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import normalize

from coursekit import reference
from tests.oracles import their_logistic

RANDOM = np.random.RandomState(0)
X, Y = RANDOM.normal(size=(12, 4)), np.arange(12) % 3
NETWORK = [RANDOM.normal(size=shape) for shape in [(5, 4), 5, (3, 5), 3]]


def test_merged_layers_compute_the_same():
    layers = [NETWORK[:2], NETWORK[2:], (np.arange(6.0).reshape(2, 3), np.array([1.0, -2]))]
    W, b = reference.merge_linear_layers(layers)
    for x in X:
        output = x
        for weights, biases in layers:
            output = weights @ output + biases
        assert_allclose(W @ x + b, output)


def test_the_forward_pass_is_scikit_learns():
    theirs = MLPClassifier([5], activation="tanh").partial_fit(X, Y, classes=[0, 1, 2])
    theirs.coefs_, theirs.intercepts_ = [W.T for W in NETWORK[::2]], NETWORK[1::2]
    _, scores = reference.hidden_layer_forward(X, *NETWORK)
    assert_allclose(softmax(scores, axis=1), theirs.predict_proba(X))


@pytest.mark.parametrize("part", range(4))
def test_backpropagation_agrees_with_finite_differences(part):
    def loss(values):
        network = [*NETWORK[:part], values.reshape(NETWORK[part].shape), *NETWORK[part + 1 :]]
        scores = reference.hidden_layer_forward(X, *network)[1]
        return -log_softmax(scores, axis=1)[range(12), Y].sum()

    measured = approx_fprime(NETWORK[part].ravel(), loss).reshape(NETWORK[part].shape)
    assert_allclose(reference.hidden_layer_backward(X, Y, *NETWORK)[part], measured, atol=1e-5)


def test_pooling_is_a_normalised_weighted_mean():
    vectors, mask = X.reshape(4, 3, 4), np.array([[1, 1, 1], [1, 0, 0], [1, 1, 0], [0, 1, 1]])
    means = [np.average(text, axis=0, weights=real) for text, real in zip(vectors, mask)]
    assert_allclose(reference.pool_token_vectors(vectors, mask), normalize(means))


def test_the_head_reaches_scikit_learns_minimum():
    W, b = reference.train_softmax_head(X, Y, 3, 0.3, 0.5, 0.9, 400)
    theirs = their_logistic(0.3, tol=1e-10).fit(X, Y)
    assert_allclose(W, theirs.coef_, atol=1e-5)
    assert_allclose(b, theirs.intercept_, atol=1e-5)


def test_a_step_is_a_plain_step_plus_a_share_of_the_last_one():
    before, now, after = (
        reference.train_softmax_head(X, Y, 3, 0.0, 0.5, 0.7, steps) for steps in (2, 3, 4)
    )
    for i, slope in enumerate(reference.softmax_gradient(X, Y, *now)):
        assert_allclose(after[i], now[i] - 0.5 * slope / 12 + 0.7 * (now[i] - before[i]))
