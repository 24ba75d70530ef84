"""The figures of lesson 09. Class names and words come from the student's data."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

import ipywidgets
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coursekit.figures.showing import explore, view_of
from coursekit.figures.style import COLOURS, new_figure

__all__ = [
    "Error",
    "confusion_table",
    "explore_errors",
    "explore_test_size",
    "leaderboard",
    "rare_class_counts",
    "resampled_leads",
    "shortcut_accuracies",
]

BLUE, ORANGE, GREY = COLOURS[0], COLOURS[1], COLOURS[8]
MOST_CLASSES = 12
MOST_WORDS = 10
MOST_CHARACTERS = 5000


class Error(NamedTuple):
    """A misclassified document. A positive contribution speaks for the wrong class."""

    doc: str
    gold: int
    predicted: int
    contributions: dict[str, float]


def rare_class_counts(at_random: Sequence[int], stratified: Sequence[int]) -> Figure:
    figure, ax = new_figure(height=2.6)
    counts = np.arange(max(*at_random, *stratified) + 1)
    for shift, draws, style in (
        (-0.2, at_random, {"label": "at random", "color": ORANGE, "hatch": "//"}),
        (0.2, stratified, {"label": "stratified", "color": BLUE}),
    ):
        shares = np.bincount(draws, minlength=len(counts)) / len(draws)
        ax.bar(counts + shift, shares, 0.4, **style)
    ax.set(xlabel="rare documents among those held out", ylabel="share of splits", xticks=counts)
    ax.legend()
    return figure


def leaderboard(scores: dict[str, tuple[float, float]]) -> Figure:
    """`scores` is {model: (macro F1, accuracy)}. The axis starts at 0, so small gaps look small."""
    names = sorted(scores, key=lambda name: -scores[name][0])
    f1, accuracy = np.array([scores[name] for name in names]).T
    figure, ax = new_figure(height=1.1 + 0.27 * len(names), width=7.0)
    ax.barh(names, f1, 0.6, color=COLOURS[5], label="macro F1")
    ax.plot(accuracy, names, "kD", markersize=4, label="accuracy", clip_on=False)
    for row, pair in enumerate(zip(f1, accuracy)):
        ax.text(1.03, row, "{:.3f}   {:.3f}".format(*pair), va="center")
    ax.text(1.03, -0.9, "F1         acc.", va="center")
    ax.set(xlim=(0, 1), xlabel="score on held-out documents", ylabel="model")
    ax.invert_yaxis()
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def confusion_table(confusion: np.ndarray, classes: Sequence[str]) -> Figure:
    """Of many classes, those in the most errors are shown."""
    errors = confusion.sum(axis=0) + confusion.sum(axis=1) - 2 * np.diag(confusion)
    kept = np.sort(np.argsort(-errors, kind="stable")[:MOST_CLASSES])
    counts = confusion[np.ix_(kept, kept)]
    shares = counts / np.maximum(confusion.sum(axis=1)[kept, None], 1)
    figure, ax = new_figure(height=2.4 + 0.25 * len(kept))
    image = ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.6 else "black" if count else GREY
        ax.text(column, row, f"{count:.0f}", ha="center", va="center", color=colour)
    names = [_literal(classes[k]) for k in kept]
    ax.set_xticks(range(len(kept)), names, rotation=35, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(kept)), names)
    ax.set(xlabel="predicted class", ylabel="true class")
    if len(kept) < len(classes):
        ax.set_title(f"The {len(kept)} most confused of {len(classes)} classes")
    figure.colorbar(image, label="share of the true class")
    return figure


def error_words(error: Error | None, classes: Sequence[str]) -> Figure:
    figure, ax = new_figure(height=3.0, width=6.4)
    ax.set(xlabel="contribution to the wrong class's lead", ylabel="word")
    if error is None:
        ax.set(title="No errors to show", yticks=[])
        return figure
    gold, predicted = _literal(classes[error.gold]), _literal(classes[error.predicted])
    words = sorted(error.contributions.items(), key=lambda pair: -abs(pair[1]))
    bars = [(_literal(word), value) for word, value in sorted(words[:MOST_WORDS], key=_value)]
    if rest := words[MOST_WORDS:]:
        bars.insert(0, (f"({len(rest)} others)", sum(map(_value, rest))))
    values = list(map(_value, bars))
    ax.barh(range(len(bars)), values, color=[ORANGE if value > 0 else BLUE for value in values])
    ax.set_yticks(range(len(bars)), [word for word, _ in bars])
    ax.axvline(0, color="black", linewidth=0.8)
    reach = 1.1 * max(map(abs, values), default=0) or 1
    title = f"← for {gold} (true)      for {predicted} (predicted) →"
    ax.set(xlim=(-reach, reach), title=title if bars else "No known words: the biases decided")
    return figure


def marked_text(error: Error) -> str:
    """The document as HTML, with the words that have a bar marked by the side they are on."""
    largest = sorted(error.contributions, key=lambda word: -abs(error.contributions[word]))
    styles = {
        word: f"font-weight:bold;background:{ORANGE}44"
        if error.contributions[word] > 0
        else f"text-decoration:underline;background:{BLUE}33"
        for word in largest[:MOST_WORDS]
    }
    pieces = [
        f'<span style="{styles[piece.lower()]}">{escape(piece)}</span>'
        if piece.lower() in styles
        else escape(piece).replace("$", "<span>$</span>")  # two of them would start a formula
        for piece in re.split(r"(\w+(?:'\w+)*)", error.doc[:MOST_CHARACTERS])
    ]
    box = "max-height:14em;max-width:50em;overflow:auto;line-height:1.5;white-space:pre-wrap"
    more = " …" if len(error.doc) > MOST_CHARACTERS else ""
    return f'<div style="{box}">{"".join(pieces)}{more}</div>'


def explore_errors(
    errors: Sequence[Error], classes: Sequence[str], confusion_matrix: Callable[..., Any]
) -> None:
    """The text is a live widget of its own, so that no document is stored in the notebook."""
    gold, predicted = np.array([error[1:3] for error in errors], dtype=int).reshape(-1, 2).T
    counts = np.asarray(confusion_matrix(gold, predicted, len(classes))) if errors else np.eye(1)
    surest = sorted(errors, key=lambda error: -sum(error.contributions.values()))
    orders = {
        "strongest evidence first": surest,
        "commonest confusion first": sorted(
            surest, key=lambda error: (-counts[error.gold, error.predicted], *error[1:3])
        ),
    }
    text = ipywidgets.HTML()

    def draw(error: int, order: str) -> Figure:
        chosen = orders[order][error - 1] if errors else None
        text.value = marked_text(chosen) if chosen else ""
        return error_words(chosen, classes)

    explore(
        draw,
        "One misclassified document's most influential words. Bars to the right speak for the "
        "wrong class, and bars to the left for the true one.",
        error=ipywidgets.IntSlider(1, min=1, max=max(len(errors), 1)),
        order=list(orders),
    )
    display(view_of(text), raw=True)


def resampled_leads(
    right_a: np.ndarray, right_b: np.ndarray, resamples: np.ndarray, p_value: float
) -> Figure:
    gains = right_a - right_b
    lead = gains.sum()
    leads, counts = np.unique(gains[resamples].sum(axis=1), return_counts=True)
    figure, ax = new_figure(height=2.8, width=6.4)
    edges = np.arange(leads[0], leads[-1] + 2) - 0.5
    heights = np.zeros(len(edges) - 1)
    heights[leads - leads[0]] = counts
    ax.stairs(heights, edges, fill=True, color=COLOURS[5])
    ax.stairs(heights * (edges[1:] > 2 * lead), edges, fill=True, color=ORANGE, hatch="//")
    ax.axvline(lead, color="black", label=f"observed lead, {lead}")
    ax.axvline(2 * lead, color="black", linestyle="--", label=f"twice that, {2 * lead}")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="A's lead, in documents", ylabel="resamples")
    ax.set_title(f"{len(gains):,} test documents: p = {p_value:.3f}")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def explore_test_size(paired_bootstrap: Callable[..., Any]) -> None:
    def draw(documents: int, lead: int, both_ways: int) -> Figure:
        only_b = documents * both_ways // 100
        only_a = only_b + documents * lead // 100
        sizes = [only_a, only_b, documents - only_a - only_b]
        right_a, right_b = np.repeat([1, 0, 1], sizes), np.repeat([0, 1, 1], sizes)
        resamples = np.random.RandomState(0).randint(documents, size=(400, documents))
        p_value = float(paired_bootstrap(right_a, right_b, resamples))
        return resampled_leads(right_a, right_b, resamples, p_value)

    explore(
        draw,
        "A histogram of A's lead over 400 resamples of an invented test set. The hatched part, "
        "from twice the observed lead upwards, is the p-value.",
        documents=ipywidgets.IntSlider(100, min=100, max=1500, step=100),
        lead=ipywidgets.IntSlider(2, min=0, max=10, description="A's lead (%)"),
        both_ways=ipywidgets.IntSlider(5, min=0, max=20, description="only B right (%)"),
    )


def shortcut_accuracies(accuracies: dict[str, dict[str, float]]) -> Figure:
    """`accuracies` is {how it was trained: {how it was tested: accuracy}}, for two models."""
    figure, ax = new_figure(height=2.8)
    styles = [{"color": BLUE}, {"color": ORANGE, "hatch": "//"}]
    for shift, style, (name, results) in zip((-0.2, 0.2), styles, accuracies.items()):
        bars = ax.bar(np.arange(len(results)) + shift, results.values(), 0.4, label=name, **style)
        ax.bar_label(bars, fmt="%.2f")
        ax.set_xticks(range(len(results)), results)
    ax.set(xlabel="held-out reviews", ylabel="accuracy", ylim=(0, 1.08))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _value(pair: tuple[str, float]) -> float:
    return pair[1]


def _literal(name: str) -> str:
    """A name that is short enough for an axis, and is not taken for a formula."""
    return (name if len(name) <= 20 else name[:19] + "…").replace("$", r"\$")
