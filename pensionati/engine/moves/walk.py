"""Walking."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import networkx as nx

from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.squares import to_free_squares, why_not_on_foot, why_not_stop
from pensionati.town.cells import cell_name, cell_pos
from pensionati.town.ways import Ways, ways_of_exactly, ways_within
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position
    from pensionati.town.tables import Town


class WalkCache:
    """The walks from one square for so many points.

    They depend only on which crossings are open, so they are kept in a decision tree that asks
    about those that a search came to. A branch is ``[cell, if closed, if open]``, and a leaf is
    ``[None, ways, {tile: moves}]``.
    """

    __slots__ = ("crossings", "leaves", "points", "start", "tree")

    def __init__(self, town: Town, start: str, points: int) -> None:
        if not points:
            raise InputError(Text("house.no_steps"))
        self.start, self.points = start, points
        self.crossings = _crossings_near(town, start, points)
        self.tree: _Node = []
        self.leaves = 0

    def grow(self, position: Position, passable: frozenset[int]) -> _Node:
        """Search as the traffic stands, and keep the leaf."""
        asked = Memo[str, bool](lambda cell: position.street[cell] in passable)
        leaf = [None, _search(position, self.start, self.points, asked.__getitem__), {}]
        if self.leaves >= _KEPT:
            self.tree, self.leaves = [], 0
        self.leaves += 1
        node = self.tree
        for cell, is_open in asked.items():
            if not node:
                node[:] = cell, [], []
            node = node[1 + is_open]
        node[:] = leaf
        return node


_Node = list[Any]
_KEPT = 256


def walks(position: Position, colour: str, points: int) -> Ways:
    """Where a pawn can walk with so many points as the traffic stands, other pawns aside."""
    ways: Ways = _find(position, colour, points)[1]
    return ways


def points_of(position: Position, colour: str, tile: int) -> int:
    """How far a walk tile takes this player."""
    return position.referee.limit(position, colour, "walk_steps", position.referee.steps[tile])


def _find(position: Position, colour: str, points: int) -> _Node:
    referee, street = position.referee, position.street
    if not points and referee.limits:
        return [None, {}, {}]
    cache = referee.walk_caches[points][position.pawns[colour]]
    passable = referee.passable[colour]
    if referee.judges_crossings or referee.forbids_step:
        opened = referee.open_among(position, colour, cache.crossings)
        if referee.forbids_step:
            return [None, _search(position, cache.start, points, opened.__contains__, colour), {}]
        passable = frozenset(street[cell] for cell in opened)
    node = cache.tree
    while node and node[0]:
        node = node[2] if street[node[0]] in passable else node[1]
    return node or cache.grow(position, passable)


def _crossings_near(town: Town, start: str, points: int) -> tuple[str, ...]:
    squares = (start, *ways_within(start, points - 1, lambda at: (to for to, _ in town.steps[at])))
    return tuple({over: None for cell in squares for _, over in town.steps[cell] if over})


def _search(
    position: Position, start: str, points: int, is_open: Callable[[str], bool], colour: str = ""
) -> Ways:
    """With a colour, the steps that house rules bar to it are left out."""
    referee, town = position.referee, position.referee.town

    def neighbours(cell: str) -> list[str]:
        steps = [to for to, over in town.steps[cell] if over is None or is_open(over)]
        if not colour:
            return steps
        return [to for to in steps if not referee.why_barred(position, colour, (cell, to))]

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
    """A ``walk`` tile takes the pawn up to its number of steps, over open crossings."""

    name = "walk"
    moves_pawn, shifts_traffic = True, False
    picks = ("tile", Pick("cell", Text("walk.pick")))

    def moves(self, position: Position, tile: int) -> Iterable[Move]:
        referee = position.referee
        who = position.to_move
        points = points_of(position, who, tile) if referee.limits else referee.steps[tile]
        _, ways, made = _find(position, who, points)
        moves: tuple[Move, ...] | None = made.get(tile)
        if moves is None:
            moves = made[tile] = tuple(map(referee.moves_to[self.name][tile], ways))
        return moves if position.rules.shared_squares else to_free_squares(position, moves)

    def way_of(self, position: Position, move: Move) -> tuple[str, ...]:
        who = position.to_move
        return walks(position, who, points_of(position, who, move.tiles[0]))[move.words[0]]

    def apply(self, draft: Draft, move: Move) -> None:
        draft.go(draft.who, self.way_of(draft.before, move), self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        refusal = why_not_on_foot(position)
        if refusal or not move.words:
            return refusal
        (to,), who = move.words, position.to_move
        points = points_of(position, who, move.tiles[0])
        refusal = why_not_stop(position, to)
        if refusal or to in walks(position, who, points):
            return refusal
        closed = self._closed_crossing(position, to, points) if points else None
        return closed or self._too_far(position, to, points)

    def _closed_crossing(self, position: Position, to: str, points: int) -> Refusal | None:
        """The first closed crossing, or barred step, on a way that would do if the traffic were
        kinder."""
        who, referee = position.to_move, position.referee
        start = position.pawns[who]
        near = referee.walk_caches[points][start].crossings
        opened = set(referee.open_among(position, who, near))
        # One crossing that would be enough by itself is the most useful answer.
        for allowed in [
            opened,
            *(opened | {cell} for cell in near if cell not in opened),
            set(near),
        ]:
            if way := _search(position, start, points, allowed.__contains__).get(to):
                closed = (referee.why_closed(position, who, cell) for cell in crossed(way))
                return next(filter(None, closed), None) or referee.why_barred(position, who, way)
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
