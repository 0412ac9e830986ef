from functools import partial
from itertools import cycle, islice, repeat
from random import Random

import pytest

from pensionati import Game, InputError, Rules, bots, preset
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.shared_luck import SharedLuck
from pensionati.bots.search.trial_games import TrialGames
from pensionati.bots.search.whole_turns import best_turns
from pensionati.bots.training.network import Network
from pensionati.bots.training.player import Player, observer_of, starting_player
from tests.bots.scenes import always, at_the_door, goes_home, play_out, turn
from tests.engine.scenes import every_tile, played, random_game


@pytest.fixture
def tried(monkeypatch):
    """For each guessed game, the turns that were tried and how many moves had been made by then."""
    noted, worths = [], TrialGames.worths

    def noting(self, turns, rng):
        found = worths(self, turns, rng)
        noted.append((turns, self.moves_made))
        return found

    monkeypatch.setattr(TrialGames, "worths", noting)
    return noted


def close_choice(tried):
    for game in play_out(Game(preset("balanced"), seed=0), [starting_player()] * 4):
        bots.searcher(view := game.view(), Random(0), iterations=1)
        if tried:
            return view
    raise AssertionError("no choice was close")


def turns_in(view):
    return best_turns(starting_player().network, observer_of(view), view.legal_moves())


@pytest.mark.slow
def test_no_guessed_game_is_begun_once_the_budget_is_spent(tried):
    view = close_choice(tried)
    tried.clear()
    bots.searcher(view, Random(0), iterations=0)
    assert not tried
    bots.searcher(view, Random(0), iterations=400)
    assert tried[-2][1] < 60 <= tried[-1][1]


def test_the_guessed_games_overrule_first_sight_only_by_more_than_their_noise(monkeypatch, tried):
    view = close_choice(tried)
    first, *_, last = tried[0][0]

    def chosen(leads):
        def worths(self, turns, rng):
            self.moves_made += 10
            lead = next(leads)
            return [0.5 + lead * (turn == last) for turn in turns]

        monkeypatch.setattr(TrialGames, "worths", worths)
        return bots.searcher(view, Random(0))

    assert chosen(repeat(0.2)) == last[0] != first[0]
    assert chosen(cycle([0.5, -0.499])) == first[0]


@pytest.mark.slow
def test_it_weighs_the_trained_bots_own_turn_and_finds_better_ones_that_can_be_played():
    gains = []
    for game in islice(play_out(Game(seed=0), [starting_player()] * 4), 20):
        usual, *others = turns_in(view := game.view())
        assert usual.moves[0] == starting_player()(view, Random(0))
        for found in (usual, *others[:1]):
            trial = game.copy()
            for move in found.moves:
                trial.play(move)
            assert trial.view().street == found.end.view().street
            gains.append(found.score - usual.score)
    assert max(gains) > 0.02


@pytest.mark.slow
def test_the_engines_count_has_a_say_in_going_home(monkeypatch):
    def goes(tiles, counted):
        game = Game(preset("balanced"), seed=0)
        game.stage(to_move="red", hands={"red": tiles}, pawns={"red": "k10"}, round=6)
        monkeypatch.setattr(TrialGames, "counts", lambda _, turns, *__: [counted] * len(turns))
        return goes_home(turn(game, partial(bots.searcher, iterations=0)))

    hands = [1, 4, 6, 9, 8], [1, 5, 4, 9, 8], [1, 5, 4, 9, 6]
    assert sum(goes(tiles, 0) for tiles in hands) < sum(goes(tiles, 1) for tiles in hands)


def test_it_plays_by_the_judge_that_it_is_given():
    views, judge = [Game(seed=seed).view() for seed in range(3)], Player(Network.untrained(1))
    moves = [bots.searcher(view, Random(0), iterations=0, judge=judge) for view in views]
    assert moves != [bots.searcher(view, Random(0), iterations=0) for view in views]
    with pytest.raises(InputError, match="train_bot"):
        bots.searcher(views[0], Random(0), judge="planner")


def test_shared_luck_is_fair_and_draws_alike_from_bags_that_differ():
    money = {id: 10 * (id % 3) for id in range(30)}
    bags = range(10), range(1, 11), range(12, 22)
    draws = [[SharedLuck(seed, money).choice(bag) for bag in bags] for seed in range(2000)]
    assert all(150 < [one for one, _, _ in draws].count(tile) < 250 for tile in range(10))
    assert sum(one == near for one, near, _ in draws) > 1400
    assert all(money[one] == money[other] for one, _, other in draws)
    assert sum(SharedLuck(seed, money).choice([1, 1, 1, 4]) == 1 for seed in range(2000)) > 1400


def test_it_goes_home_to_win_and_not_to_lose():
    hand = "walk1 $10, cane $100, cane $100"
    assert always(at_the_door(hand, "cane $100, cane $50, cane $40"), goes_home, bots.searcher)
    assert not always(at_the_door(hand, "cane $100, cane $100, cane $40"), goes_home, bots.searcher)


def test_a_guessed_game_tells_a_winning_move_from_a_losing_one():
    game = at_the_door("walk1 $100, walk1 $10, cane $100", "cane $100, cane $50, cane $40")
    ways = [[move] for move in game.legal_moves() if goes_home([move])]
    games = TrialGames(starting_player().network, game.view())
    assert games.worths(ways, Random(0)) == games.counts(ways, 3, Random(0)) == [0, 1]


@pytest.mark.parametrize("budget", [-1, 2.5, "many", None, 10**7])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(InputError, match="iterations"):
        bots.searcher(Game(seed=0).view(), Random(0), iterations=budget)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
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
    rules = Rules(max_rounds=9)
    for seed in range(12):
        for game in play_out(Game(rules, seed=seed), [bots.camper] * 4):
            position = game.entry.position
            if position.round == 9 and not position.tiles_used:
                guess = Dealer(Valuation(game.view(), Random(seed)).hidden).deal(Random(seed))
                guessed += sum(position.referee.money(guess, c) for c in game.players)
                real += sum(position.referee.money(position, c) for c in game.players)
    dealt = 12 * 4 * 20 * estimates_of(position, "red").mean
    assert real > 1.3 * dealt
    assert guessed == pytest.approx(real, rel=0.08)
