"""The questions, asked of real games between cheap bots."""

from collections import Counter
from dataclasses import dataclass

import pytest

from pensionati import (
    OPTIONS,
    Bicycles,
    DockStragglers,
    Game,
    HouseRule,
    InputError,
    Rules,
    compare,
    cross_check,
    health_check,
    move_worth,
    rank_readings,
    sweep,
)
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.questions.cross_checks import repeats
from pensionati.lab.questions.health import ask_health
from pensionati.lab.questions.settings import full_name, with_setting
from pensionati.lab.restricted_play import RestrictedPlay
from pensionati.words.text import catalogue
from scripts import calibrate_verdicts as calibration
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.made_up import QUIETLY

TWO = [stroller] * 2


@pytest.mark.slow
def test_compare_finds_that_one_tile_a_turn_is_slower(results):
    found = results["compare"]
    assert found["rounds"].verdict == "changed"
    assert found["rounds"].change.low > 0
    assert found.with_others("rounds") == {("racer", "racer"): "holds"}
    assert found["rounds"].game().rules.tiles_per_turn == 1
    assert found["seat:0"].games_needed > 40
    assert any("It holds with racer bots." in sentence for sentence in found.sentences())


@pytest.mark.slow
def test_compare_plays_the_same_deals_and_seats_whatever_the_workers(no_kept_games):
    rules = SMALL, SMALL.replace(tie="shared")
    asked = ask_comparison(*rules, [stroller, "random"], 6, [], None)
    asked.play(1)
    a, b = ([(r.seed, [s.bot for s in r.seats]) for r in asked.records((0, x))] for x in "ab")
    assert a == b
    seed = asked.orders[0, "a"].plan.seed
    again = compare(*rules, bots=[stroller, "random"], games=6, others=[], seed=seed, jobs=2)
    assert again.table.equals(asked.result().table)


@pytest.mark.slow
def test_a_move_that_only_one_side_has_is_compared_with_never():
    cycling = with_setting(SMALL.replace(house_rules=[Bicycles()]), "bicycle_tiles", 24)
    found = compare(SMALL, cycling, bots=TWO, games=25, others=[], **QUIETLY)["move:bicycle"]
    assert (found.before.value, found.verdict) == (0, "changed")


@pytest.mark.parametrize("played", [0, 7])
@pytest.mark.parametrize(
    "ask",
    [
        lambda bot: compare(SMALL, SMALL.replace(hand_size=4), bots=[bot] * 2, games=50, **QUIETLY),
        lambda bot: health_check(SMALL, players=2, bot=bot, games=50, **QUIETLY),
        lambda bot: cross_check(SMALL, players=2, bot=bot, games=20, **QUIETLY),
        lambda bot: sweep(SMALL, bots=[bot] * 2, games=50, hand_size=[3, 4, 5], **QUIETLY),
        lambda bot: rank_readings(SMALL, bots=[bot] * 2, games=10, **QUIETLY),
        lambda bot: move_worth(SMALL, bots=[bot] * 2, games=10, **QUIETLY),
    ],
)
@pytest.mark.slow
def test_an_interrupt_gives_the_answer_so_far(ask, played):
    deals = []

    def impatient(view, rng):
        deals.extend([1] * (not view.log))
        if len(deals) > played:
            raise KeyboardInterrupt
        return stroller(view, rng)

    found = ask(impatient)
    assert not found.complete
    assert found.sentences()[0].startswith("Stopped after")
    assert sum(sample.games for sample in found.samples.values()) >= played
    assert played or {point.tone for point in found.answer()} <= {"plain", "undecided"}
    assert found.plot().axes


@pytest.mark.parametrize("flaw", calibration.FLAWS)
@pytest.mark.slow
def test_a_planted_flaw_is_found(flaw):
    rules, measure = calibration.FLAWS[flaw]
    rules = rules.replace(max_rounds=8)
    asked = ask_health(rules, 2, stroller, 160)
    # The guests' games take most of the time, and have no part in these measures.
    asked.orders = {(2, "main"): asked.orders[2, "main"]}
    found = asked.answer(1, False, "en")
    assert found[measure].verdict == "problem"
    # A tile that nobody uses is told as the move that nobody makes.
    assert found[measure.replace("tile:", "move:")].sentence() in found.sentences()


@pytest.mark.slow
def test_health_has_a_game_for_every_finding_and_marks_what_cannot_be_dealt(results):
    health = results["health"]
    assert any("6 players: cannot be dealt" in said for said in health.sentences())
    assert {"bot:camper", "bot:racer", "bot:random", "lead_changes"} < set(health.table.measure)
    assert all(isinstance(finding.game(), Game) for finding in health.findings.values())


def test_the_repeats_change_one_invention_each():
    made = repeats(Rules())
    assert [list(rules.differences()) for rules in made.values()] == [
        [],
        *[["deck"]] * 3,
        ["board"],
    ]
    assert len({tile.money for tile in made["flat"].deck}) == 1
    swaps = {(tile.money, made["reversed"].deck[tile.id].money) for tile in Rules().deck}
    assert swaps == {(10, 100), (20, 50), (50, 20), (100, 10)}
    assert Counter(tile.action for tile in made["walks"].deck)["walk"] == 2 * 31
    assert repeats(made["town"])["town"].board != made["town"].board


@pytest.mark.slow
def test_a_setting_that_cannot_be_dealt_is_marked_and_the_rest_run(results):
    assert set(results["heat_map"].refused) == {(9, "shared"), (9, "arriver")}
    assert results["heat_map"][3, "shared"]["rounds"].games == 3
    assert list(results["heat_map"].table.query("not dealt").hand_size) == [9, 9]
    walks = results["sweep"]
    assert walks.axes == {"walk_tiles": [0, 15, 30]}
    assert (walks[0]["unfinished"].value, walks[0]["move:walk"].value) == (1, 0)
    assert any(s.startswith("Games that never end: lowest") for s in walks.sentences())


@pytest.mark.parametrize(
    ("name", "count", "each"), [("mug_tiles", 3, 1), ("mug_tiles", 30, 5), ("taxi_vehicles", 18, 3)]
)
def test_tiles_are_added_and_taken_evenly(name, count, each):
    word, field = name.split("_")[0], "action" if name.endswith("tiles") else "vehicle"
    deck = with_setting(Rules(), name, count).deck
    colours = Counter(tile.colour for tile in deck if getattr(tile, field) == word)
    colours_only = [n for colour, n in colours.items() if colour]
    assert colours.total() == count
    assert max(colours_only) - min(colours_only) <= 1
    assert max(colours_only) <= each


@dataclass(frozen=True)
class Toll(HouseRule):
    per_step: int = 1
    games: int = 1

    def money(self, position, colour, money):
        return money - self.per_step


def test_a_house_rules_parameter_is_swept_by_its_name():
    rules = SMALL.replace(house_rules=[DockStragglers()])
    swept = sweep(rules, bots=TWO, games=1, per_step=[0, 50], **QUIETLY)
    assert [s.rules.house_rules[0].per_step for s in swept.samples.values()] == [0, 50]
    both = Rules(house_rules=[DockStragglers(), Toll()])
    assert with_setting(both, full_name(both, "Toll.games"), 3).house_rules[1] == Toll(games=3)
    with pytest.raises(InputError, match=r"DockStragglers\.per_step or Toll\.per_step"):
        sweep(both, per_step=[1, 2])


@pytest.mark.slow
def test_every_open_option_is_tried_and_has_its_question(results):
    open_ = {name for name, option in OPTIONS.items() if option.source != "stated"}
    assert set(results["readings"].ranking) == open_
    assert all(f"verdict.readings.ask.{name}" in catalogue() for name in open_)


def test_a_forbidden_square_is_forbidden_to_one_player_alone():
    rule = RestrictedPlay("red", "stop:a2")
    game = Game(Rules(house_rules=[rule]), players=2, seed=1)
    walks = [tile.id for tile in game.rules.deck if tile.action == "walk"]
    for colour, tile in zip(game.players, walks, strict=False):
        game.stage(to_move=colour, hands={colour: [tile]})
        ends = {move.words[-1] for move in game.legal_moves() if move.kind == "walk"}
        assert ("b1" in ends, "a2" in ends) == (True, colour != "red")
    assert rule.describe().render() == "Red may not stop on a2."


@pytest.mark.slow
def test_a_forbidden_move_is_forbidden_to_one_player_alone(results):
    game = Game(Rules(house_rules=[RestrictedPlay("red", "push")]), players=2, seed=1)
    for colour in game.players:
        game.stage(to_move=colour)
        assert any(move.kind == "push" for move in game.legal_moves()) == (colour != "red")
    # A stroller that may not walk keeps its richest tiles.
    assert results["worth"]["walk"]["money"].change.value > 25
    assert set(results["worth"].table.forbidden) >= {"walk", "push", "cane", "taxi"}


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda: compare(Rules(), {"hand_size": 4}), "must be a Rules object"),
        (lambda: compare(Rules(), Rules(hand_size=12)), "the deck has 72"),
        (lambda: compare(Rules(), Rules(), others=["racer"] * 4), "each a list of 4 bots"),
        (lambda: compare(Rules(), Rules(), others=[["racer"] * 2]), "each a list of 4 bots"),
        (lambda: compare(Rules(), Rules(), games=150_000), "the limit is 200000"),
        (lambda: compare(Rules(), Rules(), lang="fr"), "fr"),
        (lambda: health_check(players=7), "players"),
        (lambda: health_check(players=[]), "players"),
        (lambda: health_check(Rules(hand_size=12), players=4), "the deck has 72"),
        (lambda: health_check(bot="planer"), "planner"),
        (lambda: health_check(limits={"round": (1, 2)}), "rounds"),
        (lambda: health_check(limits={"seat": (20, 30)}), "shares from 0 to 1"),
        (lambda: health_check(limits={"rounds": (9, 2)}), "the least and the most"),
        (lambda: health_check(limits={"rounds": (None, None)}), "the least and the most"),
        (lambda: sweep(), "one setting or two"),
        (lambda: sweep(hand_sise=[3, 4]), "hand_size"),
        (lambda: sweep(hand_size=4), "list of 2 to 30"),
        (lambda: sweep(hand_size=[4, 4]), "list of 2 to 30"),
        (lambda: sweep(arrival_bonus=range(10**9)), "list of 2 to 30"),
        (lambda: sweep(hand_size=[4, 99]), "99"),
        (lambda: sweep(hand_size=[11, 12]), "None of these settings"),
        (lambda: sweep(hand_size=range(1, 13), min_hand=range(12)), "the limit is 100"),
        (lambda: sweep(taxi_vehicles=[6, 70]), "taxi_vehicles"),
        (lambda: move_worth(games=0), "games"),
    ],
)
def test_a_bad_question_is_refused_before_any_game(ask, said):
    with pytest.raises(InputError, match=said):
        ask()


@pytest.mark.slow
def test_a_misspelt_measure_is_offered_the_nearest(results):
    with pytest.raises(InputError, match="rounds"):
        results["compare"]["round"]
