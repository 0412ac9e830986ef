from collections import Counter

import pytest

from pensionati import Game, InputError, Rules, preset, read_rules, write_rules
from pensionati.publish.variant import variant_name
from pensionati.variants.decks import by_colour


def test_the_released_presets_are_the_same_for_any_number_of_players():
    assert preset("as_written") == preset("as_written", players=2) == Rules()
    assert preset("balanced", players=6) == Rules(ride_factor=4, arrival_bonus=90)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_mended_rules_differ_only_in_numbers_and_can_be_dealt_and_saved(players, tmp_path):
    rules = preset("mended", players=players)
    numbers = {"ride_factor", "police_range", "min_hand"}
    assert rules.differences(preset("mended")).keys() <= numbers | {"house_rules"}
    assert [rule.name for rule in rules.house_rules] == ["FineLatecomers", "StolenCars"]
    assert len(Game(rules, players=players).players) == players
    write_rules(rules, tmp_path / "mended.toml")
    assert read_rules(tmp_path / "mended.toml") == rules


def test_the_mended_deck_gives_every_colour_the_same_backs():
    piles = by_colour(preset("mended").deck)
    backs = [Counter((t.action, t.steps, t.money) for t in piles[it]) for it in piles if it]
    assert all(its == backs[0] for its in backs)
    assert backs[0]["mug", None, 20] == 2
    fronts = [Counter(tile.vehicle for tile in piles[it]) for it in piles if it]
    assert [min(its["taxi"], its["bus"]) for its in fronts] == [3] * 6


def test_a_rulebook_says_for_how_many_the_mended_rules_are():
    name = variant_name(preset("mended", players=5), None, "en")
    assert name == "The mended rules for 5 players"


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="balanced"):
        preset("balance")
    with pytest.raises(InputError, match="from 2 to 6"):
        preset("mended", players=7)
