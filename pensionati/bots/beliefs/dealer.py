"""Guessing the hidden tiles, given that players keep their richest."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable
from math import floor
from random import Random

from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.stores import stores
from pensionati.engine.state.tiles import Tile

_OFFERS = 0.55
"""The tiles that a rival gets to look at for each that a turn may use."""
_MOST_OFFERS = 30


class Dealer:
    """Deals positions that look the same from one seat, with thrifty rivals' hands the richer."""

    def __init__(self, hidden: HiddenTiles) -> None:
        self.hidden, self.view, self.start = hidden, hidden.view, hidden.view.stand_in
        view, start = self.view, self.start
        self.rivals = [rival for rival in hidden.habits if None in view.hands[rival]]
        self.shown = {*_ids(view.discard), *(id for m in view.legal_moves() for id in m.tiles)}
        """The tiles that the view shows, or offers as answers, and so stay where they are."""
        for tiles in (*view.hands.values(), *view.loots.values(), *view.piles.values()):
            self.shown.update(_ids(tiles))
        self.held = {rival: _ids(hidden.hands[rival]) for rival in self.rivals}
        self.front = front = hidden.estimates.front_numbers
        self.free = [0] * len(front)
        """How many tiles with each front are neither on the street nor known to be anywhere."""
        placed = self.shown.union(*self.held.values())
        self.loose = [id for id in front if id not in placed]
        for id in self.loose:
            self.free[front[id]] += 1
        for id in start.street.values():
            self.free[front[id]] -= id not in self.shown
        self.loose = [id for id in self.loose if self.free[front[id]] > 0]
        self.has_secrets = any(kept.value is None for kept in view.memory.values())
        if min(self.free) < 0:
            # The log is at odds with the street, as it may be if a rule moves tiles unrecorded.
            self.rivals = []

    def hands_only(self, rng: Random, *, bag: bool = True) -> Position:
        """Quick, and enough for a count. Its street is not dealt, and may repeat other tiles.

        So may its bag, with ``bag=False``.
        """
        if not self.rivals:
            return self.view.guess(rng)
        position, loose, free = self.start.copy(), list(self.loose), list(self.free)
        front, money, random = self.front, self.hidden.estimates.money, rng.random
        worth = money.__getitem__

        def draw(count: int) -> list[int]:
            drawn: list[int] = []
            while count > 0:
                at = floor(random() * len(loose))
                if free[its_front := front[loose[at]]]:
                    free[its_front] -= 1
                    drawn.append(loose.pop(at))
                    count -= 1
            return drawn

        def again(ids: Ids) -> Ids:
            kept = [id for id in ids if id in self.shown]
            return tuple(sorted(kept + draw(len(ids) - len(kept))))

        view, hidden = self.view, self.hidden
        hands, piles = {}, {}
        offers: list[list[int]] = []
        turns = min(_MOST_OFFERS, (view.round - 0.5) * hidden.estimates.travel.room * _OFFERS)
        for rival in self.rivals:
            chosen = min(view.hand_sizes[rival], view.hand_limits[rival] - hidden.spare)
            hands[rival] = hand = sorted(draw(chosen - len(self.held[rival])), key=worth)
            if hand:
                offers += [hand] * int(turns * hidden.habits[rival].thrift + random())
        for key, pile in view.piles.items():
            piles[key] = sorted(draw(pile.count(None)), key=worth)
            if key in hidden.chosen_piles:
                offers += [piles[key]] * (view.rules.hand_size - 1)
        # Each offer goes to a rival at random, who takes it in place of a poorer tile.
        many, size = float(len(offers)), float(len(loose))
        for _ in offers if loose else ():
            hand, at = offers[floor(random() * many)], floor(random() * size)
            offer = loose[at]
            if money[offer] > money[hand[0]] and free[front[offer]]:
                free[front[offer]] -= 1
                free[front[hand[0]]] += 1
                loose[at] = hand.pop(0)
                insort(hand, offer, key=worth)
        position.hands = dict(position.hands)
        for rival, hand in hands.items():
            hand += self.held[rival]
            position.hands[rival] = tuple(sorted(hand + draw(view.hand_sizes[rival] - len(hand))))
        if piles:
            position.piles = {
                key: kept._replace(value=tuple(sorted(piles[key] + _ids(view.piles[key]))))
                for key, kept in position.piles.items()
            }
        if position.box:
            position.box = again(position.box)
        if any(position.loot.values()):
            position.loot = {colour: again(loot) for colour, loot in position.loot.items()}
        if bag:
            position.bag = again(position.bag)
        if self.has_secrets:
            position.memory = view.guess(rng).memory
        return position

    def deal(self, rng: Random) -> Position:
        """A whole position, with every tile in one place."""
        position = self.hands_only(rng)
        if self.rivals:
            street, position.street = position.street, {}
            taken = self.shown.union(*(ids for _, ids in stores(position)))
            rest = [id for id in self.front if id not in taken]
            rng.shuffle(rest)
            by_front: dict[int, list[int]] = {}
            for id in rest:
                by_front.setdefault(self.front[id], []).append(id)
            position.street = {
                cell: id if id in self.shown else by_front[self.front[id]].pop()
                for cell, id in street.items()
            }
        return position


def _ids(tiles: Iterable[object]) -> list[int]:
    return [tile.id for tile in tiles if isinstance(tile, Tile)]
