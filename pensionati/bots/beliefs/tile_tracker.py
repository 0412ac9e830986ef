"""What a perfect memory of the log says about the backs of the street's tiles and the bag's."""

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple

from pensionati.bots.planning.estimates import Estimates
from pensionati.engine.history.events import Event
from pensionati.engine.state.tiles import Front, Tile, front_of
from pensionati.engine.state.view import View

Odds = dict[int, float]
"""For each sum of money, the chance that a tile has it, or the number of tiles that do."""

_RELUCTANCE = 3.0
"""How much less readily a rival pushes a tile away, as a power of its money."""


class _FrontOnly(NamedTuple):
    """A tile known only by its front."""

    front: Front
    pushed_in: bool
    """Whether a rival chose to be rid of it. Otherwise it has lain there since the deal."""


class TileTracker:
    """Follows every tile that has been seen to move. It is only ever as sure as the log allows."""

    def __init__(self, view: View, estimates: Estimates) -> None:
        self.view, self.estimates = view, estimates
        self._tiles: dict[Front, list[int]] = {}
        for id, front in estimates.referee.fronts.items():
            self._tiles.setdefault(front, []).append(id)
        self._usual: Odds = {money: n / len(estimates.money) for money, n in estimates.levels}
        self._seen = {tile.id for tile in view.hand}
        """Tiles that have been in a hand, and so have not lain in the street since the deal."""
        self._street: dict[str, Tile | _FrontOnly] = {}
        self._bag: Odds = dict(self._usual)
        """The chances for one tile drawn from the bag."""
        self._size = max(1, view.bag_size)
        self._fallen: Tile | _FrontOnly | None = None
        for seen in view.log:
            if seen.kind == "edit":
                self._street, self._bag = {}, dict(self._usual)
                self._seen = {tile.id for tile in view.hand}
            for event in seen.events:
                self._follow(event)

    def on(self, cell: str) -> Odds:
        """The money on the back of a street tile."""
        return self._odds(self._street.get(cell) or _FrontOnly(self.view.street[cell], False))

    def next_draw(self) -> Odds:
        return self._bag

    def _follow(self, event: Event) -> None:
        kind, _, tile, cells, detail = event
        if isinstance(tile, Tile):
            self._seen.add(tile.id)
        if kind == "pushed" and tile:
            self._fallen = self._shift(
                cells, tile if isinstance(tile, Tile) else _FrontOnly(tile, True)
            )
        elif kind == "shifted":
            self._shift(cells, self._street.get(cells[-1]))
        elif kind == "fell" and (front := front_of(tile)):
            self._add(self._odds(self._fallen or _FrontOnly(front, False)))
        elif kind == "spent" and isinstance(tile, Tile) and self.view.rules.spent_tiles == "bag":
            self._add(self._odds(tile))
        elif kind == "lost" and detail == "bag":
            self._add(self._odds(tile) if isinstance(tile, Tile) else self._kept())
        elif kind == "drew" and isinstance(tile, Tile):
            self._remove(self.estimates.money[tile.id])
        elif kind in ("put", "dealt"):
            self._transfer(tile, detail["from"], detail["to"])
        elif kind == "shown" and isinstance(tile, Tile) and detail["from"] in self.view.street:
            self._street[detail["from"]] = tile

    def _transfer(self, tile: Tile | Front | None, source: str, target: str) -> None:
        """A tile that goes onto the street is followed by the one that it puts out."""
        known = _FrontOnly(tile, False) if isinstance(tile, Front) else tile
        if source in self.view.street and not isinstance(tile, Tile):
            known = self._fallen or known
        if source == "bag" and isinstance(tile, Tile):
            self._remove(self.estimates.money[tile.id])
        if target == "bag":
            self._add(self._odds(known) if known else self._usual)
        elif target in self.view.street:
            self._fallen = self._shift((target,), known)

    def _shift(
        self, cells: Iterable[str], tile: Tile | _FrontOnly | None
    ) -> Tile | _FrontOnly | None:
        street = self._street
        for cell in cells:
            entering, tile = tile, street.pop(cell, None)
            if entering:
                street[cell] = entering
        return tile

    def _add(self, odds: Odds) -> None:
        # The bag stays about the same size, since what goes in is made up for by draws.
        share = 1 / (self._size + 1)
        self._bag = {m: p + share * (odds.get(m, 0.0) - p) for m, p in self._bag.items()}

    def _remove(self, money: int) -> None:
        # Had the bag's contents been certain, one such tile fewer would be left.
        self._bag[money] -= 0.5 * min(self._bag[money], 1 / self._size)
        self._bag = _normalised(self._bag)

    def _kept(self) -> Odds:
        return _normalised(
            {m: p * (m + self.estimates.money_step) for m, p in self._usual.items() if m >= 0}
        )

    def _odds(self, tile: Tile | _FrontOnly) -> Odds:
        money, money_step = self.estimates.money, self.estimates.money_step
        if isinstance(tile, Tile):
            return {money[tile.id]: 1.0}
        ids = self._tiles[tile.front]
        if not tile.pushed_in:
            ids = [id for id in ids if id not in self._seen] or ids
        odds: Odds = {}
        for id in ids:
            dear = (
                max(1.0, money[id] / max(money_step, self.estimates.mean))
                if tile.pushed_in
                else 1.0
            )
            odds[money[id]] = odds.get(money[id], 0.0) + dear**-_RELUCTANCE
        return _normalised(odds)


def _normalised(odds: Odds) -> Odds:
    total = fsum(odds.values()) or 1.0
    return {money: weight / total for money, weight in odds.items()}
