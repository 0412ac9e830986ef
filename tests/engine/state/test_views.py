import gc
import random
from types import FunctionType, ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import Game, InputError, Rules, Tile
from pensionati.engine.chance import Seeded
from pensionati.engine.history.entries import Entry
from pensionati.engine.state.position import Position
from tests.engine.scenes import every_tile, play, played, random_game, scene


def with_secrets_swapped(game, seat, rng):
    """The same position with hidden tiles exchanged, by a route that owes nothing to View."""
    plain, rules = game.position(), game.rules
    places = [(plain["street"], cell, True) for cell in plain["street"]]
    piles = [(plain["bag"], False), (plain["box"], False)]
    for rival in set(game.players) - {seat}:
        piles.append((plain["loot"][rival], False))
        if rules.hands_visible != "all":
            piles.append((plain["hands"][rival], rules.hands_visible == "vehicles"))
    places += [(pile, at, shows) for pile, shows in piles for at in range(len(pile))]
    for _ in range(200):
        (one, a, shows_a), (two, b, shows_b) = rng.choices(places, k=2)
        if rules.deck[one[a]].front == rules.deck[two[b]].front or not (shows_a or shows_b):
            one[a], two[b] = two[b], one[a]
    return Game.from_position(plain, rules, seed=rng.randrange(10**6))


@pytest.mark.slow
@settings(max_examples=40)
@given(st.integers(0, 10**9))
def test_a_view_and_its_samples_do_not_change_with_the_hidden_tiles(seed):
    rng = random.Random(seed)
    game = played(random_game(rng, house_rules=True), rng.randrange(30), seed)
    if game.result:
        game.undo()
    game = Game.from_position(game.position(), game.rules)
    for seat in game.players:
        view, other = game.view(seat), with_secrets_swapped(game, seat, rng).view(seat)
        assert view == other
        one, two = (played(each.sample(random.Random(1)), 9) for each in (view, other))
        assert one.position() == two.position()
        sample = view.sample(rng)
        assert (sample.view(seat), sample.history) == (view, ())
        assert every_tile(sample.position()) == every_tile(game.position())


def test_the_swap_hides_something_and_a_view_sees_its_own_hand():
    game = Game(seed=3)
    other = with_secrets_swapped(game, "red", random.Random(0))
    assert other.position() != game.position()
    assert other.view("blue") != game.view("blue")


def test_samples_differ_from_each_other():
    view, rng = Game(seed=3).view("red"), random.Random(0)
    assert len({tuple(view.sample(rng).position()["hands"]["blue"]) for _ in range(10)}) == 10


def test_only_the_seat_to_move_has_moves():
    game = scene("walk1")
    assert game.view().colour == "red"
    assert game.view().legal_moves() == game.legal_moves()
    assert game.view("blue").legal_moves() == ()
    with pytest.raises(InputError, match="green"):
        game.view("green")


@pytest.mark.parametrize(
    ("shown", "seen"), [("none", None), ("vehicles", ("taxi", "blue")), ("all", "whole")]
)
def test_hands_visible(shown, seen):
    game = scene("walk1", "mug blue taxi:", hands_visible=shown)
    assert game.view("red").hands["blue"] == (game.rules.deck[11] if seen == "whole" else seen,)


def test_the_log_shows_each_tile_as_the_seat_saw_it():
    street = {"d2": "red"}
    game = scene("mug $7, cane $8 green", "light $9", "cane", at={"blue": "c2"}, street=street)
    play(game, "mug #1 blue", "yield", "push #2 h1 down")

    def tiles(seat, kind):
        return [e.tile for seen in game.view(seat).log for e in seen.events if e.kind == kind]

    deck = game.rules.deck
    assert tiles("green", "spent") == [deck[1]]
    assert (tiles("green", "pushed"), tiles("red", "pushed")) == ([deck[2].front], [deck[2]])
    assert (tiles("red", "lost"), tiles("blue", "lost")) == ([None], [deck[11]])
    assert set(tiles("green", "drew")) == {None}
    assert not any(isinstance(tile, Tile) for tile in tiles("red", "fell"))
    assert game.view("green").log[-1].notation == "push #? h1 down"
    assert "€9" not in game.view("red").log[1].sentence()
    assert "€9" in game.view("blue").log[1].sentence()


def test_a_seat_knows_its_own_loot():
    game = scene(
        "mug", "light $9", "cane", at={"blue": "c2"}, street={"d2": "red"}, mugged_tile="mugger"
    )
    play(game, "mug #1 blue", "yield")
    assert game.view("red").loot == (game.rules.deck[11],)
    assert game.view("green").loots["red"] == (None,)


def test_the_log_follows_undo_and_another_line():
    game = scene("walk1, walk1")
    game.play("walk #1 b1")
    assert [seen.notation for seen in game.view("blue").log] == ["walk #1 b1"]
    game.undo()
    game.play("walk #2 a2")
    assert [seen.notation for seen in game.view("blue").log] == ["walk #2 a2"]


def test_nothing_in_a_view_leads_to_its_game():
    game = played(Game(Rules(), seed=987654321), 20)
    seen, waiting = set(), [game.view()]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen.add(id(thing))
            assert not isinstance(thing, Game | Entry | Position | Seeded)
            assert thing is not game.seed
            waiting += gc.get_referents(thing)
    assert len(seen) > 1000
