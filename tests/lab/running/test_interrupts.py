"""An interrupt at any stage of a question keeps the games that were finished."""

from functools import partial
from itertools import count

import pytest

from pensionati import (
    Rules,
    check_targets,
    compare,
    cross_check,
    health_check,
    move_worth,
    rank_readings,
    search_rules,
    sweep,
)
from pensionati.lab.measures import measures
from pensionati.lab.questions.kinds import ask_comparison
from pensionati.lab.running import experiment
from pensionati.lab.studies.study import Study
from tests.lab.helpers import idle

SHORT, BOTS = Rules(max_rounds=1), [idle, idle]
HERE = {"games": 10, "jobs": 1, "progress": False}
QUESTIONS = {
    "compare": partial(compare, SHORT, SHORT.replace(hand_size=4), bots=BOTS, others=[]),
    "sweep": partial(sweep, SHORT, bots=BOTS, hand_size=[3, 4]),
    "health": partial(health_check, SHORT, players=2, bot=idle),
    "cross_check": partial(cross_check, SHORT, players=2, bot=idle),
    "readings": partial(rank_readings, SHORT, bots=BOTS),
    "worth": partial(move_worth, SHORT, bots=BOTS),
    "targets": partial(check_targets, SHORT, bots=BOTS, targets={"rounds": (1, 2)}),
}


def interrupt(monkeypatch, module, name, after):
    plain, calls = getattr(module, name), count()

    def interrupted(*arguments):
        if next(calls) == after:
            raise KeyboardInterrupt
        return plain(*arguments)

    monkeypatch.setattr(module, name, interrupted)


def games_in(result):
    return sum(sample.games for sample in result.samples.values())


@pytest.mark.parametrize("question", QUESTIONS)
def test_while_a_game_is_measured(question, monkeypatch):
    interrupt(monkeypatch, measures, "observe", after=7)
    result = QUESTIONS[question](**HERE)
    assert games_in(result) == 7
    assert result.sentences()[0].startswith("Stopped after 7 games")


@pytest.mark.parametrize("question", ["compare", "targets"])
def test_while_the_answer_is_gathered(question, monkeypatch):
    whole = QUESTIONS[question](**HERE)
    interrupt(monkeypatch, experiment, "take_sample", after=0)
    assert QUESTIONS[question](**HERE).sentences() == whole.sentences()


@pytest.mark.parametrize("after", [0, 1, 7, 13, 33])
def test_at_any_stage_of_a_search(after, monkeypatch):
    interrupt(monkeypatch, measures, "observe", after)
    aims = {"may_change": {"hand_size": [3, 4]}, "targets": {"rounds": (1, 2)}}
    found = search_rules(SHORT, bots=BOTS, check_games=10, **aims, **HERE)
    checked = sum(sample.games for (case, _), sample in found.samples.items() if case)
    assert sum(trial.games for trial in found.tried) + checked == after
    assert found.sentences()


def test_a_stopped_question_has_nothing_left_to_measure_and_can_be_answered(monkeypatch):
    asked = ask_comparison(SHORT, SHORT.replace(hand_size=4), BOTS, 100, [])
    asked.play(1, lambda: asked.done == 15 and asked.stop())
    monkeypatch.delattr(Study, "replay")
    assert games_in(asked.result()) == asked.done == 15
