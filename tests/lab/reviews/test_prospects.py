from dataclasses import dataclass

from pensionati import Game, Rules
from pensionati.bots.training.player import Player
from pensionati.bots.training.weights import starting_network
from pensionati.drawing.overlays.by_name import layer
from pensionati.lab.reviews.prospects import chances_by_square
from tests.lab.reviews.scenes import red_to_move


@dataclass(frozen=True, eq=False, repr=False)
class Southerner(Player):
    def chances(self, seen):
        return {colour: int(cell[1:]) / 20 for colour, cell in seen.pawns.items()}


def test_the_layer_names_the_best_square_and_the_best_one_nearby():
    game = Game(Rules(shared_squares=False), players=2, seed=1)
    game.stage(pawns={"red": "a1", "blue": "a11"})
    shown = layer("bot", game, "red", bot=Southerner(starting_network()))
    assert shown.summary.startswith("Red has a 5% chance of winning, and would have 55% on b11.")
    assert "Within 3 steps the best square is a5, with 25%." in shown.summary
    assert shown.tips.keys().isdisjoint({"a11", "j10", "d1"})


def test_a_seat_learns_nothing_of_a_rivals_hand_from_it():
    bot, games = Player(starting_network()), [red_to_move(blue=blue) for blue in (10, 50)]
    poor, rich = (chances_by_square(game.view("red"), "blue", bot) for game in games)
    assert poor == rich
    poor, rich = (chances_by_square(game, "blue", bot) for game in games)
    assert poor != rich
