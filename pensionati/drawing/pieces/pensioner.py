"""The pawn: a pensioner with hat and cane, in hundredths of a cell."""

from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives.shapes import Art, Shape, curve, disc, halo, joined
from pensionati.drawing.primitives.style import (
    COLOURS,
    INK,
    SHADOW,
    SKIN,
    WHITE,
    WOOD,
    darker,
    ink_on,
)


def pensioner_art(colour: str) -> Art:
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
