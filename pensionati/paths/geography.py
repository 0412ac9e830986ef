"""What a town is like before anyone moves: its narrow places, its shelter and its luck."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import networkx as nx

from pensionati.engine.chance import Seeded, check_seed
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import check_deal, deal
from pensionati.engine.state.tiles import COLOURS
from pensionati.paths.routes import best_ways, count_ways
from pensionati.paths.walking import crossings
from pensionati.town.board import Board
from pensionati.town.tables import Town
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
    """For each colour, how often the first position has an open way home."""


def survey(
    rules: Rules | Board | None = None, *, players: int = 4, deals: int = 2000, seed: int = 0
) -> Survey:
    """A town's choke points and sheltered squares, and each colour's chance of a clear start.

    Args:
        rules: The rules, or a board to be played with the default rules.
        players: How many colours are dealt in.
        deals: How many first positions to look at.
        seed: The seed of the first deal, as in ``Game``. Each next deal takes the next number.

    >>> survey(deals=1).sheltered[:3]
    ['a1', 'b1', 'f1']
    """
    rules = as_rules(rules)
    deals, seed = whole_number(deals, 1, MAX_DEALS, "deals"), check_seed(seed)
    check_deal(rules, players)
    town = rules.town
    ways, share = _shortest_ways(town)
    return Survey(
        steps=town.distance_home[town.post],
        ways=ways,
        share=share,
        choke_points=_choke_points(town),
        bottleneck=_bottleneck(town),
        sheltered=[square for square in town.sidewalks if not town.faces[square]],
        deals=deals,
        way_home=_way_home(rules, int(players), range(seed, seed + deals)),
    )


def as_rules(rules: object) -> Rules:
    if rules is None or isinstance(rules, Board):
        return Rules(board=rules) if rules else Rules()
    if not isinstance(rules, Rules):
        raise InputError(Text("paths.not_rules", value=quote(rules)))
    return rules


def _shortest_ways(town: Town) -> tuple[int, dict[str, float]]:
    best = best_ways(town, town.post, town.home, lambda *_: 1)
    assert best is not None, "a valid board has a way home"
    before, after = count_ways(best, town.post), count_ways(best.reverse(), town.home)
    using = {cell: before[cell] * after[cell] for cell in best}
    for one, to in best.edges:
        if over := town.walking.edges[one, to]["over"]:
            using[over] = using.get(over, 0) + before[one] * after[to]
    total = before[town.home]
    return total, {cell: using[cell] / total for cell in town.kind if cell in using}


def _choke_points(town: Town) -> list[str]:
    # What every way uses, any one way does.
    way = nx.shortest_path(town.walking, town.post, town.home)
    used = {*way[1:-1], *(town.walking.edges[step]["over"] for step in nx.utils.pairwise(way))}
    return [cell for cell in town.kind if cell in used and _cut_off(town, {cell})]


def _cut_off(town: Town, closed: set[str]) -> bool:
    """Whether every way home uses one of these squares and crossings."""

    def usable(one: str, to: str) -> bool:
        return to not in closed and town.walking.edges[one, to]["over"] not in closed

    return not nx.has_path(nx.subgraph_view(town.walking, filter_edge=usable), town.post, town.home)


def _blocks(town: Town) -> tuple[dict[str, str], nx.DiGraph[str]]:
    """Each square's block, named by one of its squares, and the blocks with their doors."""
    paved = nx.Graph(
        (one, to) for one in town.sidewalks for to, over in town.steps[one] if not over
    )
    paved.add_nodes_from(town.sidewalks)
    groups = nx.connected_components(paved.subgraph(town.sidewalks))
    block = {square: min(group) for group in groups for square in group}
    doors: nx.DiGraph[str] = nx.DiGraph()
    doors.add_edges_from((town.post, block[square]) for square in town.graph[town.post])
    doors.add_edges_from((block[square], town.home) for square in town.graph[town.home])
    return block, doors


def _bottleneck(town: Town) -> list[str]:
    block, network = _blocks(town)
    if nx.has_path(network, town.post, town.home):
        return []
    # Each crossing is an edge that carries one unit; the edges with no capacity carry any number.
    for cell, pairs in crossings(town).items():
        network.add_edge(f"onto {cell}", f"off {cell}", capacity=1)
        for square in (square for pair in pairs for square in pair):
            network.add_edge(block[square], f"onto {cell}")
            network.add_edge(f"off {cell}", block[square])
    _, (near, far) = nx.minimum_cut(network, town.post, town.home)
    cut = [cell for cell in town.streets if f"onto {cell}" in near and f"off {cell}" in far]
    # The network lets a way turn in the middle of a cell with two crossings, as no pawn can.
    for cell in tuple(cut):
        if _cut_off(town, set(cut) - {cell}):
            cut.remove(cell)
    return cut


def _way_home(rules: Rules, players: int, seeds: range) -> dict[str, Odds]:
    town, joins = rules.town, crossings(rules.town)
    block, doors = _blocks(town)

    def has_way(position: Position, colour: str) -> bool:
        graph = doors.copy()
        for cell in position.referee.open_among(position, colour, joins):
            for one, other in joins[cell]:
                graph.add_edges_from([(block[one], block[other]), (block[other], block[one])])
        return nx.has_path(graph, town.post, town.home)

    hits = dict.fromkeys(COLOURS[:players], 0)
    for seed in seeds:
        position = deal(rules, players, Seeded(seed))
        for colour in hits:
            hits[colour] += has_way(position, colour)
    return {colour: Odds.of(count, len(seeds)) for colour, count in hits.items()}
