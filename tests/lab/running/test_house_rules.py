"""Playtests under rules that ask questions, keep piles, pay, and end the game otherwise."""

import pytest

from pensionati import (
    HouseRule,
    InputError,
    PlaytestError,
    Rules,
    check_targets,
    health_check,
    idea,
    read_study,
    simulate,
    write_study,
)
from pensionati.lab.measures.measures import chosen_kinds, observe
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.questions.cross_checks import ask_cross_check
from pensionati.lab.questions.health import ask_health
from pensionati.lab.questions.sweeps import ask_sweep
from pensionati.lab.running.plan import usual_players
from pensionati.lab.studies.describing import contrast, tell_rules
from pensionati.variants.ideas import IDEAS
from tests.lab.checking.faulty import AsksForEver
from tests.lab.helpers import assert_same_tables, hasty, run_cell

HERE = {"jobs": 1, "progress": False}


def play(rules, games=6, rounds=8, **options):
    options = {"bots": hasty, **HERE, **options}
    return simulate(rules.replace(max_rounds=rounds), games=games, **options)


def events(game, kind):
    return [event for entry in game.entry.line() for event in entry.events if event.kind == kind]


class OnlyThree(HouseRule):
    def why_not_players(self, count):
        return None if count == 3 else "Three only."


class NeverOver(HouseRule):
    """Red is home from the start, and the others play on."""

    def on_set_up(self, draft):
        draft.go("red", draft.position.home("red"))

    def is_over(self, position, round_over):
        return False


class NobodyWins(HouseRule):
    def is_over(self, position, round_over):
        return round_over

    def winners_of(self, position, money):
        return []


class TwoTurnsEach(HouseRule):
    def on_round_start(self, draft):
        draft.set_turns(colour for colour in draft.position.players for _ in range(2))


class MugAnywhere(HouseRule):
    def allows_mug(self, position, mugger, victim, square):
        return True


def with_muggings(name):
    return Rules(house_rules=[*idea(name).house_rules, MugAnywhere()])


def test_a_game_cut_short_after_an_arrival_is_unfinished():
    rules = Rules(max_rounds=2, house_rules=[NeverOver()])
    study = play(rules, 2, 2)
    assert set(study.games.arrived) == {"red"}
    assert set(study.games.ending) == {"out_of_rounds"}
    assert study.summary()["ending"]["arrival"].value == 0
    assert observe(study.records[0], study.replay(0))["unfinished"].part == 1
    card = check_targets(rules, targets={"arrivals": (1, 1)}, bots=hasty, games=2, **HERE)
    assert card["arrivals"].value == 0


def test_a_game_that_a_rule_ends_with_no_winner_is_finished(tmp_path):
    write_study(play(Rules(house_rules=[NobodyWins()]), 2), tmp_path / "a.study")
    games = read_study(tmp_path / "a.study", house_rules=[NobodyWins]).games
    assert set(games.ending) == set(games.reason) == {"house_rule"}
    assert games.winner.isna().all()


@pytest.mark.parametrize("name", ["pickpocket", "powers"])
def test_each_mugging_is_parried_or_a_robbery(name):
    study = play(with_muggings(name), 3, 3)
    seats = study.seats
    assert (seats.attacked == seats.parried + seats.robbed).all()
    assert list(study.games.robbed) == [len(events(game, "lost")) for game in study]
    assert (seats.first_robbed.notna() == (seats.robbed > 0)).all()
    assert seats.get("did_steal", seats.get("did_dodge")).sum() > 0
    assert observe(study.records[0], study.replay(0))["muggings"].part == study.games.robbed[0]


@pytest.mark.parametrize("name", ["sock", "market"])
def test_every_tile_that_came_to_hand_has_a_fate(name):
    study = play(idea(name), 1, 3)
    game = study.replay(0)
    put = [event for event in events(game, "put") if event.detail["to"] in game.players]
    assert study.tiles.held.sum() == 4 * 5 + len(events(game, "drew")) + len(put)
    assert study.tiles.kept.sum() == study.seats.tiles.sum() + 4 * (name == "sock")


def test_money_that_is_paid_and_charged_and_a_towns_places_are_kept(tmp_path):
    board = Rules().board.with_places(bank="c3 d3 b3 c2")
    rules = Rules(board=board, house_rules=[IDEAS["toll"](), IDEAS["bank"]()])
    study = play(rules, 2, 4)
    assert (study.seats.charged == 10 * study.seats.did_push).all()
    assert set(study.seats.paid) == {0, 60}
    write_study(study, tmp_path / "a.study")
    again = read_study(tmp_path / "a.study")
    assert_same_tables(study, again)
    assert again.replay(0).rules.board == board


def test_towns_that_differ_only_in_their_places_are_told_apart():
    a, b = (Rules(board=Rules().board.with_places(bank=cell)) for cell in ("c3", "e5"))
    assert [str(it) for it in contrast(a, b)] == ["The towns differ in their places: bank."]
    assert str(tell_rules(a)) != str(tell_rules(b))
    refused = ask_cross_check(a.replace(house_rules=[IDEAS["bank"](), IDEAS["own_homes"]()]))
    assert [name for name, _ in refused.setup["refused"]] == ["town"]


def test_two_turns_running_are_two_turns():
    study = play(Rules(house_rules=[TwoTurnsEach()]), 1, 2)
    assert observe(study.records[0], study.replay(0))["idle"].whole == 2 * 4 * 2


def test_answers_are_counted_but_not_judged():
    rules = idea("market").replace(max_rounds=1)
    assert "take" not in chosen_kinds(rules)
    assert "dodge" in chosen_kinds(idea("powers"))
    health = health_check(rules, bots="random", players=2, games=1, **HERE)
    card = check_targets(rules, targets={"moves": (0.5, 1)}, bots="random", games=1, **HERE)
    for measures in (health.by_measure(), [mark.measure for mark in card.marks[0]]):
        assert "move:push" in measures
        assert "move:take" not in measures


def test_the_number_of_players_is_one_that_the_rules_allow():
    three = Rules(house_rules=[OnlyThree()])
    assert (usual_players(None), usual_players(Rules(), three)) == (4, 3)
    assert len(play(three, 1, 1).bots) == 3
    for asked in (
        ask_health(three),
        ask_health(three, [2, 3]),
        ask_comparison(Rules(), three),
        ask_sweep(three, {"hand_size": [4, 5]}),
    ):
        assert {len(order.plan.bots) for order in asked.orders.values()} == {3}
    with pytest.raises(InputError, match="Three only"):
        health_check(three, players=4)


def test_questions_that_never_end_stop_a_playtest(monkeypatch):
    monkeypatch.setattr("pensionati.lab.running.playing.MAX_DECISIONS_A_ROUND", 50)
    with pytest.raises(PlaytestError, match="found no way out") as failure:
        play(Rules(house_rules=[AsksForEver()]), bots="random")
    assert len(failure.value.game.history) < 50


@pytest.mark.parametrize("name", IDEAS)
def test_each_idea_is_played_measured_and_replayed(name):
    study = play(idea(name), 1, 1, bots="random")
    assert observe(study.records[0], study.replay(0))["rounds"].part == 1


A_USERS_RULE = """
from pensionati import HouseRule, Memory, Pile, Place, question

class Tithe(HouseRule):
    box = Pile("Box", seen_by="owner", counts=True)
    luck = Memory(seen_by="nobody")
    church = Place("Church", at="e5")

    def on_turn_end(self, draft, colour):
        draft.roll([1, 2], into=self.luck)
        draft.ask(colour, self.give)

    @question("Which?", options=lambda self, position: position.hand(position.to_move))
    def give(self, draft, tile):
        draft.put(tile, self.box[draft.who])
        draft.pay(draft.who, draft.position.recall(self.luck))
"""


@pytest.mark.slow
def test_a_rule_with_parts_and_questions_reaches_the_workers():
    rules = Rules(house_rules=[run_cell(A_USERS_RULE)["Tithe"]()])
    here, there = (play(rules, 4, 2, bots="random", jobs=jobs) for jobs in (1, 2))
    assert_same_tables(here, there)
    assert here.seats.paid.min() > 0
