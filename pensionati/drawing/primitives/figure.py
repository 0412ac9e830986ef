"""Figures that show themselves in a notebook, without pyplot or `%matplotlib`."""

import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox
from PIL import Image

from pensionati.drawing.primitives.style import PAPER
from pensionati.words import InputError, Text, quote

DPI = 100
_HEAVY = 120_000


class ShownFigure(Figure):
    def _repr_png_(self) -> bytes:
        return figure_png(self)


class ShownAxes(Axes):
    def _repr_png_(self) -> bytes:
        return figure_png(self.figure.figure)


def new_figure(width: float, height: float, layout: Any = "none") -> Figure:
    """A figure of this many inches, on a paper ground that reads on light and dark pages."""
    return ShownFigure(figsize=(width, height), dpi=DPI, facecolor=PAPER, layout=layout)


def new_axes(width: float, height: float, *, bare: bool = False) -> Axes:
    """The only axes of a new figure. Bare axes fill it, with no room for ticks."""
    if not bare:
        return new_figure(width, height, "compressed").add_subplot(axes_class=ShownAxes)
    figure = new_figure(width, height)
    return figure.add_axes(ShownAxes(figure, (0, 0, 1, 1)))


def figure_png(figure: Figure) -> bytes:
    """The figure as a PNG. A heavy one is cut to 256 colours, to keep notebooks small."""
    full, small = io.BytesIO(), io.BytesIO()
    area = figure.bbox_inches
    if not isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine):
        # Bare axes fill the figure, so a title or legend that a user adds lies outside it.
        area = Bbox.union([area, figure.get_tightbbox()])
    figure.savefig(
        full, format="png", dpi="figure", bbox_inches=area.frozen(), metadata={"Software": None}
    )
    if full.tell() <= _HEAVY:
        return full.getvalue()
    Image.open(full).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(small, "png")
    return small.getvalue()


def given_or_new(ax: Axes | None, width: float, height: float, *, bare: bool = False) -> Axes:
    """The caller's axes if there are any, or else new ones."""
    if ax is None:
        return new_axes(width, height, bare=bare)
    if not isinstance(ax, Axes):
        raise InputError(Text("drawing.not_axes", value=quote(ax)))
    return ax
