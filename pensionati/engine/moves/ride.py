"""Taxis and buses, and stepping off a bus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.questions import ALIGHT
from pensionati.engine.moves.squares import why_not_on_foot, why_taken
from pensionati.engine.state.tiles import Tile, name_front, name_tile
from pensionati.town.cells import DIRECTIONS
from pensionati.town.ways import Ways, ways_of_exactly, ways_within
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position

FARE = "walk"


def drives(rules: Rules, start: str, fare: int) -> Ways:
    """Where a vehicle can be driven for a fare of so many steps, riders and house rules aside."""
    return _drives_within(rules, start, fare * rules.ride_factor)


def drives_for(position: Position, colour: str, start: str, fare: int) -> Ways:
    """As ``drives``, with the limits and the barred steps that house rules give one player."""
    referee, cells = position.referee, _cells_paid(position, colour, fare)
    if not referee.forbids_step:
        return _drives_within(position.rules, start, cells)
    return _search(
        position.rules, start, cells, lambda *way: not referee.why_barred(position, colour, way)
    )


def _cells_paid(position: Position, colour: str, fare: int) -> int:
    return position.referee.limit(position, colour, "ride_cells", fare * position.rules.ride_factor)


def _drives_within(rules: Rules, start: str, cells: int) -> Ways:
    known = rules.referee.driven
    if (start, cells) not in known:
        known[start, cells] = _search(rules, start, cells, lambda *_: True)
    return known[start, cells]


def _search(rules: Rules, start: str, cells: int, allows: Callable[..., bool]) -> Ways:
    town, exact = rules.town, rules.movement == "exact"
    if rules.vehicle_motion == "slide":
        return {
            line[far]: line[: far + 1]
            for line in (town.line(start, direction) for direction in DIRECTIONS)
            for far in range(max(1, cells) if exact else 1, min(cells + 1, len(line)))
            if allows(*line[: far + 1])
        }
    search = ways_of_exactly if exact else ways_within
    return search(start, cells, lambda at: [to for to in town.roads[at] if allows(at, to)])


class Ride(MoveKind):
    """What taxis and buses share. The vehicle to board has the kind's name."""

    def action(self, rules: Rules) -> str:
        return self.name if rules.ride_needs_ticket else FARE

    def form(self, rules: Rules) -> tuple[Pick, ...]:
        fare = [Pick("tile", Text("ride.pick_fare"))] if rules.ride_needs_ticket else []
        board = Pick("cell", Text("ride.pick_vehicle", vehicle=self.name))
        return (Pick("tile"), *fare, board, Pick("cell", Text("ride.pick_stop")))

    def endings(self, position: Position, stop: str) -> Sequence[tuple[str, ...]]:
        """The last words of each move that stops on a cell."""
        return ((stop,),)

    def moves(self, position: Position, tile: int) -> Sequence[Move]:
        vehicles = self._vehicles(position)
        return self._rides(position, tile, vehicles) if vehicles else ()

    def _rides(self, position: Position, tile: int, vehicles: list[str]) -> list[Move]:
        ridden = position.pawns.values()
        return [
            Move(self.name, tiles, (start, *ending))
            for tiles in self._payments(position, tile)
            for start in vehicles
            if start not in ridden
            for stop in self._drives(position, start, tiles)
            if stop not in ridden
            for ending in self.endings(position, stop)
        ]

    def way_of(self, position: Position, move: Move) -> tuple[str, ...]:
        start, stop, *exit = move.words
        way = self._drives(position, start, move.tiles)[stop]
        return (position.pawns[position.to_move], *way, *exit)

    def apply(self, draft: Draft, move: Move) -> None:
        start, stop, *exit = move.words
        way = self._drives(draft.before, start, move.tiles)[stop]
        motion = draft.position.rules.vehicle_motion
        if motion != "stay":
            draft.shift((start, stop) if motion == "swap" else way[::-1])
        draft.go(draft.who, (*way, *exit), self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        return (
            why_not_on_foot(position)
            or self._why_not_board(position, move.words[:1])
            or self._why_not_pay(position, move.tiles)
            or (self._why_not_stop(position, move) if move.words[1:] else None)
        )

    def suits(self, position: Position, tile: Tile, words: tuple[str, ...]) -> bool:
        if tile.action == self.name:
            return True
        on_street = bool(words) and words[0] in position.street
        return on_street and position.tile_at(words[0]).vehicle == self.name

    def describe(self, deed: Deed) -> Text:
        start, stop, *exit = deed.words
        return Text(
            "ride.did_step_off" if exit else "ride.did_stay",
            who=deed.who,
            vehicle=self.name,
            start=start,
            stop=stop,
            exit=exit,
            paid=deed.paid,
        )

    def explain(self, rules: Rules) -> Text:
        pay = "ride.rule_ticket" if rules.ride_needs_ticket else "ride.rule_no_ticket"
        return Text.join(
            [
                Text(pay, vehicle=self.name),
                Text(f"ride.rule_{rules.movement}", factor=rules.ride_factor),
                Text(f"ride.rule_{rules.vehicle_motion}"),
                Text("ride.rule_step_off" if isinstance(self, Taxi) else "ride.rule_aboard"),
            ]
        )

    def _vehicles(self, position: Position) -> list[str]:
        tiles, street = position.referee.tiles, position.street
        vehicles = []
        for cell in position.referee.town.faces[position.pawns[position.to_move]]:
            if tiles[street[cell]].vehicle == self.name:
                vehicles.append(cell)
        return vehicles

    def _payments(self, position: Position, tile: int) -> list[tuple[int, ...]]:
        if not position.rules.ride_needs_ticket:
            return [(tile,)]
        return [(tile, fare.id) for fare in position.hand(position.to_move) if fare.action == FARE]

    def _drives(self, position: Position, start: str, tiles: tuple[int, ...]) -> Ways:
        return drives_for(position, position.to_move, start, position.referee.steps[tiles[-1]])

    def _why_not_board(self, position: Position, picked: tuple[str, ...]) -> Refusal | None:
        who, vehicles = position.to_move, self._vehicles(position)
        if not picked:
            return None if vehicles else refuse("ride.none_faced", who=who, vehicle=self.name)
        (cell,) = picked
        if cell not in position.facing(who):
            return refuse("ride.not_faced", cell, who=who, cell=cell, vehicle=self.name)
        if cell not in vehicles:
            there = name_front(position.tile_at(cell))
            return refuse("ride.wrong_vehicle", cell, cell=cell, there=there, vehicle=self.name)
        if rider := position.rider(cell):
            return refuse("ride.boarded", cell, cell=cell, rider=rider)
        return None

    def _why_not_pay(self, position: Position, tiles: tuple[int, ...]) -> Refusal | None:
        if not self._payments(position, tiles[0]):
            return refuse("ride.no_fare", who=position.to_move)
        if tiles[1:] and (fare := position.referee.tiles[tiles[1]]).action != FARE:
            return refuse("ride.not_a_fare", tile=name_tile(fare))
        return None

    def _why_not_stop(self, position: Position, move: Move) -> Refusal | None:
        start, stop, *exit = move.words
        if stop not in position.street:
            return refuse("ride.off_street", stop, cell=stop)
        if stop == start:
            return refuse("ride.no_distance", stop)
        if stop not in self._drives(position, start, move.tiles):
            return self._why_out_of_range(position, move)
        if rider := position.rider(stop):
            return refuse("ride.stop_ridden", stop, cell=stop, rider=rider)
        if exit:
            return _why_not_exit(position, stop, *exit) or why_taken(position, *exit)
        return None if self.endings(position, stop) else refuse("ride.no_exit", stop, cell=stop)

    def _why_out_of_range(self, position: Position, move: Move) -> Refusal:
        rules, town, (start, stop, *_) = position.rules, position.referee.town, move.words
        paid = _cells_paid(position, position.to_move, position.referee.steps[move.tiles[-1]])
        unbarred = _drives_within(rules, start, paid).get(stop, ())
        if refusal := position.referee.why_barred(position, position.to_move, unbarred):
            return refusal
        sliding = rules.vehicle_motion == "slide"
        if sliding and not any(stop in town.line(start, direction) for direction in DIRECTIONS):
            return refuse("ride.not_straight", stop, start=start, stop=stop)
        way = ways_within(start, len(town.streets), town.roads.__getitem__).get(stop)
        if way is None:
            return refuse("ride.no_road", stop, start=start, stop=stop)
        key = "ride.too_far" if len(way) - 1 > paid else "ride.not_exact"
        return refuse(key, stop, start=start, stop=stop, far=len(way) - 1, paid=paid)


def _why_not_exit(position: Position, stop: str, square: str) -> Refusal | None:
    exits = position.referee.town.exits[stop]
    if square in exits:
        return None
    return refuse("ride.not_an_exit", square, square=square, stop=stop, exits=exits)


def _free_exits(position: Position, stop: str) -> Sequence[str]:
    exits = position.referee.town.exits[stop]
    if position.rules.shared_squares:
        return exits
    return [square for square in exits if not position.in_the_way(position.to_move, square)]


class Taxi(Ride):
    """A ride in a taxi that the pawn faces, which ends on the sidewalk."""

    name = "taxi"
    moves_pawn, shifts_traffic = True, True

    def form(self, rules: Rules) -> tuple[Pick, ...]:
        return (*super().form(rules), Pick("cell", Text("ride.pick_exit")))

    def endings(self, position: Position, stop: str) -> list[tuple[str, ...]]:
        return [(stop, square) for square in _free_exits(position, stop)]


class Bus(Ride):
    """A ride in a bus that the pawn faces. The pawn stays aboard, and the turn ends."""

    name = "bus"
    moves_pawn, shifts_traffic = True, True

    def apply(self, draft: Draft, move: Move) -> None:
        super().apply(draft, move)
        draft.end_turn()


class Alight(MoveKind):
    """Stepping off a bus, after the next player's turn."""

    name = "alight"
    moves_pawn, shifts_traffic = True, False
    phase = ALIGHT.name
    picks = (Pick("cell", Text("ride.pick_exit")),)

    def moves(self, position: Position, tile: int) -> list[Move]:
        stop = position.pawns[position.to_move]
        squares = _free_exits(position, stop) or position.referee.town.exits[stop]
        return [Move(self.name, (), (square,)) for square in squares]

    def apply(self, draft: Draft, move: Move) -> None:
        draft.go(draft.who, move.words[0], self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        if not move.words or move in self.moves(position, -1):
            return None
        stop = position.pawns[position.to_move]
        return _why_not_exit(position, stop, *move.words) or why_taken(position, *move.words)

    def describe(self, deed: Deed) -> Text:
        stop, square = deed.first("went").cells
        return Text("alight.did", who=deed.who, stop=stop, square=square)

    def explain(self, rules: Rules) -> Text:
        return Text("alight.rule")
