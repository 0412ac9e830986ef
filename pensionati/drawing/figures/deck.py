"""A deck laid out, a row for each colour."""

from dataclasses import replace
from functools import lru_cache

from matplotlib.axes import Axes

from pensionati.drawing.pieces.icons import action_icon, action_look
from pensionati.drawing.pieces.sprites import card_sprite, paint
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Shape, add_art, placed
from pensionati.drawing.primitives.figure import new_axes
from pensionati.drawing.primitives.geometry import square
from pensionati.drawing.primitives.svg import frame, square_svg
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Deck
from pensionati.variants.decks import by_colour, tally
from pensionati.words import say

_MOST = 18
"""Tiles shown of each colour. The figure beside the row counts them all."""


def draw_deck(deck: Deck, lang: str = "en", rules: Rules | None = None) -> Axes:
    """`rules` give their icons to the vehicles and actions that they declare."""
    vehicles, actions = (rules.referee.vehicles, rules.referee.actions) if rules else ({}, {})
    piles = list(by_colour(deck).values())
    across = min(max(map(len, piles)), _MOST) * 1.06
    width, height = across + 4.2, len(piles) * 1.5 + 0.2
    ax = new_axes(width * 0.44, height * 0.44, bare=True)
    frame(ax, (-0.7, -0.85, width, height))
    for row, tiles in enumerate(piles):
        for column, tile in enumerate(tiles[:_MOST]):
            vehicle = vehicles.get(tile.vehicle, tile.vehicle)
            shown = replace(tile, vehicle=vehicle, action=actions.get(tile.action, tile.action))
            paint(ax, card_sprite(shown, lang), column * 1.06, row * 1.5)
        sums = say("deckeditor.sums", lang, count=len(tiles), money=tally(tiles).money)
        words = lettering(sums, across - 0.3, row * 1.5, 0.24, fit=3.6, anchor=0, bold=False)
        add_art(ax, [Shape(words, style.INK)], style.TILE_LAYER)
    return ax


def action_svg(action: str, lang: str = "en") -> str:
    """An action's icon on a paper ground, to head a column."""
    return _look_svg(action_look(action, lang))


@lru_cache(maxsize=64)
def _look_svg(look: str) -> str:
    art = [Shape(square(0.92, 0.12), style.PAPER), *placed(action_icon(look), 0, 0, 0.0125)]
    return square_svg(art)
