"""Ending a turn by choice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Refusal, refuse
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position

END = Move("end")


class End(MoveKind):
    """Ending a turn by choice. The referee also offers it whenever nothing else is legal."""

    name = "end"
    moves_pawn, shifts_traffic = False, False
    picks = ()

    def moves(self, position: Position, tile: int) -> tuple[Move, ...]:
        return (END,) if position.tiles_used or position.rules.may_pass else ()

    def apply(self, draft: Draft, move: Move) -> None:
        if draft.before.phase == "act":
            draft.end_turn()
        else:
            draft.records.append(("passed_over", draft.who, None, (), None))

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        return None if self.moves(position, -1) else refuse("end.too_soon", who=position.to_move)

    def describe(self, deed: Deed) -> Text:
        passed = any(event.kind == "passed_over" for event in deed.events)
        return Text("question.passed_over" if passed else "end.did", who=deed.who)

    def explain(self, rules: Rules) -> Text:
        return Text("end.rule_may_pass" if rules.may_pass else "end.rule")
