"""Following the money through a seat's log: what each rival, the bag and the street may hold.

The deck's sums are sorted into four levels, from poor to rich. A store is four numbers: how many
tiles of each level it is expected to have.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pensionati.engine.state.tiles import Front, Tile

if TYPE_CHECKING:
    from pensionati.engine.history.entries import Seen
    from pensionati.engine.history.events import Event
    from pensionati.engine.rules.referee import Referee
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.view import View

Counts = tuple[float, float, float, float]

_NONE: Counts = (0.0, 0.0, 0.0, 0.0)
_ONE_OF: tuple[Counts, ...] = ((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))
_TINY = 1e-9
_KEPT = 0.6
"""How much of a habit is remembered from one of a player's turns to the next."""


class Levels:
    """A deck's money in four levels. A deck with more sums has several in one level."""

    def __init__(self, referee: Referee) -> None:
        tiles = list(referee.tiles.values())
        sums = sorted({tile.money for tile in tiles})
        self.of = {tile.id: sums.index(tile.money) * 4 // len(sums) for tile in tiles}
        members = [[tile.money for tile in tiles if self.of[tile.id] == at] for at in range(4)]
        self.sizes = [len(level) for level in members]
        self.money = [sum(level) / max(1, len(level)) for level in members]
        self.odds = self._odds(tiles)
        by_front: dict[Front, list[Tile]] = {}
        for tile in tiles:
            by_front.setdefault(tile.front, []).append(tile)
        self.by_front = {front: self._odds(alike) for front, alike in by_front.items()}

    def _odds(self, tiles: list[Tile]) -> Counts:
        a, b, c, d = (sum(self.of[tile.id] == at for tile in tiles) for at in range(4))
        return _one((a, b, c, d))


levels_of = lru_cache(maxsize=64)(Levels)


class Guesses(NamedTuple):
    """The money that a hidden tile is expected to have, by where it is."""

    hands: dict[str, tuple[float, float]]
    """For each rival, the mean and the variance."""
    bag: float
    street: dict[str, float]


class Tracker:
    """One seat's running count. It is given only events as that seat saw them."""

    def __init__(self, position: Position, seat: str) -> None:
        rules, players = position.rules, position.players
        self.seat, self.levels = seat, levels_of(position.referee)
        odds, self._spent_to_bag = self.levels.odds, rules.spent_tiles == "bag"
        self._hands = {c: _times(odds, rules.hand_size) for c in players if c != seat}
        dealt = len(position.street) + len(players) * rules.hand_size
        self._bag, self._discard = _times(odds, max(0, len(rules.deck) - dealt)), _NONE
        self._street: dict[str, Counts | None] = dict.fromkeys(position.street)
        """None for a tile that has lain on the street since the deal."""
        self._pushed_in = _NONE
        self._fallen: Counts | None = None
        self.habits = {colour: [0.0, 0.0, 0.0] for colour in players}
        """Each player's moves of the pawn, draws and money spent, the latest counting most."""

    def __copy__(self) -> Tracker:
        twin = object.__new__(Tracker)
        vars(twin).update(vars(self), _hands=dict(self._hands), _street=dict(self._street))
        twin.habits = {colour: list(habits) for colour, habits in self.habits.items()}
        return twin

    def follow(self, events: Iterable[Event]) -> None:
        hands, habits = self._hands, self.habits
        for kind, who, tile, cells, detail in events:
            if kind == "drew":
                drawn = self._odds(tile, self._bag)
                self._bag = _without(self._bag, drawn)
                if who in hands:
                    hands[who] = _plus(hands[who], drawn)
                    habits[who][1] += 1
            elif kind == "turn" and who in hands:
                moves, draws, spending = habits[who]
                habits[who] = [moves * _KEPT, draws * _KEPT, spending * _KEPT]
            elif kind == "pushed":
                known = isinstance(tile, Tile) or who not in hands
                pushed = self._odds(tile, _NONE) if known else _poorest(hands[who or ""])
                self._give_up(who, pushed)
                self._pushed_in = _plus(self._pushed_in, pushed)
                self._fallen = self._shift(cells, pushed)
            elif kind == "fell":
                if self._fallen:
                    self._pushed_in = _without(self._pushed_in, self._fallen)
                self._bag = _plus(self._bag, self._fallen or self._odds(tile, self.levels.odds))
            elif kind == "spent" and who and isinstance(tile, Tile):
                habits[who][2] += tile.money
                self._give_up(who, spent := self._odds(tile, _NONE))
                if self._spent_to_bag:
                    self._bag = _plus(self._bag, spent)
                else:
                    self._discard = _plus(self._discard, spent)
            elif kind == "went" and who:
                habits[who][0] += 1
            elif kind == "shifted":
                self._shift(cells, self._street[cells[-1]])
            elif kind == "lost":
                self._transfer(tile, who or "", detail if detail == "bag" else "")
            elif kind in ("put", "dealt"):
                self._transfer(tile, detail["from"], detail["to"])
            elif kind == "reshuffled":
                self._bag, self._discard = self._discard, _NONE

    def guesses(self, position: Position, seen: Iterable[int], cells: Iterable[str]) -> Guesses:
        """The count, made to add up to the tiles that the seat cannot see."""
        levels, street = self.levels, self._street
        unseen = list(levels.sizes)
        for id in seen:
            unseen[levels.of[id]] -= 1
        total = _plus(self._bag, self._pushed_in)
        for hand in self._hands.values():
            total = _plus(total, hand)
        a, b, c, d = total
        rest = _times(levels.odds, max(1.0, sum(unseen) - a - b - c - d))
        fa, fb, fc, fd = [
            n / (m + _TINY) + _TINY for n, m in zip(unseen, _plus(total, rest), strict=True)
        ]
        ma, mb, mc, md = levels.money

        def spread(counts: Counts) -> tuple[float, float]:
            a, b, c, d = counts if counts != _NONE else levels.odds
            a, b, c, d = a * fa, b * fb, c * fc, d * fd
            tiles = a + b + c + d
            mean = (a * ma + b * mb + c * mc + d * md) / tiles
            squares = (a * ma * ma + b * mb * mb + c * mc * mc + d * md * md) / tiles
            return mean, max(0.0, squares - mean * mean)

        fronts, lying = position.referee.fronts, position.street
        return Guesses(
            {rival: spread(hand) for rival, hand in self._hands.items()},
            spread(self._bag)[0],
            {c: spread(street[c] or levels.by_front[fronts[lying[c]]])[0] for c in cells},
        )

    def _odds(self, tile: Tile | Front | None, source: Counts) -> Counts:
        if tile is None:
            return _one(source if source != _NONE else self.levels.odds)
        if isinstance(tile, Tile):
            return _ONE_OF[self.levels.of[tile.id]]
        return self.levels.by_front[tile]

    def _give_up(self, who: str | None, tile: Counts) -> None:
        if who in self._hands:
            self._hands[who] = _without(self._hands[who], tile)

    def _transfer(self, tile: Tile | Front | None, source: str, target: str) -> None:
        moved = self._odds(tile, self._bag if source == "bag" else self._hands.get(source, _NONE))
        self._give_up(source, moved)
        if source == "bag":
            self._bag = _without(self._bag, moved)
        if target == "bag":
            self._bag = _plus(self._bag, moved)
        elif target in self._hands:
            self._hands[target] = _plus(self._hands[target], moved)

    def _shift(self, cells: Iterable[str], tile: Counts | None) -> Counts | None:
        street = self._street
        for cell in cells:
            street[cell], tile = tile, street[cell]
        return tile


_latest: dict[str, tuple[int, Seen, Tracker]] = {}
"""By seat, the tracker of the last view, which the next view of that game need only bring on."""


def lend_tracker(view: View) -> Tracker:
    """The tracker of a view's log. Until it is given back, no other thread can take it."""
    log = view.log
    read, last, tracker = _latest.pop(view.colour, (0, None, None))
    if (
        tracker is None
        or len(log) < read
        or log[read - 1] is not last
        or tracker.levels is not levels_of(view.rules.referee)
    ):
        return tracker_from(view, view.colour)
    return _brought_on(tracker, view, read)


def tracker_from(view: View, seat: str) -> Tracker:
    """The count that any seat would make, if it had seen what a view's log shows."""
    return _brought_on(Tracker(view.stand_in, seat), view, 0)


def _brought_on(tracker: Tracker, view: View, read: int) -> Tracker:
    for seen in view.log[read:]:
        if seen.kind == "edit":
            tracker = Tracker(view.stand_in, tracker.seat)
        tracker.follow(seen.events)
    return tracker


def give_back(view: View, tracker: Tracker) -> None:
    if view.log:
        _latest[view.colour] = len(view.log), view.log[-1], tracker


def _plus(one: Counts, other: Counts) -> Counts:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3]


def _times(counts: Counts, factor: float) -> Counts:
    a, b, c, d = counts
    return a * factor, b * factor, c * factor, d * factor


def _one(counts: Counts) -> Counts:
    """The odds for one tile taken at random."""
    a, b, c, d = counts
    tiles = a + b + c + d
    return a / tiles, b / tiles, c / tiles, d / tiles


def _without(counts: Counts, tile: Counts) -> Counts:
    """One tile fewer. If it is of a level that was not expected, the others make up for it."""
    a, b, c, d = counts
    left = a + b + c + d - 1
    if left < 0.5:
        return _NONE
    a, b, c, d = a - tile[0], b - tile[1], c - tile[2], d - tile[3]
    if a >= 0 and b >= 0 and c >= 0 and d >= 0:
        return a, b, c, d
    a, b, c, d = a if a > 0 else 0.0, b if b > 0 else 0.0, c if c > 0 else 0.0, d if d > 0 else 0.0
    return _times((a, b, c, d), left / (a + b + c + d))


def _poorest(hand: Counts) -> Counts:
    """The odds for a tile that a rival pushes away, which is nearly always their poorest."""
    a, b, c, _ = hand
    low, middle, high = _any_of(a), _any_of(a + b), _any_of(a + b + c)
    return low, middle - low, high - middle, 1 - high


def _any_of(expected: float) -> float:
    """The chance that a hand has at least one tile of a kind, if it is expected to have so many."""
    return expected - expected * expected / 4 if expected < 2 else 1.0
