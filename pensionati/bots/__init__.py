"""Computer players. A bot is a function ``(view, rng) -> move``."""

from collections.abc import Callable
from random import Random

from pensionati.bots._camper import camper
from pensionati.bots._hints import hints
from pensionati.bots._planner import planner
from pensionati.bots._racer import racer
from pensionati.bots._random import random
from pensionati.bots._searcher import searcher
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View

Bot = Callable[[View, Random], Move]

BOTS: dict[str, Bot] = {
    "random": random,
    "racer": racer,
    "camper": camper,
    "planner": planner,
    "searcher": searcher,
}

VERSION = 1
"""Raised whenever a shipped bot plays differently. Saved results record it."""

__all__ = ["BOTS", "VERSION", "Bot", "camper", "hints", "planner", "racer", "random", "searcher"]
