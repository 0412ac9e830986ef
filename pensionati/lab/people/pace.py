"""Length in minutes: from people's own pace once there is some, and until then an assumption."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from pensionati.lab.intervals import TAIL, Estimate, mean
from pensionati.lab.studies.describing import worded
from pensionati.words import Text, say

ASSUMED_SECONDS = 30
"""For one player's turn. It is a guess, and is always said to be one."""


def whole_phrase(found: Estimate, lang: str) -> str:
    """An estimate in whole minutes or seconds."""
    if math.isnan(found.value):
        return "?"
    if math.isnan(found.low):
        return say("people.pace.about", lang, n=max(1, round(found.value)))
    ends = {"low": math.floor(found.low), "high": math.ceil(found.high)}
    return say("lab.estimate", lang, value=round(found.value), **ends)


class Pace(NamedTuple):
    turns: Sequence[float] = ()
    """For each game that people timed, the seconds that a turn took."""

    @property
    def seconds(self) -> Estimate:
        if not self.turns:
            return Estimate(ASSUMED_SECONDS, math.nan, math.nan, 0, "count")
        return mean(self.turns, TAIL)

    def minutes(self, rounds: Estimate, players: float) -> Estimate:
        """How long so many rounds take. There is no interval unless the pace has one."""
        turn, turns = self.seconds, players / 60
        value = rounds.value * turn.value

        def reach(of_rounds: float, of_turn: float) -> float:
            return math.hypot(of_rounds * turn.value, of_turn * rounds.value)

        low = value - reach(rounds.value - rounds.low, turn.value - turn.low)
        more = rounds.high - rounds.value, turn.high - turn.value
        high = value + reach(*more) + math.prod(more)
        low = low if math.isnan(low) else max(0.0, low)
        return Estimate(value * turns, low * turns, high * turns, rounds.games, "count")

    def phrase(self, rounds: Estimate, players: float) -> Text:
        """ "about 20 minutes", or "20 (14–27) minutes"."""
        figure = worded(lambda lang: whole_phrase(self.minutes(rounds, players), lang))
        return Text("people.pace.minutes", figure=figure)

    def text(self) -> Text:
        """What the minutes rest on."""
        if not self.turns:
            return Text("people.pace.assumed", seconds=ASSUMED_SECONDS)
        seconds = worded(lambda lang: whole_phrase(self.seconds, lang))
        return Text("people.pace.measured", seconds=seconds, n=len(self.turns))
