"""A town and a deck in the making, before a game is started with them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar
from weakref import WeakKeyDictionary, ref

from pensionati.engine.game import Game
from pensionati.engine.rules import Rules
from pensionati.engine.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.town.board import Board
from pensionati.town.sketch import Sketch
from pensionati.variants.decks import Finding, supply
from pensionati.widgets.controls import labelled, plain_button, stepper
from pensionati.widgets.markup import Markup, tag
from pensionati.words import InputError, say

if TYPE_CHECKING:
    from pensionati.widgets.table import Table

T = TypeVar("T")

_UNDOS = 200


class Edited(Generic[T]):
    """A value with its edits. Until the first, it follows the original wherever that goes."""

    def __init__(self, original: Callable[[], T]) -> None:
        self._original = original
        self._edits: deque[T] = deque(maxlen=_UNDOS)

    @property
    def value(self) -> T:
        return self._edits[-1] if self._edits else self._original()

    @property
    def touched(self) -> bool:
        return bool(self._edits)

    def set(self, value: T) -> None:
        if value != self.value:
            self._edits.append(value)

    def undo(self) -> None:
        if self._edits:
            self._edits.pop()

    def forget(self) -> None:
        self._edits.clear()


class Bench:
    """The town and the deck are edited together: a bigger town needs a bigger deck."""

    def __init__(self, rules: Callable[[], Rules], players: Callable[[], int]) -> None:
        self._rules = rules
        self.town = Edited(lambda: Sketch(rules().board.rows))
        self.deck = Edited(lambda: rules().deck)
        self.players = Edited(players)

    @property
    def rules(self) -> Rules:
        """The rules with the edited deck, and with the edited town unless it has a fault."""
        rules, town = self._rules(), self.town.value
        board = rules.board if town.fault else Board(town.rows)
        return rules.replace(board=board, deck=self.deck.value)

    def readiness(self) -> Finding:
        """Whether a game could start."""
        fault = self.town.value.fault
        return Finding("fault", fault) if fault else supply(self.rules, self.players.value)

    def seats(self, lang: str) -> Markup:
        label, counts = say("bench.players", lang), range(MIN_PLAYERS, MAX_PLAYERS + 1)
        return labelled(label, stepper("players:", self.players.value, label, counts))

    def start_bar(self, lang: str, *, ready: bool = True) -> Markup:
        ready = ready and self.readiness().level != "fault"
        start = plain_button(say("bench.start", lang), "start:", enabled=ready, main=True)
        return tag("div.pn-bar", self.seats(lang), start, title=say("bench.start_help", lang))

    def start(self, table: Table) -> None:
        """Deal a new game at a table, which keeps the old one."""
        if (found := self.readiness()).level == "fault":
            raise InputError(found.text)
        table.show(Game(self.rules, players=self.players.value))
        for part in (self.town, self.deck, self.players):
            part.forget()
        back_to_play(table)


_benches: WeakKeyDictionary[Table, Bench] = WeakKeyDictionary()


def bench_of(table: Table) -> Bench:
    """A table's bench. It outlives the pages, which are made anew when the language changes."""
    if table not in _benches:
        weak = ref(table)

        def game() -> Game:
            alive = weak()
            assert alive
            return alive.game

        _benches[table] = Bench(lambda: game().rules, lambda: len(game().players))
    return _benches[table]


def back_to_play(table: Table) -> None:
    table.tabs.choose(next(iter(table.tabs.kinds)))
