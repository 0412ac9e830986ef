"""Vector shapes, and the one artist that paints them.

Line widths and lettering are in the same units as the shapes, not in points, so a piece looks the
same as a 36-pixel sprite and on a printed sheet.
"""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

Point = tuple[float, float]


class Shape(NamedTuple):
    path: Path
    fill: str | None = None
    edge: str | None = None
    width: float = 0.0
    dashes: tuple[float, ...] = ()


Art = list[Shape]
"""Shapes in the order of painting."""

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}
_ROUNDED_BOX = [Path.MOVETO, *([Path.LINETO, Path.CURVE3, Path.CURVE3] * 4)[1:], Path.CLOSEPOLY]
_CAP_HEIGHT = 73  # Of DejaVu Sans, which comes with matplotlib, in its glyph outlines.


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


def placed(art: Art, x: float = 0.0, y: float = 0.0, scale: float = 1.0) -> Art:
    """The art scaled about the origin, then moved."""
    return [
        Shape(moved(path, x, y, scale), fill, edge, width * scale, tuple(d * scale for d in dashes))
        for path, fill, edge, width, dashes in art
    ]


def turned(art: Art, degrees: float) -> Art:
    """The art turned clockwise about the origin."""
    turn = Affine2D().rotate_deg(degrees)
    return [shape._replace(path=shape.path.transformed(turn)) for shape in art]


def repeated(art: Art, spots: Sequence[Point]) -> Art:
    """A copy of the art at each spot, in no more shapes than one copy takes."""
    if not spots:
        return []
    return [shape._replace(path=joined(moved(shape.path, x, y) for x, y in spots)) for shape in art]


def halo(art: Art, colour: str, reach: float) -> Art:
    """A band that shows around the art when painted under it."""
    return [
        Shape(shape.path, shape.fill and colour, colour, shape.width + 2 * reach, shape.dashes)
        for shape in art
    ]


@lru_cache(maxsize=1024)
def _glyphs(text: str, bold: bool) -> tuple[Path, float]:
    """The outline of a text with capitals 1 high, from x=0 and about y=0, and its width."""
    font = FontProperties(
        family="DejaVu Sans",
        style="normal",
        stretch="normal",
        weight="bold" if bold else "normal",
    )
    vertices, codes = text_to_path.get_text_path(font, text, ismath=False)
    if not len(vertices):
        return line([(0, 0)]), 0.0
    points = np.asarray(vertices) * (1, -1) / _CAP_HEIGHT + (0, 0.5)
    inked = points[np.asarray(codes) != Path.CLOSEPOLY, 0]
    return Path(points - (inked.min(), 0), codes), float(inked.max() - inked.min())


def text_width(text: str, height: float, *, bold: bool = True) -> float:
    return _glyphs(text, bold)[1] * height


def lettering(
    text: str,
    x: float,
    y: float,
    height: float,
    *,
    fit: float = math.inf,
    anchor: float = 0.5,
    bold: bool = True,
) -> Path:
    """The outline of plain text, with capitals `height` high and no wider than `fit`.

    `anchor` is the share of the text that lies to the left of `x`.
    """
    path, width = _glyphs(text, bold)
    scale = height if width * height <= fit else fit / width
    return moved(path, x - anchor * width * scale, y, scale)


class Artwork(Artist):
    """Any number of shapes as one artist, several times quicker than a patch for each."""

    def __init__(self, art: Art, placing: Affine2D) -> None:
        super().__init__()
        self.art = art
        self.placing = placing

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        transform = Affine2D((self.placing + self.get_transform()).get_matrix())
        pixels = math.sqrt(abs(np.linalg.det(transform.get_matrix())))
        points = pixels / np.asarray(renderer.points_to_pixels(1.0)).item()
        pen = renderer.new_gc()
        pen.set_snap(False)
        pen.set_joinstyle("round")
        pen.set_capstyle("round")
        if self.get_clip_on():
            pen.set_clip_rectangle(self.get_clip_box())
        for path, fill, edge, width, dashes in self.art:
            pen.set_linewidth(width * points if edge else 0)
            pen.set_foreground(edge or "black")
            pen.set_dashes(0, [dash * points for dash in dashes] or None)
            renderer.draw_path(pen, path, transform, to_rgba(fill) if fill else None)
        pen.restore()


def add_art(
    ax: Axes, art: Art, layer: float, x: float = 0.0, y: float = 0.0, scale: float = 1.0
) -> Artwork:
    """Paint the art on the axes, with its origin at `x`, `y`."""
    artwork = Artwork(art, Affine2D().scale(scale).translate(x, y))
    artwork.set_zorder(layer)
    artwork.set_in_layout(False)
    artwork.set_clip_box(ax.bbox)
    ax.add_artist(artwork)
    return artwork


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
