from collections import Counter
from random import Random

import pytest

from pensionati import Game, InputError, Rules, bots
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.tile_tracker import TileTracker
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.playout import Playout
from tests.bots.scenes import always, at_the_door, goes_home, play_out, turn
from tests.engine.scenes import every_tile, played, random_game

RACE = Rules(arrival_bonus=100, final_refill=True)


@pytest.fixture
def played_out(monkeypatch):
    """The plan of each game that is played out."""
    plans, result = [], Playout.result

    def noted(self, position, plan, going, seed):
        plans.append(plan)
        return result(self, position, plan, going, seed)

    monkeypatch.setattr(Playout, "result", noted)
    return plans


@pytest.mark.slow
def test_the_budget_is_a_count_of_games_played_out(played_out):
    spent = Counter()
    for game in play_out(Game(RACE, seed=0), [bots.planner] * 4):
        for budget in (0, 60, 150) if not spent[60] else ():
            played_out.clear()
            bots.searcher(game.view(), Random(0), iterations=budget)
            assert len(played_out) <= budget
            spent[budget] += len(played_out)
    assert spent[150] > spent[60] > 0


def test_no_game_is_played_out_while_the_end_is_far_off(played_out):
    game = Game(seed=0)
    assert bots.searcher(game.view(), Random(0)) in game.legal_moves()
    assert not played_out


def test_the_games_played_out_can_overrule_its_scorer(monkeypatch, played_out):
    for game in play_out(Game(RACE, seed=0), [bots.planner] * 4):
        view = game.view()
        played_out.clear()
        chosen = bots.searcher(view, Random(0), iterations=150)
        if others := [plan for plan in played_out if plan[0] != chosen]:
            break
    monkeypatch.setattr(Playout, "result", lambda _, __, plan, *___: float(plan == others[-1]))
    assert bots.searcher(view, Random(0), iterations=150) == others[-1][0]


def test_it_goes_home_to_win_and_not_to_lose():
    hand = "walk1 $10, cane $100, cane $100"
    assert always(at_the_door(hand, "cane $100, cane $50, cane $40"), goes_home, bots.searcher)
    assert not always(at_the_door(hand, "cane $100, cane $100, cane $40"), goes_home, bots.searcher)


def test_a_play_out_tells_a_winning_plan_from_a_losing_one():
    game = at_the_door("walk1 $100, walk1 $10, cane $100", "cane $100, cane $50, cane $40")
    playout = Playout(Valuation(game.view(), Random(0)))
    ways = [move for move in game.legal_moves() if goes_home([move])]
    assert [playout.result(game.entry.position, [move], True, 0) for move in ways] == [0, 1]


@pytest.mark.parametrize("budget", [-1, 2.5, "many", None, 10**7])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(InputError, match="iterations"):
        bots.searcher(Game(seed=0).view(), Random(0), iterations=budget)


@pytest.mark.parametrize("seed", range(30))
def test_a_guessed_game_looks_the_same_and_has_every_tile_once(seed):
    rng = Random(seed)
    game = played(random_game(rng), 25, seed)
    while game.result:
        game.undo()
    game = Game.starting_at(game.entry.position, 0)
    view = game.view()
    guess = Game.starting_at(Dealer(Valuation(view, rng).hidden).deal(rng), 0)
    assert guess.view() == view
    assert every_tile(guess.position()) == every_tile(game.position())


@pytest.mark.slow
def test_guessed_hands_are_as_rich_as_real_ones():
    guessed = real = 0
    for seed in range(12):
        for game in play_out(Game(Rules(max_rounds=9), seed=seed), [bots.camper] * 4):
            position = game.entry.position
            if position.round == 9 and not position.tiles_used:
                guess = Dealer(Valuation(game.view(), Random(seed)).hidden).deal(Random(seed))
                guessed += sum(position.referee.money(guess, c) for c in game.players)
                real += sum(position.referee.money(position, c) for c in game.players)
    dealt = 12 * 4 * 20 * estimates_of(position, "red").mean
    assert real > 1.3 * dealt
    assert guessed == pytest.approx(real, rel=0.08)


def memory(game, colour):
    return TileTracker(game.view(colour), estimates_of(game.entry.position, colour))


def test_it_remembers_its_own_tile_along_the_lane_and_only_guesses_a_rivals():
    game = Game(players=2, seed=0)
    game.stage(hands={"red": [5, 8], "blue": [22, 23]}, to_move="red")
    for move in ("push #5 d1 down", "push #8 d1 down", "push #22 d1 down"):
        game.play(move)
    assert memory(game, "red").on("d3") == {100: 1}
    guess = memory(game, "blue").on("d3")
    assert sum(guess.values()) == pytest.approx(1)
    assert 0 < guess[100] < 0.02, "nobody is expected to push a hundred away"


def test_it_knows_that_a_spent_tile_is_in_the_bag():
    game = Game(players=2, seed=0)
    game.stage(hands={"red": [5, 8]}, to_move="red")
    before = memory(game, "blue").next_draw()[100]
    game.play("walk #5 c3")
    assert memory(game, "blue").next_draw()[100] > 1.4 * before


def test_it_pushes_a_rich_tile_into_the_bag_before_it_draws():
    game = Game(seed=0)
    # The only green taxi is worth a hundred.
    game.stage(hands={"red": [5, 9, 6, 8, 11]}, street={"h11": 29}, to_move="red")
    for seed in range(3):
        assert ("h1", "down") in [move.words for move in turn(game, bots.searcher, seed)]
