"""The page of ``pensionati learn``: a school for each tab, from the files as they now are."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from pensionati.engine.rules.rules import Rules
from pensionati.files.formats.rules import read_rules
from pensionati.teach.course import gather
from pensionati.teach.lesson import Lesson
from pensionati.variants.presets import preset
from pensionati.widgets.core.visit import Visit
from pensionati.widgets.school.school import School
from pensionati.words import InputError


class SchoolPages:
    """Reads the files at once, and again for the next tab after one of them is saved.

    ``rules`` is a preset's name or a file. ``report`` is told once of a fault that is saved later.
    """

    def __init__(
        self, lessons: Sequence[Path], rules: str | None, report: Callable[[InputError], object]
    ) -> None:
        self._lessons, self._rules, self._report = lessons, rules, report
        self._reading = threading.Lock()
        self._stamps = self._stamps_now()
        self._taught: tuple[list[Lesson] | None, Rules | None] | InputError = self._read()

    def __call__(self, visit: Visit) -> School:
        with self._reading:
            if (stamps := self._stamps_now()) != self._stamps:
                try:
                    self._taught = self._read()
                except InputError as error:
                    self._taught = error
                    self._report(error)
                self._stamps = stamps
            taught = self._taught
        if isinstance(taught, InputError):
            raise InputError(taught.text)
        lessons, rules = taught
        return School(lessons, lang=visit.lang, rules=rules)

    def _read(self) -> tuple[list[Lesson] | None, Rules | None]:
        lessons, name = gather(self._lessons) if self._lessons else None, self._rules
        if name is None:
            return lessons, None
        return lessons, read_rules(name) if Path(name).suffix else preset(name)

    def _stamps_now(self) -> list[tuple[int, int] | None]:
        return [_stamp(Path(file)) for file in (*self._lessons, self._rules) if file]


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.expanduser().stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
