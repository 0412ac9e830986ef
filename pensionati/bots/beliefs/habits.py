"""What the log says about how each rival plays."""

from __future__ import annotations

from math import exp
from typing import NamedTuple

from pensionati.bots.planning.estimates import Estimates
from pensionati.engine.state.tiles import Tile
from pensionati.engine.state.view import View

_ROUNDS = 5
"""How far back a player remembers."""
_WASTE = 0.3
"""How fast a name for thrift is lost by spending tiles that are richer than average."""
_PURPOSEFUL_PACE = 0.8
"""The share of a racer's pace that shows that a rival means it."""
_KEEN_AT_FIRST = 0.2
_KEEN_WHEN_IDLE = 0.02


class Habit(NamedTuple):
    thrift: float
    """From 0, for a rival who spends rich tiles as freely as poor ones, to 1."""
    keenness: float
    """The chance that they mean to go home."""


def habits(view: View, estimates: Estimates) -> dict[str, Habit]:
    """Each rival's habits, from the last few rounds. With no log they are taken to be sensible."""
    money, distance = estimates.money, estimates.travel.distance
    rivals = [colour for colour in view.players if colour != view.colour]
    was = dict(view.pawns)
    spent: dict[str | None, list[int]] = {colour: [] for colour in view.players}
    strays = dict.fromkeys(view.players, 0)
    # Everyone pays for a mugging or a cane, so those say nothing of thrift.
    forced = estimates.mugs | estimates.canes
    turns = 0
    for seen in reversed(view.log):
        for kind, who, tile, cells, _ in reversed(seen.events):
            if kind == "turn":
                turns += 1
            elif kind == "went" and who:
                was[who] = cells[0]
                strays[who] += distance[cells[-1]] > distance[cells[0]]
            elif kind == "spent" and isinstance(tile, Tile) and tile.id not in forced:
                spent[who].append(money[tile.id])
        if turns >= _ROUNDS * len(view.players):
            break
    rounds, scale = turns / len(view.players), estimates.scale

    def habit(rival: str) -> Habit:
        waste = sum([max(0, amount - estimates.mean) for amount in spent[rival]]) / scale
        # Someone who wanders away from home is not counting their money either.
        waste += strays[rival] ** 2
        gained = distance[was[rival]] - distance[view.pawns[rival]]
        trust = _KEEN_AT_FIRST / view.round
        keenness = (trust + gained / (estimates.travel.pace * _PURPOSEFUL_PACE)) / (
            1 + 0.7 * rounds
        )
        return Habit(exp(-_WASTE * waste), min(0.95, max(_KEEN_WHEN_IDLE, keenness)))

    return {rival: habit(rival) for rival in rivals}
