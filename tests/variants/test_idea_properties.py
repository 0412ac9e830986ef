"""What holds in every game under the ideas, alone and in pairs, with random options."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import Game, idea
from pensionati.files.formats.games import format_game, parse_game
from pensionati.variants.ideas import IDEAS
from tests.engine.scenes import any_kind, every_tile, random_options
from tests.variants.other_ideas import Auction, Barter, StrayDog

OTHERS = {"auction": Auction, "barter": Barter, "stray_dog": StrayDog}

pytestmark = pytest.mark.slow


def game_under(names, rng):
    rules = idea("ambulance" if "ambulance" in names else "toll").replace(
        house_rules=[(IDEAS | OTHERS)[name]() for name in names], **random_options(rng, 0.15)
    )
    rules = rules.replace(hand_size=min(rules.hand_size, 5))
    game = Game(rules, players=rng.choice(rules.player_counts[:4]), seed=rng.randrange(10**6))
    # Pawns set out from all over the town, so that they meet, are mugged and arrive.
    homes = {game.entry.position.home(colour) for colour in game.players}
    squares = [cell for cell in rules.board.sidewalks if cell not in homes][-rng.choice((20, 70)) :]
    game.stage(pawns={colour: rng.choice(squares) for colour in game.players})
    return game


def check_hidden_things_stay_hidden(game, rng):
    seat = rng.choice(game.players)
    view = game.entry.position.view(seat)
    other = view.sample(rng)
    assert every_tile(other.position()) == every_tile(game.position())
    assert other.view(seat) == view
    assert [other.view(seat).goal(c) for c in game.players] == list(map(view.goal, game.players))
    assert (
        other.view(seat).guess(random.Random(1)).as_dict() == view.guess(random.Random(1)).as_dict()
    )


def check(names, seed, decisions):
    rng = random.Random(seed)
    game = game_under(names, rng)
    deck = [tile.id for tile in game.rules.deck]
    for _ in range(decisions):
        if game.result:
            break
        before, move = game.position(), any_kind(game, rng)
        assert Game.from_position(before, game.rules).position() == before
        check_hidden_things_stay_hidden(game, rng)
        entry = game.play(str(move))
        assert every_tile(game.position()) == deck
        assert entry.sentence() != entry.sentence("it")
        game.undo()
        assert game.position() == before
        assert game.play(move) is entry

    def told(game):
        seats = (None, *game.players)
        return [(e.position.as_dict(), [str(e.seen_by(s)) for s in seats]) for e in game.entries]

    game.go_to(rng.choice(game.entries))
    others = [
        parse_game(format_game(game).encode(), "x", house_rules=OTHERS.values()),
        pickle.loads(pickle.dumps(game)),
    ]
    assert [told(other) for other in others] == [told(game)] * 2
    if not game.result:
        move = any_kind(game, rng)
        assert len({str(it.play(move).position.as_dict()) for it in (game, *others)}) == 1


@pytest.mark.parametrize("name", IDEAS | OTHERS)
def test_an_idea_alone(name):
    check([name], 0, 30)


@settings(max_examples=20)
@given(st.lists(st.sampled_from(list(IDEAS)), min_size=2, max_size=2, unique=True), st.integers(0))
def test_two_ideas_together(names, seed):
    check(names, seed, 30)


def test_all_the_ideas_at_once():
    check(list(IDEAS), 0, 60)
