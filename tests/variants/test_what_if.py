import random
from dataclasses import replace

import pytest

from pensionati import Deck, DockStragglers, Game, InputError, Rules, make_town, what_if
from pensionati.variants.effects import effect_of
from tests.engine.scenes import any_kind, every_tile, play, random_game, random_options, scene


def played(seed, moves=60, **options):
    rng = random.Random(seed)
    game = random_game(rng, **options)
    while game.to_move and len(game.history) < moves:
        game.play(any_kind(game, rng))
    return game, rng


@pytest.mark.parametrize("seed", range(20))
def test_under_the_same_rules_the_games_never_part(seed):
    game, _ = played(seed, house_rules=seed % 2)
    found = what_if(game)
    assert (found.parts_at, found.stops_at, found.choices) == (None, None, ())
    assert found.replay.position() == game.position()
    assert found.replay.result == game.result


@pytest.mark.parametrize("seed", range(40))
def test_under_other_rules_they_are_alike_until_they_part_and_the_game_is_untouched(seed):
    game, rng = played(seed)
    changes = random_options(rng, 0.15)
    changes["hand_size"] = max(1, game.rules.hand_size - (seed % 5 == 0))
    before = game.entry, game.entries
    found = what_if(game, **changes)
    assert (game.entry, game.entries) == before
    for moment in found.moments:
        old, new = moment.played.position.as_dict(), moment.imagined.position.as_dict()
        assert every_tile(new) == every_tile(old)
        if found.parts_at is None or moment.number < found.parts_at:
            assert old == new
        elif moment.number == found.parts_at:
            assert old != new or moment.played.result != moment.imagined.result
    assert found.sentence("it") != found.sentence()


def test_a_move_that_the_new_rules_forbid_is_the_parting_with_the_engines_reason():
    game = scene("walk3, walk3")
    play(game, "walk #1 a1", "walk #2 c1")
    game.change_rules(movement="exact")
    found = what_if(game)
    assert (found.parts_at, found.stops_at) == (1, 1)
    why = found.replay.why_not("walk #1 a1")
    assert str(found) == f"The games part at move 1. Red could not have played walk #1 a1. {why}"
    assert (found.original.entry, found.replay.history) == (game.history[0], ())


def test_the_same_move_with_another_effect_parts_them_and_the_replay_goes_on():
    game = scene("mug", "cane $50", at={"blue": "c3"}, street={"d3": "red"})
    play(game, "mug #1 blue", "yield", "end")
    found = what_if(game, mugged_tile="mugger")
    assert (found.parts_at, found.stops_at) == (2, None)
    assert "Red would have 1 tile of loot, not 0." in str(found)
    assert found.replay.position()["loot"]["red"] == [11]
    assert found.replay.redo()


def test_the_same_tiles_are_drawn_although_the_bag_differs():
    game = Game(seed=5)
    while len(game.history) < 2:
        game.play(next(move for move in game.legal_moves() if move.kind == "push"))
    fewer = what_if(game, hand_size=4)
    drawn = [[e.tile for e in g.events if e.kind == "drew"] for g in fewer.moments[-1][1:3]]
    assert fewer.moments[-1].imagined.position.bag != game.entry.position.bag
    assert drawn[0] == drawn[1] != []


@pytest.mark.parametrize("size", [3, 7])
def test_another_hand_size_keeps_the_street_and_the_rest_of_each_hand(size):
    game = Game(seed=7)
    found = what_if(game, hand_size=size)
    old, new = game.position(), found.replay.position()
    assert (found.parts_at, new["street"], new["players"]) == (0, old["street"], old["players"])
    assert (
        str(found) == f"The games part at the deal. Each player would be dealt {size} tiles, not 5."
    )
    for colour, hand in new["hands"].items():
        assert (len(hand), len({*hand} & {*old["hands"][colour]})) == (size, min(size, 5))


def test_a_turn_that_would_go_on_is_ended_with_the_same_draws():
    game = scene("walk1, walk1, walk1")
    play(game, "walk #1 b1", "walk #2 c1", "push #11 d1 down")
    found = what_if(game, tiles_per_turn=3)
    assert "part at move 2. Red’s turn would go on, with 1 tile still to use. All" in str(found)
    assert found.moments[-1].imagined.position.as_dict() == game.position()


def test_a_turn_that_was_ended_after_one_move_is_no_parting_from_one_move_a_turn():
    game = scene("walk1", "walk1, walk1")
    play(game, "walk #1 b1", "end", "walk #11 b1", "walk #12 c1")
    found = what_if(game, one_action_per_turn=True)
    assert (found.parts_at, found.stops_at) == (3, 4)
    assert "Blue’s turn would already be over." in str(found)


def test_staged_edits_are_replayed_and_the_count_is_compared():
    game = scene("walk1, cane $40", "cane $50")
    game.stage(pawns={"red": "j9", "blue": "i9"})
    play(game, "walk #1 j10")
    assert str(what_if(game, house_rules=[DockStragglers()])).startswith(
        "The games part at move 2. The count would give Blue €30 instead of €50. "
        "The outcome changes. Red got home first. Red wins"
    )
    richer = Deck(replace(t, money=90) if t.id == 2 else t for t in game.rules.deck)
    assert what_if(game, deck=richer).replay.result.winners == ("red",)


def test_games_that_never_part_still_say_where_the_choices_differed():
    game = scene("walk1", "walk1")
    play(game, "walk #1 b1", "end", "walk #11 b1")
    found = what_if(game, may_pass=True)
    assert (found.parts_at, found.choices) == (None, (1, 3))


def test_the_picture_has_both_boards_and_the_reason():
    found = what_if(Game(seed=7), hand_size=4)
    (sheet,) = found.draw(lang="it").axes
    assert len(sheet.child_axes) == 2
    assert found.sentence("it") in " ".join(text.get_text() for text in sheet.texts)
    assert found._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: what_if(Rules()), "replays a Game"),
        (lambda: what_if(Game(), {"hand_size": 4}), "must be a Rules"),
        (lambda: what_if(Game(), handsize=4), 'Did you mean "hand_size"'),
        (lambda: what_if(Game(), hand_size=9), "need 76 tiles; the deck has 72"),
        (lambda: what_if(Game(), board=make_town(2, 2)), "needs the same town"),
    ],
)
def test_what_cannot_be_replayed_is_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_a_rule_change_says_which_moves_it_gained_and_lost():
    game = scene("walk2", at={"red": "a1"})
    effect = effect_of(game.change_rules(movement="exact", may_pass=True))
    assert [str(move) for move in effect.gained] == ["end"]
    assert {str(move) for move in effect.lost} == {"walk #1 b1", "walk #1 a2"}
    assert (effect.opened, effect.closed) == ((), ("a2", "b1"))
    assert str(effect.why) == game.why_not(effect.lost[0])


def test_a_ride_that_would_take_other_tiles_parts_the_games():
    game = scene("taxi, walk1", at={"red": "c2"}, street={"d2": "taxi:"})
    game.play("taxi #1 #2 d2 d3 e3")
    found = what_if(game, ride_needs_ticket=False)
    assert found.stops_at == 1
    assert "that move takes 1 tile." in found.sentence()
