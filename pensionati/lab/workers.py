"""Where batches of games run: on whichever joblib backend is in force, or on local processes."""

from __future__ import annotations

import os
import signal
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from types import ModuleType
from typing import Any

import cloudpickle
import joblib
from joblib.externals.loky import ProcessPoolExecutor
from joblib.parallel import LokyBackend, ParallelBackendBase, get_active_backend

from pensionati.lab.plan import Plan
from pensionati.lab.playing import Batch, cause_of
from pensionati.words import InputError, Text

TICK = 0.05
_IDLE_SECONDS = 300
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_INSTALLED = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())

_lock = threading.Lock()
_idle: list[tuple[object, Any]] = []


class WorkerDied(Exception):
    """The backend lost a batch. Its cause says how."""


def count_workers(jobs: int) -> int:
    """How many will play at once, where 1 means this process."""
    if jobs == 1:  # A cluster would count all its cores, whatever it is asked.
        return 1
    return max(int(joblib.effective_n_jobs(jobs)), 2 if chosen_backend() else 1)


def chosen_backend() -> Any:
    """The backend that ``joblib.parallel_config`` has chosen on this thread, such as Dask's."""
    backend, _ = get_active_backend()
    streams = type(backend) is not LokyBackend and backend.supports_return_generator
    return backend if streams else None


class _Elsewhere(joblib.Parallel):  # type: ignore[misc]
    def _effective_n_jobs(self) -> int:
        # With one worker left, joblib would play here the very game that killed the others.
        return max(2, int(super()._effective_n_jobs()))


def run_batches(calls: Iterable[Any], jobs: int) -> Generator[Batch | None, None, None]:
    """Yield each batch as it ends, and None at every tick without one.

    Closing the iterator abandons the rest at once, however slow a bot is: it is another thread
    that waits on joblib.
    """
    backend = chosen_backend() or OwnProcesses(nesting_level=0)
    inbox: SimpleQueue[Batch | BaseException | None] = SimpleQueue()
    waiter = None
    try:
        with _Elsewhere(
            jobs, backend=backend, return_as="generator_unordered", batch_size=1
        ) as parallel:
            waiter = threading.Thread(target=_relay, args=(parallel(calls), inbox), daemon=True)
            waiter.start()
            while True:
                try:
                    item = inbox.get(timeout=TICK)
                except Empty:
                    if error := _unreported_error(parallel):
                        raise WorkerDied from error
                    yield None
                    continue
                if item is None:
                    return
                if isinstance(item, BaseException):
                    raise WorkerDied from item
                yield item
    finally:
        if waiter and waiter.is_alive():
            waiter.join(4 * TICK)


def _relay(batches: Iterable[Batch], inbox: SimpleQueue[Batch | BaseException | None]) -> None:
    try:
        for batch in batches:
            inbox.put(batch)
        inbox.put(None)
    except BaseException as error:
        inbox.put(error)


def _unreported_error(parallel: Any) -> BaseException | None:
    """When Dask gives up on a task whose workers keep dying, joblib waits for it for ever."""
    for tracker in tuple(getattr(parallel, "_jobs_set", ())):
        job = getattr(tracker, "job", None)
        if isinstance(job, Future) and job.done() and not job.cancelled() and job.exception():
            return job.exception()
    return None


class OwnProcesses(ParallelBackendBase):  # type: ignore[misc]
    """joblib's loky workers, in a pool that no other call is using.

    The default backend has one pool for the whole program, so stopping a panel's playtest would
    kill the workers of a cell's. A pool that ends well is kept for the next call.
    """

    supports_retrieve_callback = True

    def effective_n_jobs(self, n_jobs: int) -> int:
        return int(LokyBackend(nesting_level=0).effective_n_jobs(n_jobs))

    def configure(self, n_jobs: int = 1, parallel: object = None, **_: object) -> int:
        count = self.effective_n_jobs(n_jobs)
        # A worker keeps the folder, the import path and the modules that it started with.
        self._kind = count, os.getcwd(), tuple(sys.path), _last_edit()
        with _lock:
            kind, pool = _idle.pop() if _idle else (None, None)
        if pool and kind != self._kind:
            pool.shutdown(kill_workers=True)
        if kind != self._kind:
            pool = ProcessPoolExecutor(
                count,
                timeout=_IDLE_SECONDS,
                initializer=_ignore_interrupts,
                env={name: os.environ.get(name, "1") for name in _ONE_THREAD},
            )
        self._pool = pool
        return count

    def submit(self, func: Callable[[], object], callback: Any = None) -> Future[object]:
        future: Future[object] = Future()
        if pool := self._pool:
            try:
                future = pool.submit(func)
            except RuntimeError as error:  # The pool has broken since the last batch.
                future.set_exception(error)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future[object]) -> object:
        return future.result()

    def abort_everything(self, ensure_ready: bool = True) -> None:
        if pool := self._release():
            pool.shutdown(kill_workers=True)

    def terminate(self) -> None:
        if pool := self._release():
            with _lock:
                spare, _idle[:] = _idle[:], [(self._kind, pool)]
            for _, other in spare:
                other.shutdown(kill_workers=True)

    def _release(self) -> Any:
        with _lock:
            pool, self._pool = self._pool, None
        return pool


def _ignore_interrupts() -> None:
    """Jupyter interrupts a kernel's children too. Only their own run may stop them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def wrap(plan: Plan) -> bytes:
    """A plan as bytes for the workers, with the code of a user's bots and house rules inside.

    A module of the user's goes whole where it can, as a cell does. Otherwise a worker would play
    on with the copy that it imported before the last edit, and a cluster would not have it at all.
    """
    owners = (*plan.bots, *plan.rules.house_rules)
    with _lock:
        fresh = {module for module in map(_own_module, owners) if module}
        known = cloudpickle.list_registry_pickle_by_value()
        fresh = {module for module in fresh if module.__name__ not in known}
        try:
            for module in fresh:
                cloudpickle.register_pickle_by_value(module)
            with suppress(Exception):
                return bytes(cloudpickle.dumps(plan))
        finally:
            for module in fresh:
                cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(plan))
    except Exception as error:
        raise InputError(Text("lab.cannot_send", why=cause_of(error))) from error


def _own_module(owner: object) -> ModuleType | None:
    while isinstance(owner, partial):
        owner = owner.func
    name = getattr(owner, "__module__", None) or ""
    return sys.modules[name] if _own_file(name) else None


def _own_file(name: str) -> str | None:
    """The file of a loaded module, if it is the user's own and not an installed one."""
    module = sys.modules.get(name)
    # Not getattr, which a lazy module would answer by importing something.
    about = vars(module) if type(module) is ModuleType else {}
    file = about.get("__file__")
    if not isinstance(file, str) or file.startswith(_INSTALLED) or about["__name__"] != name:
        return None
    return None if name.split(".")[0] in ("pensionati", "__main__") else file


def _last_edit() -> int:
    """When any of the user's own modules last changed, such as one that a cell's bot calls."""
    edits = [0]
    for file in filter(None, map(_own_file, list(sys.modules))):
        with suppress(OSError):
            edits.append(os.stat(file).st_mtime_ns)
    return max(edits)
