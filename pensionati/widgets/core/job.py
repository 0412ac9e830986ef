"""Long work that a panel does on another thread, while its page stays in use."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pensionati.widgets.core.visit import JobPace, visiting
from pensionati.words import PensionatiWarning, collecting_warnings

if TYPE_CHECKING:
    from pensionati.widgets.core.base import PanelPart

T = TypeVar("T")

Tick: TypeAlias = Callable[..., None]
"""What work calls often. It shows warnings and progress, and ends work that has been stopped."""


class _Stopped(BaseException):
    """Like an interrupt, it passes through code that catches the errors of a bot or a rule."""


class BackgroundJob:
    """Does one piece of work at a time for a panel, or a part of one, until that is closed.

    The work's errors and warnings go to the banner, and it runs on the panel's joblib backend.
    """

    def __init__(self, owner: PanelPart, *, progress_seconds: float = 0.2) -> None:
        self._owner, self._progress_seconds = owner, progress_seconds
        self._thread: threading.Thread | None = None
        self._begun, self._over = threading.Event(), threading.Event()
        self._over.set()

    @property
    def running(self) -> bool:
        return not (self._over.is_set() or self._owner.closed)

    @property
    def waiting(self) -> bool:
        """Whether the work has yet to begin."""
        return self.running and not self._begun.is_set()

    def start(
        self,
        work: Callable[[Tick], T],
        done: Callable[[T], object] | None = None,
        *,
        progress: Callable[..., object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        delay: float = 0,
    ) -> None:
        """Stop any earlier work, and call ``work(tick)`` on a new thread after ``delay`` seconds.

        The work is outside any transaction. The callbacks are guarded, and none is called once
        the work is stopped. ``progress`` is given the arguments of some of the ticks. ``failed``
        may raise a better error, to be shown in place of the one that it is given.
        """
        self.stop()
        owner, panel = self._owner, self._owner.panel
        begun, over = self._begun, self._over = threading.Event(), threading.Event()
        backend = joblib_backend() or panel.backend
        warnings: list[PensionatiWarning] = []
        told, progress_due = 0, 0.0
        pace: JobPace | None = None

        def unless_stopped(callback: Callable[..., object], *values: object) -> None:
            if not (over.is_set() or owner.closed):
                callback(*values)

        def tell_warnings() -> None:
            nonlocal told
            if len(warnings) > told:
                told = len(warnings)
                panel.tell(tuple(warnings))

        def tick(*values: object) -> None:
            nonlocal progress_due
            if pace:
                over.wait(pace.rest_due())
            if over.is_set() or owner.closed:
                raise _Stopped
            tell_warnings()
            if progress and time.monotonic() >= progress_due:
                panel.guard(unless_stopped)(progress, *values)
                progress_due = time.monotonic() + self._progress_seconds

        def end(callback: Callable[[Any], object], outcome: object) -> None:
            over.set()
            callback(outcome)

        def fail(error: Exception) -> None:
            if failed:
                failed(error)
            panel.report(error)

        def run() -> None:
            nonlocal warnings, pace
            if over.wait(delay) or owner.closed:
                return
            begun.set()
            try:
                counted = panel.visit.working() if panel.visit else nullcontext()
                with (
                    visiting(panel.visit),
                    counted as pace,
                    collecting_warnings() as warnings,
                    _using(backend),
                ):
                    result = work(tick)
                unless_stopped(tell_warnings)
                if done:
                    panel.guard(unless_stopped)(end, done, result)
            except _Stopped:
                pass
            except Exception as error:
                # Work with no callbacks asks for no redraw, which could start the same work again.
                call = panel.guard(unless_stopped) if done or failed else unless_stopped
                call(end, fail, error)
            finally:
                over.set()

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Return at once. The work ends at its next tick, and nothing more of it is shown."""
        self._over.set()

    def wait(self) -> None:
        """Block until the latest work and its callbacks have ended. Hold no lock meanwhile."""
        while self._thread and self._thread.is_alive():
            self._thread.join(0.2)  # On Windows, an endless wait could not be interrupted.


def joblib_backend() -> Any:
    """The backend that the user has chosen, such as Dask's. The choice holds for one thread."""
    if "joblib" not in sys.modules:  # Nobody has chosen, and a table is quicker to open without it.
        return None
    from pensionati.lab.running.workers import chosen_backend

    return chosen_backend()


def _using(backend: Any) -> AbstractContextManager[object]:
    if backend is None:
        return nullcontext()
    import joblib

    return joblib.parallel_config(backend)  # type: ignore[no-any-return]
