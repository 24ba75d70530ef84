import numpy as np
import pytest

from coursekit.figures import numpy_primer as plots
from tests.figures.driving import figure_at, opened


def numbers(ax, **style):
    texts = [t for t in ax.texts if all(getattr(t, f"get_{k}")() == v for k, v in style.items())]
    return [float(text.get_text()) for text in texts]


def test_sums_show_each_result_and_mark_the_first_row():
    axes = plots.sums(np.array([[1, 2, 3], [4, 5, 6]])).axes
    assert [numbers(ax) for ax in axes[1:]] == [[5, 7, 9], [6, 15], [6, 15]]
    assert [numbers(ax, weight="bold") for ax in axes] == [[1, 2, 3], [], [6], [6]]
    assert [text.get_position()[1] for text in axes[3].texts] == [0.5, 1.5]


def test_the_widget_shows_copies_and_explains_an_error():
    widget = opened(plots.explore_broadcasting)
    column, vector, table = (plots.SHAPES.index(shape) for shape in [(3, 1), (3,), (3, 4)])
    a, b, total = figure_at(widget, left=column, right=vector).axes
    assert numbers(a, style="italic") == [1, 1, 2, 2, 3, 3]
    assert numbers(b, style="normal") == [100, 200, 300]
    assert numbers(total) == np.add(numbers(a), numbers(b)).tolist()
    assert "4 and 3" in figure_at(widget, left=table).axes[2].texts[0].get_text()


def test_the_product_marks_a_row_a_column_and_their_dot_product():
    A, B = np.array([[1, 2], [3, 4]]), np.array([[5, 6, 7], [8, 9, 0]])
    axes = plots.matrix_product(A, B, row=0, column=1).axes
    assert [numbers(ax, weight="bold") for ax in axes] == [[1, 2], [6, 9], [24]]


def test_rank_counts():
    [ax] = plots.rank_counts({"a": np.array([1, 3, 1])}, 4).axes
    assert [bar.get_height() for bar in ax.patches] == [2, 0, 1, 0]


def test_the_tangent_has_the_given_slope_and_meets_the_curve():
    x, y = plots.tangent(np.square, at=3, slope=6).axes[0].lines[1].get_data()
    assert np.polyfit(x, y, 1) == pytest.approx([6, -9])
