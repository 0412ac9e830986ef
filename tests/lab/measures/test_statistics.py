"""The intervals and verdicts, on made-up games whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from pensionati import Rules
from pensionati.lab.intervals import tail_for, upper_end
from pensionati.lab.measures.findings import Difference, Finding
from pensionati.lab.questions.comparison import Comparison
from pensionati.lab.questions.cross_checks import CrossCheck
from pensionati.lab.questions.health_answer import Health
from pensionati.lab.questions.readings import Readings
from pensionati.lab.questions.sweeps import Sweep
from pensionati.lab.sequential import looks, tail_at
from scripts import calibrate_intervals
from tests.lab.made_up import rate, sample

PLAIN = tail_for(1)
NO_SETUP = {"limits": {}, "refused": []}


def changed(measure, a, b, tail=PLAIN, seed=0):
    return Difference.of(sample({measure: a}), sample({measure: b}, seed=seed), measure, tail)


def test_a_share_has_the_exact_interval_at_the_corrected_level():
    found = sample({"stuck": rate(0.3, 50)}).estimate("stuck", tail_for(10))
    assert found[1:3] == pytest.approx(stats.binomtest(15, 50).proportion_ci(1 - 0.05 / 10))


def test_with_many_games_a_change_is_as_sharp_as_the_t_test():
    rng = np.random.default_rng(0)
    a = rng.normal(20, 4, 5000)
    b = a + rng.normal(1, 2, 5000)
    # Half the chance of error goes to the ordinary games.
    paired = stats.ttest_rel(b, a).confidence_interval(0.975)
    assert changed("money:red", a, b).change[1:3] == pytest.approx(tuple(paired), abs=0.02)
    unpaired = stats.ttest_ind(b, a, equal_var=False).confidence_interval(0.975)
    found = changed("money:red", a, b, seed=1).change
    assert found[1:3] == pytest.approx(tuple(unpaired), abs=0.02)


@pytest.mark.parametrize("values", [[4, 6, 5, 9, 7, 5], [5, 6, 7] * 30 + [60] * 3, [1, 2]])
@pytest.mark.parametrize("tail", [0.025, 0.002])
def test_an_end_is_that_of_random_weights_with_one_more_game_at_the_bound(values, tail):
    sizes, counts = np.unique([*values, 60], return_counts=True)
    averages = np.random.default_rng(0).dirichlet(counts, 200_000) @ sizes
    end = upper_end(np.array(values, float), 60, tail)
    assert (averages > end).mean() == pytest.approx(tail, rel=0.15)


def _lengths(rng, games, stalls=0.0):
    return np.where(rng.random(games) < stalls, 60, 3 + rng.poisson(3, games))


def test_the_length_allows_for_stalls_that_have_not_turned_up():
    # With 3% of stalls, 100 games have none about one time in twenty.
    usual = _lengths(np.random.default_rng(0), 100)
    found = sample({"rounds": usual, "lead_changes": usual // 3})
    assert found.estimate("rounds", PLAIN).high > 0.97 * usual.mean() + 0.03 * 60
    assert found.estimate("lead_changes", PLAIN).high > 0.97 * (usual // 3).mean() + 0.03 * 20
    assert changed("rounds", usual, usual).change.high > 0.03 * (60 - usual.mean())


def test_money_is_not_taken_to_grow_with_the_length():
    rng = np.random.default_rng(0)
    found = sample({"rounds": _lengths(rng, 100), "money:red": rng.normal(300, 50, 100)})
    _, low, high, *_ = found.estimate("money:red", PLAIN)
    assert high - low < 35


def test_one_more_round_is_shown_by_the_ordinary_games():
    rng = np.random.default_rng(0)
    found = changed("rounds", _lengths(rng, 220), 1 + _lengths(rng, 220), tail_at(220, 1000))
    assert found.change.low < 0 < found.shown.low < 1 < found.shown.high
    assert (found.verdict, found.settled) == ("changed", True)
    assert found.sentence().endswith("in ordinary games.")
    early = changed("rounds", _lengths(rng, 40), 3 + _lengths(rng, 40))
    assert (early.verdict, early.settled) == ("changed", False)


@pytest.mark.parametrize("measure", ["rounds", "unfinished"])
@pytest.mark.parametrize("games", [100, 200, 400, 1000, 3000])
def test_a_new_stall_in_one_game_of_a_hundred_is_not_the_same(measure, games):
    # A tenth of so long a game is more than the stalls add to the average.
    before = 10 + _lengths(np.random.default_rng(0), games)
    after = np.where(np.arange(games) < games // 100 - 1, 60, before)
    a, b = (sample({"rounds": it, "unfinished": it == 60}) for it in (before, after))
    assert Difference.of(a, b, measure, PLAIN).verdict != "same"
    assert (Difference.of(a, a, measure, PLAIN).verdict == "same") == (games >= 1000)


@pytest.mark.parametrize("games", [1, 2, 500])
@pytest.mark.parametrize("value", [0, 1])
def test_no_interval_has_zero_width(games, value):
    for measure in ("rounds", "median_rounds", "muggings", "stuck", "tile:mug", "money:red", "own"):
        alike = sample({measure: [value] * games}, rules=Rules(max_rounds=1))
        found = Difference.of(alike, alike, measure, PLAIN)
        for estimate in filter(None, (found.before, found.change, found.ordinary)):
            assert estimate.low < estimate.high, measure


def test_a_median_that_moves_by_one_round_is_settled_and_so_is_one_that_stays():
    before = sample({"rounds": [5, 6, 6, 6, 7] * 40})
    for step, verdict in enumerate(["same", "changed"]):
        after = sample({"rounds": before.column("rounds")[0] + step})
        assert Difference.of(before, after, "median_rounds", PLAIN).verdict == verdict


def test_a_median_has_scipys_interval():
    values = np.random.default_rng(0).integers(1, 60, 45)
    expected = stats.quantile_test(values).confidence_interval()
    assert sample({"rounds": values}).estimate("median_rounds", PLAIN)[1:3] == tuple(expected)


@pytest.mark.parametrize(("budget", "tail"), [(150, 0.025), (2000, 0.025), (500, 0.004)])
def test_all_the_looks_together_spend_the_chance_of_error_and_no_more(budget, tail):
    games = np.array(looks(budget))
    steps = np.random.default_rng(0).normal(size=(200_000, len(games)))
    scores = (steps * np.diff(games, prepend=0) ** 0.5).cumsum(axis=1) / games**0.5
    limits = stats.norm.isf([tail_at(int(n), budget, tail) for n in games])
    assert (scores > limits).any(axis=1).mean() == pytest.approx(tail, rel=0.1)


@pytest.mark.slow
def test_the_calibration_runs_and_plants_what_it_says():
    rng = np.random.default_rng(0)
    lengths = _lengths(rng, 400)
    columns = {"rounds": lengths, "lead_changes": lengths // 4, "arriver_wins": rate(0.5, 400)}
    pool = sample(columns | {"unfinished": rate(0, 400)})
    many = calibrate_intervals.drawn(pool, rng.integers(400, size=100_000), list(pool.columns))
    calibrate_intervals.stall(many, 0.03, rng)
    for measure in ("rounds", "lead_changes"):
        truth = calibrate_intervals.true_average(pool, measure, 0.03)
        assert many.column(measure)[0].mean() == pytest.approx(truth, rel=0.02)
    *_, last = calibrate_intervals.tables(pool, runs=1)
    assert last.startswith("| The arriver wins")


def _pairs(before, after, alike):
    def draw(rng):
        luck = rng.random(60)
        return luck < before, np.where(rng.random(60) < alike, luck, rng.random(60)) < after

    return "stuck", draw, after - before


def _clustered(rng):
    """Twenty turns a game, all idle or none: as twenty trials they would mislead."""
    return [[20 * (rng.random(40) < p), [20] * 40] for p in (0.3, 0.4)]


@pytest.mark.parametrize(
    ("measure", "draw", "truth"),
    [
        _pairs(0.5, 0.5, 0),
        _pairs(0.5, 0.53, 1),
        _pairs(0.01, 0.04, 0.5),
        ("muggings", lambda rng: (rng.poisson(0.02, 40), rng.poisson(0.1, 40)), 0.08),
        ("idle", _clustered, 0.1),
    ],
    ids=["unrelated", "nearly the same games", "rare", "rare counts", "clustered"],
)
@pytest.mark.slow
def test_the_interval_of_a_change_covers_the_truth(measure, draw, truth):
    rng, runs = np.random.default_rng(1), 200
    pairs = ([sample({measure: side}) for side in draw(rng)] for _ in range(runs))
    changes = [Difference.of(a, b, measure, PLAIN).change for a, b in pairs]
    misses = sum(not change.low <= truth <= change.high for change in changes)
    assert misses <= stats.binom.isf(0.05, runs, 0.05)


def test_a_few_games_that_agree_do_not_show_that_nothing_changed():
    assert changed("stuck", rate(0.5, 20), rate(0.5, 20)).verdict == "undecided"
    assert changed("stuck", rate(0.5, 400), rate(0.5, 400)).verdict == "same"
    assert changed("rounds", [4, 4], [5, 5]).verdict == "undecided"
    assert changed("rounds", [4], [50]).verdict == "undecided"


@pytest.mark.parametrize(("before", "after"), [(0.3, 0.4), (0.0, 0.05)])
def test_the_games_that_it_would_take_are_about_enough(before, after):
    rng, tail = np.random.default_rng(2), tail_for(20)
    needed = changed("stuck", rate(before, 60), rate(after, 60), tail, seed=1).games_needed

    def power(games):
        tries = ([rng.random(games) < p for p in (before, after)] for _ in range(60))
        return np.mean([changed("stuck", a, b, tail, 1).verdict == "changed" for a, b in tries])

    assert power(needed) >= 0.7
    assert power(needed // 3) < 0.5


@pytest.mark.parametrize(
    ("share", "games", "verdict"),
    [
        (0.25, 1000, "fine"),
        (0.25, 20, "undecided"),
        (0.36, 1000, "undecided"),
        (0.4, 1000, "problem"),
    ],
)
def test_fine_and_problem_each_need_the_whole_interval(share, games, verdict):
    found = Finding.of(sample({"seat:0": rate(share, games)}), "seat:0", (0.15, 0.35), PLAIN)
    assert found.verdict == verdict


def test_no_cases_is_not_fine():
    found = Finding.of(
        sample({"early_victim": [[0, 0], [0, 0]]}), "early_victim", (0.1, None), PLAIN
    )
    assert (found.verdict, found.sentence()) == (
        "undecided",
        "Wins of an early victim: there were no cases to judge.",
    )


def test_more_questions_make_a_borderline_finding_undecided():
    borderline = {"seat:0": rate(0.385)}
    others = {f"move:kind{n}": rate(0.9) for n in range(30)}
    alone, among = (
        Health({(4, "main"): sample(c)}, NO_SETUP) for c in (borderline, borderline | others)
    )
    assert (alone["seat:0"].verdict, among["seat:0"].verdict) == ("problem", "undecided")
    assert among.judged_by({"seat": (None, 0.3)})["seat:0"].verdict == "problem"


def test_a_change_is_tried_again_with_other_bots():
    tables = {"holds": (0.2, 0.6), "reverses": (0.6, 0.2), "vanishes": (0.2, 0.2)}
    samples = {
        (0, "a"): sample({"stuck": rate(0.2)}),
        (0, "b"): sample({"stuck": rate(0.5)}, rules=Rules(hand_size=3)),
    }
    for at, (name, shares) in enumerate([*tables.items(), ("undecided", (0.2, 0.4))], 1):
        for side, share in zip("ab", shares, strict=True):
            games = 1000 if name in tables else 10
            samples[at, side] = sample({"stuck": rate(share, games)}, bots=(name,) * 4)
    found = Comparison(samples, {})
    assert found.with_others("stuck") == {(n,) * 4: n for n in (*tables, "undecided")}
    assert any("away from the healthy range" in said for said in found.sentences())


@pytest.mark.parametrize(
    ("last", "refused", "blame"),
    [
        (0.05, [], "rules"),
        (0.8, [], "inventions"),
        (0.33, [], "undecided"),
        (0.05, [["walks", {"en": "No."}]], "undecided"),
    ],
)
def test_only_what_survives_every_repeat_is_blamed_on_the_rules(last, refused, blame):
    shares = {"given": 0.05, "flat": 0.05, "town": last}
    samples = {(name, "main"): sample({"move:taxi": rate(x)}) for name, x in shares.items()}
    assert CrossCheck(samples, NO_SETUP | {"refused": refused}).blame == {"move:taxi": blame}


def test_readings_are_ranked_by_the_effect_that_is_certain():
    def made_up(stuck, games=2000):
        steady = {name: np.zeros(games) for name in Readings.measures}
        return sample(steady | {"unfinished": rate(stuck, games)})

    samples = {
        ("doors", "all_around"): made_up(0.0),
        ("may_pass", True): made_up(0.0, 4),
        ("tie", "shared"): made_up(0.1),
        ("mugged_tile", "box"): made_up(0.0),
        ("mugged_tile", "mugger"): made_up(0.5),
    }
    found = Readings({(): made_up(0.0), **samples}, {})
    assert list(found.ranking.items())[:2] == [("mugged_tile", "matters"), ("tie", "matters")]
    assert (found.ranking["doors"], found.ranking["may_pass"]) == ("slight", "undecided")
    [first] = [it for it in found.sentences() if it.startswith("1. Where does a stolen tile go?")]
    assert "to the mugger" in first


@pytest.mark.slow
def test_a_sweep_does_not_take_its_luckiest_setting_for_an_effect():
    rng, values = np.random.default_rng(3), list(range(1, 31))
    setup, alarms = {"axes": [["max_rounds", values]], "refused": []}, 0
    for _ in range(5):
        samples = {
            (x,): sample({"unfinished": rng.random(100) < 0.5}, seed=x, rules=Rules())
            for x in values
        }
        alarms += any(point.tone == "changed" for point in Sweep(samples, setup).points())
    assert alarms == 0
