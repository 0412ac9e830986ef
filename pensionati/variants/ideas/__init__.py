"""Design ideas to try, copy and change. Each file runs as a cell, on public names alone."""

from importlib.resources import files
from typing import Any

from pensionati.engine.checks import one_of
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Deck, Tile, default_deck
from pensionati.variants.ideas.all_but_one import AllButOne
from pensionati.variants.ideas.ambulance import Ambulance
from pensionati.variants.ideas.bank import Bank
from pensionati.variants.ideas.errand import Errand
from pensionati.variants.ideas.market import Market
from pensionati.variants.ideas.near import Near
from pensionati.variants.ideas.one_way import OneWay
from pensionati.variants.ideas.overtime import Overtime
from pensionati.variants.ideas.own_homes import OwnHomes
from pensionati.variants.ideas.pickpocket import Pickpocket
from pensionati.variants.ideas.poorest_first import PoorestFirst
from pensionati.variants.ideas.powers import Powers
from pensionati.variants.ideas.sock import Sock
from pensionati.variants.ideas.teams import Teams
from pensionati.variants.ideas.toll import Toll
from pensionati.variants.ideas.trip import Trip
from pensionati.words import InputError, Text, did_you_mean, quote

IDEAS: dict[str, type[HouseRule]] = {
    "near": Near,
    "toll": Toll,
    "overtime": Overtime,
    "bank": Bank,
    "one_way": OneWay,
    "own_homes": OwnHomes,
    "errand": Errand,
    "all_but_one": AllButOne,
    "teams": Teams,
    "powers": Powers,
    "market": Market,
    "sock": Sock,
    "trip": Trip,
    "poorest_first": PoorestFirst,
    "pickpocket": Pickpocket,
    "ambulance": Ambulance,
}

TILES_NEEDED = {"ambulance": (Tile(73, "ambulance", None, "walk", 2, 10),)}
"""What an idea adds to the default deck."""


def idea(name: str, **parameters: Any) -> Rules:
    """The rules with one of the shipped ideas switched on, and any tile that it needs.

    Args:
        name: One of ``near``, ``toll``, ``overtime``, ``bank``, ``one_way``, ``own_homes``,
            ``errand``, ``all_but_one``, ``teams``, ``powers``, ``market``, ``sock``, ``trip``,
            ``poorest_first``, ``pickpocket``, ``ambulance``.
        **parameters: The idea's numbers, if not the usual ones.

    >>> idea("toll", fee=50)
    Rules(house_rules=[Toll(fee=50)])
    """
    rule = IDEAS[_checked(name)]
    for key in parameters.keys() - (known := rule().parameters).keys():
        values = {"name": name, "key": quote(key), "hint": did_you_mean(key, known)}
        raise InputError(Text("idea.parameter", **values))
    deck = Deck([*default_deck(), *TILES_NEEDED.get(name, ())])
    return Rules(deck=deck, house_rules=[rule(**parameters)])


def idea_source(name: str) -> str:
    """An idea's code, to paste into a cell and change."""
    return files(__name__).joinpath(f"{_checked(name)}.py").read_text("utf-8")


def _checked(name: str) -> str:
    return one_of(name, list(IDEAS), Text("idea.a_name"))
