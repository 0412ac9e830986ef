"""Who plays each colour: a person, or a bot that thinks on another thread."""

from __future__ import annotations

import random
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from pensionati.bots import Bot
from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.tiles import COLOURS
from pensionati.lab.training.by_name import NAMED_BOTS, trained, trained_for, training_status
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.words import IllegalMove, InputError, Text, cause_of, warn

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


def bot_chance(game: Game) -> random.Random:
    """The same position gives the same choice, so that a game against bots repeats."""
    return random.Random(f"{game.seed}/{len(game.history)}")


class Seats:
    pause = 0.7
    """Seconds before a bot moves, so that people can follow."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.known: dict[str, Bot] = dict(NAMED_BOTS)
        """Every bot on offer by name, a user's own included."""
        self.names: dict[str, str] = {}
        """The name of the bot in each seat that has one."""
        self.play_on_from: Entry | None = None
        """Bots play on from the end of a line, or from this entry, but not while one looks back."""
        self._job = BackgroundJob(table, progress_seconds=1)
        self._thinking: tuple[Entry, Bot] | None = None
        self._failed: tuple[Entry, Bot] | None = None

    def seat(self, colour: str, bot: Bot | str | None) -> None:
        one_of(colour, COLOURS, "bots")
        if bot is None:
            self.names.pop(colour, None)
        elif callable(bot):
            name = str(getattr(bot, "__name__", "bot"))
            others = {other for seat, other in self.names.items() if seat != colour}
            if name in others and self.known[name] is not bot:
                name = f"{name} ({colour})"  # Two lambdas, or two bots from one factory.
            self.known[name], self.names[colour] = bot, name
        else:
            self.names[colour] = one_of(bot, list(self.known), f"bots[{colour!r}]")

    def restore(self, bots: Mapping[str, str]) -> None:
        """Seat a game's own bots. A person takes the place of one that this table does not know."""
        self.names = {colour: name for colour, name in bots.items() if name in self.known}
        # At once: the last game's bot may be about to answer.
        self.play_on_from = self._thinking = self._failed = None
        for colour, name in bots.items():
            if name not in self.known:
                warn(Text("seats.unknown", who=colour, name=name))

    @property
    def people(self) -> list[str]:
        return [colour for colour in self._table.game.players if colour not in self.names]

    @property
    def thinking(self) -> bool:
        return self._thinking is not None

    def training_status(self, name: str) -> Text | None:
        """How far a bot that is to move has got, if it must first learn the rules."""
        return training_status() if self.thinking and self.known[name] is trained else None

    def resume(self) -> None:
        self.play_on_from, self._failed = self._table.game.entry, None

    def start_bot_if_due(self) -> None:
        """Start the bot that is to move, if there is one and it may."""
        table, game = self._table, self._table.game
        if table.showing_loss:
            return
        name = self.names.get(game.to_move or "")
        due = (game.entry, self.known[name]) if name and table.decision.legal else None
        looking_back = game.future and game.entry is not self.play_on_from
        if due == self._failed or looking_back or table.editing:
            due = None
        if due != self._thinking:
            self._thinking = due
            self._job.stop()
            if due and name:
                view, rng = game.view(), bot_chance(game)
                bot, answer = due[1], partial(self._answer, due, name)

                def think(tick: Tick) -> Move:
                    if bot is trained:  # Its training is shown, and ends if it loses the seat.
                        trained_for(view.rules, len(view.players), tick=tick)
                    return bot(view, rng)

                self._job.start(
                    think, answer, progress=lambda: None, failed=answer, delay=self.pause
                )

    def _answer(self, due: tuple[Entry, Bot], name: str, answer: Move | str | Exception) -> None:
        if due != self._thinking or due[0] is not self._table.game.entry:
            return
        self._thinking, self._failed = None, due
        if isinstance(answer, Exception):
            cause = cause_of(answer)
            raise InputError(Text("seats.raised", name=name, cause=cause)) from answer
        try:
            self._table.play(answer)
        except IllegalMove as error:
            raise InputError(Text("seats.illegal", name=name, why=error.text)) from None
        self._failed = None
