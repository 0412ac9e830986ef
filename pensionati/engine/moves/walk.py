"""Walking."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import networkx as nx

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.squares import why_not_on_foot, why_not_stop
from pensionati.town.cells import cell_name, cell_pos
from pensionati.town.ways import Ways, ways_of_exactly, ways_within
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.draft import Draft
    from pensionati.engine.position import Position
    from pensionati.engine.rules import Rules
    from pensionati.town.tables import Town


def walks(position: Position, colour: str, points: int) -> Ways:
    """Where a pawn can walk with so many points as the traffic stands, other pawns aside."""
    referee, start = position.referee, position.pawns[colour]
    # The ways depend only on which of the crossings in reach are open, so they are kept by that.
    near = referee.walked.get((start, points))
    if near is None:
        near = referee.walked[start, points] = (_crossings_near(referee.town, start, points), {})
    crossings, known = near
    opened = referee.open_among(position, colour, crossings)
    ways = known.get(opened)
    if ways is None:
        if len(known) >= _KEPT:
            known.clear()
        ways = known[opened] = _search(position, start, points, opened.__contains__)
    return ways


_KEPT = 64


def _crossings_near(town: Town, start: str, points: int) -> tuple[str, ...]:
    squares = (start, *ways_within(start, points - 1, lambda at: (to for to, _ in town.steps[at])))
    return tuple({over: None for cell in squares for _, over in town.steps[cell] if over})


def _search(position: Position, start: str, points: int, is_open: Callable[[str], bool]) -> Ways:
    town = position.referee.town

    def neighbours(cell: str) -> Iterator[str]:
        return (to for to, over in town.steps[cell] if over is None or is_open(over))

    if position.rules.movement == "exact":
        return ways_of_exactly(start, points, neighbours, town.home)
    return ways_within(start, points, neighbours)


def crossed(way: tuple[str, ...]) -> list[str]:
    """The street cells that a way on foot passes over."""
    cells = []
    for (x1, y1), (x2, y2) in pairwise(map(cell_pos, way)):
        if max(abs(x1 - x2), abs(y1 - y2)) == 2:
            cells.append(cell_name((x1 + x2) // 2, (y1 + y2) // 2))
    return cells


class Walk(MoveKind):
    name = "walk"
    picks = ("tile", Pick("cell", Text("walk.pick")))

    def points(self, position: Position, tile: int) -> int:
        return position.referee.tiles[tile].steps or 0

    def moves(self, position: Position, tile: int) -> list[Move]:
        who, name, tiles = position.to_move, self.name, (tile,)
        ends = walks(position, who, self.points(position, tile))
        made = position.referee.made_to(name, tiles)
        if position.rules.shared_squares:
            return [made[cell] for cell in ends]
        return [made[cell] for cell in ends if not position.in_the_way(who, cell)]

    def apply(self, draft: Draft, move: Move) -> None:
        ways = walks(draft.before, draft.who, self.points(draft.before, move.tiles[0]))
        draft.go(draft.who, ways[move.words[0]], self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        refusal = why_not_on_foot(position)
        if refusal or not move.words:
            return refusal
        (to,), who, points = move.words, position.to_move, self.points(position, move.tiles[0])
        refusal = why_not_stop(position, to)
        if refusal or to in walks(position, who, points):
            return refusal
        return self._closed_crossing(position, to, points) or self._too_far(position, to, points)

    def _closed_crossing(self, position: Position, to: str, points: int) -> Refusal | None:
        """The first closed crossing on a way that would do if the traffic were kinder."""
        who, referee = position.to_move, position.referee
        start = position.pawns[who]
        near = _crossings_near(referee.town, start, points)
        opened = set(referee.open_among(position, who, near))
        # One crossing that would be enough by itself is the most useful answer.
        for allowed in [*(opened | {cell} for cell in near if cell not in opened), set(near)]:
            if way := _search(position, start, points, allowed.__contains__).get(to):
                closed = next(cell for cell in crossed(way) if cell not in opened)
                return referee.why_closed(position, who, closed)
        return None

    def _too_far(self, position: Position, to: str, points: int) -> Refusal:
        who, town = position.to_move, position.referee.town
        start = position.pawns[who]
        if not nx.has_path(town.walking, start, to):
            return refuse("walk.cut_off", to, start=start, to=to)
        least = nx.shortest_path_length(town.walking, start, to)
        if least <= points:
            return refuse("walk.not_exact", to, to=to, points=points)
        return refuse("walk.too_far", to, to=to, least=least, points=points)

    def describe(self, deed: Deed) -> Text:
        way = deed.first("went").cells
        over = crossed(way)
        key = "walk.did_cross" if over else "walk.did"
        return Text(key, who=deed.who, start=way[0], to=way[-1], over=over, paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        keys = [f"walk.rule_{rules.movement}", "walk.rule_points"]
        keys += ["walk.rule_corner_doors"] * (rules.doors == "all_around")
        keys += ["walk.rule_diagonal"] * rules.diagonal_crossing
        keys += ["walk.rule_unshared"] * (not rules.shared_squares)
        return Text.join(map(Text, keys))
