"""What a record says of itself, so that a list of records opens no study or result."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pensionati.files.text.json_checks import array, bad, caption, integer, string, table
from pensionati.words import Text, Wording, as_text, in_every_language

MEASURES = {
    "rounds": "count",
    "unfinished": "share",
    "arriver_wins": "share",
    "seat:0": "share",
    "muggings": "count",
}
"""The few figures by which versions are listed side by side, each with its unit."""

_TONES = ("problem", "fine", "undecided", "changed", "same", "plain", "better", "worse")
_COUNTS = range(10**9)


class Said(NamedTuple):
    text: Text
    tone: str = "plain"


class MainFigures(NamedTuple):
    """What some bots made of one set of rules."""

    fingerprint: str
    bots: tuple[str, ...]
    bots_version: int | None
    games: int
    values: dict[str, tuple[float, float, float, int]]
    """By measure: its value, the ends of its 95% interval, and the games that it rests on."""


class Facts(NamedTuple):
    title: Text
    lines: tuple[Said, ...] = ()
    figures: tuple[MainFigures, ...] = ()
    baseline: str | None = None
    """For a comparison, the fingerprint of the rules that the others were set against."""


def facts_as_data(
    title: Wording, lines: Iterable[Said] = (), figures: Iterable[MainFigures] = ()
) -> dict[str, Any]:
    return {
        "title": in_every_language(title),
        "lines": [[line.tone, in_every_language(line.text)] for line in lines],
        "figures": [it._asdict() for it in figures],
    }


def read_facts(data: Mapping[str, Any], kind: str) -> Facts:
    """A kind of record from a later release is still listed, by its title."""
    title = caption(data["title"], "title") if "title" in data else as_text(kind)
    lines = (array(line, "lines", 2, 2) for line in array(data.get("lines", []), "lines"))
    said = tuple(
        Said(caption(words, "lines"), tone if tone in _TONES else "plain") for tone, words in lines
    )
    figures = tuple(map(_figures, array(data.get("figures", []), "figures")))
    baseline = string(data["baseline"], "baseline") if "baseline" in data else None
    return Facts(title, said, figures, baseline)


def _figures(value: object) -> MainFigures:
    data = table(value, "figures", MainFigures._fields, None)
    values = table(data["values"], "values", (), None)
    version = data["bots_version"]
    return MainFigures(
        string(data["fingerprint"], "fingerprint"),
        tuple(string(bot, "bots") for bot in array(data["bots"], "bots", 1)),
        None if version is None else integer(version, "bots_version", _COUNTS),
        integer(data["games"], "games", _COUNTS),
        {name: _estimate(values[name], name) for name in MEASURES if name in values},
    )


def _estimate(value: object, place: str) -> tuple[float, float, float, int]:
    *numbers, games = array(value, place, 4, 4)
    if not all(type(x) in (int, float) and abs(x) < 1e18 and math.isfinite(x) for x in numbers):
        raise bad(place, value)
    return numbers[0], numbers[1], numbers[2], integer(games, place, _COUNTS)
