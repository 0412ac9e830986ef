"""This machine's worker processes: a loky pool for each run, and the last one kept warm.

One pool for the whole program would not do: stopping a panel's playtest would kill a cell's.
"""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pensionati.engine.rules.versions import is_own_module
from pensionati.lab.running.kit_code import playing_modules

_IDLE_SECONDS = 300
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_lock = threading.Lock()
_idle: list[tuple[object, Any]] = []


@contextmanager
def process_pool(count: int) -> Iterator[Any]:
    """An executor that nothing else is using. Leaving by an exception kills its workers at once."""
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
    importlib.import_module("joblib")
    joblibs = multiprocessing.get_context("loky")
    loky = importlib.import_module("loky")
    vars(multiprocessing.context)["_concrete_contexts"]["loky"] = joblibs
    return loky


_loky = _import_loky()
