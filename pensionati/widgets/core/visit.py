"""Where a widget runs: in a notebook, or on a served page, whose user is a guest here."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pensionati.files.disk import MEGABYTE
from pensionati.words import InputError, Text

MAX_UPLOAD = 2 * MEGABYTE
MAX_JOBS = 4
"""How many background jobs of one page may be at work at once."""

_current: ContextVar[Visit | None] = ContextVar("visit", default=None)


class Visit:
    """One browser tab's stay on a served page. A reload begins another."""

    def __init__(self, lang: str = "en", link: str = "") -> None:
        self.lang = lang
        """The language to start in."""
        self.link = link
        """The page's address, with its secret."""
        self.by_host = False
        """A page that only the host can open sets this, to be told errors in full."""
        self._free_jobs = threading.Semaphore(MAX_JOBS)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Count a background job, and refuse one too many."""
        if not self._free_jobs.acquire(blocking=False):
            raise InputError(Text("serve.still_working"))
        try:
            yield
        finally:
            self._free_jobs.release()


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
