"""A moment at which the chances of winning changed much, and what changed them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pensionati.engine.history.events import EVERYONE
from pensionati.engine.moves.move_words import in_words
from pensionati.words import Text, check_lang

if TYPE_CHECKING:
    from pensionati.engine.history.entries import Entry
    from pensionati.engine.moves.kind import Move


class TurningPoint(NamedTuple):
    """One of a review's turning points.

    Attributes:
        number: Its place in history, counted from 1.
        entry: That entry of history, for ``game.go_to``.
        cause: ``luck`` for a draw, a random loss or a roll; ``choice`` for a decision; ``change``
            for a rule change or an edit; ``surprise`` for a swing that is none of those.
        who: The player whom it helped or harmed.
        size: How much of a chance to win it gave them. It is below 0 for a loss.
        better: For a poor choice, the move that the bot would have made.
    """

    number: int
    entry: Entry
    cause: str
    who: str
    size: float
    better: Move | None = None

    def verdict(self) -> Text:
        points = f"{round(100 * self.size):+}".replace("-", "−")
        cause = "count" if self.cause == "surprise" and self.entry.result else self.cause
        way = "up" if self.size > 0 else "down"
        return Text(f"review.point.{cause}_{way}", who=self.who, points=points)

    def happening(self) -> Text:
        entry = self.entry
        if self.better and entry.parent and entry.move:
            # In the same words as the better move, which may differ only in its tile.
            played = in_words(entry.parent.position, entry.move, fronts=True)
            return Text("review.played", move=played)
        return entry.seen_by(EVERYONE).text()

    def advice(self) -> Text | None:
        if not (self.better and self.entry.parent):
            return None
        better = in_words(self.entry.parent.position, self.better, fronts=True)
        return Text("review.better", move=better)

    def sentence(self, lang: str = "en") -> str:
        """The turning point in words.

        Args:
            lang: The language, "en" or "it".
        """
        before = self.entry.parent or self.entry
        when = Text("review.when", number=self.number, round=before.position.round)
        parts = when, self.verdict(), self.happening(), self.advice()
        return Text.join(filter(None, parts)).render(check_lang(lang))

    def __repr__(self) -> str:
        return f"<{self.sentence()}>"
