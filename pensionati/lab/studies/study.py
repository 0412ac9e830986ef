"""The games of a playtest: their tables, and each one to replay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

import pandas as pd

from pensionati.engine.checks import whole_number
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.running.plan import LAST_GAME
from pensionati.lab.storage.export import export
from pensionati.lab.studies.record import Record, replay
from pensionati.lab.studies.summary import Summary, summarise
from pensionati.lab.studies.tables import games_table, seats_table, tiles_table
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.files.disk import AnyPath

Selection: TypeAlias = "Iterable[int] | pd.DataFrame | pd.Series"


class Study:
    """What ``simulate`` returns. Iterating over it replays each game in turn."""

    def __init__(
        self,
        rules: Rules,
        bots: tuple[str, ...],
        seed: int,
        requested: int,
        kinds: tuple[str, ...],
        actions: tuple[str, ...],
        records: Iterable[Record],
        played: Rules | None = None,
    ) -> None:
        self.rules = rules
        self.played = played or rules
        """The rules to describe. If a file is opened with other code, they keep the saved code."""
        self.bots = bots
        """The bots' names, as they were listed."""
        self.seed = seed
        self.requested = requested
        """How many games were asked for. One that was stopped has fewer."""
        self.kinds, self.actions = kinds, actions
        self.records = tuple(sorted(records, key=lambda record: record.game))
        self._by_number = {record.game: record for record in self.records}

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game."""
        return games_table(self.records)

    @cached_property
    def seats(self) -> pd.DataFrame:
        """A row for each seat of each game. Seat 0 plays first."""
        return seats_table(self.records, self.kinds)

    @cached_property
    def tiles(self) -> pd.DataFrame:
        """A row for each kind of tile in each game: what became of those that came to hand."""
        return tiles_table(self.records, self.actions)

    @property
    def complete(self) -> bool:
        return len(self) == self.requested

    def summary(self, *, lang: str = "en") -> Summary:
        """The main rates and averages with their intervals. It shows itself as plots."""
        return summarise(self, lang)

    def export(self, path: AnyPath, *, table: str | None = None) -> None:
        """Write an xlsx workbook with every table, or a CSV file with one: by default ``seats``."""
        export(self, path, table)

    def replay(self, number: int) -> Game:
        """A game at its end, with all its history. No bot is asked again."""
        record = self._record(number)
        for rule in self.rules.referee.missing:
            raise InputError(Text("lab.replay.no_rule", why=rule.describe()))
        if record.moves is None:
            raise InputError(Text("lab.replay.not_kept", number=record.game, seed=self.seed))
        if not (game := replay(self.rules, record)):
            raise InputError(Text("lab.replay.differs", number=record.game))
        return game

    def replays(self, which: Selection | None = None) -> Iterator[Game]:
        """Some games, or all, made one at a time.

        ``which`` is their numbers, rows of any of the tables, or a condition on ``games``.
        """
        return map(self.replay, self.numbers(which))

    def numbers(self, which: Selection | None = None) -> list[int]:
        """The numbers of the games that a selection names, each once."""
        if which is None:
            return list(self._by_number)
        if isinstance(which, pd.Series) and pd.api.types.is_bool_dtype(which):
            if not which.index.equals(self.games.index):
                raise InputError(Text("lab.replay.condition"))
            which = self.games[which]
        if isinstance(which, pd.DataFrame) and "game" in which:
            which = which["game"]
        if isinstance(which, str | pd.DataFrame) or not isinstance(which, Iterable):
            raise InputError(Text("lab.replay.selection", value=quote(which)))
        return list(dict.fromkeys(self._record(number).game for number in which))

    def _record(self, number: object) -> Record:
        number = whole_number(number, 0, LAST_GAME, Text("lab.a_number"))
        if number in self._by_number:
            return self._by_number[number]
        if not self.records:
            raise InputError(Text("lab.no_games"))
        first, last = self.records[0].game, self.records[-1].game
        key = "gaps" if first < number < last else "range"
        raise InputError(Text(f"lab.replay.{key}", number=number, first=first, last=last))

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[Game]:
        return self.replays()

    def __repr__(self) -> str:
        games = f"{len(self)}" if self.complete else f"{len(self)} out of {self.requested}"
        return f"<Study of {games} games: {', '.join(self.bots)}; seed {self.seed}; {self.rules!r}>"

    def _repr_png_(self) -> bytes | None:
        return self.summary()._repr_png_() if self.records else None
