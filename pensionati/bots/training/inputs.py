"""A position as the network reads it: numbers that one seat may know, all from the engine.

A row is the seat's own inputs, then those of each rival in the order of play. Saved bots rest on
what each input means, so a change needs new starting weights and a new version of their format.
"""

from __future__ import annotations

from collections.abc import Iterable
from struct import Struct
from typing import TYPE_CHECKING

from pensionati.bots.training.known_money import KnownMoney
from pensionati.bots.training.notes import NO_NOTES, notes_of
from pensionati.bots.training.prizes import best_prize
from pensionati.bots.training.rivals import Rivals
from pensionati.bots.training.routes import HORIZON, Approach, Gains
from pensionati.bots.training.tables import BIT, POLICE, HandFacts, packed, squashed, tables_of
from pensionati.engine.memo import Memo
from pensionati.engine.state.result import decide

if TYPE_CHECKING:
    from pensionati.bots.training.tracker import Tracker
    from pensionati.engine.history.events import Record
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.view import View

_pack_money = Struct("10f").pack
_flags: Memo[tuple[float, ...], bytes] = Memo(lambda flags: packed(*flags))
"""Inputs that take few values are packed once."""
_NO_PRIZE = packed(*[0] * 7)
_NO_RIDES = packed(*[0] * 4)


class Observer:
    """One seat at one moment. It turns that position, and those a move or two on, into rows.

    ``start`` is the view's stand-in. With no house rules it may be the real position, and the view
    may be left out: no input reads a hidden tile.
    """

    def __init__(self, start: Position, me: str, tracker: Tracker, view: View | None) -> None:
        self.start, self.me, self.bit = start, me, BIT[me]
        self.habits = {colour: tuple(habits) for colour, habits in tracker.habits.items()}
        referee, players = start.referee, start.players
        self.tables = tables = tables_of(referee, len(players))
        self.known_money = KnownMoney(tables, start, me, tracker, view)
        seat = players.index(me)
        self.order = players[seat:] + players[:seat]
        self.allies = start.allies(me) if referee.sides else ()
        self.home, self.goal = start.home(me), start.goal(me)
        self.known_goals = {c: view.goal(c) for c in players} if view and referee.goals else {}
        self.prize = best_prize(start, me, tables.paying_squares)
        self.rivals = Rivals(self, start)
        self.traffic_of = tables.traffic_reader(start)
        self._traffic = self.traffic_of(start.street)
        self._stride = referee.limit(start, me, "walk_steps", 2) - 2
        self._for_arriving = self.known_money.prize_for_arriving()
        self._fixed = tables.inputs + self._stage()

    def row(
        self, after: Position, records: Iterable[Record] = (), turn_over: bool = False
    ) -> tuple[bytes, float]:
        """A position's inputs, and the seat's lead in money. ``records`` tell how it came about.

        Much of the time of a game goes on this, which is why it is in one piece.
        """
        me, tables, known, referee = self.me, self.tables, self.known_money, after.referee
        street, square, ids = after.street, after.pawns[me], after.hands[me]
        traffic = self._traffic if street is self.start.street else self.traffic_of(street)
        rivals = self.rivals
        if not rivals.still_hold(after, tables.has_money_rules):
            rivals = Rivals(self, after)
        goal = after.goal(me) if referee.goals else self.goal
        where, place, route, around, distance = tables.places[square, goal, self.home]
        arrived = square == self.home

        # A tile that a move has just drawn is the stand-in's, so a typical one takes its place.
        blind = 0 if known.tiles.issuperset(ids) else len(set(ids) - known.tiles)
        hand = tables.hand(
            [id if id in known.tiles else tables.typical for id in ids] if blind else ids
        )
        draw, unit, limit = known.draw(after, records), tables.unit, after.hand_limit(me)
        money = hand.money + blind * (draw - tables.money[tables.typical])
        if tables.has_money_rules or arrived or after.loot[me]:
            money += known.apart_from_hand(after, me)
        draws = limit > len(ids) and (after.rules.final_refill or not arrived)
        short = limit - len(ids) if draws else 0
        lead = (money - rivals.to_beat) / unit
        refilled = lead + short * draw / unit
        my_turn = after.turn == me
        room = after.room() if my_turn and not (turn_over or after.resume or arrived) else 0
        swap = draw - hand.poorest if room and draw > hand.poorest else 0.0
        on_arrival = lead if arrived else lead + self._for_arriving / unit
        purse = _pack_money(
            squashed(lead),
            squashed(refilled),
            squashed(on_arrival),
            squashed(on_arrival * unit / rivals.doubt / 2),
            squashed(money / unit - 3) / 2,
            squashed((draw - tables.mean) / unit * 4),
            short / 2,
            squashed(swap / unit * 2),
            (limit - 5) / 2,
            squashed((rivals.nearest - distance) / 4),
        )

        asked = after.to_move if after.phase != "act" else None
        theirs, threats, near_threats, victims = rivals.facing(
            self, after, traffic, around, hand.has_mug
        )

        police, lit = traffic >> POLICE, route.at_crossing and hand.has_light
        watched = police & around.watching > 0
        over = (arrived or referee.judges_the_end) and referee.verdict(after, False)[0]
        flags = (
            over,
            over and self._would_win(after, money, rivals),
            lit,
            lit and room > 0,
            (traffic >> self.bit | police) & route.one_push_away > 0,
            around.faced > 0 and not watched,
            around.on_the_rim and not watched,
            threats,
            0 if watched else near_threats,
            victims > 0 and room > 0,
            my_turn,
            room > 0,
            room > 1,
            asked == me,
            asked is not None and after.mugger == me,
            asked == me and after.mugger is not None,
            0 if my_turn else 1 - self.order.index(after.turn) / len(self.order),
        )
        gains, room = self.gains(after, route, traffic), room if room < 2 else 2
        steps_left = distance if distance <= HORIZON else HORIZON + 1
        parts = (
            where,
            notes_of(after, me) if referee.alters_play else NO_NOTES,
            self._fixed,
            place,
            hand.inputs,
            purse,
            _flags[flags],
            tables.reach[gains, hand.walks, self._stride, steps_left, room],
            self._rides(after, goal, hand, room) if hand.rides else _NO_RIDES,
            self._prize(after, hand, traffic, room) if tables.paying_squares else _NO_PRIZE,
            theirs,
        )
        return b"".join(parts), refilled

    def gains(self, position: Position, route: Approach, traffic: int) -> Gains:
        """How far along a route the seat could walk."""
        if position.referee.judges_crossings:
            opened = position.referee.open_among(position, self.me, route.cells)
            return route.gains[self.tables.streets.mask(opened)]
        return route.gains[(traffic >> self.bit | traffic >> POLICE) & route.mask]

    def _stage(self) -> bytes:
        start, unit = self.start, self.tables.unit
        on_offer = self.known_money.on_offer() if start.piles else [0]
        return packed(
            min(start.round, 60) / 20,
            2 / (1 + start.round),
            4 / (4 + max(0, start.rules.max_rounds - start.round)),
            min(len(start.bag), 40) / 12 - 1,
            squashed(self._for_arriving / unit),
            (start.turn_limit(self.me) - 2) / 2,
            len(self.allies),
            squashed(max(on_offer, default=0) / unit),
            any(on_offer),
            2 / (2 + self.rivals.nearest),
        )

    def _would_win(self, after: Position, money: float, rivals: Rivals) -> bool:
        sums = {colour: round(amount) for colour, amount in rivals.money.items()}
        return self.me in decide(after, {self.me: round(money), **sums})[0]

    def _rides(self, after: Position, goal: str, hand: HandFacts, room: int) -> bytes:
        """What a ride would gain: from any faced cell, after a push, next turn, and right now."""
        tables, town, tiles = self.tables, after.referee.town, after.referee.tiles
        square, best, near, ready = after.pawns[self.me], 0.0, 0.0, 0.0
        for cell in town.faces[square]:
            left = tables.left_after_ride[cell, hand.walks[0][0], goal]
            gain = (tables.streets.distances[goal][square] - left) / 6
            best = max(best, gain)
            if tiles[after.street[cell]].vehicle in hand.rides:
                ready = max(ready, gain)
            for beside in town.roads[cell]:
                if tiles[after.street[beside]].vehicle in hand.rides:
                    near = max(near, gain)
        return _flags[best, near, ready, ready * (room > after.rules.ride_needs_ticket)]

    def _prize(self, after: Position, hand: HandFacts, traffic: int, room: int) -> bytes:
        start, streets, found = self.start, self.tables.streets, self.prize
        if after.memory != start.memory or after.extra != start.extra:
            found = best_prize(after, self.me, self.tables.paying_squares)
        if not found:
            return _NO_PRIZE
        (square, money), here = found, after.pawns[self.me]
        route, home = streets.routes[square][here], streets.distances[self.home]
        points = min(HORIZON, sum(steps for steps, _ in hand.walks[: room or 2]))
        gain = self.gains(after, route, traffic)[points]
        prize = squashed(money / self.tables.unit)
        # To be paid again on the square where it stands, a pawn must leave and come back.
        far = route.distance + route.crossings or 2
        return packed(
            prize,
            prize * 3 / (3 + far),
            prize * max(0.0, 1 - far / 16),
            prize * gain / max(2, route.distance) / 2,
            prize * (room > 0 and gain == route.distance > 0) / 2,
            min(1.0, prize) * (route.distance + home[square] - home[here]) / 8,
            min(1.0, prize) * far / 8,
        )
