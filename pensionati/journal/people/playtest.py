"""One game that people played, as far as it is known. None is unknown, and never zero."""

from __future__ import annotations

import datetime
import hashlib
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from pensionati.engine.state.tiles import COLOURS
from pensionati.files.text.json_checks import array, bad, check_format, string, table
from pensionati.journal.dates import tell_day
from pensionati.journal.people.fields import (
    FEEDBACK,
    GAME_FIELDS,
    MAX_TEXT,
    RATINGS,
    SEAT_FIELDS,
    Field,
)
from pensionati.words import Text

FORMAT = "pensionati people's game"
VERSION = 1

_SEAT_FIELDS = (*SEAT_FIELDS, *FEEDBACK)
_TELLING = ("rounds", "minutes", "money")
_LEAST_ALIKE = 3
_MENDED_ONE_IN = 4


@dataclass(frozen=True)
class PeopleSeat:
    """One player's row of the score sheet. ``seat`` 1 plays first."""

    seat: int | None = None
    name: str | None = None
    colour: str | None = None
    arrived: bool | None = None
    money: int | None = None
    won: bool | None = None
    mugged: int | None = None
    fun: int | float | None = None
    clear: int | float | None = None
    fair: int | float | None = None
    again: int | float | None = None
    remark: str | None = None

    def who(self) -> Text | str:
        if self.name:
            return self.name
        if self.colour:
            return Text(f"player.{self.colour}")
        return Text("people.seat", seat=self.seat) if self.seat else Text("people.somebody")


@dataclass(frozen=True)
class OnScreen:
    """What a game at the on-screen table tells, beyond a score sheet."""

    sitting: str
    """The same for as long as the same game is played, taken back and played on."""
    bots: Mapping[str, str]
    """By colour, the bot that made any of that seat's moves."""
    saw_all: bool
    altered: bool
    """Whether it is no plain game: the rules or position were changed, or a cell made moves."""
    own_minutes: float
    """The time that people took, without the bots'."""
    measures: Mapping[str, tuple[float, float]]
    """The part and the whole of each measure."""
    pinned: tuple[tuple[int, str | None, str], ...]
    """Each remark on a move: its number, the colour that wrote it, and its words."""


@dataclass(frozen=True)
class PeopleGame:
    game: str | None = None
    version: str | None = None
    date: datetime.date | None = None
    players: int | None = None
    rounds: int | None = None
    minutes: float | None = None
    finished: bool | None = None
    notes: str | None = None
    seats: tuple[PeopleSeat, ...] = ()
    on_screen: OnScreen | None = None
    source: str = field(default="", compare=False)
    """The name of the file that it was read from."""

    @property
    def key(self) -> str:
        """The same game has the same key, from whichever file it is read."""
        plain = self.on_screen.sitting if self.on_screen else self.to_dict() | {"source": ""}
        return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def is_distinctive(self) -> bool:
        """Whether it has enough figures that no other game would have the same by chance."""
        return sum(name in _TELLING for (_, name), _ in self._cells()) >= _LEAST_ALIKE

    @property
    def seconds_a_turn(self) -> float | None:
        """How long a person's turn took on average, even in a game that was broken off."""
        minutes, players = self.minutes, self.players or 0
        if screen := self.on_screen:
            minutes = None if screen.altered else screen.own_minutes
            players -= len(screen.bots)
        turns = (self.rounds or 0) * players
        return 60 * minutes / turns if minutes and turns > 0 else None

    def corrects(self, older: PeopleGame) -> bool:
        """Whether this is a version's earlier game again, with cells added or a few mended."""
        if self.on_screen or older.on_screen or self == older or self.game != older.game:
            return False
        old, new = dict(older._cells()), dict(self._cells())
        changed = {place for place, value in old.items() if new.get(place) != value}
        telling = {place for place in old if place[1] in _TELLING}
        if not changed:
            return bool(telling) or old == new
        # The same people's next game has the same names, and may have the same marks and ratings.
        allowed = 0 if self._is_of_another_day(older) else len(telling) // _MENDED_ONE_IN
        return len(telling - changed) >= _LEAST_ALIKE and len(telling & changed) <= allowed

    def has_the_place_of(self, older: PeopleGame) -> bool:
        """Whether it has the number that an earlier game had in the same file, on no other day."""
        same = (self.source, self.game) == (older.source, older.game)
        return bool(self.source) and same and not self._is_of_another_day(older)

    def _is_of_another_day(self, other: PeopleGame) -> bool:
        return bool(self.date and other.date and self.date != other.date)

    def _cells(self) -> Iterator[tuple[tuple[int | None, str], object]]:
        """What is known, by seat and field, but for the version, which may have been renamed."""
        rows: list[tuple[int | None, object, tuple[Field, ...]]] = [(None, self, GAME_FIELDS)]
        rows += [(seat.seat or -at, seat, _SEAT_FIELDS) for at, seat in enumerate(self.seats)]
        for row, holder, fields in rows:
            for name in (it.name for it in fields if it.name != "version"):
                if (value := getattr(holder, name)) is not None:
                    yield (row, name), value

    @property
    def ratings(self) -> dict[str, float]:
        """The mean of each rating that any of its players gave."""
        return {
            it.name: fmean(given)
            for it in RATINGS
            if (given := [mark for seat in self.seats if (mark := getattr(seat, it.name))])
        }

    def marked(self, name: str) -> list[PeopleSeat]:
        """The seats that are marked as having ``"arrived"``, or ``"won"``."""
        return [seat for seat in self.seats if getattr(seat, name)]

    def title(self) -> Text:
        if self.on_screen:
            return Text("people.game.on_screen")
        return Text("people.game.numbered" if self.game else "people.game.one", game=self.game)

    def text(self, by_count: Sequence[PeopleSeat] = ()) -> Text:
        """The game in one line. ``by_count`` has its winners, if none is marked."""
        parts: list[Text | str] = [tell_day(self.date)] if self.date else []
        for name in ("players", "rounds", "minutes"):
            if (value := getattr(self, name)) is not None:
                parts.append(Text(f"people.game.{name}", n=max(1, round(value))))
        if self.on_screen and self.on_screen.bots:
            parts.append(Text("people.game.bots", n=len(self.on_screen.bots)))
        if winners := self.marked("won"):
            parts.append(Text("people.game.won", who=[seat.who() for seat in winners]))
        elif by_count:
            parts.append(Text("people.game.won_by_count", who=[seat.who() for seat in by_count]))
        if self.finished is False:
            parts.append(Text("people.game.broken_off"))
        return Text("people.game.line", game=self.title(), parts=parts) if parts else self.title()

    def remarks(self) -> list[Text]:
        """All that people wrote."""
        said = [Text("remark.plain", words=self.notes)] if self.notes else []
        said += [
            Text("people.remark", who=seat.who(), words=seat.remark)
            for seat in self.seats
            if seat.remark
        ]
        for number, by, words in self.on_screen.pinned if self.on_screen else ():
            remark = Text("remark.by" if by else "remark.plain", who=by, words=words)
            said.append(Text("remark.at", number=number, remark=remark))
        return said

    def to_dict(self) -> dict[str, Any]:
        """Plain data for a file, without what is unknown."""
        data: dict[str, Any] = asdict(self) | {"date": self.date and self.date.isoformat()}
        data["seats"] = [_known(seat) for seat in data["seats"]]
        plain: dict[str, Any] = json.loads(json.dumps(_known(data)))
        return {"format": FORMAT, "format_version": VERSION} | plain

    @classmethod
    def from_dict(cls, value: object) -> PeopleGame:
        """The game that ``to_dict`` described."""
        data = table(value, "JSON", ("format", "format_version", "seats"), None)
        named = {"format": data["format"], "version": data["format_version"]}
        check_format(named, FORMAT, VERSION, "people.foreign", "people.newer")
        rows = array(data["seats"], "seats", 0, len(COLOURS))
        seats = [table(row, "seats", (), None) for row in rows]
        return cls(
            **_saved_cells(data, GAME_FIELDS),
            seats=tuple(PeopleSeat(**_saved_cells(seat, _SEAT_FIELDS)) for seat in seats),
            on_screen=_on_screen(data["on_screen"]) if "on_screen" in data else None,
            source=string(data.get("source", ""), "source"),
        )

    def __repr__(self) -> str:
        return f"<{self.text()}>"


def _known(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value is not None}


def _saved_cells(data: dict[str, Any], fields: tuple[Field, ...]) -> dict[str, Any]:
    return {it.name: _saved_cell(it, data[it.name]) for it in fields if it.name in data}


def _saved_cell(of: Field, value: Any) -> object:
    if of.kind == "date":
        try:
            return datetime.date.fromisoformat(string(value, of.name))
        except ValueError:
            raise bad(of.name, value) from None
    if of.kind == "text":
        fits = isinstance(value, str) and len(value) <= MAX_TEXT * len(COLOURS) * 2
    elif of.kind == "colour":
        fits = value in COLOURS
    elif of.kind == "mark":
        fits = isinstance(value, bool)
    elif of.kind == "minutes":  # A game on the screen may take less than a minute.
        fits = _is_number(value) and value >= 0
    else:
        whole = of.kind == "rating" or isinstance(value, int)
        fits = _is_number(value) and whole and of.low <= value <= of.high
    if not fits:
        raise bad(of.name, value)
    return value


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e15 and math.isfinite(value)


def _on_screen(value: object) -> OnScreen:
    data = table(value, "on_screen", OnScreen.__dataclass_fields__, None)
    bots = table(data["bots"], "bots", (), COLOURS)
    measures = table(data["measures"], "measures", (), None)
    pinned = [array(remark, "pinned", 3, 3) for remark in array(data["pinned"], "pinned")]
    numbers = [x for name, pair in measures.items() for x in array(pair, name, 2, 2)]
    for number in (data["own_minutes"], *numbers, *(remark[0] for remark in pinned)):
        if not _is_number(number):
            raise bad("on_screen", number)
    return OnScreen(
        string(data["sitting"], "sitting"),
        {colour: string(name, "bots") for colour, name in bots.items()},
        bool(data["saw_all"]),
        bool(data["altered"]),
        data["own_minutes"],
        {name: (part, whole) for name, (part, whole) in measures.items()},
        tuple((n, by and string(by, "pinned"), string(said, "pinned")) for n, by, said in pinned),
    )
