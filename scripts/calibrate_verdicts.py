"""A small town, a cheap bot and some planted flaws, for trials in which the truth is known."""

from dataclasses import dataclass
from random import Random

from pensionati import HouseRule, Move, Rules, make_town
from pensionati.engine.state.view import View
from pensionati.variants.decks import changed

PLAYERS = 3
RED_BONUS = 60

SMALL = Rules(board=make_town(3, 2), max_rounds=20)


def stroller(view: View, rng: Random) -> Move:
    """Mostly the move that gets nearest home. Otherwise a random kind of move."""
    far = view.rules.town.distance_home
    kinds: dict[str, list[Move]] = {}
    for move in view.legal_moves():
        kinds.setdefault(move.kind, []).append(move)
    going = [move for kind in ("walk", "light", "taxi") for move in kinds.get(kind, ())]
    best = min(going, key=lambda move: far.get(move.words[-1], 99), default=None)
    if best and far.get(best.words[-1], 99) < far.get(view.pawns[view.colour], 99):
        return best
    others = [kind for kind in kinds if kind not in ("walk", "light", "taxi", "end")]
    return rng.choice(kinds[rng.choice(others or list(kinds))])


@dataclass(frozen=True)
class RedIsRich(HouseRule):
    """Red has more money at the count."""

    def money(self, position, colour, money):
        return money + RED_BONUS * (colour == "red")


def _with(field: str, old: str, new: str) -> Rules:
    tiles = [tile for tile in SMALL.deck if getattr(tile, field) == old]
    return SMALL.replace(deck=changed(SMALL.deck, tiles, field, new))


FLAWS = {
    "a favoured colour": (SMALL.replace(house_rules=[RedIsRich()]), "colour:red"),
    # With no police car to move, a police tile is good for nothing.
    "a useless tile": (_with("vehicle", "police", "car"), "tile:police"),
    # Only a walk can enter the home.
    "an unreachable end": (_with("action", "walk", "light"), "unfinished"),
}
