"""Times the moves that are made at a table, and notes who made each."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from pensionati.engine.history.entries import Entry
from pensionati.engine.history.remarks import Timing

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class MoveClock:
    """A move is a person's only if it was clicked: one that a cell makes gets no time."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._shown: Entry | None = None
        self._since, self._clicks = 0.0, 0
        self._known = 0
        """How many entries the game had. Stepping forward to one of those is no move."""

    def note_move(self) -> None:
        table, now = self._table, time.time()
        game, entry = table.game, table.game.entry
        clicked, self._clicks = table.clicks != self._clicks, table.clicks
        if entry is self._shown:
            return
        entries = game.entries
        if entry.who and entry.parent is self._shown and entry in entries[self._known :]:
            bot = None if clicked else table.seats.names.get(entry.who)
            if clicked or bot:
                seconds = round(max(0.0, now - self._since), 1)
                saw_all = clicked and table.view == "designer"
                game.times.setdefault(entry, Timing(int(now), seconds, bot, saw_all))
        self._shown, self._since, self._known = entry, now, len(entries)
