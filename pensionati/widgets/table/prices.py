"""What house rules charge for the moves on offer, told before any is made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.move_words import kind_name
from pensionati.engine.state.position import Position
from pensionati.words import Text


class Price(NamedTuple):
    """The least and the most that some moves cost. A move that pays costs less than nothing."""

    low: int
    high: int

    def short(self) -> Text:
        """What it does to the player's cash, for a button or a tag."""
        low, high = (Text("price.gain" if n < 0 else "price.loss", money=-n) for n in self)
        return low if self.low == self.high else Text("price.range", low=low, high=high)

    def phrase(self) -> Text:
        low, high = self
        if low == high:
            return Text("price.costs" if low > 0 else "price.pays", money=abs(low))
        if low >= 0:
            return Text("price.costs_some", low=low, high=high)
        if high <= 0:
            return Text("price.pays_some", low=-high, high=-low)
        return Text("price.varies", gain=-low, loss=high)


class Prices:
    """The price of each legal move of one decision. It is false if every move is free."""

    def __init__(self, position: Position, moves: Sequence[Move] = ()) -> None:
        self._position = position
        asked = moves if position.referee.prices else ()
        self._charged = {move: price for move in asked if (price := position.price(move))}

    def __bool__(self) -> bool:
        return bool(self._charged)

    def of(self, moves: Iterable[Move]) -> Price | None:
        """None if all these moves are free."""
        prices = {self._charged.get(move, 0) for move in moves} if self else ()
        return Price(min(prices), max(prices)) if any(prices) else None

    def sentences(self, moves: Sequence[Move]) -> list[Text]:
        """What each kind of move costs. One sentence serves if every use of a tile is alike."""
        kinds: dict[str, list[Move]] = {}
        for move in moves if self else ():
            kinds.setdefault(move.kind, []).append(move)
        priced = {name: price for name, some in kinds.items() if (price := self.of(some))}
        with_tiles = [name for name, some in kinds.items() if some[0].tiles]
        told = []
        if with_tiles[1:] and len(alike := {priced.get(name) for name in with_tiles}) == 1:
            told += [Text("price.any_tile", price=price.phrase()) for price in alike if price]
            priced = {name: price for name, price in priced.items() if name not in with_tiles}
        for name, price in priced.items():
            kind = kind_name(self._position, name)
            told.append(Text("price.kind", kind=kind, price=price.phrase()))
        return told
