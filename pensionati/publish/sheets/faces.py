"""The two faces of a printed tile, around the origin."""

from pensionati.drawing.pieces.icons import action_icon, symbol
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.pieces.vehicles import vehicle_art
from pensionati.drawing.primitives.shapes import Art, Shape, box, disc, lettering, placed, square
from pensionati.drawing.primitives.style import FRAME, INK, KERB, PAPER, WHITE, ink_on, paint_of
from pensionati.engine.state.tiles import Tile
from pensionati.publish.sheets.ink import BLACK, outlined
from pensionati.publish.sheets.page import printable
from pensionati.words import say

TILE = 30.0
BLEED = 3.0
"""How far the colour runs past the cut, so that a cut or a printer may be that far out."""
_BAND = -6.8
"""The foot of the strip on which a back repeats its front."""
_SAFE = TILE - 4


def front_art(tile: Tile, lang: str, ink_saving: bool) -> Art:
    """Nothing but the vehicle and its colour: a number would give the back away."""
    colour = tile.colour
    vehicle = placed(vehicle_art(tile.vehicle, colour), 0, 4.6, 0.28)
    if not ink_saving:
        sign = [symbol(colour, -8.6, -8.6, 3.4, ink_on(colour))] if colour else []
        return [Shape(square(TILE + 2 * BLEED), paint_of(colour)), *vehicle, *sign]
    art = outlined(vehicle)
    if colour:
        name = lettering(say(f"colour.{colour}", lang), 12.6, -9, 2, fit=15, anchor=1, bold=False)
        art += [symbol(colour, -8.4, -8.4, 3.6, BLACK), Shape(name, BLACK)]
    return art


def back_art(tile: Tile, lang: str, ink_saving: bool, bleed: float = BLEED) -> Art:
    """The action and the money, under a reminder of the front, so that a hand lies still."""
    colour, edge = tile.colour, TILE / 2 + bleed
    name = printable(say("book.action", lang, action=tile.action))
    art = placed(vehicle_art(tile.vehicle, colour), 0, -9.6, 0.088)
    if tile.steps:
        art += placed(action_icon(tile.action), -5.5, -0.6, 0.165)
        art.append(Shape(lettering(str(tile.steps), 5, -0.6, 8, fit=11), INK))
    else:
        art += placed(action_icon(tile.action), 0, -0.8, 0.155)
    art += [
        Shape(lettering(name, 0, 6.3, 1.7, fit=_SAFE, bold=False), INK),
        Shape(lettering(say("book.sum", lang, low=tile.money), 0, 10.7, 3.8, fit=_SAFE), INK),
    ]
    if ink_saving:
        art = outlined(art)
    else:
        art.insert(0, Shape(box(-edge, -edge, 2 * edge, edge + _BAND), paint_of(colour)))
    if colour:
        art.append(symbol(colour, -10, -10.2, 2.2, BLACK if ink_saving else ink_on(colour)))
    return art


def back_face(tile: Tile, lang: str) -> Art:
    """A back as it looks once it is cut out."""
    cut = square(TILE)
    return [Shape(cut, WHITE), *back_art(tile, lang, False, 0), Shape(cut, None, INK, 0.4)]


def move_icon(name: str, action: str | None) -> Art:
    """A sign for a kind of move, in hundredths of a cell."""
    if name in ("push", "alight"):
        return placed(push_arrow("right" if name == "push" else "down", FRAME), scale=1.1)
    if name in ("taxi", "bus") or action:
        return action_icon(name if name in ("taxi", "bus") else action or name)
    sign = lettering("−1" if name == "yield" else printable(name[0].upper()), 0, 0, 26, fit=46)
    return [Shape(disc(0, 0, 32), PAPER, KERB, 3), Shape(sign, INK)]
