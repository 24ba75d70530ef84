"""What lesson 08's figures plot, and what its widgets show over their range."""

import numpy as np
from scipy.spatial.distance import cdist

from coursekit.figures import reductions as plots
from coursekit.reference import ecoc_decode
from tests.figures.driving import figure_at, opened, sweep

NAMES = ["sport", "business", "politics", "tech"]
CODE = np.array(
    [[int(f"{s}1") for s in word] for word in ("+++++++", "----+++", "--++--+", "-+-+-+-")]
)


def test_regions_put_each_class_where_its_points_are():
    X, y = plots.clusters("three corners")
    classes = np.where(plots.GRID[:, 1] > 2, 2, np.where(plots.GRID[:, 0] > 0, 1, -1))
    (ax,) = plots.regions(X, y, {"rule": classes}).axes
    image = ax.images[0]
    assert image.origin == "lower" and image.get_array()[[0, 0, -1], [0, -1, 0]].tolist() == [
        -1,
        1,
        2,
    ]
    places = {text.get_text(): text.get_position() for text in ax.texts}
    assert places.keys() == {"1", "2"} and places["2"][1] > 2 >= places["1"][1]
    np.testing.assert_array_equal(np.vstack([line.get_xydata() for line in ax.lines]), X)


def test_no_yes_and_several_yes_have_their_own_colours_and_names():
    classes = np.where(plots.GRID[:, 0] > 0, plots.NO_YES, plots.SEVERAL_YES)
    (ax,) = plots.regions(*plots.clusters("three corners"), {"rule": classes}).axes
    key = {patch.get_label(): patch.get_facecolor() for patch in ax.get_legend().get_patches()}
    assert key["no yes"] == ax.images[0].to_rgba(plots.NO_YES) != key["several yes"]
    assert key["several yes"] == ax.images[0].to_rgba(plots.SEVERAL_YES)


def test_region_menus_show_the_chosen_method_on_the_chosen_layout():
    def methods(X, y, points):
        return {"nearest": y[cdist(points, X).argmin(axis=1)], "none": [-1] * len(points)}

    for values, figure in sweep(opened(lambda: plots.explore_regions(methods))):
        X, y = plots.clusters(values["layout"])
        (ax,) = figure.axes
        expected = methods(X, y, plots.GRID)[values["method"]]
        np.testing.assert_array_equal(ax.images[0].get_array().ravel(), expected)
        right = len(y) if values["method"] == "nearest" else 0
        assert ax.get_title() == f"{values['method']}: {right} of {len(y)} right"


def test_arrows_run_from_winner_to_loser():
    texts = plots.contests(np.array([-0.5, 2, 1, -1, 0.5, 0]), NAMES).axes[0].texts
    at = {tuple(text.get_position()): k for k, text in enumerate(texts[:4])}
    arrows = [(at[tuple(arrow.xyann)], at[tuple(arrow.xy)]) for arrow in texts[4:]]
    assert arrows == [(1, 0), (0, 2), (0, 3), (2, 1), (1, 3), (3, 2)]


def test_codewords_are_marked_by_sign_as_well_as_colour():
    (ax,) = plots.codewords({"code": CODE}, NAMES).axes
    for marks, sign in zip(ax.collections, (1, -1), strict=True):
        np.testing.assert_array_equal(marks.get_offsets()[:, ::-1], np.argwhere(sign == CODE))


def test_any_one_flip_is_repaired():
    widget = opened(lambda: plots.explore_bits(ecoc_decode, CODE, NAMES))
    figure_at(widget, flip_2=False)
    for values, figure in sweep(widget):
        true, *flips = values.values()
        received = CODE[true] * np.where(flips, -1, 1)
        table, bars = figure.axes
        np.testing.assert_array_equal(table.images[0].get_array()[-1], received)
        assert [bar.get_width() for bar in bars.patches] == list((7 - CODE @ received) / 2)
        assert bars.get_title() == f"Decoded: {NAMES[true]} (right)"


def test_the_flips_that_the_lesson_suggests():
    widget = opened(lambda: plots.explore_bits(ecoc_decode, CODE, NAMES))
    for flipped, title in [
        ((0, 1), "Decoded: sport (wrong, on a tie)"),
        ((0, 4), "Decoded: business (right)"),
        ((0, 1, 2), "Decoded: sport (wrong)"),
    ]:
        figure = figure_at(widget, **{f"flip_{j}": j in flipped for j in range(7)})
        assert figure.axes[1].get_title() == title


def test_accuracy_curves():
    curve, level = plots.accuracy_by_length([10, 20], {"a": [0.8, 0.9]}, 0.95).axes[0].lines
    assert curve.get_xydata().tolist() == [[10, 0.8], [20, 0.9]]
    assert level.get_ydata()[0] == 0.95
