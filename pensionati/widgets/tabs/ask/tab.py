"""A question about the table's variant, put to the bots, and its answer in words and a plot."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.lab.studies.describing import code_changes, tell_difference
from pensionati.lab.training.by_name import training_status
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import row, styled
from pensionati.widgets.core.controls import labelled, plain_button
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.tabs.ask.answer_view import AnswerView
from pensionati.widgets.tabs.ask.questions import QUESTIONS, WITH_SECOND_OPINION, AskedAnswer
from pensionati.widgets.tabs.base import EditingTab
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.lab.answers.answer import Answer

_GAMES = range(1, 100_001)
_MOST_LINES, _LINE_WIDTH = 3, 70


class AskTab(EditingTab):
    """The lab is imported where it is used, so that a table opens without pandas and SciPy."""

    name = "verdicts"
    wide = True

    def build(self) -> None:
        self.questions = self.table.questions
        self.form = self.new_form()
        # Apart from the progress, whose redrawing would swallow a click on Stop.
        self.switch = self.html_surface(self._act)
        self.status = styled(self.html_surface(), "pn-verdict-status")
        self.details = self.new_form()
        self.caveats = self.html_surface()
        self.answer = AnswerView(self.table)
        name, suffixes = self.say("asking.file"), (".html", ".result")
        self.files = FileBar(
            self.table, name, suffixes, self._dump, self._load, holds=lambda: self.result
        )
        self.hold(
            row(self.form, self.switch, classes=["pn-wrap", "pn-verdict-top"]),
            self.details,
            self.status,
            self.caveats,
            self.answer,
            row(self.files, styled(self.label("asking.keep"), "pn-note"), classes=["pn-foot"]),
        )

    @property
    def result(self) -> Answer | None:
        answer = self.questions.answers.get(self.questions.question)
        return answer.result if answer else None

    @property
    def _settling(self) -> bool:
        """Whether the answer on show is about to change. Its plot would only hold up the games."""
        questions = self.questions
        answer, experiment = questions.answers.get(questions.question), questions.experiment
        first_bots = experiment is not None and not experiment.second
        return bool(answer and answer.provisional and first_bots and questions.until_settled)

    def _act(self, what: str, value: str) -> None:
        questions, given = self.questions, value.partition("=")[2]
        if what in ("question", "bot", "values", "ask"):
            setattr(questions, what, given)
        elif what == "second":
            questions.second_opinion = given == "True"
        elif what == "games":
            typed, place = controls.as_number(given), Text("asking.games")
            questions.typed_games = whole_number(typed, _GAMES[0], _GAMES[-1], place)
        elif what == "option":
            questions.vary(given)
        elif what == "before":
            questions.chosen_before = self.table.variant.rules.fingerprint, given
        elif what == "start":
            questions.start()
        elif what == "stop":
            questions.stop()

    def draw(self) -> None:
        self.form.show(tag("div.pn-bar", self._fields()))
        act = "stop" if self.questions.experiment else "start"
        self.switch.show(plain_button(self.say(f"asking.{act}"), f"{act}:", main=True))
        self.details.show(self._details())
        self.status.show(self._progress())
        said = Text.join(self.questions.caveats()).render(self.table.lang)
        self.caveats.show(
            tag("div.pn-finding.pn-doubt.pn-caveat", said, role="status") if said else None
        )
        about = self.say(f"asking.about.{self.questions.question}")
        self.answer.show(self.result, about, plot=not self._settling)

    def _fields(self) -> Iterator[Markup]:
        questions, say = self.questions, self.say
        names = [(name, say(f"asking.question.{name}")) for name in QUESTIONS]
        yield controls.segments("question:", names, questions.question)
        bots = [(name, name) for name in self.table.seats.known]
        yield controls.menu("bot:", bots, questions.bot, say("asking.bot"))
        is_budget = questions.until_settled or questions.question == "health"
        label = say("asking.at_most" if is_budget else "asking.games")
        yield labelled(label, controls.number("games:", questions.games or "", label, _GAMES))

    def _details(self) -> Markup | None:
        """A line for what the question compares or varies, and who else is asked."""
        questions, fields = self.questions, [*self._compared(), *self._varied()]
        if questions.offers_second_opinion:
            label = self.say("asking.second")
            switch = controls.switch("second:", questions.second_opinion, label)
            hint = self.say("asking.second_hint")
            fields.append(tag("span.pn-second", labelled(label, switch), title=hint))
        elif questions.question in WITH_SECOND_OPINION and questions.second_opinion:
            said = self.say("asking.no_second", bot=questions.bot)
            hint = self.say("asking.no_second_hint")
            fields.append(tag("span.pn-second.pn-note", said, title=hint))
        return tag("div.pn-bar.pn-before", fields) if fields else None

    def _compared(self) -> Iterator[Markup]:
        questions, say = self.questions, self.say
        if questions.question != "compare" or not (before := questions.before()):
            return
        label, now = say("asking.ask"), self.table.variant.rules
        choices = [(key, it.render(self.table.lang)) for key, it in questions.measures().items()]
        yield labelled(label, controls.menu("ask:", choices, questions.ask, label))
        label = say("asking.before")
        yield labelled(
            label, controls.menu("before:", self._earlier(now), before.fingerprint, label)
        )
        after = self._tell(now, before)
        yield labelled(say("asking.after"), tag("b", after, title=after))

    def _varied(self) -> Iterator[Markup]:
        questions, say = self.questions, self.say
        if questions.question == "sweep":
            options = [(name, option.label(self.table.lang)) for name, option in OPTIONS.items()]
            yield controls.menu("option:", options, questions.option, say("asking.option"))
            if isinstance(OPTIONS[questions.option].values, range):
                yield controls.text_field("values:", questions.values, say("asking.values"))

    def _earlier(self, now: Rules) -> Iterator[tuple[str, str]]:
        """The rules that could be compared with, each by its name or time and how it differs."""
        variant, journal = self.table.variant, self.table.keeping.journal
        told = [(rules, self._tell(rules, now)) for rules in variant.earlier_rules()]
        for rules, words in told:
            if sum(words == other for _, other in told) > 1:
                words = self._tell(rules, now, marked=True)
            time = variant.earlier.time_of(rules)
            if journal and (kept := journal.versions_of(rules)):
                words = self.say("journalpage.named", name=kept[-1].name, words=words)
            elif time:
                words = f"{time:%H:%M} · {words}"
            elif not rules.differences():
                words = f"{self.say('printform.as_written')} · {words}"
            yield rules.fingerprint, words

    def _tell(self, rules: Rules, other: Rules, *, marked: bool = False) -> str:
        """What some rules have in place of others, with the lines of code that only they have."""
        changes = "\n".join(lines for _, lines in code_changes(rules, other)).splitlines()
        own = [line[1:].strip(" #") for line in changes if line.startswith("-") and line[1:]]
        lines = "; ".join(shorten(line, _LINE_WIDTH, placeholder="…") for line in own[:_MOST_LINES])
        words = tell_difference(rules, other, marked=marked).render(self.table.lang)
        return f"{words}: {lines}" if lines else words

    def _progress(self) -> Markup | None:
        if not (experiment := self.questions.experiment):
            return None
        part = experiment.second or experiment
        done: object = part.done
        total = part.total
        sets = [order.games for order in part.orders.copy().values()]
        most = max(sets, default=0)
        said = self.say("asking.running", n=done, of=total, sets=len(sets), most=most)
        if budget := part.setup.get("budget") if "ask" in part.setup else None:
            done, total = part.done // len(sets), budget
            said = self.say("asking.settling", n=done, most=budget)
        trains = self.questions.bot == "trained" or experiment.second
        if trains and (learning := training_status()):
            said = learning.render(self.table.lang)
            done, total = learning.values["share"], 100
        if experiment.second:
            said = self.say("asking.second_running", progress=said)
        elif experiment.latest:
            said = self.say("asking.so_far", progress=said)
        bar = tag("progress", value=str(done), max=str(total))
        return tag("div.pn-bar", bar, tag("span.pn-note", said))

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
            self.questions.question = result.kind
        self.questions.answers[self.questions.question] = AskedAnswer(result, name)
