"""The symbols of the colours and the icons of the actions, in hundredths of a cell."""

from collections.abc import Callable

from pensionati.drawing.pieces.vehicles import vehicle_art
from pensionati.drawing.primitives.shapes import (
    Art,
    Shape,
    box,
    curve,
    disc,
    halo,
    joined,
    lettering,
    moved,
    placed,
    square,
    star,
    turned,
)
from pensionati.drawing.primitives.style import COLOURS, GOLD, INK, NAVY, SKIN, WHITE, WOOD

_SYMBOLS = {
    "red": disc(0, 0, 0.9),
    "blue": square(1.6),
    "green": curve("M 0 -1 L 1.05 .82 L -1.05 .82 Z"),
    "yellow": moved(star(5, 1.2, 0.52), 0, 0.08),
    "purple": star(2, 1.15, 0.92),
    "orange": joined([box(-1, -0.34, 2, 0.68), box(-0.34, -1, 0.68, 2)]),
}


def symbol(colour: str, x: float, y: float, radius: float, ink: str) -> Shape:
    """The sign that tells a colour without its hue."""
    return Shape(moved(_SYMBOLS[colour], x, y, radius), ink)


def action_icon(action: str) -> Art:
    """An icon about 80 wide and 60 high; an action that has none shows its name."""
    if action in _ICONS:
        return _ICONS[action]()
    return [
        Shape(box(-42, -20, 84, 40, 8), "#efe0bd", WOOD, 2),
        Shape(lettering(" ".join(action.split()), 0, 0, 17, fit=76), INK),
    ]


def _walk() -> Art:
    sole = curve(
        "M -7 5 C -12 -8 -8 -21 0 -21 C 8 -21 12 -8 7 5 Z M -7 9 L 7 9 C 8 23 -8 23 -7 9 Z"
    )
    shoe = [Shape(sole, WOOD)]
    return placed(turned(shoe, -10), -13, 8) + placed(turned(shoe, 10), 13, -8)


def _ticket(vehicle: str, card: str) -> Art:
    ticket = curve(
        "M -42 -26 L 42 -26 L 42 -7 C 34 -7 34 7 42 7 L 42 26 L -42 26 L -42 7 "
        "C -34 7 -34 -7 -42 -7 Z"
    )
    art = [Shape(ticket, card, INK, 2.4), *placed(vehicle_art(vehicle, None), 0, 2, 0.73)]
    return turned(art, -7)


def _cane() -> Art:
    stick = curve("M -17 -15 C -17 -35 7 -35 7 -15 L 7 30")
    art = [
        Shape(stick, None, INK, 11),
        Shape(stick, None, "#b8722f", 6.5),
        Shape(box(2, 26, 10, 9, 2), INK),
        Shape(box(2.5, -8, 9, 5), GOLD),
    ]
    return turned(art, 24)


def _police() -> Art:
    return [
        Shape(curve("M -27 12 Q 0 42 27 12 Z"), INK, INK, 2.4),
        Shape(curve("M -27 3 L -39 -11 Q -20 -27 0 -29 Q 20 -27 39 -11 L 27 3 Z"), NAVY, INK, 2.4),
        Shape(box(-27, 2, 54, 10), "#3a7fcb", INK, 2.4),
        Shape(curve("M -24 11 Q 0 18 24 11"), None, GOLD, 3),
        Shape(moved(star(5, 12, 5.5), 0, -11), GOLD),
    ]


def _light() -> Art:
    visors = curve(
        "M -24 -25 L 24 -25 L 14 -13 L -14 -13 Z M -24 -6 L 24 -6 L 14 6 L -14 6 Z "
        "M -24 13 L 24 13 L 14 25 L -14 25 Z"
    )
    return [
        Shape(visors, INK),
        Shape(box(-14, -32, 28, 64, 8), INK),
        Shape(disc(0, -19.5, 8), "#ff5145"),
        Shape(disc(0, 0, 8), GOLD),
        Shape(disc(0, 19.5, 8), "#46dc73"),
    ]


def _mug() -> Art:
    mask = curve(
        "M -27 -6 Q 0 -10 27 -6 L 38 -13 L 35 -1 L 40 9 L 27 3 Q 24 15 10 13 L 0 8 L -10 13 "
        "Q -28 16 -27 -6 Z"
    )
    return [
        Shape(disc(0, 3, 25, 27), SKIN, INK, 2.4),
        Shape(
            curve("M -25 -11 C -25 -37 25 -37 25 -11 Q 0 -16 -25 -11 Z"), COLOURS["red"], INK, 2.4
        ),
        Shape(mask, INK),
        Shape(joined([disc(-11, 2, 6.5, 4.5), disc(11, 2, 6.5, 4.5)]), WHITE),
        Shape(joined([disc(-8.5, 2, 2.8), disc(13.5, 2, 2.8)]), INK),
        Shape(curve("M -8 21 Q 3 24 10 17"), None, INK, 2.6),
    ]


def _bicycle() -> Art:
    frame = [Shape(curve("M -24 9 L -11 -12 L 16 -12 L -2 9 Z M -2 9 L -13 -17 M 24 9 L 13 -21"))]
    return [
        Shape(joined([disc(-24, 9, 15), disc(24, 9, 15)]), None, INK, 4),
        *halo(frame, "#159a9c", 2.2),
        Shape(curve("M -19 -19 L -8 -19 M 6 -23 L 14 -22"), None, INK, 4.5),
    ]


_ICONS: dict[str, Callable[[], Art]] = {
    "walk": _walk,
    "taxi": lambda: _ticket("taxi", "#fff0a8"),
    "bus": lambda: _ticket("bus", "#8fd8d4"),
    "cane": _cane,
    "police": _police,
    "light": _light,
    "mug": _mug,
    "bicycle": _bicycle,
}
