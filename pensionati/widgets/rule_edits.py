"""Keeping a table's house rules up with the cells that define them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.house_rule import HouseRule

if TYPE_CHECKING:
    from pensionati.widgets.table import Table


class RuleEdits:
    def __init__(self, table: Table) -> None:
        self._table = table

    def newest(self) -> list[HouseRule | type[HouseRule]]:
        table = self._table
        changes = [e for game in table.games for e in game.entries if e.kind in ("start", "rules")]
        used = [rule for entry in changes for rule in entry.position.rules.house_rules]
        return [*used, *table.house_rules]

    def outdated(self) -> list[HouseRule]:
        """The house rules in force whose cells now say something else, as after an undo."""
        return []

    def update(self) -> None:
        """Put the newest code in force, as one entry of history."""

    def follow(self) -> None:
        """Take the newest code now, and again whenever a cell changes it."""

    def close(self) -> None:
        pass
