"""The best way on foot to a square: the shortest, the safest, or the least blocked."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import networkx as nx

from pensionati.engine.checks import one_of
from pensionati.engine.state.position import Position
from pensionati.paths.openings import Opening, openings
from pensionati.paths.source import Source, seated
from pensionati.paths.threats import threats
from pensionati.paths.walking import open_crossings
from pensionati.town.tables import Town
from pensionati.words import InputError, Text, quote

PREFERENCES = ("shortest", "safest")

Step = tuple[str, str]


@dataclass(frozen=True)
class Route:
    """One best way on foot, with what it has in common with the others that are as good."""

    cells: list[str]
    """The squares on the way, both ends included."""
    closed: dict[str, list[Opening]]
    """The closed crossings on it, each with what would open it. Empty if the way is open."""
    risky: list[str]
    """Its squares, after the first, where the pawn could be mugged if it stopped."""
    ways: int
    """How many ways are as good, this one included."""
    ties: list[Step]
    """The steps of those other ways that this one does not take."""

    @property
    def steps(self) -> int:
        return len(self.cells) - 1


def find_route(
    source: Source, colour: str, *, target: str | None = None, prefer: str = "shortest"
) -> Route | None:
    """The best way on foot to a square, by default the home, whatever the hands and other pawns.

    The ``safest`` way has the fewest squares where the pawn could be mugged, and is the shortest
    of those. Of the ``shortest`` ways, the route is the safest. When the traffic leaves no way,
    it has the fewest closed crossings that any has. None if the pawn is riding, or could not get
    there with every crossing open.

    >>> from pensionati import Game
    >>> find_route(Game(seed=7), "red", target="c3").ways
    2
    """
    position, colour = seated(source, colour)
    town = position.referee.town
    safest = one_of(prefer, PREFERENCES, "prefer") == "safest"
    start, goal = position.pawns[colour], check_target(position, target)
    if start not in town.walking or goal not in town.walking:
        return None
    opened, risky = open_crossings(position, colour), threats(position, colour)
    many = len(town.walking)

    def weight(one: str, to: str, edge: Mapping[str, Any]) -> int:
        closed = edge["over"] is not None and edge["over"] not in opened
        return 1 + many * (safest and to in risky) + many * many * closed

    best = best_ways(town, start, goal, weight)
    if best is None:
        return None
    cells = list(nx.shortest_path(best, start, goal, weight=lambda _, to, __: 1 + (to in risky)))
    taken = set(pairwise(cells))
    over = [town.walking.edges[step]["over"] for step in pairwise(cells)]
    return Route(
        cells,
        closed=openings(position, colour, [c for c in over if c and c not in opened]),
        risky=[cell for cell in cells[1:] if cell in risky],
        ways=count_ways(best, start)[goal],
        ties=[step for step in best.edges if step not in taken],
    )


def check_target(position: Position, target: object) -> str:
    """A cell of the board, in either case; for None, the home."""
    board = position.board
    if target is None:
        return board.home
    if isinstance(target, str) and board.kind(cell := target.strip().lower()):
        return cell
    size = {"width": board.width, "height": board.height}
    raise InputError(Text("paths.not_a_cell", value=quote(target), home=board.home, **size))


def best_ways(
    town: Town, start: str, goal: str, weight: Callable[[str, str, Any], int]
) -> nx.DiGraph[str] | None:
    """Every step that lies on a lightest way from one square to another, if there is a way."""
    before, _ = nx.dijkstra_predecessor_and_distance(town.walking, start, weight=weight)
    if goal not in before:
        return None
    backwards = nx.from_dict_of_lists({**before}, nx.DiGraph)
    best: nx.DiGraph[str] = nx.DiGraph()
    best.add_node(goal)
    best.add_edges_from((one, to) for to, one in nx.edge_bfs(backwards, goal))
    return best


def count_ways(ways: nx.DiGraph[str], start: str) -> dict[str, int]:
    """How many ways lead from the start to each square. There can be far too many to list."""
    counts: dict[str, int] = {}
    for cell in nx.topological_sort(ways):
        counts[cell] = 1 if cell == start else sum(counts[one] for one in ways.pred[cell])
    return counts
