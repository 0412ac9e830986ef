"""Replays, effects and edits under house rules that set up, ask, pay and order the turns."""

import pytest

from pensionati import Game, InputError, Rules, idea, what_if
from pensionati.variants.edits import redefinitions, remade
from pensionati.variants.effects import effect_of
from tests.engine.scenes import play, scene
from tests.files.ideas import ALONE, KINDS, PAIRS, game_with, pasted
from tests.files.samples import play as play_at_random


@pytest.mark.parametrize("names", ALONE + PAIRS, ids="+".join)
def test_a_change_that_does_not_matter_never_parts_the_games(names):
    game = game_with(*names, seed=len("".join(names)), moves=8)
    found = what_if(game, max_rounds=99)
    assert found.parts_at is None
    assert found.replay.position() == game.position()
    assert found.replay.entry.draws == game.entry.draws


def held(entry):
    position = entry.position
    return position.hands, position.pawns, position.street


def test_a_market_that_joins_or_leaves_gives_everyone_the_tiles_that_they_had():
    plain = play_at_random(Game(players=2, seed=3), 8)
    joined = what_if(plain, idea("market"))
    assert str(joined).startswith("The games part at the deal. The pile “Market” would hold")
    assert "Each new question is given the answer" in str(joined)
    assert held(joined.replay.branches[-1]) == held(plain.entry)

    market = Game(idea("market"), players=2, seed=3)
    while len(market.history) < 9 or market.entry.position.question:
        play_at_random(market, 1, len(market.history))
    assert any(entry.move.kind == "take" and entry.move.tiles for entry in market.history)
    left = what_if(market, Rules())
    assert "no tile in the pile “Market”" in str(left)
    assert held(left.replay.branches[-1]) == held(market.entry)


def test_a_question_in_the_middle_of_a_walk_comes_and_goes():
    def walked(*moves, **options):
        game = scene("walk3, walk1", "cane", at={"red": "e5", "blue": "e6"}, **options)
        play(game, "walk #1 g5", *moves, "end")
        return game

    plain, tripping = walked(), walked("trip pass", house_rules=[KINDS["trip"](2)])
    for game, rules, said in ((plain, tripping.rules, "be"), (tripping, plain.rules, "not be")):
        found = what_if(game, rules)
        assert f"move 1. Blue would {said} asked: “Do you trip Red up?”" in str(found)
        assert held(found.replay.branches[-1]) == held(game.entry)


def test_a_rule_that_joined_late_has_the_same_secrets_from_the_start():
    game = play_at_random(Game(seed=2), 3)
    game.change_rules(idea("errand"))
    found = what_if(game)
    assert found.replay.start.position.memory == game.entry.position.memory
    assert "“Errand (Red)” would say" in str(found)


def test_a_price_and_a_turn_order_part_the_games():
    game = scene("walk1, walk1", "walk1")
    play(game, "push #1 d1 down", "end")
    toll = what_if(game, house_rules=[KINDS["toll"]()])
    assert "move 1. Red would have €10 less in cash." in str(toll)

    game = Game(players=3, seed=1)
    last = game.players[-1]
    game.stage(lost={last: 2})
    while game.entry.position.round < 2 or not game.entry.position.tiles_used:
        game.play(game.legal_moves()[-1])
    found = what_if(game, idea("poorest_first"))
    assert f"{last.title()} would be next to decide" in str(found)
    assert found.stops_at == len(game.history)


def test_an_edit_of_a_pile_is_left_out_with_its_rule():
    game = Game(idea("market"), players=2, seed=1)
    game.stage(piles={"Market.stall": []}, cash={"red": 5})
    assert what_if(game, Rules()).replay.branches[-1].position.cash == {"red": 5}


def test_a_place_may_move_but_the_number_of_players_must_fit():
    game = Game(idea("errand"), players=2, seed=1)
    found = what_if(game, board=game.rules.board.with_places(shops="a1"))
    assert "would say a1" in str(found)
    assert "named places" in str(found.change())
    with pytest.raises(InputError, match="two pairs"):
        what_if(game, idea("teams"))


def test_the_effect_of_a_price_and_of_a_question():
    game = Game(seed=1)
    toll = effect_of(game.change_rules(idea("toll")))
    assert (toll.lost, {move.kind for move in toll.repriced}) == ((), {"push"})
    sock = effect_of(game.change_rules(idea("sock")))
    assert ({move.kind for move in sock.gained}, sock.closed) == ({"hide"}, ())


def test_an_edited_answer_is_taken_up_in_the_middle_of_its_question():
    old = pasted("market")
    game = Game(Rules(house_rules=[old(2)]), players=2, seed=1)
    while not game.entry.position.question:
        game.play(game.legal_moves()[-1])
    new = pasted("market", ("draft.draw(draft.who)", "draft.pay(draft.who, 7)"))
    old.take.answer.__globals__["Market"] = new
    assert next(redefinitions(old)) is new
    before = game.position()
    game.change_rules(house_rules=[remade(game.rules.house_rules[0], new)])
    assert (game.position(), game.rules.house_rules[0].size) == (before, 2)
    assert list(game.play("take bag").position.cash.values()) == [7]


def test_the_replay_of_a_staged_game_can_itself_be_replayed():
    game = scene("walk1, walk1", "walk1")
    with_errands = what_if(game, house_rules=[KINDS["errand"]()]).replay
    assert with_errands.start.draws
    assert what_if(with_errands, house_rules=[]).replay.position() == game.position()
