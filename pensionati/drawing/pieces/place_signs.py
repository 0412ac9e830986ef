"""How one mark looks: on a square of its own, as a small sign, or as a lane's arrow. In cells."""

from typing import NamedTuple

from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives.art import Art, Shape, halo, placed, turned
from pensionati.drawing.primitives.geometry import curve, disc, square
from pensionati.drawing.primitives.style import INK, WHITE, ink_on, paint_of
from pensionati.drawing.primitives.text import emblem, lettering, shortened

_SIGN = "#14606b"
"""For a mark that is nobody's own. No player has this colour."""
_ARROW = curve("M -30 -3.5 L 12 -3.5 L 12 -10 L 31 0 L 12 10 L 12 3.5 L -30 3.5 Z")
_DEGREES = {"right": 0, "down": 90, "left": 180, "up": 270}


class MarkLook(NamedTuple):
    """All that decides how a mark is drawn, as plain text that a cache can compare."""

    icon: str
    label: str
    colour: str | None


def _paints(look: MarkLook) -> tuple[str, str]:
    return (paint_of(look.colour), ink_on(look.colour)) if look.colour else (_SIGN, WHITE)


def _short(label: str, letters: int) -> str:
    """A word's beginning, or the initials of several, so that "Shop 1" and "Shop 12" differ."""
    words = label.split()
    if words[1:]:
        return "".join(word if word.isdigit() else word[0].upper() for word in words)[: letters + 1]
    return label if len(label) <= letters + 1 else label[:letters]


def plate_art(look: MarkLook, printed: bool = False) -> Art:
    """A mark that has a square to itself."""
    paint, ink = _paints(look)
    art = [Shape(square(0.76, 0.14), paint, INK, 0.025)]
    art.append(Shape(square(0.68, 0.1), None, ink, 0.015))
    if look.icon and printed:
        art.append(Shape(emblem(look.icon, 0, -0.07, 0.42, 0.34), ink))
        art.append(Shape(lettering(shortened(look.label, 16), 0, 0.22, 0.08, fit=0.6), ink))
    elif look.icon:
        art.append(Shape(emblem(look.icon, 0, 0, 0.54, 0.44), ink))
    else:
        words = shortened(look.label, 12) if printed else _short(look.label, 3)
        art.append(Shape(lettering(words, 0, 0, 0.22, fit=0.62), ink))
    if look.colour:
        art.append(Shape(disc(-0.29, -0.29, 0.13), paint, INK, 0.02))
        art.append(symbol(look.colour, -0.29, -0.29, 0.075, ink))
    return art


def sign_art(look: MarkLook) -> Art:
    """A small mark, about half a cell across."""
    paint, ink = _paints(look)
    art = [
        Shape(square(0.46, 0.12), WHITE),
        Shape(square(0.41, 0.1), paint, INK, 0.02),
        Shape(emblem(look.icon or _short(look.label, 2), 0, 0, 0.33, 0.27), ink),
    ]
    if look.colour:
        art.append(Shape(disc(-0.18, -0.18, 0.085), paint, INK, 0.015))
        art.append(symbol(look.colour, -0.18, -0.18, 0.052, ink))
    return art


def arrow_art(look: MarkLook, direction: str) -> Art:
    arrow = [Shape(_ARROW, _paints(look)[0], INK, 1)]
    return placed(turned([*halo(arrow, WHITE, 2), *arrow], _DEGREES[direction]), scale=0.01)
