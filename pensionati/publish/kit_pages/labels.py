"""A page's lines of text as one artist, several times quicker than a Text for each."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from pensionati.drawing.primitives.art import Shape
from pensionati.drawing.primitives.geometry import joined, line, moved
from pensionati.publish.kit_pages.page import Label, font_file, printable, width_of

_BEFORE = {"left": 0.0, "center": 0.5, "right": 1.0}
"""The share of a label that comes before its spot."""


class PageText(Artist):
    """Real text, which can be found and copied in a PDF. There are ``points`` to a millimetre."""

    def __init__(self, labels: Sequence[Label], onto: Transform, points: float) -> None:
        super().__init__()
        self._labels, self._onto, self._points = labels, onto, points
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        onto, pen = Affine2D(self._onto.get_affine().get_matrix()), renderer.new_gc()
        for label in self._labels:
            if not (text := printable(label.text)):
                continue
            font = _font(label.bold, label.size * self._points)
            x, y = onto.transform((label.x, label.y))
            if share := _BEFORE[label.align]:
                before = share * renderer.get_text_width_height_descent(text, font, False)[0]
                angle = math.radians(label.angle)
                x, y = x - before * math.cos(angle), y - before * math.sin(angle)
            if renderer.flipy():
                y = renderer.get_canvas_width_height()[1] - y
            pen.set_foreground(label.colour)
            renderer.draw_text(pen, x, y, text, font, label.angle)
        pen.restore()


def outlined(label: Label) -> Shape:
    """As a shape, which is not fitted to the pixels and so keeps its width however small it is."""
    x, words = -_BEFORE[label.align] * width_of(label.text, 1, label.bold), []
    for word in label.text.split(" "):
        words.append(moved(_outline(word, label.bold), x, 0))
        x += width_of(f"{word} ", 1, label.bold)
    placing = Affine2D().scale(label.size).rotate_deg(-label.angle).translate(label.x, label.y)
    return Shape(joined(words).transformed(placing), label.colour)


@lru_cache(maxsize=256)
def _font(bold: bool, points: float) -> FontProperties:
    return FontProperties(fname=font_file(bold), size=points)


@lru_cache(maxsize=4096)
def _outline(word: str, bold: bool) -> Path:
    """In a font of size 1, from the left end of its baseline."""
    vertices, codes = text_to_path.get_text_path(_font(bold, 1), printable(word), ismath=False)
    if not len(vertices):
        return line([(0, 0)])
    return Path(np.asarray(vertices) * (1, -1) / text_to_path.FONT_SCALE, codes)
