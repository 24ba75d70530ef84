"""What lesson 07's figures plot, and what its widgets show over their range."""

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.svm import SVC

from coursekit.figures import hinge as plots
from coursekit.reference import binary_hinge, multiclass_hinge, softmax_cross_entropy, summed_hinge
from tests.figures.driving import figure_at, opened, sweep
from tests.oracles import their_logistic


def heights(bars):
    return [bar.get_height() for bar in bars]


def fitted(figure):
    """The (w, b) of the hinge's line, and of cross-entropy's."""
    return np.array([np.polyfit(*line.get_data(), 1) for line in figure.axes[0].lines[:2]])


def test_boundary_and_band_lie_where_the_score_is_0_and_1():
    X, w, b = np.array([[1.0, 2.0], [-1.0, 0.0]]), np.array([0.7, 0.2]), 0.3
    (ax,) = plots.boundaries(X, np.array([1, -1]), {"A": (w, b)}).axes
    band, positive, negative = ax.collections
    np.testing.assert_allclose(ax.lines[0].get_xydata() @ w + b, 0, atol=1e-12)
    np.testing.assert_allclose(np.abs(band.get_paths()[0].vertices @ w + b), 1)
    np.testing.assert_array_equal([*positive.get_offsets(), *negative.get_offsets()], X)


def test_loss_curves_use_the_given_hinge():
    hinge, entropy, _ = plots.binary_losses(lambda s, y: 2 * binary_hinge(s, y)).axes[0].lines
    margins = hinge.get_xdata()
    np.testing.assert_allclose(hinge.get_ydata(), 2 * (1 - margins).clip(0))
    np.testing.assert_allclose(entropy.get_ydata(), np.log1p(np.exp(-margins)))


def test_only_wrong_classes_get_a_head_start():
    (ax,) = plots.head_starts(np.array([2, 1.5, 3]), 1, "abc").axes
    assert [bar.get_y() + bar.get_height() for bar in ax.containers[1]] == [3, 1.5, 4]
    assert ax.lines[0].get_ydata()[0] == 1.5


def test_kink_lines_pass_through_the_corner():
    for line, slope in zip(plots.kink([-0.7, 0.4]).axes[0].lines[1:], [-0.7, 0.4], strict=True):
        np.testing.assert_allclose(np.polyfit(*line.get_data(), 1), [slope, -slope])


def test_histograms_count_every_margin_and_centre_a_bin_on_1():
    left, right = plots.margin_histograms(
        {"a": np.array([0.9, 1.1, -2]), "b": np.array([5.0])}
    ).axes
    assert (sum(heights(left.patches)), sum(heights(right.patches))) == (3, 1)
    assert max(left.patches, key=lambda bar: bar.get_height()).get_center()[0] == pytest.approx(1)


def test_score_sliders_show_all_three_losses():
    losses = multiclass_hinge, summed_hinge, softmax_cross_entropy
    for values, figure in sweep(opened(lambda: plots.explore_scores(*losses))):
        scores = list(values.values())
        violations = [max(0, score - scores[0] + 1) for score in scores[1:]]
        assert heights(figure.axes[0].containers[0]) == scores
        assert heights(figure.axes[1].patches) == pytest.approx(
            [max(violations), sum(violations), -log_softmax(scores)[0]]
        )


def test_outlier_lines_are_scikit_learns_models():
    for values, figure in sweep(opened(lambda: plots.explore_outlier(binary_hinge)), steps=5):
        X, y = np.append(plots.FIXED_X, values["position"])[:, None], [*plots.FIXED_Y, 1]
        models = SVC(kernel="linear", C=2, tol=1e-8), their_logistic(0.25, tol=1e-8)
        expected = [[m.fit(X, y).coef_.item(), m.intercept_.item()] for m in models]
        np.testing.assert_allclose(fitted(figure), expected, atol=0.005)


def test_a_safe_star_moves_only_cross_entropy_and_an_outlier_flattens_both():
    widget = opened(lambda: plots.explore_outlier(binary_hinge))
    near, far, wrong = (fitted(figure_at(widget, position=p)) for p in (1, 8, -8))
    np.testing.assert_allclose(near[0], far[0], atol=0.002)
    assert abs(near[1, 1] - far[1, 1]) > 0.1
    assert (wrong[:, 0] < far[:, 0] / 2).all()
