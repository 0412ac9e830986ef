"""The playtest panel: games are played in the background, and their results fill in."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable
from pathlib import Path

import ipywidgets as ui

from pensionati.bots import Bot
from pensionati.drawing.plots.summary import summary_png, summary_svg
from pensionati.engine.checks import whole_number
from pensionati.engine.game import Game
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import check_kind
from pensionati.lab.running.plan import MAX_GAMES, game_numbers, make_plan, usual_players
from pensionati.lab.running.run import PlaytestError, Run, check_jobs
from pensionati.lab.storage.export import format_export
from pensionati.lab.storage.study_file import format_study, parse_study
from pensionati.lab.studies.describing import tell_rules
from pensionati.lab.studies.study import Study
from pensionati.lab.training.by_name import NAMED_BOTS, training_status
from pensionati.widgets.core.base import Panel, row, styled, visible
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.core.job import BackgroundJob
from pensionati.widgets.core.markup import tag
from pensionati.widgets.editors.dealing import typed_seed
from pensionati.widgets.playtest.autosave import StudiesAutosave
from pensionati.widgets.playtest.setup import PlaytestSettings, SettingsForm
from pensionati.widgets.playtest.study_table import StudyTable
from pensionati.words import InputError, Text, check_lang

_PLANNERS = ("planner",) * 4
_PLOT_SECONDS = 0.5
_PAUSE_FACTOR = 4
"""Plotting pauses so many times as long as it took, to leave time to the board and workers."""


class Playtest(Panel):
    """``simulate`` with buttons, and a table below that replays any of its games.

    Start plays the rules of that table, so change them there between one playtest and the next.

    Args:
        rules: The rules that the table begins with. By default, the rules as written.
        bots: One bot for each seat, by name or as a function. Your own are offered for every seat.
            By default four planners play, or the nearest number that the rules allow.
        games: How many games Start plays.
        seed: The same seed gives the same games. With None, each playtest has a fresh one.
        jobs: How many processes play at once. With -1, there is one for each core.
        study: A study to show at once, with its rules.
        house_rules: Your own house rules, to offer at the table and to open files with.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Playtest
    >>> panel = Playtest(bots=["racer"] * 2, games=2, jobs=1)
    >>> panel.start()
    >>> len(panel.wait())
    2
    >>> panel.close()
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        bots: Iterable[str | Bot] = _PLANNERS,
        games: int = 1000,
        seed: int | None = 0,
        jobs: int = -1,
        study: Study | None = None,
        house_rules: Iterable[HouseRule | type[HouseRule]] = (),
        lang: str = "en",
    ) -> None:
        # Checked before any widget is made, so that a mistake leaves none open.
        if bots is _PLANNERS and isinstance(rules, Rules):
            bots = _PLANNERS[:1] * usual_players(rules)
        plan = make_plan(rules, bots, seed)
        games = whole_number(games, 1, MAX_GAMES, "games")
        if study is not None:
            check_kind(study, Study)
        self._jobs = check_jobs(jobs)
        self._bots = NAMED_BOTS | dict(zip(plan.names, plan.bots, strict=True))
        self.studies: list[Study] = []
        """Every study that has ended or been opened here, so that a new one loses none."""
        self._shown: Study | None = None
        self._run: Run | None = None
        self._started = 0.0
        self._plotting = threading.Lock()
        check_lang(lang)
        game = Game(plan.rules, players=len(plan.bots))
        self.table = StudyTable(game, lang=lang, house_rules=house_rules)
        self.table.seats.known |= self._bots
        self._following = self._table_state()
        super().__init__(lang, "pn-playtest")
        self._job = BackgroundJob(self)
        self.autosave = StudiesAutosave(self, study)
        self._build(PlaytestSettings(plan.names, games, "" if seed is None else str(plan.seed)))
        self.table.after_change.append(self._table_changed)
        if study is not None:
            self.show(study)
            with self.table.transaction():
                self.table.variant.discarded = {}  # Nobody had edited anything.

    def _build(self, settings: PlaytestSettings) -> None:
        self.setup = SettingsForm(self, list(self._bots), settings, self._seat, self._player_counts)
        self.start_button = self.button("playtest.start", self.start, main=True)
        self.stop_button = self.button("playtest.stop", self.stop, main=True)
        self.status = styled(self.html_surface(), "pn-playtest-status")
        self.picture = ui.Image(format="svg+xml")
        self._plots = styled(ui.Box([self.picture]), "pn-playtest-plots")
        self._plotted: tuple[object, int] | None = None
        name, suffixes = self.say("playtest.file"), (".study", ".xlsx", ".csv")
        self.files = FileBar(self, name, suffixes, self._dump, self._load, holds=self._held)
        keeping = row(self.files, styled(self.label("playtest.export"), "pn-note"))
        self.earlier = self.watch(styled(ui.Dropdown(), "pn-playtest-earlier"), self.show)
        controls = row(
            self.start_button, self.stop_button, self.status, self.earlier, self.autosave.offer()
        )
        self.replace_children([self.setup, controls, self.banner, self._plots, keeping, self.table])
        self._refresh()

    def _player_counts(self) -> tuple[int, ...]:
        with self.table.game.lock:
            return self.table.variant.rules.player_counts

    def _seat(self, players: int) -> None:
        self.setup.show_seats(players)
        with self.table.transaction():
            self.table.variant.players.set(players)

    # What a cell can do with the panel

    @property
    def study(self) -> Study | None:
        """The study on show. While it runs, the games finished so far."""
        run = self._run
        return run.study() if run else self._shown

    @property
    def running(self) -> bool:
        """Whether a playtest is under way."""
        return self._run is not None

    def start(self) -> None:
        """Begin a playtest, and return at once."""
        with self.transaction():
            with self.table.game.lock:
                rules = self.table.variant.playable()
                self.setup.show_seats(self.table.variant.players.value)
            settings = self.setup.settings
            bots = [self._bots[name] for name in settings.bots]
            plan = make_plan(rules, bots, typed_seed(settings.seed))
            run = Run(plan, game_numbers(settings.games), self._jobs)
            self.stop()
            self._run, self._started = run, time.monotonic()
            self._job.start(run.play, lambda _: self.stop(), progress=self._tell, failed=self._fail)
            self._refresh()

    def stop(self) -> None:
        """End the playtest, and keep the games that are finished."""
        with self.transaction():
            if run := self._run:
                self._job.stop()
                run.stop()
                self._keep(run.study())
                self._run = None
                self._refresh()

    def wait(self) -> Study | None:
        """Block until the playtest has ended and is drawn. An interrupt stops it."""
        try:
            while self._job.running:  # Its thread may outlast Stop, if a bot hangs.
                time.sleep(0.02)
        except KeyboardInterrupt:
            self.stop()
        self._plot()
        return self.study

    def show(self, study: Study) -> None:
        """Show another study, and set the table and the controls to play it again.

        Args:
            study: What ``simulate`` or ``read_study`` gave.
        """
        check_kind(study, Study)
        with self.transaction():
            self.stop()
            self._keep(study)
            self.setup.show_seats(len(study.bots))
            bots = study.bots if set(study.bots) <= set(self._bots) else self.setup.settings.bots
            self.setup.settings = PlaytestSettings(bots, study.requested, str(study.seed))
            with self.table.transaction():
                self.table.variant.open(study.rules, len(study.bots))
            self._refresh()

    def _keep(self, study: Study) -> None:
        self._shown = study
        if study and study not in self.studies:
            self.studies.append(study)

    # Showing how it goes

    def _fail(self, error: Exception) -> None:
        self.stop()
        if isinstance(error, PlaytestError):
            self.table.variant.look_at(error.game)
            raise InputError(Text("playtest.fault", what=error.what)) from error

    def _plot(self) -> None:
        with self._plotting:
            began = time.thread_time()
            with self.transaction():
                source, study, picture = self._source(), self.study, self.picture
            drawn = source, len(study or ())
            if drawn != self._plotted:
                self.table.guard(self.table.list_games)(study)
                svg = summary_svg(study.summary(lang=self.lang)) if study else b""
            with self.transaction():
                if self.closed or source is not self._source() or picture is not self.picture:
                    return
                if drawn != self._plotted:
                    self._plotted, picture.value = drawn, svg
                    visible(picture, bool(study))
                if self._run:
                    pause = max(_PLOT_SECONDS, _PAUSE_FACTOR * (time.thread_time() - began))
                    self.later("plot", pause, self._plot)

    def _source(self) -> object:
        return self._run or self.study

    def _refresh(self) -> None:
        # One comes before the other goes, so that the keyboard's focus can pass between them.
        visible(self.stop_button if self._run else self.start_button, True)
        visible(self.start_button if self._run else self.stop_button, False)
        # The room is taken from the start, so that the board does not jump under a click.
        visible(self._plots, bool(self._source()))
        if not self.picture.value:
            visible(self.picture, False)
        self._list_studies()
        self._tell()
        self.later("plot", 0, self._plot)

    def _list_studies(self) -> None:
        def name(number: int, study: Study) -> str:
            rules = tell_rules(study.played)
            return self.say("playtest.study", number=number, n=len(study), rules=rules)

        with self.quiet():
            self.earlier.options = [(name(n, it), it) for n, it in enumerate(self.studies, 1)]
            self.earlier.value = self._shown or None
        visible(self.earlier, not self._run and any(it is not self._shown for it in self.studies))

    def _tell(self) -> None:
        said: list[Text] = []
        bar = None
        if run := self._run:
            done, of = run.done, len(run.numbers)
            bar = tag("progress", value=str(done), max=str(of))
            said.append((not done and training_status()) or Text("playtest.running", n=done, of=of))
            if not done:
                self._started = time.monotonic()  # The workers' start says nothing of their pace.
            elif (spent := time.monotonic() - self._started) > 1:
                left = 1 + int(spent * (of - done) / done)
                unit, n = ("seconds", left) if left < 100 else ("minutes", round(left / 60))
                said.append(Text(f"playtest.{unit}_left", n=n))
        else:
            if (study := self.study) is not None:
                key = "playtest.done" if study.complete else "playtest.stopped"
                said.append(Text(key, n=len(study), of=study.requested))
            said += self._next_start(study)
        self.status.show(bar, tag("span", Text.join(said).render(self.lang)))
        self.changed()

    def _next_start(self, study: Study | None) -> list[Text]:
        variant = self.table.variant
        with self.table.game.lock:
            try:
                rules = variant.playable()
            except InputError as error:
                return [error.text]
        other = study is not None and study.played.fingerprint != rules.fingerprint
        key = "playtest.next_differs" if other else "playtest.next"
        return [Text(key, rules=tell_rules(rules))]

    def _table_state(self) -> object:
        variant = self.table.variant
        return variant.rules.fingerprint, variant.waiting(), variant.players.value, self.table.lang

    def _table_changed(self) -> None:
        # On another thread, because the table holds its lock and the panel's comes first.
        if self._following != (now := self._table_state()):
            self._following = now
            self.later("table", 0, self.guard(self._follow_table))

    def _follow_table(self) -> None:
        self.setup.show_seats(self.table.variant.players.value)
        if self.lang != self.table.lang:
            self.lang = self.table.lang
            self._build(self.setup.settings)
        self._tell()

    # Files

    def _held(self) -> object:
        return self._shown, self._run and self._run.done

    def _dump(self, name: str) -> bytes:
        if not (study := self.study):
            raise InputError(Text("playtest.none_yet"))
        suffix = Path(name).suffix.lower()
        if suffix == ".study":
            return format_study(study)
        return format_export(study, suffix, lang=self.lang)

    def _load(self, data: bytes, name: str) -> None:
        self.show(parse_study(data, name, house_rules=self.table.own_house_rules()))

    # The panel as a notebook's output

    def still(self) -> bytes:
        study = self.study
        return summary_png(study.summary(lang=self.lang)) if study else self.table.still()

    def close(self) -> None:
        """Stop any playtest and close every widget. ``study`` still holds the finished games."""
        if getattr(self, "comm", None) is not None:
            self.stop()
            self.autosave.close()
        super().close()
