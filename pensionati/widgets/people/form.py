"""The score sheet as a form for one game, with a way to upload a whole sheet."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterator

from pensionati.engine.state.tiles import COLOURS
from pensionati.files.disk import within
from pensionati.journal.people.fields import (
    FEEDBACK,
    FIELDS,
    GAME_FIELDS,
    MAX_TEXT,
    SEAT_FIELDS,
    Field,
)
from pensionati.journal.people.playtests import Playtests
from pensionati.journal.people.reading import parse_playtests
from pensionati.journal.people.slips import tell_slips
from pensionati.journal.people.typed import typed_game, typed_value
from pensionati.journal.people.workbook import field_help, format_score_sheet
from pensionati.journal.version import JournalVersion
from pensionati.widgets.core.base import Panel, PanelPart
from pensionati.widgets.core.controls import labelled, menu, plain_button
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.words import InputError, Text

_OF_THE_GAME = [field for field in GAME_FIELDS if field.name != "version"]
_OF_A_SEAT = [field for field in (*SEAT_FIELDS, *FEEDBACK) if field.name != "seat"]
_PLAYERS = (0, "players")


class PlaytestForm(PanelPart):
    """``on_add`` is given the games, and may refuse them by raising."""

    def __init__(self, panel: Panel, on_add: Callable[[Playtests], object]) -> None:
        super().__init__(panel, "pn-people-form")
        self._on_add = on_add
        self._version = ""
        """The name that an empty sheet is given."""
        self._number = "1"
        """The game's number, unless another is typed."""
        self.typed: dict[tuple[int, str], str] = {}
        """By seat and field. Seat 0 has the game's own."""
        self._said: list[Text] = []
        self._doubts: tuple[Text, ...] = ()
        self.sheet = Transfer(panel.guard_click(self._act), panel.guard_click(self._uploaded))
        self.children = (self.sheet,)
        self._begin(datetime.date.today().isoformat(), "4")
        self._show()

    def turn_to(self, version: JournalVersion) -> None:
        """A new game gets a number of its own, or it might be taken for an earlier one mended."""
        self._version = version.name
        taken = [int(it.game) for it in version.playtests if it.game and it.game.isdecimal()]
        offered, self._number = self._number, str(max(taken, default=0) + 1)
        if self.typed[0, "game"] == offered != self._number:
            self.typed[0, "game"] = self._number
            self._show()

    def _begin(self, date: str, players: str) -> None:
        self.typed = {(0, "game"): self._number, (0, "date"): date, _PLAYERS: players}

    @property
    def _players(self) -> int:
        return int(self.typed[_PLAYERS])

    def _act(self, what: str, value: str) -> None:
        self._said, self._doubts = [], ()
        try:
            if what == "add":
                self._add()
            elif what == "download":
                empty = format_score_sheet(version=self._version, lang=self.panel.lang)
                self.sheet.download(self.say("people.form.file"), empty)
            elif what.isdigit():
                name, _, words = value.partition("=")
                self.typed[int(what), name] = words
        finally:
            self._show()

    def _add(self) -> None:
        game = typed_game(self._on_show())
        self._on_add(Playtests([game], lang=self.panel.lang))
        self._said = [Text("people.form.added", game=game.text())]
        self._doubts = tuple(tell_slips([game]))
        self._begin(self.typed[0, "date"], self.typed[_PLAYERS])

    def _on_show(self) -> dict[tuple[int, str], str]:
        """What was typed for a seat that has since been taken away is kept, but is not used."""
        return {place: words for place, words in self.typed.items() if place[0] <= self._players}

    def _uploaded(self, name: str, size: int, data: bytes) -> None:
        self._said, self._doubts = [], ()
        try:
            with within(name):
                self.sheet.check_size(size)
            found = parse_playtests(data, name, lang=self.panel.lang)
            if found:
                self._on_add(found)
            self._said, self._doubts = found.taken, found.doubts
        finally:
            self._show()

    def _faults(self) -> Iterator[tuple[tuple[int, str], Text]]:
        for place, words in self._on_show().items():
            try:
                if words.strip():
                    typed_value(*place, words)
            except InputError as error:
                yield place, error.text

    def _show(self) -> None:
        lang, faults = self.panel.lang, dict(self._faults())

        def control(seat: int, field: Field) -> Markup:
            return self._control(seat, field, (seat, field.name) in faults)

        titles = [
            tag("th", field.title.render(lang), title=field_help(field, lang))
            for field in (FIELDS["seat"], *_OF_A_SEAT)
        ]
        rows = [
            tag("tr", tag("th", str(seat)), [tag("td", control(seat, it)) for it in _OF_A_SEAT])
            for seat in range(1, self._players + 1)
        ]
        limits = self.sheet.takes(".xlsx", ".ods", ".csv")
        notes = [("fault", list(faults.values())), ("said", self._said), ("doubt", self._doubts)]
        self.sheet.show(
            tag(
                "div.pn-people-fields",
                [labelled(it.title.render(lang), control(0, it)) for it in _OF_THE_GAME],
            ),
            tag("div.pn-people-seats", tag("table", tag("tr", titles), rows)),
            tag("p.pn-note", self.say("score_sheet.blank"), " ", self.say("people.form.order")),
            tag(
                "div.pn-people-buttons",
                plain_button(self.say("people.form.add"), "add:", main=True),
                button(self.say("people.form.upload"), "upload:", "pn-plain", **limits),
                plain_button(self.say("people.form.download"), "download:"),
            ),
            tag(
                "div",
                [tag(f"p.pn-people-{kind}", it.render(lang)) for kind, of in notes for it in of],
                role="status",
            ),
        )

    def _control(self, seat: int, field: Field, faulty: bool) -> Markup:
        lang, name = self.panel.lang, f"{seat}:{field.name}"
        typed, label = self.typed.get((seat, field.name), ""), field_help(field, lang)
        if field.name == "players" or field.kind == "rating":
            numbers = [(str(n), str(n)) for n in range(field.low, field.high + 1)]
            return menu(name, [("", "")] * (field.kind == "rating") + numbers, typed, label)
        choices = {
            "colour": [(colour, self.say(f"colour.{colour}")) for colour in COLOURS],
            "mark": [(word, self.say(f"score_sheet.{word}")) for word in ("yes", "no")],
        }.get(field.kind)
        if choices:
            return menu(name, [("", ""), *choices], typed, label)
        return tag(
            f"input.pn-typed.pn-people-{field.name}",
            type="text",
            value=typed,
            maxlength=str(MAX_TEXT),
            data_set=name,
            title=label,
            aria_label=label,
            aria_invalid=str(faulty).lower(),
        )
