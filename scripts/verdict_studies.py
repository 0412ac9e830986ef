"""Make the long studies in notebooks/data/verdicts/ again.

    python scripts/verdict_studies.py [NAME ...] [--jobs N] [--cache FOLDER]

With a cache, games are kept in small pieces, so that studies share them and a run that was
stopped goes on where it left off. Empty the cache after any change to the bots or the engine.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from pensionati import Move, Rules, read_study, write_study
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.planning.weights import SENSIBLE
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.state.view import View
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.questions.cross_checks import ask_cross_check
from pensionati.lab.questions.health import ask_health
from pensionati.lab.questions.readings import ask_readings
from pensionati.lab.questions.sweeps import ask_sweep
from pensionati.lab.questions.worth import RestrictedPlay, ask_worth
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.run import Run
from pensionati.lab.storage.result_file import write_result

FOLDER = Path(__file__).parents[1] / "notebooks" / "data" / "verdicts"
PIECE = 20


def hasty(view: View, rng: Random) -> Move:
    """The planner with half its patience, to see how much of a game's length is down to that."""
    weights = SENSIBLE._replace(patience=SENSIBLE.patience**2, boredom=SENSIBLE.boredom / 2)
    return best_plans(Valuation(view, rng, weights), rng)[0].moves[0]


WRITTEN = Rules()
STUDIES: dict[str, Callable[[], Experiment]] = {
    "four_players": lambda: ask_health(WRITTEN, 4, games=1200),
    "cross_check": lambda: ask_cross_check(WRITTEN, games=400),
    "hasty": lambda: ask_health(WRITTEN, 4, bot=hasty, games=120),
    "racers": lambda: ask_cross_check(WRITTEN, bot="racer", games=120),
    "health": lambda: ask_health(WRITTEN, range(2, 7)),
    "compare": lambda: ask_comparison(WRITTEN, Rules(arrival_bonus=100)),
    "sweep": lambda: ask_sweep(WRITTEN, {"arrival_bonus": [0, 50, 100, 200, 400]}, games=80),
    "heat_map": lambda: ask_sweep(
        WRITTEN,
        {"hand_size": [3, 5, 9], "arrival_bonus": [0, 100, 200]},
        games=40,
    ),
    "readings": lambda: ask_readings(WRITTEN),
    "worth": lambda: ask_worth(WRITTEN),
}


def records(order: SampleOrder, cache: Path, jobs: int) -> list:
    plan, found = order.plan, []
    for start in range(0, order.games, PIECE):
        file = cache / f"{plan.fingerprint}-{start}.study"
        if not file.exists():
            run = Run(plan, range(start, start + PIECE), jobs)
            run.play()
            write_study(run.study(), file)
        found += read_study(file, house_rules=[RestrictedPlay]).records
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(STUDIES))
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--cache", type=Path)
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in STUDIES]:
        parser.error(f"no study is called {unknown[0]}: choose from {', '.join(STUDIES)}")
    with tempfile.TemporaryDirectory() as spare:
        cache = given.cache or Path(spare)
        for folder in (cache, FOLDER):
            folder.mkdir(parents=True, exist_ok=True)
        for name in given.names or STUDIES:
            experiment = STUDIES[name]()
            for key, order in experiment.orders.items():
                experiment.adopt(key, records(order, cache, given.jobs))
            result = experiment.result()
            write_result(result, FOLDER / f"{name}.result")
            print(result, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
