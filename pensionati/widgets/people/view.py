"""People's games of one version: the games and their remarks, and beside them the bots'."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.rules.rules import Rules
from pensionati.journal.people.playtests import Playtests
from pensionati.lab.people.beside_bots import GAMES, PeopleAndBots, ask_beside_bots
from pensionati.widgets.core.base import PanelPart, visible
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.tabs.ask.answer_view import AnswerView
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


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
        self.status = self.html_surface(self._act)
        self.answer = AnswerView(table)
        self.listed = self.html_surface()
        self.children = (self.status, self.answer, self.listed)

    def show(self, playtests: Playtests, rules: Rules) -> None:
        """List the games at once, and have the bots play theirs meanwhile."""
        stamp = tuple(playtests), rules.fingerprint, bool(rules.referee.missing)
        if stamp == self._stamp:
            return
        self._shown, self._stamp = (playtests, rules), stamp
        games = [game.text() for game in playtests]
        self.listed.show(
            self._list("people.heading", [*games, *playtests.ratings()]),
            self._list("remark.heading", playtests.remarks()),
        )
        self._play()

    def _list(self, heading: str, lines: list[Text]) -> Markup | None:
        items = [tag("li", line.render(self._table.lang)) for line in lines]
        return tag("section", tag("h4", self.say(heading)), tag("ul", items)) if items else None

    def _act(self, what: str, _: str) -> None:
        if what == "play":
            self._play()
        else:
            self.job.stop()
            self._tell("people.view.stopped", "play")

    def _tell(self, key: str, act: str = "", **values: object) -> None:
        offer = plain_button(self.say(f"people.view.{act}"), f"{act}:") if act else None
        self.status.show(tag("p.pn-people-status", self.say(key, **values), offer, role="status"))

    def _play(self) -> None:
        assert self._shown
        playtests, rules = self._shown
        self.job.stop()
        self.result = None
        visible(self.answer, False)
        if rules.referee.missing:
            self._tell("people.view.missing")
            return
        experiment = ask_beside_bots(playtests.figures_under(rules), rules, games=self.games)

        def progress() -> None:
            self._tell("people.view.playing", "stop", n=experiment.done, of=experiment.total)

        def work(tick: Tick) -> PeopleAndBots:
            experiment.play(self._table.questions.jobs, tick)
            return experiment.result(self._table.lang)

        def failed(_: Exception) -> None:
            self._tell("people.view.stopped", "play")

        progress()
        self.job.start(work, self._done, progress=progress, failed=failed)

    def _done(self, result: PeopleAndBots) -> None:
        self.result = result
        if result.figures.known:
            self._table.keeping.attach(result)
        self.status.show()
        self.answer.show(result, "")
        visible(self.answer, True)
