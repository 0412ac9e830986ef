"""Pushing a tile into a lane."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import ANY_TILE, Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.state.tiles import Tile, front_of, name_tile
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position


class Push(MoveKind):
    """Any tile enters a lane at one end, and the tile at the other end falls out."""

    name = "push"
    moves_pawn, shifts_traffic = False, True
    picks = ("tile", Pick("lane", Text("push.pick")))

    def action(self, rules: Rules) -> str:
        return ANY_TILE

    def moves(self, position: Position, tile: int) -> Sequence[Move]:
        return self.moves_of(position, (tile,))

    def moves_of(self, position: Position, hand: tuple[int, ...]) -> list[Move]:
        referee = position.referee
        made = referee.pushes
        moves: list[Move] = []
        for tile in hand:
            moves += made[tile]
        if referee.lane_ends.isdisjoint(position.pawns.values()):
            return moves
        return self._keep_riders_on(position, moves)

    def _keep_riders_on(self, position: Position, moves: list[Move]) -> list[Move]:
        barred = {end for end in position.referee.town.lanes if self._falls_off(position, end)}
        return [move for move in moves if move.words not in barred]

    def spend(self, draft: Draft, move: Move) -> None:
        """The tile is not spent: it goes onto the board."""

    def apply(self, draft: Draft, move: Move) -> None:
        draft.push(move.tiles[0], draft.position.referee.town.lanes[move.words])

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        if not move.words:
            return None
        lanes = position.referee.town.lanes
        cell, direction = move.words
        if move.words not in lanes:
            ends = [" ".join(end) for end, lane in lanes.items() if cell in lane]
            key = "push.wrong_end" if ends else "push.no_lane"
            ends = ends or [" ".join(end) for end in lanes]
            return refuse(key, cell, cell=cell, direction=direction, ends=ends)
        if rider := self._falls_off(position, move.words):
            last = position.pawns[rider]
            return refuse("push.rider", last, rider=rider, cell=last)
        return None

    def describe(self, deed: Deed) -> Text:
        entered, fell = deed.first("pushed").tile, deed.first("fell")
        return Text(
            "push.did",
            who=deed.who,
            entered=name_tile(front_of(entered)),
            cell=deed.words[0],
            direction=deed.words[1],
            fell=name_tile(front_of(fell.tile)),
            last=fell.cells[0],
        )

    def explain(self, rules: Rules) -> Text:
        return Text.join([Text("push.rule"), Text(f"push.rule_{rules.rider_pushed_off}")])

    def suits(self, position: Position, tile: Tile, words: tuple[str, ...]) -> bool:
        return bool(words)

    def _falls_off(self, position: Position, end: tuple[str, ...]) -> str | None:
        if position.rules.rider_pushed_off == "wrap":
            return None
        return position.rider(position.referee.town.lanes[end][-1])
