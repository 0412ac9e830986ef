"""A table with one more tab: a study's games, any of which a click puts on the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, cast

import ipywidgets as ui

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.game import Game
from pensionati.lab.studies.record import Record
from pensionati.lab.studies.study import Study
from pensionati.widgets.core.base import row, styled
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.table.table import Table
from pensionati.widgets.tabs.base import Tab
from pensionati.words import InputError, Text

LISTED = 30
"""Games to a page of the list."""


def _arriver_won(record: Record) -> bool:
    return any(seat.won and seat.colour == record.arrived for seat in record.seats)


def _robbed(record: Record) -> int:
    return sum(seat.robbed for seat in record.seats)


_CHOICES: dict[str, Callable[[Sequence[Record]], Sequence[Record]]] = {
    "all": lambda games: games,
    "shortest": lambda games: sorted(games, key=lambda game: game.rounds),
    "longest": lambda games: sorted(games, key=lambda game: -game.rounds),
    "roughest": lambda games: sorted(games, key=_robbed, reverse=True),
    "arriver_won": lambda games: [game for game in games if _arriver_won(game)],
    "arriver_lost": lambda games: [g for g in games if g.arrived and not _arriver_won(g)],
    "no_arrival": lambda games: [game for game in games if not game.arrived],
    "unfinished": lambda games: [game for game in games if game.ending == "out_of_rounds"],
}


class StudyGamesTab(Tab):
    name = "playtest"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._owner = cast("StudyTable", table)
        options = [(self.say(f"playtest.list.{key}"), key) for key in _CHOICES]
        self.choice = self.watch(
            styled(ui.Dropdown(options=options), "pn-playtest-choice"), lambda _: self._turn_to(0)
        )
        self.number = styled(
            ui.Text(placeholder=self.say("playtest.number"), continuous_update=False),
            "pn-playtest-number",
        )
        self.watch(self.number, self._typed)
        # Apart from the list, whose rows would otherwise be made again under the pointer.
        self.pager = self.html_surface(lambda _, first: self._turn_to(int(first)))
        self.seating = self.html_surface()
        self.list = self.html_surface(lambda _, number: self._owner.replay(int(number)))
        self.children = (row(self.choice, self.number, self.pager), self.seating, self.list)
        self._first = 0
        self._chosen: tuple[object, Sequence[Record]] = None, ()

    def _turn_to(self, first: int) -> None:
        self._first = first

    def _typed(self, typed: str) -> None:
        with self.panel.quiet():
            self.number.value = ""
        if typed := typed.strip():
            self._owner.replay(int(typed) if typed.isdecimal() else typed)  # type: ignore[arg-type]

    def refresh(self) -> None:
        study, shown = self._owner.study, self._owner.replayed
        if self._chosen[0] != (key := (study, self.choice.value)):
            self._chosen = key, _CHOICES[key[1]](study.records if study else ())
        games = self._chosen[1]
        first = self._first = self._first if self._first < len(games) else 0
        page = games[first : first + LISTED]
        rows = tag("div.pn-playtest-games", [self._row(game, game is shown) for game in page])
        nothing = self.say("playtest.none_such" if study else "playtest.none_yet")
        self.list.show(rows if page else tag("div.pn-note", nothing))
        hint = tag("div.pn-keys", self.say("playtest.click")) if page else None
        self.seating.show(self._seating(shown) if shown else hint)

        def turn(sign: str, key: str, to: int) -> Markup:
            off, title = None if 0 <= to < len(games) else "", self.say(f"playtest.{key}")
            return button(sign, f"{key}:{to}", title=title, disabled=off, data_repeat=key)

        turns = [turn("‹", "earlier", first - LISTED), turn("›", "later", first + LISTED)]
        count = tag("span.pn-facts", self.say("playtest.listed", n=len(games)))
        self.pager.show(tag("div.pn-inline-buttons.pn-playtest-pager", count, turns))

    def _row(self, game: Record, shown: bool) -> Markup:
        winners = [seat for seat in game.seats if seat.won]
        names = {seat.colour: self.say("hand_panel.player", who=seat.colour) for seat in winners}
        pawns = [self.list.image(pawn_sprite(colour), name) for colour, name in names.items()]
        key = "won_home" if _arriver_won(game) else "won" if winners else "nobody"
        said = self.say(f"playtest.{key}", bots=list(dict.fromkeys(seat.bot for seat in winners)))
        facts = self.say("playtest.facts", rounds=game.rounds, robbed=_robbed(game))
        if game.ending != "arrival":
            facts = self.say(f"playtest.ended.{game.ending}", facts=facts)
        parts = [tag("small", str(game.game)), pawns, tag("span", said), tag("i.pn-facts", facts)]
        return button(parts, f"game:{game.game}", aria_current=str(shown).lower())

    def _seating(self, game: Record) -> Markup:
        seats = [
            tag("span", self.seating.image(pawn_sprite(seat.colour)), seat.bot)
            for seat in game.seats
        ]
        return tag("div.pn-keys", tag("b", self.say("playtest.game", number=game.game)), seats)


class StudyTable(Table):
    tab_kinds: ClassVar[Sequence[type[Tab]]] = (
        StudyGamesTab,
        # A playtest has no use for a staged position.
        *(kind for kind in Table.tab_kinds if kind.name != "stage"),
    )

    def __init__(self, game: Game, **settings: Any) -> None:
        self.study: Study | None = None
        self._replays: dict[Game, Record] = {}
        super().__init__(game, **settings)

    @property
    def replayed(self) -> Record | None:
        """The game of a study that is on the board, if it is one."""
        return self._replays.get(self.game)

    def list_games(self, study: Study | None) -> None:
        with self.transaction():
            self.study = study

    def replay(self, number: int) -> None:
        """Show a game from its start, with the rest to step through."""
        if not self.study:
            raise InputError(Text("playtest.none_yet"))
        game = self.study.replay(number)
        game.go_to(game.start)
        self._replays[game] = next(r for r in self.study.records if r.game == number)
        self.variant.look_at(game)
