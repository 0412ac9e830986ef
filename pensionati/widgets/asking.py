"""The questions that a table has put to the bots. They outlive its pages, and play behind them."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from pensionati.engine.rules import OPTIONS, Rules
from pensionati.widgets.controls import as_number
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.lab.verdicts.inquiry import Inquiry
    from pensionati.lab.verdicts.result import Result
    from pensionati.widgets.table import Table

QUESTIONS = ("compare", "health", "cross_check", "sweep", "readings", "worth")

_REDRAW_SECONDS = 0.5


def rules_before(table: Table) -> Rules | None:
    """The last other rules that were played by, so that several changes in a row count as one."""
    now = table.game.rules
    for game in (table.game, *reversed(table.games)):
        for entry in reversed(game.entry.line()):
            if entry.kind != "rules" and entry.position.rules != now:
                return entry.position.rules
    return None if now == Rules() else Rules()


class Asking:
    def __init__(self) -> None:
        self.question = "health"
        self.results: dict[str, Result] = {}
        """The latest answer to each question."""
        self.games: dict[str, int] = {}
        """How many games to play, where the designer has said."""
        self.bot = "planner"
        self.option, self.values = "hand_size", "3, 4, 5, 6"
        self.jobs = -1
        self.inquiry: Inquiry[Any] | None = None
        self.thread: threading.Thread | None = None

    def games_for(self, question: str) -> int:
        # Only now, since the lab brings pandas and SciPy, which a table otherwise does without.
        from pensionati.lab.verdicts.questions import GAMES

        return self.games.get(question, GAMES[question])

    def vary(self, name: str, rules: Rules) -> None:
        """Choose the option to sweep, with values around its present one."""
        values, now = OPTIONS[name].values, getattr(rules, name)
        if isinstance(values, range):
            step = 50 if len(values) > 1000 else 10 if len(values) > 100 else 1
            near = sorted((x for x in values if (x - now) % step == 0), key=lambda x: abs(x - now))
            self.values = ", ".join(map(str, sorted(near[:5])))
        self.option = name

    def start(self, table: Table) -> None:
        """Ask the chosen question of the rules in force, in place of any that is under way."""
        inquiry = self._inquiry(table)
        self.stop()
        self.inquiry = inquiry
        self.thread = threading.Thread(target=self._play, args=(table, inquiry), daemon=True)
        self.thread.start()

    def stop(self) -> None:
        if self.inquiry:
            self.inquiry.stop()

    def _inquiry(self, table: Table) -> Inquiry[Any]:
        from pensionati.lab.verdicts import questions

        rules, players = table.game.rules, len(table.game.players)
        bot, games = table.seats.known[self.bot], self.games_for(self.question)
        bots = [bot] * players

        def before() -> Rules:
            if not (found := rules_before(table)):
                raise InputError(Text("asking.no_change"))
            return found

        asks: dict[str, Callable[[], Inquiry[Any]]] = {
            "compare": lambda: questions.ask_comparison(before(), rules, bots, games),
            "health": lambda: questions.ask_health(rules, players, bot, games),
            "cross_check": lambda: questions.ask_cross_check(rules, players, bot, games),
            "sweep": lambda: questions.ask_sweep(rules, {self.option: self._swept()}, bots, games),
            "readings": lambda: questions.ask_readings(rules, bots, games),
            "worth": lambda: questions.ask_worth(rules, bots, games),
        }
        return asks[self.question]()

    def _swept(self) -> list[object]:
        values = OPTIONS[self.option].values
        if not isinstance(values, range):
            return list(values)
        return [as_number(word) for word in self.values.replace(",", " ").replace(";", " ").split()]

    def _play(self, table: Table, inquiry: Inquiry[Any]) -> None:
        redraw, drawn_at = table.guard(lambda: None), time.monotonic()

        def tick() -> None:
            nonlocal drawn_at
            if table.closed:
                inquiry.stop()
            elif time.monotonic() - drawn_at > _REDRAW_SECONDS:
                redraw()
                drawn_at = time.monotonic()

        try:
            inquiry.play(self.jobs, tick)
            if inquiry is self.inquiry and inquiry.done and not table.closed:
                self.results[inquiry.kind.kind] = inquiry.result(table.lang)
        except Exception as error:
            table.report(error)
        if inquiry is self.inquiry:
            self.inquiry = None
        redraw()


_askings: WeakKeyDictionary[Table, Asking] = WeakKeyDictionary()


def asking_of(table: Table) -> Asking:
    return _askings.setdefault(table, Asking())
