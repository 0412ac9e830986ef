"""Getting about: how far each square is from home, and how far each tile can take a pawn."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from math import fsum
from random import Random
from statistics import fmean

import networkx as nx

from pensionati.bots.planning.pushes import push_effects
from pensionati.bots.search.answers import answered
from pensionati.engine.lookahead.probes import holding, parked, placed
from pensionati.engine.lookahead.turns import tiles_for
from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import ANY_TILE, MoveKind
from pensionati.engine.moves.ride import FARE, Ride, drives_for
from pensionati.engine.moves.turn import effect
from pensionati.engine.state.position import Ids, Position

Cells = tuple[str, ...]

_SQUARES_A_DEAL = 4
_DEALS_PUSHED = 6
_MOVES_TRIED = 30
_OPENING = 2.0
"""How many steps it is worth to be spared opening a closed crossing."""
_PICKING = 1.6
"""A player picks the tile that suits the square, and so does better than the average tile."""
_FINDS_A_RIDE = 0.25
"""How often someone who looks for a taxi or a bus finds one, if a twelfth of the tiles are."""
OPEN_AHEAD = 0.5
"""The steps that it is worth to end a turn with the next crossing open."""
STILL_THERE = 0.45
"""The chance that a vehicle has not been pushed away by a player's next turn."""


@dataclass(frozen=True, slots=True, eq=False)
class TileUse:
    """A kind of move, made with any of the tiles that have the same number of steps."""

    kind: MoveKind
    example: int
    is_traffic: bool


class Travel:
    """Distances for one colour, in steps, with an allowance for closed crossings.

    They are along a route: its ``stops`` are the squares to call at, and the last is the home.
    """

    def __init__(self, deals: list[Position], me: str, rng: Random) -> None:
        self.me, self.referee, self.deals = me, deals[0].referee, deals
        referee, rules = self.referee, self.referee.rules
        self.room = max(1, min(deals[0].room(), deals[0].hand_limit(me)))
        self._steps = self._step_lengths()
        self.distances: Memo[Cells, dict[str, float]] = Memo(self._distances, limit=500)
        """For any route, how far it is from each cell to the end of it."""
        self._routes: Memo[Cells, Travel] = Memo(self._along, limit=200)
        self._follow((deals[0].home(me),))
        self.within_reach = {cell: self._streets_near(cell) for cell in self.distance}
        """The street cells that a pawn on each square may cross or board in one move."""
        self.uses: dict[int, list[tuple[MoveKind, int]]] = {id: [] for id in referee.tiles}
        """The kinds of move that begin with each tile, and how many tiles each takes."""
        # A tile's own kinds come before the push, a house rule's just like the built-in ones.
        for kind in sorted(referee.kinds.values(), key=lambda kind: kind.action(rules) == ANY_TILE):
            if kind.phase == "act" and (needed := referee.tiles_needed(kind)) <= self.room:
                for id in tiles_for(referee, kind):
                    self.uses[id].append((kind, needed))
        self.pushes = self._traffic_kinds("tile", "lane")
        self.swaps = self._traffic_kinds("tile", "cell", "cell")
        self.traffic = self.pushes | self.swaps
        self.unfamiliar = referee.house_kinds - referee.going - self.traffic
        """The kinds of which too little is known to judge a move without playing it."""
        self._alike: dict[tuple[MoveKind, int], TileUse] = {}
        self.uses_within = Memo(self._uses_within)
        """The uses of each tile that fit in a turn with room for so many."""
        self.push_effects = push_effects(deals[:_DEALS_PUSHED], me, self.pushes)
        self.lanes = {words: push.cells for words, push in self.push_effects.items()}
        """The street cells that each push changes."""
        self.entries = {words: push.entries for words, push in self.push_effects.items()}
        self.tickets = {
            id: names
            for id, uses in self.uses.items()
            if (names := [kind.name for kind, _ in uses if isinstance(kind, Ride)])
        }
        """The vehicles that each tile boards."""
        self.vehicles = {id: tile.vehicle for id, tile in referee.tiles.items()}
        self.fares = {id: referee.steps[id] for id, t in referee.tiles.items() if t.action == FARE}
        self.range: Memo[tuple[str, MoveKind, int], set[str]] = Memo(self._range)
        """Where a kind of move could go from a cell at best, with a tile of so many steps."""
        self._vehicles = {referee.tiles[id].vehicle: id for id in referee.tiles}
        self._vehicles |= {referee.tiles[id].vehicle: id for id in sorted(referee.passable[me])}

        self.stride = self._strides(deals, rng)
        """How much nearer home each tile brings a pawn, on average."""
        self.pace = max(0.1, _PICKING * self.room * fmean(self.stride.values()))
        """The distance that a turn gets through."""
        self._add_rides()
        self.mean_stride = fmean(self.stride.values())
        self.pace = max(0.1, _PICKING * self.room * self.mean_stride)

    # Routes

    def along(self, stops: Cells) -> Travel:
        """The same tables for another route."""
        return self if stops == self.stops else self._routes[stops]

    def heading(self, position: Position) -> Travel:
        """The tables for the route that the rules set this player in a position."""
        goal, home = position.goal(self.me), position.home(self.me)
        return self.along((home,) if goal == home else (goal, home))

    def nearest_of(self, cells: set[str]) -> Cells:
        """Of cells that are alike in what they face, only the one that is furthest on is kept."""
        nearest: dict[object, str] = {}
        for cell in sorted(cells, key=self._rank.__getitem__):
            nearest.setdefault(self._sort[cell], cell)
        return tuple(nearest.values())

    def _along(self, stops: Cells) -> Travel:
        other = copy(self)
        other._follow(stops)
        return other

    def _follow(self, stops: Cells) -> None:
        town = self.referee.town
        self.stops, self.home, self.distance = stops, stops[-1], self.distances[stops]
        in_order = sorted(self.distance, key=self.distance.__getitem__)
        self._rank = {cell: at for at, cell in enumerate(in_order)}
        self._sort = {cell: cell if cell in stops else bool(town.faces[cell]) for cell in in_order}
        self.doorstep = min(town.sidewalks, key=self._unless_home)
        self.next_square = {
            cell: min((to for to, _ in steps), key=self._unless_home, default=cell)
            for cell, steps in town.steps.items()
        }
        self.ahead = {cell: self._crossings_ahead(cell) for cell in self.distance}
        """The crossings that a pawn on each square would like to use next."""
        self.best_ends = Memo[tuple[str, MoveKind, int], Cells](
            lambda key: self.nearest_of(self.range[key])
        )
        """The few cells of each ``range`` among which any bot's choice would be."""
        self._stops: Memo[tuple[str, int], float] = Memo(self._best_stop)
        self._best_rides: Memo[int, float] = Memo(lambda steps: max(self._ride_gains(steps)))

    # What the next turn may bring

    def head_start(self, position: Position) -> float:
        """The distance that next turn is spared by an open crossing ahead, or a ride in waiting."""
        cell = position.pawns[self.me]
        ahead = self.ahead[cell]
        is_open = not ahead or bool(self.referee.open_among(position, self.me, ahead))
        return max(OPEN_AHEAD * is_open, self.ride_ready(position))

    def ride_ready(self, position: Position) -> float:
        hand, cell = position.hands[self.me], position.pawns[self.me]
        gain = 0.0
        for ticket in hand:
            if ticket in self.tickets:
                for street in self.referee.town.faces[cell]:
                    if self.vehicles[position.street[street]] in self.tickets[ticket]:
                        gain = max(gain, self._ride_gain(cell, street, self._fare(hand)))
        return STILL_THERE * gain

    def most_head_start(self, hand: Ids) -> float:
        if self.tickets.keys().isdisjoint(hand):
            return OPEN_AHEAD
        return max(OPEN_AHEAD, STILL_THERE * self._best_rides[self._fare(hand)])

    def _fare(self, hand: Ids) -> int:
        """The shortest walk in a hand. With none, the hope is to draw a short one."""
        return min([self.fares[tile] for tile in hand if tile in self.fares], default=0)

    def _ride_gain(self, cell: str, street: str, steps: int) -> float:
        """How much further a ride gets than its tiles would have otherwise."""
        tiles = 1 + self.referee.rules.ride_needs_ticket
        gain = self.distance[cell] - self._stops[street, steps or 1] - tiles * self.pace / self.room
        return max(0.0, gain if steps else gain / 2)

    def _ride_gains(self, steps: int) -> list[float]:
        town = self.referee.town
        gains = [
            self._ride_gain(cell, street, steps)
            for cell in town.sidewalks
            for street in town.faces[cell]
        ]
        return gains or [0.0]

    def _best_stop(self, key: tuple[str, int]) -> float:
        stops = drives_for(self.deals[0], self.me, *key)
        return min((self.distance[stop] for stop in stops), default=float("inf"))

    def _add_rides(self) -> None:
        """Rides are sought out, so they are worth more than a pawn put down at random finds."""
        if not self.fares:
            return
        usual = round(fmean(self.fares.values()))
        for id, names in self.tickets.items():
            share = fmean(vehicle in names for vehicle in self.vehicles.values())
            found = 1 - (1 - _FINDS_A_RIDE) ** (12 * share)
            self.stride[id] += found * fmean(self._ride_gains(self.fares.get(id, usual)))

    # The tables

    def _uses_within(self, room: float) -> dict[int, list[TileUse]]:
        def use(kind: MoveKind, id: int) -> TileUse:
            new = TileUse(kind, id, kind.name in self.traffic)
            return self._alike.setdefault((kind, self.referee.steps[id]), new)

        return {
            id: [use(kind, id) for kind, needed in uses if needed <= room]
            for id, uses in self.uses.items()
        }

    def _traffic_kinds(self, *picks: str) -> frozenset[str]:
        """The kinds that only shift the traffic, and are written with these picks."""
        referee = self.referee
        forms = {name: referee.kinds[name].form(referee.rules) for name in referee.traffic}
        return frozenset(name for name in forms if tuple(p.what for p in forms[name]) == picks)

    def _step_lengths(self) -> nx.DiGraph[str]:
        """Each step on foot, backwards. One that the rules bar in every deal is left out."""
        referee, town, deals = self.referee, self.referee.town, self.deals
        opened = sum(len(referee.open_among(deal, self.me, town.streets)) for deal in deals)
        self._crossing = 1 + _OPENING * (1 - opened / (len(deals) * len(town.streets)))
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(town.walking)
        for start, to, step in town.walking.edges(data=True):
            if not all(referee.why_barred(deal, self.me, (start, to)) for deal in deals):
                graph.add_edge(to, start, weight=self._crossing if step["over"] else 1)
        return graph

    def _distances(self, stops: Cells) -> dict[str, float]:
        town = self.referee.town
        if stops[1:]:
            onward = fsum(self.distances[to,][start] for start, to in pairwise(stops))
            return {cell: round(far + onward, 6) for cell, far in self.distances[stops[:1]].items()}
        found: dict[str, float] = nx.single_source_dijkstra_path_length(self._steps, stops[0])
        cut_off = max(found.values()) + self._crossing
        # Rounded, so that two ways of the same length are equal whatever the order of their steps.
        distance = {cell: round(found.get(cell, cut_off), 6) for cell in town.walking}
        return distance | {
            cell: min(distance[to] for to in town.exits[cell]) for cell in town.streets
        }

    def _unless_home(self, cell: str) -> float:
        return float("inf") if cell == self.home else self.distance[cell]

    def _crossings_ahead(self, start: str) -> Cells:
        steps, distance = self.referee.town.steps, self.distance
        near = [
            start,
            *(to for to, over in steps[start] if not over and distance[to] < distance[start]),
        ]
        onward = (over for at in near for to, over in steps[at] if distance[to] < distance[at])
        return tuple(dict.fromkeys(over for over in onward if over))

    def _streets_near(self, start: str) -> Cells:
        town = self.referee.town
        near = [start, *(to for to, over in town.steps[start] if not over)]
        return (*town.faces[start], *(over for at in near for _, over in town.steps[at] if over))

    def _range(self, key: tuple[str, MoveKind, int]) -> set[str]:
        cell, kind, steps = key
        tile = next(id for id in tiles_for(self.referee, kind) if self.referee.steps[id] == steps)
        fare = sorted(self.fares, key=self.fares.__getitem__)[-1:]
        return self.range_in(holding(self.deals[0], self.me, (tile, *fare)), cell, kind, tile)

    def range_in(self, position: Position, cell: str, kind: MoveKind, tile: int) -> set[str]:
        """Where a kind of move goes from a cell: now, or with one vehicle on every street."""
        start = placed(position, self.me, cell)
        streets = [start, *(parked(start, id, start.street) for id in self._vehicles.values())]
        return {move.words[-1] for street in streets for move in kind.moves(street, tile)}

    def _strides(self, deals: list[Position], rng: Random) -> dict[int, float]:
        referee, tiles = self.referee, self.referee.tiles
        places = [
            placed(deal, self.me, rng.choice(referee.town.sidewalks))
            for deal in deals
            for _ in range(_SQUARES_A_DEAL)
        ]
        alike = {(tile.action, tile.steps): id for id, tile in tiles.items()}
        gains = {
            back: fmean(self._gain(holding(place, self.me, (id,)), rng) for place in places)
            for back, id in alike.items()
        }
        return {id: gains[tile.action, tile.steps] for id, tile in tiles.items()}

    def _gain(self, position: Position, rng: Random) -> float:
        """The most distance that one move with the tile in hand can save."""
        me, distance, referee = self.me, self.distance, self.referee
        legal = referee.legal_moves(position)
        moves = [move for move in legal if move.tiles and move.kind not in referee.traffic]
        if len(moves) > _MOVES_TRIED:
            moves = rng.sample(moves, _MOVES_TRIED)
        ends = [answered(effect(position, move, rng).position, me).pawns[me] for move in moves]
        return max([0.0, *(distance[position.pawns[me]] - distance[end] for end in ends)])
