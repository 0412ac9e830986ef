"""Computer players. A bot is a function ``(view, rng) -> move``."""

from collections.abc import Callable
from random import Random

from pensionati.bots.advice import hints
from pensionati.bots.planner_bot import planner
from pensionati.bots.searcher_bot import searcher
from pensionati.bots.simple_bots import camper, racer, random
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View

Bot = Callable[[View, Random], Move]
"""Any function that takes a view and a ``random.Random``, and returns a legal move."""

BOTS: dict[str, Bot] = {
    "random": random,
    "racer": racer,
    "camper": camper,
    "planner": planner,
    "searcher": searcher,
}
"""The shipped bots, by the names that ``bots=`` takes."""

VERSION = 3
"""Raised whenever a shipped bot plays differently. Saved results record it."""

__all__ = ["BOTS", "VERSION", "Bot", "camper", "hints", "planner", "racer", "random", "searcher"]
