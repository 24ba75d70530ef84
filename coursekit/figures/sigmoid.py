"""The figures and widgets of lesson 04."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from ipywidgets import FloatSlider
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from coursekit.figures import COLOURS, explore, new_figure
from coursekit.figures.layout import fix_margins

__all__ = ["contributions", "curve", "explore_boundary", "explore_weights", "reliability"]

Classifier = Callable[[np.ndarray, np.ndarray, float], np.ndarray]
BLUE, RED, BLACK, GREY = (COLOURS[i] for i in (0, 1, 7, 8))
# Invented reviews for the boundary widget: positive words, negative words, and the label.
TOY = np.array(
    [[1, 0, 1], [3, 0, 1], [2, 1, 1], [4, 1, 1], [3, 2, 1], [5, 2, 1], [4, 3, 1], [5, 4, 1],
     [0, 1, 0], [1, 1, 0], [0, 3, 0], [1, 2, 0], [2, 3, 0], [3, 3, 0], [1, 4, 0], [3, 5, 0]],
    dtype=float,
)  # fmt: skip
SHADES = LinearSegmentedColormap.from_list("shades", ["#EFBE99", "white", "#99C7E0"])
MIN_IN_BIN = 10  # a share of fewer documents than this says little


def contributions(names: Sequence[str], terms: np.ndarray, b: float) -> Figure:
    """A bar for each term of a score, and one for the bias."""
    figure, ax = new_figure(height=1.2 + 0.25 * len(names))
    values = np.append(terms, b)
    bars = ax.barh([*names, "bias"], values, color=[BLUE if v > 0 else RED for v in values])
    ax.bar_label(bars, fmt="%+.3f", padding=3)
    ax.axvline(0, color=BLACK, linewidth=0.8)
    ax.invert_yaxis()
    ax.use_sticky_edges = False
    ax.margins(x=0.2)
    ax.set(xlabel="contribution to the score", ylabel="term")
    ax.set_title(f"score z = {values.sum():.3f}")
    return figure


def curve(sigmoid: Callable[[np.ndarray], np.ndarray], marked: float) -> Figure:
    """The sigmoid, with one score marked."""
    figure, ax = new_figure()
    z = np.linspace(-8, 8, 161)
    height = sigmoid(np.array([marked]))[0]
    ax.plot(z, sigmoid(z))
    ax.plot(marked, height, "o", color=RED)
    ax.annotate(f"({marked:.3f}, {height:.3f})", (marked + 0.4, height - 0.04))
    ax.axhline(0.5, color=GREY, linestyle=":", linewidth=1)
    ax.axvline(0, color=GREY, linestyle=":", linewidth=1)
    ax.set(xlabel="score z", ylabel="sigmoid(z)", yticks=np.linspace(0, 1, 5))
    return figure


def explore_boundary(predict_proba: Classifier, decide: Classifier) -> None:
    """Sliders for two weights and a bias, over sixteen invented reviews."""
    X, y = TOY[:, :2], TOY[:, 2]
    side = np.linspace(-0.5, 5.5, 41)
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(side, side)])

    def draw(w1: float, w2: float, b: float) -> Figure:
        figure, (ax, scale) = new_figure(2, height=3.8, width=5.6, width_ratios=[24, 1])
        fix_margins(figure, left=0.2, right=0.77, bottom=0.2, top=0.92, wspace=0.12)
        w = np.array([w1, w2])
        shades = np.reshape(predict_proba(grid, w, b), (len(side), len(side)))
        ax.imshow(shades, origin="lower", extent=(-0.5, 5.5) * 2, cmap=SHADES, vmin=0, vmax=1)
        _colour_scale(scale)
        wrong = np.asarray(decide(X, w, b)) != y
        ax.plot(*X[y == 1].T, "o", color=BLUE, label="positive")
        ax.plot(*X[y == 0].T, "s", color=RED, label="negative")
        ax.plot(*X[wrong].T, "o", color=BLACK, fillstyle="none", markersize=14, label="wrong")
        _boundary(ax, w, b)
        ax.set(xlabel="positive words (x1)", ylabel="negative words (x2)")
        ax.set(title=f"{np.sum(~wrong)} of {len(y)} right", xlim=(-0.5, 5.5), ylim=(-0.5, 5.5))
        figure.legend(loc="lower center", ncols=4)
        return figure

    explore(
        draw,
        "Sixteen reviews placed by their counts of positive and negative words. A straight "
        "boundary crosses them, and the shading shows the probability on either side.",
        w1=_slider("weight w1", 1.0),
        w2=_slider("weight w2", -2.0),
        b=_slider("bias b", 0.5),
    )


def explore_weights(
    decide: Classifier, X: np.ndarray, y: np.ndarray, names: Sequence[str], w: np.ndarray, b: float
) -> None:
    """A slider for each named weight and the bias, over the scores of labelled documents."""

    def draw(bias: float, **weights: float) -> Figure:
        figure, ax = new_figure()
        fix_margins(figure, left=0.11, right=0.98, bottom=0.15, top=0.91)
        w = np.array([*weights.values()])
        scores = X @ w + bias
        reach = max(np.quantile(np.abs(scores), 0.99), 1)
        edges = reach * (np.arange(-12, 13) / 12)
        for label, name, colour, style in [(0, "negative", RED, "--"), (1, "positive", BLUE, "-")]:
            # A score of exactly 0 is class 0, so each bin includes its right edge.
            bins = np.digitize(scores[y == label], edges[1:-1], right=True)
            counts = np.bincount(bins, minlength=len(edges) - 1)
            ax.stairs(counts, edges, color=colour, linestyle=style, linewidth=1.8, label=name)
        ax.axvline(0, color=BLACK, linewidth=1)
        ax.set(xlabel="score z (above 0 is called positive)", ylabel="documents")
        ax.set_title(f"accuracy {np.mean(np.asarray(decide(X, w, bias)) == y):.1%}")
        ax.legend(title="true class", loc="upper left")
        return figure

    explore(
        draw,
        "Histograms of the scores of negative and positive documents, with the boundary at 0. "
        "The two overlap widely.",
        **{f"w{j}": _slider(name, weight) for j, (name, weight) in enumerate(zip(names, w), 1)},
        bias=_slider("bias", b),
    )


def reliability(probabilities: Mapping[str, np.ndarray], y: np.ndarray) -> Figure:
    """For each named model, what it said against what was true, in five bins of probability."""
    figure, ax = new_figure(height=3.4)
    ax.plot([0, 1], [0, 1], ":", color=BLACK, label="probabilities that come true")
    for (name, said), style in zip(probabilities.items(), cycle(["o-", "s--", "^-."])):
        said = np.asarray(said)
        bins = np.digitize(said, [0.2, 0.4, 0.6, 0.8])
        groups = [bins == k for k in range(5) if np.sum(bins == k) >= MIN_IN_BIN]
        ax.plot([said[g].mean() for g in groups], [y[g].mean() for g in groups], style, label=name)
    ax.set(xlabel="mean P(positive) that the model gave", ylabel="share that is really positive")
    ax.legend()
    return figure


def _colour_scale(ax: Axes) -> None:
    """`Figure.colorbar` would add axes on every redraw, which is slow."""
    levels = np.linspace(0, 1, 65)
    ax.pcolormesh([0, 1], levels, levels[1:, None], cmap=SHADES, vmin=0, vmax=1)
    ax.set(xticks=[], yticks=[0, 0.5, 1], ylabel="P(positive)")
    ax.yaxis.set(ticks_position="right", label_position="right")
    ax.spines[:].set_visible(True)


def _boundary(ax: Axes, w: np.ndarray, b: float) -> None:
    """The line where the score is 0. With no weights there is none."""
    if w.any():
        nearest, along = -b * w / (w @ w), np.array([-w[1], w[0]]) / np.linalg.norm(w)
        ends = np.array([nearest - 20 * along, nearest + 20 * along])
        ax.plot(*ends.T, color=BLACK, label="boundary")


def _slider(description: str, value: float) -> FloatSlider:
    return FloatSlider(value, min=-5, max=5, step=0.1, description=description)
