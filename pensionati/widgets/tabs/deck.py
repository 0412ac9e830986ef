"""The deck editor as a tab."""

from __future__ import annotations

from pensionati.widgets.editors.deck_form import DeckForm
from pensionati.widgets.tabs.base import EditingTab


class DeckTab(EditingTab):
    name = "deck"
    wide = True
    edits_for_a_deal = True

    def build(self) -> None:
        self.form = DeckForm(self.table, self.table.variant, self.table.own_house_rules, self.deal)
        self.hold(self.form)

    def draw(self) -> None:
        self.form.refresh()
