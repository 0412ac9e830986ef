"""The moments of a game that an export shows."""

from collections.abc import Sequence

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.game import Game
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.history.remarks import Remark
from pensionati.paths.source import Source
from pensionati.words import InputError, Text, quote


class Frames(Sequence[Source]):
    """A game as it stood after each of some entries of its history, or one seat's views of it.

    Entry 0 is the start. The game that was given is never moved.
    """

    def __init__(
        self, game: Game, seat: str | None, first: int, last: int | None, limit: int
    ) -> None:
        if not isinstance(game, Game):
            raise InputError(Text("paths.export.not_a_game", value=quote(game)))
        self._line = game.entry.line()
        self._own = Game.from_entries(game.seed, self._line)
        self.seat = None if seat is None else one_of(seat, game.players, "seat")
        end = len(self._line) - 1
        first = whole_number(first, 0, end, "first")
        last = end if last is None else whole_number(last, first, end, "last")
        if last - first > limit:
            raise InputError(Text("paths.export.too_long", entries=last - first, limit=limit))
        self.numbers = range(first, last + 1)
        self._remarks = [it for it in game.remarks if it.is_for(self.seat or EVERYONE)]

    def remarks(self, number: int) -> list[Remark]:
        """Those on an entry that the seat may read."""
        return [remark for remark in self._remarks if remark.entry is self._line[number]]

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, at: int) -> Source:  # type: ignore[override]
        number = self.numbers[at]
        if self.seat is None:
            return Game.from_entries(self._own.seed, self._line[: number + 1])
        # One game makes all the views, since it adds to a seat's log and does not start afresh.
        self._own.go_to(self._line[number])
        return self._own.view(self.seat)
