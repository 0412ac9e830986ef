"""The deck editor as a tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.widgets.editors.deck_form import DeckForm
from pensionati.widgets.tabs.editing import EditingTab

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class DeckTab(EditingTab):
    name = "deck"
    wide = True
    edits_for_a_deal = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.form = DeckForm(table, table.variant, table.own_house_rules, self.deal)
        self.hold(self.form)

    def draw(self) -> None:
        self.form.refresh()
