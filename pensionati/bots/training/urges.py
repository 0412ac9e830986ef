"""Making a seat head for a square, though the network would rather that it stayed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pensionati.bots.training.candidates import can_stay

if TYPE_CHECKING:
    from pensionati.bots.training.inputs import Observer
    from pensionati.bots.training.judging import TriedMoves
    from pensionati.engine.moves.kind import Move

PATIENT_ROUNDS = 15
_URGE_A_ROUND, _MOST_URGE = 0.025, 0.6
_HASTY_ROUND, _HASTE_A_ROUND = 30, 0.4


def impatience(observer: Observer) -> float:
    """The log odds that a seat gives up for a step to its goal, in a long game that has stalled.

    Where it pays to let another go first, four bots that know it would all wait to the end.
    """
    patience = min(PATIENT_ROUNDS, observer.start.rules.max_rounds / 3)
    overdue = observer.start.round - patience
    if overdue <= 0:
        return 0.0
    grown = _URGE_A_ROUND * overdue * (PATIENT_ROUNDS / patience)
    return min(_MOST_URGE, grown) * _stillness(observer)


def haste(observer: Observer, moves: Sequence[Move]) -> float:
    """What a finished bot adds to its impatience in a very long game.

    The network learns little about the last rounds, and would wait at the door as they ran out.
    """
    start = observer.start
    late = start.round - _HASTY_ROUND
    if late <= 0:
        return 0.0
    # Where staying put has a price, rivals wait by walking to and fro.
    hand = start.hands[observer.me] if start.referee.alters_play and start.phase == "act" else ()
    must_go = not all(can_stay(start, moves, (tile,)) for tile in hand)
    return _HASTE_A_ROUND * late * (1.0 if must_go else _stillness(observer))


def _stillness(observer: Observer) -> float:
    """From 0, if a rival has just moved their pawn, towards 1 the longer that none does."""
    return max(0.0, 1 - max(observer.habits[colour][0] for colour in observer.order[1:]))


def urged(observer: Observer, tried: TriedMoves, square: str, urge: float) -> list[float]:
    """The moves' scores, with so much more for each step nearer a square or towards opening it."""
    scores = []
    for score, span in zip(tried.scores, tried.spans, strict=True):
        after = tried.drafts[span.start].position
        route = observer.tables.streets.routes[square][after.pawns[observer.me]]
        gains = observer.gains(after, route, observer.traffic_of(after.street))
        progress = 0.3 * gains[3] + gains[-4] - route.distance - 2 * route.crossings
        scores.append(score + urge * progress)
    return scores
