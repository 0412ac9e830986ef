"""A PDF read back, in millimetres from the top left corner, with no help from the kit's code."""

import io
import re
import unicodedata
from functools import cached_property

import numpy as np
import pdfplumber
import pypdfium2

MM = 25.4 / 72
DOTS = 4
"""Pixels to a millimetre."""


class Sheet:
    def __init__(self, page, picture):
        self.page, self._picture = page, picture
        self.width, self.height = float(page.width) * MM, float(page.height) * MM

    @cached_property
    def text(self):
        letters = "".join(char["text"] for char in self.page.chars)
        return unicodedata.normalize("NFKC", letters)

    @cached_property
    def pixels(self):
        return self._picture.render(scale=DOTS * MM, rev_byteorder=True).to_numpy()[..., :3].copy()

    def patch(self, x, y, width, height):
        left, top = round(x * DOTS), round(y * DOTS)
        return self.pixels[top : top + round(height * DOTS), left : left + round(width * DOTS)]

    def colour_at(self, x, y):
        return "#{:02x}{:02x}{:02x}".format(*self.patch(x, y, 1, 1)[0, 0])

    @cached_property
    def shapes(self):
        """Each piece of each path, with its box as left, top, right, bottom."""
        found = [*self.page.lines, *self.page.rects, *self.page.curves]
        return [(s, np.array([s["x0"], s["top"], s["x1"], s["bottom"]]) * MM) for s in found]

    def boxes(self, width, height, within=0.02):
        """The centres of the shapes of this size."""
        return [
            (box[:2] + box[2:]) / 2
            for _, box in self.shapes
            if np.abs(box[2:] - box[:2] - (width, height)).max() < within
        ]

    def strokes(self):
        return [box for _, box in self.shapes if min(box[2:] - box[:2]) == 0]

    def cut_tiles(self):
        """The centre of each square of 30 mm that has both cut marks at all four corners."""
        level, upright = set(), set()
        for left, top, right, bottom in self.strokes():
            if top == bottom and 1.9 < right - left < 6.1:
                level |= {(round(x, 1), round(top, 1)) for x in (left - 1, right + 1)}
            elif left == right and 1.9 < bottom - top < 6.1:
                upright |= {(round(left, 1), round(y, 1)) for y in (top - 1, bottom + 1)}

        def corner(x, y):
            return all(any(abs(x - a) + abs(y - b) < 0.25 for a, b in s) for s in (level, upright))

        found = [
            (x + 15, y + 15)
            for x, y in level
            if all(corner(x + dx, y + dy) for dx in (0, 30) for dy in (0, 30))
        ]
        return sorted(found, key=lambda spot: (round(spot[1]), spot[0]))

    def ids(self):
        """Where each tile's id is printed, and whether it is upright."""
        chars = self.page.chars
        found = {}
        for at, char in enumerate(chars):
            if char["text"] == "#":
                digits = re.match(r"\d+", "".join(c["text"] for c in chars[at + 1 : at + 10]))
                *_, x, y = char["matrix"]
                found[int(digits[0])] = x * MM, self.height - y * MM, char["matrix"][0] > 0
        return found


def read(path):
    data = path.read_bytes()
    pages = pdfplumber.open(io.BytesIO(data)).pages
    return [Sheet(*pair) for pair in zip(pages, pypdfium2.PdfDocument(data), strict=True)]
