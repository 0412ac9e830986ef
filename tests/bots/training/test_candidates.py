"""Which of the legal moves the trained bot judges."""

from dataclasses import dataclass

import pytest

from pensionati import HouseRule, Rules, idea
from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.player import observer_of
from tests.bots.scenes import wandering
from tests.engine.scenes import scene


@dataclass(frozen=True)
class NoPushing(HouseRule):
    def why_not_move(self, position, move):
        return "No." if move.kind == "push" else None


@dataclass(frozen=True)
class PaidStops(HouseRule):
    def price_of(self, position, move):
        return 30 if move.kind == "walk" and move.words != ("e5",) else 0


@dataclass(frozen=True)
class OneFreeTile(HouseRule):
    def price_of(self, position, move):
        return 200 if move.kind == "push" and move.tiles != (4,) else 0


def judged(game):
    observer = observer_of(game.view())
    return shortlist(observer, observer.start, game.legal_moves())


def walks_judged(at, *house_rules):
    game = scene("walk1 $10", at={"red": at}, house_rules=house_rules)
    return {move.words[0] for move in judged(game) if move.kind == "walk"}


def test_the_shortlist_is_short_and_keeps_every_kind():
    listed = legal = 0
    for game in wandering(Rules(ride_factor=4, ride_needs_ticket=False), 60):
        short, moves = judged(game), game.legal_moves()
        assert set(short) <= set(moves)
        assert {move.kind for move in short} == {move.kind for move in moves}
        listed, legal = listed + len(short), legal + len(moves)
    assert listed < legal / 3


@pytest.mark.parametrize("rule", [*idea("toll").house_rules, NoPushing()], ids=["price", "ban"])
def test_a_pawn_that_cannot_stay_for_nothing_may_keep_safe_and_need_not_go_home(rule):
    safe, beside_the_door = {"a2", "b1"}, {"i9", "i11"}
    assert not walks_judged("b2") & safe
    assert walks_judged("b2", rule) & safe
    assert walks_judged("i10") == {"j10"}
    assert walks_judged("i10", rule) & beside_the_door


def test_the_cheapest_square_is_judged_though_it_leads_away():
    assert "e5" not in walks_judged("e6")
    assert "e5" in walks_judged("e6", PaidStops())


def test_the_cheapest_tile_to_push_is_found_by_its_money_and_its_price():
    def is_pushed(*house_rules):
        game = scene("cane $10, taxi $20, bus $30, mug $40", house_rules=house_rules)
        return (4,) in [move.tiles for move in judged(game) if move.kind == "push"]

    assert not is_pushed()
    assert is_pushed(OneFreeTile())
