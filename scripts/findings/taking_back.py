"""Is each change of the mended rules needed? They are played with one change taken back."""

from collections.abc import Callable
from typing import NamedTuple

from pensionati import Rules, preset
from pensionati.lab.questions.settings import with_setting
from pensionati.lab.search.scorecard import ask_targets
from scripts.findings import mending

SEED = 600


class TakenBack(NamedTuple):
    title: str
    target: str
    """The one that the change is there for."""
    undo: Callable[[Rules], Rules]
    players: int = 2
    games: int = 150


def _as_written(option: str) -> Callable[[Rules], Rules]:
    return lambda rules: rules.replace(**{option: getattr(Rules(), option)})


def _without(name: str) -> Callable[[Rules], Rules]:
    return lambda it: it.replace(house_rules=[rule for rule in it.house_rules if rule.name != name])


def _usual_vehicles(rules: Rules) -> Rules:
    return with_setting(rules.replace(deck=Rules().deck), "mug_tiles", 15)


CHANGES = {
    "fine": TakenBack("The fine", "winner_half_way", _without("FineLatecomers"), games=40),
    "last_draw": TakenBack("The last draw", "arriver_wins", _as_written("final_refill"), 6, 80),
    "loot": TakenBack("The loot", "without:mug", _as_written("mugged_tile"), 5, 120),
    "stolen_cars": TakenBack("Stolen cars", "with_robbery", _without("StolenCars"), games=80),
    "mug_tiles": TakenBack(
        "The second mug tile", "with_robbery", lambda it: with_setting(it, "mug_tiles", 9)
    ),
    "long_rides": TakenBack("Longer rides", "move:bus", _as_written("ride_factor"), games=80),
    "vehicles": TakenBack("More taxis and buses", "move:bus", _usual_vehicles, games=80),
    "police": TakenBack("The shorter police range", "with_robbery", _as_written("police_range")),
    "one_robbery": TakenBack("One robbery at most", "arriver_wins", _as_written("min_hand")),
}


def rules_without(name: str) -> Rules:
    change = CHANGES[name]
    return change.undo(preset("mended", players=change.players))


def take_back(name: str, jobs: int):
    """The trained bots keep their starting weights, as in the searches."""
    _, target, _, players, games = CHANGES[name]
    aim = {target: mending.targets(players)[target]}
    asked = ask_targets(rules_without(name), aim, None, players, games, SEED)
    if target in mending.GUESTS:
        asked.orders[0, ""] = asked.orders[0, ""]._replace(games=1)
    with mending.starting_weights():
        return asked.answer(jobs, True, "en", second_opinion=True)
