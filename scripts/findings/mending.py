"""What the mended game must do, and the searches that look for it."""

import os
from unittest import mock

from pensionati import (
    DockStragglers,
    FineLatecomers,
    PlayOutRound,
    Rules,
    StayOutside,
    StolenCars,
    search_rules,
)
from pensionati.lab.belief import second_opinion
from pensionati.lab.questions.settings import full_name, with_setting
from pensionati.lab.search.shortlist import Shortlist

COUNTS = range(2, 7)
MECHANISMS_SEED, TWO_SEED, DECK_SEED, FINE_SEED, NUMBERS_SEED = 100, 200, 300, 400, 500
"""Each search also uses the next seed, to check its best variants."""

GUESTS = ("without:mug", "camper", "racer")
_ROOM = {
    "median_rounds": 1,
    **dict.fromkeys(("arriver_wins", "with_robbery", "winner_half_way"), 0.05),
    **dict.fromkeys(("move:taxi", "move:bus"), 0.07),
}
"""A figure at the very edge of its target could never be shown to meet it."""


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


def search_fine(jobs: int) -> Shortlist:
    """Two players once more, since whoever got home still won far too often.

    It starts from what the last search found, with two changes of our own that trial games
    favoured: the last steps home cost nothing, and nobody is robbed twice.
    """
    start = _with_fine(9, vehicles=12).replace(police_range=0, min_hand=4)
    may_change = {
        "free_steps": [7],
        "hand_size": [6],
        "taxi_vehicles": [18],
        "bus_vehicles": [18],
    }
    size = {"trials": 8, "most_changes": 3, "games": 160, "check_games": 4}
    return _with_both_kinds(start, may_change, 2, size, FINE_SEED, jobs, _ROOM)


_NUMBERS = {
    3: {"free_steps": [6, 5, 7], "ride_factor": [4]},
    4: {"free_steps": [4, 3, 5], "ride_factor": [3]},
    5: {"free_steps": [3, 2], "ride_factor": [2, 3]},
    6: {"free_steps": [2, 3], "ride_factor": [2, 1]},
}
"""The first value of each is where a search starts, which earlier and wider searches suggested."""
_NUMBERS_GAMES = {3: 100, 4: 100, 5: 80, 6: 80}


def search_numbers(players: int, jobs: int) -> Shortlist:
    """A larger table plays the rules that suit two, and may change only numbers."""
    start, may_change = _with_fine(5, vehicles=18), {}
    for name, (first, *others) in _NUMBERS[players].items():
        start = with_setting(start, full_name(start, name), first)
        may_change |= {name: others} if others else {}
    size = {"trials": 3, "most_changes": 2, "games": _NUMBERS_GAMES[players], "check_games": 4}
    return _with_both_kinds(start, may_change, players, size, NUMBERS_SEED, jobs, _ROOM)


def _with_fine(free_steps: int, vehicles: int) -> Rules:
    house_rules = [FineLatecomers(30, free_steps), StolenCars()]
    rules = Rules(ride_factor=4, mugged_tile="mugger", final_refill=True, house_rules=house_rules)
    deck = {"taxi_vehicles": vehicles, "bus_vehicles": vehicles, "mug_tiles": 15}
    for name, value in deck.items():
        rules = with_setting(rules, name, value)
    return rules


def starting_weights():
    """While this lasts, a second opinion comes from the weights that the kit ships."""
    return mock.patch.dict(os.environ, {second_opinion.SETTING: "untrained"})


def _with_both_kinds(rules, may_change, players, size, seed, jobs, room=None) -> Shortlist:
    """The trained bots keep their starting weights, and no target has games of its own.

    The training and those games are left to the final check.
    """
    aims = {name: ends for name, ends in targets(players).items() if name not in GUESTS}
    for name, spare in (room or {}).items():
        least, most = aims[name]
        aims[name] = least + spare, most and most - spare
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
