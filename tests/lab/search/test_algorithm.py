"""The search on made-up figures, whose best answer is known."""

import math
from random import Random

import pytest

from pensionati.lab.search.algorithm import SearchAlgorithm
from pensionati.lab.search.forecast import Forecast, Reading
from pensionati.lab.search.racing import race
from pensionati.lab.search.variants import Choice

CHOICES = {
    "bonus": Choice(7, True),
    "speed": Choice(3, True),
    "loot": Choice(1, False),
    "cars": Choice(1, False),
    **{f"idle {n}": Choice(2, False) for n in range(6)},
}
STAGES = (20, 40, 80)


def four_needed(variant, games):
    """Shares as so many games would give them. Robberies need two changes at once."""
    settings, rng = dict(variant), Random(repr(sorted(variant)))
    true = {
        "arriver": (0.08 * (settings.get("bonus", -1) + 1) + 0.1, 0.4, 0.6),
        "rides": (0.1 + 0.15 * (settings.get("speed", -1) + 1), 1 / 3, math.inf),
        "robbery": (0.1 + 0.1 * (n := len({"loot", "cars"} & {*settings})) + 0.5 * (n > 1), 0.7, 1),
        "seat": (0.25, 0.22, 0.28),
    }
    readings = {}
    for name, (share, least, most) in true.items():
        error = math.sqrt(share * (1 - share) / games)
        readings[name, 0] = Reading(rng.gauss(share, error), error, least, most)
    return readings


def exactly(value):
    return {("aim", 0): Reading(value, 0.001, -math.inf, 0)}


def searched(judge, choices=CHOICES, most=6, keep=1, trials=30, seed=0):
    algorithm = SearchAlgorithm(choices, most, keep, STAGES, judge)
    algorithm.run(trials, seed)
    return algorithm


@pytest.mark.slow
def test_among_thousands_of_variants_it_finds_the_changes_that_matter_and_no_others():
    found = [dict(searched(four_needed, seed=seed).best()[0]).keys() for seed in range(4)]
    # Two changes that help only together can be missed, and one search in several does.
    assert found.count({"bonus", "speed", "loot", "cars"}) >= 3
    assert not any("idle" in name for names in found for name in names)


def test_each_of_the_best_was_tried_with_one_change_fewer():
    algorithm = searched(four_needed, keep=2, trials=6)
    assert len(algorithm.games) > 6
    assert all(best - {change} in algorithm.games for best in algorithm.best() for change in best)


def test_no_stage_is_played_twice_and_the_seed_settles_the_order():
    def order(seed):
        played = []
        searched(lambda *it: played.append(it) or four_needed(*it), most=3, trials=9, seed=seed)
        return played

    first = order(1)
    assert first[0] == (frozenset(), 20)
    assert len(first) == len(set(first))
    assert max(len(variant) for variant, _ in first) == 3
    assert first == order(1) != order(2)


def test_a_small_space_is_tried_in_full_and_changes_that_do_nothing_are_left_out():
    choices = {"a": Choice(2, True), "b": Choice(1, False), "c": Choice(1, False)}
    algorithm = searched(lambda *_: exactly(0.1), choices, most=2, keep=3, trials=100)
    assert len(algorithm.games) == 1 + 4 + 5
    assert algorithm.best() == [frozenset()]


def test_few_variants_play_all_the_games():
    algorithm = searched(
        lambda it, _: exactly(1 - dict(it).get("a", 0) / 20), {"a": Choice(19, True)}
    )
    stages = sorted(algorithm.games.values())
    assert stages == [20] * 14 + [40] * 3 + [80] * 3
    assert algorithm.best() == [frozenset({("a", 18)})]


def test_the_search_turns_away_from_a_change_that_is_refused():
    algorithm = searched(lambda it, n: None if "idle 0" in dict(it) else four_needed(it, n))
    later = list(algorithm.games.values())[11:]
    assert later.count(0) <= 2
    assert "idle 0" not in dict(algorithm.best()[0])


def test_a_variant_that_gives_no_figure_is_not_taken_to_meet_its_target():
    algorithm = searched(lambda it, _: exactly(0.2 if it else math.nan), {"a": Choice(1, False)})
    assert algorithm.best()[0] == frozenset({("a", 0)})


def test_the_forecast_adds_up_changes_that_were_never_played_together():
    choices = dict.fromkeys("abc", Choice(1, False))

    def variant(names):
        return frozenset((name, 0) for name in names)

    played = {
        variant(it): exactly(1 - 0.3 * len({*it} - {"c"})) for it in ("", "a", "b", "c", "ac")
    }
    both, idle = Forecast(choices, played).shortfalls([variant("ab"), variant("bc")], 0)
    assert (both, idle) == pytest.approx((0.4, 0.7), abs=0.08)


def test_a_race_drops_half_at_each_stage_and_whatever_cannot_be_played():
    def loss(name, games):
        return {"late": 3 if games < 20 else 0, "out": math.inf}.get(name, len(name))

    found = race(["out", "slowest", "slower", "late", "ok"], loss, [10, 20, 40])
    assert [(name, it.games) for name, it in found.items()] == [
        *(("late", 40), ("ok", 20), ("slower", 10), ("slowest", 10), ("out", 10))
    ]
