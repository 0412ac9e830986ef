"""What has happened so far in one go at a goal. Real tries and the solver both keep it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pensionati.engine.history.events import Record
from pensionati.engine.lookahead.turns import turn_ended
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.variants.differences import house_question


class Progress(NamedTuple):
    """A go is the rest of the learner's turn, or their one answer if they are asked for one."""

    start: Position
    position: Position
    held: frozenset[int]
    """The learner's tiles that owe nothing to a draw."""
    own: tuple[Move, ...] = ()
    others: tuple[Move, ...] = ()
    drew: frozenset[str] = frozenset()
    """Whoever has drawn a tile, or been given one."""
    turn_over: bool = False

    @classmethod
    def begin(cls, start: Position) -> Progress:
        return cls(start, start, frozenset(start.hands[start.to_move]))

    @property
    def learner(self) -> str:
        return self.start.to_move

    @property
    def riding(self) -> bool:
        return self.position.pawns[self.learner] in self.position.street

    @property
    def unsettled(self) -> bool:
        """Whether a move waits on an answer: a mugging does, and so does a walk that is held up."""
        return bool(self.position.question) and not self.position.between_turns

    def informed(self) -> Progress:
        """The same, once the learner has had a look at their hand."""
        return self._replace(held=frozenset(self.position.hands[self.learner]))

    def after(self, move: Move, position: Position, records: Sequence[Record]) -> Progress:
        start, before, held, own, others, drew, turn_over = self
        learner = start.to_move
        if before.to_move == learner:
            own += (move,)
            # An answer may name a tile and leave it in the hand.
            held = held.difference(() if house_question(before) else move.tiles)
        else:
            others += (move,)
        turn_over = turn_over or start.phase != "act" or turn_ended(position, records)
        for kind, who, tile, _, detail in records:
            if kind == "drew" and who:
                drew |= {who}
            elif kind in ("lost", "spent") and who == learner:
                held -= {tile}
            elif kind in ("put", "dealt"):
                held -= {tile}
                drew |= {detail["to"]}.intersection(start.players)
        return Progress(start, position, held, own, others, drew, turn_over)
