"""Trials of the intervals and of early stopping, on games drawn again from a pool of real ones.

The pool stands for all possible games, so the truth is known. Stalls and changes are planted in it.
``python -m scripts.calibrate_intervals`` prints the tables of docs/reference/methods.md.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import stats

from pensionati import preset
from pensionati.lab.intervals import TAIL, share, tail_for
from pensionati.lab.measures.findings import Difference, Finding
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.questions.comparison import MEASURES, Comparison
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import make_plan
from pensionati.lab.sequential import looks, tail_at

POOL, RUNS, BUDGET = 400, 200, 1000
HALF_A_MINUTE = 260
"""About how many games each side plays in that time, with planners on two cores."""
QUESTIONS = 24

Trial = Callable[[np.random.Generator], object]


def play_pool(games: int, jobs: int) -> Sample:
    order = SampleOrder(make_plan(preset("balanced"), "planner", 0), games, MEASURES)
    experiment = Experiment(Comparison, {(): order})
    experiment.play(jobs)
    return experiment.samples()[()]


def drawn(pool: Sample, picks: np.ndarray, measures: list[str]) -> Sample:
    return Sample(pool.study, len(picks), {it: pool.columns[it][:, picks] for it in measures}, {})


def two_sides(pool, rng, games, measures, alike=0.0) -> tuple[Sample, Sample]:
    """``alike`` is the share of deals that come out the same on both sides."""
    first, second = rng.integers(pool.games, size=(2, games))
    second = np.where(rng.random(games) < alike, first, second)
    return drawn(pool, first, measures), drawn(pool, second, measures)


def stall(sample: Sample, rate: float, rng: np.random.Generator) -> Sample:
    """Some games run on to the round limit, and their lead changes at the same pace."""
    columns, stalled = sample.columns, rng.random(sample.games) < rate
    longer = sample.rules.max_rounds / columns["rounds"][0, stalled]
    for measure in {"rounds", "lead_changes"} & columns.keys():
        columns[measure][0, stalled] *= longer
    columns["rounds"][0] = columns["rounds"][0].round()
    if "unfinished" in columns:
        columns["unfinished"][0, stalled] = 1
    return sample


def true_average(pool: Sample, measure: str, rate: float) -> float:
    values, rounds = pool.columns[measure][0], pool.columns["rounds"][0]
    return float(np.mean(values * (1 - rate + rate * pool.rules.max_rounds / rounds)))


def average_misses(pool, measure, games, rate, tail, rng, *, student=False) -> bool:
    picks = rng.integers(pool.games, size=games)
    sample = stall(drawn(pool, picks, ["rounds", measure]), rate, rng)
    if student:
        values = sample.columns[measure][0]
        low, high = stats.t.interval(1 - 2 * tail, games - 1, values.mean(), stats.sem(values))
    else:
        _, low, high, *_ = sample.estimate(measure, tail)
    return not low <= true_average(pool, measure, rate) <= high


def change_misses(pool, games, rate, alike, rng) -> bool:
    a, b = two_sides(pool, rng, games, ["rounds"], alike)
    change = Difference.of(a, stall(b, rate, rng), "rounds", TAIL).change
    truth = true_average(pool, "rounds", rate) - true_average(pool, "rounds", 0)
    return not change.low <= truth <= change.high


def any_false_alarm(pool, games, rate, rng) -> bool:
    a, b = (stall(side, rate, rng) for side in two_sides(pool, rng, games, list(pool.columns)))
    tail = tail_for(len(pool.columns))
    return any(Difference.of(a, b, it, tail).verdict == "changed" for it in pool.columns)


def until_settled(a: Sample, b: Sample, measure: str, tail=tail_at) -> tuple[str, int]:
    """The verdict that play would stop at, and after how many games a side."""
    for games in looks(a.games):
        so_far = (drawn(side, np.arange(games), list(side.columns)) for side in (a, b))
        found = Difference.of(*so_far, measure, tail(games, a.games))
        if found.settled:
            break
    return found.verdict, games


def stops_at_a_change(pool, measure, rate, rng, tail=tail_at) -> bool:
    sides = two_sides(pool, rng, BUDGET, ["rounds", measure])
    return until_settled(*(stall(it, rate, rng) for it in sides), measure, tail)[0] == "changed"


def stall_called_the_same(pool, measure, rng) -> bool:
    """The hardest case: every other game is the very same on both sides."""
    a, b = two_sides(pool, rng, BUDGET, ["rounds", measure], alike=1)
    return until_settled(a, stall(b, 0.01, rng), measure)[0] == "same"


def judged_wrongly(pool, measure, rate, rng) -> bool:
    """The hardest case: the true figure lies just on a limit, so either verdict is wrong."""
    picks = rng.integers(pool.games, size=BUDGET)
    whole = stall(drawn(pool, picks, ["rounds", measure]), rate, rng)
    truth = true_average(pool, measure, rate) if rate else pool.estimate(measure, TAIL).value
    for games in looks(BUDGET):
        so_far = drawn(whole, np.arange(games), list(whole.columns))
        found = Finding.of(so_far, measure, (None, truth), tail_at(games, BUDGET))
        if found.verdict != "undecided":
            return True
    return False


def games_to_show(pool, measure, step, alike, rng) -> float:
    a, b = two_sides(pool, rng, BUDGET, [measure], alike)
    parts, wholes = b.columns[measure]
    if measure == "rounds":
        parts += step
    else:
        turned = step / (1 - pool.estimate(measure, TAIL).value)
        parts[:] = np.where(rng.random(BUDGET) < turned, wholes, parts)
    verdict, games = until_settled(a, b, measure)
    return games if verdict == ("changed" if step else "same") else np.inf


def errors(pool: Sample) -> Iterator[tuple[str, float, int, Trial]]:
    """Each trial's words, the rate that is promised, and how many times the usual runs it gets."""
    wide, average = tail_for(QUESTIONS), partial(average_misses, pool)
    stopping = partial(stops_at_a_change, pool)
    for games, percent in ((30, 0), (40, 3), (100, 3), (200, 1)):
        words = f"The mean length is missed: {games} games, {percent}% of stalls"
        yield words, 0.05, 5, partial(average, "rounds", games, percent / 100, TAIL)
    words = f"The mean length is missed: 160 games, 3% of stalls, widened for {QUESTIONS} questions"
    yield words, 2 * wide, 20, partial(average, "rounds", 160, 0.03, wide)
    control = partial(average, "rounds", 160, 0.03, wide, student=True)
    yield "*Control: the same with Student's interval*", 2 * wide, 5, control
    words = "The mean of `lead_changes` is missed: 100 games, 3% of stalls"
    yield words, 0.05, 5, partial(average, "lead_changes", 100, 0.03, TAIL)
    words = "The change in length is missed: 100 games, alike but for 3% of new stalls"
    yield words, 0.05, 2, partial(change_misses, pool, 100, 0.03, 1)
    words = f"Any of {len(pool.columns)} measures is falsely `changed`: 160 games, 3% of stalls"
    yield words, 0.05, 1, partial(any_false_alarm, pool, 160, 0.03)
    for measure, percent in (("rounds", 0), ("rounds", 3), ("arriver_wins", 0)):
        words = f"Stopping early, `{measure}` is falsely `changed`: {percent}% of stalls"
        yield words, 0.05, 1, partial(stopping, measure, percent / 100)
    control = partial(stopping, "arriver_wins", 0, tail=lambda *_: TAIL)
    yield "*Control: the same with a plain 95% interval at every look*", 0.05, 1, control
    for measure, percent in (("rounds", 3), ("arriver_wins", 0)):
        words = f"Stopping early, `{measure}` on a limit is judged: {percent}% of stalls"
        yield words, 0.05, 1, partial(judged_wrongly, pool, measure, percent / 100)
    for measure in ("rounds", "unfinished"):
        words = f"Stopping early, `{measure}` is called `same`: 1% of new stalls"
        yield words, 0.05, 1, partial(stall_called_the_same, pool, measure)


def changes(pool: Sample) -> Iterator[tuple[str, Trial]]:
    yield "One round longer", partial(games_to_show, pool, "rounds", 1, 0)
    yield "No change in length, shown as `same`", partial(games_to_show, pool, "rounds", 0, 0)
    for points, alike in ((20, 0), (10, 0), (10, 0.5), (10, 0.9)):
        words = f"The arriver wins {points} points more"
        words += f", and {alike:.0%} of deals are otherwise alike" if alike else ""
        yield words, partial(games_to_show, pool, "arriver_wins", points / 100, alike)


def tables(pool: Sample, runs: int) -> Iterator[str]:
    def outcomes(trial: Trial, times: int) -> np.ndarray:
        return np.array([trial(np.random.default_rng(run)) for run in range(times)])

    yield "| What goes wrong | Promised at most | Happened | Runs |\n|---|---|---|---|"
    for words, promised, times, trial in errors(pool):
        found = share(outcomes(trial, times * runs))
        figure = f"{found.value:.1%} ({100 * found.low:.1f}–{found.high:.1%})"
        yield f"| {words} | {100 * promised:.2g}% | {figure} | {found.games:,} |"
    yield f"\n| The true change | Shown within {HALF_A_MINUTE} games a side | Within {BUDGET:,} |"
    yield "|---|---|---|"
    for words, trial in changes(pool):
        games = outcomes(trial, runs)
        yield f"| {words} | {share(games <= HALF_A_MINUTE)} | {share(games <= BUDGET)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pool", type=int, default=POOL, help="how many real games to play")
    parser.add_argument("--runs", type=int, default=RUNS, help="how often to repeat each trial")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    for line in tables(play_pool(options.pool, options.jobs), options.runs):
        print(line, flush=True)
