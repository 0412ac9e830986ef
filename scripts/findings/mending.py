"""What the mended game must do, and the searches that look for it."""

import os
from unittest import mock

from pensionati import (
    DockStragglers,
    PlayOutRound,
    Rules,
    StayOutside,
    StolenCars,
    search_rules,
)
from pensionati.lab.belief import second_opinion
from pensionati.lab.questions.settings import with_setting
from pensionati.lab.search.shortlist import Shortlist

COUNTS = range(2, 7)
MECHANISMS_SEED, TWO_SEED, DECK_SEED, NUMBERS_SEED = 100, 200, 300, 400
"""Each search also uses the next seed, to check its best variants."""

_GUESTS = ("without:mug", "camper", "racer")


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


def search_for_two(jobs: int) -> Shortlist:
    """Two players are the hardest to suit and the quickest to play, so they settle the deck.

    It starts from the changes that led the first search. The mugger keeps the loot by our own
    choice, since a search has too few games to show whether mugging pays.
    """
    house_rules = [DockStragglers(15), StolenCars(), PlayOutRound()]
    start = Rules(ride_factor=4, police_range=0, mugged_tile="mugger", house_rules=house_rules)
    may_change = {
        "per_step": [10, 20],
        "arrival_bonus": [20, 40],
        "ride_factor": [3],
        "police_range": [1],
        "final_refill": [True],
        "cane_tiles": [3],
        "taxi_vehicles": [12],
        "bus_vehicles": [12],
        "house_rules": [PlayOutRound()],
    }
    size = {"trials": 18, "most_changes": 4, "games": 120, "check_games": 60}
    return _with_both_kinds(start, may_change, 2, size, TWO_SEED, jobs)


def search_deck(jobs: int) -> Shortlist:
    """Two players again, from what the last search found, with three changes of our own.

    Playing out the round favoured the second seat, and with fewer canes six players could not be
    dealt, so both are taken back. Buses were still rare, so their number is doubled too.
    """
    house_rules = [DockStragglers(15), StolenCars()]
    start = Rules(ride_factor=4, police_range=0, mugged_tile="mugger", house_rules=house_rules)
    for name, value in {"final_refill": True, "taxi_vehicles": 12, "bus_vehicles": 12}.items():
        start = with_setting(start, name, value)
    may_change = {
        "per_step": [5, 10],
        "final_refill": [False],
        "mug_tiles": [15],
        "taxi_vehicles": [6],
        "bus_vehicles": [6],
    }
    size = {"trials": 12, "most_changes": 3, "games": 140, "check_games": 100}
    return _with_both_kinds(start, may_change, 2, size, DECK_SEED, jobs)


def search_numbers(players: int, jobs: int) -> Shortlist:
    """Each number of players may change only numbers.

    It starts from what the last search found, less two changes. The last draw made large tables
    too quick, and the range of the police is left for this search to shorten where it must.
    """
    house_rules = [DockStragglers(15), StolenCars()]
    start = Rules(ride_factor=4, mugged_tile="mugger", house_rules=house_rules)
    for name, value in {"taxi_vehicles": 12, "bus_vehicles": 12, "mug_tiles": 15}.items():
        start = with_setting(start, name, value)
    may_change = {"per_step": [10], "arrival_bonus": [20, 40], "police_range": [0]}
    size = {"trials": 8, "most_changes": 3, "games": 120 if players == 2 else 60, "check_games": 4}
    return _with_both_kinds(start, may_change, players, size, NUMBERS_SEED, jobs)


def starting_weights():
    """While this lasts, a second opinion comes from the weights that the kit ships."""
    return mock.patch.dict(os.environ, {second_opinion.SETTING: "untrained"})


def _with_both_kinds(rules, may_change, players, size, seed, jobs) -> Shortlist:
    """The trained bots keep their starting weights, and no target has games of its own.

    The training and those games are left to the final check.
    """
    aims = {name: ends for name, ends in targets(players).items() if name not in _GUESTS}
    with starting_weights():
        return search_rules(
            rules,
            may_change=may_change,
            targets=aims,
            players=players,
            keep=1,
            **size,
            second_opinion=True,
            seed=seed,
            jobs=jobs,
        )
