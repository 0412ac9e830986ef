"""Arrows, rings and badges for an overlay, in cells."""

import math
from collections.abc import Sequence

from pensionati.drawing.primitives.shapes import (
    Art,
    Point,
    Shape,
    disc,
    halo,
    line,
    placed,
    polygon,
)
from pensionati.drawing.primitives.style import INK, PAPER, WHITE

_WIDTH = 0.1
_HEAD = 0.28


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
        Shape(line([*shaft, neck]), None, paint, _WIDTH),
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
        Shape(disc(x, y, 0.35), PAPER, paint, 0.05),
        *placed(icon, x, y, 0.0082),
    ]
