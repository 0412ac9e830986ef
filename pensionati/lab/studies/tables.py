"""A study's records as pandas tables. docs/reference/measures.md describes the columns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pensionati.lab.studies.record import FATES, Record

# Given in full, so that a study with no games, or no arrivals, has the types of any other.
_GAMES = {
    **dict.fromkeys(("game", "seed", "rounds", "decisions"), "int64"),
    **dict.fromkeys(("ending", "reason", "arrived", "winner", "winning_bot"), "string"),
    "arriver_won": "boolean",
    **dict.fromkeys(("attacks", "parried", "robbed"), "int64"),
}
_SEATS = {
    **{"game": "int64", "seat": "int64", "colour": "string", "bot": "string", "money": "int64"},
    **{"won": "bool", "share": "float64", "arrived": "bool"},
    **dict.fromkeys(("steps_left", "tiles", "attacks", "attacked", "parried", "robbed"), "int64"),
    "first_robbed": "Int64",
    **dict.fromkeys(("paid", "charged"), "int64"),
}


def games_table(records: Sequence[Record]) -> pd.DataFrame:
    def row(record: Record) -> tuple[object, ...]:
        seats = record.seats
        winners = [seat for seat in seats if seat.won]
        return (
            *(record.game, record.seed, record.rounds, sum(sum(seat.moves) for seat in seats)),
            *(record.ending, record.reason, record.arrived),
            ", ".join(seat.colour for seat in winners) or None,
            ", ".join(dict.fromkeys(seat.bot for seat in winners)) or None,
            any(seat.colour == record.arrived for seat in winners) if record.arrived else None,
            sum(seat.attacks for seat in seats),
            sum(seat.parried for seat in seats),
            sum(seat.robbed for seat in seats),
        )

    return _table([row(record) for record in records], _GAMES)


def seats_table(records: Sequence[Record], kinds: Sequence[str]) -> pd.DataFrame:
    rows: list[tuple[object, ...]] = []
    for record in records:
        winners = sum(seat.won for seat in record.seats)
        rows += (
            (
                *(record.game, at, seat.colour, seat.bot, seat.money, seat.won),
                *(seat.won / (winners or 1), seat.colour == record.arrived),
                *(seat.steps_left, seat.tiles, seat.attacks, seat.attacked, seat.parried),
                *(seat.robbed, seat.first_robbed, seat.paid, seat.charged, *seat.moves),
            )
            for at, seat in enumerate(record.seats)
        )
    return _table(rows, _SEATS | {f"did_{kind}": "int64" for kind in kinds})


def tiles_table(records: Sequence[Record], actions: Sequence[str]) -> pd.DataFrame:
    counts = np.array([record.tiles for record in records], "int64").reshape(-1, len(FATES))
    games = np.array([record.game for record in records], "int64")
    columns = {
        "game": games.repeat(len(actions)),
        "action": _words(list(actions) * len(records)),
        "held": counts.sum(axis=1),
    }
    return pd.DataFrame(columns | dict(zip(FATES, counts.T, strict=True)))


def _table(rows: Sequence[tuple[object, ...]], types: dict[str, str]) -> pd.DataFrame:
    columns = zip(*rows, strict=True) if rows else [()] * len(types)
    return pd.DataFrame(
        {
            name: _words(values) if kind == "string" else pd.Series(values, dtype=kind)
            for (name, kind), values in zip(types.items(), columns, strict=True)
        }
    )


def _words(values: Sequence[object]) -> pd.Series:
    """Text in pandas' default type, in which a missing value compares as unequal to any other."""
    return pd.Series(["", *values]).iloc[1:].reset_index(drop=True)
