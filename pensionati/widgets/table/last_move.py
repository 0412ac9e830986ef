"""The pieces of a table's present position, with the arrows and slides of what led there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.slides import slides
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import Event
from pensionati.widgets.table.board_view import BoardScene


class LastMove:
    def __init__(self, entry: Entry, *, lingers: bool = False) -> None:
        """If it ``lingers``, a move's arrows outlast the ending of its turn and the draws."""
        self._lingers = lingers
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
        painted = _last_on_board(entry) if self._lingers and not _shows(events) else events
        # Pieces slide when the game goes on by one click, and jump when it is wound about.
        onward = before is not None and fresh[0].parent is before
        return BoardScene(
            board,
            pieces(entry.position),
            [overlay_svg(board, lambda ax: paint_events(ax, board, painted))],
            slides=slides(board, events) if onward else {},
            moment=self._scene.moment + 1,
            position=entry.position,
        )


def _shows(events: Sequence[Event]) -> bool:
    return any(event.cells for event in events)


def _last_on_board(entry: Entry) -> Sequence[Event]:
    """The latest thing that an entry's player has just done on the board."""
    while entry.parent and entry.parent.who == entry.who:
        entry = entry.parent
        if _shows(events := entry.seen_by(None).events):
            return events
    return ()
