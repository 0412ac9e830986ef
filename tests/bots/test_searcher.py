from random import Random

import pytest

from pensionati import Game, InputError, Rules, bots, preset
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.trial_games import SharedLuck, TrialGames
from pensionati.bots.training.network import Network
from pensionati.bots.training.player import Player, starting_player
from tests.bots.scenes import always, at_the_door, goes_home, play_out
from tests.engine.scenes import every_tile, played, random_game


@pytest.fixture
def tried(monkeypatch):
    """For each guessed game, the moves that were tried and how many had been made by its end."""
    noted, worths = [], TrialGames.worths

    def noting(self, moves, rng):
        found = worths(self, moves, rng)
        noted.append((moves, self.moves_made))
        return found

    monkeypatch.setattr(TrialGames, "worths", noting)
    return noted


def close_choice(tried):
    for game in play_out(Game(preset("balanced"), seed=0), [bots.planner] * 4):
        bots.searcher(view := game.view(), Random(0), iterations=1)
        if tried:
            return view
    raise AssertionError("no choice was close")


def test_no_guessed_game_is_begun_once_the_budget_is_spent(tried):
    view = close_choice(tried)
    tried.clear()
    bots.searcher(view, Random(0), iterations=0)
    assert not tried
    bots.searcher(view, Random(0), iterations=60)
    assert tried[-2][1] < 60 <= tried[-1][1]


def test_the_guessed_games_can_overrule_first_sight(monkeypatch, tried):
    view = close_choice(tried)
    last = tried[0][0][-1]
    monkeypatch.setattr(TrialGames, "worths", lambda _, moves, __: [m == last for m in moves])
    assert bots.searcher(view, Random(0)) == last != bots.searcher(view, Random(0), iterations=0)


def test_it_plays_by_the_judge_that_it_is_given():
    judge, views = (
        Player(Network.untrained(1), follows=4),
        [Game(seed=seed).view() for seed in range(4)],
    )
    moves = [bots.searcher(view, Random(0), iterations=0, judge=judge) for view in views]
    assert moves == [judge(view, Random(0)) for view in views]
    assert moves != [bots.searcher(view, Random(0), iterations=0) for view in views]
    with pytest.raises(InputError, match="train_bot"):
        bots.searcher(views[0], Random(0), judge="planner")


def test_shared_luck_is_fair_and_draws_alike_from_bags_that_differ_a_little():
    draws = [
        [SharedLuck(seed).choice(bag) for bag in (range(1, 11), range(11))] for seed in range(2000)
    ]
    assert all(one == other or other == 0 for one, other in draws)
    assert all(150 < [one for one, _ in draws].count(tile) < 250 for tile in range(1, 11))


def test_it_goes_home_to_win_and_not_to_lose():
    hand = "walk1 $10, cane $100, cane $100"
    assert always(at_the_door(hand, "cane $100, cane $50, cane $40"), goes_home, bots.searcher)
    assert not always(at_the_door(hand, "cane $100, cane $100, cane $40"), goes_home, bots.searcher)


def test_a_guessed_game_tells_a_winning_move_from_a_losing_one():
    game = at_the_door("walk1 $100, walk1 $10, cane $100", "cane $100, cane $50, cane $40")
    ways = [move for move in game.legal_moves() if goes_home([move])]
    assert TrialGames(starting_player().network, game.view()).worths(ways, Random(0)) == [0, 1]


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
