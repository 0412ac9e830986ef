"""Look-up tables, derived once from a town's graph so that no move has to search it."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import networkx as nx

from pensionati.town.cells import CORNERS, DIRECTIONS
from pensionati.town.graph import build_graph

Cells = tuple[str, ...]
Step = tuple[str, str | None]
"""The square that one point of walking leads to, and the street cell crossed on the way."""


class Town:
    """What a board allows under given options for doors and diagonals. Get one from town_of."""

    def __init__(self, rows: tuple[str, ...], corner_doors: bool, diagonals: bool) -> None:
        self._recipe = (rows, corner_doors, diagonals)
        self.graph = graph = build_graph(rows, corner_doors=corner_doors, diagonals=diagonals)
        self.kind: dict[str, str] = {cell: data["kind"] for cell, data in graph.nodes.items()}
        self.pos: dict[str, tuple[int, int]] = {c: data["pos"] for c, data in graph.nodes.items()}
        self.at = {pos: cell for cell, pos in self.pos.items()}
        self.streets = self._all("street")
        self.sidewalks = self._all("sidewalk")
        (self.post,) = self._all("post")
        (self.home,) = self._all("home")

        self.steps: dict[str, tuple[Step, ...]] = {cell: self._steps(cell) for cell in graph}
        """Every one-point step, open or not. None leads into the post office or out of the home."""
        self.lights: dict[str, tuple[Step, ...]] = {
            cell: tuple(step for step in steps if step[1] in self._linked(cell, "faces"))
            for cell, steps in self.steps.items()
        }
        """The straight crossings from each square."""
        self.across = {cell: tuple(to for to, _ in steps) for cell, steps in self.lights.items()}
        self.faces: dict[str, Cells] = {
            cell: self._linked(cell, "faces") if kind == "sidewalk" else ()
            for cell, kind in self.kind.items()
        }
        self.roads: dict[str, Cells] = {cell: self._linked(cell, "street") for cell in self.streets}
        self.exits: dict[str, Cells] = {
            cell: self._linked(cell, "faces") or self._corners(cell) for cell in self.streets
        }
        self.lanes: dict[tuple[str, ...], Cells] = self._lanes(len(rows[0]), len(rows))
        """Each (entry cell, direction) with the lane's cells, from that end to the other."""
        self._around: dict[int, dict[str, Cells]] = {}
        self._distances: dict[str, dict[str, int]] = {}
        self._between: dict[tuple[str, str], int] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return town_of, self._recipe

    def around(self, reach: int) -> dict[str, Cells]:
        """For each street cell, those within so many cells of it: itself first, corners too."""
        if reach not in self._around:
            span = sorted(range(-reach, reach + 1), key=abs)
            self._around[reach] = {
                cell: self._near(cell, [(dx, dy) for dy in span for dx in span], "street")
                for cell in self.streets
            }
        return self._around[reach]

    def line(self, cell: str, direction: str) -> Cells:
        """The street that runs straight on from a cell, that cell included."""
        (x, y), (dx, dy) = self.pos[cell], DIRECTIONS[direction]
        cells = [cell]
        while (ahead := self.at.get((x := x + dx, y := y + dy))) in self.roads:
            cells.append(ahead)
        return tuple(cells)

    def straight_on(self, start: str) -> list[list[Step]]:
        """For each of the four directions, the one-point steps that keep to it."""
        lines = []
        for dx, dy in DIRECTIONS.values():
            line: list[Step] = []
            cell = start
            while True:
                x, y = self.pos[cell]
                ahead = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
                step = next((s for s in self.steps[cell] if self.pos[s[0]] in ahead), None)
                if step is None:
                    break
                line.append(step)
                cell = step[0]
            lines.append(line)
        return lines

    @cached_property
    def walking(self) -> nx.DiGraph[str]:
        """The one-point steps with every crossing open. A crossing has ``over``."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(cell for cell in self.graph if cell not in self.roads)
        for cell, steps in self.steps.items():
            for to, over in steps:
                graph.add_edge(cell, to, over=over)
        nx.freeze(graph)
        return graph

    @cached_property
    def distance_home(self) -> dict[str, int]:
        """Points of walking to the home with every crossing open. Cut-off squares are left out."""
        return self.distances_to(self.home)

    def distances_to(self, square: str) -> dict[str, int]:
        """As ``distance_home``, to any square. The post office is as far as the way out of it."""
        if square not in self._distances:
            graph = self.walking if square == self.post else self.walking.reverse(False)
            self._distances[square] = dict(nx.single_source_shortest_path_length(graph, square))
        return self._distances[square]

    def distance(self, start: str, end: str) -> int:
        """Points of walking between two cells with every crossing open.

        A street cell is one point from its exits. What is cut off counts as the farthest square.
        """
        steps = self._between.get((start, end))
        if steps is None:
            steps = self._between[start, end] = self._distance(start, end)
        return steps

    def _distance(self, start: str, end: str) -> int:
        if start == end:
            return 0
        if start == self.home:
            start, end = end, start
        tables = [self.distances_to(cell) for cell in self.exits.get(end, (end,))]
        starts = self.exits.get(start, (start,))
        found = [table[cell] for table in tables for cell in starts if cell in table]
        steps = min(found) if found else max(self.distance_home.values())
        return steps + (start in self.exits) + (end in self.exits)

    def _all(self, kind: str) -> Cells:
        return tuple(cell for cell, its in self.kind.items() if its == kind)

    def _linked(self, cell: str, kind: str) -> Cells:
        return tuple(to for to, edge in self.graph[cell].items() if edge["kind"] == kind)

    def _near(self, cell: str, offsets: list[tuple[int, int]], kind: str) -> Cells:
        x, y = self.pos[cell]
        near = (self.at.get((x + dx, y + dy)) for dx, dy in offsets)
        return tuple(other for other in near if other and self.kind[other] == kind)

    def _corners(self, cell: str) -> Cells:
        return self._near(cell, list(CORNERS), "sidewalk")

    def _steps(self, cell: str) -> tuple[Step, ...]:
        return tuple(
            (to, edge.get("over"))
            for to, edge in self.graph[cell].items()
            if edge["kind"] in ("step", "door", "crossing")
            and to != self.post
            and cell != self.home
        )

    def _lanes(self, width: int, height: int) -> dict[tuple[str, ...], Cells]:
        lanes: dict[tuple[str, ...], Cells] = {}
        for cell in self.streets:
            for direction, (dx, _) in DIRECTIONS.items():
                line = self.line(cell, direction)
                if len(line) == (width if dx else height):
                    lanes[cell, direction] = line
        return lanes


@lru_cache(maxsize=32)
def town_of(rows: tuple[str, ...], corner_doors: bool, diagonals: bool) -> Town:
    return Town(rows, corner_doors, diagonals)
