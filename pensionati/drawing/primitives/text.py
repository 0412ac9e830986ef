"""Words as outlines, which look the same at any scale and on any machine."""

import math
import unicodedata
from functools import cache, lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from pensionati.drawing.primitives.geometry import line, moved

_CAP_HEIGHT = 73  # Of DejaVu Sans, which comes with matplotlib, in its glyph outlines.


def _font(bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family="DejaVu Sans", style="normal", stretch="normal", weight=weight)


@cache
def _characters(bold: bool) -> frozenset[str]:
    return frozenset(map(chr, get_font(findfont(_font(bold))).get_charmap()))


def _inked(text: str) -> str:
    """The text on one line, without the unseen characters that come with a pasted symbol."""
    spaced = (" " if char.isspace() else char for char in unicodedata.normalize("NFC", text))
    unseen = ("Cc", "Cf", "Cs", "Mn")
    return "".join(char for char in spaced if unicodedata.category(char) not in unseen)


def can_letter(text: str) -> bool:
    """Whether there is something to draw, and the font has all of it. It lacks most emoji."""
    text = _inked(text)
    return bool(text.strip()) and _characters(True).issuperset(text)


def shortened(text: str, most: int) -> str:
    """The text if it has no more than so many characters, and else its beginning."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@lru_cache(maxsize=1024)
def _glyphs(text: str, bold: bool) -> tuple[Path, float]:
    """The outline of a text with capitals 1 high, from x=0 and about y=0, and its width."""
    text = "".join(char if char in _characters(bold) else "?" for char in _inked(text))
    vertices, codes = text_to_path.get_text_path(_font(bold), text, ismath=False)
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


def emblem(text: str, x: float, y: float, width: float, height: float) -> Path:
    """The outline of an icon's few characters, as large as fits a box around `x`, `y`."""
    path, wide = _glyphs(text, True)
    inked = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY, 1]
    top, bottom = float(inked.min()), float(inked.max())
    # The least sizes keep a full stop from filling the box.
    scale = min(width / max(wide, 0.7), height / max(bottom - top, 0.7))
    return moved(path, x - wide * scale / 2, y - (top + bottom) * scale / 2, scale)
