"""The best way on foot to a square, even if some crossings on it are closed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import networkx as nx

from pensionati.engine.checks import one_of
from pensionati.engine.state.position import Position
from pensionati.paths.openings import Opening, Step, openings
from pensionati.paths.source import Source, goal_of, seated
from pensionati.paths.threats import threats
from pensionati.paths.walking import open_crossings, possible_steps, stops_home
from pensionati.words import InputError, Text, quote

PREFERENCES = ("shortest", "safest")


@dataclass(frozen=True, repr=False)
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
    via: str | None = None
    """The goal that it calls at on the way home, if there is one."""

    @property
    def steps(self) -> int:
        return len(self.cells) - 1

    def __repr__(self) -> str:
        facts = [f"{self.steps} step{'s' * (self.steps != 1)}"]
        facts += [f"by way of {self.via}"] if self.via else []
        facts += [f"closed at {' '.join(self.closed)}"] if self.closed else []
        facts += [f"risky on {' '.join(self.risky)}"] if self.risky else []
        return f"<Route {' '.join(self.cells)}: {', '.join(facts)}>"


def find_route(
    source: Source, colour: str, *, target: str | None = None, prefer: str = "shortest"
) -> Route | None:
    """The best way on foot to a square, whatever the hands and other pawns.

    The ``safest`` way has the fewest squares where the pawn could be mugged, and is the shortest
    of those. Of the ``shortest`` ways, the route is the safest. When the traffic leaves no way,
    it has the fewest closed crossings that any has. None if the pawn is riding, or could not get
    there with every crossing open. It takes no step that a house rule bars.

    Args:
        source: A game, or one seat's view of it.
        colour: The player whose pawn it is, such as ``"red"``.
        target: The square to walk to. By default it is the player's home, which the route
            goes to by way of their goal, as in ``route_home``.
        prefer: ``"shortest"`` or ``"safest"``.

    >>> from pensionati import Game
    >>> find_route(Game(seed=7), "red", target="c3").ways
    2
    """
    position, colour = seated(source, colour)
    safest = one_of(prefer, PREFERENCES, "prefer") == "safest"
    stops = [position.pawns[colour], check_target(position, colour, target)]
    if stops[-1] == position.home(colour):
        stops = stops_home(position, colour, goal_of(source, colour))
    steps = possible_steps(position, colour)
    if any(stop not in steps for stop in stops):
        return None
    opened, risky = open_crossings(position, colour), threats(position, colour)
    many = len(steps)

    def weight(one: str, to: str, edge: Mapping[str, Any]) -> int:
        closed = edge["over"] is not None and edge["over"] not in opened
        return 1 + many * (safest and to in risky) + many * many * closed

    cells, ways, as_good = stops[:1], 1, dict[Step, None]()
    for start, end in pairwise(stops):
        best = best_ways(steps, start, end, weight)
        if best is None:
            return None
        cells += nx.shortest_path(best, start, end, weight=lambda _, to, __: 1 + (to in risky))[1:]
        ways *= count_ways(best, start)[end]
        as_good |= dict.fromkeys(best.edges)
    taken = {step: steps.edges[step]["over"] for step in pairwise(cells)}
    closed = {over: step for step, over in taken.items() if over and over not in opened}
    return Route(
        cells,
        closed=openings(position, colour, closed),
        risky=[cell for cell in dict.fromkeys(cells[1:]) if cell in risky],
        ways=ways,
        ties=[step for step in as_good if step not in taken],
        via=stops[1] if stops[2:] else None,
    )


def check_target(position: Position, colour: str, target: object) -> str:
    """A cell of the board, in either case; for None, the player's home."""
    board = position.board
    if target is None:
        return position.home(colour)
    if isinstance(target, str) and board.kind(cell := target.strip().lower()):
        return cell
    size = {"width": board.width, "height": board.height}
    raise InputError(Text("paths.not_a_cell", value=quote(target), home=board.home, **size))


def best_ways(
    steps: nx.DiGraph[str], start: str, goal: str, weight: Callable[[str, str, Any], int]
) -> nx.DiGraph[str] | None:
    """Every step that lies on a lightest way from one square to another, if there is a way."""
    before, _ = nx.dijkstra_predecessor_and_distance(steps, start, weight=weight)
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
