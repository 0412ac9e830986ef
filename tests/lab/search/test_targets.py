import math

import numpy as np
import pytest

from pensionati import InputError, Rules, check_targets, simulate
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.sample import Sample
from pensionati.lab.search.marks import TargetMark, mark, shortfall
from pensionati.lab.search.scorecard import ask_targets
from pensionati.lab.search.targets import read_targets
from pensionati.lab.search.telling import judgement
from pensionati.lab.studies.study import Study
from tests.lab.helpers import EarlyNight, hasty, idle

RULES = Rules(max_rounds=14)
QUIET = {"jobs": 1, "progress": False}
BOTS = (hasty, hasty, idle)


@pytest.fixture(scope="module")
def card():
    targets = {
        "arrivals": (0.98, None),
        "rounds": (1, 14),
        "seats": (-0.3, 0.3),
        "arriver_wins": (None, 1),
        "moves": (1 / 3, None),
        "muggings": (0, 50),
        "random": (None, 0.5),
    }
    return check_targets(RULES, targets=targets, bots=BOTS, games=40, seed=5, **QUIET)


@pytest.mark.slow
def test_the_figures_are_those_of_the_same_games_in_a_study(card):
    study = simulate(RULES, bots=BOTS, games=40, seed=5, **QUIET)
    games, seats = study.games, study.seats
    decided = games.winner.notna().sum()
    assert 0 < decided < 40
    assert card["arrivals"].value == (games.ending == "arrival").mean()
    assert card["rounds"].value == pytest.approx(games.rounds.mean())
    assert card["arriver_wins"].value == pytest.approx(games.arriver_won.mean())
    assert card["muggings"].value == games.robbed.mean()
    assert card["seat:2"].value == pytest.approx(seats[seats.seat == 2].share.sum() / decided)
    for kind in set(RULES.referee.kinds) - {"end", "yield", "alight"}:
        made = seats.groupby("game")[f"did_{kind}"].sum() > 0
        assert card[f"move:{kind}"].value == made.mean()


@pytest.mark.slow
def test_a_bot_that_a_target_names_takes_the_last_seat(card):
    study = simulate(RULES, bots=[hasty, hasty, "random"], games=40, seed=5, **QUIET)
    wins = study.seats[study.seats.bot == "random"].share.sum()
    assert card["bot:random"].value == pytest.approx(wins / study.games.winner.notna().sum())
    assert card.marks[0][-1].most == pytest.approx(1 / 3 + 0.5)


def test_a_bot_that_is_already_seated_needs_no_games_of_its_own():
    card = check_targets(
        RULES, targets={"random": (0, None)}, bots=[hasty, "random"], games=5, **QUIET
    )
    assert [sample.study.bots for sample in card.samples.values()] == [("hasty", "random")]
    assert [it.measure for it in card.marks[0]] == ["bot:random"]


@pytest.mark.slow
def test_misses_are_named(card):
    assert card.missed() == ["arrivals", "moves"]
    said = " ".join(card.sentences())
    assert said.startswith("With hasty and idle bots, this version of the game misses 1 of the 7")
    assert "for a target of at least 98%" in said
    assert "su 7, centrati" in " ".join(card.sentences(lang="it"))


def test_a_game_that_a_house_rule_ends_is_no_arrival():
    rules, targets = (
        Rules(house_rules=[EarlyNight(1)]),
        {"arrivals": (0.5, 1), "arriver_wins": (0, 1)},
    )
    card = check_targets(rules, targets=targets, bots=[idle] * 2, games=12, **QUIET)
    assert card["arrivals"].value == 0
    assert [(it.met, it.sure) for it in card.marks[0]] == [(False, True), (False, False)]
    assert "no cases" in str(card)


@pytest.mark.slow
def test_several_rules_or_numbers_of_players_stand_side_by_side():
    ask = {"targets": {"rounds": (None, 1), "seats": (-1, 1)}, "bots": [idle] * 2, "games": 2}
    named = {"<b>one</b>": Rules(max_rounds=1), "two": Rules(max_rounds=2)}
    card = check_targets(named, **ask, **QUIET)
    assert (card["rounds", 0].value, card["rounds", 1].value) == (1, 2)
    assert "&lt;b&gt;one" in card._repr_html_()
    card = check_targets(Rules(max_rounds=1), players=[2, 5], **ask, **QUIET)
    assert card.table.groupby("case").size().to_dict() == {"2 players": 3, "5 players": 6}


def test_each_number_of_players_may_have_its_own_rules_and_targets():
    def aims(players):
        return {"median_rounds": (None, 1 if players == 2 else 5)}

    rules = {2: Rules(max_rounds=2), 3: Rules(max_rounds=3)}
    card = check_targets(rules, targets=aims, bots=idle, games=12, **QUIET)
    assert [card["median_rounds", at].value for at in (0, 1)] == [2, 3]
    assert (card.missed(0), card.missed(1)) == (["median_rounds"], [])
    assert card.opening()[0].endswith("are missed: “Median length in rounds” (2 players).")


def test_what_is_undecided_is_not_called_met():
    card = check_targets(RULES, targets={"seats": (-0.5, 0.4)}, bots=[hasty] * 2, games=2, **QUIET)
    assert [point.tone for point in card.parts()[0]][:2] == ["undecided"] * 2
    assert card.opening()[2] == "To settle more, ask again with games=8."


@pytest.mark.slow
def test_a_player_forbidden_to_walk_never_gets_home_first():
    rules, aim = RULES.replace(arrival_bonus=5000), {"without:walk": (None, 0)}
    card = check_targets(rules, targets=aim, bots=[hasty] * 2, games=12, **QUIET)
    (it,) = card.marks[0]
    assert (it.estimate.value, it.most, it.met, it.sure) == (0, 0.5, True, True)


def test_a_ban_costs_no_training_of_its_own(monkeypatch):
    taught = []

    def trained_for(rules, *_):
        taught.append(rules)
        return idle

    for module in ("search.target_games", "running.run"):
        monkeypatch.setattr(f"pensionati.lab.{module}.trained_for", trained_for)
    rules, aim = Rules(max_rounds=1), {"without:mug": (None, 0)}
    check_targets(rules, targets=aim, bots="trained", players=2, games=1, **QUIET)
    assert set(taught) == {rules}


@pytest.mark.slow
def test_an_exploit_is_judged_by_its_fresh_games():
    rules = Rules(max_rounds=8, arrival_bonus=5000)
    asked = ask_targets(rules, {"exploit": (None, 0.05)}, idle, 2, games=1, seed=3)
    asked.exploit_games = 36
    card = asked.answer(1, False, "en")
    assert card.missed() == ["exploit"]
    assert (card["exploit"].value, card.samples[0, "exploit"].study.seed) == (1, 4)


@pytest.mark.slow
def test_a_target_that_only_one_kind_of_bot_meets_is_missed_and_said_to_be(monkeypatch):
    monkeypatch.setenv("PENSIONATI_SECOND_OPINION", "untrained")
    rules, aim = Rules(max_rounds=3, arrival_bonus=500), {"move:walk": (None, 0.5)}
    card = check_targets(rules, targets=aim, bots=[idle] * 2, games=8, second_opinion=True, **QUIET)
    assert (card["move:walk"].value, card.missed()) == (0, ["move:walk"])
    assert "only one kind of bot" in card.opening()[1]
    assert list(card.table.case) == ["2 players", "2 players, trained bots"]


def seat_marks(winners):
    """The marks of made-up games of four, given the seat that won each."""
    study = Study(Rules(), ("a",) * 4, 0, len(winners), (), (), ())
    columns = {f"seat:{at}": np.array([winners == at, winners >= 0], float) for at in range(4)}
    targets = read_targets({"seats": (0, 0)}, (), ("a",) * 4)
    return mark(targets, {"": Sample(study, len(winners), columns, {})})


@pytest.mark.slow
def test_a_fair_game_is_seldom_said_to_miss_for_sure():
    rng = np.random.default_rng(0)

    def alarms(chances):
        runs = (seat_marks(rng.choice(4, 300, p=chances)) for _ in range(100))
        return sum(any(it.sure and not it.met for it in marks) for marks in runs)

    assert alarms([0.25] * 4) <= 8
    assert alarms([0.4, 0.2, 0.2, 0.2]) >= 95


def test_a_figure_on_the_edge_gets_another_digit():
    near = TargetMark("seats", "seat:0", Estimate(0.216, 0.16, 0.28, 200), 0.22, 0.28, False, False)
    assert "21.6% (16–28%), for a target of 22% to 28%" in str(judgement("A", [near]).text)


def test_shortfall_grows_with_the_miss_and_shrinks_with_room_to_spare():
    def at(value, target="moves"):
        found = Estimate(value, value - 0.04, value + 0.04, 500)
        return TargetMark(target, "", found, 0.5, math.inf, value >= 0.5, False)

    assert at(0.2).shortfall == pytest.approx(0.3)
    assert at(0.5).shortfall > at(0.53).shortfall > at(0.6).shortfall > 0
    assert shortfall([at(0.2), at(0.3), at(0.1, "arrivals")]) == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"targets": {}}, "dict of ranges"),
        ({"targets": {"round": (1, 2)}}, "rounds"),
        ({"targets": {"move:bicycle": (0, 1)}}, "move:bicycle"),
        ({"targets": {"rounds": 10}}, "must be a pair"),
        ({"targets": {"rounds": (None, None)}}, "must be a pair"),
        ({"targets": {"rounds": (14, 6)}}, "lower end first"),
        ({"targets": {"rounds": (math.nan, 6)}}, "numbers from 0"),
        ({"targets": {"arriver_wins": (35, 65)}}, "35% is 0.35"),
        ({"targets": {"seats": (-3, 3)}}, "fair share"),
        ({"targets": {"racer": (None, 0)}, "bots": ["racer"] * 3}, "Every seat"),
        ({"players": [2, 7]}, "players"),
        ({"players": []}, "players must be .* from 2 to 6"),
        ({"rules": {"a": Rules()}, "players": [2]}, "not both"),
        ({"rules": {3: Rules(), "a": Rules()}}, "must be text"),
        ({"rules": {7: Rules()}}, "from 2 to 6"),
        ({"rules": {3: Rules()}, "players": 3}, "not both"),
        ({"targets": {"without:mugs": (None, 0)}}, "without:mug"),
        ({"targets": {len: ("few", 3)}}, "must be numbers"),
        ({"targets": lambda players: None}, "dict of ranges"),
        ({"rules": "balanced"}, "Rules"),
    ],
)
def test_bad_input_is_refused_before_any_game(given, words):
    with pytest.raises(InputError, match=words):
        check_targets(**given)
