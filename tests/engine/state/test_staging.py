import random

import pytest

from pensionati import Game, InputError
from pensionati.engine.state.staging import edits_between
from tests.engine.scenes import any_kind, every_tile, random_game, scene


def test_an_edit_is_one_entry_that_undo_takes_back():
    game = scene("walk2, mug")
    before = game.position()
    entry = game.stage(pawns={"blue": "c3"}, street={"d2": 1}, to_move="blue")
    assert game.history == (entry,)
    assert entry.sentence() == (
        "The position is rearranged: Blue is on c3, d2 holds a colourless car, "
        "Red holds mug (€0), cane (€0) and Blue is to move with 0 tiles used."
    )
    assert game.position()["hands"]["red"] == [2, before["street"]["d2"]]
    assert game.view("blue").log[-1].sentence() == "The position is rearranged."
    game.undo()
    assert game.position() == before


def test_an_edit_that_changes_nothing_leaves_no_entry():
    game = scene("walk2")
    game.stage(pawns={"red": "b2"}, hands={"red": [1]})
    assert game.history == ()


def test_a_tile_taken_from_the_street_leaves_no_gap():
    game = scene("walk2")
    taken = game.position()["street"]["d2"]
    game.stage(hands={"red": [1, taken]})
    assert game.position()["street"]["d2"] == 901
    game.stage(hands={"red": [taken, 901]})
    assert game.position()["street"]["d2"] == 1


def test_with_an_empty_bag_the_gap_is_refused():
    game = scene("walk2", bag=0)
    with pytest.raises(InputError, match="the bag has no tile to take its place"):
        game.stage(hands={"red": [1, 101]})


def test_tiles_can_be_named_in_words():
    game = Game(seed=7)
    game.stage(
        street={"d2": "Blue taxi", "d3": "police car"},
        hands={"red": ["walk3", "taxi", "mug €50", "walk 3"]},
    )
    position = game.entry.position
    assert position.tile_at("d2").front == ("taxi", "blue")
    assert position.tile_at("d3").vehicle == "police"
    backs = sorted((tile.action, tile.steps, tile.money) for tile in position.hand("red"))
    assert backs == [("mug", None, 50), ("taxi", None, 10), ("walk", 3, 100), ("walk", 3, 100)]


def test_words_prefer_the_tile_that_is_already_there_and_spare_other_hands():
    game = scene("walk2, mug", "walk2, cane")
    game.stage(hands={"red": ["walk 2", "cane"]})
    assert game.position()["hands"] == {"red": [1, 901], "blue": [11, 12]}


def test_a_pawn_put_in_the_home_ends_the_game_and_taken_out_reopens_it():
    game = scene("walk2 $20")
    game.stage(pawns={"blue": "j10"})
    assert (game.result.arrived, game.result.winners) == ("blue", ("red",))
    game.stage(pawns={"blue": "j9"})
    assert (game.result, game.to_move) == (None, "red")


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"pawn": {}}, 'Did you mean "pawns"'),
        ({"pawns": {"red": "f2"}}, "Red cannot stand on"),
        ({"pawns": {"red": "d2", "blue": "d2"}}, "already riding on d2"),
        ({"pawns": {"green": "c3"}}, "green"),
        ({"pawns": ["red"]}, "pawns must be a dict"),
        ({"street": {"c3": 1}}, "only be put on a street cell"),
        ({"street": {"d2": 1}, "hands": {"blue": [1]}}, "Tile 1 is in both"),
        ({"hands": {"red": [5000]}}, "not in the deck"),
        ({"hands": {"red": "walk"}}, "must be a list"),
        ({"hands": {"red": ["wlak"]}}, 'Did you mean "walk"'),
        ({"hands": {"red": [""]}}, "is none of those"),
        ({"hands": {"red": ["walk", "walk"]}}, "no further tile"),
        ({"to_move": "pink"}, "to_move cannot be"),
    ],
)
def test_a_bad_edit_changes_nothing(edits, message):
    game = scene("walk2")
    with pytest.raises(InputError, match=message):
        game.stage(**edits)
    assert game.entries == (game.start,)


@pytest.mark.parametrize("seed", range(25))
def test_random_edits_conserve_tiles_can_be_repeated_and_play_on(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    ids, board = [tile.id for tile in game.rules.deck], game.rules.board
    for _ in range(12):
        if game.to_move:
            game.play(any_kind(game, rng))
        (one, other), cell = rng.sample(game.players, 2), rng.choice(board.streets)
        laid, *held = rng.sample(ids, min(len(ids), rng.randint(1, 4)))
        edits = {"street": {cell: laid}, "hands": {one: held[:2]}, "loot": {other: held[2:]}}
        edits["pawns"] = {one: rng.choice(board.sidewalks)}
        twin = game.copy()
        try:
            game.stage(**edits)
        except InputError as error:
            assert "no tile to take its place" in str(error)  # noqa: PT017
            continue
        now = game.position()
        assert every_tile(now) == ids
        assert (now["street"][cell], now["hands"][one]) == (laid, sorted(held[:2]))
        twin.stage(**edits_between(twin.entry.position, game.entry.position))
        assert twin.position() == now
