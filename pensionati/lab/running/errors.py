"""The error that ends a playtest early."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pensionati.words import Text
from pensionati.words.errors import PensionatiError

if TYPE_CHECKING:
    from pensionati.engine.game import Game
    from pensionati.lab.studies.study import Study


class PlaytestError(PensionatiError):
    """A game could not be finished. Leaving it out would skew the rest, so the playtest ends."""

    def __init__(self, what: Text, number: int, bot: str | None, game: Game, study: Study) -> None:
        super().__init__(Text.join([what, Text("lab.fault.how", number=number, n=len(study))]))
        self.what = what
        """What went wrong, without the advice on what to type."""
        self.number = number
        self.bot = bot
        """The name of the bot that is to blame, if one is known to be."""
        self.game = game
        """The game, at the decision that failed."""
        self.study = study
        """The games that were finished."""

    def __reduce__(self) -> tuple[Any, ...]:
        return PlaytestError, (self.what, self.number, self.bot, self.game, self.study)
