"""The questions that a table has put to the bots. They outlive its pages, and play behind them."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.widgets.core.background import warnings_to
from pensionati.widgets.core.controls import as_number
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.lab.answers.answer import Answer
    from pensionati.lab.running.experiment import Experiment
    from pensionati.widgets.table.table import Table

QUESTIONS = ("compare", "health", "cross_check", "sweep", "readings", "worth")

_REDRAW_SECONDS = 0.5


class Subject(NamedTuple):
    """What a question is about. An answer holds for as long as this stays the same."""

    variant: object
    code: tuple[str, ...]
    players: int
    bot: tuple[str, str]
    question: object
    """The rules to compare with, or the option and values to vary."""

    def changes_since(self, old: Subject) -> list[str]:
        changed = [name for name in self._fields if getattr(self, name) != getattr(old, name)]
        # These follow from the one before, and would only say it again.
        implied = {"code", "question"} if "variant" in changed else set()
        implied |= {"question"} if "code" in changed else set()
        return [name for name in changed if name not in implied]


@dataclass
class AskedAnswer:
    result: Answer
    source: Subject | str
    """What it was asked of, or the name of the file that it came from."""
    asked_again: bool = False
    """Whether a later run of its question has begun, and has given no answer of its own."""


class Questions:
    def __init__(self, table: Table) -> None:
        self.question = "health"
        self.answers: dict[str, AskedAnswer] = {}
        """The latest answer to each question."""
        self._runs: dict[str, Experiment[Any]] = {}
        """The latest run of each question."""
        self._chosen_before: tuple[str, str] | None = None
        """The fingerprints of a variant, and of the rules that it was to be compared with."""
        self.games: dict[str, int] = {}
        """How many games to play, where the designer has said."""
        self.bot = "planner"
        self.option, self.values = "hand_size", "3, 4, 5, 6"
        self.jobs = -1
        self.experiment: Experiment[Any] | None = None
        self.thread: threading.Thread | None = None

    def games_for(self, question: str) -> int:
        # Only now, since the lab brings pandas and SciPy, which a table otherwise does without.
        from pensionati.lab.questions.kinds import GAMES

        return self.games.get(question, GAMES[question])

    def vary(self, name: str, rules: Rules) -> None:
        """Choose the option to sweep, with values around its present one."""
        values, now = OPTIONS[name].values, getattr(rules, name)
        if isinstance(values, range):
            step = 50 if len(values) > 1000 else 10 if len(values) > 100 else 1
            near = sorted((x for x in values if (x - now) % step == 0), key=lambda x: abs(x - now))
            self.values = ", ".join(map(str, sorted(near[:5])))
        self.option = name

    def before(self, table: Table) -> Rules | None:
        """The rules that "Did it help?" compares the variant with."""
        earlier, now = table.variant.earlier_rules(), table.variant.rules.fingerprint
        chosen = [rules for rules in earlier if (now, rules.fingerprint) == self._chosen_before]
        return next(iter(chosen or earlier), None)

    def compare_with(self, table: Table, chosen: str) -> None:
        """Choose among the earlier rules by fingerprint, until the variant changes."""
        self._chosen_before = table.variant.rules.fingerprint, chosen

    def subject(self, table: Table) -> Subject:
        variant, question = table.variant, None
        rules, town = variant.rules, variant.town
        if self.question == "compare" and (before := self.before(table)):
            question = before.fingerprint
        elif self.question == "sweep":
            question = repr((self.option, self._swept()))
        named = [(rule.name, repr(rule.parameters)) for rule in rules.house_rules]
        return Subject(
            (rules.replace(house_rules=()).fingerprint, named, town.value.fault and town.value),
            tuple(map(fingerprint, rules.house_rules)),
            variant.players.value,
            (self.bot, fingerprint(table.seats.known[self.bot])),
            question,
        )

    def caveats(self, table: Table) -> list[Text]:
        """Why the answer on show is not what asking now would give."""
        if not (answer := self.answers.get(self.question)):
            return []
        said = []
        if answer.asked_again:
            running = self.experiment and self.experiment is self._runs.get(self.question)
            said.append(Text("asking.earlier_running" if running else "asking.earlier_stopped"))
        if isinstance(answer.source, str):
            said.append(Text("asking.from_file", name=answer.source))
        elif changed := self.subject(table).changes_since(answer.source):
            parts = [Text(f"asking.changed.{name}") for name in changed]
            said.append(Text("asking.out_of_date", parts=parts))
        return said

    def start(self, table: Table) -> None:
        """Ask the chosen question of the variant, in place of any that is under way."""
        experiment, subject = self._experiment(table), self.subject(table)
        self.stop()
        self.experiment = self._runs[self.question] = experiment
        if answer := self.answers.get(self.question):
            answer.asked_again = True
        work = partial(self._play, table, self.question, experiment, subject)
        self.thread = threading.Thread(target=work, daemon=True)
        self.thread.start()

    def stop(self) -> None:
        if self.experiment:
            self.experiment.stop()

    def _experiment(self, table: Table) -> Experiment[Any]:
        from pensionati.lab.questions import kinds as questions

        rules, players = table.variant.playable(), table.variant.players.value
        bot, games = table.seats.known[self.bot], self.games_for(self.question)
        bots = [bot] * players

        def before() -> Rules:
            if not (found := self.before(table)):
                raise InputError(Text("asking.no_change"))
            return found

        asks: dict[str, Callable[[], Experiment[Any]]] = {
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

    def _play(
        self, table: Table, question: str, experiment: Experiment[Any], subject: Subject
    ) -> None:
        redraw, drawn_at = table.guard(lambda: None), time.monotonic()

        def tick() -> None:
            nonlocal drawn_at
            tell_warnings()
            if table.closed:
                experiment.stop()
            elif time.monotonic() - drawn_at > _REDRAW_SECONDS:
                redraw()
                drawn_at = time.monotonic()

        def ended(result: Answer | None) -> None:
            if experiment is self._runs.get(question):
                del self._runs[question]
                if result:
                    self.answers[question] = AskedAnswer(result, subject)
            if experiment is self.experiment:
                self.experiment = None

        result = None
        try:
            with warnings_to(table) as tell_warnings:
                experiment.play(self.jobs, tick)
                if experiment.done and not table.closed:
                    result = experiment.result(table.lang)
        except Exception as error:
            table.report(error)
        table.guard(ended)(result)


_askings: WeakKeyDictionary[Table, Questions] = WeakKeyDictionary()


def asking_of(table: Table) -> Questions:
    return _askings.setdefault(table, Questions(table))
