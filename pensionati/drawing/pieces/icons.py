"""The vehicles, the colours' symbols, the actions' icons and the pawn, in hundredths of a cell."""

from collections.abc import Callable
from functools import lru_cache

from pensionati.drawing.primitives.art import Art, Shape, halo, placed, turned
from pensionati.drawing.primitives.geometry import box, curve, disc, joined, moved, square, star
from pensionati.drawing.primitives.style import (
    COLOURS,
    GLASS,
    GOLD,
    INK,
    NAVY,
    PAPER,
    SHADOW,
    SKIN,
    WHITE,
    WOOD,
    darker,
    ink_on,
    lighter,
    paint_of,
)
from pensionati.drawing.primitives.text import can_letter, emblem, lettering, shortened
from pensionati.engine.state.tiles import VEHICLES
from pensionati.words.text import Labelled

_OUTLINE = 2.6
_SALOON = curve(
    "M -40 16 L -40 3 Q -40 -2 -34 -3 L -27 -4 L -20 -17 Q -19 -19 -15 -19 L 9 -19 "
    "Q 13 -19 15 -16 L 22 -4 L 35 -2 Q 41 -1 41 5 L 41 16 Z"
)
_SALOON_WINDOWS = curve("M -21 -4 L -16 -14 L -5 -14 L -5 -4 Z M -1 -4 L -1 -14 L 10 -14 L 16 -4 Z")


_ICON, _LABEL = "icon:", "label:"
"""How a look begins that is not one of the pictures here. No name has a colon."""


def vehicle_look(vehicle: str) -> str:
    """All that decides how a vehicle is drawn, as plain text. It may stand for the vehicle."""
    if isinstance(vehicle, Labelled) and can_letter(vehicle.icon):
        return _ICON + vehicle.icon
    if vehicle in VEHICLES or vehicle.startswith(_ICON):
        return str(vehicle)
    return _ICON + vehicle[:1].upper()


def action_look(action: str, lang: str = "en") -> str:
    """All that decides how an action is drawn, as plain text. It may stand for the action."""
    if not isinstance(action, Labelled):
        return action
    if can_letter(action.icon):
        return _ICON + action.icon
    label = action.label.render(lang)
    return _LABEL + label if action not in _ICONS and can_letter(label) else str(action)


def vehicle_art(vehicle: str, colour: str | None) -> Art:
    """A vehicle from the side: about 84 wide, with its wheels on y=24.

    A new one is a van with its icon, or else its initial.
    """
    return list(_vehicle(vehicle_look(vehicle), colour))


@lru_cache(maxsize=128)
def _vehicle(look: str, colour: str | None) -> Art:
    if look.startswith(_ICON):
        return _van(look.removeprefix(_ICON))
    special = {"taxi": _taxi, "bus": _bus, "police": _police_car}
    return special[look]() if look in special else _car(colour)


def _wheels(*axles: float) -> Art:
    return [
        Shape(joined(disc(x, 16, 8.5) for x in axles), INK),
        Shape(joined(disc(x, 16, 3.4) for x in axles), PAPER),
    ]


def _car(colour: str | None) -> Art:
    """Small, round and in its tile's own tint: most are cars, and the rest should stand out."""
    body = curve("M -31 16 C -35 4 -28 -20 -6 -20 C 8 -20 13 -15 18 -5 C 28 -3 33 2 32 16 Z")
    windows = curve("M -20 -4 Q -17 -14 -7 -15 L -7 -4 Z M -3 -4 L -3 -15 Q 8 -15 12 -4 Z")
    return [
        Shape(body, lighter(paint_of(colour), 0.62), INK, _OUTLINE),
        Shape(windows, "#4a4a5e"),
        Shape(disc(27, 4, 2.6), WHITE),
        *_wheels(-17, 18),
    ]


def _van(icon: str) -> Art:
    body = curve(
        "M -40 17 L -40 -25 Q -40 -30 -35 -30 L 12 -30 Q 17 -30 17 -25 L 17 -19 L 27 -19 "
        "L 36 -4 Q 41 -3 41 3 L 41 17 Z"
    )
    return [
        Shape(body, WHITE, INK, _OUTLINE),
        Shape(curve("M 18 -14 L 25 -14 L 31 -3 L 18 -3 Z"), NAVY),
        Shape(emblem(icon, -12, -10, 46, 31), "#b3202c"),
        *_wheels(-27, 25),
    ]


def _taxi() -> Art:
    checks = (box(-39 + 6.6 * i, 5.5 if i % 2 else -0.5, 6.6, 6) for i in range(12))
    return [
        Shape(box(-14, -31, 23, 12, 3), WHITE, INK, _OUTLINE),
        Shape(box(-9, -26.5, 13, 3.5), INK),
        Shape(_SALOON, GOLD, INK, _OUTLINE),
        Shape(_SALOON_WINDOWS, INK),
        Shape(box(-39, -0.5, 79, 12), WHITE),
        Shape(joined(checks), INK),
        *_wheels(-23, 24),
    ]


def _bus() -> Art:
    body = curve("M -41 17 L -41 -21 Q -41 -27 -35 -27 L 32 -27 Q 39 -27 40 -19 L 41 -2 L 41 17 Z")
    windows = [box(-36 + 15 * i, -20, 12, 15, 2) for i in range(4)]
    return [
        Shape(body, WHITE, INK, _OUTLINE),
        Shape(box(-39.7, 1, 79.4, 6), "#159a9c"),
        Shape(joined([*windows, box(24, -20, 12, 27, 2)]), NAVY),
        *_wheels(-24, 14),
    ]


def _police_car() -> Art:
    rays = curve("M -14 -25 L -20 -26 M 8 -25 L 14 -26 M -11 -33 L -14 -37 M 5 -33 L 8 -37")
    return [
        Shape(rays, None, NAVY, 3),
        Shape(curve("M -10 -19 L -9 -28 Q -3 -34 3 -28 L 4 -19 Z"), "#27b4ff", INK, _OUTLINE),
        Shape(_SALOON, NAVY, INK, _OUTLINE),
        Shape(_SALOON_WINDOWS, GLASS),
        Shape(curve("M -38.7 2 L 39.7 2 L 39.7 7.5 L -38.7 7.5 Z"), WHITE),
        *_wheels(-23, 24),
    ]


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


def action_icon(action: str, lang: str = "en") -> Art:
    """An icon about 80 wide and 60 high; an action that has none shows its label or its name."""
    return list(_icon(action_look(action, lang)))


@lru_cache(maxsize=128)
def _icon(look: str) -> Art:
    if look in _ICONS:
        return _ICONS[look]()
    if look.startswith(_ICON):
        return [
            Shape(box(-36, -28, 72, 56, 12), "#efe0bd", WOOD, 2),
            Shape(emblem(look.removeprefix(_ICON), 0, 0, 58, 40), INK),
        ]
    words = shortened(" ".join(look.removeprefix(_LABEL).split()), 14)
    return [
        Shape(box(-42, -20, 84, 40, 8), "#efe0bd", WOOD, 2),
        Shape(lettering(words, 0, 0, 17, fit=76), INK),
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


def pensioner_art(colour: str) -> Art:
    """The pawn: a pensioner with hat and cane."""
    paint = COLOURS[colour]
    seam = darker(paint, 0.62)
    coat = curve("M -30 34 C -32 8 -24 -9 -3 -9 C 18 -9 24 8 23 34 Q -3 42 -30 34 Z")
    crown = curve(
        "M -18 -28 L -16 -39 Q -15 -44 -9 -43.5 Q -3 -42 3 -43.5 Q 9 -44 10 -39 L 12 -28 Z"
    )
    brim = curve("M -28 -29 Q -3 -32 22 -29 Q 21 -22 -3 -22 Q -27 -22 -28 -29 Z")
    body = [
        Shape(curve("M 21 9 C 21 -2 33 -2 33 9 L 33 37"), None, WOOD, 5),
        Shape(coat, paint, seam, 2.2),
        Shape(joined([disc(-17, -18, 5.5), disc(11, -18, 5.5)]), "#ececec", "#8b8088", 1),
        Shape(disc(-3, -14, 13.5), SKIN, WOOD, 1.4),
        Shape(crown, paint, seam, 2),
        Shape(brim, paint, seam, 2),
    ]
    moustache = curve("M -3 -11 Q -11 -13 -14 -5 Q -7 -3 -3 -7 Q 1 -3 8 -5 Q 5 -13 -3 -11 Z")
    return [
        Shape(disc(2, 41, 36, 8), SHADOW),
        # A white cut-out edge keeps the pawn apart from a tile of its own colour.
        *halo(body, INK, 4.8),
        *halo(body, WHITE, 3.4),
        *body,
        Shape(joined([disc(-8.5, -16.5, 2), disc(2.5, -16.5, 2)]), INK),
        Shape(moustache, WHITE, "#8b8088", 1),
        Shape(disc(21, 9, 4.4), SKIN, WOOD, 1.4),
        symbol(colour, -3, 19, 11, ink_on(colour)),
    ]
