"""The page of ``pensionati learn``: a school for each tab, from the files as they now are."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MIN_PLAYERS
from pensionati.files.disk import AnyPath
from pensionati.journal.journal import Journal
from pensionati.journal.version import JournalVersion
from pensionati.teach.course import gather, lessons_for
from pensionati.teach.lesson import Lesson
from pensionati.widgets.core.visit import Visit, visiting
from pensionati.widgets.hosting.choices import RulesOnOffer
from pensionati.widgets.school.school import School
from pensionati.words import LANGUAGES, InputError, Text


class SchoolPages:
    """Reads the files at once, and again for the next tab after one of them is saved.

    ``rules`` are named as for ``host_game``. ``report`` is told of a fault that is saved later.
    """

    def __init__(
        self,
        lessons: Sequence[AnyPath],
        rules: Rules | JournalVersion | AnyPath | None,
        report: Callable[[InputError], object],
        journal: Journal | AnyPath | None = None,
    ) -> None:
        self._lessons, self._rules, self._report, self._journal = lessons, rules, report, journal
        self._making = threading.Lock()
        self._stamps = self._stamps_now()
        self._taught: tuple[list[Lesson] | None, Rules | None] | InputError = self._read()

    def __call__(self, visit: Visit) -> School:
        with self._making:  # In a rush, all would otherwise wait as long as the last.
            if (stamps := self._stamps_now()) != self._stamps:
                try:
                    self._taught = self._read()
                except InputError as error:
                    self._taught = error
                    self._report(error)
                self._stamps = stamps
            if isinstance(self._taught, InputError):
                raise InputError(Text.join([self._taught.text, Text("serve.once_mended")]))
            lessons, rules = self._taught
            return School(lessons, lang=visit.lang, rules=rules)

    def rehearse(self, lang: str, *, whole: bool) -> None:
        """Find out whether these rules can be taught, and draw what the first tab will need.

        With ``whole``, make and draw every lesson in each language, so that no class waits.
        """
        with visiting(visit := Visit(lang)), closing(self(visit)) as school:
            if not whole:
                return
            for spoken in LANGUAGES:
                school.set_lang(spoken)
                for part in school.parts():
                    for number in range(len(school.lessons(part)) or 1):
                        school.go_to(part, number + 1)
            if (dealer := school.dealer).offers_mended:  # Its lessons are not the first needed.
                mended = dealer.deal(dealer.fewest, mended=True).rules
                threading.Thread(target=lessons_for, args=(mended,), daemon=True).start()

    def _read(self) -> tuple[list[Lesson] | None, Rules | None]:
        lessons = gather(self._lessons) if self._lessons else None
        if self._rules is None:
            return lessons, None
        offer = RulesOnOffer(self._journal, self._rules)
        return lessons, offer.choices()[str(offer.first)].rules(MIN_PLAYERS)

    def _stamps_now(self) -> list[tuple[int, int] | None]:
        named = (*self._lessons, self._rules)
        return [_stamp(Path(file)) for file in named if isinstance(file, str | Path)]


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.expanduser().stat()
    except (OSError, ValueError, RuntimeError):
        return None
    return status.st_mtime_ns, status.st_size
