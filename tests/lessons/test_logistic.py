"""The numbers and claims in the prose of lessons 04 and 05.

Each lesson is run once, on right answers that return lists, as a student's may.
"""

from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit, logit

from coursekit import reference
from tests.exercises.ce_gradient import right_answers as answers_05
from tests.exercises.sigmoid import right_answers as answers_04
from tests.lessons.running import worked


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    return worked("04", tmp_path_factory.mktemp("04"), answers_04)


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    return worked("05", tmp_path_factory.mktemp("05"), answers_05)


def shown(*values):
    """Equal to `values` as far as three decimals show."""
    return pytest.approx(values, abs=5e-4)


def test_the_six_feature_example(four, five):
    assert four["example_w"] @ four["example_x"] + four["example_b"] == pytest.approx(0.805)
    assert "P(positive) = 0.691\nP(negative) = 0.309" in four["printed"]
    assert "is 1, the loss is 0.370\nif the label is 0, the loss is 1.175" in five["printed"]
    assert (np.log(64), np.exp(-0.805)) == shown(4.159, 0.447)


def test_odds_and_the_flat_ends():
    assert logit([0.01, 0.2, 0.8, 0.99]).round(2).tolist() == [-4.6, -1.39, 1.39, 4.6]
    assert (expit([1, 5]) - expit([0, 4])).round(2).tolist() == [0.23, 0.01]
    assert reference.sigmoid(36) < reference.sigmoid(38) == 1


def test_the_five_review_example_as_weights(four):
    negative, positive = Fraction(3, 49130), Fraction(4, 121945)
    assert f"P(negative) = {float(negative / (negative + positive)):.4f}" in four["printed"]
    assert (*four["small_w"][:3], four["small_b"]) == shown(-0.534, -0.534, 0.852, -0.405)


def test_hand_set_weights_on_snippets(four):
    X, y, said = four["dev_X"], four["dev_y"], four["hand_p"]
    assert round(y[said > 0.99].mean(), 1) == 0.6
    assert round(np.mean((X[:, 0] > X[:, 1]) == y), 2) == 0.63
    assert np.mean((four["bayes_p"] > 0.5) == y) > 0.75
    assert "same probabilities: True" in four["printed"]


def test_the_step_by_hand(five):
    X, y = np.array([[3, 2]]), np.array([1])
    w, b = reference.sgd_epoch(X, y, np.zeros(2), 0, 0.1)
    assert (*w, b, expit(X @ w + b)[0]) == shown(0.15, 0.1, 0.05, 0.668)
    assert (five["total_loss"](X, y, 0 * w, 0), five["total_loss"](X, y, w, b)) == shown(
        0.693, 0.403
    )


def test_what_the_descent_widget_is_said_to_show(five):
    def losses(*settings):
        return np.array([five["toy_loss"](theta) for theta in five["descend"](*settings)])

    least = losses(0.1, 12, 300)[-1]
    creeping = losses(0.01, 12, 40)
    assert (np.diff(creeping) < 0).all() and creeping[-1] > least + 1
    assert losses(0.3, 12, 10)[-1] < least + 0.02
    assert losses(1, 12, 300)[-20:].min() > least + 1
    assert losses(0.3, 1, 40)[-60:].max() > least + 0.3


def test_the_three_learning_rates(five):
    slow, good, wild = five["dev_losses"].values()
    assert good[-1] < slow[-1] < np.log(2) < wild[-1]
    assert good[0] - good[1] > (good[0] - good[-1]) / 2


def test_overfitting_and_underfitting(five):
    train, dev = (
        np.array([five["total_loss"](X, y, *fit) / len(y) for fit in five["fits"].values()])
        for X, y in [(five["few_X"], five["few_y"]), (five["dev_X"], five["dev_y"])]
    )
    assert (reference.decide(five["few_X"], *five["fits"][0.01]) == five["few_y"]).all()
    assert (np.diff(train) > 0).all()
    assert dev[0] > np.log(2) > dev[-1] > dev.min()
    assert "same weights, to within 0.001: True" in five["printed"]


def test_neither_model_always_wins(five):
    snippets, reviews = (
        [logistic - bayes for bayes, logistic in by_size.values()]
        for by_size in five["results"].values()
    )
    assert max(snippets) < 0
    assert np.abs(reviews[:3]).max() < 0.02 and 0 < reviews[3] < reviews[4]
