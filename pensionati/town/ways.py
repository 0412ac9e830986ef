"""Ways through the town for a number of points, on foot or by road."""

from collections.abc import Callable, Iterable

Ways = dict[str, tuple[str, ...]]
"""Each cell that can be reached, with the cells on one way to it, both ends included."""
Neighbours = Callable[[str], Iterable[str]]


def ways_within(start: str, points: int, neighbours: Neighbours) -> Ways:
    """A shortest way to every other cell that is at most so many points away."""
    ways: Ways = {start: (start,)}
    frontier = [start]
    for _ in range(points):
        reached = []
        for cell in frontier:
            for to in neighbours(cell):
                if to not in ways:
                    ways[to] = (*ways[cell], to)
                    reached.append(to)
        frontier = reached
    del ways[start]
    return ways


def ways_of_exactly(start: str, points: int, neighbours: Neighbours, goal: str = "") -> Ways:
    """Ways that spend every point and never step straight back. The goal needs no exact count."""
    ways: Ways = {}
    # Where a way may go next depends only on its last two cells, so one way for each pair will do.
    layer: dict[tuple[str, str], tuple[str, ...]] = {("", start): (start,)}
    for _ in range(points):
        following: dict[tuple[str, str], tuple[str, ...]] = {}
        for (before, cell), way in layer.items():
            for to in neighbours(cell):
                if to == goal:
                    ways.setdefault(to, (*way, to))
                elif to != before and (cell, to) not in following:
                    following[cell, to] = (*way, to)
        layer = following
    for (_, cell), way in layer.items():
        if cell != start:
            ways.setdefault(cell, way)
    return ways
