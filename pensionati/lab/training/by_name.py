"""The name ``"trained"``, which stands for ``train_bot`` of whatever rules are in play.

A table reads this when it opens, so the training itself is imported only once it is needed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from random import Random
from typing import TYPE_CHECKING

from pensionati.bots import BOTS, Bot
from pensionati.bots.arguments import moves_to_choose_from

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.view import View

share_trained: ContextVar[float | None] = ContextVar("share_trained", default=None)
"""While this thread waits for a bot to be trained, how far that has got, from 0 to 1."""


def trained(view: View, rng: Random) -> Move:
    """Play as the bot that has taught itself the rules in force, and train it first if need be."""
    moves_to_choose_from(view, rng)
    bot = trained_for(view.rules, len(view.players))
    assert bot is not None
    return bot(view, rng)


NAMED_BOTS: dict[str, Bot] = BOTS | {"trained": trained}
"""Every name that ``bots=`` takes."""


def trained_for(
    rules: Rules,
    players: int,
    jobs: int = -1,
    tick: Callable[[], object] = lambda: None,
    go_on: Callable[[], bool] = lambda: True,
) -> Bot | None:
    """The kept bot, or a new one. None if ``go_on`` stopped its training, which can be resumed."""
    from pensionati.lab.training.training import training_for

    training = training_for(rules, players, 0, None)

    def watch() -> None:
        share_trained.set(training.done / max(1, training.total))
        tick()

    try:
        training.play(jobs, watch, go_on)
    finally:
        share_trained.set(None)
    return training.bot() if training.finished else None
