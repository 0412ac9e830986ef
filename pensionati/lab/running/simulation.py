"""One game or thousands, from one call."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.announcing import announce
from pensionati.lab.running.plan import Bots, game_numbers, make_plan, seat_bots
from pensionati.lab.running.playing import Unfinished, play_out
from pensionati.lab.running.progress import progress_bar
from pensionati.lab.running.run import PlaytestError, Run
from pensionati.lab.studies.study import Study
from pensionati.lab.training.by_name import training_status
from pensionati.words import Text, check_lang, say

if TYPE_CHECKING:
    from pensionati.lab.running.experiment import Experiment
    from pensionati.lab.search.search import RuleSearch

log = logging.getLogger("pensionati")

T = TypeVar("T")


def play_game(
    rules: Rules | None = None,
    bots: Bots = None,
    seed: int | None = 0,
    *,
    players: int | None = None,
) -> Game:
    """Let bots play one game to its end, and return it. A bot that fails raises PlaytestError.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot for all the seats, or a list in the order of play. By default, planners.
        seed: The same seed gives the same game. With None, a fresh one is chosen.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.

    >>> from pensionati import Rules
    >>> game = play_game(Rules(max_rounds=2), ["racer", "random"], 0)
    >>> game.result.reason, len(game.players)
    ('out_of_rounds', 2)
    """
    plan = make_plan(rules, seat_bots(bots, players, rules), seed)
    game = Game(plan.rules, players=len(plan.bots), seed=plan.seed)
    try:
        play_out(game, plan, 0)
    except Unfinished as failure:
        error = PlaytestError(failure.fault.text, 0, failure.fault.bot, game, Study.of(plan, 1, ()))
        raise error from failure.__cause__
    return game


def simulate(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: int | None = None,
    games: int | Iterable[int] = 1000,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Study:
    """Play many games between bots, who take each seat in turn.

    A bot is the name of a shipped one or a function of your own. An interrupt returns the games
    finished so far. A bot that fails raises PlaytestError.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        games: How many games to play, or a list of the numbers of those to play.
        seed: The same seed gives the same games, whatever ``jobs`` is. None takes a fresh one.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> study = simulate(bots=["racer", "random"], games=2, jobs=1)
    >>> list(study.seats.query("seat == 0").bot)
    ['racer', 'random']
    """
    run = Run(make_plan(rules, seat_bots(bots, players, rules), seed), game_numbers(games), jobs)
    return play_with_progress(run, run.play, run.study, "lab.interrupted", progress, lang)


def play_with_progress(
    work: Run | Experiment[Any] | RuleSearch,
    play: Callable[[Callable[[], object]], None],
    gather: Callable[[], T],
    stopped: str,
    progress: bool,
    lang: str,
) -> T:
    """Play under a progress bar, and gather. An interrupt logs the sentence ``stopped`` first."""
    check_lang(lang)
    try:
        with progress_bar(work.total, progress, lang) as bar:
            ticked = time.monotonic()

            def tick() -> None:
                nonlocal ticked
                before, ticked = ticked, time.monotonic()
                if learning := training_status():
                    bar.waited += ticked - before
                said = learning or Text("lab.progress")
                bar.set_description_str(said.render(lang), refresh=False)
                bar.total = work.total  # A question in stages adds to it.
                bar.initial = work.taken
                bar.update(work.done - bar.n)

            play(tick)
    except KeyboardInterrupt:
        log.warning("%s", say(stopped, lang, n=work.done, of=work.total))
    try:
        return announce(gather())
    except KeyboardInterrupt:  # Gathering takes a moment, and an interrupt then must lose nothing.
        return announce(gather())
