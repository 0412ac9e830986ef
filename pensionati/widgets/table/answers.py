"""Under a house rule's question: the options that are neither in the hand nor on the board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.stores import LOOT, SHARED, store_of
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.table.picking import picks_of
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.hand_panel import HandPanel

_MANY = 20
"""With more options than this, a field narrows them down."""


def answers(panel: HandPanel) -> Markup | None:
    """The tiles on offer, by where they lie, and then a button for each word."""
    decision = panel.table.decision
    position, options = decision.position, decision.options
    stores: dict[str, list[Markup]] = {}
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
    words = [panel.move_button(move) for move in _worded(panel)]
    if not (groups or words):
        return None
    many = len(words) + sum(map(len, stores.values())) > _MANY
    find = panel.say("answers.find")
    return tag(
        "div.pn-answers",
        tag("input.pn-find", type="text", placeholder=find, aria_label=find) if many else None,
        tag("div.pn-options", groups, tag("div.pn-words-row", words) if words else None),
    )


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
        return position.referee.title(store)
    if store in position.street:
        return Text("answers.street", cell=store)
    if store in SHARED:
        return Text(f"answers.{store}")
    key = "answers.loot" if store.startswith(LOOT) else "answers.hand"
    return Text(key, who=store.removeprefix(LOOT))
