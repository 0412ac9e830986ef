"""The row over the school: its parts, the lessons with their ticks, the language, the learner."""

from __future__ import annotations

from collections.abc import Iterator
from threading import RLock
from typing import TYPE_CHECKING, Any

import traitlets

from pensionati.widgets.core.controls import Form
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.school.learners import MAX_LEARNERS, NUMBERS
from pensionati.widgets.school.record import MAX_CHARACTERS, MAX_NAME
from pensionati.words import LANGUAGES, say

if TYPE_CHECKING:
    from pensionati.widgets.school.school import School

_PERSON = tag(
    "svg",
    tag("path", d="M8 1a3.3 3.3 0 1 1 0 6.6A3.3 3.3 0 0 1 8 1zM1.5 15a6.5 6 0 0 1 13 0z"),
    viewBox="0 0 16 16",
    aria_hidden="true",
)


class SchoolMenu(Form):
    """It also carries the learners' records to and from ``scripts/remember.js``."""

    remembers: Any = traitlets.Dict({"learners": MAX_LEARNERS, "characters": MAX_CHARACTERS}).tag(
        sync=True
    )

    def __init__(self, school: School) -> None:
        super().__init__(school.guard_click(self._chosen))
        self._school = school
        self._open = ""
        """What has dropped down: a phone's ``steps``, the ``learners``, or ``afresh``."""
        self._unkept = False
        self._drawing = RLock()  # A bot's thread may draw it too.
        self.add_class("pn-menu-slot")

    def _heard(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        school = self._school
        if isinstance(stored := message.get("stored"), dict):
            school.guard(school.recall)(stored, message.get("last"), bool(message.get("attended")))
            self.send({"recalled": True})
        elif "unkept" not in message:
            super()._heard(message, buffers)
        elif not self._unkept:
            self._unkept = True
            school.guard(school.caution)("remembered.unkept")

    def _chosen(self, what: str, value: str) -> None:
        school, was, self._open = self._school, self._open, ""
        learners = school.learners
        if what == "open":
            self._open = "" if value == was else value
        elif what == "name":
            typed = "".join(filter(str.isprintable, " ".join(value[1:].split())))
            learners.put("about", "name", typed[:MAX_NAME])
            self._open = was
        elif what == "learner":
            school.change_learner(lambda: learners.choose(NUMBERS[value]))
        elif what == "add":
            self._open = "learners"  # First, or the menu would be drawn shut for a moment.
            school.change_learner(learners.add)
        elif what == "forget":
            school.change_learner(learners.forget)
        elif what == "lang":
            school.set_lang(value)
        elif what == "part":
            school.ask_for(value)
        else:
            school.go_to(what, int(value))
        self.refresh()

    def refresh(self) -> None:
        said, steps = self._school.say, f"div.pn-steps.{'pn-dropped' * (self._open == 'steps')}"
        with self._drawing:
            making = self._school.made.under_way
            self.show(
                tag("div.pn-unseen", said("school.title"), role="heading", aria_level="1"),
                tag(
                    "nav.pn-menu",
                    tag("div.pn-segments", self._parts()),
                    self._steps_opener(),
                    tag(steps, self._steps()),
                    tag("div.pn-segments.pn-languages", self._languages()),
                    self._learners_opener(),
                    self._sheet(),
                    tag("div.pn-ticks", self._ticks()),
                    aria_label=said("school.menu"),
                ),
                tag("div.pn-backdrop", data_act="open:", hidden=None if self._open else ""),
                tag("div.pn-toast", making and said(f"school.making_{making}"), role="status"),
            )

    def _parts(self) -> Iterator[Markup]:
        """The learner's own mistakes are listed among the puzzles, if there are any of those."""
        school, parts = self._school, self._school.parts()
        listed = [it for it in parts if it != "mistakes" or "puzzles" not in parts]
        shown = school.part if school.part in listed else "puzzles"
        for part in listed:
            label = school.say(f"school.{'puzzles' if part == 'mistakes' else part}")
            yield _choice(label, f"part:{part}", part == shown)

    def _languages(self) -> Iterator[Markup]:
        for lang in LANGUAGES:
            name = say("gamepage.language", lang)
            label = tag("span.pn-long", name), tag("span.pn-short", lang.upper())
            chosen = lang == self._school.lang
            yield _choice(label, f"lang:{lang}", chosen, lang=lang, aria_label=name)

    def _ticks(self) -> Iterator[Markup]:
        """A bar of progress, for a screen that has no room for the lessons' numbers."""
        school = self._school
        for number, lesson in enumerate(school.lessons(school.part), 1):
            here, done = number == school.number, school.is_solved(lesson)
            yield tag(f"i.{'pn-done' * done}.{'pn-here' * here}")

    def _steps_opener(self) -> Markup:
        school = self._school
        count = len(school.lessons(school.part))
        return button(
            f"{school.number}/{count}",
            "open:steps",
            "pn-opener.pn-steps-opener",
            aria_label=school.say("school.steps", place=school.place()),
            aria_expanded=str(self._open == "steps").lower(),
            hidden=None if count else "",
        )

    def _steps(self) -> Iterator[Markup]:
        school = self._school
        for number, lesson in enumerate(school.lessons(school.part), 1):
            title, solved = lesson.says("title").render(school.lang), school.is_solved(lesson)
            name = school.say("school.solved", title=title) if solved else title
            yield button(
                [tag("i", "✓" if solved else str(number)), tag("span", title)],
                f"{school.part}:{number}",
                f"pn-step.{'pn-solved' * solved}",
                title=name,
                aria_label=f"{number}. {name}",
                aria_current="step" if number == school.number else None,
            )
        if school.part == "puzzles" and school.made.source("mistakes"):
            yield button(school.say("school.mistakes"), "part:mistakes", "pn-chip")

    def _name(self, number: int) -> str:
        return self._school.learners.names()[number] or self._school.say("learner.n", n=number)

    def _learners_opener(self) -> Markup:
        learners = self._school.learners
        name, given = self._name(learners.number), learners.get("about", "name")
        short = given[0] if given else str(learners.number)
        several = len(learners.names()) > 1
        return button(
            [_PERSON, [tag("span.pn-long", name), tag("span.pn-short", short)] if several else ""],
            "open:learners",
            "pn-opener",
            title=self._school.say("learner.menu", name=name),
            aria_label=self._school.say("learner.menu", name=name),
            aria_expanded=str(self._open in ("learners", "afresh")).lower(),
        )

    def _sheet(self) -> Markup | None:
        said, learners = self._school.say, self._school.learners
        if self._open == "afresh":
            question = said("learner.sure", name=self._name(learners.number))
            answers = [
                button(said("learner.keep"), "open:learners", "pn-main", data_takes_focus=""),
                button(said("learner.forget"), "forget:"),
            ]
            asked = tag("p", question, role="alert")
            return tag("div.pn-learners", asked, tag("div.pn-offers", answers))
        if self._open != "learners":
            return None
        everyone = [
            _choice(self._name(number), f"learner:{number}", number == learners.number)
            for number in learners.names()
        ]
        name = tag(
            "input.pn-typed",
            type="text",
            value=learners.get("about", "name") or "",
            maxlength=str(MAX_NAME),
            autocomplete="off",
            data_set="name:",
        )
        add = button(said("learner.add"), "add:") if len(everyone) < MAX_LEARNERS else None
        return tag(
            "div.pn-learners",
            tag("b", said("learner.who")),
            tag("div.pn-offers", everyone, add),
            tag("label", said("learner.name"), name),
            tag("p.pn-note", said("remembered.unkept" if self._unkept else "remembered.where")),
            tag("div.pn-offers", button(said("learner.afresh"), "open:afresh")),
        )


def _choice(label: Content, act: str, chosen: bool, **more: str) -> Markup:
    return button(label, act, aria_pressed=str(chosen).lower(), **more)
