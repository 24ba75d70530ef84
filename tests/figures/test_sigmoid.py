"""What lesson 04's figures plot."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import precision_score, recall_score

from coursekit.figures import sigmoid as plots
from coursekit.reference import decide, predict_proba
from tests.figures.driving import figure_at, opened, sweep


def lines_of(figure):
    return {line.get_label(): line.get_xydata() for line in figure.axes[0].lines}


@pytest.fixture
def boundary():
    return opened(lambda: plots.explore_boundary(predict_proba, decide))


def test_contributions_add_up_to_the_score():
    [ax] = plots.contributions(["a", "b"], np.array([2.0, -0.5]), 0.25).axes
    assert [bar.get_width() for bar in ax.patches] == [2, -0.5, 0.25]
    assert ax.get_title() == "score z = 1.750"


def test_the_curve_is_the_given_function():
    curve, mark, *_ = plots.curve(expit, marked=2).axes[0].lines
    np.testing.assert_allclose(curve.get_ydata(), expit(curve.get_xdata()))
    assert mark.get_xydata()[0] == pytest.approx([2, expit(2)])


def test_the_boundary_the_shading_and_the_rings_follow_the_sliders(boundary):
    for values, figure in sweep(boundary):
        w, b, lines = np.array([values["w1"], values["w2"]]), values["b"], lines_of(figure)
        np.testing.assert_allclose(lines["boundary"] @ w + b, 0, atol=1e-9)
        bottom_right = figure.axes[0].images[0].get_array()[0, -1]
        assert bottom_right == pytest.approx(expit(w @ [5.5, -0.5] + b))
        errors = sum(lines["positive"] @ w + b <= 0) + sum(lines["negative"] @ w + b > 0)
        assert len(lines["wrong"]) == errors
        assert figure.axes[0].get_title() == f"{16 - errors} of 16 right"


def test_all_sixteen_can_be_got_right(boundary):
    assert figure_at(boundary, w1=2, w2=-2, b=-1).axes[0].get_title() == "16 of 16 right"


def test_the_arrow_points_along_w_and_stays_in_view(boundary):
    for values, figure in sweep(boundary):
        [arrow], w = figure.axes[0].patches, np.array([values["w1"], values["w2"]])
        tip, tail = arrow.get_xy()[0], arrow.get_xy()[3:5].mean(axis=0)
        np.testing.assert_allclose(tip - tail, w / np.linalg.norm(w), atol=1e-9)
        assert np.abs(arrow.get_xy() - 2.5).max() < 3.1


def test_no_weights_give_no_boundary(boundary):
    assert "boundary" not in lines_of(figure_at(boundary, w1=0, w2=0))


def test_the_histograms_hold_every_document_and_agree_with_the_accuracy():
    rng = np.random.RandomState(0)
    X, y = rng.randint(-2, 3, (50, 2)), np.arange(50) % 5 == 0
    widget = opened(lambda: plots.explore_weights(decide, X, y, ["a", "b"], np.ones(2), 0.3))
    for _, figure in sweep(widget):
        positive, negative, errors = (patch.get_data().values for patch in figure.axes[0].patches)
        assert (negative.sum(), positive.sum()) == (-40, 10)
        right = 50 - np.abs(errors).sum()
        assert figure.axes[0].get_title() == f"accuracy {right / 50:.1%}"


def test_the_threshold_moves_the_dot_along_the_curve():
    rng = np.random.RandomState(0)
    said = np.append(0.9 * rng.rand(60), [0.5, 0.5])
    y = (rng.rand(62) < said).astype(int)
    for values, figure in sweep(opened(lambda: plots.explore_threshold(said, y)), steps=2):
        called = said > values["threshold"]
        dot = [recall_score(y, called), precision_score(y, called, zero_division=0)]
        curve, mark = (line.get_xydata().tolist() for line in figure.axes[1].lines)
        assert mark == [dot] and (dot in curve or not called.any())
        assert np.abs(figure.axes[0].patches[2].get_data().values).sum() == np.sum(called != y)


def test_reliability_leaves_out_a_nearly_empty_bin():
    said = np.repeat([0.1, 0.5, 1.0], [10, 3, 20])
    y = np.repeat([1, 0, 1, 0], [2, 11, 15, 5])
    points = lines_of(plots.reliability({"model": said}, y))["model"]
    np.testing.assert_allclose(points, [[0.1, 0.2], [1, 0.75]])
