"""The school: lessons, a first game against a gentle bot, and puzzles, in one widget."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath
from pensionati.files.text.json_checks import digest
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import course_for, shipped
from pensionati.teach.lesson import Lesson
from pensionati.widgets.core.base import Panel, visible
from pensionati.widgets.school.classroom import Classroom
from pensionati.widgets.school.dealer import SchoolDealer
from pensionati.widgets.school.first_game import FirstGame
from pensionati.widgets.school.learners import Learners
from pensionati.widgets.school.made_lessons import MadeLessons
from pensionati.widgets.school.menu import SchoolMenu
from pensionati.widgets.school.record import PARTS, Bookmark, GameInBrief
from pensionati.widgets.table.table import Table
from pensionati.words import InputError, PensionatiWarning, Text, check_lang


class School(Panel):
    """Learn the game by clicking. The browser remembers each learner's ticks, place and game.

    Args:
        lessons: Your own lessons, or their files, in place of those that come with the kit. Any
            with a grade are listed as puzzles.
        lang: The language to start in, ``"en"`` or ``"it"``.
        rules: Other rules to teach. Each change gets a short lesson of its own. The other lessons
            and the puzzles are fitted to the rules, or else left out.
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
        self._first_lang = check_lang(lang)
        self._course = course_for(rules, lessons)
        self.dealer = SchoolDealer(rules, seed)
        own = [it.words["title"] for part in self._course for it in part if lessons is not None]
        self._course_key = digest(self.dealer.rules_key, own)
        self._attempts: dict[Lesson, Attempt] = {}
        self._table: FirstGame | None = None
        self.part, self.number = "", 1
        self._present: Sequence[Lesson] = ()
        """The open part's lessons, which stay whatever another tab does."""
        super().__init__(lang, "pn-school", "pn-fitted")
        self.menu = SchoolMenu(self)
        self.learners = Learners(self.menu.send)
        self.made = MadeLessons(self)
        self.part = next((part for part in self.parts() if part != "game"), "game")
        self._entrance = self.part
        first = (*self.lessons(self.part), *shipped("lessons"))[0]
        self.classroom = Classroom(self, self._attempts.setdefault(first, Attempt(first)))
        self.errors = self.classroom.errors
        self.children = (self.menu, self.banner, self.classroom)
        self._refresh()

    @property
    def table(self) -> Table:
        """The table of the first game, where the learner is Red and moves first."""
        if self._table is None:
            table = self._table = FirstGame(self)
            table.errors = self.errors
            table.resume(self.kept_game("games"))
            visible(table, self.part == "game")
            self.children += (table,)
        return self._table

    def go_to(self, part: str, number: int = 1) -> None:
        """Open a lesson, a puzzle or the first game.

        Args:
            part: ``"lessons"``, ``"puzzles"`` or ``"game"``; ``"changes"``, for the lessons on what
                a variant changes; or ``"mistakes"``, for puzzles from the last finished game.
            number: Which lesson or puzzle, counting from 1.

        >>> from pensionati import School
        >>> School().go_to("puzzles", 2)
        """
        if self._course.changes and part in ("lessons", "puzzles"):
            # A variant may leave some out, but any that the kit has can still be asked for.
            kept = len(self.lessons(part))
            if whole_number(number, 1, len(shipped(part)), "number") > kept:
                self.caution("school.left_out")
                part, number = (part, kept) if kept else ("game", 1)
        self.made.make(one_of(part, self.parts(), "part"))
        if not (lessons := self.lessons(part)) and part != "game":
            raise InputError(Text("mistakes.none"))
        self._open(part, whole_number(number, 1, len(lessons) or 1, "number"))
        key = lessons[self.number - 1].key if lessons else ""
        self.learners.put("places", self._course_key, Bookmark(part, self.number, key))
        if self.lang != self._first_lang:
            self._keep_language()

    def set_lang(self, lang: str) -> None:
        """Change the language.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> from pensionati import School
        >>> School().set_lang("it")
        """
        self._speak(check_lang(lang))
        self._keep_language()

    def place(self) -> Text:
        """Where the learner is: "Lesson 2 of 10"."""
        if self.part == "game":
            return Text("school.game")
        lessons = self.lessons(self.part)
        lesson = lessons[self.number - 1]
        facts = {"of": len(lessons), "level": lesson.grade, "who": lesson.solver.learner}
        return Text(f"school.place_{self.part}", n=self.number, **facts)

    def still(self) -> bytes:
        return (self.table if self.part == "game" else self.classroom).still()

    # What the menu and the classroom ask

    def parts(self) -> list[str]:
        there = ("game", self.part)
        return [it for it in PARTS if it in there or self.lessons(it) or self.made.source(it)]

    def lessons(self, part: str) -> Sequence[Lesson]:
        if part == self.part and self._present:
            return self._present
        return getattr(self._course, part, ()) or self.made.ready(part) or ()

    def ask_for(self, part: str, number: int | None = None) -> None:
        """Open a part, by default where it is not yet solved, once its lessons have been made."""
        if self.made.ready(part) is None:
            self.made.start(part, lambda: self.ask_for(part, number))
        elif part == "game" or self.lessons(part):
            last = len(self.lessons(part)) or 1
            self.go_to(part, min(number or self._first_unsolved(part), last))
        else:
            self.caution("mistakes.none")
            self.menu.refresh()

    def is_solved(self, lesson: Lesson) -> bool:
        return bool(self.learners.get("solved", lesson.key))

    def _first_unsolved(self, part: str) -> int:
        lessons = enumerate(self.lessons(part), 1)
        return next((number for number, lesson in lessons if not self.is_solved(lesson)), 1)

    def next_step(self) -> str:
        """``next``, or after the last of a part ``to_changes`` or ``to_game``."""
        if self.number < len(self.lessons(self.part)):
            return "next"
        return "to_changes" if self.part == "lessons" and self._course.changes else "to_game"

    def go_on(self) -> None:
        if (step := self.next_step()) == "next":
            self.go_to(self.part, self.number + 1)
        else:
            self.go_to(step.removeprefix("to_"))

    def mark_solved(self, attempt: Attempt) -> None:
        self.learners.put("solved", attempt.lesson.key, True)
        self.menu.refresh()

    def caution(self, key: str) -> None:
        self.tell([PensionatiWarning(Text(key))])

    def _open(self, part: str, number: int) -> None:
        self.made.job.stop()
        lessons = self.lessons(part)
        self.part, self.number, self._present = part, number, lessons
        if lessons:
            lesson = lessons[number - 1]
            if lesson not in self._attempts:
                self._attempts[lesson] = Attempt(lesson)
            self.classroom.begin(self._attempts[lesson])
        self._refresh()

    def _speak(self, lang: str) -> None:
        self.lang = lang
        for table in (self.classroom, self._table):
            if table and table.lang != lang:
                table.set_lang(lang)
        self._refresh()

    def _refresh(self) -> None:
        playing = self.part == "game"
        if playing or self._table:  # First, so that the page is not blank while the table is made.
            visible(self.table, playing)
        visible(self.classroom, not playing)
        self.menu.refresh()
        self.changed()

    # Remembering

    def kept_game(self, section: str) -> GameInBrief | None:
        """The learner's present game, from ``games``, or their last ``finished`` one."""
        return self.learners.get(section, self.dealer.key)  # type: ignore[no-any-return]

    def keep_game(self, brief: GameInBrief, *, finished: bool) -> None:
        for section in ("games", "finished") if finished else ("games",):
            self.learners.put(section, self.dealer.key, brief)
        self.menu.refresh()

    def _keep_language(self) -> None:
        self.learners.put("languages", self._first_lang, self.lang)

    def recall(self, stored: Mapping[str, object], last: object, attended: bool) -> None:
        """Hear what the browser has stored: when the page opens, or after another tab's change."""
        learners, first = self.learners, not self.learners.heard
        changed = learners.hear(stored, last)
        if changed and first:
            self._go_back()
        elif changed and not learners.has_record:
            self.change_learner(lambda: None)
        elif attended and self._table:
            self._table.follow(self.kept_game("games"))
        self.menu.refresh()

    def change_learner(self, change: Callable[[], object]) -> None:
        """Put away all that was the last learner's. No bot's move is kept meanwhile."""
        with self._table.transaction() if self._table else nullcontext():
            if self.learners.has_record:
                self._keep_language()
            change()
            self._attempts = {}
            self._open(self._entrance, 1)
            self._go_back()

    def _go_back(self) -> None:
        """Return to the present learner's game, place and language."""
        mark = self.learners.get("places", self._course_key)
        unmade = mark and self.made.ready(mark.part) is None
        place = ("game", 1) if unmade else self._find(mark)
        self.lang = self.learners.get("languages", self._first_lang) or self.lang
        if self._table:
            self._table.resume(self.kept_game("games"))
        if place != (self.part, self.number):
            self._open(*place)
        self._speak(self.lang)
        if unmade:
            self.ask_for(mark.part, mark.number)
        if trouble := self.learners.trouble():
            self.caution(trouble)

    def _find(self, mark: Bookmark | None) -> tuple[str, int]:
        """A bookmark's place in the lessons as they now are."""
        if not mark or not (mark.part == "game" or self.lessons(mark.part)):
            return self._entrance, self._first_unsolved(self._entrance)
        keys = [lesson.key for lesson in self.lessons(mark.part)]
        if mark.lesson in keys and keys[mark.number - 1 : mark.number] != [mark.lesson]:
            return mark.part, keys.index(mark.lesson) + 1
        return mark.part, min(mark.number, len(keys) or 1)
