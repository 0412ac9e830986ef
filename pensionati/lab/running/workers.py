"""Where batches of games run: on local processes, on Dask, or on another of joblib's backends."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

import joblib
from joblib.parallel import LokyBackend, get_active_backend

from pensionati.lab.running.playing import Batch
from pensionati.lab.running.processes import process_pool

TICK = 0.05

Call: TypeAlias = Callable[[], Batch]
Batches: TypeAlias = Generator[Batch | None, None, None]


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


def run_batches(calls: Iterable[Call], workers: int) -> Batches:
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


def _on_dask(client: Any, options: dict[str, Any], calls: Iterator[Call], workers: int) -> Batches:
    """Not through joblib, which waits for ever when Dask gives up on a task."""
    under_way: set[Any] = set()
    try:
        submit = partial(client.submit, **options | {"pure": False})
        yield from _as_they_end(submit, calls, workers, under_way)
    finally:
        for future in under_way:
            future.cancel()


def _as_they_end(
    submit: Callable[[Call], Any], calls: Iterator[Call], workers: int, under_way: set[Any]
) -> Batches:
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


def _on_joblib(backend: Any, calls: Iterable[Call], workers: int) -> Batches:
    """Another thread waits on joblib, so that this one can tick and stop."""
    inbox: SimpleQueue[Batch | BaseException | None] = SimpleQueue()

    def relay(batches: Iterable[Batch]) -> None:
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
