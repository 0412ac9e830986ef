"""A house rule whose games cannot be played again is told so at the first game."""

import random
import warnings

import numpy as np
import pytest

from pensionati import HouseRule, Rules, search_rules, simulate
from pensionati.lab.questions.kinds import ask_comparison
from pensionati.words import HouseRuleError, PensionatiWarning
from tests.lab.helpers import EarlyNight, idle

SHORT = Rules(max_rounds=2)


class Dice(HouseRule):
    def money(self, position, colour, money):
        return money + random.randrange(1000)


class NumpyDice(HouseRule):
    def money(self, position, colour, money):
        return money + int(np.random.randint(1000))


class HiddenRareDice(HouseRule):
    """Neither its code nor its games show it: only the generator's state does."""

    def money(self, position, colour, money):
        return money + (__import__("random").random() < 1e-12)


class Counting(HouseRule):
    _calls = 0

    def money(self, position, colour, money):
        self._calls += 1
        return money + self._calls


class CountingIdlers(Counting):
    """It counts only when nobody has left the post office, which random play does not reach."""

    def money(self, position, colour, money):
        stayed = all(position.pawn(who) == position.board.post for who in position.players)
        return super().money(position, colour, money) if stayed and position.round > 1 else None


class Rolling(HouseRule):
    def after_move(self, draft, move):
        draft.remember("die", draft.roll([1, 2, 3]))


CULPRITS = [Dice, NumpyDice, HiddenRareDice, Counting]


@pytest.mark.parametrize("kind", CULPRITS)
def test_a_question_is_refused_before_either_side_is_played(kind):
    rules = SHORT.replace(house_rules=[EarlyNight(), kind()])
    experiment = ask_comparison(SHORT, rules, [idle, idle], 100)
    with pytest.raises(HouseRuleError, match=rf"house rule {kind.__name__}\b.*draft\.roll"):
        experiment.play(1)
    assert experiment.done == 0


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_what_only_the_bots_games_show_is_told_at_the_first_of_them(jobs):
    experiment = ask_comparison(
        SHORT.replace(house_rules=[CountingIdlers()]), SHORT, [idle] * 4, 100
    )
    with pytest.raises(HouseRuleError, match=r"CountingIdlers.*draft\.remember"):
        experiment.play(jobs)
    assert experiment.done <= 3


@pytest.mark.parametrize("kind", CULPRITS)
def test_a_plain_playtest_warns_once_and_goes_on(kind):
    with pytest.warns(PensionatiWarning, match=rf"{kind.__name__}\b.*draft\.roll") as told:
        study = simulate(SHORT.replace(house_rules=[kind()]), bots=[idle, idle], games=5, jobs=1)
    assert (len(study), len(told)) == (5, 1)


def test_a_search_refuses_a_rule_on_offer_before_it_begins():
    asked = []

    def watched(view, rng):
        asked.append(view)
        return idle(view, rng)

    with pytest.raises(HouseRuleError, match="Dice"):
        search_rules(SHORT, may_change={"house_rules": [Dice()]}, bots=[watched] * 2, jobs=1)
    assert not asked


def test_draft_roll_is_welcome_and_a_bots_own_chance_is_not_blamed_on_it():
    def careless(view, rng):
        return idle(view, random)

    with warnings.catch_warnings(action="error"):
        study = simulate(
            SHORT.replace(house_rules=[Rolling()]), bots=[careless] * 2, games=4, jobs=1
        )
    assert len(list(study)) == 4
