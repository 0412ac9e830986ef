"""Set-up, the flow of a turn, the end, and changing the rules in mid-game."""

from collections import Counter

import pytest

from pensionati import Board, Deck, Game, InputError, Rules
from pensionati.engine.state.setup import table_sizes
from pensionati.engine.state.tiles import COLOURS
from tests.engine.scenes import TOWNS, every_tile, legal, play, refused, scene

PUSH = "push #{} d1 down".format
AT_THE_DOOR = {"at": {"red": "j9"}}


@pytest.mark.parametrize("players", range(2, 7))
def test_set_up(players):
    position = Game(players=players, seed=players).position()
    first = COLOURS.index(position["turn"])
    assert position["players"] == [*COLOURS[first:players], *COLOURS[:first]]
    assert set(position["pawns"].values()) == {"b2"}
    assert [len(hand) for hand in position["hands"].values()] == [5] * players
    assert (len(position["street"]), len(position["bag"])) == (40, 32 - 5 * players)
    assert every_tile(position) == list(range(1, 73))


def test_the_first_player_and_the_deal_are_random():
    deals = [Game(players=3, seed=seed).position() for seed in range(600)]
    assert all(160 < n < 240 for n in Counter(deal["turn"] for deal in deals).values())
    assert len({deal["street"]["d1"] for deal in deals}) > 68


@pytest.mark.parametrize("players", [1, 7, 2.5, "4", None, True])
def test_two_to_six_players(players):
    with pytest.raises(InputError, match="players must be a whole number from 2 to 6"):
        Game(players=players)


def test_the_table_sizes_are_those_that_can_be_dealt():
    rules = Rules(hand_size=(len(Rules().deck) - len(Rules().board.streets)) // 4)
    assert table_sizes(rules) == [2, 3, 4]
    Game(rules, players=4)
    with pytest.raises(InputError):
        Game(rules, players=5)


def test_a_deck_too_small():
    rows = [row + row[3:7] for row in TOWNS["default"].rows]
    wide = Board([row[:11] + row[11:].replace("P", "#").replace("H", "#") for row in rows])
    assert len(Game(Rules(board=wide), players=3).position()["bag"]) == 0
    with pytest.raises(InputError) as caught:
        Game(Rules(board=wide), players=4)
    assert str(caught.value) == "The streets and four hands need 77 tiles; the deck has 72."
    with pytest.raises(InputError, match="need 50 tiles; the deck has 49"):
        Game(Rules(deck=Deck(Rules().deck.tiles[:49])), players=2)


def test_the_turn_ends_by_itself_with_a_draw_up_to_the_limit():
    game = scene("cane, cane, cane", state={"lost": {"red": 1}})
    after = play(game, PUSH(1))
    assert (after["turn"], after["tiles_used"], after["hands"]["red"]) == ("red", 1, [2, 3])
    after = play(game, PUSH(2))
    assert (after["turn"], after["tiles_used"], len(after["hands"]["red"])) == ("blue", 0, 4)


def test_a_round_begins_with_the_first_players_turn():
    game = scene("", "", "", may_pass=True)
    seen = [(p["turn"], p["round"]) for p in (play(game, "end") for _ in range(4))]
    assert seen == [("blue", 1), ("green", 1), ("red", 2), ("blue", 2)]


def test_end_needs_a_tile_used_or_nothing_else_to_do_or_may_pass():
    game = scene("cane, cane")
    assert "must use a tile" in refused(game, "end")
    game.play(PUSH(1))
    assert "end" in legal(game)
    assert legal(scene("")) == {"end"}
    assert legal(scene("cane", town="one row", at={"blue": "d1"})) == {"end"}
    assert "end" in legal(scene("cane", may_pass=True))


def test_tiles_per_turn_and_one_action():
    game = scene("cane, cane, cane", tiles_per_turn=3)
    assert [play(game, PUSH(id))["turn"] for id in (1, 2, 3)] == ["red", "red", "blue"]
    assert play(scene("cane, cane", one_action_per_turn=True), PUSH(1))["turn"] == "blue"
    where = {"at": {"red": "c3"}, "street": {"d3": "taxi:"}}
    assert "taxi #1 #2 d3 d4 e5" in legal(scene("taxi, walk1", one_action_per_turn=True, **where))


def test_nobody_discards_down_to_the_limit():
    assert play(scene("cane, cane, cane", hand_size=1), PUSH(1), "end")["hands"]["red"] == [2, 3]


def test_a_spent_tile_is_in_the_bag_before_the_draw_and_a_hand_may_stay_short():
    game = scene("walk1", bag=0)
    assert play(game, "walk #1 b1")["bag"] == [1]
    assert play(game, "end")["hands"]["red"] == [1]


def test_the_discards_come_back_only_when_a_draw_finds_the_bag_empty():
    after = play(scene("walk1", bag=2, hand_size=2, spent_tiles="discard"), "walk #1 b1", "end")
    assert (after["hands"]["red"], after["bag"], after["discard"]) == ([901, 902], [], [1])
    after = play(scene("walk1", bag=2, hand_size=3, spent_tiles="discard"), "walk #1 b1", "end")
    assert (after["hands"]["red"], after["discard"]) == ([1, 901, 902], [])


def test_an_arrival_ends_the_game_with_no_draw_and_the_richest_wins():
    game = scene("walk1 $100, cane $10", "cane $20, cane $5", **AT_THE_DOOR)
    assert game.result is None
    after = play(game, "walk #1 j10")
    assert (after["phase"], game.to_move, after["hands"]["red"]) == ("over", None, [2])
    assert (game.result.winners, game.result.arrived) == (("blue",), "red")
    assert game.result.money == {"red": 10, "blue": 25}
    assert game.legal_moves() == ()
    assert "is over" in refused(game, "end")


def test_final_refill_and_arrival_bonus():
    game = scene("walk1 $7", "cane $9", bag=0, final_refill=True, arrival_bonus=3, **AT_THE_DOOR)
    game.play("walk #1 j10")
    assert game.result.money == {"red": 10, "blue": 9}


def test_loot_counts_as_money():
    where = {"at": {"red": "j9", "blue": "c2"}, "street": {"d2": "red"}}
    game = scene("mug, walk1", "light $50", mugged_tile="mugger", **where)
    play(game, "mug #1 blue", "yield", "walk #2 j10")
    assert game.result.money == {"red": 50, "blue": 0}


@pytest.mark.parametrize(
    ("tie", "red", "winners"),
    [
        ("arriver", 0, ("red",)),
        ("arriver", 20, ("red",)),
        ("shared", 20, ("red",)),
        ("shared", 0, ("blue", "green")),
    ],
)
def test_ties(tie, red, winners):
    game = scene(f"walk1, cane ${red}", "cane $20", "cane $20", tie=tie, **AT_THE_DOOR)
    game.play("walk #1 j10")
    assert game.result.winners == winners


def test_after_the_last_round_nobody_wins():
    game = scene("cane $10", may_pass=True, max_rounds=2)
    assert play(game, "end", "end", "end")["phase"] == "act"
    assert play(game, "end")["round"] == 2
    assert (game.result.winners, game.result.arrived) == ((), None)


def test_hands_visible_never_changes_what_is_legal():
    shown = [Game(Rules(hands_visible=how), seed=1) for how in ("none", "vehicles", "all")]
    assert len({game.legal_moves() for game in shown}) == 1


class TestMidGameChanges:
    def test_a_change_moves_no_pawn_and_no_tile_and_undo_takes_it_back(self):
        game = Game(seed=3)
        before = game.position()
        game.change_rules(hand_size=2, movement="exact")
        assert (game.position(), game.rules) == (before, Rules(hand_size=2, movement="exact"))
        assert "Hand size: 5 → 2" in game.history[-1].sentence()
        game.undo()
        assert game.rules == Rules()

    def test_the_town_and_the_deck_cannot_change(self):
        game = Game(seed=3)
        for change in {"board": TOWNS["one row"]}, {"deck": scene().rules.deck}, {"hand_size": 0}:
            with pytest.raises(InputError):
                game.change_rules(**change)
        assert (game.history, game.rules) == ((), Rules())

    def test_a_change_that_changes_nothing_leaves_no_entry(self):
        game = Game(seed=3)
        game.change_rules(hand_size=5)
        assert game.history == ()

    def test_a_hand_limit_is_never_below_nought(self):
        game = scene("cane", state={"lost": {"red": 3}})
        game.change_rules(hand_size=2)
        assert game.view().hand_limits == {"red": 0, "blue": 2}

    @pytest.mark.parametrize("change", [{"tiles_per_turn": 1}, {"one_action_per_turn": True}])
    def test_a_player_who_has_used_all_can_only_end(self, change):
        game = scene("cane, cane")
        game.play(PUSH(1))
        game.change_rules(**change)
        assert legal(game) == {"end"}
        assert "can only end" in refused(game, PUSH(2))

    def test_a_pending_answer_or_alighting_is_still_made(self):
        game = scene("mug", at={"blue": "c2"}, street={"d2": "red"})
        game.play("mug #1 blue")
        game.change_rules(min_hand=12, tiles_per_turn=1)
        assert play(game, "yield")["turn"] == "blue"
        game = scene("", at={"blue": "d2"})
        game.play("end")
        game.change_rules(max_rounds=1, tiles_per_turn=1)
        assert legal(game) == {"alight c2", "alight e2"}

    def test_a_round_limit_already_passed_ends_the_game_after_this_round(self):
        game = scene("", "", state={"round": 9})
        game.change_rules(max_rounds=3)
        assert [play(game, "end")["phase"] for _ in range(2)] == ["act", "over"]

    def test_a_finished_game_stays_finished_and_is_counted_again(self):
        game = scene("walk1", "cane $20", **AT_THE_DOOR)
        game.play("walk #1 j10")
        game.change_rules(arrival_bonus=30, final_refill=True)
        assert (game.result.winners, game.position()["hands"]["red"]) == (("red",), [])
        game = scene("", "", max_rounds=1)
        play(game, "end", "end")
        game.change_rules(max_rounds=5)
        assert (game.to_move, game.result.winners) == (None, ())
