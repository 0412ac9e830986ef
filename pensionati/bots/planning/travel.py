"""Getting about: how far each square is from home, and how far each tile can take a pawn."""

from random import Random
from statistics import fmean

import networkx as nx

from pensionati.engine.lookahead.probes import holding, placed
from pensionati.engine.lookahead.turns import tiles_for
from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import ANY_TILE, MoveKind
from pensionati.engine.moves.light import Light
from pensionati.engine.moves.ride import FARE, Ride, Taxi, drives
from pensionati.engine.moves.turn import effect
from pensionati.engine.moves.walk import Walk
from pensionati.engine.state.position import Ids, Position
from pensionati.town.ways import ways_within

Cells = tuple[str, ...]

_SQUARES_A_DEAL = 4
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


class Travel:
    """Distances for one colour, in steps, with an allowance for closed crossings."""

    def __init__(self, deals: list[Position], me: str, rng: Random) -> None:
        self.me, self.referee = me, deals[0].referee
        referee, town, rules = self.referee, self.referee.town, self.referee.rules
        self.room = min(deals[0].room(), rules.hand_size)
        self.distance = self._distances(deals)
        self.doorstep = min(town.sidewalks, key=self.distance.__getitem__)
        self.next_square = {
            cell: min((to for to, _ in steps), key=self._unless_home, default=cell)
            for cell, steps in town.steps.items()
        }
        self.ahead = {cell: self._crossings_ahead(cell) for cell in self.distance}
        """The crossings that a pawn on each square would like to use next."""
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
        self.tickets = {
            id: names
            for id, uses in self.uses.items()
            if (names := [kind.name for kind, _ in uses if isinstance(kind, Ride)])
        }
        """The vehicles that each tile boards."""
        self.vehicles = {id: tile.vehicle for id, tile in referee.tiles.items()}
        self.fares = {id: referee.steps[id] for id, t in referee.tiles.items() if t.action == FARE}
        self.range: Memo[tuple[str, MoveKind, int], Cells | None] = Memo(self._range)
        """Where a move of so many steps could go at best. None if its moves are a house rule's."""
        self._stops: Memo[tuple[str, int], float] = Memo(self._best_stop)

        self.stride = self._strides(deals, rng)
        """How much nearer home each tile brings a pawn, on average."""
        self.pace = max(0.1, _PICKING * self.room * fmean(self.stride.values()))
        """The distance that a turn gets through."""
        self._best_rides: Memo[int, float] = Memo(lambda steps: max(self._ride_gains(steps)))
        self._add_rides()
        self.mean_stride = fmean(self.stride.values())
        self.pace = max(0.1, _PICKING * self.room * self.mean_stride)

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
        stops = drives(self.referee.rules, *key)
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

    def _traffic_kinds(self, *picks: str) -> frozenset[str]:
        """The kinds that only shift the traffic, and are written with these picks."""
        referee = self.referee
        forms = {name: referee.kinds[name].form(referee.rules) for name in referee.traffic}
        return frozenset(name for name in forms if tuple(p.what for p in forms[name]) == picks)

    def _distances(self, deals: list[Position]) -> dict[str, float]:
        referee, town = self.referee, self.referee.town
        opened = sum(len(referee.open_among(deal, self.me, town.streets)) for deal in deals)
        crossing = 1 + _OPENING * (1 - opened / (len(deals) * len(town.streets)))
        found: dict[str, float] = nx.single_source_dijkstra_path_length(
            town.walking.reverse(False),
            town.home,
            weight=lambda _, __, step: crossing if step["over"] else 1,
        )
        cut_off = max(found.values()) + crossing
        # Rounded, so that two ways of the same length are equal whatever the order of their steps.
        distance = {cell: round(found.get(cell, cut_off), 6) for cell in town.walking}
        return distance | {
            cell: min(distance[to] for to in town.exits[cell]) for cell in town.streets
        }

    def _unless_home(self, cell: str) -> float:
        return self.distance[cell] or float("inf")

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

    def _range(self, key: tuple[str, MoveKind, int]) -> Cells | None:
        cell, kind, steps = key
        town, rules, listing = self.referee.town, self.referee.rules, type(kind).moves
        if listing is Light.moves:
            return town.across[cell]
        if listing is Walk.moves:
            return tuple(ways_within(cell, steps, lambda at: (to for to, _ in town.steps[at])))
        if listing is not Ride.moves:
            return None
        fare = steps or max(self.fares.values(), default=1)
        stops = [stop for street in town.faces[cell] for stop in drives(rules, street, fare)]
        if isinstance(kind, Taxi):
            stops = [square for stop in stops for square in town.exits[stop]]
        return tuple(dict.fromkeys(stops))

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
        ends = [effect(position, move, rng).position.pawns[me] for move in moves]
        return max([0.0, *(distance[position.pawns[me]] - distance[end] for end in ends)])
