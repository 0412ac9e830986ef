"""Named sets of rules. docs/findings.md says what each achieves."""

from functools import cache

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import Deck, default_deck
from pensionati.variants.decks import recounted, repainted
from pensionati.variants.small import FineLatecomers, StolenCars
from pensionati.words import Text

PRESETS = ("as_written", "balanced", "mended")

_FREE_STEPS = {2: 9, 3: 6, 4: 4, 5: 3, 6: 2}
"""With more rivals, whoever gets home needs a larger lead over them."""
_RIDE_FACTOR = {2: 4, 3: 4, 4: 3, 5: 2, 6: 2}
"""With more players somebody is sure to find a ride, which would end the game too soon."""


def preset(name: str, *, players: int = 4) -> Rules:
    """One of the named sets of rules.

    Args:
        name: ``"as_written"``; ``"mended"``, for the rules that mend their main faults; or
            ``"balanced"``, for an earlier attempt at that with two changes.
        players: How many will play. Some numbers of the mended rules depend on it.

    >>> preset("as_written") == Rules()
    True
    >>> preset("mended", players=2).mugged_tile
    'mugger'
    """
    name = one_of(name, list(PRESETS), Text("preset.a_name"))
    players = whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")
    if name == "mended":
        return _mended(players)
    return Rules(ride_factor=4, arrival_bonus=90) if name == "balanced" else Rules()


@cache
def _mended_deck() -> Deck:
    """In each colour two cars become taxis and two buses, and the mug tile is doubled."""
    return recounted(repainted(repainted(default_deck(), "taxi", 18), "bus", 18), "mug", 15)


def _mended(players: int) -> Rules:
    rules = Rules(
        ride_factor=_RIDE_FACTOR[players],
        mugged_tile="mugger",
        final_refill=True,
        deck=_mended_deck(),
        house_rules=[FineLatecomers(30, _FREE_STEPS[players]), StolenCars()],
    )
    # Two players seldom rob each other, and a second robbery would settle their game.
    return rules.replace(police_range=0, min_hand=4) if players == 2 else rules
