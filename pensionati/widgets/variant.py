"""The one variant that a table is editing: options, town, deck and house rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pensionati.widgets.table import Table


class Variant:
    def __init__(self, table: Table) -> None:
        self._table = table

    def edits(self) -> dict[str, Any]:
        """Whatever is not yet in play, unfinished text too, as JSON data. Empty if nothing is."""
        return {}

    def restore(self, edits: dict[str, Any]) -> None:
        """Take back what ``edits`` gave, perhaps in another kernel. Bad data is an InputError."""
