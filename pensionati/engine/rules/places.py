"""Where each place is under one set of rules, and how the board marks it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pensionati.engine.memo import Memo
from pensionati.engine.state.parts import Place
from pensionati.engine.state.tiles import COLOURS
from pensionati.town.board import Board
from pensionati.town.places import Spots
from pensionati.words import Text


class Mark(NamedTuple):
    """One cell or lane that the board marks."""

    spot: str
    """A cell, or a lane with its direction: ``"d1 down"``."""
    name: str
    label: Text
    icon: str
    colour: str | None = None


class PlaceTable:
    """The house rules' places, and those that only the town names."""

    def __init__(self, board: Board, declared: Iterable[Place]) -> None:
        self._board, self._named = board, board.places
        self._fitting = Memo[str | Spots, Spots](lambda at: tuple(filter(self._fits, at)))
        self.declared = tuple(declared)
        taken = {place.name.lower() for place in self.declared}
        self.all = (*self.declared, *(Place(name=x) for x in self._named if x not in taken))

    def spots(self, place: Place | str) -> Spots:
        if isinstance(place, str):
            found = (known for known in self.all if known.name.lower() == place.lower())
            return next(map(self.spots, found), ())
        spots = self._named.get(place.name.lower())
        if spots is None:
            spots = self._fitting[place.at]
        return spots[COLOURS.index(place.colour) :][:1] if place.colour else spots

    @property
    def marks(self) -> list[Mark]:
        return [
            Mark(spot, place.name, own.title, place.icon, own.colour)
            for place in self.all
            for own in ([place[colour] for colour in COLOURS] if place.by_colour else [place])
            for spot in self.spots(own)
        ]

    def _fits(self, spot: str) -> bool:
        """A rule's own idea of where a place is may have been meant for another town."""
        return self._board.has(spot) and self._board.kind(spot) != "building"
