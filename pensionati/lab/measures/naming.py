"""From what a designer gives, a name, an old name or a function, to a measure."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import TypeAlias, TypeVar

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS
from pensionati.engine.state.tiles import COLOURS
from pensionati.lab.measures.measures import DECLARED, measured_kinds
from pensionati.lab.measures.own import LONGEST_NAME, MeasureFunction, OwnMeasure, name_of
from pensionati.lab.studies.record import actions_of
from pensionati.words import InputError, Text, did_you_mean, quote

T = TypeVar("T")

MeasureLike: TypeAlias = str | MeasureFunction
Measures: TypeAlias = MeasureLike | Iterable[MeasureLike] | Mapping[str, MeasureFunction] | None

MOST_MEASURES = 50
_BOTS = ("planner", "racer", "camper", "random", "searcher", "trained")
_OLD_NAMES = {old: name for name, family in DECLARED.items() for old in family.old_names}
_OLD_NAMES |= {bot: f"bot:{bot}" for bot in _BOTS}


def current_name(name: T) -> T | str:
    """Today's name for an old one. Anything else comes back as it is."""
    return (
        _OLD_NAMES.get(name, name)
        if isinstance(name, str) and not isinstance(name, OwnMeasure)
        else name
    )


def key_for(given: object, known: Collection[str]) -> object:
    """Which of some results' measures is meant by a name, an old name or the function itself."""
    name = name_of(given) if callable(given) else given
    return name if isinstance(name, str) and name in known else current_name(name)


def measure_names(*rules: Rules, players: int = MAX_PLAYERS, bots: Iterable[str] = ()) -> list[str]:
    """Every single measure that games between bots can have under any of some rules."""
    each = rules or (Rules(),)
    about: dict[str, Iterable[object]] = {
        "bot": dict.fromkeys(bots) or _BOTS,
        "seat": range(players),
        "colour": COLOURS[:players],
        "money": COLOURS[:players],
        "move": dict.fromkeys(kind for it in each for kind in measured_kinds(it)),
        "tile": dict.fromkeys(action for it in each for action in actions_of(it)),
    }
    names: list[str] = []
    for name, family in DECLARED.items():
        names += [f"{name}:{it}" for it in about[name]] if family.several else [name]
    return [name for name in names if name != "minutes"]  # Only people's games take any.


def find_measure(
    given: object,
    *rules: Rules,
    players: int = MAX_PLAYERS,
    bots: Iterable[str] = (),
    families: bool = False,
) -> str:
    """A measure's name, for a ``SampleOrder``. That of a function carries the function.

    With ``families``, the name of a whole family such as ``seat`` will do too.

    >>> find_measure("camper"), find_measure("seats", families=True)
    ('bot:camper', 'seat')
    """
    if isinstance(given, OwnMeasure):
        return given
    if callable(given):
        return own_measure(given, name_of(given))
    if not isinstance(given, str):
        raise InputError(Text("measure.error.neither", value=quote(given)))
    name, known = current_name(given.strip()), measure_names(*rules, players=players, bots=bots)
    members = [it for it in known if it.startswith(f"{name}:")]
    if name in known or (families and members):
        return name
    if members:
        raise InputError(Text("measure.error.family", name=name, names=members))
    hint = did_you_mean(given, known)
    raise InputError(Text("measure.error.unknown", name=quote(given), hint=hint))


def find_measures(
    given: object, *rules: Rules, players: int = MAX_PLAYERS, bots: Iterable[str] = ()
) -> tuple[str, ...]:
    """As ``find_measure``, for none, one, a list, or functions by name. Families will do."""
    if given is None:
        return ()
    if isinstance(given, Mapping):
        given = (own_measure(function, name) for name, function in given.items())
    elif isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    listed, bots = list(islice(given, MOST_MEASURES + 1)), tuple(bots)
    if len(listed) > MOST_MEASURES:
        raise InputError(Text("measure.error.too_many", limit=MOST_MEASURES))
    found: dict[str, str] = {}
    for item in listed:
        measure = find_measure(item, *rules, players=players, bots=bots, families=True)
        first = found.setdefault(measure, measure)
        if getattr(first, "fingerprint", None) != getattr(measure, "fingerprint", None):
            raise InputError(Text("measure.error.twice", name=str(measure)))
    return tuple(found.values())


def own_measure(function: object, name: object) -> OwnMeasure:
    if not callable(function):
        raise InputError(Text("measure.error.no_function", name=quote(name), value=quote(function)))
    plain = isinstance(name, str) and name.isprintable() and ":" not in name
    if not (plain and isinstance(name, str) and 0 < len(name.strip()) <= LONGEST_NAME):
        raise InputError(Text("measure.error.name", name=quote(name), limit=LONGEST_NAME))
    if name.strip() in DECLARED:
        raise InputError(Text("measure.error.taken", name=name.strip()))
    return OwnMeasure.of(function, name.strip())
