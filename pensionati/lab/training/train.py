"""A bot for some rules, from one call."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pensionati.display import drawer
from pensionati.engine.chance import check_seed
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.lab.announcing import announce
from pensionati.lab.running.plan import check_rules, seat_bots
from pensionati.lab.running.progress import in_a_notebook, progress_bar
from pensionati.lab.running.run import check_jobs
from pensionati.lab.training.trained_bot import MOST_GAMES, TrainedBot
from pensionati.lab.training.training import Training, training_for
from pensionati.words import check_lang, say

log = logging.getLogger("pensionati")


def train_bot(
    rules: Rules | None = None,
    players: int | None = None,
    seed: int | None = 0,
    *,
    games: int | None = None,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> TrainedBot:
    """Let a bot teach itself some rules by playing them against itself, and return it.

    The bot is kept, so asking for the same one again takes no time. An interrupt returns what it
    has learned so far, and the same call then goes on from there.

    Args:
        rules: The rules to learn. By default, the game as written.
        players: How many play. By default, 4 if the rules allow.
        seed: The same seed gives the same bot, whatever ``jobs`` is. None takes a fresh one.
        games: How many games to learn from. By default, a minute or two's worth on two cores.
            With 0, the bot plays by the weights that the kit ships.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether to show a progress bar and, in a notebook, the learning curve.
        lang: The language of what it says, "en" or "it".

    >>> from pensionati import play_game
    >>> rules = Rules(max_rounds=2)
    >>> bot = train_bot(rules, players=2, games=12, jobs=1)
    >>> bot.games, len(play_game(rules, [bot, "racer"]).players)
    (12, 2)
    """
    rules, jobs, lang = check_rules(rules), check_jobs(jobs), check_lang(lang)
    count = None if games is None else whole_number(games, 0, MOST_GAMES, "games")
    training = training_for(rules, len(seat_bots(None, players, rules)), check_seed(seed), count)
    try:
        if not training.finished:
            with _showing(training, progress, lang) as show:
                training.play(jobs, show, lambda: True)
    except KeyboardInterrupt:
        log.warning("%s", say("training.interrupted", lang, n=training.bot().games))
    return announce(training.bot())


@contextmanager
def _showing(training: Training, shown: bool, lang: str) -> Iterator[Callable[[], None]]:
    """A progress bar, and in a notebook a curve that is drawn again as each stage ends."""
    draws, picture, stages = shown and in_a_notebook(), None, 1

    def show() -> None:
        nonlocal picture, stages
        bar.update(training.done - bar.n)
        if draws and len((bot := training.bot()).curve) > stages:
            from IPython.display import DisplayHandle, Image

            so_far = replace(bot, curve=bot.curve[:-1], games=training.games)
            image = Image(drawer("learning_png")(so_far, lang))  # type: ignore[no-untyped-call]
            if picture is None:
                picture = DisplayHandle()  # type: ignore[no-untyped-call]
                picture.display(image)  # type: ignore[no-untyped-call]
            else:
                picture.update(image)
            stages = len(bot.curve)

    try:
        with progress_bar(training.total, shown, lang) as bar:
            bar.set_description(say("training.progress", lang), refresh=False)
            bar.initial = training.done  # The games of an earlier try say nothing of the pace.
            yield show
    finally:
        if picture:
            picture.update({"text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]
