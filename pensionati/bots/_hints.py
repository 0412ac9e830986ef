"""The planner's best few moves, each with its reason in a player's words."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from pensionati.bots.checks import moves_to_choose_from
from pensionati.bots.planning.reasons import reason
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.checks import whole_number
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids
from pensionati.engine.state.view import View
from pensionati.words import check_lang

MOST_HINTS = 20


class Hint(NamedTuple):
    move: Move
    reason: str


def hints(view: View, *, lang: str = "en", count: int = 3) -> list[Hint]:
    """The best few moves for the seat to move, best first. A view always gets the same ones.

    There are fewer if few are legal or the rest are much the same.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> all(hint.move in game.legal_moves() for hint in hints(game.view()))
    True
    """
    check_lang(lang)
    count = whole_number(count, 1, MOST_HINTS, "count")
    rng = Random(0)
    moves_to_choose_from(view, rng)
    judge = Valuation(view, rng)
    found: list[Hint] = []
    seen: set[object] = set()
    for plan in best_plans(judge, rng, count=8 * count, effort=40 * count):
        (kind, tiles, words), after = plan.moves[0], plan.after
        kept = _backs(view, after.hands[view.colour])
        # Two tiles with the same back make the same hint.
        alike = {(kind, _backs(view, tiles), words), (kept, after.pawns[view.colour], plan.victims)}
        if len(found) < count and seen.isdisjoint(alike):
            seen |= alike
            found.append(Hint(plan.moves[0], reason(judge, plan).render(lang)))
    return found


def _backs(view: View, ids: Ids) -> tuple[tuple[str, int, int], ...]:
    tiles = (view.rules.deck[id] for id in ids)
    return tuple(sorted((tile.action, tile.steps or 0, tile.money) for tile in tiles))
