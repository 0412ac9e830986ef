"""What is claimed when two kinds of bot have answered."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pensionati import compare, read_result, write_result
from pensionati.lab.belief import second_opinion
from pensionati.lab.questions.comparison import Comparison, ask_comparison
from pensionati.lab.training.by_name import trained
from scripts.calibrate_verdicts import SMALL

ONE, TWO = SMALL.replace(max_rounds=1), SMALL.replace(max_rounds=2)
GAMES = 400


@pytest.fixture(scope="module")
def played():
    return compare(ONE, TWO, ask="rounds", games=2, players=2, second_opinion=True, jobs=1)


def planted(like, before, after, games=GAMES):
    """An answer in which so many games in ten have a robbery, before and after."""
    samples = {}
    for side, rate in zip("ab", (before, after), strict=True):
        sample = like.samples[0, side]
        sample.study.requested = games
        column = np.array([np.arange(games) % 10 < rate, np.ones(games)], float)
        samples[0, side] = replace(sample, games=games, columns={"with_robbery": column})
    return Comparison(samples, {"ask": "with_robbery", "budget": GAMES})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "verdict", "tone", "said"),
    [
        ((3, 8), (2, 7), "changed", "better", "Both kinds of bot agree"),
        ((3, 8), (7, 9), "changed", "changed", "Both kinds of bot agree"),
        ((3, 8), (8, 3), "undecided", "undecided", "The bots disagree"),
        ((3, 8), (0, 0), "undecided", "undecided", "The bots disagree"),
        ((0, 0), (3, 8), "undecided", "undecided", "The bots disagree"),
        ((3, 8), (4, 5, 10), "undecided", "undecided", "Only one kind of bot"),
        ((0, 0), (0, 0), "same", "same", "Both kinds of bot agree"),
    ],
)
def test_only_what_both_show_is_claimed(played, first, second, verdict, tone, said, tmp_path):
    write_result(played, tmp_path / "copy.result")
    like = read_result(tmp_path / "copy.result")
    found = planted(like, *first)
    found.second = planted(like.second, *second)
    assert found["with_robbery"].verdict == found.table.verdict[0] == verdict
    assert bool(found.changed) == (verdict == "changed")
    opening = found.parts()[0][0]
    assert (opening.tone, opening.text.render().startswith(said)) == (tone, True)
    assert found.first_opinion("with_robbery").verdict == ("changed" if first[0] else "same")


def test_no_change_is_to_be_kept_while_the_second_opinion_is_awaited(played, tmp_path):
    write_result(played, tmp_path / "copy.result")
    found = planted(read_result(tmp_path / "copy.result"), 3, 8)
    assert found.opening()[1].startswith("Keep the change")
    found.setup["second_opinion"] = True
    assert found.opening()[1].startswith("Before you keep the change")


def test_trained_bots_take_the_planners_seats_on_the_same_deals(played):
    first, second = (it.samples[0, "b"].study for it in (played, played.second))
    assert (first.bots, second.bots) == (("planner",) * 2, ("trained",) * 2)
    assert (second.rules, second.seed) == (TWO, first.seed)
    assert "Second opinion: 4 games" in str(played)


def test_outside_the_tests_each_side_trains_its_own_bot(monkeypatch):
    monkeypatch.delenv(second_opinion.SETTING)
    second = ask_comparison(ONE, TWO, ["planner", "racer"]).second_experiment()
    assert list(second.orders) == [(0, "a"), (0, "b")]
    assert {order.plan.bots[0] for order in second.orders.values()} == {trained}
    assert second.orders[0, "a"].plan.names == ("trained", "racer")


def test_a_stop_during_the_second_opinion_leaves_the_first_whole():
    experiment = ask_comparison(ONE, TWO, ["racer"] * 2, 2, [])
    experiment.ask_second_opinion()
    experiment.play(1, lambda: experiment.stop() if experiment.second else None)
    found = experiment.result()
    assert (found.complete, found.second, found.second_awaited) == (True, None, True)
    assert "have not given their second opinion" in str(found)


def test_a_saved_sample_opens_whole():
    found = read_result(Path(__file__).parents[2] / "data/formats/result-2-asked.result")
    assert (found.ask, list(found.comparisons)) == ("pushes", ["longer", "again"])
    assert found["longer"].second["pushes"].after.games == 3
    assert found["longer"].effects[0, "b"].games == 3
    assert found["again"]["pushes"].verdict == "same"
