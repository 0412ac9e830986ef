"""Crossing at a traffic light."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.squares import why_not_on_foot, why_not_stop
from pensionati.engine.moves.walk import crossed
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.draft import Draft
    from pensionati.engine.position import Position
    from pensionati.engine.rules import Rules


class Light(MoveKind):
    name = "light"
    picks = ("tile", Pick("cell", Text("light.pick")))

    def moves(self, position: Position, tile: int) -> list[Move]:
        who, referee = position.to_move, position.referee
        return [
            referee.made_to(self.name, (tile,))[to]
            for to, _ in referee.town.lights[position.pawns[who]]
            if not position.in_the_way(who, to)
        ]

    def apply(self, draft: Draft, move: Move) -> None:
        draft.go(draft.who, move.words[0], self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        if refusal := why_not_on_foot(position):
            return refusal
        who = position.to_move
        here = position.pawns[who]
        across = [to for to, _ in position.referee.town.lights[here]]
        if not across:
            return refuse("light.no_crossing", here, who=who, cell=here)
        if move.words and move.words[0] not in across:
            return refuse("light.not_across", *move.words, cell=here, across=across)
        return why_not_stop(position, *move.words) if move.words else None

    def describe(self, deed: Deed) -> Text:
        way = deed.first("went").cells
        return Text("light.did", who=deed.who, over=crossed(way), to=way[-1], paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        return Text("light.rule")
