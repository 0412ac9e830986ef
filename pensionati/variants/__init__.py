"""The shipped house rules. They use only what a designer's own rules can."""

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.variants.bicycle import Bicycles
from pensionati.variants.small import (
    BusOpensCrossing,
    DockStragglers,
    FineLatecomers,
    PlayOutRound,
    StayOutside,
    StolenCars,
)

SHIPPED: tuple[type[HouseRule], ...] = (
    StayOutside,
    BusOpensCrossing,
    PlayOutRound,
    DockStragglers,
    FineLatecomers,
    StolenCars,
    Bicycles,
)

__all__ = [
    "SHIPPED",
    "Bicycles",
    "BusOpensCrossing",
    "DockStragglers",
    "FineLatecomers",
    "PlayOutRound",
    "StayOutside",
    "StolenCars",
]
