"""What a player learns about a set of rules after a few games, found by asking the referee."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from random import Random
from statistics import fmean

import networkx as nx

from pensionati.engine.moves.kind import ANY_TILE
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.position import Position
from pensionati.engine.referee import Referee
from pensionati.engine.result import count
from pensionati.engine.tiles import Front
from pensionati.engine.turn import effect

TRAFFIC = ("push", "police")
"""The built-in moves that only rearrange the street."""

_DEALS = 12
_SQUARES_A_DEAL = 4
_MOVES_TRIED = 30
_OPENING = 2.0
"""How many steps it is worth to be spared opening a closed crossing."""


class Survey:
    """Tables and averages for one colour under one set of rules. They depend on nothing else."""

    def __init__(self, referee: Referee, players: tuple[str, ...], me: str) -> None:
        self.referee, self.players, self.me = referee, players, me
        self.rival = next(colour for colour in players if colour != me)
        rules, tiles = referee.rules, referee.tiles
        rng = Random(0)
        deals = [self._deal(rng) for _ in range(_DEALS)]

        self.money = self._money(deals[0])
        """What each tile adds at the count."""
        self.levels = sorted(Counter(self.money.values()).items(), reverse=True)
        """Each sum of money with how many tiles have it, the richest first."""
        self.mean = fmean(self.money.values())
        sums = sorted({0, *self.money.values()})
        self.grain = min((b - a for a, b in pairwise(sums)), default=1)
        """The smallest amount by which two hands are likely to differ."""
        self.typical = min(tiles, key=lambda id: abs(self.money[id] - self.mean))
        self.by_front: dict[Front, float] = {
            front: fmean(self.money[id] for id, its in referee.fronts.items() if its == front)
            for front in dict.fromkeys(referee.fronts.values())
        }

        self.mugs = self._tiles_for("mug")
        self.canes = frozenset(
            id
            for kind in referee.kinds.values()
            if kind.phase == "defend"
            for id in self._tiles_for(kind.name)
        )
        self.effort = self._effort(deals)
        """Steps from each cell to the home, with an allowance for closed crossings."""
        self.doorstep = min(referee.town.sidewalks, key=self.effort.__getitem__)
        self.next_square = {
            cell: min((to for to, _ in steps), key=self._unless_home, default=cell)
            for cell, steps in referee.town.steps.items()
        }
        self.ahead = {cell: self._crossings_ahead(cell) for cell in self.effort}
        """The crossings that a pawn on each square would like to use next."""
        self.within_reach = {cell: self._streets_near(cell) for cell in self.effort}
        """The street cells that a pawn on each square may cross or board in one move."""
        self.useful_fronts = referee.passable[me] | {
            id for id, tile in tiles.items() if tile.vehicle in referee.kinds
        }
        """The tiles that are worth pushing in for their own sake."""
        self.stride = self._strides(deals, rng)
        """How much nearer home each tile brings a pawn, on average."""
        self.mean_stride = fmean(self.stride.values())
        self.room = min(deals[0].room(), rules.hand_size)
        self.pace = max(0.1, 1.25 * self.room * self.mean_stride)
        """The effort that a turn gets through."""
        self.exposure = self._exposure(deals)
        """How often the traffic lets one rival mug on each square."""
        self.mean_exposure = fmean(self.exposure[square] for square in referee.town.sidewalks)
        self.most_exposed = max(referee.town.sidewalks, key=self.exposure.__getitem__)
        self.lanes_by = {
            square: [lane for lane in referee.town.lanes.values() if set(faced) & set(lane)]
            if self.room > 1
            else []
            for square, faced in referee.town.faces.items()
        }
        """The pushes beside each square that leave a rival room for a mugging."""
        self.mugger_keeps = self._mugger_keeps(deals[0], rng)
        """Whether what is stolen counts as the mugger's money."""
        self.ties_go_to_arriver = self._poor_arriver_wins_ties(deals[0])

    def _deal(self, rng: Random) -> Position:
        """Random traffic and empty hands, with the rivals out of doors."""
        referee, players, town = self.referee, self.players, self.referee.town
        ids = list(referee.tiles)
        rng.shuffle(ids)
        outside = town.steps[town.post][0][0]
        return Position(
            referee.rules,
            players=players,
            street=dict(zip(town.streets, ids, strict=False)),
            pawns={colour: town.post if colour == self.me else outside for colour in players},
            hands=dict.fromkeys(players, ()),
            lost=dict.fromkeys(players, 0),
            loot=dict.fromkeys(players, ()),
            bag=tuple(sorted(ids[len(town.streets) :])),
            discard=(),
            box=(),
            round=1,
            turn=self.me,
            tiles_used=0,
            phase="act",
            to_move=self.me,
            extra={},
        )

    def _money(self, deal: Position) -> dict[int, int]:
        referee, me = self.referee, self.me
        at_home = placed(deal, me, referee.town.home)
        nothing = referee.money(at_home, me)
        return {
            id: referee.money(holding(at_home, me, (id,)), me) - nothing for id in referee.tiles
        }

    def _tiles_for(self, kind: str) -> frozenset[int]:
        referee = self.referee
        action = referee.kinds[kind].action(referee.rules)
        return frozenset(
            id for id, tile in referee.tiles.items() if action in (tile.action, ANY_TILE)
        )

    def _effort(self, deals: list[Position]) -> dict[str, float]:
        referee, town = self.referee, self.referee.town
        opened = sum(len(referee.open_among(deal, self.me, town.streets)) for deal in deals)
        crossing = 1 + _OPENING * (1 - opened / (len(deals) * len(town.streets)))
        found: dict[str, float] = nx.single_source_dijkstra_path_length(
            town.walking.reverse(False),
            town.home,
            weight=lambda _, __, step: crossing if step["over"] else 1,
        )
        cut_off = max(found.values()) + crossing
        effort = {cell: found.get(cell, cut_off) for cell in town.walking}
        return effort | {cell: min(effort[to] for to in town.exits[cell]) for cell in town.streets}

    def _unless_home(self, cell: str) -> float:
        return self.effort[cell] or float("inf")

    def _crossings_ahead(self, start: str) -> tuple[str, ...]:
        steps, effort = self.referee.town.steps, self.effort
        near = [
            start,
            *(to for to, over in steps[start] if not over and effort[to] < effort[start]),
        ]
        onward = (over for at in near for to, over in steps[at] if effort[to] < effort[at])
        return tuple(dict.fromkeys(over for over in onward if over))

    def _streets_near(self, start: str) -> tuple[str, ...]:
        town = self.referee.town
        near = [start, *(to for to, over in town.steps[start] if not over)]
        return (*town.faces[start], *(over for at in near for _, over in town.steps[at] if over))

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
        """The most effort that one move with the tile in hand can save."""
        me, effort, referee = self.me, self.effort, self.referee
        moves = [m for m in referee.legal_moves(position) if m.tiles and m.kind not in TRAFFIC]
        if len(moves) > _MOVES_TRIED:
            moves = rng.sample(moves, _MOVES_TRIED)
        ends = [effect(position, move, rng).position.pawns[me] for move in moves]
        return max([0.0, *(effort[position.pawns[me]] - effort[end] for end in ends)])

    def _exposure(self, deals: list[Position]) -> dict[str, float]:
        referee, rival, me = self.referee, self.rival, self.me
        # One street full of the rival's colour tells a safe square from a merely lucky one.
        streets = [*deals, flooded(deals[0], rival)]
        return {
            cell: sum(referee.may_mug(deal, rival, me, cell) for deal in streets) / len(streets)
            for cell in self.effort
        }

    def _mugger_keeps(self, deal: Position, rng: Random) -> bool:
        position = holding(deal, self.rival, (self.typical,))
        position.phase, position.to_move = "defend", self.rival
        return bool(effect(position, YIELD, rng).position.loot[self.me])

    def _poor_arriver_wins_ties(self, deal: Position) -> bool:
        richest = max(self.money, key=self.money.__getitem__)
        position = placed(deal, self.me, self.referee.town.home)
        position.hands = {c: () if c == self.me else (richest,) for c in self.players}
        return self.me in count(position).winners


def survey_of(position: Position, colour: str) -> Survey:
    return _survey(position.referee, tuple(sorted(position.players)), colour)


_survey = lru_cache(maxsize=96)(Survey)


def placed(position: Position, colour: str, cell: str) -> Position:
    """The position with one pawn elsewhere, to ask the referee about."""
    probe = position.copy()
    probe.pawns = {**position.pawns, colour: cell}
    return probe


def holding(position: Position, colour: str, hand: tuple[int, ...]) -> Position:
    """The position with another hand, to ask the referee about."""
    probe = position.copy()
    probe.hands = {**position.hands, colour: hand}
    return probe


def flooded(position: Position, colour: str) -> Position:
    """The position with the best traffic that a mugger of this colour could wish for."""
    probe, referee = position.copy(), position.referee
    if cars := referee.coloured[colour] - referee.police:
        probe.street = dict.fromkeys(position.street, min(cars))
    return probe
