"""Ways to play the rest of a turn, each judged by a network where it ends."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pensionati.bots.training.candidates import long_list, shortlist
from pensionati.bots.training.judging import next_moves, try_choices, try_moves

if TYPE_CHECKING:
    from pensionati.bots.training.inputs import Observer
    from pensionati.bots.training.network import Network
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position

    Lister = Callable[[Observer, Position, Sequence[Move]], list[Move]]

_FOLLOWED, _OF_A_FAMILY = 8, 3
"""How many first moves are followed by a second, and how many of them with one kind and tile."""
_WIDENED = 2
"""After so many of the best first moves, the whole long list of second ones is tried."""


class JudgedTurn(NamedTuple):
    score: float
    """The log odds of its worth."""
    moves: tuple[Move, ...]
    end: Position
    """Where it leads, before any draw."""

    @property
    def ends_game(self) -> bool:
        return self.end.phase == "act" and self.end.referee.verdict(self.end, False)[0]


def best_turns(network: Network, observer: Observer, legal: Sequence[Move]) -> list[JudgedTurn]:
    """The turn that begins with the trained bot's own move, and then others, the best first."""
    start = observer.start
    moves = long_list(observer, start, legal)
    tried = try_choices(network, observer, moves)
    ranked = sorted(range(len(moves)), key=tried.scores.__getitem__, reverse=True)
    usual = min(range(len(shortlist(observer, start, legal))), key=ranked.index)

    def finished(at: int, lister: Lister) -> JudgedTurn:
        first, drafts = moves[at], tried.outcomes(at)
        after = drafts[0].position
        if not (following := next_moves(observer, first, drafts)):
            return JudgedTurn(tried.scores[at], (first,), after)
        seconds = lister(observer, after, following)
        then = try_moves(network, observer, after, seconds, drafts[0].records)
        best = then.scores.index(max(then.scores))
        return JudgedTurn(
            then.scores[best], (first, seconds[best]), then.outcomes(best)[0].position
        )

    # The best way home is always offered, since the engine's count may think better of it.
    home = [at for at in ranked if tried.outcomes(at)[0].position.at_home(observer.me)]
    followed = dict.fromkeys((usual, *_varied(moves, ranked, usual), *home[:1]))
    turns = {at: finished(at, shortlist) for at in followed}
    best_so_far = sorted(turns, key=lambda at: turns[at].score, reverse=True)
    turns |= {at: finished(at, long_list) for at in {usual, *best_so_far[:_WIDENED]}}
    return [turns.pop(usual), *sorted(turns.values(), key=lambda turn: -turn.score)]


def _varied(moves: Sequence[Move], ranked: Sequence[int], usual: int) -> list[int]:
    """The best moves but for the usual one, with few that are alike."""
    families: list[object] = []
    chosen: list[int] = []
    for at in ranked:
        if at != usual and families.count(moves[at][:2]) < _OF_A_FAMILY:
            families.append(moves[at][:2])
            chosen.append(at)
            if len(chosen) == _FOLLOWED:
                break
    return chosen
