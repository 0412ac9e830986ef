"""Finding the moves that house rules make more of than their kinds say.

A hook tells only that there may be some. So moves are tried, and a rule that does nothing
changes no search.
"""

from collections.abc import Iterable, Sequence

from pensionati.bots.search.bounds import without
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
    drafts = sampled_outcomes(scorer.start, move)
    return True in [_differs(scorer, move, draft.position) for draft in drafts]


def _differs(scorer: Scorer, move: Move, after: Position) -> bool:
    start, me = scorer.start, scorer.me
    cell = move.words[-1] if move.kind in start.referee.going else start.pawns[me]
    pawns = {**start.pawns, me: cell}
    # A rider goes along with any tile that is moved.
    moved = after.pawns != pawns and any(
        at != pawns[colour] and pawns[colour] not in start.street
        for colour, at in after.pawns.items()
    )
    return (
        moved
        or after.hands != {**start.hands, me: without(start.hands[me], move.tiles)}
        or bool(after.phase != "act" and after.question and after.mugger != me)
        or scorer.income(after) != (-start.price(move) if start.referee.prices else 0)
        or (after.cash != start.cash and {**after.cash, me: 0} != {**start.cash, me: 0})
        or (cell not in scorer.travel.stops and scorer.stops_left(after) != scorer.travel.stops)
        or (cell != scorer.home and ends_game(after, me))
    )
