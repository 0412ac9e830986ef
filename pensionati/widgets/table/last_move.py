"""The pieces of a table's present position, with the arrows and slides of what led there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.town import arrow_spot
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import Event
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos
from pensionati.widgets.table.board_view import BoardScene, Point


class LastMove:
    def __init__(self, entry: Entry) -> None:
        self._entry: Entry | None = None
        self._scene = BoardScene(entry.position.board)

    def scene(self, entry: Entry, *, just_played: bool) -> BoardScene:
        """A scene of the caller's own, to add to. It is drawn once for each entry."""
        if entry is not self._entry:
            self._scene, self._entry = self._draw(entry, just_played), entry
        return replace(self._scene, overlays=[*self._scene.overlays], labels=[], marks={}, tips={})

    def _draw(self, entry: Entry, just_played: bool) -> BoardScene:
        board, before, parent = entry.position.board, self._entry, entry.parent
        fresh = [entry]
        if before and parent and parent.parent is before and just_played:
            fresh.insert(0, parent)  # A click on a cell in reach may play two moves.
        events = [event for one in fresh for event in one.seen_by(None).events]
        # Pieces slide when the game goes on by one click, and jump when it is wound about.
        onward = before is not None and fresh[0].parent is before
        return BoardScene(
            board,
            pieces(entry.position),
            [overlay_svg(board, lambda ax: paint_events(ax, board, events))],
            slides=_slides(board, events) if onward else {},
            moment=self._scene.moment + 1,
        )


def _slides(board: Board, events: Sequence[Event]) -> dict[str, list[Point]]:
    """Where each piece that a decision moved came from, by the piece's name."""
    ways: dict[str, Sequence[str]] = {}
    entering: dict[str, list[Point]] = {}
    for event in events:
        cells = event.cells
        if event.kind in ("pushed", "shifted"):
            ways.update({to: [start] for start, to in pairwise(cells)})
        if event.kind == "shifted":
            ways[cells[0]] = cells[:0:-1]
        elif event.kind == "pushed":
            end = next((end for end, lane in board.lanes.items() if lane == cells), None)
            entering.update({cells[0]: [arrow_spot(board, *end)]} if end else {})
        elif event.kind in ("went", "carried") and event.who:
            ways[event.who] = (*ways.get(event.who, ()), *cells[:-1])
            # A vehicle that was driven comes along the street with its passenger.
            road = [cell for cell in cells if cell in board.streets]
            if event.kind == "went" and len(road) > 1 and road[-1] in ways:
                ways[road[-1]] = road[:-1]
    return {**{name: [cell_pos(cell) for cell in way] for name, way in ways.items()}, **entering}
