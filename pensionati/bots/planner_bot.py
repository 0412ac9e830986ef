"""The bot that plays to win."""

from random import Random

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View


def planner(view: View, rng: Random) -> Move:
    """Plan the whole turn, and make the first move of the plan with the best chance of winning.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.

    >>> from pensionati import Game
    >>> move = planner(Game(seed=7).view(), Random(0))
    """
    moves = moves_to_choose_from(view, rng)
    if len(moves) == 1:
        return moves[0]
    return best_plans(Valuation(view, rng), rng)[0].moves[0]
