"""Two players who do not try to win: one gives a house rule its chance, and one ends the game.

Neither looks ahead, which under some house rules costs a bot a hundred times as much.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS

_RARE = 3
"""A sort of move that has been made fewer times than this is made whenever it can be."""
_TRAVELS = 0.5
"""How often it takes a step towards a place when it could do something else."""


class Explorer:
    """Favours the moves that have been made least, and calls at each marked place in turn."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._made: Counter[tuple[str, ...]] = Counter()
        self._visits: Counter[str] = Counter()

    def choose(self, position: Position, moves: Sequence[Move], hurries: bool) -> Move:
        """One who ``hurries`` heads for home, and stops only for a move that is still rare."""
        rng = self._rng
        if not hurries:
            home = (position.home(position.to_move),)
            moves = [move for move in moves if move.words[-1:] != home] or moves
        sorts: dict[tuple[str, ...], list[Move]] = {}
        for move in moves:
            sorts.setdefault(_sort(position, move), []).append(move)
        rare = [sort for sort in sorts if self._made[sort] < _RARE]
        if not rare and hurries:
            return hurry(position, moves, rng)
        if not rare and rng.random() < _TRAVELS and (step := self._step(position, moves)):
            return step
        among = rare or list(sorts)
        (sort,) = rng.choices(among, [1 / (1 + self._made[it]) for it in among])
        self._made[sort] += 1
        # Two tiles are looked at, so that those with a rare action tend to stay in the hand.
        pair = rng.choices(sorts[sort], k=2)
        return max(pair, key=lambda move: self._plays(position, move))

    def _plays(self, position: Position, move: Move) -> int:
        return sum(self._made[position.referee.tiles[id].action,] for id in move.tiles)

    def _step(self, position: Position, moves: Sequence[Move]) -> Move | None:
        referee, who = position.referee, position.to_move
        going = [move for move in moves if move.kind in referee.going]
        if not going:
            return None
        here = position.pawns[who]
        marked = [mark.spot.split()[0] for mark in referee.places.marks]
        if position.goal(who) != (home := position.home(who)):
            marked.append(home)  # To see what the rule does about one who comes too soon.
        places = [cell for cell in marked if cell in referee.town.kind and cell != here]
        # A rule may have a square in mind that it does not mark, so any will do at times.
        if not places or self._rng.random() < _TRAVELS / 2:
            fresh = [move for move in going if not self._visits[move.words[-1]]]
            target = self._rng.choice(fresh).words[-1] if fresh else position.goal(who)
        else:
            target = min(places, key=lambda it: (self._visits[it], position.distance(here, it)))
        best = min(going, key=lambda move: position.distance(move.words[-1], target))
        end = best.words[-1]
        if position.distance(end, target) >= position.distance(here, target):
            return None
        self._visits[end] += 1
        return best


def hurry(position: Position, moves: Sequence[Move], rng: Random) -> Move:
    """Go nearer to the goal, or else change the traffic."""
    referee, who = position.referee, position.to_move
    goal, here = position.goal(who), position.pawns[who]
    going = [move for move in moves if move.kind in referee.going]
    if going:
        best = min(going, key=lambda move: position.distance(move.words[-1], goal))
        if position.distance(best.words[-1], goal) < position.distance(here, goal):
            return best
    own = referee.passable[who]
    useful = [it for it in moves if it.kind in referee.traffic and own.intersection(it.tiles)]
    return rng.choice(useful or moves)


def _sort(position: Position, move: Move) -> tuple[str, ...]:
    """A rule may treat each victim of a mugging, or each answer to a question, otherwise."""
    if move.words and (position.phase != "act" or move.words[0] in COLOURS):
        return move.kind, move.words[0]
    return (move.kind,)
