"""Keeping a table's games and edits on disk as they change, and offering them back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pensionati.widgets.table import Table


class TableAutosave:
    def __init__(self, table: Table) -> None:
        self._table = table

    def widgets(self) -> list[Any]:
        """What to show above the board. Asked again when the language changes."""
        return []

    def close(self) -> None:
        pass
