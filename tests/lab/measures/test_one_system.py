"""Every answer gives one figure for one measure, and a designer's function is one of them."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from pensionati import (
    HouseRule,
    InputError,
    check_targets,
    compare,
    health_check,
    idea,
    read_result,
    search_rules,
    simulate,
    sweep,
    write_result,
)
from pensionati.lab.intervals import TAIL
from pensionati.lab.measures.columns import Columns
from pensionati.lab.measures.facts import GameFacts, SeatFacts
from pensionati.lab.measures.limits import healthy
from pensionati.lab.measures.measures import DECLARED, wording
from pensionati.lab.measures.naming import find_measure, find_measures, measure_names
from pensionati.words import LANGUAGES
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.made_up import QUIETLY, sample

BRIEF = SMALL.replace(max_rounds=5)
GAMES = {"bots": [stroller] * 2, "games": 16, **QUIETLY}


def pushes(game):
    return sum(entry.move.kind == "push" for entry in game.history)


def red_arrives(game):
    return game.result.arrived == "red" if game.result.arrived else None


@pytest.fixture(scope="module")
def study():
    return simulate(BRIEF, seed=0, **GAMES)


@pytest.mark.slow
def test_a_summary_a_verdict_and_a_target_give_the_same_figures(study):
    summary = study.summary()
    assert 0 < summary["unfinished"].value < 1
    health = health_check(BRIEF, seed=0, remedies=False, **GAMES)
    for measure in ("seat:0", "rounds", "unfinished", "idle", "winner_half_way", "move:light"):
        assert health[measure].estimate.value == summary[measure].value, measure
    targets = dict.fromkeys(("rounds", "median_rounds", "arrivals", "with_robbery"), (0, 1))
    card = check_targets(BRIEF, targets=targets | {"seats": (-1, 1)}, seed=0, **GAMES)
    for measure in (*targets, "seat:0"):
        assert card[measure] == summary[measure], measure
    assert summary["seat"][0] == summary["seat:0"]
    assert summary["ending"]["arrival"] == summary["arrivals"]


def test_the_new_measures_agree_with_the_tables(study):
    summary, winners = study.summary(), study.seats[study.seats.won]
    whole_way = study.replay(0).start.position.steps_home("red")
    half_way = (winners.steps_left <= whole_way / 2).groupby(winners.game).mean()
    assert 0 < half_way.mean() < 1
    assert summary["winner_half_way"].value == pytest.approx(half_way.mean())
    assert summary["with_robbery"].value == (study.games.robbed > 0).mean()
    assert summary["median_rounds"].value == study.games.rounds.median()


def test_every_measure_has_its_words():
    names = [*measure_names(bots=["camper"]), "minutes", "mine"]
    assert {name.partition(":")[0] for name in names} >= DECLARED.keys()
    for name in names:
        for lang in LANGUAGES:
            assert wording("label", name).render(lang)
            assert "7" in wording("said", name, figure="7").render(lang)


def test_moves_that_are_no_choice_are_not_judged():
    assert healthy("move:taxi", 4) == (1 / 3, None)
    for kind in ("end", "alight", "yield"):
        assert healthy(f"move:{kind}", 4, {"move": (0.5, None)}) is None


def test_an_arriver_with_allies_must_beat_a_sides_share():
    assert sample({"arriver_wins": [1]}).healthy("arriver_wins") == (0.25, 0.9)
    assert sample({"arriver_wins": [1]}, rules=idea("teams")).healthy("arriver_wins") == (0.5, 0.9)


@dataclass(frozen=True)
class Tax(HouseRule):
    """Everybody ends in debt."""

    def money(self, position, colour, money):
        return money - 5000


def test_a_debt_counts_as_one():
    played = simulate(BRIEF.replace(house_rules=[Tax()]), bots=["random"] * 2, games=3, **QUIETLY)
    found = played.summary()["money:red"]
    assert found.low < found.value == played.seats.query("colour == 'red'").money.mean() < 0


def test_a_score_sheet_settles_only_what_it_tells():
    seats = [SeatFacts(won=True), SeatFacts(won=False)]
    figures = Columns.of([GameFacts(seats, rounds=8, arriver=1), GameFacts(seats, muggings=2)])
    known = ["rounds", "median_rounds", "arriver_wins", "seat:0", "seat:1", "with_robbery"]
    assert figures.known == [*known, "muggings"]
    for measure, value, games in [("rounds", 8, 1), ("seat:0", 1, 2), ("arriver_wins", 0, 1)]:
        assert figures.estimate(measure, TAIL)[::3] == (value, games)


def test_a_function_is_an_average_or_a_share_of_the_games_to_which_it_applies(study):
    summary = study.summary(measures=[pushes, red_arrives])
    assert summary["pushes"].value == study.seats.did_push.sum() / len(study)
    arrived = study.games.arrived.dropna()
    assert summary[red_arrives][::3] == ((arrived == "red").mean(), len(arrived))
    assert (summary["pushes"].unit, summary["red_arrives"].unit) == ("count", "share")
    assert study.summary(measures={"odd": lambda _: np.bool_(True)})["odd"].unit == "share"


@pytest.mark.slow
def test_a_function_is_compared_swept_and_searched_by_and_reopens_without_it(study, tmp_path):
    expected = study.summary()[pushes].value
    compared = compare(BRIEF, BRIEF.replace(max_rounds=1), ask=pushes, others=[], **GAMES)
    swept = sweep(BRIEF, measures=[pushes], max_rounds=[1, 5], **GAMES)
    assert compared["pushes"].before.value == swept[5]["pushes"].value == expected
    write_result(compared, tmp_path / "pushes.result")
    reopened = read_result(tmp_path / "pushes.result")
    assert reopened.sentences() == compared.sentences()
    assert reopened["pushes"].sample.own == compared["pushes"].sample.own
    found = search_rules(
        BRIEF,
        targets={pushes: (None, expected / 2)},
        may_change={"max_rounds": [1]},
        trials=2,
        check_games=16,
        **GAMES,
    )
    assert found.best[0].max_rounds == 1


def test_a_saved_result_with_a_function_opens_for_good():
    swept = read_result(Path(__file__).parents[2] / "data" / "formats" / "result-2-own.result")
    assert [swept[3][name][::4] for name in ("lead_of_red", "short")] == [
        (25, "count"),
        (0, "share"),
    ]
    assert swept.samples[3,].own["short"].fingerprint == "76465500158cc842"


def test_a_function_goes_by_what_it_does_when_it_is_given(study):
    def at_least(game, rounds):
        return game.position()["round"] >= rounds

    short, long = (find_measure(partial(at_least, rounds=n)) for n in (1, 99))
    assert short == long == "at_least"
    summary = study.summary(measures=[short])
    assert (summary[short].value, summary[long].value) == (1, 0)
    with pytest.raises(InputError, match="both called “at_least”"):
        find_measures([short, long])


def test_a_function_cannot_spoil_the_game_for_the_next(study):
    def rewinds(game):
        game.go_to(game.start)
        return 0

    assert study.summary(measures=[rewinds, pushes])["pushes"] == study.summary()[pushes]


def rounds(game):
    return 1


def divides(game):
    nothing = 0
    return 1 / nothing


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("round", "no measure called .*rounds"),
        ("seat:2", "no measure called"),
        (3, "not a measure"),
        (rounds, "already has a measure called “rounds”"),
        (lambda: 1, "must take one argument"),
        ({"a:b": pushes}, "no colon"),
        ({"mine": 3}, "must be a function"),
        (divides, "“divides” failed on game 0, at line 3 .*ZeroDivisionError"),
        (lambda _: "yes", "gave .*yes.* for game 0"),
        (lambda _: float("inf"), "gave inf"),
    ],
)
def test_a_faulty_measure_is_named_with_what_would_do(study, given, said):
    with pytest.raises(InputError, match=said):
        study.summary(measures=given)


def test_a_fault_stops_a_question_and_names_the_game():
    with pytest.raises(InputError, match="“divides” failed on game 0"):
        compare(BRIEF, BRIEF.replace(max_rounds=1), ask=divides, **GAMES)
