"""Trials of the verdicts where the truth is known. ``python -m scripts.findings`` runs them.

The bot is a cheap one and the town a small one, since it is the statistics that are on trial.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import pandas as pd
from joblib import Parallel, delayed

from pensionati import HouseRule, Move, Rules, health_check, make_town
from pensionati.engine.state.view import View
from pensionati.lab.intervals import TAIL
from pensionati.lab.measures.findings import Difference
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.comparison import MEASURES, Comparison
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import make_plan
from pensionati.variants.decks import changed

RUNS, GAMES, PLAYERS = 200, 60, 3
FLAW_RUNS, FLAW_GAMES = 5, 200
RED_BONUS = 60

SMALL = Rules(board=make_town(3, 2), max_rounds=20)


def stroller(view: View, rng: Random) -> Move:
    """Mostly the move that gets nearest home. Otherwise a random kind of move."""
    far = view.rules.town.distance_home
    kinds: dict[str, list[Move]] = {}
    for move in view.legal_moves():
        kinds.setdefault(move.kind, []).append(move)
    going = [move for kind in ("walk", "light", "taxi") for move in kinds.get(kind, ())]
    best = min(going, key=lambda move: far.get(move.words[-1], 99), default=None)
    if best and far.get(best.words[-1], 99) < far.get(view.pawns[view.colour], 99):
        return best
    others = [kind for kind in kinds if kind not in ("walk", "light", "taxi", "end")]
    return rng.choice(kinds[rng.choice(others or list(kinds))])


def stroller_again(view: View, rng: Random) -> Move:
    """The same player with other luck, so that games on one deal differ and nothing else does."""
    rng.random()
    return stroller(view, rng)


@dataclass(frozen=True)
class RedIsRich(HouseRule):
    """Red has more money at the count."""

    def money(self, position, colour, money):
        return money + RED_BONUS * (colour == "red")


def _with(field: str, old: str, new: str) -> Rules:
    tiles = [tile for tile in SMALL.deck if getattr(tile, field) == old]
    return SMALL.replace(deck=changed(SMALL.deck, tiles, field, new))


FLAWS = {
    "a favoured colour": (SMALL.replace(house_rules=[RedIsRich()]), "colour:red"),
    # With no police car to move, a police tile is good for nothing.
    "a useless tile": (_with("vehicle", "police", "car"), "tile:police"),
    # Only a walk can enter the home.
    "an unreachable end": (_with("action", "walk", "light"), "unfinished"),
}


def false_alarms(run: int, games: int = GAMES) -> list[tuple[str, int, bool]]:
    """Whether the same rules seem to differ from themselves: on other seeds, and on the same."""
    line_ups = {
        (0, "a"): (stroller, 2 * run),
        "itself on other seeds": (stroller, 2 * run + 1),
        "itself on the same deals": (stroller_again, 2 * run),
    }
    orders = {
        key: SampleOrder(make_plan(SMALL, [bot] * PLAYERS, seed), games, MEASURES)
        for key, (bot, seed) in line_ups.items()
    }
    samples = Experiment(Comparison, orders).answer(1, False, "en").samples
    first = samples.pop((0, "a"))
    alarms = [
        (trial, run, bool(Comparison({(0, "a"): first, (0, "b"): second}, {}).changed))
        for trial, second in samples.items()
    ]
    # The control: with plain 95% intervals, this trial should fail.
    other = samples["itself on other seeds"]
    plain = [Difference.of(first, other, measure, TAIL).verdict for measure in first.columns]
    return [*alarms, ("itself on other seeds, intervals not widened", run, "changed" in plain)]


def planted_flaws(run: int, games: int = FLAW_GAMES) -> list[tuple[str, int, bool]]:
    """Whether the check finds each flaw, and whether it sees that flaw where there is none."""

    def check(rules: Rules):
        return health_check(
            rules, players=PLAYERS, bots=stroller, games=games, seed=run, jobs=1, progress=False
        )

    def trials() -> Iterator[tuple[str, int, bool]]:
        sound = check(SMALL)
        for flaw, (rules, measure) in FLAWS.items():
            yield f"{flaw}, planted", run, check(rules)[measure].verdict == "problem"
            yield f"{flaw}, not planted", run, sound[measure].verdict == "problem"

    return list(trials())


def calibrate(jobs: int, size: Callable[[int], int]) -> pd.DataFrame:
    """A row for each run of each trial. ``size`` may cut the numbers of runs and of games."""
    calls = [delayed(false_alarms)(run, size(GAMES)) for run in range(size(RUNS))]
    calls += [delayed(planted_flaws)(run, size(FLAW_GAMES)) for run in range(size(FLAW_RUNS))]
    rows = [row for found in Parallel(jobs)(calls) for row in found]
    return pd.DataFrame(rows, columns=["trial", "run", "alarm"])
