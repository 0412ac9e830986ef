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
from pensionati.bots.plans import best_plans
from pensionati.bots.temper import SENSIBLE
from pensionati.bots.valuation import Valuation
from pensionati.engine.view import View
from pensionati.lab.run import Run
from pensionati.lab.verdicts.comparison import ask_comparison
from pensionati.lab.verdicts.health import ask_health
from pensionati.lab.verdicts.inquiry import Inquiry
from pensionati.lab.verdicts.readings import ask_readings
from pensionati.lab.verdicts.repeats import ask_cross_check
from pensionati.lab.verdicts.result_file import write_result
from pensionati.lab.verdicts.sample import Order
from pensionati.lab.verdicts.sweeps import ask_sweep
from pensionati.lab.verdicts.worth import RestrictedPlay, ask_worth

FOLDER = Path(__file__).parents[1] / "notebooks" / "data" / "verdicts"
PIECE = 20


def hasty(view: View, rng: Random) -> Move:
    """The planner with half its patience, to see how much of a game's length is down to that."""
    temper = SENSIBLE._replace(patience=SENSIBLE.patience**2, boredom=SENSIBLE.boredom / 2)
    return best_plans(Valuation(view, rng, temper), rng)[0].moves[0]


WRITTEN = Rules()
STUDIES: dict[str, Callable[[], Inquiry]] = {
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


def records(order: Order, cache: Path, jobs: int) -> list:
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
            inquiry = STUDIES[name]()
            for key, order in inquiry.orders.items():
                inquiry.adopt(key, records(order, cache, given.jobs))
            result = inquiry.result()
            write_result(result, FOLDER / f"{name}.result")
            print(result, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
