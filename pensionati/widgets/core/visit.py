"""Where a widget runs: in a notebook, or on a served page, whose user is a guest here."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

from pensionati.files.disk import MEGABYTE
from pensionati.words import InputError, Text

MAX_UPLOAD = 2 * MEGABYTE
MAX_JOBS = 8
"""How many background jobs of one page may be at work at once."""
MAX_JOB_SECONDS = 120
"""Of the processor, for one job of a guest."""

_REST = 2
"""For each other job, a job rests this many times as long as it worked: all use half the time."""

_long_jobs: set[JobPace] = set()
_current: ContextVar[Visit | None] = ContextVar("visit", default=None)


class Visit:
    """One browser tab's stay on a served page. A reload begins another."""

    def __init__(self, lang: str = "en") -> None:
        self.lang = lang
        """The language to start in."""
        self.by_host = False
        """A page that only the host can open sets this, to be told errors in full."""
        self._free_jobs = threading.Semaphore(MAX_JOBS)

    @contextmanager
    def working(self) -> Iterator[JobPace]:
        """Count a background job of this thread, and refuse one too many."""
        if not self._free_jobs.acquire(blocking=False):
            raise InputError(Text("serve.still_working"))
        pace = JobPace(math.inf if self.by_host else MAX_JOB_SECONDS)
        try:
            yield pace
        finally:
            _long_jobs.discard(pace)
            self._free_jobs.release()


class JobPace:
    """Holds a long job to its share of the one processor on which all guests' taps are answered."""

    def __init__(self, most_seconds: float) -> None:
        self._most = most_seconds
        self._began = self._rested_at = thread_time()

    def rest_due(self) -> float:
        """How many seconds the job should now wait. One that works alone never waits."""
        _long_jobs.add(self)
        now = thread_time()
        if now - self._began > self._most:
            raise InputError(Text("serve.too_long", limit=self._most))
        worked, self._rested_at = now - self._rested_at, now
        return worked * _REST * (len(_long_jobs) - 1)


def current_visit() -> Visit | None:
    """The visit that this thread is working for, or None in a notebook.

    A panel keeps the one that it was made in as ``panel.visit``.
    """
    return _current.get()


@contextmanager
def visiting(visit: Visit | None) -> Iterator[None]:
    token = _current.set(visit)
    try:
        yield
    finally:
        _current.reset(token)
