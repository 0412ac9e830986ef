"""Art: outlines with their paint, and the one artist that draws them.

Line widths and lettering are in the same units as the shapes, not in points, so a piece looks the
same as a 36-pixel sprite and on a printed sheet.
"""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from pensionati.drawing.primitives.geometry import Point, joined, line, moved


class Shape(NamedTuple):
    path: Path
    fill: str | None = None
    edge: str | None = None
    width: float = 0.0
    dashes: tuple[float, ...] = ()
    image: Image.Image | None = None
    """Pixels in place of paint. The path then begins with their top left corner, and goes round."""


Art = list[Shape]
"""Shapes in the order of painting."""


def placed(art: Art, x: float = 0.0, y: float = 0.0, scale: float = 1.0) -> Art:
    """The art scaled about the origin, then moved."""
    return [
        Shape(
            moved(path, x, y, scale),
            fill,
            edge,
            width * scale,
            tuple(dash * scale for dash in dashes),
            image,
        )
        for path, fill, edge, width, dashes, image in art
    ]


def picture_shape(data: bytes, x: float, y: float, width: float, height: float, dots: int) -> Shape:
    """A whole picture, as large as fits a box around `x`, `y`, and at most `dots` pixels across."""
    image = _decoded(data, dots)
    scale = min(width / image.width, height / image.height) / 2
    dx, dy = image.width * scale, image.height * scale
    corners = [(x - dx, y - dy), (x + dx, y - dy), (x + dx, y + dy), (x - dx, y + dy)]
    return Shape(line(corners), image=image)


@lru_cache(maxsize=64)
def _decoded(data: bytes, dots: int) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=["PNG", "WEBP"]).convert("RGBA")
    image.thumbnail((dots, dots), Image.Resampling.LANCZOS)
    return image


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
        for path, fill, edge, width, dashes, image in self.art:
            if image:
                _draw_image(renderer, pen, image, transform.transform(path.vertices))
                continue
            pen.set_linewidth(width * points if edge else 0)
            pen.set_foreground(edge or "black")
            pen.set_dashes(0, [dash * points for dash in dashes] or None)
            renderer.draw_path(pen, path, transform, to_rgba(fill) if fill else None)
        pen.restore()


def _draw_image(
    renderer: RendererBase, pen: GraphicsContextBase, image: Image.Image, corners: Any
) -> None:
    """An image is upright or upside down, and a renderer takes its rows from the foot."""
    (left, foot), (right, top) = corners.min(axis=0), corners.max(axis=0)
    if corners[0][0] > corners[1][0]:
        image = image.rotate(180)
    if renderer.option_scale_image():
        placing = Affine2D().scale(right - left, top - foot)
        renderer.draw_image(pen, left, foot, np.array(image)[::-1], placing)
    else:
        size = max(1, round(right - left)), max(1, round(top - foot))
        rows = np.array(image.resize(size, Image.Resampling.LANCZOS))[::-1]
        renderer.draw_image(pen, round(left), round(foot), rows)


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
