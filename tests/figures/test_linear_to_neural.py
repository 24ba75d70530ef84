import numpy as np
import pytest

from coursekit.figures import linear_to_neural as plots
from coursekit.reference import hidden_layer_forward
from tests.figures.driving import figure_at, opened


def test_two_spaces_draw_the_boundary_and_name_points_that_coincide():
    X, A = np.array([[0.0, 0], [0, 1], [1, 1]]), np.array([[-1.0, -1], [1, -1], [-1, -1]])
    left, right = plots.two_spaces("abc", X, A, np.array([0, 1, 0]), np.array([1, 2]), 0.5).axes
    assert left.lines[0].get_xydata().tolist() == [[0, 0], [1, 1]]
    assert right.lines[2].get_xydata() @ [1, 2] == pytest.approx([-0.5, -0.5])
    assert [text.get_text() for text in right.texts] == ["a, c", "b"]


def test_the_gradient_check_has_the_measured_slope_across():
    ax = plots.gradient_check({"W": np.array([[1, 2]])}, {"W": np.array([[3, 4]])}).axes[0]
    assert ax.lines[0].get_xydata().tolist() == [[3, 1], [4, 2]]


def test_the_widget_shows_the_chosen_steps_regions_accuracy_and_loss():
    X, y = np.array([[-1.0, 0.5], [1, 0.5]]), np.array([0, 1])
    run = [[np.array([[w, 0]]), np.zeros(1), np.array([[0], [1]]), np.zeros(2)] for w in (-1, 1)]
    widget = opened(lambda: plots.explore_training({1: run}, X, y, hidden_layer_forward))
    for step, sign in enumerate([-1, 1]):
        left, right = figure_at(widget, step=step).axes
        assert left.get_title() == f"training accuracy {step:.0%}"
        assert left.collections[1].get_paths()[0].contains_point((sign, 0))
        loss = np.logaddexp(0, -sign * np.tanh(1))
        assert right.lines[1].get_xydata()[0] == pytest.approx([step, loss])


def test_similarities_are_written_in_their_cells():
    ax = plots.similarities(["a", "b"], np.array([[1, 0.25], [-0.001, 1]])).axes[0]
    written = {text.get_position(): text.get_text() for text in ax.texts}
    assert (written[1, 0], written[0, 1]) == ("0.25", "0.00")


def test_momentum_curves():
    [line] = plots.momentum_curves([1, 5], {0.9: [2, 1]}).axes[0].lines
    assert (line.get_label(), line.get_xydata().tolist()) == ("momentum 0.9", [[1, 2], [5, 1]])


def test_learning_curves_are_the_means_of_the_samples():
    samples = {10: np.array([[0.5, 0.25], [1, 0.5]]), 20: np.array([[1, 0.75]])}
    ax = plots.learning_curves({"task": samples}).axes[0]
    curves = {line.get_label(): line.get_xydata().tolist() for line in ax.lines}
    assert curves["embeddings"] == [[10, 0.75], [20, 1]]
    assert curves["bag of words (tf-idf)"] == [[10, 0.375], [20, 0.75]]
