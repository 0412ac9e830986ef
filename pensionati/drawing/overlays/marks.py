"""Arrows, labels and signs for overlays, in cells. Each differs by shape, to read in grey.

Layers keep to their own parts of a square, so that they can be on together: a distance top left,
a price below the middle, and threats on the kerb.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.path import Path

from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, halo, placed, turned
from pensionati.drawing.primitives.geometry import Point, box, curve, disc, joined, line, polygon
from pensionati.drawing.primitives.style import ALARM, GOLD, INK, WHITE, ink_on, paint_of
from pensionati.drawing.primitives.text import lettering, text_width
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos
from pensionati.words import say

Segment = tuple[Point, Point]
SAMPLE: Segment = ((-0.34, 0.0), (0.34, 0.0))
"""A line across a legend's swatch."""
_SHAFT, _HEAD = 0.1, 0.28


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


def haloed(art: Art) -> Art:
    """The art with a light and a dark edge, so that it shows on any ground."""
    return [*halo(art, INK, 0.05), *halo(art, WHITE, 0.03), *art]


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point at this distance from `start` on the way to `end`."""
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrowhead(behind: Point, tip: Point, paint: str, length: float = _HEAD) -> Shape:
    x, y = towards(tip, behind, length)
    dx, dy = (tip[0] - x) * 0.68, (tip[1] - y) * 0.68
    return Shape(polygon([tip, (x - dy, y + dx), (x + dy, y - dx)]), paint)


def arrow(points: Sequence[Point], paint: str) -> Art:
    """A line through the points, with its tip on the last."""
    *shaft, tip = points
    while len(shaft) > 1 and math.dist(shaft[-1], tip) < _HEAD:
        shaft.pop()
    neck = towards(tip, shaft[-1], _HEAD * 0.9)
    return [
        Shape(line([*shaft, neck]), None, paint, _SHAFT),
        arrowhead(shaft[-1], tip, paint),
    ]


def bow(start: Point, end: Point, bulge: float, points: int = 17) -> list[Point]:
    """Points on a curve whose middle lies `bulge` to the left of the straight way."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    lean = 4 * bulge / math.hypot(dx, dy)
    shares = (i / (points - 1) for i in range(points))
    return [
        (start[0] + t * (dx + dy * lean * (1 - t)), start[1] + t * (dy - dx * lean * (1 - t)))
        for t in shares
    ]


def badge(icon: Art, x: float, y: float, paint: str) -> Art:
    """A small round sign that holds an action's icon."""
    return [
        Shape(disc(x, y, 0.39), INK),
        Shape(disc(x, y, 0.35), style.PAPER, paint, 0.05),
        *placed(icon, x, y, 0.0082),
    ]


_FLAG = [
    Shape(box(-30, 26, 30, 10, 5), INK),
    Shape(box(-18, -34, 6, 64, 3), INK),
    Shape(curve("M -12 -33 L 34 -15 L -12 5 Z"), "#ff2fb3", INK, 3),
]


def paint_flags(ax: Axes, cells: Iterable[str]) -> None:
    """A flag on each cell that a lesson asks the learner to go to."""
    art = [Shape(disc(0, 0, 46), GOLD, INK, 2.5), *outlined(_FLAG, reach=2.5)]
    for cell in cells:
        add_art(ax, art, style.OVERLAY_LAYER, *cell_pos(cell), scale=0.0085)


def paint_effect(ax: Axes, opened: Iterable[str], closed: Iterable[str]) -> None:
    """A plus on each cell that a rule change brought within one move, and a minus on each lost."""
    art: Art = []
    for cells, sign, colour in ((opened, "+", "#17803d"), (closed, "−", ALARM)):
        for x, y in map(cell_pos, cells):
            art.append(Shape(disc(x + 0.26, y - 0.26, 0.25), colour, WHITE, 0.05))
            art.append(Shape(lettering(sign, x + 0.26, y - 0.28, 0.36), WHITE))
    add_art(ax, art, style.OVERLAY_LAYER)
