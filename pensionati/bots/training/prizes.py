"""Squares that pay, found by asking the engine what a step onto each would bring."""

from __future__ import annotations

from collections.abc import Iterable

from pensionati.engine.lookahead.outcomes import sampled_outcomes
from pensionati.engine.lookahead.probes import placed, turn_with
from pensionati.engine.lookahead.turns import tiles_for
from pensionati.engine.state.position import Position

_MOST_SQUARES = 6


def prize_at(position: Position, colour: str, square: str) -> float:
    """What a player would gain by walking onto a square now, over what the walk alone costs."""
    referee, town = position.referee, position.referee.town
    beside = next((to for to, over in town.steps[square] if not over and to != town.home), None)
    for kind in referee.kinds.values() if beside else ():
        if kind.moves_pawn and kind.shifts_traffic is False and kind.phase == "act":
            for tile in tiles_for(referee, kind)[:1]:
                probe = placed(turn_with(position, colour, tile), colour, beside or square)
                for move in kind.moves(probe, tile):
                    if move.words[-1] == square:
                        drafts = sampled_outcomes(probe, move)
                        after = sum(draft.position.money(colour) for draft in drafts) / len(drafts)
                        before = placed(probe, colour, square).money(colour)
                        return after - before + referee.tiles[tile].money + probe.price(move)
    return 0.0


def squares_that_may_pay(dealt: Position) -> tuple[str, ...]:
    """Those that pay most at the start of a game, then those that the board marks."""
    referee = dealt.referee
    squares = referee.town.sidewalks
    prizes = {at: prize_at(dealt, dealt.turn, at) if referee.reacts else 0.0 for at in squares}
    usual = sorted(prizes.values())[len(prizes) // 2]
    paying = sorted((at for at in prizes if prizes[at] > max(0, usual)), key=lambda at: -prizes[at])
    marked = [mark.spot for mark in referee.places.marks if mark.spot in prizes]
    return tuple(dict.fromkeys([*paying, *marked]))[:_MOST_SQUARES]


def best_prize(position: Position, colour: str, squares: Iterable[str]) -> tuple[str, float] | None:
    """Of some squares, the one that would pay a player most for its distance, and how much."""
    best, most = None, 0.0
    for square in squares if position.referee.reacts else ():
        if (prize := prize_at(position, colour, square)) > 0:
            worth = prize / (4 + position.distance(position.pawns[colour], square))
            if worth > most:
                best, most = (square, prize), worth
    return best
