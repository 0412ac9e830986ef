"""The pieces of a table's present position, with the arrows and slides of what led there."""

from __future__ import annotations

from dataclasses import replace

from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.slides import slides
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.engine.history.entries import Entry
from pensionati.widgets.table.board_view import BoardScene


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
            slides=slides(board, events) if onward else {},
            moment=self._scene.moment + 1,
            position=entry.position,
        )
