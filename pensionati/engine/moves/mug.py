"""Mugging, and the victim's two answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.questions import DEFEND
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position

YIELD = Move("yield")


class Mug(MoveKind):
    """A ``mug`` tile attacks a rival who faces a vehicle of the mugger's colour."""

    name = "mug"
    moves_pawn, shifts_traffic = False, False
    picks = ("tile", Pick("player", Text("mug.pick")))

    def moves(self, position: Position, tile: int) -> list[Move]:
        moves = []
        for victim in position.referee.victims(position, position.to_move):
            if not self._why_spared(position, victim):
                moves.append(Move(self.name, (tile,), (victim,)))
        return moves

    def apply(self, draft: Draft, move: Move) -> None:
        (victim,), before = move.words, draft.before
        draft.attack(
            victim, before.referee.getaway(before, draft.who, before.pawns[victim], victim)
        )

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        if not move.words:
            anyone = self.moves(position, move.tiles[0])
            return None if anyone else refuse("mug.nobody", who=position.to_move)
        who, (victim,) = position.to_move, move.words
        if victim == who:
            return refuse("mug.oneself", who=who)
        return self._why_spared(position, victim) or position.referee.why_not_mug(
            position, who, victim, position.pawns[victim]
        )

    def _why_spared(self, position: Position, victim: str) -> Refusal | None:
        if not position.hands[victim]:
            return refuse("mug.empty_hand", victim=victim)
        limit = position.hand_limit(victim)
        least = position.referee.limit(position, victim, "min_hand", position.rules.min_hand)
        if limit <= least:
            return refuse("mug.min_hand", victim=victim, limit=limit, least=least)
        return None

    def describe(self, deed: Deed) -> Text:
        attack = deed.first("attacked")
        square, *via = attack.cells
        key = "mug.did_from" if via else "mug.did"
        return Text(key, who=deed.who, victim=attack.detail, square=square, via=via, paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        parts = [Text("mug.rule")]
        if not rules.referee.forbids_mug:
            parts.append(Text("mug.rule_anywhere"))
        if rules.police_range:
            parts.append(Text("mug.rule_police", range=rules.police_range))
        if rules.min_hand:
            parts.append(Text("mug.rule_min_hand", least=rules.min_hand))
        return Text.join(parts)


class Cane(MoveKind):
    """A victim spends a ``cane`` tile, and loses nothing."""

    name = "cane"
    moves_pawn, shifts_traffic = False, False
    phase = DEFEND.name
    picks = ("tile",)

    def moves(self, position: Position, tile: int) -> tuple[Move]:
        return (Move(self.name, (tile,)),)

    def apply(self, draft: Draft, move: Move) -> None:
        draft.parry()
        if draft.position.rules.cane_refill == "at_once":
            draft.refill(draft.who)

    def describe(self, deed: Deed) -> Text:
        return Text("cane.did", who=deed.who, mugger=deed.first("parried").detail, paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        return Text.join([Text("cane.rule"), Text(f"cane.rule_{rules.cane_refill}")])


class Yield(MoveKind):
    """A victim loses a random tile, and their hand limit falls by one."""

    name = "yield"
    moves_pawn, shifts_traffic = False, False
    phase = DEFEND.name
    picks = ()

    def moves(self, position: Position, tile: int) -> tuple[Move]:
        return (YIELD,)

    def apply(self, draft: Draft, move: Move) -> None:
        to = draft.position.rules.mugged_tile
        draft.lose(draft.who, to=str(draft.before.mugger) if to == "mugger" else to, for_good=True)

    def describe(self, deed: Deed) -> Text:
        for event in deed.events:
            if event.kind == "lost":
                key = f"yield.did_{event.detail if event.detail in ('bag', 'box') else 'loot'}"
                return Text(key, who=deed.who, tile=name_tile(event.tile), mugger=event.detail)
        return Text("yield.did_nothing", who=deed.who)

    def explain(self, rules: Rules) -> Text:
        return Text.join([Text("yield.rule"), Text(f"yield.rule_{rules.mugged_tile}")])
