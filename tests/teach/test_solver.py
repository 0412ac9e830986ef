from dataclasses import dataclass
from random import Random

import pytest

from pensionati import Game, HouseRule, Rules
from pensionati.teach import solver as solving
from pensionati.teach.obvious import grade, obvious_fails, obvious_moves
from pensionati.teach.worst_case import richest_hand
from tests.teach.scenes import (
    BLUE_10,
    BLUE_WALK_3,
    CANE,
    LIGHT,
    MUG,
    WALK_1,
    WALK_1_DEAR,
    WALK_2,
    WALK_2_DEAR,
    WALK_3,
    scene,
    solver_for,
    written,
)

RED_CAR, BLUE_CAR = 8, 14


def solve(game, goal):
    return written(solver_for(game, goal).solve())


def test_the_shortest_and_then_the_cheapest_plan_comes_first():
    game = scene("b2", [WALK_1, WALK_1_DEAR, WALK_2, WALK_3])
    assert solve(game, "reach c3") == ["walk #3 c3"]
    assert solve(game, "reach e2") is None
    assert solve(game, ["reach c3", "use push"]) == ["walk #3 c3", "push #1 d1 down"]


def test_a_plan_ends_with_the_turn():
    game = scene("a1", [WALK_1, WALK_1_DEAR, BLUE_CAR])
    assert solve(game, "reach c1") == ["walk #1 b1", "walk #2 c1"]
    assert solve(game, "reach c2") is None
    game.change_rules(tiles_per_turn=3)
    assert len(solve(game, "reach c2")) == 3


def test_a_win_that_rests_on_a_hidden_hand_is_no_plan():
    game = scene("j9", [WALK_1, CANE], theirs=[BLUE_10])
    assert game.copy().play("walk #1 j10").result.winners == ("red",)
    assert solve(game, "win") is None
    game.change_rules(hands_visible="all")
    assert solve(game, "win") == ["walk #1 j10"]


def test_a_win_against_the_richest_possible_hand_is_a_plan():
    assert solve(scene("j9", [WALK_1, WALK_3]), "win") == ["walk #1 j10"]
    assert solve(scene("j9", [WALK_1, WALK_3], theirs=[BLUE_10, BLUE_CAR]), "win") is None


def test_a_front_in_view_narrows_what_a_rival_can_hold():
    # Tile 20 is the only blue bus, and worth 10.
    game = scene("j9", [WALK_1, WALK_2], theirs=[20], hands_visible="vehicles")
    assert solve(game, "win") == ["walk #1 j10"]
    game.stage(hands={"blue": [BLUE_10]})  # Some blue car is worth 100.
    assert solve(game, "win") is None


@pytest.mark.parametrize("shown", ["none", "vehicles", "all"])
def test_no_deal_beats_the_richest_hand_and_some_deal_equals_it(shown):
    game, rng = Game(Rules(hands_visible=shown, hand_size=2), players=3, seed=5), Random(0)
    rival, view = game.players[1], game.view()
    sums = [sum(tile.money for tile in view.guess(rng).hand(rival)) for _ in range(1500)]
    assert max(sums) == sum(tile.money for tile in richest_hand(view, rival))


def test_a_last_draw_is_not_counted_on():
    game = scene("j9", [WALK_1], theirs=[BLUE_WALK_3], hands_visible="all", final_refill=True)
    assert game.copy().play("walk #1 j10").result.winners == ("red",)
    assert solve(game, "win") is None  # The five tiles drawn may be worth 10 each.


def test_a_mugging_must_win_whichever_tile_is_lost():
    def against(*theirs):
        hand, street = [WALK_1, MUG, WALK_3], {"h6": RED_CAR}
        return solve(scene("j9", hand, "g6", theirs, street, hands_visible="all"), "win")

    assert against(16, 18, 28) == ["mug #7 blue", "walk #1 j10"]  # 50 each, so 100 is left.
    assert against(BLUE_WALK_3, 18, BLUE_10) is None  # Only losing the 100 would do.


def test_a_cane_that_may_be_hidden_is_reckoned_with():
    def plan(**options):
        # Red holds tile 72, the cane that a position rebuilt from the view would deal to Blue.
        game = scene("j9", [WALK_1, MUG, 72], "g6", [BLUE_10], {"h6": RED_CAR}, **options)
        return solve(game, "win")

    assert plan() == ["mug #7 blue", "walk #1 j10"]
    # Blue has no cane, but Red cannot know, and a cane would now bring a whole new hand.
    assert plan(cane_refill="at_once") is None


def test_the_plan_is_the_same_however_the_hidden_tiles_lie():
    game, rng = scene("j9", [WALK_1, MUG, LIGHT], "g6", [BLUE_10], {"h6": RED_CAR}), Random(1)
    plans = {tuple(solver_for(game.view().sample(rng), "win").plans()) for _ in range(6)}
    assert len(plans) == 1


@dataclass(frozen=True)
class Slip(HouseRule):
    """One walk in six ends on a1."""

    def after_move(self, draft, move):
        if move.kind == "walk" and draft.roll(range(6)) == 5:
            draft.go(draft.who, "a1")


@dataclass(frozen=True)
class CheapCarsStop(HouseRule):
    """A tile worth 20 or less opens its crossing."""

    def opens_crossing(self, position, colour, cell):
        return position.tile_at(cell).money <= 20


def test_a_house_rules_dice_are_not_counted_on():
    game = scene("c1", [WALK_1, LIGHT], house_rules=[Slip()])
    assert solve(game, "reach c2") is None
    assert solve(game, "reach e1") == ["light #6 e1"]


def test_a_house_rule_that_reads_hidden_backs_gives_no_plan():
    game = scene("c1", [WALK_1], house_rules=[CheapCarsStop()])
    assert game.why_not("walk #1 e1") is None
    assert solve(game, "reach e1") is None


def test_a_search_past_the_limit_says_so_and_claims_nothing(monkeypatch):
    monkeypatch.setattr(solving, "MAX_POSITIONS", 50)
    with pytest.raises(solving.SearchTooLong, match="gave up after 50 positions"):
        solve(scene("b2", [WALK_1, WALK_2, CANE]), "home")


def test_the_obvious_move_is_the_one_that_gets_nearest_home():
    game = scene("i9", [WALK_1, WALK_2, WALK_3, CANE], hands_visible="all")
    solver = solver_for(game, "win")
    assert written(obvious_moves(solver)) == ["walk #3 j10", "walk #5 j10"]
    assert not obvious_fails(solver)


def test_the_obvious_move_fails_only_if_nothing_can_follow_it():
    # Walking round by the red car ends a step short. Pushed along first, it leads all the way.
    solver = solver_for(scene("g10", [WALK_3, CANE], street={"h11": RED_CAR}), "home")
    assert written(obvious_moves(solver)) == ["walk #5 i10", "walk #5 j11"]
    assert written(solver.solve()) == ["push #9 h11 up", "walk #5 j10"]
    assert (obvious_fails(solver), grade(solver)) == (True, 3)
    solver = solver_for(scene("f9", [WALK_2, WALK_2_DEAR], street={"h9": RED_CAR}), "home")
    assert written(obvious_moves(solver)) == [
        "walk #3 g10",
        "walk #3 i9",
        "walk #4 g10",
        "walk #4 i9",
    ]
    assert not obvious_fails(solver)


def test_to_get_safe_the_obvious_move_is_to_walk_away():
    blue_all_along = {"h5": BLUE_CAR, "h6": 16, "h7": 18}
    cornered = solver_for(scene("g6", [WALK_1, CANE], street=blue_all_along), "safe")
    assert written(obvious_moves(cornered)) == ["walk #1 g5", "walk #1 g7"]
    assert obvious_fails(cornered)
    assert grade(cornered) == 2
    assert not obvious_fails(solver_for(scene("g6", [WALK_2], street=blue_all_along), "safe"))
