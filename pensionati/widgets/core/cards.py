"""A tile as HTML."""

from __future__ import annotations

from pensionati.drawing.pieces.sprites import held_sprite
from pensionati.engine.state.tiles import Front, Tile, name_front, name_tile
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.words import say


def tile_title(tile: Tile | Front | None, lang: str) -> str:
    """All that is known of a tile, for a tooltip or a screen reader."""
    if isinstance(tile, Tile):
        sides = {"back": name_tile(tile), "front": name_front(tile)}
        return say("hand_panel.tile", lang, id=tile.id, **sides)
    return name_tile(tile).render(lang)


def card(surface: HtmlSurface, tile: Tile | Front | None, lang: str, classes: str = "") -> Markup:
    title = tile_title(tile, lang)
    return tag(
        f"span.pn-card.{classes}", surface.image(held_sprite(tile, lang), title), title=title
    )
