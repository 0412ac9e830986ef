"""The entries of history. Each is immutable and knows only the one before it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pensionati.engine.history.events import (
    BY_CHANCE,
    EVERYONE,
    Event,
    Record,
    as_seen,
    chance_gave,
    is_seen,
    shows_more_to,
)
from pensionati.engine.history.sentences import aftermath, rule_changes
from pensionati.engine.moves.kind import Deed, Move, MoveKind
from pensionati.engine.state.tiles import Tile
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.result import Result


class Entry:
    """A decision, a rule change or a staged edit, with the position that it led to."""

    __slots__ = ("caption", "draws", "kind", "move", "parent", "position", "records", "result")

    def __init__(
        self,
        parent: Entry | None,
        kind: str,
        position: Position,
        draws: int,
        result: Result | None = None,
        move: Move | None = None,
        records: tuple[Record, ...] = (),
        caption: Text | None = None,
    ) -> None:
        self.parent = parent
        self.kind = kind
        """``move``, ``rules`` or ``edit``; ``start`` for the position that the game began in."""
        self.position = position
        self.draws = draws
        """How many answers the seed has given so far."""
        self.result = result
        self.move = move
        self.records = records
        self.caption = caption
        """A sentence kept as it was made: for an edit, or for a saved house rule's move."""

    @property
    def who(self) -> str | None:
        """Who decided, if it was a decision."""
        return self.parent.position.to_move if self.parent and self.move else None

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened, with every tile shown whole."""
        return self.seen_by(EVERYONE).events

    @property
    def answers(self) -> list[object]:
        """What chance gave, in order."""
        return [chance_gave(record) for record in self.records if record[0] in BY_CHANCE]

    def line(self) -> list[Entry]:
        """Every entry from the start of the game, which is included, to this one."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line[::-1]

    def concerns(self, seat: str) -> bool:
        """Whether a seat may have seen more of this entry than a bystander did."""
        return shows_more_to(self.records, seat)

    def seen_by(self, seat: str | None) -> Seen:
        """This entry as a seat saw it at the time; for None, as a bystander did."""
        rules = self.position.rules
        events = tuple(
            [as_seen(record, rules, seat) for record in self.records if is_seen(record, seat)]
        )
        notation, caption = None, self.caption
        if self.move:
            notation = _as_written(self.move, events)
        elif self.kind == "edit" and seat != EVERYONE:
            caption = None
        before = self.parent.position.rules if self.parent else rules
        return Seen(self.kind, self.who, notation, events, self.result, before, rules, caption)

    def sentence(self, lang: str = "en") -> str:
        """What happened, told to someone who sees every tile."""
        return self.seen_by(EVERYONE).sentence(lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.sentence()}>"


def _as_written(move: Move, events: tuple[Event, ...]) -> str:
    """A move's notation, with only as much of it as the events show."""
    shown, words = [], move.words
    for kind, _, tile, _, detail in events:
        if isinstance(tile, Tile):
            shown.append(tile.id)
        elif kind == "chose" and "answer" not in detail:
            words = ("?",) * len(words)
    tiles = [f"#{id}" if id in shown else "#?" for id in move.tiles]
    return " ".join((move.kind, *tiles, *words))


@dataclass(frozen=True, slots=True, repr=False)
class Seen:
    """An entry of history with only what one seat saw of it. A view's log is made of these."""

    kind: str
    who: str | None
    notation: str | None
    """The move, with ``#?`` for a tile whose back was not shown."""
    events: tuple[Event, ...]
    result: Result | None
    rules_before: Rules
    rules: Rules
    caption: Text | None = field(compare=False)

    def headline(self) -> Text:
        """The move or change itself, without what followed."""
        if self.caption:
            return self.caption
        if self.kind == "rules":
            return rule_changes(self.rules_before, self.rules)
        if not self.notation:
            return Text(f"told.{self.kind}")
        name, deed = self._deed()
        try:
            return as_text(self.rules.referee.kinds[name].describe(deed))
        except (LookupError, StopIteration, ValueError):
            # A saved game is shown as it was played, even if today's rules would tell it otherwise.
            return as_text(_Unknown(name).describe(deed))

    def text(self) -> Text:
        parts = [self.headline()]
        parts += aftermath(*(self._deed() if self.notation else ("", Deed("", (), self.events))))
        if self.result:
            parts.append(self.result.text())
        return Text.join(parts)

    def sentence(self, lang: str = "en") -> str:
        return self.text().render(lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.sentence()}>"

    def _deed(self) -> tuple[str, Deed]:
        name, *rest = (self.notation or "").split()
        words = tuple(word for word in rest if not word.startswith("#"))
        return name, Deed(self.who or "", words, self.events)


class _Unknown(MoveKind):
    def __init__(self, name: str) -> None:
        self.name = name
