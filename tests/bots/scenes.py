"""Staged positions, and what a bot does in them."""

from random import Random

from pensionati import Game, Rules, bots
from tests.engine.scenes import scene

SEEDS = range(3)
HOME = Rules().board.home


def turn(game, bot=bots.planner, seed=0):
    """The moves that a bot makes until someone else is to move."""
    game, rng, moves = game.copy(), Random(seed), []
    me = game.to_move
    while game.to_move == me:
        moves.append(bot(game.view(), rng))
        game.play(moves[-1])
    return moves


def always(game, test, bot=bots.planner):
    """Whether the turn passes a test, which must not depend on the bot's luck."""
    answers = {bool(test(turn(game, bot, seed))) for seed in SEEDS}
    assert len(answers) == 1, "the choice depends on luck"
    return answers.pop()


def goes_home(moves):
    return moves[-1].words[-1:] == (HOME,)


def uses(*kinds):
    return lambda moves: any(move.kind in kinds for move in moves)


def staged(red, *, at, blue=(14, 15, 20, 22, 23), street=None, **rules):
    """Two players with the default deck and town, and red to move."""
    game = Game(Rules(**rules), players=2, seed=1)
    game.stage(hands={"red": red, "blue": blue}, pawns=at, street=street or {}, to_move="red")
    return game


def at_the_door(red, blue, green=None, **rules):
    """Red is one step from home, and every hand is face up."""
    at = {"red": "k10"} | rules.pop("at", {})
    return scene(red, blue, green, at=at, hands_visible="all", **({"hand_size": 3} | rules))


def play_out(game, seated, seed=0):
    """Play on between bots, in turn order, and yield the game before each decision."""
    seats, rng = dict(zip(game.players, seated, strict=True)), Random(seed)
    while not game.result:
        yield game
        game.play(seats[game.to_move](game.view(), rng))


def wandering(rules, decisions=30):
    """A game before each of its first decisions, in which every kind of move is as likely."""
    game, rng = Game(rules, seed=3), Random(3)
    while not game.result and len(game.history) < decisions:
        yield game
        kind = rng.choice(sorted({move.kind for move in game.legal_moves()}))
        game.play(rng.choice([move for move in game.legal_moves() if move.kind == kind]))


def finished(game, seated, seed=0):
    for _ in play_out(game, seated, seed):
        pass
    return game
