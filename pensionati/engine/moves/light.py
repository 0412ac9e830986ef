"""Crossing at a traffic light."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.squares import to_free_squares, why_not_on_foot, why_not_stop
from pensionati.engine.moves.walk import crossed
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position


class Light(MoveKind):
    """A ``light`` tile takes the pawn over one crossing, open or not."""

    name = "light"
    moves_pawn, shifts_traffic = True, False
    picks = ("tile", Pick("cell", Text("light.pick")))

    def moves(self, position: Position, tile: int) -> Iterable[Move]:
        moves = position.referee.lights[self.name, tile, position.pawns[position.to_move]]
        if position.referee.forbids_step:
            moves = tuple(move for move in moves if not self._why_barred(position, *move.words))
        return moves if position.rules.shared_squares else to_free_squares(position, moves)

    def apply(self, draft: Draft, move: Move) -> None:
        draft.go(draft.who, move.words[0], self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        if refusal := why_not_on_foot(position):
            return refusal
        who = position.to_move
        here = position.pawns[who]
        across = position.referee.town.across[here]
        if not across:
            return refuse("light.no_crossing", here, who=who, cell=here)
        if move.words and move.words[0] not in across:
            return refuse("light.not_across", *move.words, cell=here, across=across)
        if not move.words:
            return None
        return why_not_stop(position, *move.words) or self._why_barred(position, *move.words)

    def _why_barred(self, position: Position, to: str) -> Refusal | None:
        who = position.to_move
        return position.referee.why_barred(position, who, (position.pawns[who], to))

    def describe(self, deed: Deed) -> Text:
        way = deed.first("went").cells
        return Text("light.did", who=deed.who, over=crossed(way), to=way[-1], paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        return Text("light.rule")
