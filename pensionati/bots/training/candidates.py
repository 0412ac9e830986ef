"""The few legal moves that are worth judging. Most pushes and swaps change nothing that matters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from pensionati.bots.training.tables import POLICE

if TYPE_CHECKING:
    from pensionati.bots.training.inputs import Observer
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position

_SQUARES = 3
"""For each way of paying and each goal, the squares nearest to it."""
_CHANGES = 3
"""For each kind of move that shifts the traffic, the most promising changes."""
_TILES = 3
"""For the most promising change, the cheapest tiles that can make it."""
_FEW = 16
_MOST_OTHERS = 40
_KIND_AND_TILES = itemgetter(0, 1)
_POLICE_CAR = 1 << POLICE
_A_RIDE = _POLICE_CAR << 1

Wishes = dict[str, list[tuple[int, float]]]
"""For a street cell, the tiles that the seat wants there or not, as bits, and how much."""


def shortlist(
    observer: Observer, position: Position, moves: Sequence[Move], errand: str | None = None
) -> list[Move]:
    """At least one move of each kind. ``errand`` is a square to head for besides the goal."""
    back, referee = observer.tables.back, position.referee
    goals = [observer.goal, *(observer.prize or ())[:1], *filter(None, [errand])]
    chosen: list[Move] = []
    shifting: dict[str, list[list[Move]]] = {}
    paid: set[tuple[str, int]] = set()
    for (kind, tiles), group in groupby(moves, _KIND_AND_TILES):
        if kind in referee.traffic and tiles:
            shifting.setdefault(kind, []).append(list(group))
        elif kind not in referee.going:
            alike = list(group)
            chosen += alike[:: 1 + len(alike) // _MOST_OTHERS]
        elif (payment := (kind, sum(map(back.__getitem__, tiles)))) not in paid:
            paid.add(payment)
            must_go = referee.alters_play and not can_stay(position, moves, tiles)
            chosen += _best_squares(observer, position, list(group), goals, must_go)
    if shifting:
        wishes = _wishes(observer, position, goals)
        for by_tile in shifting.values():
            chosen += _best_changes(observer, position, by_tile, wishes)
    return chosen


def long_list(observer: Observer, position: Position, moves: Sequence[Move]) -> list[Move]:
    """The shortlist first, and then every move that differs in a way that could matter."""
    tables, referee = observer.tables, position.referee
    chosen = dict.fromkeys(shortlist(observer, position, moves))
    wishes = _wishes(observer, position, [observer.goal])
    paid: set[tuple[str, int, int]] = set()
    for (kind, tiles), group in groupby(moves, _KIND_AND_TILES):
        alike, shifts = list(group), kind in referee.traffic and tiles
        many = len(alike) > max(_FEW, len(referee.town.lanes))
        front = tables.code[tiles[0]] if shifts and not many else 0
        if (payment := (kind, sum(map(tables.back.__getitem__, tiles)), front)) in paid:
            continue
        paid.add(payment)
        if shifts and many:
            aimed = [move for move in alike if not wishes.keys().isdisjoint(move.words)]
            alike = list({tuple(w in wishes and w for w in m.words): m for m in aimed}.values())
        elif kind in referee.going:
            alike = list({move.words[-1]: move for move in alike}.values())
        chosen.update(dict.fromkeys(alike[:: 1 + len(alike) // _MOST_OTHERS]))
    return list(chosen)


def can_stay(position: Position, moves: Sequence[Move], tiles: tuple[int, ...]) -> bool:
    """Whether the first of some tiles could be played for nothing, with the pawn left alone."""
    traffic, first = position.referee.traffic, tiles[:1]
    staying = (move for move in reversed(moves) if move.tiles == first and move.kind in traffic)
    return not all(map(position.price, staying))


def _best_squares(
    observer: Observer, position: Position, moves: list[Move], goals: list[str], must_go: bool
) -> list[Move]:
    """The nearest few to each goal, and the nearest of each sort that those leave out.

    A pawn that is not safe may want a safe square. One that ``must_go``, to be rid of a tile for
    nothing, may want that too, or to get no nearer. Where prices differ, it may want the lowest.
    """
    by_square = {move.words[-1]: move for move in moves}
    if not moves[0].tiles:
        return list(by_square.values())
    here, faces = position.pawns[observer.me], position.referee.town.faces
    squares = [at for at in observer.tables.paying_squares if at in by_square]
    sorts = [{at for at in by_square if not faces[at]}] if faces[here] or must_go else []
    if position.referee.prices:
        prices = {at: position.price(move) for at, move in by_square.items()}
        lowest = min(prices.values())
        sorts.append({at for at in prices if prices[at] == lowest})
    for goal in goals:
        effort = observer.tables.streets.efforts[goal]
        ranked = sorted(by_square, key=effort.__getitem__)
        squares += ranked[0], *[at for at in ranked[1:_SQUARES] if effort[at] < effort[here]]
        for sort in sorts:
            if sort.isdisjoint(squares):
                squares += [at for at in ranked if at in sort][:1]
        if must_go:
            squares += [at for at in ranked if effort[at] >= effort[here]][:1]
    return [by_square[at] for at in dict.fromkeys(squares)]


def _wishes(observer: Observer, position: Position, goals: list[str]) -> Wishes:
    tables, faces = observer.tables, position.referee.town.faces
    here, mine = position.pawns[observer.me], 1 << observer.bit
    hand = tables.hand(position.hands[observer.me])
    wishes: Wishes = {}
    for goal in goals:
        for cell, points in tables.streets.routes[goal][here].next_crossings.items():
            wishes.setdefault(cell, []).append((mine | _POLICE_CAR, 1.3 - 0.3 * points))
    muggers = 0
    for rival in observer.rivals.all:
        if not rival.ally:
            muggers |= _as_bits(tables.getaway[rival.colour])
            blocking = 1 << rival.bit | _POLICE_CAR, -2.4 / (3 + rival.route.distance)
            for cell, points in rival.route.next_crossings.items():
                if points < 3:
                    wishes.setdefault(cell, []).append(blocking)
            for cell in faces[rival.square] if hand.has_mug else ():
                wishes.setdefault(cell, []).append((_as_bits(tables.getaway[observer.me]), 0.8))
    for cell in faces[here]:
        wishes.setdefault(cell, []).extend([(muggers, -0.7), (_POLICE_CAR, 0.3), (_A_RIDE, 1.0)])
    return wishes


@cache
def _as_bits(places: tuple[int, ...]) -> int:
    return sum(1 << place for place in places)


def _best_changes(
    observer: Observer, position: Position, by_tile: list[list[Move]], wishes: Wishes
) -> list[Move]:
    """The best few changes with the cheapest tile, and the very best with the next cheapest."""
    tables, street, referee = observer.tables, position.street, position.referee
    code = tables.codes_with_rides[tables.hand(position.hands[observer.me]).rides]
    by_tile.sort(key=lambda moves: tables.money[moves[0].tiles[0]] + position.price(moves[0]))
    moves, entries = by_tile[0], []

    def gain(cell: str, tile: int) -> float:
        new, old, total = code[tile], code[street[cell]], 0.0
        if new != old:
            for bits, weight in wishes[cell]:
                total += weight * ((new & bits > 0) - (old & bits > 0))
        return total

    def promise(move: Move) -> float:
        total, sources = 0.0, tables.change(position, move)
        for cell in filter(wishes.__contains__, sources):
            if source := sources[cell]:
                total += gain(cell, street[source])
            else:
                total += gain(cell, move.tiles[0])
                entries.append((cell, move.words))
        if lane := referee.town.lanes.get(move.words):
            total += (observer.known_money.lane_ends[lane[-1]] - tables.mean) / tables.unit
        return total - position.price(move) / tables.unit if referee.prices else total

    if len(moves) <= max(_FEW, len(referee.town.lanes)):
        chosen = sorted(moves, key=promise, reverse=True)[:_CHANGES]
    else:
        aimed = [move for move in moves if move.words and move.words[-1] in wishes] or moves[:_FEW]
        by_aim: dict[tuple[str, ...], Move] = {}
        for move in sorted(aimed, key=promise, reverse=True):
            by_aim.setdefault(move.words[-1:], move)
        chosen = list(by_aim.values())[: _CHANGES - 1]
    backs = {tables.back[moves[0].tiles[0]]}
    for others in by_tile[1:]:
        tile = others[0].tiles[0]
        wanted = [words for cell, words in entries if gain(cell, tile) > 0.5][:1]
        if len(backs) < _TILES and tables.back[tile] not in backs:
            backs.add(tables.back[tile])
            wanted.append(chosen[0].words)
        if wanted:
            chosen += [move for move in others if move.words in wanted]
    return chosen
