"""Layers as still figures, with their legends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pensionati.drawing.board.marks import marks_of
from pensionati.drawing.figures.layout import (
    grid,
    legend_below,
    mark_keys,
    notes_art,
    set_title,
    town_and_notes,
)
from pensionati.drawing.figures.still import paint_pieces, paint_position
from pensionati.drawing.overlays.base import Layer, LegendKey
from pensionati.drawing.overlays.by_name import LAYERS, layer
from pensionati.drawing.overlays.marks import spots
from pensionati.drawing.overlays.preview import preview_layer
from pensionati.drawing.overlays.reach import plan_layer
from pensionati.drawing.overlays.trails import trails_layer
from pensionati.drawing.primitives.art import Shape, repeated
from pensionati.drawing.primitives.geometry import square
from pensionati.engine.checks import one_of
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.engine.state.view import View
from pensionati.paths.reachable import reach
from pensionati.paths.routes import check_target
from pensionati.paths.source import Source, position_of, seat_of, seated
from pensionati.paths.walking import open_crossings
from pensionati.words import Text, check_lang, say

if TYPE_CHECKING:
    from pensionati.lab.training.trained_bot import TrainedBot

_LEGEND_INCHES = 0.7
_VEIL = [Shape(square(1.0), "#b9b6b8e0")]


def draw_paths(
    source: Source,
    *layers: str,
    colour: str | None = None,
    target: str | None = None,
    bot: TrainedBot | str | None = None,
    ax: Axes | None = None,
    lang: str = "en",
) -> Axes:
    """Draw the town with some layers on it, their legend and what they say.

    Args:
        source: A game, or a seat's view of one.
        *layers: Any of ``crossings``, ``route`` (the default), ``reach``, ``danger``, ``trails``,
            and ``bot``, which shows where the trained bot would like the pawn to stand.
        colour: Whom the layers are about: by default a view's seat, or the player to move. Reach
            is always the mover's, and trails are everyone's unless a colour is given.
        target: The cell to which the route leads, and to which reach shows the way.
        bot: Whose opinion the ``bot`` layer shows, as for ``review``.
        ax: Matplotlib axes to draw on, in place of a new figure.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Game
    >>> ax = draw_paths(Game(seed=7), "route", "danger", colour="red")
    """
    check_lang(lang)
    names = list(dict.fromkeys(one_of(name, LAYERS, "layers") for name in layers or ["route"]))
    position = position_of(source)
    mover = position.to_move or position.turn
    usual = source.colour if isinstance(source, View) else mover
    _, who = seated(source, usual if colour is None else colour)
    goal = check_target(position, who, target)
    shown = [
        trails_layer(source, lang, colour)
        if name == "trails"
        else layer(name, source, who, target=goal, bot=bot, lang=lang)
        for name in names
    ]
    if "reach" in names and target and (plan := reach(source).get(goal)):
        shown.append(plan_layer(source, plan, lang=lang))
    if names == ["trails"]:
        # Today's traffic says nothing about yesterday's trails, so it steps back.
        shown.append(Layer("", areas=repeated(_VEIL, spots(position.street))))
    labels = [Text(f"layer.{name}.label") for name in names]
    key = "layer.title_for_all" if names == ["trails"] and not colour else "layer.title"
    title = say(key, lang, labels=labels, who=mover if names == ["reach"] else who)
    return _figure(source, title, shown, ax, lang)


def draw_preview(
    source: Source, move: Move | str, *, ax: Axes | None = None, lang: str = "en"
) -> Axes:
    """Draw the crossings that a push or a swap would open and close, and for whom.

    Args:
        source: A game, or the view of the player to move.
        move: A legal move, or its notation. It is not played.
        ax: Matplotlib axes to draw on, in place of a new figure.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> ax = draw_preview(game, f"push #{game.view().hand[0].id} d1 down")
    """
    shown = preview_layer(source, move, lang=lang)
    return _figure(
        source, f"{say('layer.preview.label', lang)} · {as_move(move)}", [shown], ax, lang
    )


def draw_crossings(
    source: Source,
    *,
    colours: Iterable[str] | None = None,
    ax: Axes | Iterable[Axes] | None = None,
    lang: str = "en",
) -> Figure:
    """Draw the town as each colour sees it, side by side.

    Args:
        source: A game, or a seat's view of one.
        colours: The players to draw it for. By default all.
        ax: Matplotlib axes, one for each colour. The legend then goes beside the last.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Game
    >>> figure = draw_crossings(Game(seed=7), colours=["red", "blue"])
    """
    position = position_of(source)
    chosen = position.players if colours is None else colours
    players = [chosen] if isinstance(chosen, str) or not isinstance(chosen, Iterable) else [*chosen]
    shown = [layer("crossings", source, colour, lang=lang) for colour in players]
    figure, axes = grid(ax, [position.board] * len(shown), spare=(0.1, _LEGEND_INCHES))
    keys = _keys(shown) + mark_keys(marks_of(position, seat_of(source)), lang)
    for one, colour, its in zip(axes, players, shown, strict=True):
        paint_position(one, position, lang, seat_of(source))
        its.paint(one)
        opened = len(open_crossings(position, colour))
        set_title(one, say("layer.crossings.caption", lang, who=colour, open=opened))
    if ax is None:
        legend_below(figure, keys, _LEGEND_INCHES)
    else:
        town_and_notes(axes[-1], position.board, *notes_art("", keys, []))
    return figure


def _keys(layers: Sequence[Layer]) -> list[LegendKey]:
    keys: dict[str, LegendKey] = {}
    for key in (key for one in layers for key in one.keys):
        keys.setdefault(key.label, key)
    return list(keys.values())


def _figure(
    source: Source, title: str, layers: Sequence[Layer], ax: Axes | None, lang: str
) -> Axes:
    position = position_of(source)
    keys = _keys(layers) + mark_keys(marks_of(position, seat_of(source)), lang)
    notes = notes_art(title, keys, [one.summary for one in layers])
    ax = town_and_notes(ax, position.board, *notes)
    paint_pieces(ax, position, lang, seat_of(source))
    for one in layers:
        one.paint(ax)
    return ax
