"""Choosing among a few ways to play a turn, by first sight and by how they do in guessed games."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from pensionati.bots.search.trial_games import TrialGames
from pensionati.bots.training.network import chance_of

if TYPE_CHECKING:
    from pensionati.bots.search.whole_turns import JudgedTurn
    from pensionati.bots.training.inputs import Observer
    from pensionati.engine.moves.kind import Move

# These are chances of winning. They were measured in games of the balanced rules.
_DOUBT = 0.025
"""How far out the network usually is about the gap between two turns."""
_NOISE = 0.1
"""How far out one guessed game usually is about it."""
_BORNE_OUT = 0.6
"""The share of its lead over the usual turn that the best-looking of many turns out to have."""
_MARGIN = 0.002
"""What another turn must gain for the trained bot's own to be given up."""
_HOPELESS = 1.0
"""A turn is dropped when it trails by so many times the doubt that is left."""
_MOVES_A_RUNNER = 40
"""The budget allows one turn into the race for so many moves."""
_FEWEST, _MOST = 3, 6
_COUNTS = 48
"""The guesses in which the engine counts the money for a turn that ends the game."""
_COUNT_BELIEVED = 0.3
"""Their say beside the network's. The count is exact, but the hands in it are only guesses."""


@dataclass(eq=False)
class _Runner:
    turn: JudgedTurn
    worth: float
    """At first sight."""
    results: list[float] = field(default_factory=list)
    """What it came to in each guessed game. All the runners play the same ones."""


def raced(
    turns: Sequence[JudgedTurn], observer: Observer, games: TrialGames, budget: int, rng: Random
) -> Move:
    """The first move of the best turn. The first of ``turns`` is the trained bot's own."""
    runners = _at_first_sight(turns)
    _count(runners, games, rng)
    size = max(_FEWEST, min(_MOST, budget // _MOVES_A_RUNNER))
    runners = _in_doubt(_unlike(runners, observer))[:size]
    while len(runners) > 1 and games.moves_made < budget:
        going_on = [it for it in runners if not it.turn.ends_game]
        if not going_on:
            break
        worths = iter(games.worths([it.turn.moves for it in going_on], rng))
        for runner in runners:
            runner.results.append(runner.worth if runner.turn.ends_game else next(worths))
        runners = _in_doubt(runners)
    return runners[0].turn.moves[0]


def _at_first_sight(turns: Sequence[JudgedTurn]) -> list[_Runner]:
    usual, *others = chance_of(np.array([turn.score for turn in turns])).tolist()
    worths = [usual, *(min(it, usual + _BORNE_OUT * (it - usual)) - _MARGIN for it in others)]
    return [_Runner(turn, worth) for turn, worth in zip(turns, worths, strict=True)]


def _count(runners: Sequence[_Runner], games: TrialGames, rng: Random) -> None:
    if ending := [it for it in runners if it.turn.ends_game]:
        counts = games.counts([it.turn.moves for it in ending], _COUNTS, rng)
        for runner, won in zip(ending, counts, strict=True):
            runner.worth = runner.worth + _COUNT_BELIEVED * (won - runner.worth)


def _unlike(runners: Sequence[_Runner], observer: Observer) -> list[_Runner]:
    """The best first. Only the best is joined by one that differs from it just in the traffic."""
    me, alike, kept = observer.me, dict[object, list[object]](), []
    for runner in sorted(runners, key=lambda it: -it.worth):
        end = runner.turn.end
        hand = sum(map(observer.tables.back.__getitem__, end.hands[me]))
        streets = alike.setdefault((end.pawns[me], hand, end.phase, end.to_move), [])
        if (street := (observer.traffic_of(end.street), end.memory)) not in streets:
            if len(streets) < (2 if streets is next(iter(alike.values())) else 1):
                kept.append(runner)
            streets.append(street)
    return kept


def _in_doubt(runners: Sequence[_Runner]) -> list[_Runner]:
    """The best runner, and then the others that might yet overtake it."""
    best, *others = sorted(runners, key=lambda it: -_lead(it, runners[0])[0])
    leads = {it: _lead(it, best) for it in others}
    return [best, *(it for it, (lead, doubt) in leads.items() if lead > -_HOPELESS * doubt)]


def _lead(runner: _Runner, other: _Runner) -> tuple[float, float]:
    """How much better one turn is, by first sight and the games, and the doubt about that."""
    guess = runner.worth - other.worth
    gaps = [a - b for a, b in zip(runner.results, other.results, strict=True)]
    if not gaps:
        return guess, _DOUBT
    # A few games that came out alike prove little, so the usual noise counts as two more.
    seen, games = fmean(gaps), len(gaps)
    noise = (fsum((gap - guess) ** 2 for gap in gaps) + 2 * _NOISE**2) / (games + 2)
    trust = _DOUBT**2 / (_DOUBT**2 + noise / games)
    return guess + (seen - guess) * trust, _DOUBT * sqrt(1 - trust)
