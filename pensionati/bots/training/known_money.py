"""What one seat can see of the money in a position, and what it guesses of the rest."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pensionati.engine.lookahead.probes import placed
from pensionati.engine.state.result import decide
from pensionati.engine.state.tiles import COLOURS, Tile

if TYPE_CHECKING:
    from pensionati.bots.training.tables import RuleTables
    from pensionati.bots.training.tracker import Tracker
    from pensionati.engine.history.events import Record
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.view import View

_LAID_BY = 1.5
"""A hidden tile that a player has laid by is taken to be worth so many average ones."""


class KnownMoney:
    """The only reader of tiles' money. It reads none that is not in ``tiles``."""

    def __init__(
        self, tables: RuleTables, start: Position, me: str, tracker: Tracker, view: View | None
    ) -> None:
        self._tables, self._start, self._me = tables, start, me
        self.tiles = {*start.hands[me], *start.loot[me], *start.discard}
        if view and start.referee.alters_play:
            stores = (*view.hands.values(), *view.loots.values(), *view.piles.values())
            self.tiles.update(it.id for tiles in stores for it in tiles if isinstance(it, Tile))
            self.tiles.update(id for move in view.legal_moves() for id in move.tiles)
        elif start.rules.hands_visible == "all":
            self.tiles.update(*start.hands.values())
        self._guesses = tracker.guesses(start, self.tiles, tables.streets.lane_ends)
        self.lane_ends = self._guesses.street
        """The money to expect of the tile that a push would send into the bag, by its cell."""
        self._falling = {start.street[cell]: money for cell, money in self.lane_ends.items()}

    def money_of_rival(self, position: Position, colour: str) -> tuple[float, float]:
        """Its mean and its variance."""
        tables, hand = self._tables, position.hands[colour]
        mean, variance = self._guesses.hands[colour]
        seen = self.tiles.intersection(hand)
        hidden = len(hand) - len(seen)
        money = hidden * mean + (sum(map(tables.money.__getitem__, seen)) if seen else 0)
        if tables.has_money_rules or position.loot[colour] or position.at_home(colour):
            money += self.apart_from_hand(position, colour)
        return money, hidden * variance

    def apart_from_hand(self, position: Position, colour: str) -> float:
        """A player's money as the engine counts it, less their hand."""
        money, hand = self._tables.money, position.hands[colour]
        total: float = position.money(colour) - sum(map(money.__getitem__, hand))
        if position.loot[colour] or position.piles:
            for id in self._laid_by(position, colour):
                if id not in self.tiles:
                    total += _LAID_BY * self._tables.mean - money[id]
        return total

    def draw(self, after: Position, records: Iterable[Record]) -> float:
        """The money to expect of a tile from the bag, with what a move has just put into it."""
        tiles = len(self._start.bag)
        total = tiles * self._guesses.bag
        for record in records:
            if record[0] == "fell":
                total += self._falling.get(record[2] or 0, self._tables.mean)
                tiles += 1
            elif record[0] == "spent" and record[2] in self.tiles and record[2] in after.bag:
                total += self._tables.money[record[2] or 0]
                tiles += 1
        return total / tiles if tiles else self._guesses.bag

    def prize_for_arriving(self) -> float:
        start, me = self._start, self._me
        if not start.referee.changes_money:
            return 0 if start.referee.ends_game and start.arrived else start.rules.arrival_bonus
        return placed(start, me, start.home(me)).money(me) - start.money(me)

    def on_offer(self) -> list[int]:
        """The money on the tiles that lie face up in piles that are nobody's."""
        return [
            self._tables.money[id]
            for key, pile in self._start.piles.items()
            for id in pile.value
            if id in self.tiles and key.rpartition(".")[2] not in COLOURS
        ]

    def certain_winners(self, after: Position) -> tuple[str, ...] | None:
        """Who has won a game that the seat's arrival has ended, if it sees all that is counted."""
        if not after.at_home(self._me) or after.rules.final_refill or after.phase != "act":
            return None
        held = (id for c in after.players for id in (*after.hands[c], *self._laid_by(after, c)))
        if not self.tiles.issuperset(held) or not after.referee.verdict(after, False)[0]:
            return None
        return decide(after, {colour: after.money(colour) for colour in after.players})[0]

    def _laid_by(self, position: Position, colour: str) -> list[int]:
        piles = (position.pile(pile[colour]) for pile in self._tables.counted_piles)
        return [*position.loot[colour], *(tile.id for pile in piles for tile in pile)]
