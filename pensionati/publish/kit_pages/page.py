"""A page: shapes and lines of real text, and the heading and ruler that every page has."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from matplotlib import get_data_path
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.textpath import text_to_path

from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import Point, joined, line
from pensionati.drawing.primitives.style import WHITE
from pensionati.drawing.primitives.svg import Extent
from pensionati.publish.variant import GAME
from pensionati.words import say


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def body(self) -> Extent:
        """What the heading, the ruler and the margins leave."""
        return MARGIN, _HEAD, self.width - 2 * MARGIN, self.height - _HEAD - _FOOT


BLACK, GREY = "#000000", "#666666"
PAPERS: dict[str, Paper] = {"A4": Paper(210, 297), "Letter": Paper(215.9, 279.4)}
MARGIN = 10.0
"""Home printers cannot reach the edge of the sheet."""
RULER = 100
TILE = 30.0
"""The side of a tile as it is drawn. A kit with other tiles scales the drawing."""
HAIRLINE = 0.15
LEADING = 1.32
_HEAD, _FOOT = 22.0, 23.0
INCH = 25.4


class Label(NamedTuple):
    text: str
    x: float
    y: float
    """Of the baseline."""
    size: float
    """The font's size, in millimetres."""
    bold: bool = False
    align: str = "left"
    colour: str = BLACK
    angle: float = 0.0


@dataclass(frozen=True)
class KitSettings:
    """What all the pages of a kit have in common."""

    paper: Paper
    name: str
    lang: str
    ink_saving: bool
    tile: float = TILE

    @property
    def scale(self) -> float:
        return self.tile / TILE

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    def inked(self, art: Art) -> Art:
        return line_drawing(art) if self.ink_saving else art

    def inked_marks(self, art: Art) -> Art:
        """A mark that is lettered in white keeps a dark ground, as all but yellow's are."""
        return line_drawing(art, dark=0.7) if self.ink_saving else art


class Piece(NamedTuple):
    """Something to cut out, with its top left corner at the origin."""

    width: float
    height: float
    art: Art
    labels: list[Label]


@dataclass
class PrintedPage:
    paper: Paper
    title: str
    two_sided: bool = False
    art: Art = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    cropped: tuple[Art, Extent] | None = None
    """Art that lies under the rest, and shows only within a window."""

    def add(self, piece: Piece, x: float, y: float) -> None:
        self.art += placed(piece.art, x, y)
        self.labels += [label._replace(x=label.x + x, y=label.y + y) for label in piece.labels]

    def rule(self, *lines: tuple[Point, Point], dashed: bool = False) -> None:
        """Solid lines are for cutting and dashed ones for folding."""
        dashes = (1.6, 1.2) if dashed else ()
        self.art.append(Shape(joined(map(line, lines)), None, BLACK, HAIRLINE, dashes))

    def write(
        self, text: str, x: float, y: float, width: float, size: float, *, bold: bool = False
    ) -> float:
        """Set a paragraph from its top left corner, and give the y of its foot."""
        for words in wrap(text, width, size, bold):
            self.labels.append(Label(words, x, y + size, size, bold))
            y += size * LEADING
        return y


@cache
def font_file(bold: bool) -> Path:
    """The fonts that come with matplotlib, so that a kit is the same on every machine."""
    return Path(get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' * bold}.ttf")


@cache
def _characters() -> frozenset[str]:
    regular, bold = (get_font(font_file(bold)).get_charmap().keys() for bold in (False, True))
    return frozenset(map(chr, regular & bold))


def unprintable(text: str) -> list[str]:
    return [char for char in dict.fromkeys(text) if char not in _characters()]


def printable(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, unprintable(text)), "?"))


@lru_cache(maxsize=8192)
def _word_width(word: str, bold: bool) -> float:
    font = FontProperties(fname=font_file(bold), size=1)
    # Only ink is measured, so bars on either side bring in the space that follows the word.
    barred, bars = (
        text_to_path.get_text_width_height_descent(text, font, False)[0]
        for text in (f"|{printable(word)} |", "||")
    )
    return barred - bars


def width_of(text: str, size: float, bold: bool = False) -> float:
    spaced = sum(_word_width(word, bold) for word in text.split(" "))
    return size * (spaced - _word_width("", bold))


def fitted(text: str, width: float, size: float, bold: bool = False) -> float:
    """The size, or a smaller one at which the text takes no more than the width."""
    return size * min(1.0, width / (width_of(text, size, bold) or width))


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    # Not at a no-break space, which keeps a sum with its sign.
    for word in re.findall(r"\S+", text, re.ASCII):
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
            continue
        while (share := fitted(word, width, size, bold) / size) < 1 < len(word):
            cut = max(1, int(len(word) * share * 0.9))
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return lines


def add_header_and_footer(page: PrintedPage, kit: KitSettings, number: int, total: int) -> None:
    """The variant's name, the page's title and number, the credit and the ruler."""
    left, _, width, _ = page.paper.body
    right, foot = left + width, page.paper.height - 16.5
    sides = kit.say("kit.two_sided" if page.two_sided else "kit.one_sided")
    count = kit.say("kit.page", number=number, total=total)
    page.labels += [
        Label(kit.name, left, MARGIN + 4, fitted(kit.name, width, 4.2, True), True),
        Label(page.title, left, MARGIN + 9, fitted(page.title, width - 70, 3)),
        Label(f"{sides} · {count}", right, MARGIN + 9, 3, align="right"),
        Label(kit.say("kit.scale", length=RULER), right, foot - 0.6, 2.3, align="right"),
        Label(f"{GAME} · {kit.say('book.author')}", right, foot + 2.8, 2.3, False, "right", GREY),
    ]
    ticks = [
        ((left + mm, foot), (left + mm, foot - (1 if mm % 5 else 1.7 if mm % 10 else 2.6)))
        for mm in range(RULER + 1)
    ]
    page.rule(((left, foot), (left + RULER, foot)))
    page.rule(*ticks)
    for mm in range(10, RULER + 1, 10):
        page.labels.append(Label(str(mm), left + mm, foot - 3.1, 1.9, align="center"))
    if page.paper == PAPERS["Letter"]:
        inches = [left + inch * INCH for inch in range(4)]
        page.rule(*(((x, foot), (x, foot + 2.6)) for x in inches))
        page.labels += [Label(f"{n}″", x + 0.6, foot + 2.6, 1.9) for n, x in enumerate(inches) if n]


@lru_cache(maxsize=256)
def _lightness(colour: str) -> float | None:
    """From 0 to 1; None for a shadow."""
    red, green, blue, alpha = to_rgba(colour)
    return round(0.3 * red + 0.59 * green + 0.11 * blue, 2) if alpha == 1 else None


def line_drawing(art: Art, dark: float = 0.27) -> Art:
    """Art that is already in millimetres as black lines, to save ink.

    Fills of less lightness than ``dark`` stay solid: tyres, lettering, a police car.
    """
    drawn: Art = []
    for shape in art:
        fill, edge = (_lightness(colour) if colour else None for colour in shape[1:3])
        inside = None if fill is None else BLACK if fill < dark else WHITE
        if shape.image:
            drawn.append(shape._replace(image=shape.image.convert("LA").convert("RGBA")))
        elif edge is not None:
            drawn.append(shape._replace(fill=inside, edge=WHITE if edge == 1 else BLACK))
        elif inside == BLACK or fill == 1:
            drawn.append(Shape(shape.path, inside))
        elif inside:
            drawn.append(Shape(shape.path, WHITE, BLACK, 0.16))
    return drawn
