"""OpenSpiel's own checks and bots on our engine, and the leaks that those would not notice."""

import pickle
import re
from importlib import import_module
from random import Random

import numpy as np
import pytest

from pensionati import Game, IllegalMove, InputError, Rules, StayOutside, simulate
from pensionati.engine.state.tiles import COLOURS
from tests.lab.helpers import hasty, need

pyspiel = need("pyspiel")
adapter = import_module("pensionati.openspiel")
ismcts = import_module("open_spiel.python.algorithms.ismcts")
mcts = import_module("open_spiel.python.algorithms.mcts")

pytestmark = pytest.mark.slow

OTHER_READINGS = {
    **{"movement": "exact", "ride_needs_ticket": False, "ride_factor": 2, "doors": "all_around"},
    **{"mugged_tile": "mugger", "spent_tiles": "discard", "cane_refill": "at_once"},
}


def load(players=4, **options):
    return pyspiel.load_game("python_pensionati", {"players": players, **options})


def settle(state, rng):
    """Go through any chance nodes, and return their outcomes."""
    outcomes = []
    while state.is_chance_node():
        outcomes.append(rng.choice(state.legal_actions()))
        state.apply_action(outcomes[-1])
    return outcomes


def any_kind(state, rng, made=()):
    """An action of a random kind, a new one if possible: else nearly all would be pushes."""
    by_kind = {}
    for action in state.legal_actions():
        by_kind.setdefault(state.action_to_string(action).split()[0], []).append(action)
    fresh = [kind for kind in by_kind if kind not in made]
    return rng.choice(by_kind[rng.choice(fresh or list(by_kind))])


def dealt(game, seed=0):
    state = game.new_initial_state()
    settle(state, Random(seed))
    return state


def seen_by(state, player):
    return state.information_state_string(player), state.observation_string(player)


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (4, {"max_rounds": 10}), (6, {"max_rounds": 5}), (3, {"max_rounds": 1})],
)
def test_openspiels_random_simulations_pass(players, options):
    pyspiel.random_sim_test(load(players, **options), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("options", [{}, OTHER_READINGS])
def test_it_is_the_engines_game_move_for_move(options):
    game, rng, kinds, returns = load(max_rounds=15, **options), Random(0), set(), set()
    for seed in range(8):
        state = dealt(game, seed)
        twin = Game.from_position(state.now.position.as_dict(), game.rules)
        while not state.is_terminal():
            assert COLOURS[state.current_player()] == twin.to_move
            offered = map(state.action_to_string, state.legal_actions())
            assert sorted(offered) == sorted(map(str, twin.legal_moves()))
            action = any_kind(state, rng, kinds) if seed else game.actions[hasty(twin.view(), rng)]
            move = state.action_to_string(action)
            state.apply_action(action)
            twin.play(move, answers=settle(state, rng))
            assert state.now.position.as_dict() == twin.position()
            kinds.add(move.split()[0])
        assert {c for c, r in zip(COLOURS, state.returns(), strict=False) if r} == set(
            twin.result.winners
        )
        returns.add(sum(state.returns()))
    assert kinds == set(game.rules.referee.kinds)
    assert returns == {0, 1}


def test_games_and_states_can_be_pickled_and_played_on():
    game = pickle.loads(pickle.dumps(load(3, hand_size=2)))
    state = dealt(game)
    twin = pickle.loads(pickle.dumps(state))
    for one in (state, twin):
        one.apply_action(one.legal_actions()[-1])
    assert (str(twin), seen_by(twin, 2)) == (str(state), seen_by(state, 2))
    assert len(hand_of(twin)) == 1


def test_each_draw_is_a_chance_node_over_the_bag():
    state = load(2).new_initial_state()
    assert state.chance_outcomes() == [(0, 0.5), (1, 0.5)]
    assert len(settle(state, Random(0))) == 1 + 40 + 2 * 5
    state.apply_action(state.string_to_action(f"push #{hand_of(state)[0]} d1 down"))
    bag = state.now.position.bag
    state.apply_action(state.string_to_action("end"))
    assert state.chance_outcomes() == [(tile, 1 / 23) for tile in bag]


def hand_of(state, player=None):
    return state.now.position.hands[COLOURS[state.current_player() if player is None else player]]


def test_no_tile_that_a_player_has_not_seen_is_ever_named_to_them():
    game, rng = load(max_rounds=6, mugged_tile="mugger"), Random(1)
    for seed in range(3):
        state, met = dealt(game, seed), [set() for _ in range(4)]
        while not state.is_terminal():
            position = state.now.position
            for player, known in enumerate(met):
                known |= {*hand_of(state, player), *position.loot[COLOURS[player]]}
                named = re.findall(r"#(\d+)", "".join(seen_by(state, player)))
                assert set(hand_of(state, player)) <= set(map(int, named)) <= known
            if state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
                continue
            action = any_kind(state, rng)
            if game.moves[action].kind != "push":
                for known in met:
                    known.update(game.moves[action].tiles)
            state.apply_action(action)


def test_games_that_differ_only_in_a_rivals_hidden_tiles_look_the_same():
    game = load(2)

    def play(hand, draw):
        """Blue begins with this hand, pushes a red car from it, and draws."""
        state = game.new_initial_state()
        for outcome in [1, *range(33, 73), *hand, *range(21, 26)]:
            state.apply_action(outcome)
            yield state
        for move in (f"push #{hand[0]} d1 down", "end"):
            state.apply_action(state.string_to_action(move))
            yield state
        state.apply_action(draw)
        yield state

    assert game.rules.deck[2].front == game.rules.deck[8].front
    for one, two in zip(play([2, 3, 4, 5, 6], 30), play([8, 13, 14, 15, 16], 31), strict=True):
        assert seen_by(one, 0) == seen_by(two, 0)
    assert one.legal_actions() == two.legal_actions()
    assert all(a != b for a, b in zip(seen_by(one, 1), seen_by(two, 1), strict=True))
    assert str(one) != str(two)

    samples = [state.resample_from_infostate(0, lambda: 0.5) for state in (one, two)]
    assert seen_by(samples[0], 0) == seen_by(one, 0)
    assert samples[0].serialize() == samples[1].serialize()
    assert hand_of(one.resample_from_infostate(0, lambda: 0.7), 1) != hand_of(samples[0], 1)


def test_a_player_remembers_what_the_position_no_longer_shows():
    state = dealt(load(2))
    player, tile = state.current_player(), hand_of(state)[0]
    state.apply_action(state.string_to_action(f"push #{tile} d1 down"))
    assert f"push #{tile} d1 down" in state.information_state_string(player)
    assert "push #? d1 down" in state.information_state_string(1 - player)
    assert tile not in map(int, re.findall(r"#(\d+)", state.observation_string(player)))


def searching(game, rng, simulations=3):
    dice = np.random.RandomState(rng.getrandbits(32))
    bot = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, dice), 1.0, simulations, random_state=dice
    )
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
    return bot


def test_openspiels_ismcts_bot_plays_a_game_out():
    game, rng = load(3, max_rounds=2), Random(0)
    state, bot, decisions = dealt(game), searching(game, rng), 0
    while not state.is_terminal():
        state.apply_action(bot.step(state))
        settle(state, rng)
        decisions += 1
    assert decisions >= 12
    assert state.now.position.round == 2


def test_openspiels_ismcts_bot_takes_a_win_that_is_one_step_away():
    game = Game(Rules(max_rounds=1, arrival_bonus=10_000), players=2, seed=0)
    who, rules = game.to_move, game.rules
    walk = next(tile.id for tile in rules.deck if tile.steps == 1)
    game.stage(pawns={who: next(iter(rules.graph[rules.board.home]))}, hands={who: [walk]})
    bot = adapter.as_bot(lambda game, rng: searching(game, rng, 40))
    game.play(bot(game.view(), Random(0)))
    assert game.result.winners == (who,)


def test_an_openspiel_bot_sits_in_a_playtest():
    study = simulate(Rules(max_rounds=1), bots=[adapter.as_bot(searching), hasty], games=2, jobs=1)
    assert list(study.seats.bot) == ["searching", "hasty", "hasty", "searching"]


def test_what_it_cannot_do_is_refused():
    state = dealt(load())
    before = str(state)
    with pytest.raises(IllegalMove):
        state.apply_action(0)
    assert str(state) == before
    with pytest.raises(InputError, match="players"):
        load(7)
    with pytest.raises(InputError, match="no house rule"):
        adapter.as_bot(searching)(Game(Rules(house_rules=[StayOutside()])).view(), Random(0))
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    with pytest.raises(InputError, match="one seat"):
        load().make_py_observer(public)
