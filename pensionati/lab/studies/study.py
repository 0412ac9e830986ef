"""The games of a playtest: their tables, and each one to replay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

import pandas as pd

from pensionati.bots import VERSION
from pensionati.engine.checks import whole_number
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath, write_atomic
from pensionati.files.kinds import check_target
from pensionati.lab.measures.naming import Measures
from pensionati.lab.people.figures import PeopleFigures, PeopleSource, figures_of
from pensionati.lab.running.plan import LAST_GAME, StudyPlan
from pensionati.lab.storage.export import format_export
from pensionati.lab.studies.record import Record, actions_of, replay
from pensionati.lab.studies.summary import Summary, summarise
from pensionati.lab.studies.tables import games_table, seats_table, tiles_table
from pensionati.words import InputError, Text, check_lang, quote

Selection: TypeAlias = "Iterable[int] | pd.DataFrame | pd.Series"


class Study:
    """The games that ``simulate`` played, as tables. Iterating over it replays each in turn.

    You do not make one yourself: ``simulate`` and ``read_study`` return it.

    >>> from pensionati import Rules, simulate
    >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
    >>> list(study.games.rounds), len(study.seats)
    ([1, 1, 1], 12)
    """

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
        bots_version: int | None = None,
        bot_fingerprints: Mapping[str, str] | None = None,
    ) -> None:
        self.rules = rules
        self.played = played or rules
        """The rules to describe. If a file is opened with other code, they keep the saved code."""
        self.bots = bots
        """The bots' names, as they were listed."""
        self.bots_version = bots_version
        """The ``bots.VERSION`` that played the games, or None if their file does not say."""
        self.bot_fingerprints = dict(bot_fingerprints or {})
        """The fingerprint of each bot of the user's own, by name."""
        self.seed = seed
        self.requested = requested
        """How many games were asked for. One that was stopped has fewer."""
        self.people = PeopleFigures()
        """The games that people played under its rules, if it was told of any, and their pace."""
        self.kinds, self.actions = kinds, actions
        self.records = tuple(sorted(records, key=lambda record: record.game))
        self._by_number = {record.game: record for record in self.records}

    @staticmethod
    def of(plan: StudyPlan, requested: int, records: Iterable[Record]) -> Study:
        """The study of some games that were played by a plan."""
        rules, versions = plan.rules, (VERSION, plan.bot_fingerprints)
        kinds, actions = tuple(rules.referee.kinds), actions_of(rules)
        return Study(
            rules, plan.names, plan.seed, requested, kinds, actions, records, None, *versions
        )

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

    def tell_of_people(self, people: PeopleFigures) -> None:
        self.people = people

    def summary(
        self, *, measures: Measures = None, people: PeopleSource | None = None, lang: str = "en"
    ) -> Summary:
        """The main rates and averages with their intervals. It shows itself as plots.

        Args:
            measures: More measures to show: names such as ``"idle"``, or your own functions of a
                finished game. The games are replayed for them.
            people: People's games of these rules, as ``read_playtests`` returns them, to show
                beside the bots'. By default, those in the journal that was open for the study.
            lang: The language of what it says, "en" or "it".

        >>> from pensionati import Rules, simulate
        >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
        >>> study.summary()["length"]["rounds"].value
        1.0
        >>> def nobody_home(game):
        ...     return game.result.arrived is None
        >>> study.summary(measures=[nobody_home])["nobody_home"].value
        1.0
        """
        beside = self.people if people is None else figures_of(people, self.played)
        return replace(summarise(self, lang, measures), people=beside)

    def export(self, path: AnyPath, *, table: str | None = None, lang: str = "en") -> None:
        """Write the tables for a spreadsheet.

        Args:
            path: An ``.xlsx`` workbook, or a ``.csv`` file.
            table: "summary", "games", "seats", "tiles" or "about". By default a workbook has them
                all, and a CSV file has "seats".
            lang: With ``"it"``, a CSV file has the semicolons and decimal commas that an Italian
                spreadsheet expects.

        >>> from pensionati import Rules, simulate
        >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
        >>> study.export("games.csv", table="games")
        """
        suffix = check_target(path, "export").suffix
        write_atomic(path, format_export(self, suffix, table, check_lang(lang)))

    def replay(self, number: int) -> Game:
        """A game at its end, with all its history. No bot is asked again.

        Args:
            number: Its number, as in the ``game`` column of the tables.

        >>> from pensionati import Rules, simulate
        >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
        >>> study.replay(2).result.reason
        'out_of_rounds'
        """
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

        Args:
            which: A list of their numbers, some rows of any of the tables, or a condition on
                ``games``. By default, all of them.

        >>> from pensionati import Rules, simulate
        >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
        >>> len(list(study.replays(study.games.rounds == 1)))
        3
        """
        return map(self.replay, self.numbers(which))

    def numbers(self, which: Selection | None = None) -> list[int]:
        """The numbers of some games, each once.

        Args:
            which: The games, as for ``replays``.

        >>> from pensionati import Rules, simulate
        >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
        >>> study.numbers(study.seats.head(5))
        [0, 1]
        """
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
