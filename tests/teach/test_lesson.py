import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from pensionati import (
    OPTIONS,
    Bicycles,
    Board,
    DockStragglers,
    Game,
    HouseRule,
    HouseRuleError,
    InputError,
    Lesson,
    PlayOutRound,
    Rules,
    read_lesson,
    write_lesson,
)
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import shipped
from pensionati.teach.lesson_file import format_lesson
from pensionati.variants import SHIPPED
from tests.teach.scenes import CANE, WALK_1, WALK_2, lesson_called, scene, written

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/data/formats/lesson-1.toml"


def follow(lesson, *moves):
    attempt = Attempt(lesson)
    for move in moves:
        attempt.play(move)
        while attempt.reply:
            attempt.play(attempt.reply)
    return attempt


def reason(attempt, lang="en"):
    return attempt.verdict.reason.text.render(lang)


@pytest.mark.parametrize(
    ("goal", "more", "message"),
    [
        ("reach k11", {}, 'Red has no sure way to meet the goal "reach k11"'),
        ("reach b2", {}, "is met before any move"),
        ("raech c3", {}, "reach"),
        ("reach", {}, 'is written like "reach a1"'),
        ("reach z99", {}, "goal (reach)"),
        ("safe please", {}, 'is written like "safe"'),
        ("mug red", {}, "blue"),
        ([], {}, "A goal is a few words"),
        (print, {}, "A goal is a few words"),
        ("reach c3", {"title": " "}, "needs a title"),
        ("reach c3", {"text": 3}, "text must be text"),
        ("reach c3", {"hint": {"fr": "Oui"}}, "hint"),
        ("reach c3", {"text": "x" * 1001}, "longer than 1000 characters"),
        ("reach c3", {"grade": 4}, "grade"),
        ("reach c3", {"grade": 1}, "needs an obvious move that fails"),
        ("reach c3", {"replies": ["walk #3 c2"]}, "No rival holds"),
        ("reach c3", {"replies": ["wlak #13 c2"]}, "replies"),
        ("reach c3", {"replies": [None]}, "replies"),
    ],
)
def test_a_bad_lesson_is_refused_with_what_would_do(goal, more, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Lesson(scene("b2", [WALK_2]), goal, **{"title": "Mine"} | more)


def test_a_finished_game_or_no_game_makes_no_lesson():
    game = scene("j9", [WALK_1])
    game.play("walk #1 j10")
    for given, message in ((game, "The game is over"), (game.position(), "starts from a Game")):
        with pytest.raises(InputError, match=message):
            Lesson(given, "home", title="Mine")


def test_any_right_answer_counts():
    lesson = lesson_called("Out of the post office")
    for moves in (
        ["walk #3 c3"],
        ["walk #14 b3", "walk #3 c3"],
        ["push #14 k8 left", "walk #3 c3"],
    ):
        assert follow(lesson, *moves[:-1]).verdict.state == "open"
        assert follow(lesson, *moves).verdict.state == "met"


@pytest.mark.parametrize(
    ("title", "moves", "why"),
    [
        ("Moving the traffic", ["push #33 k4 left"], "You are on f3, not on f5. What is left"),
        ("Out of the post office", ["walk #14 c2", "end"], "You are on c2, not on c3."),
        ("The bus", ["bus #8 #17 g8 j8", "alight j7"], "You are on j7, not on j9."),
        ("Mugging", ["push #31 d1 down"], "You have not mugged Blue."),
        ("The cane", ["yield"], "You were robbed"),
        (
            "Call the police",
            ["police #10 d10 d1"],
            "Blue can still mug you: you face the blue tile",
        ),
        ("The count", ["walk #5 j10"], "The game is over, and Blue has €140 to your €70."),
    ],
)
def test_a_wrong_try_gets_its_reason(title, moves, why):
    attempt = follow(lesson_called(title), *moves)
    assert (attempt.verdict.state, attempt.misses) == ("missed", 1)
    assert reason(attempt).startswith(why)
    assert reason(attempt, "it") != reason(attempt)


def test_a_lucky_win_is_not_a_right_answer():
    lesson = Lesson(scene("j9", [WALK_1, CANE]), "win_or_wait", title="Now?")
    assert reason(follow(lesson, "walk #1 j10")) == (
        "You won, but by luck: you could count on €50, and Blue might have had €100."
    )
    assert follow(lesson, "walk #1 k9", "end").verdict.state == "met"


def test_waiting_is_wrong_when_a_win_is_sure():
    lesson = Lesson(scene("j9", [WALK_1, 5]), "win_or_wait", title="Now?")
    assert reason(follow(lesson, "walk #1 k9")).startswith("A sure win was there")


def other_rules():
    for name, option in OPTIONS.items():
        for value in {option.values[0], option.values[-1], option.values[1]} - {option.default}:
            yield Rules(**{name: value})
    for rule in SHIPPED:
        yield Rules(house_rules=[rule()])


@pytest.mark.parametrize("lesson", shipped("lessons"), ids=repr)
@pytest.mark.slow
def test_under_any_changed_rule_a_lesson_works_or_names_that_rule(lesson):
    for rules in other_rules():
        fitted = lesson.under(rules)
        assert follow(fitted, *fitted.solution).verdict.state == "met"
        refused = set(rules.differences(fitted.rules)) - {"hands_visible"}
        assert refused == set(fitted.needs) <= set(rules.differences())


@pytest.mark.parametrize(
    ("title", "changes", "needs"),
    [
        ("Moving the traffic", {"tiles_per_turn": 1, "hand_size": 3}, {"tiles_per_turn": 2}),
        ("Moving the traffic", {"one_action_per_turn": True}, {"one_action_per_turn": False}),
        ("Taxi!", {"tiles_per_turn": 1}, {"tiles_per_turn": 2}),
        ("Taxi!", {"tiles_per_turn": 1, "ride_needs_ticket": False}, {}),
        ("Mugging", {"min_hand": 5}, {"min_hand": 0}),
        ("Call the police", {"police_range": 4}, {"police_range": 1}),
        ("The count", {"house_rules": [PlayOutRound()]}, {"house_rules": ()}),
        ("The count", {}, {}),
        ("The cane", {"board": Board.parse("P.~.H")}, {"board": Rules().board}),
    ],
)
def test_a_lesson_says_which_rule_it_needs(title, changes, needs):
    assert lesson_called(title).under(Rules(**changes)).needs == needs


def test_of_several_house_rules_only_the_one_in_the_way_is_left_out():
    fitted = lesson_called("The count").under(Rules(house_rules=[PlayOutRound(), Bicycles()]))
    assert (fitted.needs, fitted.left_out) == ({"house_rules": (Bicycles(),)}, [PlayOutRound()])
    assert str(PlayOutRound().label()) in str(Attempt(fitted).notes()[0])


def test_changed_rules_change_the_answer_the_hint_and_the_notes():
    attempt = Attempt(lesson_called("Taxi!").under(Rules(ride_needs_ticket=False)))
    assert written(attempt.lesson.solution) == ["taxi #17 c8 f8 f9"]
    assert str(attempt.hint()) == "Begin by playing walk 3 (€100)."
    changed, rule = map(str, attempt.notes())
    assert changed == "Changed rules in force: “Rides need a ticket: no”."
    assert rule == str(attempt.game.rules.referee.kinds["taxi"].explain(attempt.game.rules))


def test_a_puzzle_needs_the_rule_that_keeps_the_obvious_move_from_working():
    puzzle = Lesson(scene("g10", [5, CANE], street={"h11": 8}), "home", title="Hm", grade=3)
    assert puzzle.under(Rules(doors="all_around")).needs == {"doors": "sides"}


@dataclass(frozen=True)
class Broken(HouseRule):
    def why_not_move(self, position, move):
        raise KeyError("oops")


@dataclass(frozen=True)
class NoEnding(HouseRule):
    rounds: int = 1

    def why_not_move(self, position, move):
        return "No." if move.kind == "end" else None


def test_a_house_rule_that_raises_is_blamed_and_not_worked_round():
    with pytest.raises(HouseRuleError, match="Broken"):
        lesson_called("Taxi!").under(Rules(house_rules=[Broken()]))


def test_a_lesson_comes_back_from_its_file_with_its_rules_town_and_words(tmp_path):
    house = [DockStragglers(per_step=3), Bicycles(), NoEnding(rounds=2)]
    rules = Rules(hand_size=3, board=Board.parse("P..~..\n...~.H"), house_rules=house)
    game = Game(rules, players=3, seed=1)
    game.stage(to_move="blue", hands={"blue": [WALK_1, WALK_2]}, lost={"red": 1})
    words = {"title": 'Perché "no"?', "text": {"it": "Uno\n\\due {tre}"}, "moral": "<b>'''</b>"}
    lesson = Lesson(game, ["reach c1 c2", "use walk"], **words)
    write_lesson(lesson, tmp_path / "mine.toml")
    again = read_lesson(tmp_path / "mine.toml", house_rules=[NoEnding])
    assert (again.rules, again.words) == (rules, lesson.words)
    assert again.game().position() == game.position()
    assert again.solver.asked == lesson.solver.asked
    assert again.says("text").render("en") == "Uno\n\\due {tre}"
    with pytest.raises(InputError, match="NoEnding"):
        read_lesson(tmp_path / "mine.toml")


def test_the_saved_sample_of_the_format_still_opens():
    lesson = read_lesson(SAMPLE)
    assert written(lesson.solution) == ["bus #8 #17 g8 j8", "alight j9"]
    assert lesson.rules == Rules(hand_size=4, house_rules=[DockStragglers(per_step=5)])
    assert lesson.words["title"] == {"en": "The bus", "it": "L’autobus"}
    assert format_lesson(lesson) == SAMPLE.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 3", "format version 3"),
        ('format = "pensionati-lesson"', "", "This is not a lesson"),
        ("moral.en", "morale.en", "moral"),
        ('goal = "reach j9"', "", "The lesson lacks goal"),
        ('goal = "reach j9"', 'goal = "reach a1"', "no sure way"),
        ('goal = "reach j9"', 'goal = "__import__(1)"', "goal"),
        ("red = [8, 17]", "red = [8, 13]", "13"),
        ("hand_size = 4", "hand_size = 40", "hand_size"),
        ('title.en = "The bus"', 'title.en = "The bus', "line 5"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, old, new, message):
    text = SAMPLE.read_text("utf-8")
    assert old in text
    (tmp_path / "bad.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=rf"(?i)bad\.toml.*{re.escape(message)}"):
        read_lesson(tmp_path / "bad.toml")


def test_a_file_saved_by_windows_reads_the_same(tmp_path):
    text = SAMPLE.read_text("utf-8").replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        assert format_lesson(read_lesson(tmp_path / "mine.toml")) == SAMPLE.read_text("utf-8")
