"""The school: lessons, a first game against a gentle bot, and puzzles, in one widget."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count

from pensionati.engine.chance import check_seed
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import check_deal
from pensionati.files.disk import AnyPath
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import gather
from pensionati.teach.lesson import Lesson
from pensionati.widgets.core.base import Panel, styled, visible
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.school.classroom import Classroom
from pensionati.widgets.table.table import Table
from pensionati.words import LANGUAGES, Text, check_lang, say

_FOR_PLAYERS = ("players", "moves", "paths", "rules", "game")


class School(Panel):
    """Learn the game by clicking.

    Args:
        lessons: Your own lessons, or their files, in place of those that come with the kit. Any
            with a grade are listed as puzzles.
        lang: ``"en"`` or ``"it"``.
        rules: Other rules to teach. Each lesson takes as many as it can, and names the rest.
        seed: A number that fixes the deal of the first game.

    >>> from pensionati import School
    >>> school = School(lang="it")
    >>> school.close()
    """

    def __init__(
        self,
        lessons: Lesson | AnyPath | Iterable[Lesson | AnyPath] | None = None,
        *,
        lang: str = "en",
        rules: Rules | None = None,
        seed: int | None = None,
    ) -> None:
        # Checked before any widget is made, so that a mistake leaves none open.
        check_lang(lang)
        given = gather(lessons)
        self._parts = {
            "lessons": [lesson for lesson in given if not lesson.grade],
            "game": [],
            "puzzles": [lesson for lesson in given if lesson.grade],
        }
        self._rules, self._seed = rules, check_seed(seed)
        self._part, self._at = ("lessons" if self._parts["lessons"] else "puzzles"), 0
        self._attempts: dict[tuple[str, int], Attempt] = {}
        self._solved: set[Attempt] = set()
        first = self._attempt(self._part, 0)
        self._players = min((rules or Rules()).player_counts, default=2)
        check_deal(rules or Rules(), self._players)
        self._table: Table | None = None
        super().__init__(lang, "pn-school")
        self.menu = styled(self.html_surface(self._chosen), "pn-fixed")
        self.classroom = Classroom(self, first)
        self.errors = self.classroom.errors
        self.children = (self.menu, self.banner, self.classroom)
        self._refresh()

    @property
    def table(self) -> Table:
        """The table of the first game, where the learner is Red and moves first."""
        if self._table is None:
            seeds = count(self._seed % 10**9)
            deals = (Game(self._rules, players=self._players, seed=seed) for seed in seeds)
            self._table = _FirstGame(self, next(it for it in deals if it.players[0] == "red"))
            self._table.errors = self.errors
            visible(self._table, self._part == "game")
            self.children += (self._table,)
        return self._table

    def go_to(self, part: str, number: int = 1) -> None:
        """Open a lesson, a puzzle or the first game.

        Args:
            part: ``"lessons"``, ``"puzzles"`` or ``"game"``.
            number: Which lesson or puzzle, counting from 1.

        >>> from pensionati import School
        >>> School().go_to("puzzles", 2)
        """
        one_of(part, self._offered(), "part")
        at = whole_number(number, 1, len(self._parts[part]) or 1, "number") - 1
        attempt = None if part == "game" else self._attempt(part, at)
        self._part, self._at = part, at
        if attempt:
            self.classroom.begin(attempt)
        self._refresh()

    def set_lang(self, lang: str) -> None:
        """Change the language.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> from pensionati import School
        >>> School().set_lang("it")
        """
        self.lang = check_lang(lang)
        for table in (self.classroom, self._table):
            if table and table.lang != lang:
                table.set_lang(lang)
        self._refresh()

    # What the classroom asks

    def place(self) -> Text:
        """Where the learner is: "Lesson 2 of 10"."""
        lessons = self._parts[self._part]
        if not lessons:
            return Text("school.game")
        lesson = lessons[self._at]
        facts = {"of": len(lessons), "level": lesson.grade, "who": lesson.solver.learner}
        return Text(f"school.place_{self._part}", n=self._at + 1, **facts)

    def next_step(self) -> str:
        """``next``, or after the last lesson or puzzle ``to_game``."""
        return "next" if self._at + 1 < len(self._parts[self._part]) else "to_game"

    def go_on(self) -> None:
        if self.next_step() == "next":
            self.go_to(self._part, self._at + 2)
        else:
            self.go_to("game")

    def mark_solved(self, attempt: Attempt) -> None:
        self._solved.add(attempt)
        self._refresh()

    def _attempt(self, part: str, at: int) -> Attempt:
        if (part, at) not in self._attempts:
            lesson = self._parts[part][at]
            fitted = lesson if self._rules is None else lesson.under(self._rules)
            self._attempts[part, at] = Attempt(fitted)
        return self._attempts[part, at]

    def _offered(self) -> list[str]:
        return [part for part, lessons in self._parts.items() if lessons or part == "game"]

    def _chosen(self, what: str, value: str) -> None:
        if what == "lang":
            self.set_lang(value)
        elif what == "part":
            left = [at for at in range(len(self._parts[value])) if not self._is_solved(value, at)]
            self.go_to(value, left[0] + 1 if left else 1)
        else:
            self.go_to(what, int(value))

    def _is_solved(self, part: str, at: int) -> bool:
        return self._attempts.get((part, at)) in self._solved

    def _refresh(self) -> None:
        playing = self._part == "game"
        visible(self.classroom, not playing)
        if playing or self._table:
            visible(self.table, playing)
        parts = [
            _choice(self.say(f"school.{part}"), f"part:{part}", part == self._part)
            for part in self._offered()
        ]
        languages = [
            _choice(say("gamepage.language", lang), f"lang:{lang}", lang == self.lang)
            for lang in LANGUAGES
        ]
        intro = self.say("school.intro" if self._players == 2 else "school.intro_several")
        middle = tag("span.pn-intro", intro) if playing else self._steps()
        self.menu.show(
            tag(
                "div.pn-menu",
                tag("div.pn-segments", parts),
                tag("div.pn-steps", middle),
                tag("div.pn-segments.pn-languages", languages),
            )
        )
        self.changed()

    def _steps(self) -> Iterator[Markup]:
        part = self._part
        for at, lesson in enumerate(self._parts[part]):
            title, solved = lesson.says("title"), self._is_solved(part, at)
            name = self.say("school.solved" if solved else "school.unsolved", title=title)
            yield button(
                "✓" if solved else str(at + 1),
                f"{part}:{at + 1}",
                f"pn-step.{'pn-solved' * solved}",
                title=name,
                aria_label=f"{at + 1}. {name}",
                aria_current="step" if at == self._at else None,
            )

    def still(self) -> bytes:
        return (self.table if self._part == "game" else self.classroom).still()


class _FirstGame(Table):
    tab_kinds = tuple(page for page in Table.tab_kinds if page.name in _FOR_PLAYERS)
    autosaves = False

    def __init__(self, school: School, game: Game) -> None:
        self._school = school
        bots = dict.fromkeys(game.players[1:], "racer")
        super().__init__(game, lang=school.lang, view="players", bots=bots)

    def set_lang(self, lang: str) -> None:
        super().set_lang(lang)
        self._school.set_lang(lang)


def _choice(label: str, act: str, chosen: bool) -> Markup:
    return button(label, act, aria_pressed=str(chosen).lower())
