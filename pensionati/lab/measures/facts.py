"""What is known of one finished game. A score sheet tells less than a game's moves do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.state.position import Position
from pensionati.lab.studies.record import FATES, Record


class SeatFacts(NamedTuple):
    """None stands for what is not known."""

    colour: str | None = None
    won: bool | None = None
    money: float | None = None
    half_way: bool | None = None
    """Whether they ended at most half as far from home as they began."""
    bot: str | None = None


class GameFacts(NamedTuple):
    """None stands for what is not known."""

    seats: Sequence[SeatFacts] = ()
    """In the order of play."""
    rounds: float | None = None
    ending: str | None = None
    """``arrival``, ``house_rule`` or ``out_of_rounds``."""
    arriver: int | None = None
    """The seat of the first player home."""
    muggings: int | None = None
    """How many succeeded."""
    minutes: float | None = None
    moves: Mapping[str, int] | None = None
    """How many moves of each kind were made."""
    tiles: Mapping[str, tuple[int, int]] | None = None
    """By action, how many tiles were played for it, and how many came to hand."""
    game: Game | None = None

    @property
    def winners(self) -> list[SeatFacts]:
        return [seat for seat in self.seats if seat.won]


def recorded_facts(
    record: Record, kinds: Sequence[str], actions: Sequence[str], start: Position | None
) -> GameFacts:
    """What a record tells without a replay. ``start`` is the game's first position."""
    seats = [
        SeatFacts(
            seat.colour,
            seat.won,
            seat.money,
            2 * seat.steps_left <= start.steps_home(seat.colour) if start else None,
            seat.bot,
        )
        for seat in record.seats
    ]
    made = map(sum, zip(*(seat.moves for seat in record.seats), strict=True))
    fates = (record.tiles[at : at + len(FATES)] for at in range(0, len(record.tiles), len(FATES)))
    return GameFacts(
        seats,
        record.rounds,
        record.ending,
        next((at for at, seat in enumerate(seats) if seat.colour == record.arrived), None),
        sum(seat.robbed for seat in record.seats),
        moves=dict(zip(kinds, made, strict=True)),
        tiles={
            action: (met[FATES.index("played")], sum(met))
            for action, met in zip(actions, fates, strict=True)
        },
    )
