"""The decision that a table waits for: what has been picked, refused and hinted so far."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati import bots
from pensionati.engine.moves.kind import Move, Refusal
from pensionati.engine.moves.move_words import option_labels
from pensionati.engine.moves.refusals import why_no_moves
from pensionati.widgets.core.job import BackgroundJob
from pensionati.widgets.table.picking import Picker
from pensionati.widgets.table.prices import Price, Prices
from pensionati.widgets.table.viewpoint import Viewpoint
from pensionati.words import HouseRuleError, Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class Decision(Picker):
    """Lasts as long as its viewpoint: until the position changes, or the seat that is shown."""

    def __init__(self, table: Table, viewpoint: Viewpoint) -> None:
        super().__init__(viewpoint.position, ())
        self._table, self.viewpoint = table, viewpoint
        self.refusal: Refusal | None = None
        self.hints: list[tuple[Move, str]] | None = None
        """Moves with their reasons. It is empty while they are being worked out."""
        self.error: HouseRuleError | None = None
        """What kept the moves from being listed."""
        self.prices = Prices(self.position)
        self.options: dict[Move, Text] = {}
        """The legal answers to a house rule's question, in words."""
        try:
            legal = viewpoint.game.legal_moves()
            self.prices, labels = Prices(self.position, legal), option_labels(self.position)
        except HouseRuleError as error:
            self.error = error
        else:
            self.legal = legal
            self.options = (
                {move: labels[move] for move in legal if move in labels} if labels else {}
            )

    def check(self) -> None:
        if self.error:
            raise self.error

    def _why_stuck(self) -> Refusal | None:
        return Refusal(Text("pick.rule_failed")) if self.error else why_no_moves(self.position)

    def prompt(self) -> Text:
        return stuck.text if (stuck := self._why_stuck()) else super().prompt()

    def price_after(self, act: str) -> Price | None:
        """What the moves cost that one more pick leads to."""
        return self.prices.of(self.leading_on(act)) if self.prices else None

    def lit_prices(self) -> dict[str, Price | None]:
        """Each lit place on the board with its price. Empty if no move has one."""
        acts = self.lit if self.prices and self._table.at_hand else ()
        return {act: self.price_after(act) for act in acts if not act.startswith("tile:")}

    def click(self, act: str) -> None:
        """Pick a part of a move, and play the move once it is whole."""
        self.hints, self.refusal = None, self._why_stuck()
        if self._table.at_hand and not self.refusal:
            outcome = self.pick(act)
            if isinstance(outcome, Move):
                self._table.play(outcome)
            else:
                self.refusal = outcome

    def ask_for_hints(self) -> None:
        def show(hints: list[tuple[Move, str]] | None) -> None:
            if self.hints is not None:  # The player may have picked a tile meanwhile.
                self.hints = hints

        view, lang, self.hints = self.viewpoint.game.view(), self._table.lang, []
        BackgroundJob(self._table).start(
            lambda _: [(hint.move, hint.reason) for hint in bots.hints(view, lang=lang)],
            show,
            failed=lambda _: show(None),
        )

    def marks(self) -> dict[str, str]:
        """What the board marks, by act."""
        who, board = self.viewpoint.game.to_move, self.position.board
        marks = {f"player:{who}": "turn"} if who else {}
        if self._table.at_hand:
            marks |= dict.fromkeys(self.picked, "picked") | dict.fromkeys(self.lit, "lit")
            for cell, id in self.position.street.items() if self.options else ():
                if mark := marks.get(f"tile:{id}"):
                    marks[f"cell:{cell}"] = mark
        if self.refusal:
            marks |= {f"cell:{cell}": "blocked" for cell in self.refusal.cells if board.kind(cell)}
        return {act: mark for act, mark in marks.items() if not act.startswith("tile:")}
