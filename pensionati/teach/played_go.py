"""A learner's go played out in a game of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.teach.progress import Progress
from pensionati.teach.solver import Solver
from pensionati.words import Text


class PlayedGo:
    """A go as a lesson would play it, with the same draws and the same replies."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.game, self.progress = Game.starting_at(start, 0), Progress.begin(start)

    @classmethod
    def by(cls, solver: Solver, choose: Callable[[PlayedGo], Move | None]) -> PlayedGo:
        """Played until it is over, or until the learner has no more to say and need not."""
        go = cls(solver.start)
        while not solver.is_over(go.progress):
            if go.game.to_move != solver.learner:
                go.play(solver.reply(go.progress))
            elif move := choose(go):
                go.play(move)
            elif go.progress.unsettled:
                go.play(go.game.legal_moves()[0])
            else:
                break
        return go

    @classmethod
    def following(cls, solver: Solver, plan: Iterable[Move]) -> PlayedGo:
        left = list(plan)
        return cls.by(
            solver, lambda go: left.pop(0) if left and left[0] in go.game.legal_moves() else None
        )

    def play(self, move: Move) -> None:
        entry = self.game.play(move)
        self.progress = self.progress.after(move, entry.position, entry.records)

    @property
    def own_moves(self) -> list[tuple[Position, Move, Entry]]:
        """Each of the learner's moves, with the position before it and its entry."""
        return [
            (entry.parent.position, entry.move, entry)
            for entry in self.game.history
            if entry.parent and entry.move and entry.who == self.progress.learner
        ]

    def told(self, *, in_full: bool = False) -> Text:
        """The learner's moves, and if ``in_full`` what came of each."""
        seen = (entry.seen_by(self.progress.learner) for *_, entry in self.own_moves)
        return Text.join(it.text() if in_full else it.headline() for it in seen)

    @property
    def gain(self) -> int:
        """How much more cash the learner has than at the start."""
        who = self.progress.learner
        return self.progress.position.cash.get(who, 0) - self.start.cash.get(who, 0)
