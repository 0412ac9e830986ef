"""The parts of a school that are made when a learner asks, since each takes some seconds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pensionati.engine.rules.rules import Rules
from pensionati.teach.course import lessons_for
from pensionati.teach.lesson import Lesson
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.school.dealer import LEARNER
from pensionati.widgets.school.record import GameInBrief

if TYPE_CHECKING:
    from pensionati.widgets.school.school import School


class MadeLessons:
    """``changes`` are made from the mended rules in play, and ``mistakes`` from the last game."""

    def __init__(self, school: School) -> None:
        self._school, self.job = school, BackgroundJob(school)
        self._made: dict[str, tuple[object, Sequence[Lesson]]] = {}
        self._asked = ""

    @property
    def under_way(self) -> str:
        """The part that is being made, if any."""
        return self._asked if self.job.running else ""

    def source(self, part: str) -> Rules | GameInBrief | None:
        """What a part would now be made from. None if it is not on offer."""
        school = self._school
        if part == "changes":
            return school.dealer.mended_rules(school.kept_game("games"))
        return school.kept_game("finished") if part == "mistakes" else None

    def ready(self, part: str) -> Sequence[Lesson] | None:
        """A part's lessons, or None if they have yet to be made."""
        if (source := self.source(part)) is None:
            return ()
        made_from, lessons = self._made.get(part, (None, ()))
        return lessons if made_from == source else None

    def make(self, part: str, tick: Tick = lambda *_: None) -> None:
        if self.ready(part) is not None:
            return
        if isinstance(source := self.source(part), Rules):
            self._made[part] = source, lessons_for(source)
        elif source:
            from pensionati.teach.mistakes import puzzles_from  # It brings the trained bot.

            game = self._school.dealer.replay(source)
            self._made[part] = source, puzzles_from(game, LEARNER, tick=tick)

    def start(self, part: str, then: Callable[[], object]) -> None:
        """Make a part in the background."""
        if self.under_way != part:
            self._asked, refresh = part, self._school.menu.refresh
            self.job.start(
                lambda tick: self.make(part, tick), lambda _: then(), failed=lambda _: refresh()
            )
            refresh()
