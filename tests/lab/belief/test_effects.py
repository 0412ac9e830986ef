"""Planted changes, each of which must be told for what it is."""

import re
from dataclasses import dataclass, replace

import pytest

from pensionati import Bicycles, Deck, HouseRule, bots, compare, make_town, simulate
from pensionati.lab.answers.answer import Answer
from pensionati.lab.belief import pairs
from pensionati.lab.belief.effect import ChangeEffect
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.settings import with_setting
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import make_plan
from scripts.calibrate_verdicts import SMALL

BASE = SMALL.replace(max_rounds=6)


@dataclass(frozen=True)
class Never(HouseRule):
    def why_not_mug(self, position, mugger, victim, square):
        return "Too late." if position.round > 100 else None


@dataclass(frozen=True)
class OnlyCounts(HouseRule):
    def after_move(self, draft, move):
        draft.remember("last", move.kind)


@dataclass(frozen=True)
class Fine(HouseRule):
    def after_move(self, draft, move):
        if move.kind == "push":
            draft.pay(draft.who, -10)


def under(*house_rules, **options):
    return BASE.replace(house_rules=house_rules, **options)


def thrifty(view, rng):
    """It stops pushing when that is fined."""
    moves = view.legal_moves()
    if view.rules.house_rules:
        moves = [move for move in moves if move.kind != "push"] or moves
    return moves[0]


def walker(view, rng):
    return min(view.legal_moves(), key=lambda move: (move.kind == "bicycle", str(move)))


def asked(rules, bot="racer", games=6):
    return compare(BASE, rules, bots=bot, players=2, games=games, others=[], jobs=1)


RICHER = Deck([replace(tile, money=tile.money + 10) for tile in BASE.deck])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "bot", "verdict", "headline"),
    [
        (under(Never()), "racer", "no_effect", "No game was affected by “Never”"),
        (under(OnlyCounts()), "racer", "no_effect", "No game was affected by “Only counts”"),
        (under(Fine()), "random", "no_reaction", "The random bots did not react to “Fine”"),
        (under(Fine()), thrifty, "reacted", None),
        (under(arrival_bonus=500), "racer", "no_reaction", "did not react to “Arrival bonus"),
        (under(hand_size=4), walker, "no_reaction", "did not react to “Hand size = 4”"),
        (under(max_rounds=1), "racer", "no_reaction", "did not react"),
        (under(tiles_per_turn=1), "racer", "reacted", None),
        (under(Never(), tiles_per_turn=1), "racer", "reacted", "says nothing about “Never”"),
        (under(deck=RICHER), "random", "no_reaction", "did not react to “a custom deck"),
        (under(board=make_town(2, 2)), "racer", "not_asked", None),
    ],
    ids=range(11),
)
def test_a_change_is_told_for_what_it_did(rules, bot, verdict, headline):
    found = asked(rules, bot)
    (effect,) = found.effects.values()
    assert (effect.verdict, bool(effect.doubt)) == (verdict, bool(headline))
    assert (headline or "") in found.opening()[0]
    assert effect.text().render("it") in found.sentences(lang="it")


@pytest.mark.slow
@pytest.mark.parametrize("ask", [None, "rounds"])
@pytest.mark.parametrize("rules", [under(Never()), {"slip": under(Never())}], ids=["one", "dict"])
def test_a_rule_that_never_fires_gets_no_interval_and_no_advice_to_play_on(rules, ask):
    found = compare(BASE, rules, ask=ask, bots="racer", players=2, games=6, others=[], jobs=1)
    assert "Both sides played the very same games" in str(found)
    assert not re.search("ruled out|undecided|told apart|a change of|[Mm]ore games", str(found))
    assert found.table.games_needed.isna().all()
    assert "stesse partite" in found.grid("it").rows[0][1]
    assert found.sentences(lang="it")
    found.plot()


def test_a_new_move_that_no_bot_makes_is_the_headline():
    cycling = with_setting(under(Bicycles()), "bicycle_tiles", 24)
    assert "walker bots never made the new move" in asked(cycling, walker).opening()[0]
    assert not asked(cycling, "random").effects[0, "b"].unused


def test_a_change_that_few_games_feel_is_doubted():
    words = {"en": "x"}
    doubts = [ChangeEffect(words, ["racer"], "reacted", 100, n).doubt for n in (4, 5)]
    assert doubts == ["rare", None]


def test_a_later_look_asks_no_bot_the_same_again(monkeypatch):
    plan, answers = make_plan(under(hand_size=4), [walker] * 2, 0), {}
    sides = (simulate(it, bots=walker, players=2, games=2, jobs=1) for it in (BASE, plan.rules))
    both = list(zip(*(study.records for study in sides), strict=True))
    first = pairs.find_effect(BASE, plan, both, lambda: None, answers)
    monkeypatch.setattr(pairs, "View", None)  # No bot can be shown a position now.
    assert first.verdict == "no_reaction"
    assert pairs.find_effect(BASE, plan, both, lambda: None, answers) == first
    assert pairs.find_effect(BASE, plan, both, lambda: None, {}).verdict == "not_asked"


def test_a_bot_that_remembers_is_not_asked_again():
    calls = []

    def counting(view, rng):
        calls.append(1)
        return bots.racer(view, rng)

    assert asked(under(hand_size=4), counting).effects[0, "b"].verdict == "not_asked"


def test_a_question_with_no_games_under_the_earlier_rules_plays_a_few():
    order = SampleOrder(make_plan(under(Never()), ["racer"] * 2, 0), 3)
    experiment = Experiment(Answer, {("only",): order}, baselines={("only",): BASE})
    experiment.play(1)
    ((key, found),) = experiment.setup["effects"]
    assert (key, found["verdict"], found["games"]) == (["only"], "no_effect", 3)
