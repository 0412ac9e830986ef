"""Calling a police car to another cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.state.tiles import name_front
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position


class Police(MoveKind):
    """A ``police`` tile swaps a police car with another tile on the street."""

    name = "police"
    moves_pawn, shifts_traffic = False, True
    picks = ("tile", Pick("cell", Text("police.pick_car")), Pick("cell", Text("police.pick_other")))

    def moves(self, position: Position, tile: int) -> list[Move]:
        referee = position.referee
        moves: list[Move] = []
        for car in referee.police_cells(position):
            moves += referee.swaps[tile, car]
        return moves

    def spend(self, draft: Draft, move: Move) -> None:
        draft.spend(move.tiles[0], to_bag=True)

    def apply(self, draft: Draft, move: Move) -> None:
        draft.shift(move.words)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        cars = position.referee.police_cells(position)
        if not cars:
            return refuse("police.none")
        for cell in move.words:
            if cell not in position.street:
                return refuse("police.not_street", cell, cell=cell)
        if move.words and (first := move.words[0]) not in cars:
            there = name_front(position.tile_at(first))
            return refuse("police.not_police", first, cell=first, there=there, cars=cars)
        if len(set(move.words)) < len(move.words):
            return refuse("police.same_cell", move.words[0])
        return None

    def describe(self, deed: Deed) -> Text:
        car, other = deed.words
        return Text("police.did", who=deed.who, car=car, other=other, paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        return Text("police.rule")
