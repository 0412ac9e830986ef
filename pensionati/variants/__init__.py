"""The shipped house rules. They use only what a designer's own rules can."""

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.variants.bicycle import Bicycles
from pensionati.variants.small import (
    BusOpensCrossing,
    DockStragglers,
    PlayOutRound,
    StayOutside,
    StolenCars,
)

SHIPPED: tuple[type[HouseRule], ...] = (
    StayOutside,
    BusOpensCrossing,
    PlayOutRound,
    DockStragglers,
    StolenCars,
    Bicycles,
)

__all__ = [
    "SHIPPED",
    "Bicycles",
    "BusOpensCrossing",
    "DockStragglers",
    "PlayOutRound",
    "StayOutside",
    "StolenCars",
]
