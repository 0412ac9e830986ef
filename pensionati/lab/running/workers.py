"""Where batches of games run: on local processes, on Dask, or on another of joblib's backends."""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

import joblib
from joblib.parallel import LokyBackend, get_active_backend

from pensionati.engine.rules.versions import is_own_module
from pensionati.lab.running.kit_code import playing_modules

TICK = 0.05
_IDLE_SECONDS = 300
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_lock = threading.Lock()
_idle: list[tuple[object, Any]] = []

T = TypeVar("T")
"""What a batch of games comes back as."""
Call: TypeAlias = Callable[[], T]
Batches: TypeAlias = Generator[T | None, None, None]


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


def run_batches(calls: Iterable[Call[T]], workers: int) -> Batches[T]:
    """Yield each batch as it ends, and None at every tick without one.

    Closing the iterator abandons the rest at once, however slow a bot is.
    """
    backend = chosen_backend()
    if backend is None:
        with process_pool(workers) as pool:
            yield from _as_they_end(pool.submit, iter(calls), workers, set())
    elif hasattr(backend, "client") and hasattr(backend, "submit_kwargs"):
        yield from _on_dask(backend.client, backend.submit_kwargs, iter(calls), workers)
    else:
        yield from _on_joblib(backend, calls, workers)


def _on_dask(
    client: Any, options: dict[str, Any], calls: Iterator[Call[T]], workers: int
) -> Batches[T]:
    """Not through joblib, which waits for ever when Dask gives up on a task."""
    under_way: set[Any] = set()
    try:
        submit = partial(client.submit, **options | {"pure": False})
        yield from _as_they_end(submit, calls, workers, under_way)
    finally:
        for future in under_way:
            future.cancel()


def _as_they_end(
    submit: Callable[[Call[T]], Any], calls: Iterator[Call[T]], workers: int, under_way: set[Any]
) -> Batches[T]:
    """Keep a batch waiting for each worker. loky's futures and Dask's are alike in this much."""
    ended: SimpleQueue[Any] = SimpleQueue()
    while True:
        for call in islice(calls, 2 * workers - len(under_way)):
            try:
                under_way.add(future := submit(call))
            except RuntimeError as error:  # The pool has broken since the last batch.
                raise WorkerDied from error
            future.add_done_callback(ended.put)
        if not under_way:
            return
        try:
            under_way.remove(future := ended.get(timeout=TICK))
        except Empty:
            yield None
            continue
        try:
            batch = future.result()
        except Exception as error:
            raise WorkerDied from error
        yield batch


def _on_joblib(backend: Any, calls: Iterable[Call[T]], workers: int) -> Batches[T]:
    """Another thread waits on joblib, so that this one can tick and stop."""
    inbox: SimpleQueue[T | BaseException | None] = SimpleQueue()

    def relay(batches: Iterable[T]) -> None:
        try:
            for batch in batches:
                inbox.put(batch)
            inbox.put(None)
        except BaseException as error:
            inbox.put(error)

    options = {"backend": backend, "return_as": "generator_unordered", "batch_size": 1}
    waiter = None
    try:
        with joblib.Parallel(workers, **options) as parallel:
            batches = parallel(joblib.delayed(call)() for call in calls)
            waiter = threading.Thread(target=relay, args=(batches,), daemon=True)
            waiter.start()
            while True:
                try:
                    item = inbox.get(timeout=TICK)
                except Empty:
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


@contextmanager
def process_pool(count: int) -> Iterator[Any]:
    """A loky pool that nothing else is using, so that stopping one run kills no other's workers.

    Leaving by an exception kills them at once. Otherwise the pool is kept for the next run.
    """
    # A worker keeps the folder, the import path and the modules that it started with.
    kind = count, os.getcwd(), tuple(sys.path), _last_edit()
    with _lock:
        idle_kind, pool = _idle.pop() if _idle else (None, None)
    if pool is None or idle_kind != kind:
        if pool:
            pool.shutdown(kill_workers=True)
        pool = start_pool(count)
    try:
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    with _lock:
        spare, _idle[:] = _idle[:], [(kind, pool)]
    for _, other in spare:
        other.shutdown(kill_workers=True)


def start_pool(count: int) -> Any:
    # The bots' tables grow with each set of rules, until loky renews a worker. No game is lost.
    warnings.filterwarnings("ignore", "A worker was restarted while some jobs", UserWarning)
    return _loky.ProcessPoolExecutor(
        count,
        context=_loky.backend.context.LokyContext(),
        timeout=_IDLE_SECONDS,
        # Jupyter interrupts a kernel's children too. Only their own run may stop them.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env={name: os.environ.get(name, "1") for name in _ONE_THREAD},
    )


def _last_edit() -> int:
    """When the kit or any of the user's own modules last changed on disk."""
    own = filter(is_own_module, list(sys.modules.values()))
    edits = [0]
    for module in (*own, *(sys.modules[name] for name in playing_modules())):
        with suppress(OSError, TypeError, KeyError):
            edits.append(os.stat(vars(module)["__file__"]).st_mtime_ns)
    return max(edits)


def _import_loky() -> Any:
    """joblib has a copy of loky, and each registers the start method of that name on import.

    joblib's is put back, or a user's own ``joblib.Parallel`` would lose track of its files.
    """
    joblibs = multiprocessing.get_context("loky")
    loky = importlib.import_module("loky")
    vars(multiprocessing.context)["_concrete_contexts"]["loky"] = joblibs
    return loky


_loky = _import_loky()
