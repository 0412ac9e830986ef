"""Puzzles from a player's own worst moves."""

import pytest

from pensionati import (
    Game,
    InputError,
    Rules,
    play_game,
    puzzles_from,
    read_lesson,
    review,
    write_lesson,
)
from pensionati.teach.attempt import Attempt
from pensionati.words import LANGUAGES
from tests.teach.clicking import follow
from tests.teach.scenes import lesson_called


@pytest.fixture(scope="module")
def game():
    return play_game(Rules(), ["racer", "planner"], 0)


def test_they_are_the_reviews_poor_choices_worst_first(game):
    poor = [it for it in review(game).turning_points if it.who == "red" and it.better]
    worst = min(poor, key=lambda it: it.size)
    shares, length = [], len(game.history)
    puzzles = puzzles_from(game, "red", tick=shares.append)
    assert puzzles[0].solver.start is worst.entry.parent.position
    assert puzzles[0].solution == (worst.better,)
    assert len({it.solver.start.round for it in puzzles}) == len(puzzles) <= 3
    assert 0 <= shares[0] < shares[-1] < 1
    assert len(game.history) == length


def test_the_old_move_misses_and_the_hint_meets_even_from_a_file(game, tmp_path):
    played = {id(entry.parent.position): entry.move for entry in game.history}
    for puzzle in puzzles_from(game):
        write_lesson(puzzle, tmp_path / "mine.toml")
        again = read_lesson(tmp_path / "mine.toml")
        attempt = Attempt(again)
        attempt.play(played[id(puzzle.solver.start)])
        assert attempt.verdict.state == "missed"
        for lang in LANGUAGES:
            assert follow(again, again.words["hint"][lang], lang)[0].verdict.state == "met"


def test_a_sure_win_that_was_thrown_away_is_asked_for():
    game = lesson_called("The count").game()
    game.play("walk #5 j10")
    (puzzle,) = puzzles_from(game)
    assert str(puzzle.solver.asked[0]) == "win"
    assert "you lost. But there was a sure win" in puzzle.words["text"]["en"]


def test_a_game_with_no_poor_move_gives_none():
    lesson = lesson_called("The count")
    assert puzzles_from(Game(seed=7)) == []
    game = lesson.game()
    game.play(*lesson.solution)
    assert puzzles_from(game) == []


@pytest.mark.parametrize(
    ("given", "said"), [({"game": 3}, "Game"), ({"colour": "rde"}, "red"), ({"most": 0}, "most")]
)
def test_bad_arguments_are_named(game, given, said):
    with pytest.raises(InputError, match=said):
        puzzles_from(**{"game": game} | given)
