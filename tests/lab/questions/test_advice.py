"""What an answer opens with, and the changes that it proposes."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from pensionati import (
    DockStragglers,
    HouseRule,
    InputError,
    Rules,
    health_check,
    read_result,
    sweep,
    write_report,
    write_result,
)
from pensionati.lab.questions.health import ask_health
from pensionati.lab.questions.health_answer import Health
from pensionati.lab.questions.sweeps import Sweep
from pensionati.lab.questions.worth import Worth
from pensionati.lab.remedies.candidates import candidates
from pensionati.lab.remedies.remedy import AS_GIVEN, trial_key
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.conftest import QUESTIONS
from tests.lab.made_up import QUIETLY, rate, sample

SETUP = {"limits": {}, "refused": []}
TWO = {"bots": stroller, "players": 2, **QUIETLY}
CUT_SHORT = SMALL.replace(max_rounds=1)


def shares(games=1000, **given):
    return sample({name.replace("__", ":"): rate(x, games) for name, x in given.items()})


def health_of(games=1000, **given):
    return Health({(4, "main"): shares(games, **given)}, SETUP)


def tones(answer):
    return [point.tone for point in answer.parts()[0]]


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("lang", ["en", "it"])
def test_every_answer_opens_with_up_to_three_plain_sentences(results, name, lang):
    opening = results[name].opening(lang=lang)
    assert 1 <= len(opening) <= 3
    assert results[name].sentences(lang=lang)[: len(opening)] == opening
    for said in opening:
        assert not re.search(r"[.?!] [A-Z]|\d–\d|interval", said), said


def test_the_undecided_is_not_passed_off_as_healthy():
    few, many = health_of(10, idle=0.4, stuck=0), health_of(1000, idle=0.4, stuck=0)
    assert tones(few) == ["undecided", "undecided"]
    assert "not yet shown to be healthy" in few.opening()[0]
    assert "too few to judge “Games with a player stuck” and “Turns that go" in few.opening()[1]
    assert tones(many)[0] == "fine"
    assert "borderline" in health_of(idle=0.5).opening()[1]


def test_problems_of_one_kind_are_told_as_one_and_watched_measures_only_if_they_fail():
    health = health_of(move__taxi=0, move__bus=0, tile__taxi=0, tile__cane=0.05, colour__red=0.9)
    assert health.opening()[0] == (
        "With planner bots the game has 2 problems: the colours have unequal chances; "
        "some moves are too rare (Taxi, Bus)."
    )
    assert health["tile:cane"].verdict == "undecided"
    assert "undecided" not in tones(health)
    assert "undecided" in tones(health.judged_by({"tile": (0.05, None)}))


def test_only_what_both_kinds_of_bot_show_is_claimed():
    health = health_of(unfinished=0, idle=0.9, stuck=0.5)
    health.second = health_of(unfinished=0.9, idle=0.9, stuck=0)
    assert [found.measure for found in health.problems] == ["idle"]
    assert health.opening()[0].startswith("With planner and trained bots the game has 1 problem")
    assert "“Games that never end” and “Games with a player stuck”" in health.opening()[2]
    assert not any(point.tone == "fine" for point in health.answer())


def tried(*changes):
    """A health check with idle turns, and some changes as they did in fresh games."""
    names = [{"en": f"change {at}", "it": "-"} for at in range(len(changes))]
    trial = {"players": 4, "tried": 9, "failed": 0, "problems": ["idle"], "changes": names}
    samples = {(4, "main"): shares(idle=0.9, stuck=0)}
    for place, figures in enumerate([{"idle": 0.9, "stuck": 0}, *changes], AS_GIVEN):
        samples[trial_key(4, place, "main")] = shares(200, **figures)
    return Health(samples, SETUP | {"trials": [trial]})


def test_a_change_is_proposed_only_if_its_fresh_games_confirm_it_and_with_its_cost():
    health = tried(
        {"idle": 0.89, "stuck": 0}, {"idle": 0.2, "stuck": 0.5}, {"idle": 0.6, "stuck": 0}
    )
    clean, costly = health.remedies("idle")
    assert (str(clean.name), clean.mends, clean.worsens) == ("change 2", [], [])
    assert (costly.mends, [it.measure for it in costly.worsens]) == (["idle"], ["stuck"])
    assert "It worsens “Games with a player stuck” from 0%" in costly.sentence()
    assert health.opening()[1].startswith("Try “change 2” first")
    assert health.remedies("stuck") == []
    assert "No single change was shown to help" in tried({"idle": 0.9, "stuck": 0}).opening()[1]


@dataclass(frozen=True)
class BreaksWithSmallHands(HouseRule):
    def money(self, position, colour, money):
        return money // (position.rules.hand_size - 2)


@pytest.mark.slow
def test_changes_are_found_by_trying_them_and_survive_saving(tmp_path):
    rules = CUT_SHORT.replace(house_rules=[BreaksWithSmallHands()])
    offered = {"tie": None, "max_rounds": [2, 9], "hand_size": [2, 12]}
    health = health_check(rules, games=20, remedies=offered, **TWO)
    best = health.remedies("unfinished")[0]
    assert best.rules == rules.replace(max_rounds=9)
    assert best.sample.study.seed != health["unfinished"].sample.study.seed
    assert any("ended in an error: 1" in said for said in health.sentences())
    write_result(health, tmp_path / "h.result")
    opened = read_result(tmp_path / "h.result", house_rules=[BreaksWithSmallHands])
    assert opened.sentences() == health.sentences()
    assert opened.remedies("unfinished")[0].rules == best.rules
    write_report(opened, tmp_path / "h.html")
    page = (tmp_path / "h.html").read_text("utf-8")
    assert page.index('<div class="pn-report-opening">') < page.index("Checks failed")


def test_a_saved_health_check_keeps_its_changes():
    health = read_result(Path(__file__).parents[2] / "data/formats/result-2-remedies.result")
    assert health.remedies("bot:camper")[0].rules.arrival_bonus == 120
    assert health["bot:camper"].estimate.games == 40


def test_the_usual_changes_cover_options_deck_and_house_rules():
    rules = Rules(house_rules=[DockStragglers(per_step=8)])
    offered = [it.rules for it in candidates(rules)]
    assert rules not in offered
    assert {rules.replace(hand_size=4), Rules(), Rules(house_rules=[DockStragglers(16)])} < {
        *offered
    }
    assert any(len(it.deck) != len(rules.deck) for it in offered)


@pytest.mark.slow
def test_play_goes_on_only_where_a_check_is_undecided():
    health = health_check(SMALL.replace(max_rounds=8), budget=100, remedies=False, **TWO)
    assert health["bot:camper"].verdict != "undecided"
    assert health["bot:camper"].sample.games < health["seat:0"].sample.games == 100
    assert health.complete


@pytest.mark.slow
def test_unnamed_numbers_of_players_get_a_quick_look_after_four(monkeypatch):
    monkeypatch.setattr("pensionati.lab.questions.health.QUICK_GAMES", 4)
    asked, seen = ask_health(Rules(max_rounds=1), bots="racer", budget=6), []
    asked.play(1, lambda: asked.latest and seen.append(asked.latest.columns))
    health = asked.result()
    assert (seen[0], health.columns) == ([4], [2, 3, 4, 5, 6])
    assert [health["rounds", n].sample.games for n in (3, 4)] == [4, 6]
    assert "quick" not in ask_health(Rules(), players=[3, 4]).setup


def test_a_quick_look_can_find_a_problem_but_clears_nothing():
    def with_two(idle):
        two = sample({"idle": rate(idle, 20)}, bots=["planner"] * 2)
        samples = {(2, "main"): two, (4, "main"): shares(idle=0.1)}
        health = Health(samples, SETUP | {"quick": [2]})
        assert health["idle", 4].estimate == health_of(idle=0.1)["idle"].estimate
        return health.opening()

    assert with_two(0.4)[0].endswith("passes its checks for 4 players.")
    assert "2 players had only a quick look" in with_two(0.4)[2]
    assert with_two(1)[0].endswith("too many turns go nowhere with 2 players.")


def test_a_long_question_shows_its_answer_so_far(monkeypatch, capsys):
    monkeypatch.setattr("pensionati.lab.running.progress.SO_FAR_SECONDS", 0)
    monkeypatch.setenv("PENSIONATI_SECOND_OPINION", "untrained")
    health_check(CUT_SHORT, bots="racer", players=2, games=6, second_opinion=True, jobs=1)
    assert "The answer so far: With racer bots" in capsys.readouterr().err


@pytest.mark.slow
def test_a_stop_while_changes_are_tried_leaves_the_checks_whole():
    asked = ask_health(CUT_SHORT, 2, stroller, 20, remedies=True)
    asked.play(1, lambda: asked.stop() if asked.done > 55 else None)
    health = asked.result()
    assert health.complete
    assert "has not finished" in health.opening()[1]


@pytest.mark.slow
def test_the_second_opinion_is_one_argument():
    health = health_check(CUT_SHORT, budget=10, second_opinion=True, **TWO)
    assert health.second["unfinished"].sample.study.bots == ("trained", "trained")
    assert "stroller and trained bots" in health.opening()[0]
    swept = sweep(CUT_SHORT, games=1, second_opinion=True, hand_size=range(1, 8), **TWO)
    assert len(swept.second.samples) == 5
    assert swept.second.table.dealt.all()


def swept_by(*idle):
    samples = {(size,): shares(idle=x) for size, x in enumerate(idle, 3)}
    return Sweep(samples, {"axes": [["hand_size", [key[0] for key in samples]]], "refused": []})


def test_a_sweep_proposes_a_setting_only_if_the_settings_differ_for_both_kinds_of_bot():
    assert tones(swept_by(0.9, 0.9, 0.9)) == ["undecided"]
    swept = swept_by(0.9, 0.2, 0.7)
    assert swept.opening()[1] == "Try “Hand size = 4”, which came nearest to healthy."
    assert "choose the value that you like" in swept_by(0.1, 0.4).opening()[1]
    swept.second = swept_by(0.2, 0.9, 0.7)
    assert tones(swept) == ["undecided"]
    assert "do not agree" in swept.opening()[0]


def test_a_move_is_called_useless_only_when_that_is_shown():
    def red(wins, games=4000):
        return sample({"colour:red": rate(wins, games), "money:red": np.ones(games)})

    samples = {(): red(0.25), ("walk",): red(0.05), ("taxi",): red(0.25), ("bus",): red(0.25, 8)}
    keep, cut, unknown = Worth(samples, {}).opening()
    assert keep.startswith("Keep “Walk”,")
    assert cut.startswith("Strengthen or cut “Taxi”,")
    assert unknown.startswith("The worth of “Bus” is not settled")


def last_round(game):
    return game.entry.position.round


@pytest.mark.slow
def test_a_designers_function_is_swept_and_checked():
    swept = sweep(SMALL, games=3, measures=last_round, max_rounds=[1, 2], **TWO)
    assert [swept[n][last_round].value for n in (1, 2)] == [1, 2]
    assert swept.measures[0] == "last_round"
    limits = {"last_round": (0, 9)}
    health = health_check(CUT_SHORT, games=2, measures=last_round, limits=limits, **TWO)
    assert health[last_round].estimate.value == 1
    assert health[last_round].example().sentence().startswith("last_round, in this game: 1.")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"measures": last_round}, "no healthy range"),
        ({"remedies": "yes"}, "remedies must be"),
        ({"remedies": {"hand_sise": [4]}}, "hand_size"),
        ({"budget": 0}, "budget"),
        ({"budget": 150_000}, "the limit is 200000"),
        ({"second_opinion": "trained"}, "second_opinion"),
    ],
)
def test_a_bad_argument_is_refused_before_any_game(given, said):
    with pytest.raises(InputError, match=said):
        health_check(**given)


@pytest.mark.slow
def test_what_to_look_for_is_true_of_that_very_game(results):
    health = results["health"]
    assert all(it.example("it").sentence() for it in health.findings.values())
    walk = health["move:walk"].example()
    entry = walk.game.entry
    assert entry.move.kind == "walk"
    assert str(walk).startswith(f"In round {entry.parent.position.round}, {entry.who.title()} ")
    camper = health["bot:camper"].example()
    who = re.match(r"Watch (\w+), the camper bot", str(camper))[1].lower()
    assert f"€{camper.game.result.money[who]}" in str(camper)
    assert not any(it.who == who and it.move.kind == "walk" for it in camper.game.history[8:])
    assert "<img" in camper._repr_html_()
