"""What lesson 03's figures plot."""

import numpy as np
import pytest
from scipy.stats import binom, hmean
from sklearn.metrics import precision_recall_fscore_support

from coursekit.figures import binary_nb as plots
from coursekit.reference import precision_recall_f1, tokenize
from tests.figures.driving import opened, sweep


def heights(ax):
    return [[bar.get_height() for bar in bars] for bars in ax.containers]


def test_repeats_compares_the_documents_with_a_binomial():
    [ax] = plots.repeats([list("aaab"), list("abbb"), list("bbbb")], ["a"]).axes
    expected = binom.sf(1, 4, 1 / 3) / binom.sf(0, 4, 1 / 3)
    np.testing.assert_allclose(heights(ax), [[expected], [0.5]])


def test_repeating_a_word_draws_both_models():
    def every(tokens):
        return 1 / (1 + len(tokens))

    def distinct(tokens):
        return every(set(tokens))

    for values, figure in sweep(opened(lambda: plots.explore_repeats(every, distinct))):
        docs = [tokenize(values["review"]) + tokenize(values["word"]) * n for n in range(9)]
        for line, model in zip(figure.axes[0].lines, (every, distinct)):
            assert list(line.get_ydata()) == [model(tokens) for tokens in docs]
            assert line.get_label().endswith(f"{model(docs[values['times']]):.3f}")


def test_features_have_a_panel_each_and_a_row_for_each_class():
    features = [{"urls": 2, "mixed": 1}, {"urls": 0, "mixed": 3}, {"urls": 4, "mixed": 5}]
    axes = plots.features_by_class(features, ["spam", "ham", "spam"]).axes
    plotted = {ax.get_xlabel(): [list(line.get_xdata()) for line in ax.lines] for ax in axes}
    assert plotted == {"urls": [[0], [2, 4]], "mixed": [[3], [1, 5]]}


def test_f1_is_the_harmonic_mean():
    mean, f1 = plots.f1_and_mean(0.9).axes[0].lines
    pairs = [(0.9, recall) for recall in f1.get_xdata()]
    np.testing.assert_allclose(mean.get_ydata(), np.mean(pairs, axis=1))
    np.testing.assert_allclose(f1.get_ydata(), hmean(pairs, axis=1))


def test_imbalance_shows_the_chosen_run_and_measure():
    gold = list("aabbb")
    runs = {
        1: (list("ab"), {"first": list("aabbb"), "second": list("abbbb")}),
        3: (list("abbb"), {"first": list("bbbbb"), "second": list("ababb")}),
    }
    widget = opened(lambda: plots.explore_imbalance(precision_recall_f1, gold, runs))
    for values, figure in sweep(widget):
        [ax], (trained_on, predictions) = figure.axes, runs[values["imbalance"]]
        position = ["precision", "recall", "F1"].index(values["measure"])
        for bars, predicted in zip(heights(ax), predictions.values(), strict=True):
            expected = precision_recall_fscore_support(
                gold, predicted, average=None, zero_division=0
            )
            assert bars == pytest.approx(expected[position][::-1])
        assert ax.get_xticklabels()[0].get_text() == f"b\n{trained_on.count('b')}"
