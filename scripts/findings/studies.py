"""Every long study: its file in notebooks/data, and the rules, bots, seed and size that make it."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import pandas as pd

from pensionati import (
    BusOpensCrossing,
    DockStragglers,
    Move,
    PlayOutRound,
    Rules,
    StayOutside,
    View,
    bots,
    preset,
    read_result,
    write_result,
)
from pensionati.files.disk import write_atomic
from pensionati.lab.answers.answer import Answer
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.questions.cross_checks import ask_cross_check
from pensionati.lab.questions.health import ask_health
from pensionati.lab.questions.readings import ask_readings
from pensionati.lab.questions.settings import with_setting
from pensionati.lab.questions.sweeps import ask_sweep
from pensionati.lab.questions.worth import ask_worth
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.search.scorecard import ask_targets
from pensionati.lab.search.search import RuleSearch
from pensionati.lab.search.targets import USUAL
from scripts.calibrate_verdicts import calibrate
from scripts.findings import strength
from scripts.findings.runner import StudyRunner

DATA = Path("notebooks", "data")
CALIBRATION = "verdicts/calibration.csv"
"""The one study that has a bot of its own, and so outlasts a change to the shipped ones."""

WRITTEN, BALANCED = preset("as_written"), preset("balanced")
PLANNERS = ("planner",) * 4
PLANNERS_TARGETS = {name: ends for name, ends in USUAL.items() if name not in bots.BOTS}

SEARCH_SEED = 100
REPORT_SEED = 2000
"""For every report on the balanced rules. No game of this seed had a part in choosing them."""

# The games of planners alone, and those with each other bot among them.
WITH_FOUR = {"": 3000, "camper": 1000, "racer": 300}
WITH_OTHERS = {"": 500, "camper": 200, "racer": 100}
FEW = 100


def hasty(view: View, rng: Random) -> Move:
    """The planner with half its patience, to see how much of a game's length is down to that."""
    return bots.planner(view, rng, patience=0.5)


def search(runner: StudyRunner) -> Answer:
    """Nothing that the rulebook states may change, and no tile may lose its use."""
    more_rides = with_setting(with_setting(WRITTEN, "bus_vehicles", 12), "taxi_vehicles", 12)
    may_change = {
        "arrival_bonus": [40, 60, 80, 100, 120],
        "ride_factor": [2, 3, 4],
        "final_refill": [True],
        "diagonal_crossing": [True],
        "mugged_tile": ["mugger"],
        "deck": [more_rides.deck],
        "house_rules": [StayOutside(), BusOpensCrossing(), PlayOutRound(), DockStragglers(10)],
    }
    size = {"trials": 36, "most_changes": 3, "keep": 3, "games": 64, "check_games": 160}
    found = RuleSearch(WRITTEN, may_change, None, PLANNERS, **size, seed=SEARCH_SEED)
    found.run(runner.play)
    return found.result()


def each_change_alone() -> Experiment:
    cases = {
        "As written": WRITTEN,
        "Long rides alone": Rules(ride_factor=BALANCED.ride_factor),
        "The bonus alone": Rules(arrival_bonus=BALANCED.arrival_bonus),
        "Both": BALANCED,
    }
    sizes = [{"": FEW}] * 3 + [WITH_FOUR]
    return _sized(ask_targets(cases, PLANNERS_TARGETS, seed=REPORT_SEED), sizes)


def each_number_of_players() -> Experiment:
    sizes = [WITH_FOUR if players == 4 else WITH_OTHERS for players in range(2, 7)]
    return _sized(ask_targets(BALANCED, players=range(2, 7), seed=REPORT_SEED), sizes)


def with_a_searcher() -> Experiment:
    """A stronger player should win at least its share, and leave the rest as it was."""
    targets, seated = PLANNERS_TARGETS | {"searcher": (0, None)}, [*PLANNERS[1:], "searcher"]
    return ask_targets(BALANCED, targets, seated, games=200, seed=REPORT_SEED)


def _sized(experiment: Experiment, sizes: list[dict[str, int]]) -> Experiment:
    """Give each sample its own size: a narrow target needs more games than a plain miss."""
    for (case, guest), order in experiment.orders.items():
        experiment.orders[case, guest] = order._replace(games=sizes[case][guest])
    return experiment


EXPERIMENTS: dict[str, Callable[[], Experiment]] = {
    "verdicts/four_players.result": lambda: ask_health(WRITTEN, 4, games=1200),
    "verdicts/cross_check.result": lambda: ask_cross_check(WRITTEN, games=400),
    "verdicts/hasty.result": lambda: ask_health(WRITTEN, 4, hasty, games=120),
    "verdicts/racers.result": lambda: ask_cross_check(WRITTEN, 4, "racer", games=120),
    "verdicts/health.result": lambda: ask_health(WRITTEN, range(2, 7)),
    "verdicts/compare.result": lambda: ask_comparison(WRITTEN, Rules(arrival_bonus=100)),
    "verdicts/sweep.result": lambda: ask_sweep(
        WRITTEN, {"arrival_bonus": [0, 50, 100, 200, 400]}, games=80
    ),
    "verdicts/heat_map.result": lambda: ask_sweep(
        WRITTEN, {"hand_size": [3, 5, 9], "arrival_bonus": [0, 100, 200]}, games=40
    ),
    "verdicts/readings.result": lambda: ask_readings(WRITTEN),
    "verdicts/worth.result": lambda: ask_worth(WRITTEN),
    "mend/balanced.result": lambda: _sized(ask_targets(BALANCED, seed=REPORT_SEED), [WITH_FOUR]),
    "mend/needed.result": each_change_alone,
    "mend/players.result": each_number_of_players,
    "mend/searcher.result": with_a_searcher,
    "mend/comparison.result": lambda: ask_comparison(
        WRITTEN, BALANCED, games=FEW, seed=REPORT_SEED
    ),
    "mend/bonus.result": lambda: ask_sweep(
        BALANCED, {"arrival_bonus": [0, 50, 90, 150]}, games=FEW, seed=REPORT_SEED
    ),
}
OTHER_STUDIES: dict[str, Callable[[StudyRunner], Answer | pd.DataFrame]] = {
    "mend/search.result": search,
    "strength/matches.csv": strength.matches,
    "strength/doorstep.csv": strength.doorstep,
    "strength/arrivals.csv": strength.arrivals,
    CALIBRATION: lambda runner: calibrate(runner.jobs, runner.size),
}
STUDIES = [*EXPERIMENTS, *OTHER_STUDIES]


def make(name: str, data: Path, runner: StudyRunner) -> None:
    if name in EXPERIMENTS:
        found = runner.play(EXPERIMENTS[name]()).result()
    else:
        found = OTHER_STUDIES[name](runner)
    file = data / name
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(found, pd.DataFrame):
        write_atomic(file, found.round(4).to_csv(index=False, lineterminator="\n").encode())
    else:
        write_result(found, file)


def read(file: Path) -> Answer | pd.DataFrame:
    return pd.read_csv(file) if file.suffix == ".csv" else read_result(file)


def versions(saved: Answer | pd.DataFrame) -> set[int | None]:
    """The versions of the shipped bots that played a study."""
    if isinstance(saved, pd.DataFrame):
        return set(saved.get("bots_version", ()))
    return {saved.bots_version}


def is_as_ordered(name: str, saved: Answer) -> bool:
    """Whether a result has the rules, bots, seeds and numbers of games that are listed here."""
    ordered = {
        key: (order.plan.rules, order.plan.names, order.plan.seed, order.games)
        for key, order in EXPERIMENTS[name]().orders.items()
    }
    return ordered == {
        key: (sample.rules, sample.study.bots, sample.study.seed, sample.games)
        for key, sample in saved.samples.items()
    }


def why_play(name: str, data: Path) -> str | None:
    """Why a study must be played, or None if its saved result is up to date."""
    if not (data / name).exists():
        return "it is missing"
    saved = read(data / name)
    if versions(saved) - {bots.VERSION}:
        return f"it was not played by version {bots.VERSION} of the bots"
    if name in EXPERIMENTS and not is_as_ordered(name, saved):
        return "its rules, bots, seed or size have changed"
    return None
