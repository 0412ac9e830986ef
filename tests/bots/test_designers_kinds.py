"""A designer's kind of move that says what it does is treated like the built-in one."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

import pytest

from pensionati import Bicycles, Deck, Game, HouseRule, MoveKind, Rules, bots, reach
from pensionati.engine.moves import Bus, Light, Police, Push, Taxi, Walk
from pensionati.teach.goals import Reach
from pensionati.teach.obvious import grade
from pensionati.teach.solver import Solver
from pensionati.variants.effects import effect_of
from tests.bots.scenes import HOME, always, at_the_door, goes_home, turn

RACE = Rules(arrival_bonus=100, final_refill=True, ride_factor=2)
SEATED = [bots.planner, bots.racer, partial(bots.searcher, iterations=1), bots.camper]


@dataclass(frozen=True)
class SameKinds(HouseRule):
    def move_kinds(self):
        return [type("Own", (kind,), {})() for kind in (Walk, Light, Taxi, Bus, Police, Push)]


class Zebra(MoveKind):
    """The traffic light, written afresh and saying nothing of itself."""

    name = "zebra"

    def moves(self, position, tile):
        across = position.referee.town.across[position.pawn(position.to_move)]
        return [self.move(tile, square) for square in across]

    def apply(self, draft, move):
        draft.go(draft.who, move.words[0], self.name)


class Siren(MoveKind):
    """The police swap, likewise."""

    name, picks = "siren", ("tile", "cell", "cell")

    def moves(self, position, tile):
        cars = position.referee.police_cells(position)
        return [self.move(tile, car, to) for car in cars for to in position.street if to != car]

    def apply(self, draft, move):
        draft.shift(move.words)


@dataclass(frozen=True)
class Renamed(HouseRule):
    declared: bool

    def move_kinds(self):
        zebra, siren = Zebra(), Siren()
        if self.declared:
            zebra.moves_pawn, zebra.shifts_traffic = True, False
            siren.moves_pawn, siren.shifts_traffic = False, True
        return [zebra, siren]


NEW_NAMES = {"light": "zebra", "police": "siren"}


def renamed(declared):
    tiles = (replace(tile, action=NEW_NAMES.get(tile.action, tile.action)) for tile in RACE.deck)
    return RACE.replace(deck=Deck(tiles), house_rules=[Renamed(declared)])


def in_old_words(move):
    old_names = {new: old for old, new in NEW_NAMES.items()}
    return move._replace(kind=old_names.get(move.kind, move.kind))


def reached(game):
    """Of two ways that are as short and as cheap, either may be given."""
    deck = game.rules.deck
    return {
        cell: (len(moves), sum(deck[id].money for move in moves for id in move.tiles))
        for cell, moves in reach(game).items()
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "seated"),
    [
        (RACE.replace(house_rules=[SameKinds()]), SEATED),
        # The searcher's network knows a tile by the name of its action.
        (renamed(True), [bots.planner, bots.racer, bots.planner, bots.camper]),
    ],
    ids=["same names", "new names"],
)
def test_copies_of_built_in_kinds_are_reached_planned_and_played_alike(rules, seated):
    kinds = set()
    for seed in range(2):
        usual, own = Game(RACE, seed=seed), Game(rules, seed=seed)
        rng, same_rng = Random(seed), Random(seed)
        while not usual.result:
            if not usual.position()["tiles_used"]:
                assert reached(own) == reached(usual)
            bot = seated[usual.players.index(usual.to_move)]
            move, copy = bot(usual.view(), rng), bot(own.view(), same_rng)
            assert in_old_words(copy) == move
            usual.play(move)
            own.play(copy)
            kinds.add(move.kind)
    assert kinds >= {"walk", "light", "police", "push"}


def kerb(rules, hand):
    """Red on c2, with the crossing closed by a blue car and a police car far off."""
    game = Game(rules, players=2, seed=1)
    street = {"d1": 17, "d2": 14, "h5": 12}
    game.stage(to_move="red", pawns={"red": "c2"}, street=street, hands={"red": hand})
    return game


@pytest.mark.parametrize("declared", [True, False])
def test_a_kind_is_reached_and_played_whether_or_not_it_says_what_it_does(declared):
    rules = renamed(declared)
    assert [move.kind for move in reach(kerb(rules, [6]))["e2"]] == ["zebra"]
    assert [move.kind for move in reach(kerb(rules, [1, 10]))["e2"]] == ["siren", "walk"]
    assert reached(kerb(rules, [1, 6, 10])) == reached(kerb(RACE, [1, 6, 10]))
    assert "zebra #6 e2" in map(str, turn(kerb(rules, [6, 7]), bots.racer))


@pytest.mark.parametrize("rules", [RACE, renamed(True)])
def test_a_puzzle_that_only_moves_the_pawn_is_of_the_first_grade(rules):
    assert grade(Solver(kerb(rules, [1, 6]).entry.position, [Reach(("e3",))])) == 1


def test_a_change_of_rules_opens_the_cells_that_a_kind_goes_to_and_no_others():
    game = kerb(renamed(True).replace(house_rules=[]), [6, 10])
    game.change_rules(house_rules=[Renamed(True)])
    assert effect_of(game.entry).opened == ("e2",)


def test_the_bicycle_says_what_it_does_and_is_planned_as_a_second_move():
    game = at_the_door(
        "bicycle, walk1, cane $100", "cane", at={"red": "i9"}, house_rules=[Bicycles()]
    )
    assert "bicycle" in game.rules.referee.going
    assert len(reach(game)[HOME]) == 2
    assert always(game, goes_home)
