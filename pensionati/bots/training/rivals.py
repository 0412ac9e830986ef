"""The network's inputs about the other players."""

from __future__ import annotations

from functools import reduce
from itertools import product
from math import sqrt
from operator import or_
from struct import Struct
from typing import TYPE_CHECKING

from pensionati.bots.training.routes import HORIZON, Surroundings
from pensionati.bots.training.tables import BIT, POLICE, packed, squashed

if TYPE_CHECKING:
    from pensionati.bots.training.inputs import Observer
    from pensionati.engine.state.position import Position

_FAR = 24
_pack_traffic, _pack_standing = Struct("8f").pack, Struct("18f").pack
_BETWEEN = [packed(*flags[::-1]) for flags in product((0, 1), repeat=4)]
"""By bits: whether a rival can mug the seat, could after a push, is asked, and is being mugged."""

Facing = tuple[bytes, int, int, int]
"""All the rivals' inputs, and how many can mug the seat, could after a push, and can be mugged."""


class Rival:
    """One other player, where they stand."""

    __slots__ = ("ally", "around", "bit", "colour", "inputs", "known", "mask", "route", "square")

    def __init__(self, observer: Observer, position: Position, colour: str) -> None:
        tables = observer.tables
        self.colour, self.bit, self.ally = colour, BIT[colour], colour in observer.allies
        self.square = square = position.pawns[colour]
        goal = observer.known_goals.get(colour) or position.home(colour)
        self.route = route = tables.streets.routes[goal][square]
        self.around = around = tables.surroundings[square]
        self.mask = (
            route.mask << self.bit
            | (route.mask | around.watching) << POLICE
            | (around.faced | around.one_push_away) << observer.bit
        )
        """The part of the traffic that ``in_traffic`` reads."""
        self.known: dict[int, tuple[bytes, bool]] = {}
        self.inputs = b""

    def in_traffic(
        self, observer: Observer, after: Position, traffic: int, has_mug: bool
    ) -> tuple[bytes, bool]:
        """Their inputs as the traffic stands, and whether the seat could mug them."""
        route, around, referee = self.route, self.around, after.referee
        mine = observer.tables.getaway_cars(traffic, observer.me) if has_mug else 0
        police = traffic >> POLICE
        ahead = route.gains[(traffic >> self.bit | police) & route.mask]
        in_reach = bool(has_mug and (mine & around.faced or referee.allows_mug))
        victim = in_reach and referee.may_mug(after, observer.me, self.colour, self.square)
        inputs = _pack_traffic(
            ahead[2] / 2,
            ahead[HORIZON] / 4,
            ahead[HORIZON + 2],
            ahead[HORIZON + 4],
            0 < route.distance <= ahead[4],
            victim,
            has_mug and mine & around.one_push_away > 0,
            police & around.watching > 0,
        )
        return self.inputs + inputs, victim and not self.ally


class Rivals:
    """The other players in the order of play, allies included.

    Attributes:
        money: What each is thought to have.
        to_beat: The money of the richest other side, less what the seat's allies have.
        doubt: About how far wrong that may be.
        nearest: The least distance that any of them has still to go.
    """

    def __init__(self, observer: Observer, position: Position) -> None:
        colours, unit = observer.order[1:], observer.tables.unit
        self._position = position
        self.all = [Rival(observer, position, colour) for colour in colours]
        self._mask = reduce(or_, [rival.mask for rival in self.all])
        self._unthreatening: dict[int, Facing] = {}
        self._counted = {c: position.money(c) for c in colours if position.referee.changes_money}
        self.money, variance = {}, {}
        for colour in colours:
            self.money[colour], variance[colour] = observer.known_money.money_of_rival(
                position, colour
            )
        sides, allied = self.money, 0.0
        if position.referee.sides:
            allied = sum([self.money[ally] for ally in observer.allies])
            sides = {
                c: sum([self.money.get(member, 0.0) for member in (c, *position.allies(c))])
                for c in colours
                if c not in observer.allies
            } or {colours[0]: allied}
        richest = max(sides, key=sides.__getitem__)
        most = sides[richest]
        self.to_beat, self.doubt = most - allied, sqrt(variance[richest]) + unit / 8
        self.all_seen = not variance[richest]
        self.nearest = min([_FAR, *[it.route.distance or _FAR for it in self.all]])
        for turns, rival in enumerate(self.all):
            colour, route = rival.colour, rival.route
            limit, (moves, draws, spending) = position.hand_limit(colour), observer.habits[colour]
            rival.inputs = _pack_standing(
                squashed((sides.get(colour, most) - most) / unit),
                squashed(self.money[colour] / unit - 3) / 2,
                squashed(sqrt(variance[colour]) / unit),
                (limit - 5) / 2,
                max(0, limit - len(position.hands[colour])),
                rival.ally,
                turns == 0,
                (turns + 1) / len(colours),
                squashed(moves / 2),
                squashed(draws / 3),
                squashed(spending / unit / 2),
                route.distance / 8,
                2 / (2 + route.distance),
                route.crossings / 3,
                route.distance == 0,
                rival.square in position.street,
                rival.around.faced > 0,
                bool(position.memory) and _has_secret(position, colour),
            )

    def facing(
        self, observer: Observer, after: Position, traffic: int, around: Surroundings, has_mug: bool
    ) -> Facing:
        """How they stand towards the seat. ``around`` is what surrounds its square."""
        tables, referee, me = observer.tables, after.referee, observer.me
        asked = after.to_move if after.phase != "act" else None
        # Most moves leave the seat out of reach, and the traffic about its rivals as it was.
        is_quiet = not (around.faced or asked or tables.has_mugging_rules)
        whole = (traffic & self._mask) * 2 + has_mug if is_quiet else -1
        if known := self._unthreatening.get(whole):
            return known
        theirs: list[bytes] = []
        other_cars = referee.allows_mug
        threats = near_threats = victims = 0
        for rival in self.all:
            key = (traffic & rival.mask) * 2 + has_mug
            found = rival.known.get(key)
            if not found:
                found = rival.in_traffic(observer, after, traffic, has_mug)
                if not tables.has_mugging_rules:
                    rival.known[key] = found
            between = 0
            cars = (
                tables.getaway_cars(traffic, rival.colour) if other_cars else traffic >> rival.bit
            )
            if cars & around.faced or other_cars:
                between = referee.may_mug(after, rival.colour, me, after.pawns[me])
                threats += between and not rival.ally
            if cars & around.one_push_away:
                between += 2
                near_threats += not rival.ally
            if asked == rival.colour:
                between += 12 if after.mugger else 4
            victims += found[1]
            theirs += found[0], _BETWEEN[between]
        known = b"".join(theirs), threats, near_threats, victims
        if is_quiet:
            self._unthreatening[whole] = known
        return known

    def still_hold(self, after: Position, has_money_rules: bool) -> bool:
        """Whether a move has left the other players as they were."""
        before = self._position
        pawns, hands, held = after.pawns, after.hands, before.hands
        for rival in self.all:
            colour = rival.colour
            if pawns[colour] != rival.square or hands[colour] is not held[colour]:
                return False
        if not has_money_rules:
            return after.loot is before.loot
        if (after.loot, after.piles) != (before.loot, before.piles):
            return False
        if after.referee.changes_money:
            return all(after.money(colour) == money for colour, money in self._counted.items())
        return all(after.cash.get(it.colour) == before.cash.get(it.colour) for it in self.all)


def _has_secret(position: Position, colour: str) -> bool:
    return any(kept.among and kept.seen_by == colour for kept in position.memory.values())
