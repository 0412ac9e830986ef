"""Words as outlines, which look the same at any scale and on any machine."""

import math
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from pensionati.drawing.primitives.geometry import line, moved

_CAP_HEIGHT = 73  # Of DejaVu Sans, which comes with matplotlib, in its glyph outlines.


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
