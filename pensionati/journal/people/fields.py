"""What the score sheet and the feedback form ask. Paper, workbook, form and reader all go by it."""

from typing import Literal, NamedTuple

from pensionati.engine.state.tiles import COLOURS
from pensionati.words import Text

Kind = Literal["text", "date", "number", "minutes", "money", "colour", "mark", "rating"]

MAX_TEXT = 2000
MAX_MINUTES = 24 * 60
MAX_MONEY = 10**9


class Field(NamedTuple):
    """One thing to fill in. ``low`` and ``high`` bound a number, and are a rating's scale."""

    name: str
    kind: Kind
    low: int = 0
    high: int = 0
    width: int = 10
    """The room that it needs, in characters."""

    @property
    def title(self) -> Text:
        """A word or two, for the head of a column."""
        return Text(f"score_sheet.title.{self.name}")

    @property
    def question(self) -> Text:
        """What to write there, or the question on the feedback form."""
        return Text(f"score_sheet.question.{self.name}")

    @property
    def ends(self) -> tuple[Text, Text]:
        """What a rating's lowest and highest marks mean."""
        return Text(f"score_sheet.low.{self.name}"), Text(f"score_sheet.high.{self.name}")


GAME_FIELDS = (
    Field("game", "text", width=8),
    Field("version", "text", width=16),
    Field("date", "date", width=12),
    Field("players", "number", 2, len(COLOURS)),
    Field("rounds", "number", 1, 1000, width=8),
    Field("minutes", "minutes", 1, MAX_MINUTES, width=9),
    Field("finished", "mark"),
    Field("notes", "text", width=28),
)
"""Filled in once for a game."""

SEAT_FIELDS = (
    Field("seat", "number", 1, len(COLOURS), width=7),
    Field("name", "text", width=16),
    Field("colour", "colour", width=11),
    Field("arrived", "mark"),
    Field("money", "money", -MAX_MONEY, MAX_MONEY, width=9),
    Field("won", "mark", width=8),
    Field("mugged", "number", 0, 1000),
)
"""Filled in for each player."""

RATINGS = tuple(Field(name, "rating", 1, 5) for name in ("fun", "clear", "fair", "again"))
FEEDBACK = (*RATINGS, Field("remark", "text", width=40))
"""The feedback form, which each player answers."""

FIELDS = {field.name: field for field in (*GAME_FIELDS, *SEAT_FIELDS, *FEEDBACK)}
