"""The bot that stays out of harm's way, improves its hand and mugs."""

from random import Random

from pensionati.engine.moves.kind import Move
from pensionati.engine.view import View


def camper(view: View, rng: Random) -> Move:
    """Stay put, trade poor tiles for new ones, and mug whoever can be mugged."""
    deck = view.rules.deck
    mean = sum(tile.money for tile in deck) / len(deck)

    def worth(move: Move) -> tuple[int, float]:
        rank = {"cane": 2, "mug": 2, "push": 1, "end": 1}.get(move.kind, 0)
        return rank, sum(mean - deck[tile].money for tile in move.tiles)

    moves = list(view.legal_moves())
    rng.shuffle(moves)
    return max(moves, key=worth)
