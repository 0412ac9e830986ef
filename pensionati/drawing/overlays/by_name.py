"""Every layer behind one call, for the table and for figures."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.drawing.overlays.base import Layer
from pensionati.drawing.overlays.crossings import crossings_layer
from pensionati.drawing.overlays.danger import danger_layer
from pensionati.drawing.overlays.prospects import prospects_layer
from pensionati.drawing.overlays.reach import reach_layer
from pensionati.drawing.overlays.route import route_layer
from pensionati.drawing.overlays.trails import trails_layer
from pensionati.engine.checks import one_of
from pensionati.paths.source import Source, seated
from pensionati.words import check_lang

if TYPE_CHECKING:
    from pensionati.bots.training.player import Player

LAYERS = ("crossings", "route", "reach", "danger", "trails", "bot")


def layer(
    name: str,
    source: Source,
    colour: str,
    *,
    target: str | None = None,
    bot: Player | str | None = None,
    lang: str = "en",
) -> Layer:
    """One layer of a game, or of a view with nothing that its seat cannot know.

    ``reach`` is about the player to move, ``trails`` about everyone, and the others about the
    colour. The route leads to ``target``, by default the home.
    """
    name, lang = one_of(name, LAYERS, "layer"), check_lang(lang)
    position, colour = seated(source, colour)
    if name == "crossings":
        return crossings_layer(position, colour, lang)
    if name == "route":
        return route_layer(source, colour, target, lang)
    if name == "reach":
        return reach_layer(source, lang)
    if name == "danger":
        return danger_layer(position, colour, lang)
    if name == "bot":
        return prospects_layer(source, colour, bot, lang)
    return trails_layer(source, lang)
