"""The bot that plays its best moves on in many guessed games."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from statistics import fmean, pvariance
from typing import TYPE_CHECKING

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.engine.checks import whole_number
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.bots.search.trial_games import TrialGames
    from pensionati.bots.training.player import Player
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.view import View

MOST_ITERATIONS = 1_000_000
_CANDIDATES = 4
_DOUBT = 0.025
"""How far out the trained bot usually is about the gap between two moves, in chance of winning."""
_CLOSE = 2 * _DOUBT
_BATCH = 4
_HOPELESS = 1.0
"""A candidate is dropped when it trails by so many times the doubt that is left."""


def searcher(
    view: View, rng: Random, *, iterations: int = 800, judge: Player | None = None
) -> Move:
    """Look through the turn as the trained bot judges it, and play the best moves a round on.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.
        iterations: About the most moves that it makes in guessed games for one decision.
        judge: The bot from ``train_bot`` that plays and judges those games. By default, the
            weights that the kit ships.

    >>> from pensionati import Game
    >>> move = searcher(Game(seed=7).view(), Random(0), iterations=100)
    """
    # NumPy is loaded only now, so that workers with other bots start quickly.
    from pensionati.bots.search.trial_games import TrialGames
    from pensionati.bots.training.player import Player, observer_of, starting_player
    from pensionati.bots.training.urges import haste

    iterations = whole_number(iterations, 0, MOST_ITERATIONS, "iterations")
    if not isinstance(judge := starting_player() if judge is None else judge, Player):
        raise InputError(Text("training.not_a_judge", value=quote(judge)))
    moves = moves_to_choose_from(view, rng)
    if len(moves) == 1 or haste(observer := observer_of(view)):
        return judge(view, rng)
    candidates = _candidates(view, replace(judge, follows=_CANDIDATES).best_values(observer, moves))
    if len(candidates) > 1 and iterations:
        candidates = _raced(
            candidates, TrialGames(judge.network_for(observer), view), iterations, rng
        )
    return candidates[0].move


@dataclass
class _Candidate:
    move: Move
    worth: float
    """At first sight."""
    results: list[float] = field(default_factory=list)
    """What it came to in each guessed game. All candidates play the same ones."""


def _candidates(view: View, worths: dict[Move, float]) -> list[_Candidate]:
    """The best moves, less those that differ from a better one only in how the traffic shifts."""
    referee, best = view.rules.referee, max(worths.values())
    unlike: dict[object, _Candidate] = {}
    for move, worth in worths.items():
        if worth >= best - _CLOSE:
            spent = [referee.tiles[id] for id in move.tiles]
            where = () if move.kind in referee.traffic else move.words[-1:]
            key = move.kind, where, *((tile.action, tile.money) for tile in spent)
            unlike.setdefault(key, _Candidate(move, worth))
    return list(unlike.values())[:_CANDIDATES]


def _raced(
    candidates: list[_Candidate], games: TrialGames, iterations: int, rng: Random
) -> list[_Candidate]:
    """Those that are still in doubt when the moves run out, with the best first."""
    while len(candidates) > 1 and games.moves_made < iterations:
        worths = games.worths([candidate.move for candidate in candidates], rng)
        for candidate, worth in zip(candidates, worths, strict=True):
            candidate.results.append(worth)
        if len(candidates[0].results) % _BATCH == 0:
            best, *others = sorted(
                candidates, key=partial(_lead, other=candidates[0]), reverse=True
            )
            leads = (_lead(it, best) for it in others)
            candidates = [best] + [
                it
                for it, (lead, doubt) in zip(others, leads, strict=True)
                if lead > -_HOPELESS * doubt
            ]
    return sorted(candidates, key=partial(_lead, other=candidates[0]), reverse=True)


def _lead(candidate: _Candidate, other: _Candidate) -> tuple[float, float]:
    """How much better one move is, by first sight and the games, and the doubt about that."""
    gaps = [a - b for a, b in zip(candidate.results, other.results, strict=True)]
    guess = candidate.worth - other.worth
    # A few games that came out alike prove less than their variance would say.
    noise = (pvariance(gaps) + 0.02 / len(gaps)) / len(gaps)
    trust = _DOUBT**2 / (_DOUBT**2 + noise)
    return guess + (fmean(gaps) - guess) * trust, _DOUBT * (1 - trust) ** 0.5
