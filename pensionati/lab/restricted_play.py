"""The house rule with which a question finds out what something is worth to a player."""

from __future__ import annotations

from dataclasses import dataclass

from pensionati.engine.moves.kind import Move
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS
from pensionati.words import Text

RESTRICTED = COLOURS[0]
"""The first player is chosen at random, so this colour has every seat in turn."""
STOP = "stop:"


@dataclass(frozen=True)
class RestrictedPlay(HouseRule):
    """One colour may not make one kind of move, or with ``stop:a2`` may not stop on that square.

    Since it is a rule, bots plan around it.
    """

    colour: str
    kind: str

    title = Text("verdict.worth.rule")
    summary = Text("verdict.worth.rule_summary")

    def describe(self) -> Text:
        if self.kind.startswith(STOP):
            square = self.kind.removeprefix(STOP)
            return Text("verdict.worth.rule_square", colour=self.colour, square=square)
        return super().describe()

    def why_not_move(self, position: Position, move: Move) -> Text | None:
        if position.to_move != self.colour:
            return None
        stops_there = move.words and self.kind == STOP + move.words[-1]
        return self.describe() if move.kind == self.kind or stops_there else None


def forbidding(rules: Rules, kind: str) -> Rules:
    return rules.replace(house_rules=[*rules.house_rules, RestrictedPlay(RESTRICTED, kind)])
