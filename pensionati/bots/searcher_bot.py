"""The bot that plays its plans out in many guessed games."""

from dataclasses import dataclass, field
from functools import partial
from math import expm1
from random import Random
from statistics import fmean, pvariance

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.planning.draw_valuation import DrawValuation
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.playout import ROUNDS, Playout
from pensionati.bots.search.scorer import TurnPlan
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.checks import whole_number
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View

MOST_ITERATIONS = 1_000_000
_CANDIDATES = 5
_CLOSE = 0.3
"""A plan is a candidate if the scorer puts it within about this share of the best."""
_DOUBT = 0.04
"""How far out the scorer usually is about the gap between two plans, in chance of winning."""
_LEAST_GAMES = 8
_KEEN = 0.4
"""A rival keener than this is taken to be on the way home."""


def searcher(view: View, rng: Random, *, iterations: int = 800) -> Move:
    """Find a few good plans, and play each out in the same guessed games to see which wins most.

    It plays none when one plan is clearly best, or when the end is too far off for them to tell.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.
        iterations: The most games that it plays out for one decision.

    >>> from pensionati import Game
    >>> move = searcher(Game(seed=7).view(), Random(0), iterations=100)
    """
    iterations = whole_number(iterations, 0, MOST_ITERATIONS, "iterations")
    moves = moves_to_choose_from(view, rng)
    if len(moves) == 1:
        return moves[0]
    scorer = DrawValuation(view, rng)
    if not _end_is_near(scorer):
        return best_plans(scorer, rng)[0].moves[0]
    # The later moves of a turn have had their share of the search for the first.
    games = iterations // 2 if view.tiles_used else iterations
    return _best(scorer, _candidates(scorer, rng), games, rng).moves[0]


@dataclass
class _Candidate:
    plan: TurnPlan
    results: list[float] = field(default_factory=list)
    """What it won in each guessed game. All candidates play the same ones."""


def _end_is_near(scorer: Valuation) -> bool:
    win_chance = scorer.win_chance
    times = [time for keenness, time in win_chance.racing if keenness > _KEEN]
    if not scorer.waiting:
        times.append(win_chance.my_time)
    return win_chance.last_turn or min(times, default=ROUNDS) < ROUNDS - 1


def _candidates(scorer: Valuation, rng: Random) -> list[_Candidate]:
    """The best plans that differ in more than which of two like tiles they use."""
    plans = best_plans(scorer, rng, count=3 * _CANDIDATES, budget=60)
    tiles, distance = scorer.start.referee.tiles, scorer.travel.distance
    unlike: dict[object, TurnPlan] = {}
    for plan in plans:
        if plan.score >= plans[0].score - _CLOSE:
            hand, cell = plan.after.hands[scorer.me], plan.after.pawns[scorer.me]
            money = tuple(sorted(tiles[id].money for id in hand))
            unlike.setdefault((money, distance[cell], plan.victims), plan)
    return [_Candidate(plan) for plan in list(unlike.values())[:_CANDIDATES]]


def _best(scorer: Valuation, candidates: list[_Candidate], games: int, rng: Random) -> TurnPlan:
    """Sequential halving: the games are shared among stages that each drop the worse half."""
    if len({candidate.plan.moves[0] for candidate in candidates}) == 1:
        return candidates[0].plan
    dealer, playout = Dealer(scorer.hidden), Playout(scorer)
    stages = (len(candidates) - 1).bit_length()
    for _ in range(stages):
        each = games // stages // len(candidates)
        if each < _LEAST_GAMES:
            break
        for _ in range(each):
            guess, seed = dealer.deal(rng), rng.getrandbits(32)
            for candidate in candidates:
                moves, going = candidate.plan.moves, _going(scorer, candidate.plan)
                candidate.results.append(playout.result(guess, moves, going, seed))
        ranked = sorted(candidates, key=partial(_lead, other=candidates[0]), reverse=True)
        candidates = ranked[: (len(ranked) + 1) // 2]
    return candidates[0].plan


def _going(scorer: Valuation, plan: TurnPlan) -> bool:
    distance = scorer.travel.distance
    return (
        not scorer.waiting
        or distance[plan.after.pawns[scorer.me]] < distance[scorer.win_chance.here]
    )


def _lead(candidate: _Candidate, other: _Candidate) -> float:
    """How much more often one plan wins: the scorer's guess, corrected by the games played."""
    gaps = [a - b for a, b in zip(candidate.results, other.results, strict=True)]
    guess = max(fmean(other.results), _DOUBT) * expm1(candidate.plan.score - other.plan.score)
    # Games that all came out alike prove less than their variance of nothing would say.
    noise = (pvariance(gaps) + 1 / len(gaps)) / len(gaps)
    return guess + (fmean(gaps) - guess) * _DOUBT**2 / (_DOUBT**2 + noise)
