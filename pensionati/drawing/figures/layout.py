"""Laying out a figure: a town with its notes beside it, or several towns in a grid."""

import math
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pensionati.drawing.board.marks import mark_key
from pensionati.drawing.board.town import extent
from pensionati.drawing.overlays.base import LegendKey
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, placed
from pensionati.drawing.primitives.figure import DPI, given_or_new, new_figure
from pensionati.drawing.primitives.geometry import box
from pensionati.drawing.primitives.svg import Extent, frame
from pensionati.drawing.primitives.text import lettering, shortened, text_width
from pensionati.engine.rules.places import Mark
from pensionati.town.board import Board
from pensionati.words import InputError, Text

NOTES_WIDTH = 7.4
MAX_MAPS = 12
_MOST_MARK_KEYS = 8
_TEXT = 0.225
_LINE = 0.42
_ROW = 0.68
_PAD = 0.2
_CELL_PIXELS = 42
_MOST_PIXELS_WIDE = 1150


def on_paper(ax: Axes | None, content: Extent, most_pixels_high: int = 760) -> Axes:
    """Axes that show the content on a sheet of paper, which keeps it legible in a dark theme."""
    left, top = (corner - _PAD for corner in content[:2])
    width, height = (side + 2 * _PAD for side in content[2:])
    cell = min(_CELL_PIXELS, _MOST_PIXELS_WIDE / width, most_pixels_high / height)
    ax = given_or_new(ax, round(width * cell) / DPI, round(height * cell) / DPI, bare=True)
    frame(ax, (left, top, width, height))
    add_art(ax, [Shape(box(left, top, width, height, 0.3), style.PAPER)], style.TOWN_LAYER - 1)
    return ax


def words(text: str, x: float, y: float, fit: float, *, bold: bool = False) -> Shape:
    return Shape(lettering(text, x, y, _TEXT, fit=fit, anchor=0, bold=bold), style.INK)


def mark_keys(marks: Iterable[Mark], lang: str) -> list[LegendKey]:
    return [LegendKey(art, label) for art, label in mark_key(marks, lang, _MOST_MARK_KEYS)]


def notes_art(
    title: str, keys: Sequence[LegendKey], paragraphs: Iterable[str]
) -> tuple[Art, float]:
    """A title, a legend and some sentences, from the origin down; and how tall they are."""
    art = [Shape(lettering(title, 0, 0.42, 0.32, fit=NOTES_WIDTH, anchor=0), style.INK)]
    y = 1.25
    for key in keys:
        art += _key_art(key, 0, y, NOTES_WIDTH)
        y += _ROW
    for paragraph in paragraphs:
        for text in textwrap.wrap(paragraph, 44):
            art.append(words(text, 0, y, NOTES_WIDTH))
            y += _LINE
        y += _LINE / 2
    return art, y


def _key_art(key: LegendKey, x: float, y: float, width: float) -> Art:
    return [
        *placed(key.swatch(), x + 0.3, y, 0.62),
        words(shortened(key.label, 50), x + 0.8, y, width - 0.8),
    ]


def town_and_notes(ax: Axes | None, board: Board, notes: Art, tall: float) -> Axes:
    """Axes in cells, with the notes to the right of where the town goes, all on paper."""
    left, top, width, height = extent(board)
    scale = max(height / 13.1, width / 20, 0.85)
    start = width + 0.4 * scale
    ax = on_paper(ax, (left, top, start + NOTES_WIDTH * scale, max(height, tall * scale)), 800)
    add_art(ax, notes, style.TILE_LAYER, left + start, top, scale)
    return ax


def grid(
    given: Axes | Iterable[Axes] | None, boards: Sequence[Board], *, spare: tuple[float, float]
) -> tuple[Figure, list[Axes]]:
    """Axes for each town, framed: the caller's, or new ones with some inches to spare."""
    count = len(boards)
    if not 1 <= count <= MAX_MAPS:
        raise InputError(Text("paths.map_count", maps=count, limit=MAX_MAPS))
    if given is None:
        columns = 2 if count == 4 else min(count, 3)
        rows = math.ceil(count / columns)
        shape = max(extent(board)[3] / extent(board)[2] for board in boards)
        width = min({1: 5.2, 2: 4.5, 3: 3.5}[columns], 6 / shape)
        height = (width * shape + 0.45) * rows + spare[1]
        figure = new_figure(width * columns + spare[0], height, "compressed")
        axes = [figure.add_subplot(rows, columns, at + 1) for at in range(count)]
    else:
        axes = [given_or_new(ax, 1, 1) for ax in np.ravel(np.array(given, dtype=object))]
        if len(axes) != count:
            raise InputError(Text("paths.axes_count", maps=count, given=len(axes)))
    for ax, board in zip(axes, boards, strict=True):
        frame(ax, extent(board))
    return axes[0].figure.figure, axes


def set_title(ax: Axes, title: str) -> None:
    ax.set_title(title, color=style.INK, fontsize=11, fontweight="bold", parse_math=False)


def legend_below(figure: Figure, keys: Sequence[LegendKey], inches: float) -> None:
    """Give the bottom of a figure to a legend in rows."""
    width, height = figure.get_size_inches()
    across = width * DPI / _CELL_PIXELS
    pitch = 1.2 + max(text_width(key.label, _TEXT, bold=False) for key in keys)
    columns = max(1, min(int(across / pitch), math.ceil(len(keys) / 2)))
    rows = math.ceil(len(keys) / columns)
    art = [
        shape
        for at, key in enumerate(keys)
        for shape in _key_art(key, pitch * (at // rows), _ROW * (at % rows + 0.5), pitch)
    ]
    if engine := figure.get_layout_engine():
        engine.set(rect=(0, inches / height, 1, 1 - inches / height))  # type: ignore[call-arg]
    ax = figure.add_axes((0, 0, 1, inches / height))
    ax.set_in_layout(False)
    frame(ax, (-0.2, -0.1, pitch * columns, _ROW * rows + 0.3))
    add_art(ax, art, style.TILE_LAYER)
