"""The name ``"trained"``, which stands for ``train_bot`` of whatever rules are in play.

A table reads this when it opens, so the training itself is imported only once it is needed.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from pensionati.bots import BOTS, Bot
from pensionati.bots.arguments import moves_to_choose_from
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.view import View
    from pensionati.lab.training.training import Training

_awaited: list[Training] = []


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
    if not training.finished:
        _awaited.append(training)
        try:
            training.play(jobs, tick, go_on)
        finally:
            _awaited.remove(training)
    return training.bot() if training.finished else None


def training_status() -> Text | None:
    """How far the bot that a playtest or a table is waiting for has got, if there is one."""
    for training in _awaited[-1:]:
        return Text("training.under_way", share=training.percent)
    return None
