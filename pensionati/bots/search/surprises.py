"""Finding the moves that house rules make more of than their kinds say.

A hook tells only that there may be some. So moves are tried, and a rule that does nothing
changes no search.
"""

from collections.abc import Iterable, Sequence

from pensionati.bots.search.scorer import Scorer
from pensionati.engine.lookahead.outcomes import sampled_outcomes
from pensionati.engine.lookahead.turns import ends_game
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position


def surprising(scorer: Scorer, families: Iterable[Sequence[Move]]) -> list[Move]:
    """The first moves of a turn whose worth no bound allows for.

    One move is tried for each tile, and one for each square, victim or lane. Where that one
    surprises, so may those like it.
    """
    referee, travel = scorer.start.referee, scorer.travel
    if not (referee.reacts or referee.ends_game):
        return []
    found: list[Move] = []
    by_target: dict[object, bool] = {}
    for family in families:
        kind = family[0].kind
        if kind in travel.unfamiliar:
            continue
        for move in family[:1] if kind in travel.swaps else family:
            target = kind, move.words[-1:] if kind in referee.going else move.words
            if by_target.get(target, True) or move is family[0]:
                by_target[target] = _surprises(scorer, move)
                found += [move] * by_target[target]
    return found


def _surprises(scorer: Scorer, move: Move) -> bool:
    return any(_differs(scorer, move, it.position) for it in sampled_outcomes(scorer.start, move))


def _differs(scorer: Scorer, move: Move, after: Position) -> bool:
    start, me = scorer.start, scorer.me
    cell = move.words[-1] if move.kind in start.referee.going else start.pawns[me]
    pawns = {**start.pawns, me: cell}
    kept = tuple([tile for tile in start.hands[me] if tile not in move.tiles])
    # A rider goes along with any tile that is moved.
    moved = after.pawns != pawns and any(
        at != pawns[colour] and pawns[colour] not in start.street
        for colour, at in after.pawns.items()
    )
    return (
        moved
        or after.hands != {**start.hands, me: kept}
        or bool(after.question and after.mugger != me)
        or scorer.income(after) != -start.price(move)
        or any(after.cash.get(c) != start.cash.get(c) for c in start.players if c != me)
        or (cell not in scorer.travel.stops and scorer.stops_left(after) != scorer.travel.stops)
        or (cell != scorer.home and ends_game(after, me))
    )
