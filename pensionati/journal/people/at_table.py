"""A game that people played at the on-screen table, as a score sheet would have it, and more."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeAlias

from pensionati.engine.game import Game
from pensionati.journal.people.fields import FEEDBACK
from pensionati.journal.people.observing import settled
from pensionati.journal.people.playtest import OnScreen, PeopleGame, PeopleSeat
from pensionati.lab.measures.measures import game_facts
from pensionati.lab.studies.record import record_game

LONGEST_MOVE = 300
"""Seconds. Any more is taken for a break."""


SeatsSaid: TypeAlias = Mapping[str, Mapping[str, Any]]
"""By colour, what the game itself cannot tell: a player's name and ratings."""


def said_in(game: PeopleGame) -> SeatsSaid:
    """What the people of a game on the screen had to say."""
    bots = game.on_screen.bots if game.on_screen else {}
    asked = ("name", *(field.name for field in FEEDBACK))
    return {
        str(seat.colour): {name: it for name in asked if (it := getattr(seat, name)) is not None}
        for seat in game.seats
        if seat.name != bots.get(str(seat.colour), "")
    }


def playtest_of(game: Game, said: SeatsSaid | None = None) -> PeopleGame | None:
    """None unless the game stands at its end, and people made some of the moves that led there."""
    with game.lock:
        game = game.copy()
    times = {entry: game.times[entry] for entry in game.history if entry in game.times}
    own = [timing for timing in times.values() if not timing.bot]
    if not game.result or not own:
        return None
    bots = {str(entry.who): timing.bot for entry, timing in times.items() if timing.bot}
    altered = len(times) < len(game.history) or not game.start.draws  # No draws, so no deal.
    own_minutes = round(sum(min(it.seconds, LONGEST_MOVE) for it in own) / 60, 2)
    minutes = None if bots or altered else own_minutes
    record = record_game(0, game, game.result, ["people"] * len(game.players))
    measures = {}
    if not altered and not game.rules.referee.missing:
        measures = settled(game_facts(record, game)._replace(minutes=minutes))
    began = min(timing.at for timing in game.times.values())
    numbers = {entry: at for at, entry in enumerate(game.entry.line())}
    pinned = [(numbers[it.entry], it.by, it.words) for it in game.remarks if it.entry in numbers]
    return PeopleGame(
        date=datetime.date.fromtimestamp(began),
        players=len(record.seats),
        rounds=record.rounds,
        minutes=minutes,
        finished=True,
        seats=tuple(
            PeopleSeat(
                seat=place,
                colour=seat.colour,
                arrived=seat.colour == record.arrived,
                money=seat.money,
                won=seat.won,
                mugged=seat.robbed,
                **{"name": bots.get(seat.colour), **(said or {}).get(seat.colour, {})},
            )
            for place, seat in enumerate(record.seats, 1)
        ),
        on_screen=OnScreen(
            f"{game.seed} {len(game.players)} {began}",
            bots,
            any(timing.saw_all for timing in own),
            altered,
            own_minutes,
            measures,
            tuple(sorted(pinned, key=lambda remark: remark[0])),
        ),
    )
