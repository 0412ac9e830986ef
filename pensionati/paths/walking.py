"""The town as one colour can walk it while the traffic stands still."""

from __future__ import annotations

import networkx as nx

from pensionati.engine.state.position import Position
from pensionati.paths.source import Source, seated
from pensionati.town.tables import Town


def walk_graph(source: Source, colour: str) -> nx.DiGraph[str]:
    """The one-point steps open to a colour as the traffic stands, in a graph that is yours.

    Nodes and edges have the attributes that they have in ``rules.graph``. No step leads into
    the post office or out of the home.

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

    None if the traffic leaves no way, or if the pawn is riding.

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
    start, home = position.pawns[colour], position.referee.town.home
    try:
        return list(nx.shortest_path(open_steps(position, colour), start, home))
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return None


def crossings(town: Town) -> dict[str, list[tuple[str, str]]]:
    """Each street cell that can be crossed, with the pairs of squares that it joins."""
    found: dict[str, list[tuple[str, str]]] = {}
    for one, other, edge in town.graph.edges(data=True):
        if "over" in edge:
            found.setdefault(edge["over"], []).append((one, other))
    return {cell: found[cell] for cell in town.streets if cell in found}


def open_crossings(position: Position, colour: str) -> set[str]:
    referee = position.referee
    return set(referee.open_among(position, colour, crossings(referee.town)))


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
    return graph


def islands(position: Position, colour: str) -> list[list[str]]:
    """The groups of sidewalk squares within which a colour can walk to and fro."""
    town = position.referee.town
    # Neither building joins two islands: nobody walks into the one or out of the other.
    squares = open_steps(position, colour).subgraph(town.sidewalks)
    order = {cell: at for at, cell in enumerate(town.sidewalks)}
    found = [
        sorted(group, key=order.__getitem__) for group in nx.weakly_connected_components(squares)
    ]
    return sorted(found, key=lambda group: order[group[0]])


def distances_home(position: Position, colour: str) -> dict[str, tuple[int, int]]:
    """For each square, the fewest closed crossings on a way home, and that way's steps.

    Squares with no way home even when every crossing is open are left out.
    """
    town, opened = position.referee.town, open_crossings(position, colour)
    toll = len(town.walking)

    def weight(one: str, other: str, edge: dict[str, str | None]) -> int:
        return 1 if edge["over"] is None or edge["over"] in opened else 1 + toll

    backwards = town.walking.reverse(copy=False)
    lengths = nx.single_source_dijkstra_path_length(backwards, town.home, weight=weight)
    return {cell: divmod(int(length), toll) for cell, length in lengths.items()}
