"""The search on made-up scores, whose best answer is known."""

import pytest

from pensionati.lab.search.algorithm import Choice, Outcome, SearchAlgorithm
from tests.lab.helpers import need

CHOICES = {
    "bonus": Choice(7, True),
    "speed": Choice(3, True),
    **{f"idle {n}": Choice(2, False) for n in range(5)},
}


@pytest.fixture(autouse=True)
def optuna():
    return need("optuna")


def two_needed(variant, goes_on):
    settings = dict(variant)
    far = 0.05 * abs(settings["bonus"] - 4) if "bonus" in settings else 0.6
    far += 0.5 * ("speed" not in settings)
    return Outcome(far, goes_on(far))


def searched(judge, choices=CHOICES, most=3, keep=3, trials=40, seed=0):
    algorithm = SearchAlgorithm(choices, most, keep, judge)
    algorithm.run(trials, seed)
    return algorithm


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_changes_that_matter_and_no_others(seed):
    algorithm = searched(two_needed, seed=seed)
    assert dict(algorithm.best()[0]).keys() == {"bonus", "speed"}
    assert max(map(len, algorithm.outcomes)) == 3


def test_each_of_the_best_was_tried_with_one_change_fewer():
    algorithm = searched(two_needed, trials=8)
    assert len(algorithm.outcomes) > 8
    assert all(
        best - {change} in algorithm.outcomes for best in algorithm.best() for change in best
    )


def test_no_variant_is_played_twice_and_the_seed_settles_the_order():
    def order(seed):
        played = []
        searched(lambda v, on: played.append(v) or two_needed(v, on), trials=15, seed=seed)
        return played

    first = order(1)
    assert first[0] == frozenset()
    assert len(first) == len(set(first))
    assert first == order(1) != order(2)


def test_a_small_space_is_tried_in_full():
    choices = {"a": Choice(2, True), "b": Choice(1, False), "c": Choice(1, False)}
    algorithm = searched(lambda *_: Outcome(0.1, True), choices, most=2, trials=100)
    assert len(algorithm.outcomes) == 1 + 4 + 5
    assert algorithm.best() == [frozenset()]


def test_what_was_refused_or_given_up_is_never_among_the_best():
    def judge(variant, goes_on):
        names = dict(variant)
        return None if "a" in names else Outcome(0, False) if "b" in names else Outcome(1, True)

    algorithm = searched(judge, {"a": Choice(1, False), "b": Choice(1, False)})
    assert len(algorithm.outcomes) == 4
    assert algorithm.best() == [frozenset()]


@pytest.mark.parametrize(("step", "whole"), [(1, 2), (-1, 11)])
def test_only_the_best_third_so_far_play_on(step, whole):
    scores = iter(range(50, 50 + 11 * step, step))

    def judge(variant, goes_on):
        return Outcome(far := next(scores), goes_on(far))

    algorithm = searched(judge, {"a": Choice(10, False)}, keep=2, trials=11)
    assert sum(outcome.whole for outcome in algorithm.outcomes.values()) == whole


def test_optunas_log_is_left_as_it_was(optuna, capfd):
    level = optuna.logging.get_verbosity()
    searched(two_needed, trials=4)
    assert optuna.logging.get_verbosity() == level
    assert capfd.readouterr() == ("", "")
