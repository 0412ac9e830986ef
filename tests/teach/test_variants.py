"""The lessons on a variant's changes, and the shipped ones made to fit it."""

from dataclasses import dataclass

import pytest

from pensionati import (
    HouseRule,
    InputError,
    Lesson,
    Rules,
    idea,
    lessons_for,
    preset,
    read_lesson,
    write_lesson,
)
from pensionati.engine.moves.notation import as_move
from pensionati.engine.rules.house_rule import HOOKS, LIMITS
from pensionati.engine.rules.rules import OPTIONS
from pensionati.teach.course import course_for, shipped
from pensionati.teach.for_variants.changes import lesson_on
from pensionati.teach.for_variants.fitting import claims, fitted_lessons, sentences
from pensionati.teach.for_variants.replays import OtherRules
from pensionati.teach.for_variants.topics import topics_of
from pensionati.teach.played_go import PlayedGo
from pensionati.teach.solver import Solver
from pensionati.words import LANGUAGES
from tests.teach.clicking import follow
from tests.teach.scenes import WALK_1, WALK_2, WALK_3, scene, solver_for


@dataclass(frozen=True)
class NoJaywalking(HouseRule):
    """Nobody crosses where a bus stands."""

    def why_not_cross(self, position, colour, cell):
        return "A bus is in the way." if position.tile_at(cell).vehicle == "bus" else None


@dataclass(frozen=True)
class Polite(HouseRule):
    """Players say please."""

    def why_not_move(self, position, move):
        return None


def assert_hint_works(lesson):
    for lang in LANGUAGES:
        attempt, _ = follow(lesson, lesson.words["hint"][lang], lang)
        assert (attempt.verdict.state, attempt.misses) == ("met", 0), lesson


@pytest.mark.slow
def test_the_mended_game_is_taught_whole_with_nothing_only_told():
    rules = preset("mended", players=2)
    course = course_for(rules)
    assert len(course.lessons) == len(shipped("lessons"))
    assert len(course.changes) == len(rules.differences()) - 1 + len(rules.house_rules)
    assert course.puzzles
    for lesson in (*course.lessons, *course.changes):
        assert not lesson.is_card, lesson
        assert lesson.rules.house_rules == rules.house_rules
        assert_hint_works(lesson)
    assert lessons_for(rules, basics=True) == [*course.lessons, *course.changes]


@pytest.mark.parametrize(
    "rules",
    [Rules(ride_factor=3), Rules(doors="all_around")],
    ids=["rides", "doors"],
)
def test_a_rule_that_allows_more_gets_a_lesson_that_needs_it(rules):
    (lesson,) = lessons_for(rules)
    assert_hint_works(lesson)
    assert "Without this rule" in lesson.words["moral"]["en"]
    without = Rules(hands_visible=lesson.rules.hands_visible)
    assert Solver(lesson.solver.start.under(without), lesson.solver.asked).solve() is None


def test_a_longer_turn_is_shown_only_by_a_move_that_is_made_in_it():
    game = scene("a5", [WALK_1, WALK_2, WALK_3], house_rules=idea("overtime").house_rules)

    def moral(goal, *moves):
        solver = solver_for(game, goal)
        go = PlayedGo.following(solver, map(as_move, ("walk #1 b5", "walk #3 c6", *moves)))
        return OtherRules(go, Rules()).moral(solver.asked)

    assert moral("reach c6") is moral("use end", "end") is moral("use walk", "walk #5 c7") is None
    said = str(moral("reach c7", "walk #5 c7"))
    assert said.startswith("That cost you €20. Without this rule your turn would have ended")


def test_what_follows_any_turn_is_watched_and_its_cause_is_told():
    (lesson,) = lessons_for(idea("poorest_first"))
    start, text = lesson.solver.start, lesson.words["text"]["en"]
    assert list(map(str, lesson.solver.asked)) == ["finish"]
    assert_hint_works(lesson)
    assert "You play last in this round" in text
    for rival in set(start.players) - {start.to_move}:
        assert f"{rival.title()} holds {len(start.hands[rival])} tiles" in text
    attempt, _ = follow(lesson, lesson.words["hint"]["en"], "en")
    assert f"{attempt.game.to_move.title()} begins round 3." in lesson.words["moral"]["en"]


def test_each_colours_power_has_a_lesson_as_that_colour():
    (whole,) = topics_of(idea("powers"))
    parts = {str(part.title).removeprefix("Powers: "): part for part in whole.parts()}
    assert list(parts) == ["Red", "Blue", "Yellow", "Purple", "Orange", "dodge"]
    for name, colour, goal in (("Purple", "purple", "reach"), ("dodge", "green", "defend")):
        lesson = lesson_on(parts[name])
        assert (lesson.solver.learner, lesson.solver.asked[0].name) == (colour, goal)
        assert_hint_works(lesson)
    assert [len(it.parts()) for it in topics_of(idea("overtime"))] == [1]


def test_a_rule_that_asks_a_question_gets_a_lesson_at_that_question():
    (lesson,) = lessons_for(idea("market"))
    assert lesson.solver.start.question
    assert "the rest is only told" in lesson.words["text"]["en"]
    assert "From Market to Red’s hand" in lesson.words["moral"]["en"]
    assert_hint_works(lesson)


@pytest.mark.slow
def test_a_designers_rule_is_taught_in_its_own_words_and_its_file_can_be_edited(tmp_path):
    rules = Rules(house_rules=[NoJaywalking()])
    (lesson,) = lessons_for(rules)
    assert "Nobody crosses where a bus stands." in lesson.words["text"]["it"]
    assert "A bus is in the way." in lesson.words["moral"]["en"]
    write_lesson(lesson, path := tmp_path / "bus.toml")
    path.write_text(path.read_text("utf-8").replace("House rule:", "Tonight:"), "utf-8")
    edited = read_lesson(path, house_rules=[NoJaywalking])
    assert edited.words["text"]["en"].startswith("Tonight: Nobody")
    assert (edited.key, edited.solution) == (lesson.key, lesson.solution)


def test_a_rule_that_no_turn_shows_gets_a_card_that_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr("pensionati.teach.for_variants.search.MAX_SCENES", 60)
    (card,) = lessons_for(Rules(house_rules=[Polite()]))
    assert card.is_card
    assert "say please. There is nothing to play" in card.words["text"]["en"]
    write_lesson(card, tmp_path / "card.toml")
    assert read_lesson(tmp_path / "card.toml", house_rules=[Polite]).is_card


def test_every_value_of_every_option_has_a_sentence_for_learners():
    for name, option in OPTIONS.items():
        for value in [it for it in option.values if it != option.default][:4]:
            (topic,) = topics_of(Rules(**{name: value}))
            assert topic.words.render("en") != topic.words.render("it")


def test_each_claim_is_about_a_real_sentence_and_a_real_rule():
    known = {*OPTIONS, *HOOKS, *LIMITS, *Rules().referee.kinds, "position"}
    for lesson, claimed in zip(shipped("lessons"), claims(), strict=True):
        assert known.issuperset(claimed.get("also", ()))
        for part in ("text", "moral"):
            count = len(sentences(lesson.words[part]))  # Both languages must have as many.
            for number, names in claimed.get(part, {}).items():
                assert int(number) <= count
                assert known.issuperset(names)


def test_a_shipped_lesson_drops_what_the_variant_makes_false():
    rules = Rules(movement="exact", hand_size=6, police_range=0, tie="shared", final_refill=True)
    everything = " ".join(str(it.words) for it in fitted_lessons(rules))
    usual = " ".join(str(it.words) for it in shipped("lessons"))
    for false in ("up to as many", "up to five", "next to a police", "no last draw", "A tie for"):
        assert false in usual
        assert false not in everything
    assert "must use all of its steps" in everything


def test_a_house_rule_is_told_in_the_lesson_whose_move_it_limits():
    lessons = fitted_lessons(idea("one_way"))
    texts = {it.words["title"]["en"]: it.words["text"]["en"] for it in lessons}
    assert "only the way that they point" in texts["Moving the traffic"]
    assert "House rule" not in texts["The cane"]


@pytest.mark.parametrize(
    ("goal", "said"),
    [("play", "goal"), ("find walk #3 j10", "j10"), ("play end or", "goal"), ("read me", "read")],
)
def test_a_goal_with_a_move_that_cannot_be_made_is_refused(goal, said):
    with pytest.raises(InputError, match=said):
        Lesson(shipped("lessons")[0].game(), goal, title="Mine")


def test_the_rules_as_written_need_no_lesson_and_other_things_are_refused():
    assert lessons_for(Rules()) == []
    with pytest.raises(InputError, match="Rules"):
        lessons_for("mended")
