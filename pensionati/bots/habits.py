"""What the log says about how each rival plays."""

from __future__ import annotations

from typing import NamedTuple

from pensionati.bots.survey import Survey
from pensionati.engine.tiles import Tile
from pensionati.engine.view import View

_ROUNDS = 5
"""How far back a player remembers."""
_KEEN_AT_FIRST = 0.2
_KEEN_WHEN_IDLE = 0.02


class Habit(NamedTuple):
    thrift: float
    """From 0, for a rival who spends rich tiles as freely as poor ones, to 1."""
    keenness: float
    """The chance that they mean to go home."""


def habits(view: View, survey: Survey) -> dict[str, Habit]:
    """Each rival's habits, from the last few rounds. With no log they are taken to be sensible."""
    money, effort = survey.money, survey.travel.effort
    rivals = [colour for colour in view.players if colour != view.colour]
    was = dict(view.pawns)
    spent: dict[str | None, list[int]] = {colour: [] for colour in view.players}
    turns = 0
    for seen in reversed(view.log):
        for kind, who, tile, cells, _ in reversed(seen.events):
            if kind == "turn":
                turns += 1
            elif kind == "went" and who:
                was[who] = cells[0]
            elif kind == "spent" and isinstance(tile, Tile):
                # Everyone pays for a mugging or a cane, so those say nothing of thrift.
                if tile.id not in survey.mugs and tile.id not in survey.canes:
                    spent[who].append(money[tile.id])
        if turns >= _ROUNDS * len(view.players):
            break
    rounds = turns / len(view.players)

    def habit(rival: str) -> Habit:
        rich = sum(amount > survey.mean for amount in spent[rival])
        gained = effort[was[rival]] - effort[view.pawns[rival]]
        trust = _KEEN_AT_FIRST / view.round
        keenness = (trust + gained / survey.travel.pace) / (1 + 0.7 * rounds)
        return Habit(0.6**rich, min(0.95, max(_KEEN_WHEN_IDLE, keenness)))

    return {rival: habit(rival) for rival in rivals}
