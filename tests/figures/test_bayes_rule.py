"""What lesson 01's figures plot."""

import pytest

from coursekit.figures import bayes_rule as plots
from coursekit.reference import posterior
from tests.figures.driving import opened, sweep


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def test_area_diagram_has_priors_for_widths_and_likelihoods_for_heights():
    [ax] = plots.area_diagram(0.2, 0.6, 0.1).axes
    assert [bar.get_bbox().bounds for bar in ax.patches] == [
        pytest.approx((0, 0, 0.2, 0.6)),
        pytest.approx((0.2, 0, 0.8, 0.1)),
    ]


def test_posterior_bars_are_the_shares_of_the_shaded_area():
    for values, figure in sweep(opened(lambda: plots.explore_posterior(posterior))):
        square, bars = figure.axes
        plus, minus = (bar.get_width() * bar.get_height() for bar in square.patches)
        assert plus == pytest.approx(values["prior"] * values["if_positive"])
        assert minus == pytest.approx((1 - values["prior"]) * values["if_negative"])
        before, after = values["prior"], plus / (plus + minus)
        assert heights(bars) == pytest.approx([before, after, 1 - before, 1 - after])


def test_the_widget_runs_on_the_function_that_it_is_given():
    widget = opened(lambda: plots.explore_posterior(lambda *_: [0.25, 0.75]))
    assert heights(widget.figure.axes[1])[1::2] == [0.25, 0.75]


def test_seen_before_plots_percentages():
    assert heights(plots.seen_before({1: 0.9, 2: 0.25}).axes[0]) == [90, 25]


def test_word_likelihoods_are_per_thousand_and_zero_for_an_unseen_word():
    likelihoods = {"negative": {"dull": 0.004}, "positive": {"fun": 0.002, "dull": 0.001}}
    [ax] = plots.word_likelihoods(likelihoods, {"words": ["fun", "dull"]}).axes
    widths = {bars.get_label(): [bar.get_width() for bar in bars] for bars in ax.containers}
    assert widths == {"positive": [2, 1], "negative": [0, 4]}


def test_zero_scores_are_shares_of_each_band_of_lengths():
    [ax] = plots.zero_scores([1, 5, 6, 31], [0, 2, 1, 2]).axes
    assert {bars.get_label(): list(bars.datavalues) for bars in ax.containers} == {
        "both classes": [50, 0, 0, 0, 0, 100],
        "one class": [0, 100, 0, 0, 0, 0],
        "neither": [50, 0, 0, 0, 0, 0],
    }
