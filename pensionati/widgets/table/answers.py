"""Under a house rule's question: its open piles, and the options not in hand or on the board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.drawing.figures.visible import pile_title
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.parts import EVERYONE
from pensionati.engine.state.position import Position
from pensionati.engine.state.stores import LOOT, SHARED, store_of
from pensionati.widgets.core.cards import card
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.table.picking import picks_of
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.hand_panel import HandPanel

_MANY = 20
"""With more options than this, a field narrows them down."""


def answers(panel: HandPanel) -> Markup | None:
    """The tiles in view and on offer, by where they lie, and then a button for each word."""
    decision = panel.table.decision
    position, options = decision.position, decision.options if panel.table.at_hand else {}
    offered = {id for move in options for id in move.tiles}
    stores = {
        key: [
            card(panel.surface, position.referee.tiles[id], panel.table.lang)
            for id in position.piles[key].value
            if id not in offered
        ]
        for key in _open_piles(position)
    }
    for id in (id for move in options for id in move.tiles):
        if (store := store_of(position, id)) != position.to_move:
            stores.setdefault(store, []).append(panel.tile_button(position.referee.tiles[id]))
    groups = [
        tag(
            "div.pn-store",
            tag("div.pn-note", _title(position, store).render(panel.table.lang)),
            tag("div.pn-hand", cards),
        )
        for store, cards in stores.items()
    ]
    words = [panel.move_button(move) for move in _worded(panel) if move in options]
    if not (groups or words):
        return None
    many = len(words) + len(offered - set(position.hands[position.to_move])) > _MANY
    find = panel.say("answers.find")
    return tag(
        "div.pn-answers",
        tag("input.pn-find", type="text", placeholder=find, aria_label=find) if many else None,
        tag("div.pn-options", groups, tag("div.pn-words-row", words) if words else None),
    )


def _open_piles(position: Position) -> list[str]:
    """Those of the rule that asks which everyone sees, and which are nobody's own."""
    rule = position.question and position.question.rule
    return [
        key
        for key, pile in sorted(position.piles.items())
        if pile.seen_by == EVERYONE and key.rpartition(".")[0] == rule
    ]


def _worded(panel: HandPanel) -> Iterator[Move]:
    """A cell or a lane is lit on the board, and needs a button only for a label of its own."""
    decision = panel.table.decision
    for move, label in decision.options.items():
        if not move.tiles:
            what, _, spot = "".join(picks_of(decision.position, move)).partition(":")
            if what not in ("cell", "lane") or str(label).lower() != spot:
                yield move


def _title(position: Position, store: str) -> Text:
    if store in position.piles:
        return pile_title(position, store)
    if store in position.street:
        return Text("answers.street", cell=store)
    if store in SHARED:
        return Text(f"answers.{store}")
    key = "answers.loot" if store.startswith(LOOT) else "answers.hand"
    return Text(key, who=store.removeprefix(LOOT))
