"""What the mended game must do, and the two searches that look for it."""

from pensionati import (
    DockStragglers,
    PlayOutRound,
    Rules,
    StayOutside,
    StolenCars,
    search_rules,
)
from pensionati.lab.search.shortlist import Shortlist

COUNTS = range(2, 7)
MECHANISMS_SEED, NUMBERS_SEED = 100, 200
"""Each search also uses the next seed, to check its best variants."""


def targets(players: int) -> dict[str, tuple[float | None, float | None]]:
    """The wins of seats, bots and the player who may not mug are counted from a fair share."""
    return {
        "arrivals": (0.98, None),
        "median_rounds": (6, 14),
        "seats": (-0.03, 0.03),
        "arriver_wins": (0.5, 0.75) if players == 2 else (0.35, 0.65),
        "with_robbery": (2 / 3, None),
        "without:mug": (None, 0),
        "winner_half_way": (0.8, None),
        "move:taxi": (1 / 3, None),
        "move:bus": (1 / 3, None),
        "camper": (None, 0.05),
        "racer": (None, 0.05),
    }


def search_mechanisms(jobs: int) -> Shortlist:
    """Which changes are needed? One variant must suit a small table and a large one.

    To keep the game's character, every tile keeps its use, and the town, the size of a hand and
    the length of a turn stay as they are.
    """
    may_change = {
        "arrival_bonus": [30, 60, 90],
        "ride_factor": [2, 3, 4],
        "mugged_tile": ["mugger"],
        "police_range": [0],
        "final_refill": [True],
        "mug_tiles": [18],
        "cane_tiles": [3],
        "taxi_vehicles": [12],
        "bus_vehicles": [12],
        "house_rules": [DockStragglers(), StolenCars(), StayOutside(), PlayOutRound()],
        "per_step": [5, 10, 15],
    }
    size = {"trials": 54, "most_changes": 7, "keep": 2, "games": 48, "check_games": 40}
    return search_rules(
        Rules(),
        may_change=may_change,
        targets=targets,
        players=[2, 5],
        **size,
        seed=MECHANISMS_SEED,
        jobs=jobs,
    )
