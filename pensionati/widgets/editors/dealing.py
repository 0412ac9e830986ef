"""The controls that editors share: undo, how many play, the seed, and the button that deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as ui

from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.widgets.core.base import PanelPart, styled
from pensionati.widgets.core.controls import labelled, plain_button, segments, stepper
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.editors.edited import Edited, EditedRules
from pensionati.words import InputError, Text, quote, say

_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def typed_seed(typed: str) -> int | None:
    try:
        return int(typed) if typed.strip() else None
    except ValueError:
        raise InputError(Text("gamepage.bad_seed", value=quote(typed.strip()))) from None


def undo_button(edited: Edited[Any], lang: str) -> Markup:
    return plain_button(say("edited.undo", lang), "undo:", enabled=edited.can_undo, repeats=True)


def players_menu(part: PanelPart, chosen: Callable[[int], object]) -> Any:
    """It is filled by ``show_players``."""
    return part.watch(styled(ui.Dropdown(), "pn-players-count"), chosen)


def show_players(part: PanelPart, menu: Any, players: int, allowed: Iterable[int]) -> None:
    """Offer the numbers that the rules allow, and the one that is set even if they do not."""
    options = [(part.say("gamepage.players", count=n), n) for n in sorted({players, *allowed})]
    with part.panel.quiet():
        choose_in(menu, options, players)


def choose_in(dropdown: Any, options: list[tuple[str, Any]], value: object) -> None:
    if list(dropdown.options) != options:
        dropdown.options = options
    dropdown.value = value


def players_stepper(edited: EditedRules, lang: str) -> Markup:
    label, players, allowed = (
        say("edited.players", lang),
        edited.players.value,
        edited.rules.player_counts,
    )
    if allowed == tuple(_COUNTS):
        return labelled(label, stepper("players:", players, label, _COUNTS))
    return labelled(label, segments("players:", [(str(n), str(n)) for n in allowed], str(players)))


def deal_bar(edited: EditedRules, lang: str) -> Markup:
    ready = edited.readiness().level != "fault"
    start = plain_button(say("edited.start", lang), "start:", enabled=ready, main=True)
    about = say("waiting.deal_help", lang)
    return tag("div.pn-bar", players_stepper(edited, lang), start, title=about)
