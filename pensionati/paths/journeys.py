"""Where the pawns went and where they were mugged, from the events that every seat saw."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import networkx as nx

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.paths.source import Source, position_of
from pensionati.town.tables import Town

EventOrRecord = tuple[str, str | None, Any, tuple[str, ...], Any]
"""An event or the engine's record of one: they differ only in the tile, which is not read."""


class Leg(NamedTuple):
    """One stretch of a pawn's trail."""

    how: str
    """``walk``, ``light``, ``taxi``, ``bus``, ``alight``, ``carried``, or a house rule's word."""
    cells: tuple[str, ...]
    """Its way, both ends included. Each cell is beside the last, or across a street from it."""
    entry: int
    """The entry of history in which it began, counted from 1."""


class Mugging(NamedTuple):
    mugger: str
    victim: str
    square: str
    parried: bool | None
    """None while the victim has yet to answer, or if a house rule settled it some other way."""
    entry: int


def trails(source: Source) -> dict[str, list[Leg]]:
    """Where each pawn went, from the start of the game to its present point.

    A pawn that an edit of the position set down elsewhere leaves a gap between two legs. A
    way that a question held up, and that then went on, is one leg.

    Args:
        source: A game, or one seat's view of it.

    >>> game = Game(seed=7)
    >>> _ = game.stage(to_move="red", hands={"red": [1]})
    >>> _ = game.play("walk #1 c2")
    >>> trails(game)["red"]
    [Leg(how='walk', cells=('b2', 'c2'), entry=2)]
    """
    found: dict[str, list[Leg]] = {colour: [] for colour in position_of(source).players}
    held_up: set[str | None] = set()
    for entry, (rules, events) in enumerate(_events_by_entry(source), 1):
        for event in events:
            kind, who = event[0], event[1]
            if kind in ("went", "carried"):
                for colour, leg in legs(rules.town, [event], entry):
                    _add_leg(found[colour], leg, goes_on=colour in held_up)
                held_up.discard(who)
            elif kind == "held_up":
                held_up.add(who)
            elif held_up and kind in ("turn", "spent", "pushed"):
                # The pawn was stopped, since its player has gone on to something else.
                held_up -= held_up if kind == "turn" else {who}
    return found


def _add_leg(trail: list[Leg], leg: Leg, *, goes_on: bool) -> None:
    if goes_on and trail and (trail[-1].how, trail[-1].cells[-1]) == (leg.how, leg.cells[0]):
        trail[-1] = trail[-1]._replace(cells=trail[-1].cells + leg.cells[1:])
    else:
        trail.append(leg)


def legs(town: Town, events: Iterable[EventOrRecord], entry: int = 0) -> Iterator[tuple[str, Leg]]:
    """The stretches that pawns covered in one decision, each with its pawn's colour."""
    for kind, who, _, cells, detail in events:
        if who and kind in ("went", "carried"):
            how = detail if kind == "went" else kind
            for way in _unbroken(town, cells):
                yield who, Leg(how, way, entry)


def muggings(source: Source) -> list[Mugging]:
    """Every attack so far, in order."""
    found: list[Mugging] = []
    unsettled = False
    for entry, (_, events) in enumerate(_events_by_entry(source), 1):
        for kind, who, _, cells, detail in events:
            if kind == "attacked" and who:
                found.append(Mugging(who, detail, cells[0], None, entry))
                unsettled = True
            elif kind == "turn":
                unsettled = False
            elif kind in ("parried", "lost") and unsettled:
                last = found[-1]
                if last.parried is None and last.victim == who and last.entry < entry:
                    found[-1] = last._replace(parried=kind == "parried")
    return found


def _events_by_entry(source: Source) -> list[tuple[Rules, Sequence[EventOrRecord]]]:
    if isinstance(source, Game):
        return [(entry.position.rules, entry.records) for entry in source.history]
    return [(seen.rules, seen.events) for seen in source.log]


def _unbroken(town: Town, cells: Sequence[str]) -> list[tuple[str, ...]]:
    """A way with its jumps filled in: by road where a swap carried a rider, and otherwise by any
    squares and streets. Where nothing joins two cells, the way breaks in two."""
    cells = [cell for cell, _ in groupby(cells)]
    ways = [cells[:1]]
    for one, to in pairwise(cells):
        if to in town.graph[one] or to in town.exits.get(one, ()):
            ways[-1].append(to)
        elif between := _between(town, one, to):
            ways[-1] += between[1:]
        else:
            ways.append([to])
    return [tuple(way) for way in ways if len(way) > 1]


def _between(town: Town, one: str, to: str) -> list[str] | None:
    for allowed in (town.streets, (*town.streets, *town.sidewalks, one, to)):
        try:
            return list(nx.shortest_path(town.graph.subgraph(allowed), one, to))
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            continue
    return None
