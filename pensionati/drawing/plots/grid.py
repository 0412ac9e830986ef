"""Estimates in rows and columns, each drawn against the band that it is judged by."""

import math
import textwrap
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from pensionati.drawing.plots.page import HEALTHY, MARGIN, SIZE, plain_label, titled_page
from pensionati.drawing.primitives.style import FAINT_INK, INK, KERB, PAVING
from pensionati.lab.answers.document import MARKS, Cell, Grid

TONES = {
    **dict.fromkeys(("problem", "worse"), "#b3261e"),
    **dict.fromkeys(("fine", "better"), "#2a6e3a"),
    **{"changed": "#1d4f9e", "same": "#2a6e3a", "undecided": FAINT_INK, "plain": INK},
}
_BOLD_TONES = ("problem", "worse", "better", "changed")
_FAINT = {"fontsize": SIZE - 1, "color": FAINT_INK}
_SLIGHT = "#d3cec6"
_LETTER = 0.072
"""About the width of a letter, in inches, as all lengths here are."""
_LONGEST_LABEL = 42
_LEAST_WIDTH = 8.4
"""A panel shrinks the figure to fit, so it is no wider than it need be."""
_WORDS = 1.6
_BESIDE = 2.6
"""In a column at least so wide, the figures stand beside their interval and not above it."""

_Box = list[tuple[float, float]]


def plot_grid(grid: Grid, footnote: str) -> Figure:
    labels = [plain_label(label, _LONGEST_LABEL) for label, _ in grid.rows]
    left = MARGIN + _LETTER * max(map(len, labels), default=0) + 0.1
    widths = _widths(grid, _LEAST_WIDTH - MARGIN - left)
    width = left + sum(widths) + MARGIN
    beside = max(widths, default=0) >= _BESIDE
    pitch = 0.235 if beside else 0.31
    heads = [
        textwrap.wrap(plain_label(c), int(w / 0.085))
        for c, w in zip(grid.columns, widths, strict=True)
    ]
    top = 0.08 + 0.15 * max(map(len, heads), default=1)
    height = top + pitch * len(grid.rows)
    page = titled_page(grid.title, height, grid.note, footnote, width=width)
    ax = page.axes(0, 0, width, height)
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()

    edges = [left + sum(widths[:at]) for at in range(len(widths))]
    for x, head in zip(edges, heads, strict=True):
        style = {"fontsize": SIZE - 0.5, "color": INK, "fontweight": "bold"}
        ax.text(x, top - 0.04, "\n".join(head), va="bottom", fontdict=style)
    painter = _CellPainter(ax, beside)
    for at, (label, (_, cells)) in enumerate(zip(labels, grid.rows, strict=True)):
        y = top + pitch * (at + 0.5)
        if at % 2 == 0:
            painter.box(MARGIN - 0.05, width - MARGIN, y, pitch, PAVING + "70")
        ax.text(MARGIN, y, label, va="center", fontsize=SIZE, color=INK)
        for column, cell in enumerate(cells):
            if isinstance(cell, Cell):
                peers = [row[column] for _, row in grid.rows] if grid.scale_by_column else cells
                painter.cell(cell, _scale(cell, peers), edges[column], widths[column] - 0.14, y)
            elif cell:
                ax.text(edges[column], y, plain_label(cell), _FAINT, va="center")
    painter.finish()
    return page.figure


def _widths(grid: Grid, room: float) -> list[float]:
    """Each column takes what its words need, and those with intervals share any room left."""
    needs, drawn = [], []
    for at, name in enumerate(grid.columns):
        cells = [row[at] for _, row in grid.rows]
        words = [f"? {cell.words}" if isinstance(cell, Cell) else cell or "" for cell in cells]
        longest = max(map(len, [*words, *(f"{word}  " for word in name.split())]), default=0)
        needs.append(max(1.1, 0.066 * longest + 0.16))
        drawn.append(any(isinstance(cell, Cell) for cell in cells))
    spare = max(0, room - sum(needs)) / max(1, sum(drawn))
    return [need + spare * wider for need, wider in zip(needs, drawn, strict=True)]


def _scale(cell: Cell, peers: Iterable[Cell | str | None]) -> tuple[float, float]:
    alike = [it for it in peers if isinstance(it, Cell) and it.signed == cell.signed]
    ends = [x for it in alike for x in (*it.estimate[:3], *(it.band or ())) if x is not None]
    most = 1.05 * max((abs(x) for x in ends if not math.isnan(x)), default=0) or 1
    if cell.signed:
        return -most, most
    return 0, min(1, 1.15 * most) if cell.estimate.unit == "share" else 1.15 * most


class _CellPainter:
    """Gathers the marks of all the cells, since a few collections draw far faster than lines."""

    def __init__(self, ax: Axes, beside: bool) -> None:
        self.ax, self.beside = ax, beside
        self.boxes: list[tuple[_Box, str]] = []
        self.dots: list[tuple[float, float, str]] = []

    def box(self, start: float, end: float, y: float, height: float, colour: str) -> None:
        up, down = y - height / 2, y + height / 2
        self.boxes.append(([(start, up), (end, up), (end, down), (start, down)], colour))

    def cell(
        self, cell: Cell, scale: tuple[float, float], x: float, width: float, y: float
    ) -> None:
        colour, words = TONES[cell.tone], f"{MARKS[cell.tone]} {cell.words}".strip()
        weight = "bold" if cell.tone in _BOLD_TONES else "normal"
        style = {"fontsize": SIZE - 1, "color": colour, "fontweight": weight}
        if self.beside:
            width -= _WORDS
            self.ax.text(x + width + 0.07, y, words, va="center", fontdict=style)
        else:
            self.ax.text(x, y - 0.06, words, va="center", fontdict=style)
            y += 0.075
        least, most = scale

        def place(value: float | None, otherwise: float = 0) -> float:
            part = ((otherwise if value is None else value) - least) / (most - least)
            return x + width * min(1, max(0, part))

        tall = 0.15 if self.beside else 0.1
        if cell.band:
            ends = place(cell.band[0], least), place(cell.band[1], most)
            self.box(*ends, y, tall, _SLIGHT if cell.signed else HEALTHY)
        self.box(x, x + width, y, 0.01, KERB)
        if cell.signed:
            self.box(place(0) - 0.005, place(0) + 0.005, y, tall, FAINT_INK)
        value, low, high = cell.estimate[:3]
        if not math.isnan(low):
            self.box(place(low), place(high), y, 0.025, colour)
        if not math.isnan(value):
            self.dots.append((place(value), y, colour))

    def finish(self) -> None:
        shapes, colours = [box for box, _ in self.boxes], [colour for _, colour in self.boxes]
        self.ax.add_collection(PolyCollection(shapes, facecolors=colours, linewidths=0), False)
        if self.dots:
            xs, ys, inks = zip(*self.dots, strict=True)
            self.ax.scatter(xs, ys, 18, inks, linewidths=0, zorder=3)
