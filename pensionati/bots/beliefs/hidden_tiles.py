"""How rich a hidden hand is likely to be, given that players keep their richest tiles."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import exp, fsum
from operator import itemgetter
from typing import NamedTuple

from pensionati.bots.beliefs.known_tiles import chosen_piles, hands_as_known
from pensionati.bots.planning.estimates import Estimates, estimates_of
from pensionati.engine.memo import once
from pensionati.engine.state.tiles import Front, Tile
from pensionati.engine.state.view import View

_ROUNDS = 5
"""How far back a player remembers."""
_TELLING = frozenset(("turn", "went", "spent"))
_WASTE = 0.3
"""How fast a rival's thrift falls when they spend tiles that are richer than average."""
_PURPOSEFUL_PACE = 0.8
"""The share of a racer's pace that shows that a rival means it."""
_KEEN_AT_FIRST = 0.2
_KEEN_WHEN_IDLE = 0.02


Distances = dict[str, dict[str, float]]


class Habit(NamedTuple):
    thrift: float
    """From 0, for a rival who spends rich tiles as freely as poor ones, to 1."""
    keenness: float
    """The chance that they mean to go home."""


def distances_left(view: View, estimates: Estimates) -> Distances:
    """For each player, how far they have to go from each cell, as far as this seat knows."""
    referee, tables = estimates.referee, estimates.travel.distances
    if not (referee.goals or referee.homes):
        return dict.fromkeys(view.players, tables[referee.town.home,])
    return {c: tables[view.goal(c), view.stand_in.home(c)] for c in view.players}


def habits_of_rivals(view: View, estimates: Estimates, distances: Distances) -> dict[str, Habit]:
    """Each rival's habits, from the last few rounds. With no log they are taken to be sensible."""
    money = estimates.money
    rivals = [colour for colour in view.players if colour != view.colour]
    was = dict(view.pawns)
    spent: dict[str | None, list[int]] = {colour: [] for colour in view.players}
    strays = dict.fromkeys(view.players, 0)
    # Everyone pays for a mugging or a cane, so those say nothing of thrift.
    forced = estimates.mugs | estimates.canes
    turns, most_turns = 0, _ROUNDS * len(view.players)
    for seen in reversed(view.log):
        for event in reversed(seen.events):
            kind = event.kind
            if kind not in _TELLING:
                continue
            if kind == "turn":
                turns += 1
            elif kind == "went" and (who := event.who):
                was[who] = start = event.cells[0]
                strays[who] += distances[who][event.cells[-1]] > distances[who][start]
            elif isinstance(event.tile, Tile) and event.tile.id not in forced:
                spent[event.who].append(money[event.tile.id])
        if turns >= most_turns:
            break
    rounds, scale = turns / len(view.players), estimates.scale

    def habit(rival: str) -> Habit:
        waste = fsum([max(0, amount - estimates.mean) for amount in spent[rival]]) / scale
        # Someone who wanders away from home is not counting their money either.
        waste += strays[rival] ** 2
        gained = distances[rival][was[rival]] - distances[rival][view.pawns[rival]]
        trust = _KEEN_AT_FIRST / view.round
        keenness = (trust + gained / (estimates.travel.pace * _PURPOSEFUL_PACE)) / (
            1 + 0.7 * rounds
        )
        return Habit(exp(-_WASTE * waste), min(0.95, max(_KEEN_WHEN_IDLE, keenness)))

    return {rival: habit(rival) for rival in rivals}


Levels = tuple[tuple[int, float], ...]
"""Sums of money, the richest first, each with a number of tiles that need not be whole."""

_STEP_FOR_A_PRIZE = 0.5
"""The tiles of average money that make it worth a rival's while to go one step out of the way."""
_FRESH_DRAWS = 0.6
"""Of the tiles that a turn could use, the share that are replaced by one not seen before."""


class Spread(NamedTuple):
    mean: float
    variance: float


class Split(NamedTuple):
    """The hidden tiles after some rounds, split into those that rivals keep and the rest."""

    kept: Spread
    loose: Spread
    draws: Levels
    """The chance of drawing each sum of money."""


class HiddenTiles:
    """The tiles that one seat cannot see."""

    def __init__(self, view: View, estimates: Estimates) -> None:
        self.view, self.estimates = view, estimates
        referee, self.distances = estimates.referee, distances_left(view, estimates)
        self.homes = dict.fromkeys(view.players, referee.town.home)
        if referee.homes:
            self.homes = {colour: view.stand_in.home(colour) for colour in view.players}
        self.habits = habits = habits_of_rivals(view, estimates, self.distances)
        left = dict(estimates.levels)
        self.allies = view.stand_in.allies(view.colour) if referee.sides else ()
        self.hands = hands_as_known(view)
        self.chosen_piles = chosen_piles(view) if view.piles else set()
        for tiles in (view.hand, view.loot, *view.piles.values()):
            for tile in tiles:
                if tile:
                    left[estimates.money[tile.id]] -= 1
        self.levels: Levels = tuple(left.items())
        self.size = sum(left.values())
        self.thrift = round(fsum([habit.thrift for habit in habits.values()]) / len(habits), 1)
        self.plain = _plain_spread(self.levels)
        self.spare = 0 if view.rules.may_pass else 1
        """How many tiles of a hand are new each turn, and so have not been chosen."""
        self.held = sum(view.hand_sizes[rival] for rival in habits)
        self.slots = sum(max(0, view.hand_limits[rival] - self.spare) for rival in habits)

    def seen(self, rounds: float) -> float:
        """The share of the hidden tiles that rivals will have held so many rounds from now."""
        if not self.size:
            return 1.0
        view = self.view
        turns = (view.round - 0.5 + rounds) * len(self.habits)
        loose = max(1, self.size - self.held)
        return 1 - loose / self.size * exp(
            -turns * self.estimates.travel.room * _FRESH_DRAWS / loose
        )

    def split(self, rounds: float) -> Split:
        # Rounded, so that the answer is seldom worked out afresh.
        return _split(self.levels, round(self.seen(rounds) * 40) / 40, self.slots, self.thrift)

    @once
    def now(self) -> Split:
        return self.split(0)

    @once
    def prizes(self) -> dict[str, tuple[float, float]]:
        """Each rival's best prize, if it is worth their detour: its money and the steps to it."""
        start, found = self.view.stand_in, {}
        for rival in self.habits if self.estimates.prizes.may_be_any else ():
            theirs, here = estimates_of(start, rival), self.view.pawns[rival]
            for square, money in sorted(theirs.prizes.on_offer(start), key=itemgetter(1))[-1:]:
                far = theirs.travel.distances[square,][here]
                detour = far + self.distances[rival][square] - self.distances[rival][here]
                if money > self.estimates.scale * detour * _STEP_FOR_A_PRIZE:
                    found[rival] = money, far
        return found

    def hand(self, rival: str, rounds: float, split: Split) -> Spread:
        """The money in a rival's hand so many rounds from now."""
        view, estimates, thrift = self.view, self.estimates, self.habits[rival].thrift
        shown = self.hands[rival]
        size = max(len(shown), view.hand_limits[rival]) if rounds else len(shown)
        chosen = max(0, min(size, view.hand_limits[rival] - self.spare)) * thrift
        other = split.loose if thrift > 0.5 else self.plain
        mean = chosen * split.kept.mean + (size - chosen) * other.mean
        variance = chosen * split.kept.variance + (size - chosen) * other.variance
        if not any(shown):
            return Spread(mean, variance)
        # What shows of a hand counts for less the further off the count is.
        lasting = exp(-rounds * (0.4 - 0.3 * thrift))
        if known := [estimates.money[tile.id] for tile in shown if isinstance(tile, Tile)]:
            unknown = 1 - len(known) / len(shown)
            now = sum(known) + round((size - len(shown)) * other.mean + unknown * mean)
            doubt = 1 - lasting**2 * (1 - unknown)
            return Spread(lasting * now + (1 - lasting) * mean, doubt * variance)
        hint = fsum(estimates.by_front[f] - estimates.mean for f in shown if isinstance(f, Front))
        return Spread(mean + lasting * hint, variance)


@lru_cache(maxsize=4096)
def _split(levels: Levels, seen: float, slots: float, thrift: float) -> Split:
    kept, loose = [], []
    for money, tiles in levels:
        taken = min(slots, seen * tiles)
        slots -= taken
        kept.append((money, taken))
        loose.append((money, tiles - thrift * taken))
    total = fsum(n for _, n in loose) or 1
    return Split(spread(kept), spread(loose), tuple((money, n / total) for money, n in loose))


def spread(levels: Iterable[tuple[int, float]]) -> Spread:
    tiles = total = squares = 0.0
    for money, n in levels:
        tiles += n
        total += n * money
        squares += n * money * money
    if not tiles:
        return Spread(0.0, 0.0)
    mean = total / tiles
    return Spread(mean, max(0.0, squares / tiles - mean * mean))


_plain_spread = lru_cache(maxsize=1024)(spread)


def best_of(held: tuple[int, ...], draws: Levels, count: float, slots: float) -> float:
    """The money in the best few of some tiles held, richest first, and so many draws."""
    total, at, size = 0.0, 0, len(held)
    for money, chance in draws:
        while at < size and held[at] >= money:
            if slots <= 1:
                return total + slots * held[at]
            total += held[at]
            slots -= 1
            at += 1
        found = chance * count
        if found >= slots:
            return total + slots * money
        total += found * money
        slots -= found
    for money in held[at:]:
        total += min(1, slots) * money
        slots -= min(1, slots)
    return total
