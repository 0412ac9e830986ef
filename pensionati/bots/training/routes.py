"""How a square stands towards a goal, in tables that are quick to read as the traffic changes.

A set of street cells is a whole number with one byte for each cell. The traffic is such a number
too, so that one ``&`` says which of a square's crossings are open.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pensionati.engine.memo import Memo

if TYPE_CHECKING:
    from pensionati.town.tables import Town

HORIZON = 6
"""The most points of walking that are looked ahead."""
_MOST_WASTED = 4
_MOST_CROSSED = 2
_CROSSING = 3
_NEAR = 3
"""Crossings that a walk of so many points would use are worth opening."""

Gains = tuple[int, ...]
"""For 0 to HORIZON points of walking, the steps gained; then likewise the crossings passed."""


class Surroundings(NamedTuple):
    """The street cells that decide whether a pawn on a square can be mugged."""

    faced: int
    one_push_away: int
    watching: int
    """Where a police car would cover a faced cell."""
    on_the_rim: bool
    """Whether it faces a cell at which any tile can be pushed in."""


class Approach:
    """The short walks from one square that bring a goal nearer."""

    def __init__(self, streets: Streets, square: str, goal: str) -> None:
        town = streets.town
        self.distance = town.distance(square, goal)
        self.crossings = streets.crossings_from(square, goal)
        self._walks: dict[int, list[int]] = {0: [0] * (2 * HORIZON + 2)}
        self.next_crossings: dict[str, int] = {}
        """Each crossing that is worth opening, with the points that it takes to get over it."""
        if square in streets.crossings_left[goal]:
            self._explore(streets, square, goal)
        self.cells = tuple(c for c, bit in streets.bit.items() if any(bit & n for n in self._walks))
        self.mask = streets.mask(self.cells)
        soon = [cell for cell, points in self.next_crossings.items() if points <= 2]
        self.one_push_away = streets.beside(soon)
        self.at_crossing = 1 in self.next_crossings.values()
        self.gains = Memo(self._gains, limit=512)
        """By the cells of ``mask`` that are open."""

    def _explore(self, streets: Streets, square: str, goal: str) -> None:
        town, left = streets.town, streets.crossings_left[goal]
        distance = town.distances_to(goal)
        reached: dict[tuple[str, int], None] = {(square, 0): None}
        edge = list(reached)
        for points in range(1, HORIZON + 1):
            before, edge = edge, []
            for cell, needed in before:
                for to, over in town.steps[cell]:
                    step = to, (needed | streets.bit[over] if over else needed)
                    gain = distance[square] - distance.get(to, 10**6)
                    backward = over and distance.get(to, 10**6) >= distance[cell]
                    if step in reached or backward or points - gain > _MOST_WASTED:
                        continue
                    if step[1].bit_count() > (_MOST_CROSSED if points == gain else 1):
                        continue
                    reached[step] = None
                    edge.append(step)
                    self._note(step[1], points, gain, left[square] - left[to])
                    if over and not needed and points <= _NEAR:
                        self.next_crossings.setdefault(over, points)

    def _note(self, needed: int, points: int, gain: int, passed: int) -> None:
        best = self._walks.setdefault(needed, [0] * (2 * HORIZON + 2))
        for at in range(points, HORIZON + 1):
            best[at] = max(best[at], gain)
            best[HORIZON + 1 + at] = max(best[HORIZON + 1 + at], passed)

    def _gains(self, opened: int) -> Gains:
        walks = [best for needed, best in self._walks.items() if needed & opened == needed]
        return tuple(map(max, *walks)) if walks[1:] else tuple(walks[0])


class Streets:
    """A town's tables, which all the rules that are played on it share."""

    def __init__(self, town: Town) -> None:
        self.town = town
        self.bit = {cell: 1 << 8 * at for at, cell in enumerate(town.streets)}
        self.lane_ends = tuple(dict.fromkeys(lane[-1] for lane in town.lanes.values()))
        self.crossings_left = Memo(self._crossings_left)
        self.routes: Memo[str, Memo[str, Approach]] = Memo(self._routes_to)
        """By the goal, then by the square."""
        self.distances: Memo[str, dict[str, int]] = Memo(self._distances_to)
        self.efforts: Memo[str, dict[str, int]] = Memo(self._efforts_to)
        """Distances in which each crossing counts for more, since most are closed."""

    def mask(self, cells: Iterable[str]) -> int:
        return sum(self.bit[cell] for cell in set(cells))

    def beside(self, cells: Iterable[str]) -> int:
        return self.mask(near for cell in cells for near in self.town.roads[cell])

    def crossings_from(self, cell: str, goal: str) -> int:
        left = self.crossings_left[goal]
        return min(left.get(at, len(left) // 8) for at in self.town.exits.get(cell, (cell,)))

    def surroundings(self, square: str, police_range: int) -> Surroundings:
        faced, around = self.town.faces[square], self.town.around(police_range)
        watching = self.mask(near for cell in faced for near in around[cell])
        on_the_rim = not set(faced).isdisjoint(self.lane_ends)
        return Surroundings(self.mask(faced), self.beside(faced), watching, on_the_rim)

    def _routes_to(self, goal: str) -> Memo[str, Approach]:
        return Memo(lambda square: Approach(self, square, goal))

    def _distances_to(self, goal: str) -> dict[str, int]:
        return {cell: self.town.distance(cell, goal) for cell in self.town.kind}

    def _efforts_to(self, goal: str) -> dict[str, int]:
        far = self.distances[goal]
        return {cell: far[cell] + _CROSSING * self.crossings_from(cell, goal) for cell in far}

    def _crossings_left(self, goal: str) -> dict[str, int]:
        """The fewest crossings on a shortest way from each square."""
        distance, left = self.town.distances_to(goal), {goal: 0}
        for cell in sorted(distance, key=distance.__getitem__)[1:]:
            ahead = [s for s in self.town.steps[cell] if distance.get(s[0]) == distance[cell] - 1]
            left[cell] = min((left[to] + bool(over) for to, over in ahead), default=0)
        return left


streets_of = lru_cache(maxsize=16)(Streets)
