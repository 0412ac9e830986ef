"""A PDF read back, in millimetres from the top left corner, with no help from the kit's code."""

import atexit
import re
import unicodedata
from ctypes import c_double, c_float, c_int
from functools import cached_property

import numpy as np
import pypdfium2
from pypdfium2 import raw

MM = 25.4 / 72
DOTS = 4
"""Pixels to a millimetre."""


class Sheet:
    def __init__(self, page):
        self._page = page
        self.width, self.height = (side * MM for side in page.get_size())

    @cached_property
    def _text_page(self):
        return self._page.get_textpage()

    @cached_property
    def _letters(self):
        """Each by its index, without the spaces and line ends that the reader has guessed."""
        page = self._text_page.raw
        return {
            at: "-" if raw.FPDFText_IsHyphen(page, at) else chr(raw.FPDFText_GetUnicode(page, at))
            for at in range(raw.FPDFText_CountChars(page))
            if not raw.FPDFText_IsGenerated(page, at)
        }

    @cached_property
    def letters(self):
        return "".join(self._letters.values())

    @cached_property
    def text(self):
        return unicodedata.normalize("NFKC", self.letters)

    @property
    def images(self):
        return list(self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))

    @cached_property
    def pixels(self):
        return self._page.render(scale=DOTS * MM, rev_byteorder=True).to_numpy()[..., :3].copy()

    def patch(self, x, y, width, height):
        left, top = round(x * DOTS), round(y * DOTS)
        return self.pixels[top : top + round(height * DOTS), left : left + round(width * DOTS)]

    def colour_at(self, x, y):
        return "#{:02x}{:02x}{:02x}".format(*self.patch(x, y, 1, 1)[0, 0])

    @cached_property
    def inked(self):
        """For each pixel, whether it is not white."""
        return np.minimum.reduce(self.pixels.transpose(2, 0, 1).copy()) < 250

    @cached_property
    def shapes(self):
        """For each piece of each path, the width of its line, and its left, top, right, bottom."""
        found, width, stroked = [], c_float(), c_int()
        for path in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
            assert path.get_matrix().get() == (1, 0, 0, 1, 0, 0)
            raw.FPDFPageObj_GetStrokeWidth(path.raw, width)
            raw.FPDFPath_GetDrawMode(path.raw, c_int(), stroked)
            found += [(width.value * stroked.value, *box) for box in _pieces(path.raw)]
        widths, left, foot, right, top = np.array(found).T * MM
        return widths, np.stack([left, self.height - top, right, self.height - foot], axis=1)

    def boxes(self, width, height, within=0.02):
        """The centres of the shapes of this size."""
        first, last = np.hsplit(self.shapes[1], 2)
        fits = np.abs(last - first - (width, height)).max(axis=1) < within
        return list((first + last)[fits] / 2)

    def strokes(self):
        return [box for box in self.shapes[1] if box[0] == box[2] or box[1] == box[3]]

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
        page, indexes, found = self._text_page.raw, list(self._letters), {}
        x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
        for id in re.finditer(r"#(\d+)", self.letters):
            raw.FPDFText_GetCharOrigin(page, indexes[id.start()], x, y)
            raw.FPDFText_GetMatrix(page, indexes[id.start()], matrix)
            found[int(id[1])] = x.value * MM, self.height - y.value * MM, matrix.a > 0
        return found


def _pieces(path):
    """The box of each piece of a path, in points from the foot of the page."""
    pieces, x, y = [], c_float(), c_float()
    for at in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            pieces.append((xs := [], ys := []))
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        xs.append(x.value)
        ys.append(y.value)
    return [(min(xs), min(ys), max(xs), max(ys)) for xs, ys in pieces if xs[1:]]


def read(path):
    document = pypdfium2.PdfDocument(path.read_bytes())
    atexit.register(document.close)  # Or pypdfium2 says that it was left open.
    return [Sheet(page) for page in document]
