"""Make again the studies that notebooks/07_mend_the_game.ipynb and docs/mending.md show.

    uv run python scripts/mend_studies.py [study ...] [--jobs N] [--games FOLDER]

With --games, finished games are kept in that folder, and a run that was stopped carries on from
them. Empty it after any change to a bot or to the engine.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from pensionati import (
    BusOpensCrossing,
    Deck,
    DockStragglers,
    PlayOutRound,
    Rules,
    StayOutside,
    preset,
    read_study,
    write_study,
)
from pensionati.bots import BOTS
from pensionati.lab.answers.answer import Answer
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.questions.settings import with_setting
from pensionati.lab.questions.sweeps import ask_sweep
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.running.run import Run
from pensionati.lab.search.scorecard import ask_targets
from pensionati.lab.search.search import RuleSearch
from pensionati.lab.search.targets import USUAL
from pensionati.lab.storage.result_file import write_result
from pensionati.lab.studies.record import Record, actions_of, kinds_of
from pensionati.lab.studies.study import Study

DATA = Path(__file__).parents[1] / "notebooks" / "data" / "mend"
PLANNERS = ("planner",) * 4
PLANNERS_ONLY = {name: ends for name, ends in USUAL.items() if name not in BOTS}
SEARCH_SEED = 100
"""The search checks its best with the next seed, and the tries that follow it take the third."""
SEED = 2000
"""For every report. No game of this seed had a say in the choice of the rules."""

# The games of planners alone, and those with each other bot among them.
FOUR = {"": 3000, "camper": 1000, "racer": 300}
OTHERS = {"": 500, "camper": 200, "racer": 100}
FEW = 100

_SAVE_EVERY = 10

Play = Callable[[Experiment], None]


class Store:
    """Plays games, or finds them already played."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.folder, self.jobs = folder, jobs

    def play(self, experiment: Experiment) -> None:
        for key, order in experiment.orders.items():
            experiment.adopt(key, self._records(order.plan, order.games)[: order.games])

    def _records(self, plan: StudyPlan, games: int) -> list[Record]:
        file = self.folder / f"{plan.fingerprint}.study"
        records = list(read_study(file).records) if file.exists() else []
        while (done := len(records)) < games:
            run = Run(plan, range(done, min(games, done + max(_SAVE_EVERY, done // 8))), self.jobs)
            run.play()
            records += run.study().records
            about = plan.rules, plan.names, plan.seed, len(records)
            write_study(Study(*about, kinds_of(plan.rules), actions_of(plan.rules), records), file)
            print(plan.rules, *plan.names, f"{len(records)}/{games}", flush=True)
        return records


def busier_streets() -> Deck:
    """The same 72 backs, with two of each colour's cars turned into a taxi and a bus."""
    return with_setting(with_setting(Rules(), "bus_vehicles", 12), "taxi_vehicles", 12).deck


def search(play: Play) -> Answer:
    """Nothing that the rulebook states may change, and no tile may lose its use."""
    may_change = {
        "arrival_bonus": [40, 60, 80, 100, 120],
        "ride_factor": [2, 3, 4],
        "final_refill": [True],
        "diagonal_crossing": [True],
        "mugged_tile": ["mugger"],
        "deck": [busier_streets()],
        "house_rules": [StayOutside(), BusOpensCrossing(), PlayOutRound(), DockStragglers(10)],
    }
    size = {"trials": 36, "most_changes": 3, "keep": 3, "games": 64, "check_games": 160}
    quest = RuleSearch(Rules(), may_change, None, PLANNERS, **size, seed=SEARCH_SEED)
    quest.run(play)
    return quest.result()


def pairs(play: Play) -> Answer:
    """Would two changes do? These were chosen after the search, which tried none of them."""
    cases = {f"Fast rides, bonus {n}": Rules(ride_factor=4, arrival_bonus=n) for n in (80, 100)}
    for n in (15, 20):
        cases[f"Fast rides, {n} a step"] = Rules(ride_factor=4, house_rules=[DockStragglers(n)])
    return _answer(play, ask_targets(cases, PLANNERS_ONLY, games=200, seed=SEARCH_SEED + 2))


def between(play: Play) -> Answer:
    """Between the two bonuses that came nearest: does sitting still pay there?"""
    rules, targets = Rules(ride_factor=4, arrival_bonus=90), {"camper": USUAL["camper"]}
    bots = [*PLANNERS[1:], "camper"]
    return _answer(play, ask_targets(rules, targets, bots, games=400, seed=SEARCH_SEED + 2))


def needed(play: Play) -> Answer:
    """The game as written, with each of the changes alone, and with both."""
    both = preset("balanced")
    cases = {
        "As written": preset("as_written"),
        "Long rides alone": Rules(ride_factor=both.ride_factor),
        "The bonus alone": Rules(arrival_bonus=both.arrival_bonus),
        "Both": both,
    }
    target_games = ask_targets(cases, PLANNERS_ONLY, seed=SEED)
    return _answer(play, _sized(target_games, [{"": FEW}] * 3 + [FOUR]))


def balanced(play: Play) -> Answer:
    return _answer(play, _sized(ask_targets(preset("balanced"), seed=SEED), [FOUR]))


def players(play: Play) -> Answer:
    target_games = ask_targets(preset("balanced"), players=range(2, 7), seed=SEED)
    return _answer(play, _sized(target_games, [OTHERS, OTHERS, FOUR, OTHERS, OTHERS]))


def searcher(play: Play) -> Answer:
    """A stronger player should win at least its share, and leave the rest as it was."""
    targets = PLANNERS_ONLY | {"searcher": (0, None)}
    bots = [*PLANNERS[1:], "searcher"]
    return _answer(play, ask_targets(preset("balanced"), targets, bots, games=200, seed=SEED))


def comparison(play: Play) -> Answer:
    rules = preset("as_written"), preset("balanced")
    return _answer(play, ask_comparison(*rules, games=FEW, seed=SEED))


def bonus(play: Play) -> Answer:
    settings = {"arrival_bonus": [0, 50, 90, 150]}
    return _answer(play, ask_sweep(preset("balanced"), settings, games=FEW, seed=SEED))


def _sized(target_games: Experiment, sizes: list[dict[str, int]]) -> Experiment:
    """Give each lot its own number of games: a narrow target needs more than a plain miss."""
    for (case, guest), order in target_games.orders.items():
        target_games.orders[case, guest] = order._replace(games=sizes[case][guest])
    return target_games


def _answer(play: Play, experiment: Experiment) -> Answer:
    play(experiment)
    return experiment.result()


STUDIES = {
    study.__name__: study
    for study in (search, pairs, between, balanced, needed, players, searcher, comparison, bonus)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("studies", nargs="*", metavar="study", help=", ".join(STUDIES))
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--games", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    if unknown := set(given.studies) - set(STUDIES):
        parser.error(f"no study is called {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(given.games or Path(scratch), given.jobs)
        store.folder.mkdir(parents=True, exist_ok=True)
        for name in given.studies or STUDIES:
            result = STUDIES[name](store.play)
            print(result)
            write_result(result, DATA / f"{name}.result")


if __name__ == "__main__":
    main()
