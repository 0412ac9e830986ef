"""People's games, reduced to the measures that the bots' games have."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, runtime_checkable

from pensionati.engine.rules.rules import Rules
from pensionati.lab.intervals import TAIL, Bounds, Estimate, mean
from pensionati.lab.measures.columns import Columns, columns_of
from pensionati.lab.measures.observing import Observation
from pensionati.lab.people.pace import Pace
from pensionati.words import InputError, Text, quote

MONEY = "money:mean"
"""A player's money at the count. People need not take the colours that bots do."""
BESIDE_BOTS = ("rounds", "minutes", "muggings", "arriver_wins", "seat:0", "unfinished")
"""What a summary or a comparison tells of people's games."""
SCALE = Bounds(1, 5)
"""The lowest and the highest rating."""


class ObservedGame(NamedTuple):
    players: int | None
    measures: Mapping[str, Sequence[float]]
    """The part and the whole of each measure that the game settles."""
    ratings: Mapping[str, float]
    """The mean of each rating, since the players of one game do not judge it independently."""
    apart: str | None = None
    """Why it is not set beside the bots: a key under ``people.apart`` in the catalogue."""
    saw_all: bool = False


@dataclass(frozen=True)
class PeopleFigures:
    by_rules: Mapping[str, Sequence[ObservedGame]] = field(default_factory=dict)
    """The games of each set of rules, by its fingerprint."""
    pace: Pace = field(default_factory=Pace)

    def games(self, rules: Rules) -> Sequence[ObservedGame]:
        return self.by_rules.get(rules.fingerprint, ())

    def under(self, rules: Rules, players: int | None = None) -> Columns:
        """The games that can be set beside the bots', with so many players or with any number."""
        games = [it for it in self.games(rules) if not it.apart and players in (None, it.players)]
        return columns_for(games, rules)

    def __or__(self, other: PeopleFigures) -> PeopleFigures:
        games = dict(self.by_rules)
        for rules, more in other.by_rules.items():
            games[rules] = [*games.get(rules, ()), *more]
        return PeopleFigures(games, Pace([*self.pace.turns, *other.pace.turns]))

    def plain(self) -> dict[str, Any]:
        games = {rules: [it._asdict() for it in of] for rules, of in self.by_rules.items()}
        return {"games": games, "turns": list(self.pace.turns)}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> PeopleFigures:
        games = {rules: [ObservedGame(**it) for it in of] for rules, of in plain["games"].items()}
        return cls(games, Pace([float(seconds) for seconds in plain["turns"]]))


@runtime_checkable
class PeopleSource(Protocol):
    """What ``read_playtests`` returns, of which the lab knows no more than this."""

    def figures_under(self, rules: Rules) -> PeopleFigures: ...


def figures_of(people: object, rules: Rules) -> PeopleFigures:
    """The figures of some games that a user says were played under these rules."""
    if people is None:
        return PeopleFigures()
    if not isinstance(people, PeopleSource):
        raise InputError(Text("people.not_playtests", value=quote(people)))
    return people.figures_under(rules)


def columns_for(games: Sequence[ObservedGame], rules: Rules) -> Columns:
    seen = [{name: Observation(it[0], it[1]) for name, it in of.measures.items()} for of in games]
    return Columns(columns_of(seen), len(seen), rules.max_rounds)


def ratings(games: Iterable[Mapping[str, float]]) -> dict[str, Estimate]:
    """Each rating's mean over games. One game leaves nearly the whole scale possible."""
    given: dict[str, list[float]] = {}
    for game in games:
        for name, mark in game.items():
            given.setdefault(name, []).append(mark)
    return {name: mean(marks, TAIL, SCALE) for name, marks in given.items()}
