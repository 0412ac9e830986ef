"""What a town is like before anyone moves: its narrow places, its shelter and its luck."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import networkx as nx

from pensionati.engine.chance import Seeded, check_seed
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.moves.turn import set_up
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import check_deal, deal
from pensionati.engine.state.tiles import COLOURS
from pensionati.paths.routes import best_ways, count_ways
from pensionati.paths.walking import may_step, possible_steps, stops_home
from pensionati.town.board import Board
from pensionati.words import InputError, Text, quote

MAX_DEALS = 100_000
_Z = NormalDist().inv_cdf(0.975)


class Odds(NamedTuple):
    """How often something happened in random deals, with its 95% Wilson interval."""

    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, tries: int) -> Odds:
        middle = (hits + _Z**2 / 2) / (tries + _Z**2)
        spread = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
        rate = hits / tries
        # Rounding must not leave a rate of 0 or 1 outside its own interval.
        return cls(rate, min(rate, max(0, middle - spread)), max(rate, min(1, middle + spread)))

    def __repr__(self) -> str:
        return f"{self.rate:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True)
class Survey:
    """A town with every crossing open, and how often a deal leaves a way through it."""

    steps: int
    """The length of a shortest way from the post office to the home."""
    ways: int
    """How many ways are that short."""
    share: dict[str, float]
    """For each square and crossing on those ways, the share of them that use it."""
    choke_points: list[str]
    """The squares and crossings that every way home uses, however long."""
    bottleneck: list[str]
    """Crossings whose closing cuts off the home, with none to spare. Empty if none could.

    No smaller set would do, unless the town has a cell that can be crossed in two directions.
    """
    sheltered: list[str]
    """The sidewalk squares that face no street."""
    deals: int
    way_home: dict[str, Odds]
    """For each colour, how often the first position has an open way home, by way of its goal."""
    home: str = ""
    """The home that the ways lead to."""


def survey(
    rules: Rules | Board | None = None,
    *,
    players: int = 4,
    deals: int = 2000,
    seed: int = 0,
    colour: str = "red",
) -> Survey:
    """A town's choke points and sheltered squares, and each colour's chance of a clear start.

    Args:
        rules: The rules, or a board to be played with the default rules.
        players: How many colours are dealt in.
        deals: How many first positions to look at.
        seed: The seed of the first deal, as in ``Game``. Each next deal takes the next number.
        colour: Whose ways are measured, if house rules give the players different homes or bar
            some of their steps. Those are taken as they are in the first deal.

    >>> survey(deals=1).sheltered[:3]
    ['a1', 'b1', 'f1']
    """
    rules = as_rules(rules)
    deals, seed = whole_number(deals, 1, MAX_DEALS, "deals"), check_seed(seed)
    check_deal(rules, players)
    colour = one_of(colour, COLOURS[: int(players)], "colour")
    town, first = rules.town, _first_position(rules, int(players), seed)
    walk = _Walk(possible_steps(first, colour), town.post, first.home(colour))
    if walk.home not in walk.steps or not nx.has_path(*walk):
        raise InputError(Text("paths.no_way_at_all", who=colour, home=walk.home))
    ways, share = _shortest_ways(walk)
    chokes, narrowest = _choke_points(walk), _bottleneck(walk, town.streets)
    return Survey(
        steps=int(nx.shortest_path_length(*walk)),
        ways=ways,
        share={cell: share[cell] for cell in town.kind if cell in share},
        choke_points=[cell for cell in town.kind if cell in chokes],
        bottleneck=narrowest,
        sheltered=[square for square in town.sidewalks if not town.faces[square]],
        deals=deals,
        way_home=_way_home(rules, int(players), range(seed, seed + deals)),
        home=walk.home,
    )


def as_rules(rules: object) -> Rules:
    if rules is None or isinstance(rules, Board):
        return Rules(board=rules) if rules else Rules()
    if not isinstance(rules, Rules):
        raise InputError(Text("paths.not_rules", value=quote(rules)))
    return rules


class _Walk(NamedTuple):
    """The steps that one player has with every crossing open, and the two ends of the game."""

    steps: nx.DiGraph[str]
    start: str
    home: str


def _first_position(rules: Rules, players: int, seed: int) -> Position:
    chance = Seeded(seed)
    return set_up(deal(rules, players, chance), chance).position


def _shortest_ways(walk: _Walk) -> tuple[int, dict[str, float]]:
    best = best_ways(*walk, lambda *_: 1)
    assert best is not None, "the survey has found a way home"
    before, after = count_ways(best, walk.start), count_ways(best.reverse(), walk.home)
    using = {cell: before[cell] * after[cell] for cell in best}
    for one, to in best.edges:
        if over := walk.steps.edges[one, to]["over"]:
            using[over] = using.get(over, 0) + before[one] * after[to]
    total = before[walk.home]
    return total, {cell: count / total for cell, count in using.items()}


def _choke_points(walk: _Walk) -> set[str]:
    # What every way uses, any one way does.
    way = nx.shortest_path(*walk)
    used = {*way[1:-1], *(walk.steps.edges[step]["over"] for step in pairwise(way))}
    return {cell for cell in used if cell and _cut_off(walk, {cell})}


def _cut_off(walk: _Walk, closed: set[str]) -> bool:
    """Whether every way home uses one of these squares and crossings."""

    def usable(one: str, to: str) -> bool:
        return to not in closed and walk.steps.edges[one, to]["over"] not in closed

    return not nx.has_path(nx.subgraph_view(walk.steps, filter_edge=usable), walk.start, walk.home)


def _bottleneck(walk: _Walk, streets: tuple[str, ...]) -> list[str]:
    edges = [(one, to, edge["over"]) for one, to, edge in walk.steps.edges(data=True)]
    paved = nx.DiGraph((one, to) for one, to, over in edges if not over)
    paved.add_nodes_from(walk.steps)
    if nx.has_path(paved, walk.start, walk.home):
        return []
    # Squares that a pawn can walk between both ways count as one, which keeps the network small.
    block = {it: min(group) for group in nx.strongly_connected_components(paved) for it in group}
    # Each crossing is an edge that carries one unit; the edges with no capacity carry any number.
    network: nx.DiGraph[str] = nx.DiGraph()
    for one, to, over in edges:
        if over:
            network.add_edge(f"onto {over}", f"off {over}", capacity=1)
            network.add_edges_from([(block[one], f"onto {over}"), (f"off {over}", block[to])])
        elif block[one] != block[to]:
            network.add_edge(block[one], block[to])
    _, (near, far) = nx.minimum_cut(network, block[walk.start], block[walk.home])
    cut = [cell for cell in streets if f"onto {cell}" in near and f"off {cell}" in far]
    # The network lets a way turn in the middle of a cell with two crossings, as no pawn can.
    for cell in tuple(cut):
        if _cut_off(walk, set(cut) - {cell}):
            cut.remove(cell)
    return cut


def _way_home(rules: Rules, players: int, seeds: range) -> dict[str, Odds]:
    hits = dict.fromkeys(COLOURS[:players], 0)
    for seed in seeds:
        position = _first_position(rules, players, seed)
        for colour in hits:
            stops = stops_home(position, colour, position.goal(colour))
            hits[colour] += all(_can_walk(position, colour, *ends) for ends in pairwise(stops))
    return {colour: Odds.of(count, len(seeds)) for colour, count in hits.items()}


def _can_walk(position: Position, colour: str, start: str, end: str) -> bool:
    """Most deals shut a pawn in near its start, so a search from there beats building a graph."""
    referee = position.referee
    judged = referee.forbids_step or referee.homes
    seen, waiting = {start}, [start]
    while waiting and end not in seen:
        cell = waiting.pop()
        for to, over in referee.town.steps[cell]:
            if to in seen or (over and not referee.crossing_open(position, colour, over)):
                continue
            if not judged or may_step(position, colour, cell, to):
                seen.add(to)
                waiting.append(to)
    return end in seen
