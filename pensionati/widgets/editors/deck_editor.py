"""The deck editor on its own, away from any table."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager

from pensionati.drawing.figures.deck import draw_deck
from pensionati.drawing.primitives.figure import figure_png
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import Deck
from pensionati.files.house_rules import KnownRules
from pensionati.widgets.autosave.panels import DeckAutosave
from pensionati.widgets.core.base import Panel
from pensionati.widgets.editors.deck_form import DeckForm
from pensionati.widgets.editors.edited import EditedRules
from pensionati.words import InputError, Text, quote


class DeckEditor(Panel):
    """Edit a deck by clicking, or save it for a spreadsheet and open it again.

    The result is ``editor.deck``, or ``editor.rules``.

    Args:
        rules: A deck, or rules whose town and hand size the deck is checked against.
        players: How many hands the deck must be able to deal.
        lang: ``"en"`` or ``"it"``.
        house_rules: Your own house rules, whose new actions a tile may have.

    >>> from pensionati import DeckEditor, Rules
    >>> editor = DeckEditor(Rules(hand_size=4), players=3)
    >>> editor.deck == Rules().deck
    True
    >>> editor.close()
    """

    def __init__(
        self,
        rules: Rules | Deck | None = None,
        /,
        *,
        players: int = 4,
        lang: str = "en",
        house_rules: Iterable[HouseRule | type[HouseRule]] = (),
    ) -> None:
        if not isinstance(rules, Rules | Deck | None):
            raise InputError(Text("deckeditor.not_a_deck", value=quote(rules)))
        base = Rules(deck=rules) if isinstance(rules, Deck) else rules or Rules()
        players = whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")
        known = [*base.house_rules, *KnownRules(house_rules).sources.values()]
        super().__init__(lang, "pn-deck-editor")
        self._edited = EditedRules(lambda: base, lambda: players)
        self.form = DeckForm(self, self._edited, lambda: known)
        self.autosave = DeckAutosave(self, self._edited)
        self.children = (self.banner, self.autosave.offer(), self.form)
        self.form.refresh()

    @property
    def deck(self) -> Deck:
        """The deck as it now stands."""
        return self._edited.deck.value

    @deck.setter
    def deck(self, deck: Deck) -> None:
        with self.transaction():
            self._edited.deck.set(Rules(deck=deck).deck)

    @property
    def rules(self) -> Rules:
        """The rules that the editor was given, with the deck as it now stands."""
        return self._edited.rules

    def transaction(self) -> AbstractContextManager[object]:
        return self.ending_with(self.form.refresh)

    def still(self) -> bytes:
        return figure_png(draw_deck(self.deck, self.lang, self.rules).figure.figure)

    def close(self) -> None:
        """Close every widget of the editor. ``deck`` still holds the result."""
        if hasattr(self, "autosave"):
            self.autosave.close()
        super().close()
