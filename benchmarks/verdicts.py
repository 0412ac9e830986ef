"""How long `compare` takes with planners on two idle cores, with no game kept from before.

python benchmarks/verdicts.py [--seeds N] [--cpu] [--only first round share all]

With --cpu one process plays, and half its processor time is counted. That leaves out the start of
the workers and their waits for each other, and is for a machine that has no two cores to spare.
"""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import Any

FIRST_ANSWER, SETTLED, EVERYTHING = 10, 30, 60
WORKERS = 2


def planted(game: Any, usual: float) -> bool:
    """Exactly ten points more likely after the change, and no more alike for a common deal."""
    changed = game.rules.mugged_tile == "box"
    return Random(f"{game.seed} {changed}").random() < usual + 0.1 * changed


def first_answer(jobs: int) -> None:
    """The slow case: a change that leaves games as long as they are as written."""
    from pensionati import Rules
    from pensionati.lab.questions.comparison import ask_comparison

    experiment = ask_comparison(Rules(), Rules(mugged_tile="mugger"), ask="rounds")
    experiment.play(jobs, lambda: experiment.stop() if experiment.latest else None)
    so_far = experiment.interim("en")
    assert so_far
    so_far.sentences()


def settle(what: str, change: dict[str, Any], ask: Any, seeds: int, jobs: int, clock: Any) -> None:
    from pensionati import compare, preset

    before, seconds = preset("balanced"), []
    for seed in range(seeds):
        started = clock()
        after = before.replace(**change)
        found = compare(before, after, ask=ask, seed=seed, jobs=jobs, progress=False)
        found.sentences()
        asked, taken = found[ask], clock() - started
        print(f"  {taken:.1f} s, {found.games_a_side} a side: {asked.verdict}, {asked.amount()}")
        seconds.append(taken if asked.verdict == "changed" else float("inf"))
    within = sum(it <= SETTLED for it in seconds)
    report(f"{what} ({within} of {seeds} seeds in time), median", median(seconds), SETTLED)


def report(what: str, seconds: float, target: float) -> None:
    verdict = "met" if seconds <= target else "MISSED"
    print(f"{what}: {seconds:.1f} s; the target of {target} s is {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    cases = ["first", "round", "share", "all"]
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--cpu", action="store_true")
    parser.add_argument("--only", nargs="+", choices=cases, default=cases)
    given = parser.parse_args()
    os.environ["PENSIONATI_GAMES"] = "off"
    jobs = 1 if given.cpu else WORKERS
    clock: Callable[[], float] = time.perf_counter
    if given.cpu:
        clock = lambda: time.process_time() / WORKERS  # noqa: E731
    if "first" in given.only:
        # The clock counts all that a designer waits for, imports and the workers' start included.
        started = clock()
        first_answer(jobs)
        report("The first answer", clock() - started, FIRST_ANSWER)
    run = partial(settle, seeds=given.seeds, jobs=jobs, clock=clock)
    if "round" in given.only:
        run("About one round in length", {"arrival_bonus": 70}, "rounds")
    for usual in (0.1, 0.45) if "share" in given.only else ():
        run(f"Ten points from {usual:.0%}", {"mugged_tile": "box"}, partial(planted, usual=usual))
    if "all" in given.only:
        from pensionati import Rules, compare

        started = clock()
        compare(Rules(), Rules(mugged_tile="mugger"), jobs=jobs, progress=False)._repr_html_()
        report("Every measure, with no question asked", clock() - started, EVERYTHING)


if __name__ == "__main__":
    main()
