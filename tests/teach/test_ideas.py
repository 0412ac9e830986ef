"""Lessons under house rules that move the home, ask questions, hide things and name winners."""

from dataclasses import dataclass

import pytest

from pensionati import Game, HouseRule, InputError, Lesson, Memory, idea
from pensionati.teach.attempt import Attempt
from pensionati.teach.finder import puzzles_in
from pensionati.teach.lesson_file import format_lesson, parse_lesson
from tests.files.ideas import KINDS, Wager, pasted, rules_with
from tests.teach.scenes import (
    BLUE_10,
    BLUE_CANE,
    BLUE_WALK_3,
    LIGHT,
    MUG,
    WALK_1,
    WALK_1_DEAR,
    WALK_2,
    WALK_2_DEAR,
    WALK_3,
    lesson_called,
    scene,
    solver_for,
    written,
)


def under(*names, **parameters):
    return {"house_rules": [KINDS[name](**parameters) for name in names]}


def shown(lesson):
    """The try in which the learner asks to be shown."""
    attempt, plan = Attempt(lesson), lesson.solution
    while attempt.verdict.state == "open":
        plan = attempt.still_to_show(plan)
        attempt.play(attempt.reply or plan.pop(0))
    return attempt


@pytest.mark.parametrize("name", [name for name in KINDS if name not in ("teams", "near")])
def test_the_lesson_on_mugging_can_be_shown_under_an_idea(name):
    lesson = lesson_called("Mugging").under(rules_with(name))
    assert not lesson.left_out
    assert shown(lesson).verdict.state == "met"


def test_a_bus_rider_waits_through_everyones_questions():
    lesson = lesson_called("The bus").under(idea("market"))
    assert len(lesson.solver.start.piles["Market.stall"].value) == 3
    attempt = shown(lesson)
    assert attempt.verdict.state == "met"
    assert {entry.who for entry in attempt.game.history if entry.move.kind == "take"} == {
        *attempt.game.players
    }


def test_a_rule_for_other_numbers_of_players_is_left_out():
    assert lesson_called("Mugging").under(idea("teams")).left_out == [KINDS["teams"]()]


def test_an_edited_copy_takes_the_place_of_the_idea():
    own = pasted("toll", ('"push"', '"walk"'))
    lesson = Lesson(Game(idea("toll"), seed=7), "use push", title="A push")
    assert type(lesson.under(lesson.rules.replace(house_rules=[own()])).rules.house_rules[0]) is own


def test_home_is_ones_own():
    lesson = Lesson(scene("f9", [WALK_3, WALK_1], **under("own_homes")), "home", title="Home")
    attempt, (goal,) = Attempt(lesson), lesson.solver.asked
    assert shown(lesson).game.position()["pawns"]["red"] == "f11"
    assert goal.targets(lesson.solver.start) == ("f11",)
    assert "your own home, on f11" in str(goal.aim(lesson.solver.start))
    attempt.play("walk #5 e9")
    assert "Your home is still 3 steps away" in str(attempt.verdict.reason.text)


def test_the_finder_sets_a_puzzle_about_ones_own_home():
    game = scene("c9", [WALK_3, LIGHT], **under("own_homes"))
    (found,) = puzzles_in(game, ["home"])
    assert str(found.puzzle.says("text")).startswith("Your home")


def test_an_errand_comes_first():
    game = scene("j9", [WALK_1, WALK_2], **under("errand"))
    game.stage(memory={"Errand.errand.red": "i9"})
    lesson = Lesson(game, "home", title="Home")
    assert written(lesson.solution) == ["walk #1 i9", "walk #3 j10"]
    attempt = Attempt(lesson)
    attempt.play("walk #1 k9")
    assert "get to i9 first" in str(attempt.verdict.reason.text)


def test_a_rival_may_hold_a_cane_to_trip_with_unless_the_hand_shows():
    def plan(theirs, **options):
        game = scene("e5", [WALK_2], blue="f5", theirs=theirs, **under("trip"), **options)
        return written(solver_for(game, "reach g5").solve())

    assert plan([BLUE_10]) is None
    assert plan([BLUE_CANE], hands_visible="all") is None
    assert plan([BLUE_10], hands_visible="all") == ["walk #3 g5"]


def test_a_win_may_need_the_right_choice_from_the_victims_hand():
    game = scene(
        "j9",
        [MUG, WALK_1, WALK_2],
        blue="c3",
        theirs=[BLUE_10, BLUE_WALK_3],
        street={"d3": WALK_1_DEAR},
        hands_visible="all",
        min_hand=0,
        **under("pickpocket"),
    )
    attempt = shown(Lesson(game, "win", title="Win"))
    assert [entry.move.kind for entry in attempt.game.history] == ["mug", "yield", "steal", "walk"]
    assert attempt.game.result.winners == ("red",)


def can_win(game):
    return solver_for(game, "win").solve() is not None


def test_cash_and_piles_count_and_a_hidden_pile_may_hold_anything():
    game = scene("j9", [WALK_1, WALK_2_DEAR], hands_visible="all", **under("sock"))
    assert can_win(game)
    game.stage(piles={"Sock.sock.blue": ["€10"]})
    assert not can_win(game)
    game.stage(piles={"Sock.sock.red": ["€100"]})
    assert can_win(game)
    game.stage(cash={"blue": 100})
    assert not can_win(game)


def test_a_partner_is_counted_on_for_the_least():
    game = Game(idea("teams"), seed=1)
    me, _, partner, _ = game.players
    hands = {colour: ["€100"] for colour in game.players} | {me: ["walk 1 €10"]}
    game.stage(pawns={me: "j9"}, hands=hands, cash={partner: 195})
    assert can_win(game)
    game.stage(cash={partner: 185})
    assert not can_win(game)


def test_when_the_poorest_wins_a_hidden_hand_is_feared_to_be_poor():
    game = scene(
        "j9", [WALK_1_DEAR, WALK_2, WALK_2_DEAR], theirs=[BLUE_WALK_3], house_rules=[Wager()]
    )
    assert not can_win(game)
    game.stage(cash={"red": -15})
    assert can_win(game)


@dataclass(frozen=True)
class Legacy(HouseRule):
    legacy = Memory("Legacy", seen_by="owner", default=0)

    def on_set_up(self, draft):
        draft.remember(self.legacy["blue"], 0, among=[*[0] * 99, 500])

    def money(self, position, colour, money):
        return money + position.recall(self.legacy[colour])


def test_a_secret_is_taken_at_its_worst():
    game = scene("j9", [WALK_1, WALK_3], hands_visible="all")
    game.change_rules(house_rules=[Legacy()])
    with pytest.raises(InputError, match="no sure way"):
        Lesson(game, "win", title="Win")


def test_a_lesson_at_a_question_keeps_its_piles_cash_and_memory_in_its_file():
    rules = rules_with("wager", "sock", "ambulance")
    game = Game(rules.replace(board=rules.board.with_places(booth="e5")), players=2, seed=1)
    game.stage(cash={"red": -5}, piles={"Wager.pot": [3]}, memory={"Wager.bet.red": "otter"})
    lesson = Lesson(game, "use hide", title="The sock")
    again = parse_lesson(format_lesson(lesson).encode(), [Wager])
    assert (again.solver.start.as_dict(), again.rules) == (game.position(), game.rules)
    assert str(Attempt(again).hint()).startswith("Begin with this answer: ")
    assert shown(again).verdict.state == "met"
