"""How strong the bots are: long matches of four players, under the rules as written."""

from itertools import combinations_with_replacement
from random import Random

import pandas as pd
from joblib import Parallel, delayed

from pensionati import Game, Rules, Study, bots
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.endgame import chance_at_the_count
from pensionati.lab.intervals import share
from pensionati.lab.search.scorecard import ask_targets
from scripts.findings.runner import StudyRunner

RULES = Rules()
SEED = 2026
"""No bot was tuned on these games."""
GAMES, SEARCHER_GAMES = 480, 200
PLANNERS = ("planner",) * 3
CHANCES = {"under 25%": (0, 0.25), "25–50%": (0.25, 0.5), "50% or more": (0.5, 2), "any": (0, 2)}


def matches(runner: StudyRunner) -> pd.DataFrame:
    """One planner against each mix of the simple bots, and each other bot among planners."""
    mixes = combinations_with_replacement(("random", "racer", "camper"), 3)
    line_ups = [("planner", rivals) for rivals in mixes]
    line_ups += [(bot, PLANNERS) for bot in ("racer", "camper", "searcher")]
    rows = []
    for bot, rivals in line_ups:
        study = _play(runner, [bot, *rivals], SEARCHER_GAMES if bot == "searcher" else GAMES)
        wins = study.seats.share[study.seats.bot == bot]
        about = {"bot": bot, "rivals": " ".join(rivals), "games": len(study)}
        rows.append(about | _wins(wins) | {"median_rounds": study.games.rounds.median()})
    return _table(rows)


def doorstep(runner: StudyRunner) -> pd.DataFrame:
    """What is left of the planner's trouble with campers when it is spared the whole walk."""
    rows, games = [], runner.size(GAMES)
    for rivals in (("camper",) * 3, ("random", "camper", "camper")):
        wins = Parallel(runner.jobs)(delayed(_from_the_door)(rivals, at) for at in range(games))
        rows.append({"rivals": " ".join(rivals), "games": games} | _wins(wins))
    return _table(rows)


def arrivals(runner: StudyRunner) -> pd.DataFrame:
    """Whether a planner who goes home knows its chances: what it expected, and what it got."""
    games = _play(runner, ["planner"] * 4, GAMES)
    last_steps = [_last_step(game) for game in games if game.result.arrived is not None]
    rows = []
    for name, (low, high) in CHANCES.items():
        if band := [step for step in last_steps if low <= step[0] < high]:
            expected, won, by_a_tie = zip(*band, strict=True)
            about = {"chance": name, "games": len(band), "expected": sum(expected) / len(band)}
            rows.append(about | _wins(won) | _wins(by_a_tie, "tie_"))
    return _table(rows)


def _play(runner: StudyRunner, seated: list[str], games: int) -> Study:
    asked = ask_targets(RULES, {"rounds": (0, None)}, seated, games=games, seed=SEED)
    ((key, order),) = runner.play(asked).orders.items()
    return Study.of(order.plan, order.games, asked.records(key))


def _wins(shares, prefix: str = "") -> dict[str, float]:
    found = share(shares)
    return {f"{prefix}wins": found.value, f"{prefix}low": found.low, f"{prefix}high": found.high}


def _table(rows: list[dict]) -> pd.DataFrame:
    return pd.DataFrame({"bots_version": bots.VERSION} | row for row in rows)


def _last_step(game: Game) -> tuple[float, bool, bool]:
    """The chance that the arriver gave itself, whether it won, and whether it did so by a tie."""
    result, rng = game.result, Random(0)
    step = next(entry for entry in game.history if entry.position.arrived)
    game.go_to(step.parent)
    dealer = Dealer(Valuation(game.view(), rng).hidden)
    expected = chance_at_the_count([dealer.hands_only(rng) for _ in range(200)], [step.move], 0)
    won = result.arrived in result.winners
    return expected, won, won and result.money[result.arrived] < max(result.money.values())


def _from_the_door(rivals: tuple[str, ...], number: int) -> float:
    seed = SEED * 10**6 + number
    game, rng = Game(RULES, players=4, seed=seed), Random(seed)
    order = game.players[number % 4 :] + game.players[: number % 4]
    seats, me = dict(zip(order, ("planner", *rivals), strict=True)), order[0]
    estimates = estimates_of(game.entry.position, me)
    distance, exposure = estimates.travel.distance, estimates.exposure
    door = min(RULES.town.sidewalks, key=lambda cell: (distance[cell], exposure[cell]))
    game.stage(pawns={me: door})
    while not game.result:
        game.play(bots.BOTS[seats[game.to_move]](game.view(), rng))
    return (me in game.result.winners) / max(1, len(game.result.winners))
