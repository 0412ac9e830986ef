"""The four vehicles from the side, in hundredths of a cell: about 84 wide, wheels on y=24."""

from pensionati.drawing.primitives.shapes import Art, Shape, box, curve, disc, joined
from pensionati.drawing.primitives.style import (
    GLASS,
    GOLD,
    INK,
    NAVY,
    PAPER,
    WHITE,
    lighter,
    paint_of,
)

_OUTLINE = 2.6
_SALOON = curve(
    "M -40 16 L -40 3 Q -40 -2 -34 -3 L -27 -4 L -20 -17 Q -19 -19 -15 -19 L 9 -19 "
    "Q 13 -19 15 -16 L 22 -4 L 35 -2 Q 41 -1 41 5 L 41 16 Z"
)
_SALOON_WINDOWS = curve("M -21 -4 L -16 -14 L -5 -14 L -5 -4 Z M -1 -4 L -1 -14 L 10 -14 L 16 -4 Z")


def vehicle_art(vehicle: str, colour: str | None) -> Art:
    if vehicle == "taxi":
        return _taxi()
    if vehicle == "bus":
        return _bus()
    if vehicle == "police":
        return _police()
    return _car(colour)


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


def _police() -> Art:
    rays = curve("M -14 -25 L -20 -26 M 8 -25 L 14 -26 M -11 -33 L -14 -37 M 5 -33 L 8 -37")
    return [
        Shape(rays, None, NAVY, 3),
        Shape(curve("M -10 -19 L -9 -28 Q -3 -34 3 -28 L 4 -19 Z"), "#27b4ff", INK, _OUTLINE),
        Shape(_SALOON, NAVY, INK, _OUTLINE),
        Shape(_SALOON_WINDOWS, GLASS),
        Shape(curve("M -38.7 2 L 39.7 2 L 39.7 7.5 L -38.7 7.5 Z"), WHITE),
        *_wheels(-23, 24),
    ]
