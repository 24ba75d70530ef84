"""Lesson 06's functions against SciPy, scikit-learn and finite differences."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import optimize, sparse, special
from sklearn.metrics import log_loss

from coursekit import reference

random = np.random.RandomState(0)
X, W, B = random.normal(size=(5, 3)), random.normal(size=(4, 3)), random.normal(size=4)
Y = np.array([2, 0, 2, 1, 0])  # class 3 is absent


@settings(derandomize=True, max_examples=60, deadline=None)
@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-1e4, 1e4)))
def test_softmax_and_its_loss_equal_scipys_at_any_size_of_score(scores):
    rows = np.arange(len(scores))
    y = rows % scores.shape[1]
    assert reference.softmax(scores) == pytest.approx(special.softmax(scores, axis=1))
    assert reference.softmax(scores[0]) == pytest.approx(special.softmax(scores[0]))
    expected = -special.log_softmax(scores, axis=1)[rows, y].sum()
    assert reference.softmax_cross_entropy(scores, y) == pytest.approx(expected)


def test_the_loss_is_scikit_learns_summed():
    scores = X @ W.T + B
    expected = log_loss(Y, special.softmax(scores, axis=1), labels=range(4), normalize=False)
    assert reference.softmax_cross_entropy(scores, Y) == pytest.approx(expected)


def test_integers_and_underflow():
    assert reference.softmax(np.array([2, 1, 0])) == pytest.approx([0.665, 0.245, 0.090], abs=5e-4)
    assert reference.softmax_cross_entropy(np.array([[1000, 0]]), np.array([1])) == 1000


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.csr_matrix])
def test_the_gradient_matches_finite_differences(form):
    def loss(flat):
        return reference.softmax_cross_entropy(X @ flat[:12].reshape(4, 3).T + flat[12:], Y)

    dW, db = reference.softmax_gradient(form(X), Y, W, B)
    assert np.append(dW, db) == pytest.approx(
        optimize.approx_fprime(np.append(W, B), loss), abs=1e-5
    )


def test_joint_features_are_a_kronecker_product():
    for label in range(4):
        assert (reference.joint_features(X[0], label, 4) == np.kron(np.eye(4)[label], X[0])).all()


def test_two_classes_give_the_sigmoid_and_the_logistic_loss():
    w, bias = reference.two_class_weights(W[:2], B[:2])
    scores, p = X @ W[:2].T + B[:2], special.expit(X @ w + bias)
    assert special.softmax(scores, axis=1)[:, 1] == pytest.approx(p)
    expected = log_loss(Y % 2, p, normalize=False)
    assert reference.softmax_cross_entropy(scores, Y % 2) == pytest.approx(expected)
