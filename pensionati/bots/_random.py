"""The bot with no plan."""

from random import Random

from pensionati.bots.checks import moves_to_choose_from
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View


def random(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = moves_to_choose_from(view, rng)
    return rng.choice(moves)
