"""Thousands of games from one call."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.lab.running.plan import game_numbers, make_plan
from pensionati.lab.running.run import Run
from pensionati.lab.studies.study import Study
from pensionati.words import check_lang, say

log = logging.getLogger("pensionati")

T = TypeVar("T")

LONG_RUN = 2.0
"""The seconds after which a progress bar appears."""


def simulate(
    rules: Rules | None = None,
    *,
    bots: Iterable[str | Bot] = ("planner",) * 4,
    games: int | Iterable[int] = 1000,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Study:
    """Play many games between bots, one bot a seat, each a name or a function.

    ``games`` is how many, or the numbers of the ones to play. The same seed gives the same deals,
    seats and tables whatever ``jobs`` is: -1 uses every core, and 1 plays in this process.
    An interrupt returns the games finished so far. A bot that fails raises PlaytestError.

    >>> study = simulate(bots=["racer", "random"], games=4, jobs=1)
    >>> list(study.seats.query("seat == 0").bot)
    ['racer', 'random', 'racer', 'random']
    """
    check_lang(lang)
    run = Run(make_plan(rules, bots, seed), game_numbers(games), jobs)
    try:
        with progress_bar(len(run.numbers), progress, lang) as bar:
            run.play(lambda: bar.update(run.done - bar.n))
    except KeyboardInterrupt:
        log.warning("%s", say("lab.interrupted", lang, n=run.done, of=len(run.numbers)))
    return despite_an_interrupt(run.study)


def despite_an_interrupt(gather: Callable[[], T]) -> T:
    """Gathering the finished games takes a moment, and an interrupt then must not lose them."""
    try:
        return gather()
    except KeyboardInterrupt:
        return gather()


def progress_bar(total: int, shown: bool, lang: str) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Outside Jupyter it may say that it has no widgets.
        from tqdm import std
        from tqdm.auto import tqdm

    # The notebook's bar makes widgets even when it is not to be shown.
    return (tqdm if shown else std.tqdm)(
        total=total,
        desc=say("lab.progress", lang),
        bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]",
        delay=LONG_RUN,
        miniters=0,
        mininterval=0.5,
        smoothing=0,
        leave=False,
        disable=not shown,
    )
