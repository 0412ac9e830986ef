"""Where the pieces that a decision moved came from, for an animation."""

from collections.abc import Iterable

from pensionati.drawing.board.town import arrow_spot
from pensionati.drawing.primitives.geometry import Point
from pensionati.engine.history.events import Event
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos


def slides(board: Board, events: Iterable[Event]) -> dict[str, list[Point]]:
    """By a piece's name, the places that it passes before it comes to rest.

    A tile that is moved twice, by a push and then by a house rule, is followed through both.
    """
    ways: dict[str, list[Point]] = {}
    for kind, who, _, cells, _ in events:
        spots = [cell_pos(cell) for cell in cells]
        if kind in ("pushed", "shifted"):
            moved = [[*ways.pop(cell, ()), spot] for cell, spot in zip(cells, spots, strict=True)]
            ways.update(zip(cells[1:], moved, strict=False))
            if kind == "shifted":
                ways[cells[0]] = moved[-1] + spots[-2:0:-1]
            elif end := next((end for end, lane in board.lanes.items() if lane == cells), None):
                ways[cells[0]] = [arrow_spot(board, *end)]
        elif kind in ("put", "dealt") and cells:
            ways.pop(cells[0], None)
        elif kind in ("went", "carried") and who:
            ways[who] = [*ways.get(who, ()), *spots[:-1]]
            # A vehicle that was driven comes along the street with its passenger.
            road = [cell for cell in cells if cell in board.streets]
            if kind == "went" and len(road) > 1 and road[-1] in ways:
                before = ways[road[-1]]
                if (start := cell_pos(road[0])) in before:
                    ways[road[-1]] = [*before[: before.index(start)], *map(cell_pos, road[:-1])]
    return ways
