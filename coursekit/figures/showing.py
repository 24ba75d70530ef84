"""Putting figures and widgets into a notebook, in a way that nbval can compare.

A widget's output also holds a still picture. JupyterLab shows the widget, and a reader without a
kernel sees the picture. Nothing here prints or uses an Output widget, which nbval and a build
would store differently.
"""

import base64
import gc
import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import Any, TypeVar

import ipywidgets
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
DPI = 120
SHOWN_DPI = 96
Item = TypeVar("Item")


def show(figure: Figure, alt: str) -> None:
    """Display a figure. `alt` says what it shows, for a reader who cannot see it."""
    _publish(_render(figure), alt, {})


def explore(draw: Callable[..., Figure], alt: str, **controls: Any) -> None:
    """Display controls above the figure that `draw(**their values)` returns.

    A control is a widget, or one of `ipywidgets.interact`'s abbreviations for one.
    """
    explorer = Explorer(draw, alt, controls)
    _publish(explorer.image, alt, view_of(explorer))


def progress_bar(items: Iterable[Item], description: str = "Working") -> Iterator[Item]:
    """Go through `items` with a bar that disappears at the end."""
    items = list(items)
    bar = ipywidgets.IntProgress(
        max=len(items), description=description, style={"description_width": "initial"}
    )
    display(view_of(bar), raw=True)
    try:
        for item in items:
            yield item
            bar.value += 1
    finally:
        bar.layout.display = "none"


def view_of(widget: ipywidgets.Widget) -> dict[str, Any]:
    return {WIDGET_VIEW: {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}}


class Explorer(ipywidgets.VBox):
    """Controls and a picture that follows them. `figure` is the one now shown."""

    def __init__(self, draw: Callable[..., Figure], alt: str, controls: dict[str, Any]) -> None:
        self.draw, self.alt = draw, alt
        self.controls = {name: _control(name, control) for name, control in controls.items()}
        self.picture = ipywidgets.HTML()
        panel = ipywidgets.Box([*self.controls.values()], layout={"flex_flow": "row wrap"})
        super().__init__([panel, self.picture])
        self.redraw()
        for control in self.controls.values():
            control.observe(self._changed, names="value")

    def redraw(self) -> None:
        self.figure = self.draw(**{name: control.value for name, control in self.controls.items()})
        self.image = _render(self.figure)
        png = _png(self.image, compress_level=1)
        self.picture.value = (
            f'<img alt="{escape(self.alt)}" width="{_width(self.image)}" '
            f'style="max-width:100%;height:auto" src="data:image/png;base64,{png}">'
        )

    def _changed(self, _: Any) -> None:
        collecting = gc.isenabled()
        gc.disable()  # with a corpus in memory a collection is slow, so let it wait for the picture
        try:
            self.redraw()
        except Exception as error:  # otherwise it would go to a log that nobody has open
            text = escape(f"{type(error).__name__}: {error}")
            self.picture.value = f"<p>The figure cannot be drawn for these values. {text}</p>"
        finally:
            if collecting:
                gc.enable()


def _control(name: str, control: Any) -> Any:
    widget = ipywidgets.interactive.widget_from_abbrev(control)
    widget.description = widget.description or name.replace("_", " ")
    widget.style.description_width = "initial"
    typed = isinstance(widget, ipywidgets.Text | ipywidgets.Textarea)
    widget.layout.width = widget.layout.width or ("95%" if typed else "340px")
    return widget


def _publish(image: Image.Image, alt: str, view: dict[str, Any]) -> None:
    # With a palette, the notebook is a third of the size.
    png = _png(image.quantize(256, Image.Quantize.MAXCOVERAGE))
    about = {"image/png": {"width": _width(image), "alt": alt}}
    display({**view, "image/png": png, "text/plain": f"[Figure: {alt}]"}, metadata=about, raw=True)
    # JupyterLab drops a picture's alt text, so it is also given as a caption.
    caption = f'<div style="font-size:.9em;opacity:.8;max-width:50em">{escape(alt)}</div>'
    display({"text/html": caption}, raw=True)


def _width(image: Image.Image) -> int:
    return image.width * SHOWN_DPI // DPI


def _render(figure: Figure) -> Image.Image:
    figure.set_dpi(DPI)
    canvas = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # a typed emoji is a box
        canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _png(image: Image.Image, **options: Any) -> str:
    """The image as a PNG file in base 64."""
    file = io.BytesIO()
    image.save(file, "png", **options)
    return base64.b64encode(file.getvalue()).decode("ascii")
