import pytest

from pensionati import Move
from tests.engine.scenes import refused, scene


@pytest.fixture
def game():
    street = {"d2": "blue", "d1": "red"}
    return scene("walk3, mug", at={"red": "c2", "blue": "c1"}, street=street)


def test_a_move_is_a_value_with_a_kind_and_tiles(game):
    move = next(move for move in game.legal_moves() if str(move) == "push #2 d1 down")
    assert (move.kind, move.tiles) == ("push", (2,))
    assert {move: 1}[Move("push", (2,), ("d1", "down"))] == 1


@pytest.mark.parametrize("typed", ["WALK #1 C3", "  walk   # 1  c3 ", "walk#1 c3"])
def test_case_and_spacing_do_not_matter(game, typed):
    assert str(game.play(typed).move) == "walk #1 c3"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wlak #1 c3", "walk #1 c3"),
        ("walk 1 c3", "walk #1 c3"),
        ("walk c3 #1", "walk #1 c3"),
        ("walk #1 to c3", "walk #1 c3"),
        ("walk #1 3c", "walk #1 c3"),
        ("push #1 d1", "push #1 d1 down"),
        ("push #1 d1 dwon", "push #1 d1 down"),
        ("mug #2 bleu", "mug #2 blue"),
        ("scippo #2 blu", "mug #2 blue"),
    ],
)
def test_a_misspelt_move_gets_the_right_spelling(game, typed, meant):
    assert refused(game, typed).endswith(f'Did you mean "{meant}"?')


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("walk", 'written "walk #tile cell". For example: "walk #1 '),
        ("walk #1 z99", "runs from a1 to k11"),
        ("walk #9 c3", "does not hold tile #9. The hand is #1 and #2."),
        ("mug #2 purple", "Nobody here plays"),
        ("fly #1", "No move is called"),
        ("", "is not a move"),
        (None, "is not a move"),
        ("walk " * 100, "is not a move"),
    ],
)
def test_what_cannot_be_mended_is_explained(game, typed, cause):
    assert cause in refused(game, typed)


def test_a_closed_crossing_in_the_games_own_words():
    game = scene("walk1", at={"red": "c2"}, street={"d2": "blue"})
    assert game.why_not("walk #1 e2") == (
        "Red cannot cross at d2: the car there is blue."
        " It takes a red tile, a police car or a traffic light."
    )
