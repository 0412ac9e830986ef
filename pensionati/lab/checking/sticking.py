"""Games that go nowhere: a turn with no end, and a player who can only pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.rules.rules import Rules
from pensionati.lab.checking.faults import FaultLog, Scene
from pensionati.words import Text

LONG_TURN = 40
"""After so many decisions in a turn a player in a hurry plays at random, to find any way out."""
_ENDLESS_TURN = 300
_ENDLESS_ROUND = 30
"""In turns."""
_REPEATS = 50
_PASSES = 5
"""Missing a turn or two may well be the rule's purpose."""


class StickWatch:
    """Follows one game."""

    def __init__(self, others: Rules, log: FaultLog) -> None:
        self._others, self._log = others, log
        self._round = self._in_round = self.in_turn = 0
        self._turn_began: Scene | None = None
        self._passes: Counter[str] = Counter()
        self._first_pass: dict[str, Scene] = {}

    def is_stuck(self, scene: Scene) -> bool:
        """Count a decision. True if the game is not worth playing on."""
        position = scene.entry.position
        if position.round != self._round:
            self._round, self._in_round = position.round, 0
        if not self._turn_began or any(record[0] == "turn" for record in scene.entry.records):
            self._turn_began, self.in_turn = scene, 0
            self._in_round += 1
        self.in_turn += 1
        if self.in_turn > _ENDLESS_TURN:
            key = "check.stuck.question" if position.question else "check.stuck.turn"
            text = Text(key, n=_ENDLESS_TURN, name=position.phase)
            self._log.add("stuck", "problem", text, self._turn_began)
        elif self._in_round > _ENDLESS_ROUND:
            text = Text("check.stuck.round", n=_ENDLESS_ROUND)
            self._log.add("stuck", "problem", text, self._turn_began)
        else:
            return False
        return True

    def count_pass(self, scene: Scene, moves: Sequence[Move], usual: Sequence[Move]) -> None:
        """``usual`` are the moves that would be legal without the rule."""
        position = scene.entry.position
        if position.phase != "act" or position.tiles_used:
            return
        who = position.to_move
        would_hold_tiles = not position.hands[who] and position.under(self._others).hand_limit(who)
        if tuple(moves) != (END,) or not (len(usual) > 1 or would_hold_tiles):
            self._passes[who] = 0
            return
        self._passes[who] += 1
        if self._passes[who] == 1:
            self._first_pass[who] = scene
        elif self._passes[who] == _PASSES:
            text = Text("check.stuck.passes", n=_PASSES)
            self._log.add("stuck", "problem", text, self._first_pass[who])


def look_for_free_move(scene: Scene, log: FaultLog, rng: Random) -> None:
    """Whether the scene's kind of move can be made over and over, with the turn going nowhere."""
    start = position = scene.entry.position
    assert scene.move
    kind = scene.move.kind
    for _ in range(_REPEATS):
        again = [move for move in position.legal_moves() if move.kind == kind]
        if not again or (position.round, position.turn) != (start.round, start.turn):
            return
        position = position.after(rng.choice(again), rng)
    log.add("stuck", "undecided", Text("check.stuck.free_move", name=kind, n=_REPEATS), scene)
