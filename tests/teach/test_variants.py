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
from pensionati.engine.rules.house_rule import HOOKS, LIMITS
from pensionati.engine.rules.rules import OPTIONS
from pensionati.teach.course import course_for, shipped
from pensionati.teach.for_variants.fitting import claims, fitted_lessons, sentences
from pensionati.teach.for_variants.topics import topics_of
from pensionati.teach.solver import Solver
from pensionati.words import LANGUAGES
from tests.teach.clicking import follow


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


def test_a_rule_that_asks_a_question_gets_a_lesson_at_that_question():
    (lesson,) = lessons_for(idea("market"))
    assert lesson.solver.start.question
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
