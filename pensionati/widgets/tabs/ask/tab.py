"""A question about the table's variant, put to the bots, and its answer in words and a plot."""

from __future__ import annotations

import io
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets as ui

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import OPTIONS
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import row, styled, visible
from pensionati.widgets.core.controls import Form, labelled, plain_button
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.editors.earlier_rules import tell_difference
from pensionati.widgets.tabs.ask.questions import QUESTIONS, AskedAnswer, asking_of
from pensionati.widgets.tabs.editing import EditingTab
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.lab.answers.answer import Answer
    from pensionati.widgets.table.table import Table

_GAMES = range(1, 100_001)


class AskTab(EditingTab):
    """The lab is imported where it is used, so that a table opens without pandas and SciPy."""

    name = "verdicts"
    wide = True

    def __init__(self, table: Table) -> None:
        self._plotting = threading.RLock()
        super().__init__(table)
        self.asking = asking_of(table)
        self._shown: tuple[str, Answer | None] | None = None
        self.form = Form(table.guard_click(self._act))
        # Apart from the progress, whose redrawing would swallow a click on Stop.
        self.switch = self.html_surface(self._act)
        self.status = styled(self.html_surface(), "pn-verdict-status")
        self.caveats = self.html_surface()
        self.words = styled(self.html_surface(self._act), "pn-verdict-words")
        self.picture = ui.Image(format="svg+xml")
        plot = styled(ui.Box([self.picture]), "pn-verdict-plot")
        suffixes = (".html", ".result")
        self.files = FileBar(
            table,
            self.say("asking.file"),
            suffixes,
            self._dump,
            self._load,
            holds=lambda: self.result,
        )
        self.hold(
            row(self.form, self.switch, self.status, classes=["pn-wrap", "pn-verdict-top"]),
            self.caveats,
            row(self.words, plot, classes=["pn-verdict-answer"]),
            row(self.files, styled(self.label("asking.keep"), "pn-note"), classes=["pn-foot"]),
        )

    @property
    def result(self) -> Answer | None:
        answer = self.asking.answers.get(self.asking.question)
        return answer.result if answer else None

    def _act(self, what: str, value: str) -> None:
        asking, given = self.asking, value.partition("=")[2]
        if what == "question":
            asking.question = given
        elif what == "games":
            place = Text("asking.games")
            count = whole_number(controls.as_number(given), _GAMES[0], _GAMES[-1], place)
            asking.games[asking.question] = count
        elif what == "bot":
            asking.bot = given
        elif what == "option":
            asking.vary(given, self.table.variant.rules)
        elif what == "before":
            asking.compare_with(self.table, given)
        elif what == "values":
            asking.values = given
        elif what == "start":
            asking.start(self.table)
        elif what == "stop":
            asking.stop()
        elif what == "show" and self.result:
            source = self.result.answer()[int(value)].source
            if source and (game := source.game()):
                self.table.variant.look_at(game)
                self.table.tabs.back_to_play()

    def draw(self) -> None:
        self.form.show(tag("div.pn-bar", self._fields()))
        act = "stop" if self.asking.experiment else "start"
        self.switch.show(plain_button(self.say(f"asking.{act}"), f"{act}:", main=True))
        self.status.show(tag("div.pn-bar", self._progress()))
        said = Text.join(self.asking.caveats(self.table)).render(self.table.lang)
        self.caveats.show(
            tag("div.pn-finding.pn-doubt.pn-caveat", said, role="status") if said else None
        )
        result, shown = self.result, (self.asking.question, self.result)
        if shown == self._shown:
            return
        self._shown = shown
        visible(self.picture, False)
        about = tag("p", self.say(f"asking.about.{self.asking.question}"))
        self.words.show(tag("div.pn-now"), self._sentences(result) if result else about)
        if result:
            self.table.later("verdict", 0, lambda: self._plot(result))

    def _plot(self, result: Answer) -> None:
        svg = io.BytesIO()
        with self._plotting:
            if self.comm is not None:
                result.plot(lang=self.table.lang).savefig(svg, format="svg")
        with self.table.game.lock:
            if result is self.result and self.comm is not None:
                self.picture.value = svg.getvalue()
                visible(self.picture, True)

    def close(self) -> None:
        # Python aborts if it exits while another thread is inside matplotlib.
        with self._plotting:
            super().close()

    def _fields(self) -> Iterator[Markup]:
        asking, say = self.asking, self.say
        names = [(name, say(f"asking.question.{name}")) for name in QUESTIONS]
        yield controls.segments("question:", names, asking.question)
        if asking.question == "compare" and (before := asking.before(self.table)):
            label = say("asking.before")
            menu = controls.menu("before:", self._earlier(), before.fingerprint, label)
            yield tag("span.pn-before", labelled(label, menu))
        if asking.question == "sweep":
            options = [(name, option.label(self.table.lang)) for name, option in OPTIONS.items()]
            yield controls.menu("option:", options, asking.option, say("asking.option"))
            if isinstance(OPTIONS[asking.option].values, range):
                yield controls.text_field("values:", asking.values, say("asking.values"))
        bots = [(name, name) for name in self.table.seats.known]
        yield controls.menu("bot:", bots, asking.bot, say("asking.bot"))
        games, label = asking.games_for(asking.question), say("asking.games")
        yield labelled(label, controls.number("games:", games, label, _GAMES))

    def _earlier(self) -> Iterator[tuple[str, str]]:
        """The rules that could be compared with, each by how it differs from the variant."""
        variant, lang = self.table.variant, self.table.lang
        now, times = variant.rules, Counter[str]()
        for rules in variant.earlier_rules():
            told = tell_difference(rules, now).render(lang)
            times[told] += 1
            yield rules.fingerprint, told if times[told] == 1 else f"{told} ({times[told]})"

    def _progress(self) -> Iterator[Markup]:
        if not (experiment := self.asking.experiment):
            return
        yield tag("progress", value=str(experiment.done), max=str(experiment.total))
        yield tag(
            "span.pn-note", self.say("asking.running", n=experiment.done, of=experiment.total)
        )

    def _sentences(self, result: Answer) -> Iterator[Markup]:
        from pensionati.lab.answers.document import MARKS

        for at, (text, tone, source) in enumerate(result.answer()):
            shows = source and source.measure in source.sample.moments
            yield tag(
                f"div.pn-verdict.pn-tone-{tone}",
                tag("b", MARKS[tone], " ") if MARKS[tone] else None,
                text.render(self.table.lang),
                [" ", plain_button(self.say("asking.show"), f"show:{at}")] if shows else None,
            )

    def _dump(self, name: str) -> bytes:
        from pensionati.lab.storage.result_file import format_result
        from pensionati.publish.report import format_report

        if not self.result:
            raise InputError(Text("asking.none_yet"))
        if Path(name).suffix.lower() == ".result":
            return format_result(self.result)
        return format_report(self.result, self.table.lang)

    def _load(self, data: bytes, name: str) -> None:
        from pensionati.lab.storage.result_file import parse_result

        result = parse_result(data, name, house_rules=self.table.own_house_rules())
        if result.kind in QUESTIONS:
            self.asking.question = result.kind
        self.asking.answers[self.asking.question] = AskedAnswer(result, name)
