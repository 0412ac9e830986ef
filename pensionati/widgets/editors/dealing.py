"""The controls that editors share: undo, how many play, the seed, and the button that deals."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as ui

from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.widgets.core.base import PanelPart, styled
from pensionati.widgets.core.controls import labelled, plain_button, stepper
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
    options = [(part.say("gamepage.players", count=n), n) for n in _COUNTS]
    return part.watch(styled(ui.Dropdown(options=options), "pn-players-count"), chosen)


def players_stepper(edited: EditedRules, lang: str) -> Markup:
    label = say("edited.players", lang)
    return labelled(label, stepper("players:", edited.players.value, label, _COUNTS))


def deal_bar(edited: EditedRules, lang: str) -> Markup:
    ready = edited.readiness().level != "fault"
    start = plain_button(say("edited.start", lang), "start:", enabled=ready, main=True)
    about = say("waiting.deal_help", lang)
    return tag("div.pn-bar", players_stepper(edited, lang), start, title=about)
