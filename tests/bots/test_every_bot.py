"""What holds for all of the bots: they play legally, repeat, and neither peek nor meddle."""

import os
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from random import Random

import pytest

from pensionati import Game, HouseRule, InputError, Rules, bots
from pensionati.bots.training.player import starting_player
from pensionati.engine.rules.house_rule import MissingRule
from tests.bots.scenes import always, at_the_door, finished, goes_home, play_out, turn, uses
from tests.engine.scenes import Wave, any_kind, played, random_game, scene

BOTS = bots.BOTS | {"searcher": partial(bots.searcher, iterations=1)}
THINKING = [name for name in BOTS if name != "random"]
RACE = Rules(arrival_bonus=100, final_refill=True, ride_factor=2)


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
def test_moves_are_legal_under_any_rules_town_and_deck(seed):
    rng = Random(seed)
    game = random_game(rng, house_rules=seed % 2)
    for decision in range(20):
        if game.result:
            break
        bot = BOTS[THINKING[decision % len(THINKING)]]
        move = bot(game.view(), rng)
        assert move in game.legal_moves()
        # Some moves are made at random, to reach positions that no bot would choose.
        game.play(move if rng.random() < 0.6 else any_kind(game, rng))


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_a_bot_changes_neither_the_game_nor_its_view(name):
    game = Game(RACE, seed=3)
    for _ in range(10):
        view, position, entries = game.view(), game.position(), game.entries
        stand_in = view.stand_in.as_dict()
        move = BOTS[name](view, Random(1))
        assert (game.position(), game.entries) == (position, entries)
        assert (view, view.stand_in.as_dict()) == (game.view(), stand_in)
        assert BOTS[name](view, Random(1)) == move
        game.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("name", THINKING)
def test_hidden_tiles_make_no_difference(name):
    for seed in range(4):
        seen = played(Game(RACE, seed=seed), 10 + 4 * seed).view()
        one, other = seen.sample(Random(1)), seen.sample(Random(2))
        assert one.position() != other.position()
        assert BOTS[name](one.view(), Random(0)) == BOTS[name](other.view(), Random(0))


@pytest.mark.parametrize("ask", [*BOTS.values(), lambda view, _: bots.hints(view)])
def test_what_cannot_be_decided_is_refused_with_what_would_do(ask):
    game = Game(players=2, seed=0)
    game.stage(to_move="red")
    unplayable = game.entry.position.under(Rules(house_rules=[MissingRule("Tolls", {})]))
    for given, said in [
        (game, r"game\.view\(\), not"),
        (game.view("blue"), "Red is to move"),
        (finished(game.copy(), [bots.racer] * 2).view(), "game is over"),
        (Game.starting_at(unplayable, 0).view(), "Tolls"),
    ]:
        with pytest.raises(InputError, match=said):
            ask(given, Random(0))


@pytest.mark.parametrize("name", BOTS)
def test_a_seed_in_place_of_a_generator_is_refused(name):
    with pytest.raises(InputError, match=r"random\.Random\(0\), not 7"):
        BOTS[name](Game(seed=0).view(), 7)


SCRIPT = """
from functools import partial
from pensionati import Game, Rules, bots
from pensionati.variants import DockStragglers
from tests.bots.scenes import finished

seated = [bots.planner, bots.racer, bots.camper, partial(bots.searcher, iterations=1)]
rules = Rules(max_rounds=5)
other = rules.replace(house_rules=[DockStragglers()], ride_needs_ticket=False)
games = [Game(rules, seed=1), Game(other, seed=2)]
for game in games[::{order}]:
    finished(game, seated)
print([[str(entry.move) for entry in game.history] for game in games])
"""


@pytest.mark.slow
def test_games_repeat_whatever_the_process_its_hash_seed_and_the_games_before(pytestconfig):
    printed = [
        subprocess.check_output(
            [sys.executable, "-c", SCRIPT.format(order=order)],
            cwd=pytestconfig.rootpath,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )
        for hash_seed, order in (("1", 1), ("2", -1))
    ]
    assert "walk" in printed[0]
    assert printed[0] == printed[1]


@dataclass(frozen=True)
class FreeWaving(HouseRule):
    def move_kinds(self):
        return [Wave()]


@pytest.mark.parametrize("name", [*THINKING, "trained"])
def test_a_free_move_that_gains_nothing_is_not_made_for_ever(name):
    game = scene("cane $100, cane $100", hand_size=2, house_rules=[FreeWaving()])
    assert "wave" in {move.kind for move in game.legal_moves()}
    assert BOTS.get(name, starting_player())(game.view(), Random(0)).kind == "push"


def test_the_racer_goes_home_even_to_lose_and_never_mugs():
    game = at_the_door("walk1, mug", "light $100", at={"blue": "c2"}, street={"d2": "red"})
    assert always(game, lambda moves: goes_home(moves) and len(moves) == 1, bots.racer)


def test_the_camper_stays_out_even_to_win_and_mugs():
    game = at_the_door("walk1, mug, cane $100", "light", at={"blue": "c2"}, street={"d2": "red"})
    assert always(game, uses("mug"), bots.camper)
    assert not always(game, goes_home, bots.camper)


def test_the_camper_trades_its_poorest_tiles():
    game = Game(seed=1)
    game.stage(hands={"red": [5, 17, 9, 8, 11]}, to_move="red")
    assert {id for move in turn(game, bots.camper) for id in move.tiles} == {8, 11}


@pytest.mark.slow
def test_planners_use_every_kind_of_move_where_it_pays():
    kinds = set()
    for seed in range(16):
        for game in play_out(Game(RACE, seed=seed), [bots.planner] * 4):
            kinds.update(entry.move.kind for entry in game.history[-1:])
    assert kinds == set(RACE.referee.kinds)


@pytest.mark.slow
def test_the_planner_beats_three_racers():
    wins, rules = 0, Rules()
    for seed in range(40):
        seated = [bots.planner if seat == seed % 4 else bots.racer for seat in range(4)]
        game = finished(Game(rules, seed=seed), seated)
        wins += game.players[seed % 4] in game.result.winners
    assert wins >= 20
