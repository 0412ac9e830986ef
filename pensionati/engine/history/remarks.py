"""What people add to history: remarks, and the time that moves took. Neither changes the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pensionati.engine.checks import one_of
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.words import InputError, Text, quote

MAX_REMARK = 500
MAX_REMARKS = 1000


class Remark(NamedTuple):
    """Somebody's words about one entry of history."""

    entry: Entry
    words: str
    by: str | None = None
    """The colour that wrote it, if one did."""
    private: bool = False
    """Whether it was written with hidden tiles in sight, and so may give them away."""

    def is_for(self, seat: str | None) -> bool:
        """Whether a seat, or with None a bystander, may read it while the game goes on."""
        return not self.private or seat == EVERYONE or (seat is not None and seat == self.by)

    def text(self) -> Text:
        return Text("remark.by" if self.by else "remark.plain", who=self.by, words=self.words)

    def __repr__(self) -> str:
        return f"<{self.text()}>"


class Timing(NamedTuple):
    """How a move was made at a table."""

    at: int
    """When, in seconds since 1970."""
    seconds: float
    """How long the position had been on show."""
    bot: str | None = None
    """The name of the bot that chose it, or None for a person."""
    saw_all: bool = False
    """Whether a person chose it with every hand in sight."""


def make_remark(
    entry: Entry, words: object, by: object, private: bool, others: Sequence[Remark]
) -> Remark:
    """A checked remark, on one line."""
    if not isinstance(words, str) or not words.strip():
        raise InputError(Text("remark.empty", value=quote(words)))
    line = " ".join(words.encode(errors="replace").decode().split())
    if len(line) > MAX_REMARK:
        raise InputError(Text("remark.too_long", n=len(line), limit=MAX_REMARK))
    if len(others) >= MAX_REMARKS:
        raise InputError(Text("remark.too_many", limit=MAX_REMARKS))
    writer = None if by is None else one_of(by, entry.position.players, "by")
    return Remark(entry, line, writer, bool(private))
