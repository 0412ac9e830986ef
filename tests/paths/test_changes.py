import random

import pytest

from pensionati import Game, IllegalMove, preview
from tests.paths.scenes import SETTINGS, engine_steps, over, scenes


def crossable(game):
    return {c: {over(*step) for step in engine_steps(game, c)} - {None} for c in game.players}


@pytest.mark.parametrize(("town", "house_rules"), SETTINGS)
def test_a_preview_says_what_playing_the_move_changes(town, house_rules):
    rng = random.Random(0)
    for game in scenes(town, house_rules, 5):
        game.stage(to_move="red", hands={"red": [1, 10, 14, 12]})
        before, entry = crossable(game), game.entry
        for kind in ("push", "police", "taxi"):
            moves = [move for move in game.legal_moves() if move.kind == kind]
            for move in rng.sample(moves, min(2, len(moves))):
                changes, played = preview(game, move), game.copy()
                assert changes == preview(game.view(), str(move))
                assert all(any(change) for change in changes.values())
                played.play(move)
                for colour, now in crossable(played).items():
                    was = before[colour]
                    assert {c for c in changes if colour in changes[c].opens} == now - was
                    assert {c for c in changes if colour in changes[c].closes} == was - now
        assert game.entry is entry


def test_an_illegal_move_is_refused_with_the_engines_reason():
    game = Game(seed=7)
    move = f"push #{game.view().hand[0].id} d2 down"
    with pytest.raises(IllegalMove) as refusal:
        preview(game, move)
    assert str(refusal.value) == game.why_not(move)


def test_a_seat_cannot_learn_a_rivals_hand_by_trying_moves():
    game = Game(players=2, seed=7)
    game.stage(to_move="red", hands={"red": [1]})
    reasons = set()
    for tile in (1, 2):
        with pytest.raises(IllegalMove) as refusal:
            preview(game.view("blue"), f"push #{tile} d1 down")
        reasons.add(str(refusal.value))
    assert len(reasons) == 1
