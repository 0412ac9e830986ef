import io
import json
import zipfile
from pathlib import Path

import pytest

from pensionati import (
    Deck,
    DockStragglers,
    InputError,
    Rules,
    StayOutside,
    make_town,
    read_result,
    search_rules,
    write_report,
    write_result,
)
from pensionati.lab.search.space import Space
from pensionati.lab.search.variants import Choice
from pensionati.lab.storage.result_file import format_result, parse_result
from tests.lab.helpers import EarlyNight, idle

pytestmark = pytest.mark.slow

SAVED = Path(__file__).parents[2] / "data" / "formats"

# Nobody goes home, so max_rounds alone settles the length, and twelve-tile hands cannot be dealt.
ASK = {
    "may_change": {"max_rounds": [1, 2, 3], "tie": None, "hand_size": [12]},
    "targets": {"rounds": (2, 2), "move:push": (0.5, None)},
    "bots": [idle] * 3,
    "most_changes": 2,
    "keep": 1,
    "games": 24,
    "check_games": 10,
    "seed": 7,
    "jobs": 1,
    "progress": False,
}


@pytest.fixture(scope="module")
def found():
    return search_rules(Rules(max_rounds=4), **ASK)


def test_it_finds_the_one_change_that_is_needed(found):
    assert found.best == [Rules(max_rounds=2)]
    assert (found.missed(0), found.missed(1)) == (["rounds"], [])
    assert found.complete


def test_the_best_is_judged_on_fresh_seeds(found):
    studies = [(sample.study.seed, sample.games) for sample in found.samples.values()]
    assert studies == [(7, 12), (8, 10)]
    assert found["rounds", 1].games == 10


def test_hopeless_variants_are_given_up_and_those_that_cannot_be_dealt_are_marked(found):
    trials = found.trials
    assert len(trials) == 13
    assert set(trials[trials.fate == "dropped"].games) == {6, 12}
    assert list(trials.fate == "refused") == [" = 12" in name for name in trials.variant]
    assert "Of those, 5 could not be dealt." in str(found)


def test_it_says_so_when_nothing_meets_the_targets():
    hopeless = ASK | {"may_change": ["tie"], "targets": {"arrivals": (0.9, 1)}, "games": 4}
    found = search_rules(Rules(max_rounds=1), **hopeless)
    assert found.best == [Rules(max_rounds=1)]
    assert "misses 1 of the 1 targets" in found.opening()[0]
    assert "Offer the search" in found.opening()[1]


@pytest.mark.parametrize("decisions", [1, 400])
def test_an_interrupt_keeps_what_was_found(decisions, caplog):
    left = iter(range(decisions))

    def tiring(view, rng):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return idle(view, rng)

    found = search_rules(Rules(max_rounds=2), **ASK | {"bots": [tiring] * 3, "games": 12})
    assert "interrupted" in caplog.text
    assert not found.complete
    assert bool(found.best) == bool(len(found.trials)) == (decisions > 1)
    assert str(parse_result(format_result(found), "stopped")) == str(found)


def test_it_is_saved_and_opened(found, tmp_path):
    write_result(found, tmp_path / "found.result")
    again = read_result(tmp_path / "found.result")
    assert (again.best, str(again)) == (found.best, str(found))
    assert again.trials.equals(found.trials)


def test_a_search_that_is_asked_again_plays_no_game(monkeypatch):
    small = ASK | {"may_change": {"max_rounds": [1]}, "games": 2, "bots": ["random"] * 2}
    first = search_rules(Rules(max_rounds=3), **small)
    monkeypatch.setattr("pensionati.lab.running.run.Run.play", lambda *_: None)
    assert str(search_rules(Rules(max_rounds=3), **small)) == str(first)


def turns(game):
    return game.entry.position.round * len(game.players)


def test_one_variant_must_suit_every_number_of_players_and_both_kinds_of_bot(monkeypatch):
    monkeypatch.setenv("PENSIONATI_SECOND_OPINION", "untrained")
    small = {"bots": idle, "games": 2, "check_games": 3, "may_change": {"max_rounds": [2, 3]}}
    aims = {2: {turns: (4, 6)}, 3: {turns: (None, 6)}}
    found = search_rules(
        Rules(max_rounds=1),
        **ASK | small | {"targets": aims.get, "players": [2, 3], "second_opinion": True},
    )
    assert found.best == [Rules(max_rounds=2)]
    assert [found[turns, at].value for at in range(4)] == [2, 3, 4, 6]
    assert (found.missed(0), found.missed(1), found.missed(2)) == (["turns"], [], [])
    assert found.second.usual(3).study.bots == ("trained",) * 3
    assert found.grid("en").columns[-1] == "Variant 1, 3 players, trained bots"
    assert str(parse_result(format_result(found), "saved")) == str(found)


def test_the_second_formats_still_open():
    search, card = (read_result(SAVED / f"{kind}-2.result") for kind in ("search", "targets"))
    assert (search.best[0].police_range, len(search.trials)) == (0, 8)
    assert (card["without:mug"].games, card.second["arriver_wins"].games) == (80, 200)


def test_results_without_a_column_of_arrivals_keep_their_figures():
    search, card = (read_result(SAVED / f"{it}-2-early.result") for it in ("search", "targets"))
    assert (search.best[0].ride_factor, len(search.trials)) == (3, 39)
    assert (card["arrivals"].value, card["arrivals"].games, card.missed()) == (1, 200, ["seats"])


def test_the_first_formats_still_open():
    search, card = (read_result(SAVED / f"{kind}-1.result") for kind in ("search", "targets"))
    assert (search.best, len(search.trials)) == ([Rules(max_rounds=2)], 13)
    assert (card.missed(0), card.missed(1)) == ([], ["rounds"])
    assert card["rounds"] == card["median_rounds"]


@pytest.mark.parametrize(
    "damage",
    [
        {"best": [{"max_rounds": 9}]},
        {"best": []},
        {"trials": [{"changes": {"nothing": 0}}]},
        {"trials": [{"changes": {}, "games": 1, "whole": True, "shortfall": "x", "missed": []}]},
        {"targets_by_players": {"3": [["rounds", ["a", 2]]]}},
        {"targets_by_players": {"4": [["rounds", [1, 2]]]}},
        {"may_change": 3},
    ],
)
def test_a_damaged_file_is_refused(found, damage):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(format_result(found))) as old,
        zipfile.ZipFile(data, "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            if name == "result.json":
                head = json.loads(part)
                part = json.dumps(head | {"setup": head["setup"] | damage})
            new.writestr(name, part)
    with pytest.raises(InputError, match=r"^odd\.result"):
        parse_result(data.getvalue(), "odd.result")


def test_the_report_has_the_rules_bots_seeds_and_every_trial(found, tmp_path):
    write_report(found, tmp_path / "found.html", lang="it")
    page = (tmp_path / "found.html").read_text("utf-8")
    for words in ("rules = Rules(max_rounds=2)", "idle, idle, idle", "seme 7", "seme 8"):
        assert words in page
    assert page.count("scartata presto") == (found.trials.fate == "dropped").sum()
    assert page.count("data:image/png") == 2


def test_each_kind_of_change_is_made():
    small = Deck(tile for tile in Rules().deck if tile.action != "police")
    space = Space(
        Rules(house_rules=[StayOutside(), EarlyNight(3)]),
        {
            "mug_tiles": [2],
            "rounds": [9, 3, 5],
            "ride_factor": None,
            "deck": [small],
            "house_rules": [StayOutside(), DockStragglers(5), DockStragglers(20)],
        },
    )
    assert [choice.settings for choice in space.choices.values()] == [1, 1, 2, 1, 2, 3]
    chosen = {"mug_tiles": 0, "deck": 0, "StayOutside": 0, "DockStragglers": 1}
    rules = space.variant(frozenset((chosen | {"EarlyNight.rounds": 0, "ride_factor": 2}).items()))
    actions = [tile.action for tile in rules.deck]
    assert (actions.count("mug"), actions.count("police"), rules.ride_factor) == (2, 0, 4)
    assert rules.house_rules == (EarlyNight(5), DockStragglers(20))


def test_a_rule_on_offer_takes_parameters_and_towns_take_names():
    town = make_town(2, 2)
    offer = {"per_step": [20, 5], "house_rules": [DockStragglers()], "board": {"small": town}}
    space = Space(Rules(), offer | {"hand_size": [6, 3, 4]})
    assert space.choices["DockStragglers"] == Choice(2, True, 0)
    assert space.choices["hand_size"] == Choice(3, True, 2)
    chosen = frozenset({("DockStragglers", 0), ("board", 0)})
    assert space.variant(chosen) == Rules(board=town, house_rules=[DockStragglers(5)])
    assert space.changes["board"][0].text.render() == "Town “small”"


def test_a_parameter_of_a_rule_that_is_switched_off_changes_nothing():
    rules = Rules(house_rules=[EarlyNight(3)])
    space = Space(rules, {"house_rules": [EarlyNight(3)], "rounds": [5]})
    assert space.variant(frozenset({("EarlyNight", 0), ("EarlyNight.rounds", 0)})) == Rules()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"may_change": {}}, "may_change must be"),
        ({"may_change": "tie"}, "may_change must be"),
        ({"may_change": {"hand_sise": [3]}}, "hand_size"),
        ({"may_change": {"hand_size": 3}}, "needs a list"),
        ({"may_change": {"hand_size": [30]}}, "hand_size"),
        ({"may_change": {"hand_size": [5]}}, "already have"),
        ({"may_change": ["arrival_bonus"]}, "needs a list"),
        ({"may_change": {"arrival_bonus": range(10**9)}}, "1 to 30"),
        ({"may_change": {"deck": ["tiles.csv"]}}, "Deck"),
        ({"may_change": {"house_rules": [StayOutside]}}, "StayOutside"),
        ({"may_change": {"deck": {3: Rules().deck}}}, "must be text"),
        ({"second_opinion": "yes"}, "second_opinion"),
        ({"trials": 1}, "trials"),
        ({"keep": 9}, "keep"),
        ({"trials": 1000, "games": 1000}, "limit"),
    ],
)
def test_bad_input_is_refused_before_any_game(given, words):
    with pytest.raises(InputError, match=words):
        search_rules(**ASK | given)
