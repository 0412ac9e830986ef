import logging
import re

import pytest

from pensionati import Game, InputError, Rules
from tests.engine.scenes import play, played, scene


def moves(entries):
    return [str(entry.move) for entry in entries]


@pytest.fixture
def game():
    return scene("walk1 $20, walk1, walk2", tiles_per_turn=3)


def test_undo_and_redo_stop_at_the_ends(game):
    assert not game.undo()
    after = play(game, "walk #1 b1")
    assert not game.redo()
    assert game.undo()
    assert moves(game.future) == ["walk #1 b1"]
    assert game.redo()
    assert game.position() == after


def test_another_move_starts_a_branch_and_redo_follows_the_latest(game):
    old = play(game, "walk #1 b1", "walk #2 a1")
    game.undo()
    game.play("walk #2 c1")
    assert moves(game.branches) == ["walk #2 a1", "walk #2 c1"]
    game.go_to(game.start)
    assert moves(game.future) == ["walk #1 b1", "walk #2 c1"]
    game.go_to(game.branches[0])
    assert (game.position(), moves(game.history)) == (old, ["walk #1 b1", "walk #2 a1"])


def test_the_same_move_again_is_no_branch(game):
    first = game.play("walk #1 b1")
    game.undo()
    assert game.play("walk #1 b1") is first
    assert game.branches == (first,)


def test_an_entry_of_another_game_is_refused(game):
    with pytest.raises(InputError, match="entry"):
        game.go_to(Game(seed=1).start)


def test_each_entry_has_a_sentence_in_both_languages(game):
    game.play("walk #1 b1")
    game.change_rules(hand_size=3)
    walk, change = game.history
    assert walk.sentence() == "Red walks from b2 to b1, spending walk 1 (€20)."
    assert "b1" in walk.sentence("it") != walk.sentence()
    assert re.search("5.*3", change.sentence())
    with pytest.raises(InputError, match=r"en.*it"):
        walk.sentence("fr")


def test_a_copy_is_independent_and_has_the_same_draws_to_come():
    game = played(Game(seed=5), 7)
    before, twin = game.position(), game.copy()
    played(twin, 30, seed=1)
    assert (game.position(), len(game.entries)) == (before, 8)
    assert played(game, 30, seed=1).position() == twin.position()


def test_a_position_shares_nothing_with_its_game(game):
    plain = game.position()
    plain["hands"]["red"].clear()
    plain["pawns"]["red"] = "k11"
    assert game.position()["hands"]["red"] == [1, 2, 3]
    assert game.position()["pawns"]["red"] == "b2"


def test_a_fresh_seed_can_be_written_down_and_used_again():
    game = Game()
    assert (len(game.players), game.rules) == (4, Rules())
    assert Game(seed=game.seed).position() == game.position()
    assert len({Game().seed for _ in range(5)}) > 1


def test_a_seed_deals_the_same_in_every_release():
    position = Game(seed=7).position()
    assert position["players"] == ["red", "blue", "green", "yellow"]
    assert position["hands"]["red"] == [5, 24, 26, 48, 54]


def test_a_block_that_fails_leaves_no_trace(game):
    game.play("walk #1 b1")
    game.undo()
    with pytest.raises(ValueError, match="too far"), game.all_or_nothing():
        play(game, "walk #1 a2", "walk #2 k11")
    assert (game.history, moves(game.future), len(game.entries)) == ((), ["walk #1 b1"], 2)


def test_observers_hear_of_changes_and_cannot_break_the_game(game, caplog):
    heard = []
    game.observe(lambda _: 1 / 0)
    game.observe(heard.append)
    with caplog.at_level(logging.ERROR):
        game.play("walk #1 b1")
        game.undo()
    game.unobserve(heard.append)
    game.redo()
    assert heard == [game, game]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pawns": {"red": "f2", "blue": "b2"}}, "f2"),
        ({"pawns": {"red": "b2"}}, "blue"),
        ({"hands": {"red": [1, 1], "blue": [11]}}, "Tile 1 is in both"),
        ({"hands": {"red": [5000], "blue": [11]}}, "5000"),
        ({"bag": []}, "901"),
        ({"players": ["red"]}, "players"),
        ({"phase": "acting"}, 'Did you mean "act"'),
        ({"to_move": "blue"}, "[Bb]lue"),
        ({"round": 0}, "round"),
        ({"pawn": {}}, 'Did you mean "pawns"'),
        ({"pawns": {"red": "j10", "blue": "b2"}}, "home"),
    ],
)
def test_a_bad_position_is_refused_with_the_place(game, change, cause):
    with pytest.raises(InputError, match=cause):
        Game.from_position(game.position() | change, game.rules)
