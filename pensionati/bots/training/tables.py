"""What the inputs of the network need of one set of rules, worked out once."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import fsum, sqrt
from typing import TYPE_CHECKING, NamedTuple

from pensionati.bots.training.prizes import squares_that_may_pay
from pensionati.bots.training.routes import HORIZON, Approach, Gains, Surroundings, streets_of
from pensionati.engine.chance import Seeded
from pensionati.engine.lookahead.outcomes import Scripted, one_outcome
from pensionati.engine.lookahead.probes import placed, with_getaway_cars
from pensionati.engine.memo import Memo
from pensionati.engine.moves.ride import FARE, Ride, drives
from pensionati.engine.moves.turn import set_up
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.parts import Pile
from pensionati.engine.state.setup import deal
from pensionati.engine.state.tiles import ACTIONS, COLOURS, Tile

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.referee import Referee
    from pensionati.engine.state.position import Position

BIT = {colour: at for at, colour in enumerate(COLOURS)}
POLICE = len(COLOURS)
"""In the traffic's byte for a cell, the bit of a police car. Each colour has one below it."""
_BITS_A_BACK = 6

Change = dict[str, str | None]
"""Each cell that a move changes, and the cell that its tile comes from: None for the hand."""


def packed(*numbers: float) -> bytes:
    return array("f", numbers).tobytes()


def squashed(amount: float) -> float:
    """Nearly itself while it is small, and never beyond 6."""
    return amount / (1.0 + amount / 6.0) if amount > 0.0 else amount / (1.0 - amount / 6.0)


class HandFacts(NamedTuple):
    inputs: bytes
    money: int
    poorest: int
    walks: tuple[tuple[int, int], ...]
    """The steps and the money of each walk tile, the longest first."""
    has_light: bool
    has_mug: bool
    rides: tuple[str, ...]
    """The vehicles that it can pay for."""


class SquareFacts(NamedTuple):
    """What follows from a pawn's square, its goal and its home."""

    number: bytes
    inputs: bytes
    route: Approach
    around: Surroundings
    distance: int
    """To the home, by way of the goal."""


class RuleTables:
    def __init__(self, referee: Referee, players: int) -> None:
        self.referee, self.streets = referee, streets_of(referee.town)
        rules, tiles = referee.rules, referee.tiles
        self.money = {id: tile.money for id, tile in tiles.items()}
        self.mean = sum(self.money.values()) / len(tiles)
        self.typical = sorted(tiles, key=self.money.__getitem__)[len(tiles) // 2]
        """The id of a tile with the median money."""
        self.unit = 2 * max(1.0, self.mean)
        """The sum that the network takes as 1."""
        self.surroundings: Memo[str, Surroundings] = Memo(
            lambda square: self.streets.surroundings(square, rules.police_range)
        )
        self.code = {id: self._code(tile) for id, tile in tiles.items()}
        self.codes_with_rides = Memo(self._codes_with_rides)
        self._small_ids = bytes(self.code.get(id, 0) for id in range(256)) * (max(tiles) < 256)
        self.places = Memo(self._place)

        self._backs = list({_back(tile): tile for tile in tiles.values()}.values())
        numbers = {_back(tile): at for at, tile in enumerate(self._backs)}
        self.back = {id: 1 << _BITS_A_BACK * numbers[_back(tile)] for id, tile in tiles.items()}
        """Numbers whose sum is the same for any two hands with the same backs."""
        self.hands = Memo(self._hand, limit=20_000)
        self.reach = Memo(self._reach, limit=20_000)
        self.left_after_ride = Memo(self._left_after_ride)
        self._changes: dict[tuple[str, tuple[str, ...]], Change] = {}

        self.has_money_rules = bool(
            referee.changes_money or referee.prices or referee.hands_out_drafts
        )
        self.counted_piles = [it for it in referee.parts if isinstance(it, Pile) and it.counts]
        self.has_mugging_rules = bool(referee.allows_mug or referee.forbids_mug or referee.limits)
        chance = Seeded(0)
        dealt = set_up(deal(rules, players, chance), chance).position
        self.paying_squares = squares_that_may_pay(dealt)
        self.inputs = self._rules(dealt)
        self.getaway = {colour: self._getaway(dealt, colour) for colour in dealt.players}
        """For each player, the bits of the colours whose cars they can mug from."""

    def getaway_cars(self, traffic: int, colour: str) -> int:
        """The traffic, with each cell's lowest bit set if a player can mug from its tile."""
        cars = 0
        for bit in self.getaway[colour]:
            cars |= traffic >> bit
        return cars

    def traffic_reader(self, position: Position) -> Callable[[dict[str, int]], int]:
        """A function from the street of this position, or of a later one, to its traffic."""
        cells, code, small_ids = self.referee.town.streets, self.code, self._small_ids
        if small_ids and tuple(position.street) == cells:
            return lambda at: int.from_bytes(bytes(at.values()).translate(small_ids), "little")
        return lambda at: int.from_bytes(bytes([code[at[cell]] for cell in cells]), "little")

    def hand(self, ids: Iterable[int]) -> HandFacts:
        return self.hands[sum(map(self.back.__getitem__, ids))]

    def change(self, position: Position, move: Move) -> Change:
        """What a move does to the street, as the engine showed the first time that it was asked."""
        key = move.kind, move.words
        change = self._changes.get(key)
        if change is None:
            # What a house rule's own kind does may differ from one time to the next.
            is_fixed = move.kind not in self.referee.house_kinds
            if is_fixed:
                self.referee.kinds[move.kind].apply(draft := Draft(position, Scripted()), move)
            now = (draft.position if is_fixed else one_outcome(position, move)).street
            was = {id: cell for cell, id in position.street.items()}
            change = {cell: was.get(id) for cell, id in now.items() if was.get(id) != cell}
            if is_fixed:
                self._changes[key] = change
        return change

    def _place(self, key: tuple[str, str, str]) -> SquareFacts:
        square, goal, home = key
        town, routes, around = self.referee.town, self.streets.routes, self.surroundings[square]
        route, onward = routes[goal][square], routes[home][goal]
        distance = route.distance + onward.distance
        inputs = packed(
            distance / 8,
            2 / (2 + distance),
            (route.crossings + onward.crossings) / 3,
            onward.distance / 8,
            square == home,
            square in town.roads,
            square == town.post,
            around.faced.bit_count() / 2,
        )
        return SquareFacts(packed(list(town.kind).index(square)), inputs, route, around, distance)

    def _getaway(self, dealt: Position, mugger: str) -> tuple[int, ...]:
        referee, town, bits = self.referee, self.referee.town, {BIT[mugger]}
        victim = dealt.players[dealt.players.index(mugger) - 1]
        square = next((at for at in town.sidewalks if town.faces[at]), town.post)
        for colour in COLOURS if referee.allows_mug else ():
            probe = with_getaway_cars(placed(dealt, victim, square), colour, town.streets)
            if referee.may_mug(probe, mugger, victim, square):
                bits.add(BIT[colour])
        return tuple(sorted(bits))

    def _codes_with_rides(self, vehicles: tuple[str, ...]) -> dict[int, int]:
        """As ``code``, with the bit above the police's set for some vehicles."""
        tiles = self.referee.tiles
        return {
            id: it | (tiles[id].vehicle in vehicles) << POLICE + 1 for id, it in self.code.items()
        }

    def _code(self, tile: Tile) -> int:
        if tile.id in self.referee.police:
            return 1 << POLICE
        return 1 << BIT[tile.colour] if tile.colour else 0

    def _rules(self, dealt: Position) -> bytes:
        rules, tiles, unit = dealt.rules, self.referee.tiles.values(), self.unit
        spread = sqrt(fsum([(tile.money - self.mean) ** 2 for tile in tiles]) / len(tiles))
        moves = dealt.legal_moves() if self.referee.prices else ()
        return packed(
            4 / len(dealt.players) - 1,
            rules.may_pass,
            rules.final_refill,
            rules.tie == "shared",
            rules.mugged_tile == "mugger",
            rules.spent_tiles != "bag",
            rules.movement == "exact",
            rules.one_action_per_turn,
            not rules.ride_needs_ticket,
            (rules.ride_factor - 1) / 3,
            squashed(2 * spread / unit - 1),
            sum(tile.steps or 0 for tile in tiles) / len(tiles) - 0.8,
            squashed(sum(map(dealt.price, moves)) / max(1, len(moves)) / unit),
            not self.referee.verdict(placed(dealt, dealt.turn, dealt.home(dealt.turn)), False)[0],
        )

    def _hand(self, backs: int) -> HandFacts:
        tiles: list[Tile] = []
        while backs:
            at = (backs.bit_length() - 1) // _BITS_A_BACK
            tiles.append(self._backs[at])
            backs -= 1 << _BITS_A_BACK * at
        sums, unit = sorted(tile.money for tile in tiles), self.unit
        by_action: dict[str, list[int]] = {action: [] for action in (*ACTIONS, "")}
        for tile in tiles:
            by_action.get(tile.action, by_action[""]).append(tile.money)
        walks = sorted(((t.steps, t.money) for t in tiles if t.steps), key=lambda w: (-w[0], w[1]))
        inputs = [
            *(squashed(money / unit) for money in (sums + sums[-1:] * 2 or [0, 0, 0])[:3]),
            squashed(max(sums, default=0) / unit),
            sum(money <= self.mean for money in sums) / 2,
            sum(steps for steps, _ in walks) / 4,
            sum(steps for steps, money in walks if money <= self.mean) / 3,
            walks[0][0] / 3 if walks else 0,
        ]
        for held in by_action.values():
            inputs += bool(held), len(held) > 1, squashed(min(held, default=0) / unit)
        actions, rules = {tile.action for tile in tiles}, self.referee.rules
        rides = tuple(
            kind.name
            for kind in self.referee.kinds.values()
            if isinstance(kind, Ride) and {FARE, kind.action(rules)} <= actions
        )
        has_light, has_mug = "light" in actions, "mug" in actions
        money = sum(sums), min(sums, default=0)
        return HandFacts(packed(*inputs), *money, tuple(walks), has_light, has_mug, rides)

    def _reach(self, key: tuple[Gains, tuple[tuple[int, int], ...], int, int, int]) -> bytes:
        """How far some walk tiles go as the traffic stands: in this turn, and in a whole one."""
        gains, walks, stride, distance, room = key

        def gained(steps: list[int]) -> tuple[float, float, bool]:
            points = max(0, min(HORIZON, sum(steps) + stride * len(steps)))
            return gains[points] / 3, gains[HORIZON + 1 + points], 0 < distance <= gains[points]

        every = [steps for steps, _ in walks]
        cheap = [steps for steps, money in walks if money <= self.mean]
        arriving = [money for steps, money in walks if gained([steps])[2]]
        return packed(
            *(gains[points] / points for points in (1, 2, 3, HORIZON)),
            *(gains[HORIZON + 1 + points] for points in (1, 2, 3, HORIZON)),
            *gained(every[:1]),
            *gained(every[:2]),
            *gained(cheap[:2]),
            *gained(every[:room]),
            *gained(cheap[:room]),
            squashed(min(arriving, default=0) / self.unit),
        )

    def _left_after_ride(self, key: tuple[str, int, str]) -> int:
        """How near a goal a ride from a street cell can get, for a fare of so many steps."""
        start, fare, goal = key
        distance = self.streets.distances[goal]
        return min(distance[stop] for stop in (start, *drives(self.referee.rules, start, fare))) - 1


def _back(tile: Tile) -> tuple[str, int | None, int]:
    return tile.action, tile.steps, tile.money


tables_of = lru_cache(maxsize=64)(RuleTables)
