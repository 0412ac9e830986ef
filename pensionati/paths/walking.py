"""The town as one colour can walk it while the traffic stands still."""

from __future__ import annotations

from itertools import pairwise

import networkx as nx

from pensionati.engine.state.position import Position
from pensionati.paths.source import Source, goal_of, seated
from pensionati.town.tables import Town


def walk_graph(source: Source, colour: str) -> nx.DiGraph[str]:
    """The one-point steps open to a colour as the traffic stands, in a graph that is yours.

    Nodes and edges have the attributes that they have in ``rules.graph``. No step leads into
    the post office or out of the home. A step that a house rule bars is left out, and so is the
    way into the retirement home for a player who lives elsewhere.

    Args:
        source: A game, or one seat's view of it.
        colour: The player whose pawn it is, such as ``"red"``.

    >>> from pensionati import Game
    >>> sorted(walk_graph(Game(seed=7), "red")["b2"])
    ['a2', 'b1', 'b3', 'c2']
    """
    return open_steps(*seated(source, colour))


def route_home(source: Source, colour: str) -> list[str] | None:
    """A shortest way home on foot, both ends included, whatever the hands and the other pawns.

    It leads to the player's own home, by way of the goal that a house rule has set them, unless
    that is a secret from the view. None if the traffic leaves no way, or if the pawn is riding.

    Args:
        source: A game, or one seat's view of it.
        colour: The player whose pawn it is, such as ``"red"``.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> _ = game.stage(pawns={"red": "k10"})
    >>> route_home(game, "red")
    ['k10', 'j10']
    """
    position, colour = seated(source, colour)
    graph, stops = (
        open_steps(position, colour),
        stops_home(position, colour, goal_of(source, colour)),
    )
    cells = stops[:1]
    try:
        for start, end in pairwise(stops):
            cells += nx.shortest_path(graph, start, end)[1:]
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return None
    return cells


def stops_home(position: Position, colour: str, goal: str) -> list[str]:
    """Where a pawn is, any goal that it has yet to walk to, and its home."""
    here, home = position.pawns[colour], position.home(colour)
    on_the_way = goal not in (here, home) and here != home and goal in position.referee.town.walking
    return [here, goal, home] if on_the_way else [here, home]


def may_step(position: Position, colour: str, start: str, to: str) -> bool:
    """Whether the house rules leave a colour one of the town's steps, the traffic aside."""
    referee = position.referee
    if to == referee.town.home and position.home(colour) != to:
        return False
    return not (referee.forbids_step and referee.why_barred(position, colour, (start, to)))


def possible_steps(position: Position, colour: str) -> nx.DiGraph[str]:
    """A colour's steps with every crossing open, as ``town.walking`` has them. Do not change it."""
    referee, walking = position.referee, position.referee.town.walking
    if not (referee.forbids_step or referee.homes):
        return walking
    graph = walking.copy()
    graph.remove_edges_from(
        [step for step in walking.edges if not may_step(position, colour, *step)]
    )
    return graph


def crossings(town: Town) -> dict[str, list[tuple[str, str]]]:
    """Each street cell that can be crossed, with the pairs of squares that it joins."""
    found: dict[str, list[tuple[str, str]]] = {}
    for one, other, edge in town.graph.edges(data=True):
        if "over" in edge:
            found.setdefault(edge["over"], []).append((one, other))
    return {cell: found[cell] for cell in town.streets if cell in found}


def open_crossings(position: Position, colour: str) -> set[str]:
    """Those that the traffic opens to a colour, unless house rules bar every step over them."""
    referee = position.referee
    joins = crossings(referee.town)
    opened = set(referee.open_among(position, colour, joins))
    if not referee.forbids_step:
        return opened
    return {
        cell
        for cell in opened
        if any(
            may_step(position, colour, *way) for pair in joins[cell] for way in (pair, pair[::-1])
        )
    }


def open_steps(position: Position, colour: str) -> nx.DiGraph[str]:
    town, opened = position.referee.town, open_crossings(position, colour)
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((cell, town.graph.nodes[cell]) for cell in town.walking)
    graph.add_edges_from(
        (cell, to, town.graph.edges[cell, to])
        for cell, steps in town.steps.items()
        for to, over in steps
        if over is None or over in opened
    )
    if position.referee.forbids_step or position.referee.homes:
        graph.remove_edges_from([it for it in graph.edges if not may_step(position, colour, *it)])
    return graph


def islands(position: Position, colour: str) -> list[list[str]]:
    """The groups of sidewalk squares within which a colour can walk to and fro."""
    town = position.referee.town
    # Neither building joins two islands: nobody walks into the one or out of the other.
    squares = open_steps(position, colour).subgraph(town.sidewalks)
    order = {cell: at for at, cell in enumerate(town.sidewalks)}
    found = [
        sorted(group, key=order.__getitem__) for group in nx.strongly_connected_components(squares)
    ]
    return sorted(found, key=lambda group: order[group[0]])


def distances_home(position: Position, colour: str) -> dict[str, tuple[int, int]]:
    """For each square, the fewest closed crossings on a colour's way home, and that way's steps.

    Squares with no way home even when every crossing is open are left out.
    """
    town, opened = position.referee.town, open_crossings(position, colour)
    toll = len(town.walking)

    def weight(one: str, other: str, edge: dict[str, str | None]) -> int:
        return 1 if edge["over"] is None or edge["over"] in opened else 1 + toll

    backwards, home = possible_steps(position, colour).reverse(copy=False), position.home(colour)
    if home not in backwards:
        return {}
    lengths = nx.single_source_dijkstra_path_length(backwards, home, weight=weight)
    return {cell: divmod(int(length), toll) for cell, length in lengths.items()}
