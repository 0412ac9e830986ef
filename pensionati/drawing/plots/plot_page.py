"""A figure with a heading above and notes below, laid out by hand, in inches."""

from __future__ import annotations

import textwrap
from typing import Any

from matplotlib.axes import Axes

from pensionati.drawing.plots.estimates import SIZE, as_plain
from pensionati.drawing.primitives.figure import new_figure
from pensionati.drawing.primitives.style import FAINT_INK, INK

WIDTH = 10.0
MARGIN = 0.2
HEALTHY = "#cfe3b4"

_HEADING_LINE, _NOTE_LINE = 0.21, 0.16


class PlotPage:
    def __init__(self, heading: str, height: float, *notes: str, width: float = WIDTH) -> None:
        """``height`` is the room between the heading and the notes."""
        above = textwrap.wrap(as_plain(heading), int(10 * width), max_lines=8)
        below = [
            line
            for note in notes
            for line in textwrap.wrap(as_plain(note), int(16 * width), max_lines=4)
        ]
        self._width = width
        self._top = 0.22 + _HEADING_LINE * len(above)
        self._height = self._top + height + _NOTE_LINE * len(below) + 0.2
        self.figure = new_figure(width, self._height)
        self.figure.set_layout_engine("none")
        self._write(0.14, above, fontsize=SIZE + 2, color=INK, fontweight="bold")
        self._write(self._top + height + 0.1, below, fontsize=SIZE - 1, color=FAINT_INK)

    def _write(self, y: float, lines: list[str], **style: Any) -> None:
        self.figure.text(
            MARGIN / self._width, 1 - y / self._height, "\n".join(lines), va="top", **style
        )

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        """Axes placed from the top left of the room."""
        bottom = 1 - (self._top + top + height) / self._height
        return self.figure.add_axes(
            (left / self._width, bottom, width / self._width, height / self._height)
        )
