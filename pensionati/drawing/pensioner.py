"""The pawn: a pensioner with hat and cane, in hundredths of a cell."""

from pensionati.drawing.icons import symbol
from pensionati.drawing.shapes import Art, Shape, curve, disc, halo, joined
from pensionati.drawing.style import COLOURS, INK, SHADOW, SKIN, WHITE, WOOD, darker, ink_on


def pensioner_art(colour: str) -> Art:
    paint = COLOURS[colour]
    coat = curve("M -26 34 C -27 10 -20 -6 -3 -6 C 14 -6 21 10 20 34 Q -3 41 -26 34 Z")
    crown = curve("M -16 -28 L -14 -40 Q -13 -44 -8 -43 Q -3 -41 2 -43 Q 7 -44 8 -40 L 10 -28 Z")
    brim = curve("M -25 -28 Q -3 -34 19 -28 Q 18 -23 -3 -23 Q -24 -23 -25 -28 Z")
    body = [
        Shape(curve("M 19 11 C 19 0 31 0 31 11 L 31 37"), None, WOOD, 5),
        Shape(coat, paint, INK, 2.6),
        Shape(joined([disc(-17, -18, 5.5), disc(11, -18, 5.5)]), "#ececec", INK, 1.8),
        Shape(disc(-3, -14, 14), SKIN, INK, 2.2),
        Shape(crown, paint, INK, 2.4),
        Shape(brim, darker(paint, 0.15), INK, 2.4),
    ]
    moustache = curve("M -3 -11 Q -11 -13 -14 -5 Q -7 -3 -3 -7 Q 1 -3 8 -5 Q 5 -13 -3 -11 Z")
    return [
        Shape(disc(2, 41, 36, 8), SHADOW),
        # A white cut-out edge keeps the pawn apart from a tile of its own colour.
        *halo(body, "#5c5058", 4.6),
        *halo(body, WHITE, 3.6),
        *body,
        Shape(joined([disc(-8.5, -16.5, 2), disc(2.5, -16.5, 2)]), INK),
        Shape(moustache, WHITE, "#8b8088", 1),
        Shape(disc(20, 10, 4.6), SKIN, INK, 1.8),
        symbol(colour, -3, 19, 11.5, ink_on(colour)),
    ]
