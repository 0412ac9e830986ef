"""The bot with no plan."""

from random import Random

from pensionati.engine.moves.kind import Move
from pensionati.engine.view import View


def random(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the next."""
    return rng.choice(view.legal_moves())
