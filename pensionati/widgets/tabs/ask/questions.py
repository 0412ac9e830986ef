"""The questions that a table has put to the bots. They outlive its tabs."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.widgets.core.controls import as_number
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.tabs.ask.measure_menu import (
    EVERYTHING,
    OWN,
    measure_choices,
    notebook_measures,
)
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.files.autosaves import KeptFile
    from pensionati.lab.answers.answer import Answer
    from pensionati.lab.measures.naming import MeasureLike
    from pensionati.lab.running.experiment import Experiment
    from pensionati.widgets.table.table import Table

QUESTIONS = ("compare", "health", "exploit", "cross_check", "sweep", "readings", "worth")
WITH_SECOND_OPINION = ("compare", "exploit", "health", "sweep")
"""The others play too many sets of rules to train a bot for each."""
SECONDED_BOTS = ("planner", "searcher")
"""The bots whose answers get a second opinion."""


class Subject(NamedTuple):
    """What a question is about, as digests. An answer holds for as long as they stay the same."""

    variant: str
    code: str
    players: str
    bot: str
    question: str
    """The rules to compare with and the measure asked about, or the option and values to vary."""

    @classmethod
    def of(cls, *parts: object) -> Subject:
        return cls(*(hashlib.sha256(repr(part).encode()).hexdigest()[:16] for part in parts))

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
    settings: Mapping[str, str] = field(default_factory=dict)
    """What the tab's menus and fields were set to."""
    provisional: bool = False
    """Whether it is only the answer so far."""
    asked_again: bool = False
    """Whether a later run of its question has begun, and has given no answer of its own."""
    file: KeptFile | None = None
    """As it was autosaved."""


class Questions:
    """What the Test tab is set to ask, the run under way, and the latest answers."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.question, self.bot, self.jobs = "health", "planner", -1
        self.option, self.values = "hand_size", "3, 4, 5, 6"
        self.ask = "rounds"
        """The measure that "Did it help?" settles, as its menu has it."""
        self.second_opinion = True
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
        from pensionati.lab.questions.kinds import BUDGET, GAMES

        return self.typed_games or (BUDGET if self.until_settled else GAMES[self.question])

    @property
    def until_settled(self) -> bool:
        """Whether one measure is asked about, so that ``games`` is only the most to play."""
        return self.question == "compare" and self.ask != EVERYTHING

    @property
    def offers_second_opinion(self) -> bool:
        return self.question in WITH_SECOND_OPINION and self.bot in SECONDED_BOTS

    def measures(self) -> dict[str, Text]:
        """What can be asked about. A choice that these rules no longer offer gives way."""
        variant = self._table.variant
        sides = [variant.rules, *filter(None, [self.before()])]
        choices = measure_choices(sides, variant.players.value, self.bot)
        self.ask = self.ask if self.ask in choices else "rounds"
        return choices

    def _measure(self) -> MeasureLike | None:
        """A function is looked up by its name each time, since its cell may have been run again."""
        self.measures()
        return None if self.ask == EVERYTHING else notebook_measures().get(self.ask, self.ask)

    def _settings(self) -> dict[str, str]:
        names = {"compare": ["ask"], "sweep": ["option", "values"]}.get(self.question, [])
        return {name: getattr(self, name) for name in ("bot", *names)}

    def take_up(self, question: str, settings: Mapping[str, str]) -> None:
        """Set the tab as it was when a question was asked, as far as that still can be."""
        self.question, self.ask = question, settings.get("ask", self.ask)
        if settings.get("bot") in self._table.seats.known:
            self.bot = settings["bot"]
        if settings.get("option") in OPTIONS:
            self.option, self.values = settings["option"], settings.get("values", "")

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
        variant = self._table.variant
        question: object = None
        rules, town = variant.rules, variant.town
        if self.question == "compare" and (before := self.before()):
            question = before.fingerprint, fingerprint(self._measure())
        elif self.question == "sweep":
            question = repr((self.option, self._swept()))
        named = [(rule.name, repr(rule.parameters)) for rule in rules.house_rules]
        return Subject.of(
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
        elif answer.provisional and not self._jobs[self.question].running:
            said.append(Text("asking.cut_short"))
        if isinstance(answer.source, str):
            said.append(Text("asking.from_file", name=answer.source))
        elif changed := self._subject().changes_since(answer.source):
            parts = [Text(f"asking.changed.{name}") for name in changed]
            said.append(Text("asking.out_of_date", parts=parts))
        return said

    def start(self) -> None:
        """Ask the chosen question of the variant, in place of any that is under way."""
        table, question = self._table, self.question
        experiment, subject, settings = self._experiment(), self._subject(), self._settings()
        experiment.ask_second_opinion(self.second_opinion and self.offers_second_opinion)
        shown: object = None, None

        def work(tick: Tick) -> Answer | None:
            experiment.play(self.jobs, tick)
            return experiment.result(table.lang) if experiment.done else None

        def progress() -> None:
            nonlocal shown
            stage = experiment.latest, experiment.second and experiment.second.latest
            if stage != shown and (so_far := experiment.interim(table.lang)):
                shown = stage
                self.answers[question] = AskedAnswer(so_far, subject, settings, provisional=True)

        def ended(result: Answer | None) -> None:
            if result:
                self.answers[question] = AskedAnswer(result, subject, settings)
                table.keeping.attach(result)
            if experiment is self.experiment:
                self.experiment = None

        self.stop()
        self.experiment = experiment
        if answer := self.answers.get(question):
            answer.asked_again = True
        job = self._jobs.setdefault(question, BackgroundJob(table, progress_seconds=0.5))
        job.start(work, ended, progress=progress, failed=lambda _: ended(None))

    def stop(self) -> None:
        """End the run, which then answers from the games that are finished."""
        if self.experiment:
            self.experiment.stop()

    def wait(self) -> None:
        for job in tuple(self._jobs.values()):
            job.wait()

    def _experiment(self) -> Experiment[Any]:
        from pensionati.lab.measures.naming import own_measure
        from pensionati.lab.questions import kinds as questions

        rules, players = self._table.variant.playable(), self._table.variant.players.value
        bot, games = self._table.seats.known[self.bot], self.games
        bots = [bot] * players

        def before() -> Rules:
            if not (found := self.before()):
                raise InputError(Text("asking.no_change"))
            return found

        def measure() -> MeasureLike | None:
            found = self._measure()
            return own_measure(found, self.ask.removeprefix(OWN)) if callable(found) else found

        asks: dict[str, Callable[[], Experiment[Any]]] = {
            "compare": lambda: questions.ask_comparison(
                before(), rules, bots, games, ask=measure()
            ),
            "health": lambda: questions.ask_health(
                rules, players, bot, budget=games, remedies=True
            ),
            "exploit": lambda: questions.ask_exploit(rules, bot, players, games or None),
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
