"""Named sets of rules. docs/findings.md says what each achieves."""

from functools import cache

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import Deck, default_deck
from pensionati.variants.decks import recounted, repainted
from pensionati.variants.small import DockStragglers, StolenCars
from pensionati.words import Text

PRESETS = ("as_written", "balanced", "mended")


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
    """In each colour one car becomes a taxi and one a bus, and the mug tile is doubled."""
    return recounted(repainted(repainted(default_deck(), "taxi", 12), "bus", 12), "mug", 15)


def _mended(players: int) -> Rules:
    return Rules(
        ride_factor=4,
        police_range=0 if players == 2 else 1,
        mugged_tile="mugger",
        arrival_bonus=20 if players >= 5 else 0,
        deck=_mended_deck(),
        house_rules=[DockStragglers(per_step=15), StolenCars()],
    )
