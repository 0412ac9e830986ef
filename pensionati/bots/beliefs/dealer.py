"""Guessing the hidden tiles, given that players keep their richest."""

from __future__ import annotations

from collections import Counter
from random import Random

from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.engine.state.position import Position

_OFFERS = 0.55
"""The tiles that a rival gets to look at for each that a turn may use."""
_MOST_OFFERS = 30


class Dealer:
    """Deals positions that look the same from one seat, with thrifty rivals' hands the richer."""

    def __init__(self, hidden: HiddenTiles) -> None:
        self.hidden, self.view, self.start = hidden, hidden.view, hidden.view.stand_in
        start, fronts = self.start, self.start.referee.fronts
        self.rivals = [rival for rival in hidden.habits if None in self.view.hands[rival]]
        self.elsewhere = [*start.bag, *start.box]
        for rival in hidden.habits:
            self.elsewhere += start.loot[rival]
        for rival in self.rivals:
            self.elsewhere += start.hands[rival]
        numbers = {front: at for at, front in enumerate(dict.fromkeys(fronts.values()))}
        self.front = {id: numbers[front] for id, front in fronts.items()}
        self.free = dict(Counter(map(self.front.__getitem__, self.elsewhere)))
        """How many tiles with each front are neither on the street nor in sight."""
        unseen = (*self.elsewhere, *start.street.values())
        self.loose = sorted([id for id in unseen if self.front[id] in self.free])

    def hands_only(self, rng: Random) -> Position:
        """Quick, and enough for a count. Its street is not dealt, and may repeat other tiles."""
        if not self.rivals:
            return self.view.guess(rng)
        position, loose, free = self.start.copy(), list(self.loose), dict(self.free)
        front, money, random = self.front, self.hidden.estimates.money, rng.random

        def draw() -> int:
            while True:
                at = int(random() * len(loose))
                if free[its_front := front[loose[at]]]:
                    free[its_front] -= 1
                    return loose.pop(at)

        view, hidden = self.view, self.hidden
        hands = {}
        offers: list[list[int]] = []
        turns = min(_MOST_OFFERS, (view.round - 0.5) * hidden.estimates.travel.room * _OFFERS)
        for rival in self.rivals:
            chosen = min(view.hand_sizes[rival], view.hand_limits[rival] - hidden.spare)
            hands[rival] = hand = sorted([draw() for _ in range(chosen)], key=money.__getitem__)
            if hand:
                offers += [hand] * int(turns * hidden.habits[rival].thrift + random())
        # Each offer goes to a rival at random, who takes it in place of a poorer tile.
        for _ in offers if loose else ():
            hand, at = offers[int(random() * len(offers))], int(random() * len(loose))
            offer = loose[at]
            if money[offer] > money[hand[0]] and free[front[offer]]:
                free[front[offer]] -= 1
                free[front[hand[0]]] += 1
                loose[at], hand[0] = hand[0], offer
                hand.sort(key=money.__getitem__)
        for rival, hand in hands.items():
            hand += [draw() for _ in range(view.hand_sizes[rival] - len(hand))]
        position.hands = position.hands | {rival: tuple(sorted(hands[rival])) for rival in hands}
        position.box = tuple(sorted([draw() for _ in position.box]))
        if any(position.loot.values()):
            position.loot = {
                colour: loot if colour == view.colour else tuple(sorted([draw() for _ in loot]))
                for colour, loot in position.loot.items()
            }
        position.bag = tuple(sorted([draw() for _ in position.bag]))
        return position

    def deal(self, rng: Random) -> Position:
        """A whole position, with every tile in one place."""
        position = self.hands_only(rng)
        if self.rivals:
            piles = (*position.hands.values(), *position.loot.values(), position.bag, position.box)
            taken = {id for pile in piles for id in pile}
            rest = sorted({*self.elsewhere, *position.street.values()} - taken)
            rng.shuffle(rest)
            by_front: dict[int, list[int]] = {}
            for id in rest:
                by_front.setdefault(self.front[id], []).append(id)
            position.street = {
                cell: by_front[self.front[id]].pop() for cell, id in position.street.items()
            }
        return position
