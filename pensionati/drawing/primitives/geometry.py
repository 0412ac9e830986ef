"""Outlines as matplotlib paths: boxes, discs, stars, curves, and the edge of some cells."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from matplotlib.path import Path

Point = tuple[float, float]
Spot = tuple[int, int]
"""A column and a row."""
_Side = tuple[Spot, Spot]
"""A cell, and the way along one of its sides that keeps the cell on the right."""

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
_ROUNDED_BOX = [Path.MOVETO, *([Path.LINETO, Path.CURVE3, Path.CURVE3] * 4)[1:], Path.CLOSEPOLY]


def curve(commands: str) -> Path:
    """A path from SVG's absolute commands M, L, Q, C and Z."""
    points: list[Point] = []
    codes = []
    for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", commands):
        if command == "Z":
            points.append((0, 0))
            codes.append(Path.CLOSEPOLY)
        numbers = [float(number) for number in text.split()]
        for point in zip(numbers[::2], numbers[1::2], strict=True):
            points.append(point)
            codes.append(_CODES[command])
    return Path(points, codes)


def polygon(points: Sequence[Point]) -> Path:
    return Path([*points, points[0]], closed=True)


def line(points: Sequence[Point]) -> Path:
    return Path(points, [Path.MOVETO] + [Path.LINETO] * (len(points) - 1))


def box(left: float, top: float, width: float, height: float, radius: float = 0.0) -> Path:
    right, bottom, r = left + width, top + height, radius
    if not radius:
        return polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
    points = [
        *[(right - r, top), (right, top), (right, top + r)],
        *[(right, bottom - r), (right, bottom), (right - r, bottom)],
        *[(left + r, bottom), (left, bottom), (left, bottom - r)],
        *[(left, top + r), (left, top), (left + r, top)],
    ]
    return Path([*points, points[0]], _ROUNDED_BOX)


def square(side: float, radius: float = 0.0) -> Path:
    """A square around the origin."""
    return box(-side / 2, -side / 2, side, side, radius)


def disc(x: float, y: float, radius: float, y_radius: float | None = None) -> Path:
    unit = _UNIT_DISC
    return Path(np.asarray(unit.vertices) * (radius, y_radius or radius) + (x, y), unit.codes)


# Four arcs: half the size of matplotlib's circle in an SVG.
_UNIT_DISC = curve(
    "M 1 0 C 1 .552 .552 1 0 1 C -.552 1 -1 .552 -1 0 "
    "C -1 -.552 -.552 -1 0 -1 C .552 -1 1 -.552 1 0 Z"
)


def star(tips: int, outer: float, inner: float) -> Path:
    """A star around the origin, one tip upwards."""
    corners = [(math.pi * i / tips, inner if i % 2 else outer) for i in range(2 * tips)]
    return polygon([(r * math.sin(angle), -r * math.cos(angle)) for angle, r in corners])


def joined(paths: Iterable[Path]) -> Path:
    """Many paths as one, which is lighter to draw and to send."""
    return Path.make_compound_path(*paths)


def moved(path: Path, x: float, y: float, scale: float = 1.0) -> Path:
    return Path(np.asarray(path.vertices) * scale + (x, y), path.codes)


def outline(cells: Collection[Spot], inset: float, radius: float) -> Path:
    """The edge of the cells' union, holes included, drawn in by `inset`, with rounded corners."""
    sides = {
        ((x, y), (dx, dy))
        for x, y in cells
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if (x + dy, y - dx) not in cells
    }
    loops = []
    for side in sorted(sides):
        if side in sides:
            points = list(_trace(side, sides, cells, inset, radius))
            codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * (len(points) // 3)
            loops.append(Path([*points, points[0]], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY]))
    return joined(loops)


def _trace(
    side: _Side, sides: set[_Side], cells: Collection[Spot], inset: float, radius: float
) -> Iterator[Point]:
    """Go once around a loop, using up its sides; give three points for each rounded corner."""
    while side in sides:
        sides.remove(side)
        (x, y), (dx, dy) = side
        if (x + dx, y + dy) not in cells:
            side = (x, y), (-dy, dx)
        elif (x + dx + dy, y + dy - dx) in cells:
            side = (x + dx + dy, y + dy - dx), (dy, -dx)
        else:
            side = (x + dx, y + dy), (dx, dy)
            continue
        ex, ey = side[1]
        corner_x = x + (dx + dy) / 2 - inset * (dy + ey)
        corner_y = y + (dy - dx) / 2 + inset * (dx + ex)
        yield corner_x - radius * dx, corner_y - radius * dy
        yield corner_x, corner_y
        yield corner_x + radius * ex, corner_y + radius * ey
