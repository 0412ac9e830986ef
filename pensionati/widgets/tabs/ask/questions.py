"""The questions that a table has put to the bots. They outlive its tabs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.widgets.core.controls import as_number
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.lab.answers.answer import Answer
    from pensionati.lab.running.experiment import Experiment
    from pensionati.widgets.table.table import Table

QUESTIONS = ("compare", "health", "cross_check", "sweep", "readings", "worth")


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
    """What the Test tab is set to ask, the run under way, and the latest answers."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.question, self.bot, self.jobs = "health", "planner", -1
        self.option, self.values = "hand_size", "3, 4, 5, 6"
        self.typed_games: int | None = None
        """It holds for every question. Until one is typed, each has its own usual number."""
        self.chosen_before: tuple[str, str] | None = None
        """The fingerprints of a variant, and of the rules that it was to be compared with."""
        self.answers: dict[str, AskedAnswer] = {}
        """The latest answer to each question."""
        self.experiment: Experiment[Any] | None = None
        self._jobs: dict[str, BackgroundJob] = {}
        """One for each question, so that a run which gives way to another still answers."""
        table.after_change.append(lambda: table.variant.earlier.note(table))

    @property
    def games(self) -> int:
        # Only now, since the lab brings pandas and SciPy, which a table otherwise does without.
        from pensionati.lab.questions.kinds import GAMES

        return self.typed_games or GAMES[self.question]

    def vary(self, name: str) -> None:
        """Choose the option to sweep, with values around its present one."""
        values, now = OPTIONS[name].values, getattr(self._table.variant.rules, name)
        if isinstance(values, range):
            step = 50 if len(values) > 1000 else 10 if len(values) > 100 else 1
            near = sorted((x for x in values if (x - now) % step == 0), key=lambda x: abs(x - now))
            self.values = ", ".join(map(str, sorted(near[:5])))
        self.option = name

    def before(self) -> Rules | None:
        """The rules that "Did it help?" compares the variant with."""
        variant = self._table.variant
        earlier = variant.earlier_rules()
        if self.chosen_before and self.chosen_before[0] == variant.rules.fingerprint:
            chosen = self.chosen_before[1]
            earlier = iter(sorted(earlier, key=lambda rules: rules.fingerprint != chosen))
        return next(earlier, None)

    def _subject(self) -> Subject:
        variant, question = self._table.variant, None
        rules, town = variant.rules, variant.town
        if self.question == "compare" and (before := self.before()):
            question = before.fingerprint
        elif self.question == "sweep":
            question = repr((self.option, self._swept()))
        named = [(rule.name, repr(rule.parameters)) for rule in rules.house_rules]
        return Subject(
            (rules.replace(house_rules=()).fingerprint, named, town.value.fault and town.value),
            tuple(map(fingerprint, rules.house_rules)),
            variant.players.value,
            (self.bot, fingerprint(self._table.seats.known[self.bot])),
            question,
        )

    def caveats(self) -> list[Text]:
        """Why the answer on show is not what asking now would give."""
        if not (answer := self.answers.get(self.question)):
            return []
        said = []
        if answer.asked_again:
            running = self._jobs[self.question].running
            said.append(Text("asking.earlier_running" if running else "asking.earlier_stopped"))
        if isinstance(answer.source, str):
            said.append(Text("asking.from_file", name=answer.source))
        elif changed := self._subject().changes_since(answer.source):
            parts = [Text(f"asking.changed.{name}") for name in changed]
            said.append(Text("asking.out_of_date", parts=parts))
        return said

    def start(self) -> None:
        """Ask the chosen question of the variant, in place of any that is under way."""
        table, question = self._table, self.question
        experiment, subject = self._experiment(), self._subject()

        def work(tick: Tick) -> Answer | None:
            experiment.play(self.jobs, tick)
            return experiment.result(table.lang) if experiment.done else None

        def ended(result: Answer | None) -> None:
            if result:
                self.answers[question] = AskedAnswer(result, subject)
            if experiment is self.experiment:
                self.experiment = None

        self.stop()
        self.experiment = experiment
        if answer := self.answers.get(question):
            answer.asked_again = True
        job = self._jobs.setdefault(question, BackgroundJob(table, progress_seconds=0.5))
        job.start(work, ended, progress=lambda: None, failed=lambda _: ended(None))

    def stop(self) -> None:
        """End the run, which then answers from the games that are finished."""
        if self.experiment:
            self.experiment.stop()

    def wait(self) -> None:
        for job in tuple(self._jobs.values()):
            job.wait()

    def _experiment(self) -> Experiment[Any]:
        from pensionati.lab.questions import kinds as questions

        rules, players = self._table.variant.playable(), self._table.variant.players.value
        bot, games = self._table.seats.known[self.bot], self.games
        bots = [bot] * players

        def before() -> Rules:
            if not (found := self.before()):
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
