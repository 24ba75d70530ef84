"""The numbers and claims in the prose of lesson 06, run on right answers that return lists."""

import numpy as np
import pytest
from scipy.special import softmax

from tests.exercises.softmax import right_answers
from tests.lessons.running import worked


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return worked("06", tmp_path_factory.mktemp("06"), right_answers)


def test_the_headline_by_hand(lesson):
    scores = lesson["scores"]
    assert scores.tolist() == [2, 1, 0]
    assert np.exp(scores).round(3).tolist() == [7.389, 2.718, 1]
    assert np.exp(scores).sum().round(3) == 11.107
    assert softmax(scores).round(3).tolist() == [0.665, 0.245, 0.090]
    assert (-np.log(softmax(scores))).round(2).tolist() == [0.41, 1.41, 2.41]
    assert "business   -0.755 -0.755  0.000" in lesson["printed"]
    assert "False" not in lesson["printed"]


def test_earlier_cells_can_be_run_again_after_the_whole_lesson(lesson):
    assert (lesson["W"] @ lesson["x"] + lesson["b"]).tolist() == [2, 1, 0]


def test_where_the_exponential_leaves_the_floats():
    with np.errstate(over="ignore"):
        assert np.exp(709) < np.exp(710) == np.inf
    assert np.exp(-745) > np.exp(-746) == 0


def test_the_three_two_class_losses_agree(lesson):
    assert lesson["printed"].count(" 47.6624\n") == 3


def test_what_the_confusion_matrix_shows(lesson):
    business, entertainment, politics, sports, _ = range(5)
    errors = lesson["confusions"] * (1 - np.eye(5))
    assert errors[sports].sum() == 0
    assert errors.sum(axis=1).argmax() == entertainment
    assert errors[business, politics] > 1 and errors[politics, business] > 1
    assert errors.sum(axis=0).argmax() == business
    assert ", mr" in lesson["printed"] and ", i," in lesson["printed"]


def test_descent_starts_at_log_5_and_ends_near_the_libraries(lesson):
    losses, test = lesson["losses"], (lesson["X_test"], lesson["y_test"])
    assert losses[0] == pytest.approx(np.log(5)) and losses[1] < losses[0] / 4
    assert lesson["ours"].coef_ == pytest.approx(lesson["theirs"].coef_, abs=1e-3)
    extra = np.sum(lesson["predicted"] != test[1]) - np.sum(
        lesson["ours"].predict(test[0]) != test[1]
    )
    assert 0 < extra <= 5


def test_the_strongest_weight_of_zero_is_against_ink_in_the_centre(lesson):
    zero = lesson["linear"].coef_[0].reshape(8, 8)
    assert -zero[3:5, 3:5].min() == np.abs(zero).max()


def test_the_hidden_layer_wins_on_rings_and_by_a_few_digits(lesson):
    linear, hidden = (m.score(lesson["points"], lesson["ring"]) for m in lesson["scorers"].values())
    assert linear < 0.45 and hidden > 0.99
    test = lesson["test_pixels"], lesson["digits"].test.y
    assert 0 < lesson["network"].score(*test) - lesson["linear"].score(*test) < 0.02
