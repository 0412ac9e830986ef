"""The look and the page that all the plots share."""

from __future__ import annotations

import textwrap
from typing import Any

from matplotlib.axes import Axes

from pensionati.drawing.primitives.figure import new_figure
from pensionati.drawing.primitives.style import FAINT_INK, FRAME, INK, KERB, PAPER, lighter

BAR = lighter(FRAME, 0.5)
SIZE = 9
WIDTH = 10.0
MARGIN = 0.2
HEALTHY = "#cfe3b4"

_HEADING_LINE, _NOTE_LINE = 0.21, 0.16


def plain_label(words: str, longest: int | None = None) -> str:
    """A user's words for a label, where matplotlib would take what is between $ signs as maths."""
    if longest and len(words) > longest:
        # The end stays, since that is where two settings of one bot differ.
        words = f"{words[: longest // 2 - 1]}…{words[-(longest // 2) :]}"
    return "".join(char if char.isprintable() else " " for char in words).replace("$", r"\$")


def style_axes(ax: Axes, title: str) -> None:
    """The look that all the plots share."""
    ax.set_facecolor(PAPER)
    ax.set_title(title, x=0, y=1, ha="left", fontsize=SIZE + 1.5, fontweight="bold", color=INK)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(KERB)
    ax.tick_params(axis="x", labelsize=SIZE - 1, color=KERB, labelcolor=FAINT_INK)
    ax.tick_params(axis="y", labelsize=SIZE, length=0, labelcolor=INK)


class PlotPage:
    """A figure with a heading above and notes below, laid out by hand, in inches."""

    def __init__(self, heading: str, height: float, *notes: str, width: float = WIDTH) -> None:
        """``height`` is the room between the heading and the notes."""
        above = textwrap.wrap(plain_label(heading), int(10 * width), max_lines=8)
        below = [
            line
            for note in notes
            for line in textwrap.wrap(plain_label(note), int(16 * width), max_lines=4)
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
