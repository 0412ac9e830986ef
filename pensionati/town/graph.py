"""The networkx graph that models a town."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import networkx as nx

from pensionati.town.cells import CORNERS, SIDES, cell_name

if TYPE_CHECKING:
    TownGraph = nx.Graph[str]

NODE_KINDS = {".": "sidewalk", "~": "street", "P": "post", "H": "home"}
EDGE_KINDS = ("step", "door", "crossing", "street", "faces")

_BESIDE = {
    ("sidewalk", "sidewalk"): "step",
    ("street", "street"): "street",
    ("street", "sidewalk"): "faces",
}


def build_graph(rows: Sequence[str], *, corner_doors: bool, diagonals: bool) -> TownGraph:
    """A frozen graph of the town. Plain buildings are not in it."""
    kinds = {
        (x, y): NODE_KINDS[char]
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char in NODE_KINDS
    }
    graph: TownGraph = nx.Graph()
    for pos, kind in kinds.items():
        graph.add_node(cell_name(*pos), kind=kind, pos=pos)

    for (x, y), kind in kinds.items():
        here = cell_name(x, y)
        building = kind in ("post", "home")
        for dx, dy in SIDES + CORNERS if building and corner_doors else SIDES:
            other = kinds.get((x + dx, y + dy), "")
            edge = "door" if building and other == "sidewalk" else _BESIDE.get((kind, other))
            if edge:
                graph.add_edge(here, cell_name(x + dx, y + dy), kind=edge)
        if kind == "street":
            junction = all(kinds.get((x + dx, y + dy)) != "sidewalk" for dx, dy in SIDES)
            for dx, dy in CORNERS[:2] if junction and diagonals else SIDES[:2]:
                ends = (x + dx, y + dy), (x - dx, y - dy)
                if all(kinds.get(end) == "sidewalk" for end in ends):
                    one, two = (cell_name(*end) for end in ends)
                    graph.add_edge(one, two, kind="crossing", over=here)
    nx.freeze(graph)
    return graph
