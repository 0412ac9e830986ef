"""The marks that layers share, in cells. Each differs by shape, so that it reads in grey.

They keep to their own parts of a square, so that layers can be on together: a distance top left,
a price below the middle, and threats on the kerb.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from matplotlib.path import Path

from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives.arrows import arrow, haloed, towards
from pensionati.drawing.primitives.shapes import (
    Art,
    Point,
    Shape,
    box,
    disc,
    halo,
    joined,
    lettering,
    line,
    placed,
    text_width,
    turned,
)
from pensionati.drawing.primitives.style import ALARM, INK, WHITE, ink_on, paint_of
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos
from pensionati.words import say

Segment = tuple[Point, Point]
SAMPLE: Segment = ((-0.34, 0.0), (0.34, 0.0))
"""A line across a legend's swatch."""


def spots(cells: Iterable[str]) -> list[Point]:
    return [cell_pos(cell) for cell in cells]


def segments(parts: Iterable[Sequence[Point]]) -> Path:
    return joined(line(part) for part in parts)


def along(art: Art, one: Point, other: Point) -> Art:
    """Art that is drawn for a way from left to right, set midway between two points."""
    degrees = math.degrees(math.atan2(other[1] - one[1], other[0] - one[0]))
    return placed(turned(art, degrees), (one[0] + other[0]) / 2, (one[1] + other[1]) / 2)


def token(colour: str, x: float, y: float, radius: float) -> Art:
    """A disc of a player's colour, with the symbol that tells it in grey."""
    return [
        Shape(disc(x, y, radius + 0.028), INK),
        Shape(disc(x, y, radius), paint_of(colour), WHITE, 0.022),
        symbol(colour, x, y, radius * 0.58, ink_on(colour)),
    ]


@lru_cache(maxsize=512)
def tag(text: str, fill: str, ink: str, radius: float = 0.15, height: float = 0.21) -> Art:
    """A few characters on a label around the origin, no wider than a cell."""
    width = min(text_width(text, height), 0.74) + 0.17
    tall = height + 0.14
    return [
        Shape(box(-width / 2, -tall / 2, width, tall, radius), fill, INK, 0.03),
        Shape(lettering(text, 0, 0, height, fit=0.74), ink),
    ]


def signs(board: Board, lang: str) -> Art:
    """The names of the two buildings, for a diagram in which they are faint or covered."""
    art: Art = []
    for cell, kind in ((board.post, "post"), (board.home, "home")):
        x, y = cell_pos(cell)
        art += placed(tag(say(f"drawing.sign.{kind}", lang), WHITE, INK, 0.05), x, y - 0.27, 1.15)
    return art


def no_entry(x: float, y: float, radius: float) -> Art:
    bar = box(x - radius * 0.62, y - radius * 0.2, radius * 1.24, radius * 0.4)
    return [
        Shape(disc(x, y, radius + 0.05), INK),
        Shape(disc(x, y, radius), ALARM, WHITE, 0.04),
        Shape(bar, WHITE),
    ]


def way(points: Sequence[Point], paint: str) -> Art:
    """A pawn's way as an arrow, with a bead on each square that it passes."""
    *before, last = points
    art = arrow([*before, towards(last, before[-1], 0.12)], paint)
    return haloed([*art, Shape(joined(disc(*spot, 0.11) for spot in before), paint)])


def outlined(art: Art, edge: str = WHITE, reach: float = 0.025) -> Art:
    return [*halo(art, edge, reach), *art]
