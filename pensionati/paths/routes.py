"""The best way on foot to a square, and what would open the closed crossings on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, NamedTuple

import networkx as nx

from pensionati.engine.checks import one_of
from pensionati.engine.lookahead.outcomes import outcomes
from pensionati.engine.lookahead.probes import placed, turn_with
from pensionati.engine.lookahead.turns import legal_with, tiles_for
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Front
from pensionati.paths.source import Source, seated
from pensionati.paths.threats import threats
from pensionati.paths.walking import open_crossings
from pensionati.town.tables import Town
from pensionati.words import InputError, Text, quote

PREFERENCES = ("shortest", "safest")

Step = tuple[str, str]


class Opening(NamedTuple):
    """One move that would do, if the player held a tile for it."""

    kind: str
    """``push``, ``light`` or ``police``."""
    words: tuple[str, ...] = ()
    """The lane's end and direction, or the two cells to swap."""
    fronts: tuple[Front, ...] = ()
    """For a push that only some tiles would do, their fronts."""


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
    """The best way on foot to a square, whatever the hands and other pawns.

    The ``safest`` way has the fewest squares where the pawn could be mugged, and is the shortest
    of those. Of the ``shortest`` ways, the route is the safest. When the traffic leaves no way,
    it has the fewest closed crossings that any has. None if the pawn is riding, or could not get
    there with every crossing open.

    Args:
        source: A game, or one seat's view of it.
        colour: The player whose pawn it is, such as ``"red"``.
        target: The square to walk to. By default it is the home.
        prefer: ``"shortest"`` or ``"safest"``.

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


def openings(position: Position, colour: str, cells: Sequence[str]) -> dict[str, list[Opening]]:
    """For each closed crossing, the pushes, the light and the swaps with it that would do."""
    found: dict[str, list[Opening]] = {cell: [] for cell in cells}
    if cells and not position.referee.missing:
        for finder in (_pushes, _lights, _swaps):
            for cell, opening in finder(position, colour, cells):
                found[cell].append(opening)
    return found


def _pushes(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    samples = {tile.front: tile.id for tile in position.rules.deck}
    working: dict[tuple[str, tuple[str, ...]], list[Front]] = {}
    for front, tile in samples.items():
        trial = turn_with(position, colour, tile)
        for move in legal_with(trial, trial.referee.kinds["push"], tile):
            for cell in _opened_by(trial, move, cells):
                working.setdefault((cell, move.words), []).append(front)
    for (cell, words), fronts in working.items():
        yield cell, Opening("push", words, () if len(fronts) == len(samples) else tuple(fronts))


def _lights(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    town, light = position.referee.town, position.referee.kinds["light"]
    for tile, cell in product(tiles_for(position.referee, light)[:1], cells):
        for kerb in town.exits[cell]:
            trial = turn_with(placed(position, colour, kerb), colour, tile)
            across = {(to,) for to, over in town.lights[kerb] if over == cell}
            if any(move.words in across for move in legal_with(trial, light, tile)):
                yield cell, Opening("light")
                break


def _swaps(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    police = position.referee.kinds["police"]
    for tile in tiles_for(position.referee, police)[:1]:
        trial = turn_with(position, colour, tile)
        for move in legal_with(trial, police, tile):
            if touched := [cell for cell in move.words if cell in cells]:
                for cell in _opened_by(trial, move, touched):
                    yield cell, Opening("police", move.words)


def _opened_by(trial: Position, move: Move, cells: Sequence[str]) -> Sequence[str]:
    drafts = outcomes(trial, move)
    for draft in drafts:
        cells = trial.referee.open_among(draft.position, trial.to_move, cells)
    return cells if drafts else ()
