"""Games for reviews, and a judge whose opinions are known beforehand."""

from dataclasses import dataclass

from pensionati import Game, Rules
from pensionati.bots.training.player import Player
from pensionati.bots.training.weights import starting_network


@dataclass(frozen=True, eq=False, repr=False)
class Miser(Player):
    """A seat's chance goes by the money in its hand, and a move's worth by what it spends."""

    def __call__(self, view, rng):
        return next(iter(self.move_values(view)))

    def move_values(self, view, moves=None):
        money = {tile.id: tile.money for tile in view.hand}
        worth = {
            move: 0.5 - sum(money.get(id, 0) for id in move.tiles) / 1000
            for move in moves or view.legal_moves()
        }
        return dict(sorted(worth.items(), key=lambda pair: -pair[1]))

    def chances(self, seen):
        own = (1 + sum(tile.money for tile in seen.hand)) / 600
        rest = (1 - own) / (len(seen.players) - 1)
        return {colour: own if colour == seen.colour else rest for colour in seen.players}


MISER = Miser(starting_network())


def worth(game, money):
    """The tiles of that value that are not on the street."""
    street = game.position()["street"].values()
    return [it.id for it in game.rules.deck if it.money == money and it.id not in street]


def red_to_move(rules=None, *, blue=10):
    """Red holds one tile of €100 and four of €10, and Blue's two tiles are worth ``blue`` each."""
    game = Game(rules or Rules(), players=2, seed=1)
    hands = {"red": [worth(game, 100)[0], *worth(game, 10)[:4]], "blue": worth(game, blue)[4:6]}
    game.stage(to_move="red", hands=hands)
    return Game.from_position(game.position(), game.rules)


def push(game, money):
    tile = next(it.id for it in game.view().hand if it.money == money)
    return f"push #{tile} d1 down"
