"""Writing a panel's work to disk in the background, and choosing which earlier work to offer."""

from __future__ import annotations

import atexit
import itertools
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from pensionati.files.autosaves import (
    KeptFile,
    Origin,
    Work,
    WorkWriter,
    autosave_folder,
    list_works,
    too_big,
)
from pensionati.widgets.autosave.offer import Offer
from pensionati.widgets.core.base import Panel
from pensionati.widgets.core.error_log import log
from pensionati.widgets.core.notebook import notebook_path, running_cell
from pensionati.words import InputError, PensionatiWarning, Text, cause_of, warn
from pensionati.words.errors import PensionatiError

T = TypeVar("T")

_PAUSE_FACTOR = 20
"""Writing pauses so many times as long as it took, so that a long game slows few clicks."""
_LONGEST_PAUSE = 5.0

_open: list[Autosave] = []


class Contents(NamedTuple):
    """A panel's work at one moment. Each file is made later, with no lock held."""

    files: Sequence[Callable[[], KeptFile]] = ()
    facts: Mapping[str, int] = {}
    made_by: str = "clicks"


class Autosave:
    """A subclass says what its panel holds, and how to describe it and take it back."""

    kind: ClassVar[str]
    delay = 0.5
    """Seconds from a change until it is written."""

    def __init__(self, panel: Panel, *, enabled: bool = True) -> None:
        self.panel = panel
        self.trouble: Text | None = None
        """Why the latest work is not on disk, until the user has read it."""
        self._root = autosave_folder() if enabled and not panel.visit else None
        self.origin = Origin(notebook_path(), self._free_cell())
        self._works: list[Work] = []
        self._offer: Offer | None = None
        self._offering, self._told = True, False
        self._writer: WorkWriter | None = None
        self._written: list[str] = []
        self._written_facts: Mapping[str, int] = {}
        self._whole = True
        self._writing = threading.Lock()
        self._turns, self._last_turn = itertools.count(1), 0
        self._pause = 0.0
        if self._root:
            self.reread()
            _open.append(self)
            panel.after_change.append(self._changed)
            for other in _open[:-1]:
                other._show()  # It may have been offering this cell's work.

    def contents(self) -> Contents:
        raise NotImplementedError

    def describe(self, work: Work) -> Text:
        raise NotImplementedError

    def take_back(self, work: Work) -> None:
        raise NotImplementedError

    @property
    def made_by(self) -> str:
        return "clicks" if self.panel.clicks else "cells"

    def has(self) -> set[str]:
        """The names of the files that the panel is known to hold now."""
        return set(self._written)

    def offer(self) -> Offer:
        """A new widget for the offer, in place of the last."""
        self._offer = Offer(self)
        self._show()
        return self._offer

    def close(self) -> None:
        if self in _open:
            self.flush()
            _open.remove(self)
            self._root = None

    # Writing

    def _changed(self) -> None:
        if not self.panel.waiting("autosave"):
            self.panel.later("autosave", max(self.delay, self._pause), self.flush)

    def flush(self) -> None:
        """Write now whatever has changed. A failure is told, and never raised."""
        if not self._root:
            return
        began = time.thread_time()
        try:
            turn, contents = next(self._turns), self.contents()
            # No panel's or game's lock is asked for inside this one, since a caller may hold it.
            with self._writing:
                if turn > self._last_turn:
                    self._last_turn = turn
                    self._write(contents)
        except Exception as error:
            log.info("Work could not be kept: %s", error, exc_info=error)
            if not self._told:
                self._told, self.trouble = True, _why(error)
        self._pause = min(_PAUSE_FACTOR * (time.thread_time() - began), _LONGEST_PAUSE)
        self._show()

    def _write(self, contents: Contents) -> None:
        files, failure = _attempt(contents.files)
        names = list(dict(files))
        if failure and self._whole:
            self._writer, self._written = None, []  # The last good copy stays, as earlier work.
        self._whole = not failure
        if failure and not files:
            raise failure
        if self._writer and self._writer.gone:
            self._written = []
        if not self._root or (names, contents.facts) == (self._written, self._written_facts):
            return
        self._writer = self._writer or WorkWriter(self._root, self.kind, self.origin)
        kept = []
        if files:
            now = time.time_ns() // 1_000_000
            kept = self._writer.write(files, contents.facts, contents.made_by, now)
        else:
            self._writer.erase()
        self._written, self._written_facts = names, contents.facts
        if failure:
            raise failure
        if kept != names:
            raise InputError(too_big())
        if self.trouble:
            self._told, self.trouble = False, None

    def set_aside(self) -> None:
        """Leave the present work on disk as an earlier one, before something replaces it."""
        self.flush()
        with self._writing:
            self._writer, self._written = None, []
        self.reread()

    # Offering

    def _free_cell(self) -> str:
        """The running cell's id, numbered so that each panel of one cell finds its own work."""
        cell = running_cell()
        taken = self._other_cells()
        numbered = (f"{cell}/{number}" for number in itertools.count(1))
        return cell and next(name for name in numbered if name not in taken)

    def _other_cells(self) -> set[str]:
        """The cells that have another panel of this kind open."""
        alike = (other for other in tuple(_open) if other.kind == self.kind and other is not self)
        return {other.origin.cell for other in alike} - {""}

    def reread(self) -> None:
        """Read the folder again."""
        works = list_works(self._root) if self._root else []
        self._works = [work for work in works if work.panel == self.kind]

    def same_cell(self, work: Work) -> bool:
        return bool(self.origin.cell) and work.origin.cell == self.origin.cell

    def _nearness(self, work: Work) -> tuple[bool, bool]:
        # A cell keeps its id when its notebook is renamed.
        return self.same_cell(work), work.origin.notebook == self.origin.notebook

    @property
    def earlier(self) -> list[Work]:
        """The works that would bring something back: the nearest first, then the newest."""
        own = self._writer and self._writer.folder
        has, different = self.has(), dict[tuple[str, ...], Work]()
        for work in sorted(self._works, key=self._nearness, reverse=True):
            if work.folder != own and not has.issuperset(work.files):
                different.setdefault(work.files, work)
        return list(different.values())

    @property
    def best(self) -> Work | None:
        """The work to offer unasked: this cell's, or that of a cell here with no panel open."""
        if not self._offering:
            return None
        claimed = self._other_cells()
        near = [w for w in self.earlier if any(self._nearness(w)) and w.origin.cell not in claimed]
        declined = max((work.time for work in near if work.dismissed), default=0)
        return max(
            (work for work in near if work.time > declined and work.made_by != "bots"),
            key=lambda work: (self._nearness(work), work.made_by == "clicks", work.time),
            default=None,
        )

    def stop_offering(self) -> None:
        """Make way for new work. The list stays."""
        if self._offering:
            self._offering = False
            self._show()

    def decline(self) -> None:
        for work in self.earlier:
            if work == self.best or self.same_cell(work):
                work.dismiss()
        self.stop_offering()

    def restore(self, name: str) -> None:
        """Bring back the work in the folder of this name. It stays on disk."""
        self.reread()  # Another kernel may have gone on with it.
        if work := next((work for work in self._works if work.folder.name == name), None):
            self.take_back(work)
            self.stop_offering()

    def explain_trouble(self) -> None:
        why, self.trouble = self.trouble, None
        if why:
            warn(Text("autosave.not_kept_why", why=why))

    def _show(self) -> None:
        if self._offer:
            self._offer.refresh()


def read_what_opens(readers: Iterable[Callable[[], T]]) -> list[T]:
    """One damaged file must not hold the others back. It is an error only if none opens."""
    opened, failure = _attempt(readers)
    if failure and not opened:
        raise failure
    if failure:
        warn(Text("autosave.partly", why=failure.text))
    return opened


def warn_of_restored(warnings: list[PensionatiWarning]) -> None:
    """Repeat what reading gave. Other code is told once for a rule, and with no file's name."""
    changed: dict[object, str] = {}
    for warning in warnings:
        if warning.text.key == "code.differs":
            changed.setdefault(warning.text.values["name"], warning.details)
        elif warning.text.key == "saved.changed":
            warn(Text("autosave.changed"))
        else:
            warn(warning.text, warning.details)
    if changed:
        warn(Text("autosave.other_code", names=list(changed)), "\n".join(changed.values()))


def _attempt(jobs: Iterable[Callable[[], T]]) -> tuple[list[T], InputError | None]:
    done, failure = [], None
    for job in jobs:
        try:
            done.append(job())
        except InputError as error:
            failure = failure or error
    return done, failure


def _why(error: Exception) -> Text:
    if isinstance(error, PensionatiError):
        return error.text
    return Text("file.cannot_write", cause=cause_of(error))


@atexit.register
def _flush_all() -> None:
    for autosave in tuple(_open):
        autosave._offer = None  # The page has gone.
        autosave.flush()
