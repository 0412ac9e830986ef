"""The rounded outline of any set of cells."""

from collections.abc import Collection, Iterator

from matplotlib.path import Path

from pensionati.drawing.primitives.shapes import Point, joined

Spot = tuple[int, int]
"""A column and a row."""
_Side = tuple[Spot, Spot]
"""A cell, and the way along one of its sides that keeps the cell on the right."""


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
