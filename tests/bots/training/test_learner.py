from copy import copy
from random import Random

import numpy as np
import pytest

from pensionati import Game
from pensionati.bots.training.examples import PATIENCE, Step, examples_of, joined, targets_of
from pensionati.bots.training.learner import OTHER_OUTPUTS, Learner, gradients
from pensionati.bots.training.luck import KINDS_OF_LUCK, draws_luck
from pensionati.bots.training.network import (
    OWN,
    RIVAL,
    Network,
    as_rows,
    chance_of,
    forward,
    logits,
)
from pensionati.engine.moves.turn import advance

NETWORK = Network.untrained(0).for_town(5)


def examples(count):
    """Of three players. The seat wins when one of its inputs is positive."""
    rng = np.random.default_rng(1)
    rows = rng.normal(0, 0.5, (count, 1 + OWN + 2 * RIVAL)).astype(np.float32)
    rows[:, 0] = rng.integers(5, size=count)
    won = rows[:, 40:41] > 0
    return rows, np.hstack([won, won, ~won, won & False]).astype(np.float32)


def step(row, round, decided=True, liked=None, luck=0):
    return Step(row, round, decided, np.full(KINDS_OF_LUCK, luck, np.float32), liked)


def error(weights, rows, targets):
    chances = chance_of(logits(weights, forward(weights, rows)))
    each = -(targets * np.log(chances) + (1 - targets) * np.log(1 - chances)).mean(axis=0)
    return each[0] + OTHER_OUTPUTS * each[1:].sum()


@pytest.mark.parametrize("name", NETWORK.weights)
def test_the_gradient_is_the_slope_of_the_error(name):
    rows, targets = (it.astype(float) for it in examples(16))
    weights = NETWORK.weights
    nudge = np.random.default_rng(2).normal(0, 1e-7, weights[name].shape)
    up, down = (error(weights | {name: weights[name] + s * nudge}, rows, targets) for s in (1, -1))
    slope = (gradients(weights, rows, targets)[name] * nudge).sum()
    assert (up - down) / 2 == pytest.approx(slope, rel=1e-4, abs=0)


@pytest.mark.slow
def test_learning_lowers_the_error_and_leaves_a_copy_alone():
    learner, lesson = Learner(NETWORK, 0, remembers=2), examples(512)
    games = [examples_of([step(row, 1)], won[1:], 1) for row, won in zip(*lesson, strict=True)]
    untouched = copy(learner)
    learner.learn(games, 1e-2, 30, 0)
    assert error(learner.network().weights, *lesson) < error(NETWORK.weights, *lesson) / 2
    untouched.learn(games, 1e-2, 30, 0)
    for name, weights in learner.network().weights.items():
        assert np.array_equal(weights, untouched.network().weights[name])


def test_a_row_is_judged_to_the_last_bit_the_same_in_any_batch():
    rows = as_rows([row.tobytes() for row in examples(40)[0]])
    assert NETWORK.worth(rows) == [NETWORK.worth(row[None])[0] for row in rows]


def test_a_target_blends_the_next_judgement_with_the_result_and_forgives_exploring():
    rows = examples(30)[0]
    judged = NETWORK.judge(rows)
    worst, best = judged[:, 0].argmin(), judged[:, 0].argmax()

    def targets(liked):
        steps = [step(rows[0], 1), step(rows[1], 2, False), step(rows[worst], 3, liked=liked)]
        game = examples_of(steps, [False, True, False], 3)
        return targets_of(joined([game, game]), NETWORK.weights)

    plain, explored = targets(None), targets(rows[best])
    assert (plain[:3] == plain[3:]).all()
    assert list(plain[2]) == [0, 0, 1, 0]
    assert 0 < plain[1, 1] < judged[worst, 1]
    assert judged[worst, 2] < plain[1, 2] < 1
    assert plain[0] == pytest.approx(plain[1] * [PATIENCE, 1, 1, 1])
    cost = judged[best, 0] - judged[worst, 0]
    assert explored[1, 0] - plain[1, 0] == pytest.approx(cost * PATIENCE, rel=1e-4)


def test_a_win_that_was_all_luck_teaches_nothing():
    row = examples(1)[0][0]
    games = [examples_of([step(row, 1, luck=it)], [it > 0, it < 0, False], 1) for it in (1, -1)]
    lucky, unlucky = targets_of(joined(games * 50), NETWORK.weights)[:2, 0]
    assert lucky == pytest.approx(0.5, abs=0.01) == unlucky


def test_the_luck_of_a_draw_averages_nothing():
    position = Game(seed=3).entry.position
    position = position.after(position.legal_moves()[0], Random(0))
    drafts = [advance(position, position.legal_moves()[0], Random(n)) for n in range(600)]
    luck = np.array([[one for _, one in draws_luck(it.position, it.records)] for it in drafts])
    assert luck.shape == (600, 2, KINDS_OF_LUCK)
    assert luck[..., 0].std() > 0.1
    assert abs(luck.mean(axis=(0, 1))).max() < 0.04


@pytest.mark.slow
def test_it_trusts_what_later_games_bear_out_and_not_noise():
    def trust(won):
        learner = Learner(known, 0, remembers=8)
        for at in np.arange(len(rows)).reshape(8, -1):
            games = [examples_of([step(rows[n], 1)], [won[n], not won[n], 0], 1) for n in at]
            learner.learn(games, 3e-3, 20, 0.5)
        return learner.trust

    rows, targets = examples(1600)
    known = Network.of(NETWORK.weights | {"out": NETWORK.weights["out"] * 0})
    by_chance = np.random.default_rng(3).random(len(rows)) < known.judge(rows)[:, 0]
    assert trust(by_chance) < 0.3 < 0.7 < trust(targets[:, 0])
