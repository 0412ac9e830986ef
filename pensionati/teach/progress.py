"""What has happened so far in one go at a goal. Real tries and the solver both keep it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pensionati.engine.history.events import Record
from pensionati.engine.lookahead.turns import turn_ended
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position


class Progress(NamedTuple):
    """A go is the rest of the learner's turn, or their one answer if they are asked for one."""

    start: Position
    position: Position
    held: frozenset[int]
    """The learner's tiles that owe nothing to a draw."""
    own: tuple[Move, ...] = ()
    others: tuple[Move, ...] = ()
    drew: frozenset[str] = frozenset()
    """Whoever has drawn a tile."""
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

    def informed(self) -> Progress:
        """The same, once the learner has had a look at their hand."""
        return self._replace(held=frozenset(self.position.hands[self.learner]))

    def after(self, move: Move, position: Position, records: Sequence[Record]) -> Progress:
        start, before, held, own, others, drew, turn_over = self
        learner = start.to_move
        if before.to_move == learner:
            own += (move,)
            held = held.difference(move.tiles)
        else:
            others += (move,)
        turn_over = turn_over or start.phase != "act" or turn_ended(position, records)
        for kind, who, tile, _, _ in records:
            if kind == "drew" and who:
                drew |= {who}
            elif kind == "lost" and who == learner:
                held -= {tile}
        return Progress(start, position, held, own, others, drew, turn_over)
