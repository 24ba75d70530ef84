import numpy as np
import pytest
from scipy.special import softmax

from coursekit import reference
from coursekit.figures import softmax as plots
from tests.figures.driving import figure_at, opened, sweep


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def test_the_widget_shows_the_scores_and_their_softmax():
    for at, figure in sweep(opened(lambda: plots.explore_scores(reference.softmax))):
        scores = at["times"] * np.array([at["sport"], at["business"], at["politics"]]) + at["add"]
        assert heights(figure.axes[0]) == pytest.approx(scores)
        assert heights(figure.axes[1]) == pytest.approx(softmax(scores))
        assert figure.axes[0].get_ylim()[1] > np.abs(scores).max()


def test_the_widget_runs_on_the_function_it_is_given():
    widget = opened(lambda: plots.explore_scores(lambda scores: [0.1, 0.2, 0.7]))
    assert heights(figure_at(widget, add=1).axes[1]) == [0.1, 0.2, 0.7]


def test_three_steps():
    figure = plots.three_steps(np.log([3, 1]), [0.75, 0.25], ["a", "b"])
    expected = [np.log([3, 1]), [3, 1], [0.75, 0.25]]
    np.testing.assert_allclose([heights(ax) for ax in figure.axes], expected)


def test_two_classes_draws_the_curve_in_order():
    curve, circles = plots.two_classes(*np.array([[2, -1], [0.8, 0.3], [0.9, 0.2]])).axes[0].lines
    assert curve.get_xydata().tolist() == [[-1, 0.2], [2, 0.9]]
    assert circles.get_xydata().tolist() == [[2, 0.8], [-1, 0.3]]


def test_descent_marks_the_loss_of_guessing():
    losses, guessing = plots.descent([1.6, 0.4], 5).axes[0].lines
    assert losses.get_xydata().tolist() == [[0, 1.6], [1, 0.4]]
    assert guessing.get_ydata()[0] == np.log(5)


def test_confusion_has_true_classes_in_rows():
    ax = plots.confusion(np.array([[5, 2], [0, 9]]), ["a", "b"]).axes[0]
    assert {text.get_position(): text.get_text() for text in ax.texts}[1, 0] == "2"
    assert ax.get_ylabel() == "true section"


def test_digit_weights_share_a_scale_that_is_centred_on_zero():
    X, W = np.arange(192.0).reshape(3, 64), np.arange(128.0).reshape(2, 64)
    images = [ax.images[0] for ax in plots.digit_weights(X, np.array([0, 1, 1]), W).axes[:4]]
    assert (images[1].get_array().ravel() == (X[1] + X[2]) / 2).all()
    assert (images[3].get_array().ravel() == W[1]).all()
    assert images[2].get_clim() == images[3].get_clim() == (-127, 127)


def test_regions_shade_what_is_predicted():
    X = np.array([[-2.0, 1], [0, 1], [2, 1]])
    ax = plots.regions(X, np.arange(3), {"": lambda P: np.digitize(P[:, 0], [-1, 1])}).axes[0]
    for point, shade, dots in zip(X, ax.collections, ax.lines, strict=True):
        assert dots.get_xydata().tolist() == [point.tolist()]
        assert (shade.get_paths()[0].contains_points(X) == (X[:, 0] == point[0])).all()
