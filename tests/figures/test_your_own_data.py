from unittest import mock

import numpy as np
import pytest

from coursekit.figures import your_own_data as plots
from coursekit.reference import confusion_matrix, paired_bootstrap
from tests.figures.driving import figure_at, opened, sweep

CLASSES = ["$\\frac{ $", "b" * 80, "🙂"]
ERRORS = [
    plots.Error("<b>Fun</b> $5 dull", 0, 1, {"fun": 3.0, "dull": -1.0}),
    plots.Error("", 2, 0, {}),
    plots.Error("many " * 5000, 2, 0, {f"w{i}": i / 100 for i in range(1, 13)}),
]


def widths(figure):
    return [bar.get_width() for bar in figure.axes[0].patches]


def test_rare_class_counts_are_shares():
    bars = plots.rare_class_counts([0, 1, 1, 2], [1, 1, 1, 1]).axes[0].patches
    assert [bar.get_height() for bar in bars] == [0.25, 0.5, 0.25, 0, 1, 0]


def test_the_leaderboard_is_ordered_by_macro_f1():
    figure = plots.leaderboard({"a": (0.2, 0.9), "b": (0.6, 0.7)})
    assert widths(figure) == [0.6, 0.2]
    assert figure.axes[0].lines[0].get_xdata().tolist() == [0.7, 0.9]


def test_the_confusion_table_keeps_the_most_confused_classes():
    confusion = np.eye(20, dtype=int)
    confusion[19, 18] = 3
    ax = plots.confusion_table(confusion, [f"${k}^$" for k in range(20)]).axes[0]
    ax.figure.canvas.draw()
    assert ax.images[0].get_array()[-1, -2:].tolist() == [0.75, 0.25]
    assert [text.get_text() for text in ax.texts][-2:] == ["3", "1"]
    assert ax.get_title() == "The 12 most confused of 20 classes"


def test_the_browser_plots_each_error_s_whole_lead_and_shows_its_text():
    with mock.patch.object(plots, "display"), mock.patch.object(plots, "view_of") as view_of:
        widget = opened(lambda: plots.explore_errors(ERRORS, CLASSES, confusion_matrix))
    text = view_of.call_args.args[0]
    assert "&lt;b&gt;<span" in text.value and "<b>" not in text.value
    leads = [sum(widths(figure)) for _, figure in sweep(widget)]
    assert leads == pytest.approx([2, 0.78, 0, 2, 0.78])
    figure_at(widget, error=2)
    assert text.value.endswith("…</div>")


def test_the_browser_with_no_errors():
    widget = opened(lambda: plots.explore_errors([], CLASSES, confusion_matrix))
    assert widget.figure.axes[0].get_title() == "No errors to show"


def test_the_hatched_share_is_the_p_value():
    widget = opened(lambda: plots.explore_test_size(paired_bootstrap))
    for values, figure in sweep(widget):
        ax = figure.axes[0]
        everything, hatched = (patch.get_data().values.sum() for patch in ax.patches)
        assert ax.get_title().endswith(f"p = {hatched / everything:.3f}")
        assert ax.lines[0].get_xdata()[0] == values["documents"] * values["lead"] // 100


def test_a_lead_of_two_points_needs_many_hundreds_of_documents():
    widget = opened(lambda: plots.explore_test_size(paired_bootstrap))
    few, many = (figure_at(widget, documents=n).axes[0].get_title() for n in (400, 1500))
    assert float(few.split()[-1]) > 0.05 > float(many.split()[-1])


def test_shortcut_accuracies():
    figure = plots.shortcut_accuracies({"a": {"x": 0.9, "y": 0.4}, "b": {"x": 0.7, "y": 0.6}})
    assert [bar.get_height() for bar in figure.axes[0].patches] == [0.9, 0.4, 0.7, 0.6]
