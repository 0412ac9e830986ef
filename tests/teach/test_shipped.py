"""The lessons and puzzles that come with the kit, proved by the solver and again without it."""

from collections import Counter

import pytest

from pensionati import danger
from pensionati.teach.course import shipped
from pensionati.teach.finder import puzzles_in
from pensionati.teach.obvious import grade, obvious_moves
from pensionati.words import LANGUAGES
from tests.teach.scenes import CANE, EVERYTHING, WALK_3, played_out, scene

MECHANICS = ("walk", "walk", "push", "light", "taxi", "bus", "mug", "cane", "police", *["walk"] * 2)
PUZZLES = pytest.mark.parametrize("puzzle", shipped("puzzles"), ids=range(len(shipped("puzzles"))))


@pytest.mark.parametrize("lesson", EVERYTHING, ids=range(len(EVERYTHING)))
def test_each_is_proved_and_speaks_both_languages(lesson):
    lesson.check()
    for part in ("title", "text", "moral", *["hint"] * (not lesson.grade)):
        assert tuple(lesson.words[part]) == LANGUAGES
    assert lesson.words["text"]["en"] != lesson.words["text"]["it"]


def test_no_lesson_can_be_done_without_its_mechanic():
    for lesson, kind in zip(shipped("lessons"), MECHANICS, strict=True):
        plans = list(lesson.solver.plans())
        assert plans
        assert all(kind in [move.kind for move in plan] for plan in plans), lesson


def test_there_are_a_dozen_puzzles_of_each_kind_and_grade_easiest_first():
    puzzles = shipped("puzzles")
    grades = [puzzle.grade for puzzle in puzzles]
    assert len(puzzles) >= 12
    assert grades == sorted(grades)
    assert set(grades) == {1, 2, 3}
    kinds = Counter(type(puzzle.solver.goals[0]).__name__ for puzzle in puzzles)
    assert set(kinds) == {"Home", "Safe", "WinOrWait", "Wait"}


@PUZZLES
@pytest.mark.slow
def test_a_puzzles_grade_is_the_computed_one(puzzle):
    assert puzzle.grade == grade(puzzle.solver)


def succeeded(puzzle, game):
    """The goal, judged with the public interface alone."""
    learner, name = puzzle.solver.learner, type(puzzle.solver.goals[0]).__name__
    square = game.position()["pawns"][learner]
    return {
        "Home": square == game.rules.board.home,
        "Safe": name == "Safe" and square not in danger(game, learner),
        "WinOrWait": bool(game.result) and game.result.winners == (learner,),
        "Wait": game.result is None and game.position()["turn"] != learner,
    }[name]


@PUZZLES
def test_a_solution_works_in_other_deals_that_look_the_same(puzzle):
    assert all(succeeded(puzzle, game) for game in played_out(puzzle.game(), puzzle.solution, 25))


@PUZZLES
def test_after_an_obvious_move_nothing_works(puzzle):
    moves, learner = obvious_moves(puzzle.solver), puzzle.solver.learner
    fleeing = str(puzzle.solver.asked[0]) == "safe"
    assert moves
    for move in moves:
        game = puzzle.game()
        game.play(move)
        assert not succeeded(puzzle, game)
        still_theirs = game.to_move == learner
        for second in game.legal_moves() if still_theirs else ():
            if second.kind == "walk" or not fleeing:
                game.play(second)
                assert not succeeded(puzzle, game)
                game.undo()


def test_the_finder_takes_a_puzzle_and_leaves_a_plain_position():
    game = scene("g10", [WALK_3, CANE], street={"h11": 8})
    game.stage(pawns={"red": "i10"})  # From here the 3 simply walks in.
    ((puzzle, theme, move),) = puzzles_in(game, ["home"])
    assert (theme, move, puzzle.grade) == ("home", 0, 3)
    assert puzzle.words["title"]["it"] == "All’ospizio in un turno"
