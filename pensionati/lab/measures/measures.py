"""Every measure, declared once. Summaries, verdicts and targets all read these.

A measure is named by its family, and by what it is about where there are several: ``rounds``,
``seat:0``, ``move:taxi``. A name that is not declared here is a designer's own.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.measures import observing
from pensionati.lab.measures.facts import GameFacts, recorded_facts
from pensionati.lab.measures.observing import Observation, Observations, measured_kinds
from pensionati.lab.measures.own import OwnMeasure, OwnValue
from pensionati.lab.studies.record import Record, actions_of
from pensionati.words import Text

__all__ = ["Observation", "measured_kinds"]

Range: TypeAlias = tuple[float | None, float | None]
"""The least and the most that is healthy. None is no limit."""


class Family(NamedTuple):
    """A measure, or several alike. Its words are in the catalogue, under its name."""

    name: str
    statistic: Literal["share", "average", "median"]
    observe: Callable[[GameFacts], Observations]
    healthy: Range | Callable[[int, int], Range] | None = None
    """None if it is not judged. A function is given the numbers of players and of sides."""
    example: Literal["usual", "highest", "lowest"] = "usual"
    """Which game illustrates it best. Its observation says at which move to look."""
    several: bool = False
    """Whether each of its measures is about something, such as a seat."""
    old_names: tuple[str, ...] = ()
    by_default: bool = True
    """False for one that a question takes only when it is asked for."""


def _near_even(players: int, _sides: int) -> Range:
    return 1 / players - 0.1, 1 / players + 0.1


DECLARED = {
    family.name: family
    for family in (
        Family("unfinished", "share", observing.unfinished, (None, 0.05), "highest"),
        Family("arrivals", "share", observing.arrivals, (0.95, None), "lowest", by_default=False),
        Family("rounds", "average", observing.rounds, (6, 14)),
        Family("median_rounds", "median", observing.rounds, (6, 14), by_default=False),
        Family("minutes", "average", observing.minutes, by_default=False),
        Family("arriver_wins", "share", observing.arriver_wins, lambda _, sides: (1 / sides, 0.9)),
        Family("winner_half_way", "share", observing.winner_half_way, (0.8, None), "lowest"),
        Family("bot", "share", observing.bot_wins, None, "highest", True),
        Family("seat", "share", observing.seat_wins, _near_even, "highest", True, ("seats",)),
        Family("colour", "share", observing.colour_wins, _near_even, "highest", True),
        Family("with_robbery", "share", observing.with_robbery, (2 / 3, None), "lowest"),
        Family("muggings", "average", observing.muggings),
        Family("early_victim", "share", observing.early_victim, lambda n, _: (0.5 / n, None)),
        Family("stuck", "share", observing.stuck, (None, 0.1), "highest"),
        Family("idle", "share", observing.idle, (None, 0.5)),
        Family("lead_changes", "average", observing.lead_changes, (1, None)),
        Family("move", "share", observing.moves, (1 / 3, None), "highest", True, ("moves",)),
        Family("tile", "share", observing.tiles, (0.05, None), several=True),
        Family("money", "average", observing.money, several=True),
    )
}
FAMILIES = tuple(name for name, family in DECLARED.items() if family.by_default)

UNAVOIDABLE = ("move:end", "move:yield", "move:alight")
"""Moves that nobody makes by choice. They are not judged, and the family leaves them out."""
_HEALTHY_APART: dict[str, Callable[[int, int], Range] | None] = {
    **dict.fromkeys(("bot:camper", "bot:racer"), lambda players, _: (None, 1 / players)),
    "bot:random": lambda players, _: (None, 0.5 / players),
    **dict.fromkeys(UNAVOIDABLE),
}


def family_of(measure: str) -> str:
    return measure.partition(":")[0]


def declaration(measure: str) -> Family | None:
    """None for a designer's own."""
    return DECLARED.get(family_of(measure))


def usual_range(measure: str, players: int, sides: int) -> Range | None:
    """What is healthy, or None if the measure is not judged."""
    family = declaration(measure)
    found = _HEALTHY_APART.get(measure, family.healthy if family else None)
    return found(players, sides) if callable(found) else found


def is_among(measure: str, names: Collection[str]) -> bool:
    """Whether some names of measures, or of whole families, take in this one."""
    return measure in names or (family_of(measure) in names and measure not in UNAVOIDABLE)


def in_order(measures: Iterable[str]) -> list[str]:
    """Each once: a designer's own first, and then as they are declared."""
    places = {name: at for at, name in enumerate(DECLARED)}
    return sorted(dict.fromkeys(measures), key=lambda it: places.get(family_of(it), -1))


def wording(key: str, measure: str, **values: object) -> Text:
    """A measure's ``label``, or how its figure is ``said``."""
    if not declaration(measure):
        return Text(f"verdict.{key}.own", about=str(measure), **values)
    family, _, about = measure.partition(":")
    return Text(f"verdict.{key}.{family}", about=about, **values)


def chosen_kinds(rules: Rules) -> list[str]:
    """The kinds of move that a player makes by choice."""
    return [kind for kind in measured_kinds(rules) if f"move:{kind}" not in UNAVOIDABLE]


def game_facts(record: Record, game: Game) -> GameFacts:
    rules = game.rules
    facts = recorded_facts(record, [*rules.referee.kinds], actions_of(rules), game.start.position)
    made = facts.moves or {}
    return facts._replace(game=game, moves={kind: made[kind] for kind in measured_kinds(rules)})


def observe_facts(facts: GameFacts) -> dict[str, Observation]:
    """Every declared measure that some facts settle."""
    return {
        f"{name}:{about}" if family.several else name: found
        for name, family in DECLARED.items()
        for about, found in family.observe(facts)
    }


def observe(record: Record, game: Game) -> dict[str, Observation]:
    """Every declared measure of a finished game."""
    return observe_facts(game_facts(record, game))


class Measured:
    """One game's observations, packed small, since a question may hold 200,000 of them."""

    __slots__ = ("_figures", "_names", "own")

    def __init__(self, record: Record, game: Game, own: Iterable[OwnMeasure] = ()) -> None:
        found = observe(record, game)
        self._names = "\n".join(found)
        self._figures = array("d")
        for part, whole, at in found.values():
            self._figures.extend((part, whole, at or 0))
        self.own: dict[str, OwnValue] = {it.fingerprint: it.value(game, record.game) for it in own}
        """What the designer's own measures gave, by fingerprint."""

    def plain(self) -> list[Any]:
        """The declared measures, as JSON can hold them."""
        return [self._names, self._figures.tolist()]

    @classmethod
    def from_plain(cls, plain: list[Any]) -> Measured:
        measured = cls.__new__(cls)
        measured._names, measured._figures, measured.own = plain[0], array("d", plain[1]), {}
        return measured

    def __iter__(self) -> Iterator[tuple[str, Observation]]:
        parts, wholes, ats = (self._figures[at::3] for at in range(3))
        for name, part, whole, at in zip(self._names.split("\n"), parts, wholes, ats, strict=True):
            yield name, Observation(part, whole, int(at) or None)
