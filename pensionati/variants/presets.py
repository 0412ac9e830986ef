"""Named sets of rules. docs/findings.md says what each achieves."""

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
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


def _mended(players: int) -> Rules:
    return Rules(
        ride_factor=4,
        mugged_tile="mugger",
        police_range=0 if players < 4 else 1,
        house_rules=[DockStragglers(10), StolenCars()],
    )
