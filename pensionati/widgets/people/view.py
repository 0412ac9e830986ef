"""People's games of one version: the games and their remarks, and beside them the bots'."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.journal.people.observing import tell_game
from pensionati.journal.people.playtests import Playtests
from pensionati.journal.people.slips import tell_slips
from pensionati.lab.measures.sample import take_sample
from pensionati.lab.people.beside_bots import GAMES, PeopleAndBots, ask_beside_bots
from pensionati.lab.running.experiment import Experiment
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import PanelPart, visible
from pensionati.widgets.core.controls import labelled, plain_button
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.tabs.ask.answer_view import AnswerView
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_GAMES = range(1, 10_001)


class PeopleView(PanelPart):
    games = GAMES
    """How many each bot plays."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-people-view")
        self._table = table
        self.job = BackgroundJob(self, progress_seconds=0.5)
        self.result: PeopleAndBots | None = None
        self._shown: tuple[Playtests, Rules] | None = None
        self._stamp: object = None
        self.bot = ""
        """The one bot to play, if not the usual ones."""
        self.experiment: Experiment[PeopleAndBots] | None = None
        # Apart from the progress, whose redrawing would swallow a click on Stop.
        self.bar = self.html_surface(self._act)
        self.status = self.html_surface()
        self.answer = AnswerView(table)
        self.listed = self.html_surface()
        self.children = (self.bar, self.status, self.answer, self.listed)

    def show(self, playtests: Playtests, rules: Rules) -> None:
        """List the games at once, and have the bots play theirs meanwhile."""
        stamp = tuple(playtests), rules.fingerprint, bool(rules.referee.missing)
        if stamp == self._stamp:
            return
        self._shown, self._stamp = (playtests, rules), stamp
        games = [*(tell_game(game, rules) for game in playtests), *tell_slips(playtests, rules)]
        self.listed.show(
            self._list("people.heading", [*games, *playtests.ratings()]),
            self._list("remark.heading", playtests.remarks()),
        )
        self._play()

    def _list(self, heading: str, lines: list[Text]) -> Markup | None:
        items = [tag("li", line.render(self._table.lang)) for line in lines]
        return tag("section", tag("h4", self.say(heading)), tag("ul", items)) if items else None

    def _act(self, what: str, value: str) -> None:
        given = value.partition("=")[2]
        if what == "bot":
            self.bot = given
        elif what == "games":
            typed, place = controls.as_number(given), Text("people.view.games")
            self.games = whole_number(typed, _GAMES[0], _GAMES[-1], place)
        elif what == "play":
            self._play()
        elif self.experiment:
            self.experiment.stop()
        self._show_bar()

    def _show_bar(self) -> None:
        act, label = "stop" if self.experiment else "play", self.say("people.view.games")
        bots = [("", self.say("people.view.usual_bots"))]
        bots += [(name, name) for name in self._table.seats.known]
        self.bar.show(
            tag(
                "div.pn-bar",
                controls.menu("bot:", bots, self.bot, self.say("asking.bot")),
                labelled(label, controls.number("games:", self.games, label, _GAMES)),
                plain_button(self.say(f"people.view.{act}"), f"{act}:", main=True),
            )
        )

    def _tell(self, key: str, **values: object) -> None:
        self.status.show(tag("p.pn-people-status", self.say(key, **values), role="status"))

    def _play(self) -> None:
        assert self._shown
        playtests, rules = self._shown
        self.job.stop()
        self.result = self.experiment = None
        visible(self.answer, False)
        if rules.referee.missing:
            self.bar.show()
            self._tell("people.view.missing")
            return
        people, bot = playtests.figures_under(rules), self._table.seats.known.get(self.bot)
        experiment = self.experiment = ask_beside_bots(people, rules, bot, self.games)
        passes_shown = 0

        def progress() -> None:
            nonlocal passes_shown
            done, total = experiment.done, experiment.total
            self._tell("people.view.playing", n=done, of=total)
            passes = sum(done >= part * total for part in experiment.passes)
            if passes > passes_shown and done < total:
                passes_shown = passes
                self.answer.show(self._so_far(experiment), "", plot=False)
                visible(self.answer, True)

        def work(tick: Tick) -> PeopleAndBots | None:
            experiment.play(self._table.questions.jobs, tick)
            return experiment.result(self._table.lang) if experiment.done else None

        self._show_bar()
        progress()
        self.job.start(work, self._ended, progress=progress, failed=lambda _: self._ended(None))

    def _ended(self, result: PeopleAndBots | None) -> None:
        self.result, self.experiment = result, None
        self._show_bar()
        visible(self.answer, bool(result))
        if not result:
            self._tell("people.view.stopped")
            return
        if result.figures.known:
            self._table.keeping.attach(result)
        self.status.show()
        self.answer.show(result, "")

    def _so_far(self, experiment: Experiment[PeopleAndBots]) -> PeopleAndBots:
        """The games until now, as if no more had been asked for: play has not been stopped."""
        samples = {}
        for key, order in experiment.orders.items():
            finished = experiment.finished[key].copy()
            first_missing = next(number for number in count() if number not in finished)
            samples[key] = take_sample(order._replace(games=first_missing), finished)
        return PeopleAndBots(samples, experiment.setup, self._table.lang)
