"""Staged positions with one right answer, and the rules that change that answer."""

from copy import copy
from functools import partial
from random import Random, SystemRandom

import pytest

from pensionati import OPTIONS, Game, InputError, Rules, bots, idea
from pensionati.bots import planner_bot
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.planning.weights import SENSIBLE
from pensionati.bots.search.earlier_view import before, last_move
from pensionati.bots.search.turn_search import best_plans
from pensionati.variants import (
    SHIPPED,
    Bicycles,
    BusOpensCrossing,
    DockStragglers,
    FineLatecomers,
    PlayOutRound,
    StayOutside,
    StolenCars,
)
from tests.bots.scenes import HOME, SEEDS, always, at_the_door, goes_home, staged, turn, uses
from tests.engine.scenes import any_kind, scene

# Playing to win


def test_it_goes_home_when_richest_and_not_when_poorer():
    hand = "walk1 $10, cane $100, cane $100"
    assert always(at_the_door(hand, "cane $100, cane $50, cane $40"), goes_home)
    assert not always(at_the_door(hand, "cane $100, cane $100, cane $40"), goes_home)


def test_it_walks_home_on_the_poorer_tile():
    game = at_the_door("walk1 $100, walk1 $10, cane $100", "cane $100, cane $50, cane $40")
    assert [str(move) for move in turn(game)] == [f"walk #2 {HOME}"]


def test_it_opens_its_own_crossing():
    hand, rival = "cane red, walk2, cane $100", "cane $50"
    game = at_the_door(hand, rival, at={"red": "j7"}, street={"k8": "blue", "i8": "red"})
    assert always(game, lambda moves: moves[0].kind == "push" and goes_home(moves))


def test_it_mugs_a_rich_rival_on_its_way_in():
    rival = "light $100, light $100"
    game = at_the_door(
        "mug, walk1, cane $150", rival, at={"blue": "c2"}, street={"d2": "red"}, hand_size=3
    )
    assert always(game, lambda moves: moves[0].kind == "mug")


def test_it_parries_with_a_poor_cane():
    game = scene("mug", "cane $10, light $100, light $100", at={"blue": "c2"}, street={"d2": "red"})
    game.play("mug #1 blue")
    assert always(game, lambda moves: moves[0].kind == "cane")


def test_it_does_not_end_its_turn_where_an_armed_rival_can_mug_it():
    rich = "walk1, light $100, light $100"
    game = scene(
        rich, "mug, mug", at={"red": "c1"}, street={"d1": "blue"}, hand_size=3, hands_visible="all"
    )
    for seed in SEEDS:
        after = game.copy()
        for move in turn(game, seed=seed):
            after.play(move)
        assert not any(move.kind == "mug" for move in after.legal_moves())


@pytest.mark.parametrize("bot", [bots.planner, bots.racer])
@pytest.mark.parametrize(("vehicle", "ticket"), [("taxi", 11), ("bus", 8)])
def test_a_ride_is_taken_when_it_beats_walking(bot, vehicle, ticket):
    street = {"d3": {"taxi": 43, "bus": 37}[vehicle], "c4": 50}
    game = staged((2, 9, 21, 33, ticket), at={"red": "c3"}, street=street, arrival_bonus=300)
    assert always(game, uses(vehicle), bot)


@pytest.mark.parametrize("bot", [bots.planner, bots.racer])
@pytest.mark.parametrize("kind", ["light", "police"])
def test_a_closed_crossing_is_got_over_with_what_is_in_hand(bot, kind):
    last = {"light": "walk1", "police": "walk2"}[kind]
    hand = f"{kind}, {last}, cane $100"
    game = at_the_door(hand, "cane $50", at={"red": "j7"}, street={"d1": "police:"})
    assert always(game, lambda moves: moves[0].kind == kind and goes_home(moves), bot)


# Each rule changes its play

POORER = "walk1 $10, cane $100, cane $50", "cane $100, cane $50, cane $40"


def arrival_bonus(on):
    return at_the_door(*POORER, arrival_bonus=50 * on), goes_home


def final_refill(on):
    # Red would come home with 250 against 260, and every tile is worth at least 10.
    hands = {"red": (2, 5, 4, 9, 6), "blue": (17, 16, 18, 21, 13)}
    return staged(**hands, at={"red": "k10"}, final_refill=on, hands_visible="all"), goes_home


def tie(on):
    rival = "cane $100, cane $100, cane $100"
    return at_the_door(POORER[0], rival, rival, tie="arriver" if on else "shared"), goes_home


def mugged_tile(on):
    # Blue is richer even after losing a tile, unless red keeps it.
    game = at_the_door(
        "mug, walk1, cane $150",
        "light $100, light $100, light $100",
        at={"blue": "c2"},
        street={"d2": "red"},
        mugged_tile="mugger" if on else "bag",
    )
    return game, lambda moves: moves[0].kind == "mug" and _follows_up(game, moves[0])


def _follows_up(game, mugging):
    game = game.copy()
    game.play(mugging)
    game.play("yield")
    return goes_home(turn(game))


def max_rounds(on):
    # A long shot is not worth taking in the first round, unless that is also the last.
    game = staged((1, 4, 10, 9, 8), at={"red": "k10"}, max_rounds=1 if on else 60)
    return game, goes_home


def ride_factor(on):
    street = {"d1": 43, "d2": 26}
    hand = (1, 11, 3, 6, 9)
    rules = {"ride_factor": 4 if on else 1, "arrival_bonus": 300}
    return staged(hand, at={"red": "e1"}, street=street, **rules), uses("taxi")


def ride_needs_ticket(on):
    rules = {"ride_needs_ticket": not on, "arrival_bonus": 300}
    game = staged((2, 7, 9, 21, 33), at={"red": "c3"}, street={"d3": 43, "c4": 50}, **rules)
    return game, uses("taxi", "bus")


def stay_outside(on):
    # Red must first step out of the post office to do what it would have done from inside.
    game = scene(
        "mug, walk1 $10, light $100",
        "light $100, light $100, walk1",
        at={"blue": "j9"},
        street={"j8": "red"},
        hand_size=3,
        hands_visible="all",
        house_rules=[StayOutside()] * on,
    )
    return game, lambda moves: [move.kind for move in moves] == ["walk", "mug"]


def stolen_cars(on):
    game = scene(
        "mug, walk1 $10, light $100",
        "light $100, light $100, walk1",
        at={"blue": "j9"},
        street={"j8": "purple"},
        hand_size=3,
        hands_visible="all",
        house_rules=[StolenCars()] * on,
    )
    return game, lambda moves: moves[0].kind == "mug"


def bus_opens_crossing(on):
    rules = {"house_rules": [BusOpensCrossing()] * on, "street": {"j8": "bus: blue"}}
    return at_the_door("walk2, cane $100", "cane $50", at={"red": "j7"}, **rules), goes_home


def play_out_round(on):
    # Given a last turn, blue would push a hundred off the street and draw it.
    game = scene(
        "walk1, cane $90",
        "light $10",
        at={"red": "k10"},
        street=dict.fromkeys(Rules().board.streets, "$100"),
        bag=0,
        hand_size=2,
        hands_visible="all",
        house_rules=[PlayOutRound()] * on,
    )
    return game, lambda moves: not goes_home(moves)


def dock_stragglers(on):
    return at_the_door(*POORER, house_rules=[DockStragglers()] * on), goes_home


def fine_latecomers(on):
    return at_the_door(*POORER, house_rules=[FineLatecomers()] * on), goes_home


def bicycles(on):
    rules = {"house_rules": [Bicycles()] * on, "at": {"red": "k11"}}
    return at_the_door("bicycle, walk1, cane $100", "cane $50", **rules), uses("bicycle")


OPTION_CASES = [
    *(arrival_bonus, final_refill, tie, mugged_tile, max_rounds),
    *(ride_factor, ride_needs_ticket),
]
HOUSE_CASES = {
    StayOutside: stay_outside,
    BusOpensCrossing: bus_opens_crossing,
    PlayOutRound: play_out_round,
    DockStragglers: dock_stragglers,
    FineLatecomers: fine_latecomers,
    StolenCars: stolen_cars,
    Bicycles: bicycles,
}


@pytest.mark.slow
@pytest.mark.parametrize("case", [*OPTION_CASES, *HOUSE_CASES.values()])
def test_a_rule_changes_the_choice(case):
    assert always(*case(True))
    assert not always(*case(False))


def test_every_shipped_rule_and_scoring_option_has_a_case():
    scoring = {name for name, option in OPTIONS.items() if option.group == "end"}
    assert scoring - {"hands_visible"} <= {case.__name__ for case in OPTION_CASES}
    assert set(HOUSE_CASES) == set(SHIPPED)


# Patience, and keeping to a plan


def test_a_patient_planner_waits_where_a_hasty_one_sets_out():
    game = Game(seed=2)
    hasty, patient = (
        Valuation(game.view(), Random(0), SENSIBLE.with_patience(x)) for x in (0.1, 10)
    )
    assert (hasty.waiting, patient.waiting) == (False, True)
    turns = [turn(game, partial(bots.planner, patience=x)) for x in (0.1, 10)]
    assert turns[0] != turns[1]


@pytest.mark.parametrize("patience", [0, 11, float("nan"), "high", True, None])
def test_a_bad_patience_is_refused(patience):
    with pytest.raises(InputError, match=r"patience must be a number from 0\.1 to 10"):
        bots.planner(Game(seed=0).view(), Random(0), patience=patience)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(ride_factor=3, spent_tiles="discard"), idea("overtime")])
def test_a_turn_is_planned_once_and_forgetting_the_plan_changes_no_move(rules, monkeypatch):
    searches = []
    monkeypatch.setattr(
        planner_bot, "best_plans", lambda *given: searches.append(1) or best_plans(*given)
    )
    game, rng, kept_to = Game(rules, players=2, seed=5), Random(0), 0
    for _ in range(24):
        same_rng, searched = copy(rng), len(searches)
        move = bots.planner(game.view(), rng)
        kept_to += len(searches) == searched and len(game.legal_moves()) > 1
        monkeypatch.setattr(planner_bot, "_latest", planner_bot._Planned((), None, ()))
        assert bots.planner(game.view(), same_rng) == move
        assert same_rng.getstate() == rng.getstate()
        game.play(move)
    assert kept_to >= 8


def test_the_view_before_a_move_is_worked_out_exactly():
    game, rng, undone = (
        Game(Rules(ride_factor=3, ride_needs_ticket=False), seed=1),
        Random(1),
        set(),
    )
    for _ in range(150):
        view = game.view()
        move = game.play(any_kind(game, rng)).move
        if not game.result and last_move(game.view()):
            assert last_move(game.view()) == move
            assert before(move, game.view(), None) == view
            undone.add(move.kind)
    assert undone >= {"walk", "light", "push", "police", "taxi"}


def test_a_generator_with_no_state_will_do():
    game = Game(seed=0)
    assert bots.planner(game.view(), SystemRandom()) in game.legal_moves()
