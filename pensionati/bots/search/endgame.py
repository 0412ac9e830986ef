"""Whether going home would win, found by letting the engine count many possible games."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from random import Random

from pensionati.bots.search.answers import likely_answer
from pensionati.engine.lookahead.turns import play_on
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count

_ROUNDS_PLAYED_OUT = 2
"""A house rule may keep the game going after an arrival."""


def chance_at_the_count(guesses: Sequence[Position], moves: Sequence[Move], seed: int) -> float:
    """The share of some possible positions in which these moves lead to a win."""
    rng, me = Random(seed), guesses[0].to_move
    return fsum(share(_play_out(guess, moves, rng), me) for guess in guesses) / len(guesses)


def share(position: Position, colour: str) -> float:
    """A player's share of the win if the count were now."""
    winners = count(position).winners
    return (colour in winners) / max(1, len(winners))


def _play_out(start: Position, moves: Sequence[Move], rng: Random) -> Position:
    planned, kinds = list(moves), start.referee.kinds
    surprised = bool(start.rules.house_rules)

    def choose(position: Position) -> Move:
        nonlocal surprised
        while position.to_move == start.to_move and planned:
            if position.question and kinds[planned[0].kind].phase != position.phase:
                break
            move = planned.pop(0)
            if not surprised or move in position.referee.legal_moves(position):
                return move
        surprised = True
        return _before_the_count(position)

    return play_on(start, choose, rng, _ROUNDS_PLAYED_OUT)


def _before_the_count(position: Position) -> Move:
    """What someone does who knows that the count is coming: parry, and give up the least."""
    if position.question:
        return likely_answer(position)
    tiles, price = position.referee.tiles, position.price
    moves = position.legal_moves()
    return min(moves, key=lambda move: price(move) + sum([tiles[id].money for id in move.tiles]))
