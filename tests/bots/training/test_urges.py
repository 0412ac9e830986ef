"""What makes the trained bot end a very long game."""

from pensionati import Game, Rules, idea
from pensionati.bots.training.player import observer_of
from pensionati.bots.training.urges import haste


def haste_after_walks(rules, rounds):
    """Everyone walks to and fro, away from the home, for the last rounds of so many."""
    game = Game(rules, players=2, seed=1)
    game.stage(round=rounds - 2)
    while game.entry.position.round < rounds:
        moves = game.legal_moves()
        walks = [move for move in moves if move.kind == "walk"]
        game.play(min(walks, key=lambda move: move.words) if walks else moves[-1])
    return haste(observer_of(game.view()), game.legal_moves())


def test_rivals_who_must_walk_to_avoid_a_price_do_not_put_off_the_haste():
    assert haste_after_walks(idea("toll"), 30) == 0
    assert haste_after_walks(idea("toll"), 35) > haste_after_walks(Rules(), 35)
