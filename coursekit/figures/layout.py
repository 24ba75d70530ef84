"""Laying out the figures that widgets redraw."""

from matplotlib.figure import Figure


def fix_margins(figure: Figure, **margins: float) -> None:
    """Place a widget's axes by hand: it redraws faster, and they keep still as labels change."""
    figure.set_layout_engine(None)
    figure.subplots_adjust(**{"left": 0.09, "right": 0.98, "bottom": 0.15, "top": 0.9, **margins})
