"""The look and the page that all the plots share."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from pensionati.drawing.primitives.figure import new_figure
from pensionati.drawing.primitives.style import FAINT_INK, FRAME, INK, KERB, PAPER, lighter
from pensionati.words import say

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


def number_ticks(axis: Axis, lang: str, *, percent: bool) -> None:
    scale, sign = (100, "%") if percent else (1, "")
    point = say("lab.decimal_point", lang)
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(lambda x, _: f"{x * scale:g}{sign}".replace(".", point))


class PlotPage:
    """A figure laid out by hand, in inches from its top left corner.

    A layout engine takes longer than all the drawing, and the plots would jump about while a
    panel's results fill in.
    """

    def __init__(self, width: float, height: float, top: float) -> None:
        """``top`` is where the room for the plots begins."""
        self.figure = new_figure(width, height)
        self._width, self._height, self._top = width, height, top

    def write(self, y: float, words: str, size: float, ink: str, weight: str = "normal") -> None:
        x, y = MARGIN / self._width, 1 - y / self._height
        self.figure.text(x, y, words, va="top", fontsize=size, color=ink, fontweight=weight)

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        """Axes placed from the top left of the room."""
        bottom = 1 - (self._top + top + height) / self._height
        return self.figure.add_axes(
            (left / self._width, bottom, width / self._width, height / self._height)
        )


def titled_page(heading: str, height: float, *notes: str, width: float = WIDTH) -> PlotPage:
    """A page with ``height`` of room between a heading and some notes."""
    above = textwrap.wrap(plain_label(heading), int(10 * width), max_lines=8)
    wrapped = (textwrap.wrap(plain_label(note), int(16 * width), max_lines=4) for note in notes)
    below = [line for lines in wrapped for line in lines]
    top = 0.22 + _HEADING_LINE * len(above)
    page = PlotPage(width, top + height + _NOTE_LINE * len(below) + 0.2, top)
    page.write(0.14, "\n".join(above), SIZE + 2, INK, "bold")
    page.write(top + height + 0.1, "\n".join(below), SIZE - 1, FAINT_INK)
    return page
