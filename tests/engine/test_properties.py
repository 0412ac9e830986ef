"""What holds in every game, on any town, deck, options and shipped house rules."""

import json
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import Game, Move
from pensionati.engine.moves.notation import word_kinds
from pensionati.files.formats.games import format_game, parse_game
from pensionati.town.cells import DIRECTIONS, cell_name
from tests.engine.scenes import (
    any_kind,
    every_tile,
    played,
    random_game,
    random_options,
    refused,
    wander,
)

SEEDS = st.integers(0, 10**9)
pytestmark = pytest.mark.slow

quick = settings(max_examples=30)


def some_game(seed):
    rng = random.Random(seed)
    return random_game(rng, house_rules=rng.random() < 0.5), rng


def near_miss(game, rng):
    """A well-spelt move of any kind, mostly with tiles of the hand and places near the pawn."""
    position, board = game.entry.position, game.rules.board
    kind = rng.choice(list(position.referee.kinds.values()))
    held = position.hands.get(position.to_move) or (0,)
    tiles = [rng.choice(held) for _ in range(position.referee.tiles_needed(kind))]
    cells = [cell_name(x, y) for x in range(board.width) for y in range(board.height)]
    near = [word for move in game.legal_moves() for word in move.words if word in cells]
    choices = {"cell": near + cells, "direction": list(DIRECTIONS), "player": game.players}
    words = [rng.choice(choices[what]) for what in word_kinds(kind, position)]
    return Move(kind.name, tuple(tiles), tuple(words))


@quick
@given(SEEDS)
def test_tiles_are_conserved_and_a_game_never_sticks(seed):
    game, rng = some_game(seed)
    deck = [tile.id for tile in game.rules.deck]
    for _ in wander(game, rng, 80):
        assert every_tile(game.position()) == deck
        assert bool(game.legal_moves()) == (game.result is None) == (game.to_move is not None)


@settings(max_examples=15)
@given(SEEDS)
def test_every_listed_move_plays_as_written_and_undo_restores(seed):
    game, rng = some_game(seed)
    before, moves = played(game, rng.randrange(20), seed).position(), game.legal_moves()
    assert len(set(moves)) == len(moves)
    for move in moves[:: len(moves) // 150 + 1]:
        assert game.why_not(move) is None
        entry = game.play(str(move))
        assert entry.move == move
        assert entry.sentence() != entry.sentence("it")
        assert game.undo()
        assert (game.position(), game.legal_moves()) == (before, moves)


@quick
@given(SEEDS)
def test_any_other_move_is_refused_with_its_own_cause(seed):
    game, rng = some_game(seed)
    for _ in wander(game, rng, 25):
        for move in {near_miss(game, rng) for _ in range(12)}.difference(game.legal_moves()):
            assert "is not possible here" not in refused(game, move)


@given(st.text(max_size=40) | st.from_regex(r"[a-z]{2,7}( #?[0-9a-k]{1,3}){0,5}", fullmatch=True))
def test_any_text_is_a_move_or_is_refused(text):
    game = Game(seed=7)
    if game.why_not(text) is None:
        assert game.play(text).move in game.start.position.referee.legal_moves(game.start.position)
    else:
        assert refused(game, text).endswith((".", "?"))


@quick
@given(SEEDS)
def test_a_move_played_again_draws_the_same(seed):
    game, rng = some_game(seed)
    fresh = game.copy()
    played(game, 40, seed)
    for entry in game.history:
        fresh.play(any_kind(fresh, rng))  # A detour uses up none of the luck.
        fresh.undo()
        assert fresh.play(entry.move).position.as_dict() == entry.position.as_dict()


@quick
@given(SEEDS)
def test_a_saved_or_pickled_game_is_the_same_and_goes_on_the_same(seed):
    game, rng = some_game(seed)
    played(game, 12, seed)
    game.change_rules(**random_options(rng, 0.2))
    played(game, 5, seed).go_to(rng.choice(game.entries))
    played(game, 6, seed + 1).undo()

    def told(game):
        return [(entry.position.as_dict(), entry.sentence()) for entry in game.entries]

    others = [parse_game(format_game(game).encode(), "x"), pickle.loads(pickle.dumps(game))]
    for other in others:
        assert (told(other), other.position()) == (told(game), game.position())
        assert len(other.future) == len(game.future)
    played(game, 15, seed + 2)
    assert all(told(played(other, 15, seed + 2)) == told(game) for other in others)


@quick
@given(SEEDS)
def test_a_position_read_back_has_the_same_moves(seed):
    game, rng = some_game(seed)
    for _ in wander(game, rng, 30):
        plain = json.loads(json.dumps(game.position()))
        twin = Game.from_position(plain, game.rules)
        assert (twin.position(), twin.legal_moves()) == (plain, game.legal_moves())
        assert twin.result == game.result


def digest():
    games = [played(some_game(seed)[0], 60, seed) for seed in range(12)]
    return json.dumps([[format_game(g), [str(m) for m in g.legal_moves()]] for g in games])


def test_another_process_and_hash_seed_give_the_same_games():
    code = "from tests.engine.test_properties import digest; print(digest())"
    for hash_seed in ("1", "2"):
        other = subprocess.run(
            [sys.executable, "-c", code],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            check=True,
        )
        assert other.stdout.strip() == digest()
