"""Whether going home would win, found by letting the engine count many possible games."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.turn import advance
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count

_ROUNDS_PLAYED_OUT = 2


def ends_game(position: Position, colour: str) -> bool:
    """Whether the game is over, or at least this player's part in it."""
    referee = position.referee
    if position.pawns[colour] == referee.town.home:
        return True
    return bool(referee.ends_game) and referee.verdict(position, False)[0]


def chance_at_the_count(worlds: Sequence[Position], moves: Sequence[Move], seed: int) -> float:
    """The share of some possible positions in which these moves lead to a win."""
    rng, me = Random(seed), worlds[0].to_move
    return sum(share(_play_out(world, moves, rng), me) for world in worlds) / len(worlds)


def share(position: Position, colour: str) -> float:
    """A player's share of the win if the count were now."""
    winners = count(position).winners
    return (colour in winners) / max(1, len(winners))


def _play_out(position: Position, moves: Sequence[Move], rng: Random) -> Position:
    referee, me, last_round = (
        position.referee,
        position.to_move,
        position.round + _ROUNDS_PLAYED_OUT,
    )
    planned, surprised = list(moves), bool(referee.rules.house_rules)
    # A house rule may keep the game going after an arrival.
    while position.phase != "over" and position.round < last_round:
        if position.to_move == me and planned:
            move = planned.pop(0)
            if surprised and move not in referee.legal_moves(position):
                continue
        else:
            move, surprised = _before_the_count(position), True
        position = advance(position, move, rng).position
    return position


def _before_the_count(position: Position) -> Move:
    """What someone does who knows that the count is coming: parry, and give up the least."""
    tiles = position.referee.tiles
    moves = position.referee.legal_moves(position)
    if position.phase == "defend":
        return max(moves, key=lambda move: len(move.tiles))
    return min(moves, key=lambda move: sum([tiles[id].money for id in move.tiles]))
