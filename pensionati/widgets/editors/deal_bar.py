"""The foot of the town and deck editors: how many play, and the button that deals."""

from __future__ import annotations

from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.widgets.core.controls import labelled, plain_button, stepper
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.editors.edited import EditedRules
from pensionati.words import say


def players_stepper(edited: EditedRules, lang: str) -> Markup:
    label, counts = say("edited.players", lang), range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return labelled(label, stepper("players:", edited.players.value, label, counts))


def deal_bar(edited: EditedRules, lang: str) -> Markup:
    ready = edited.readiness().level != "fault"
    start = plain_button(say("edited.start", lang), "start:", enabled=ready, main=True)
    about = say("waiting.deal_help", lang)
    return tag("div.pn-bar", players_stepper(edited, lang), start, title=about)
