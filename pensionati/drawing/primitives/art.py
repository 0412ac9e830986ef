"""Art: outlines with their paint, and the one artist that draws them.

Line widths and lettering are in the same units as the shapes, not in points, so a piece looks the
same as a 36-pixel sprite and on a printed sheet.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from pensionati.drawing.primitives.geometry import Point, joined, moved


class Shape(NamedTuple):
    path: Path
    fill: str | None = None
    edge: str | None = None
    width: float = 0.0
    dashes: tuple[float, ...] = ()


Art = list[Shape]
"""Shapes in the order of painting."""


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
