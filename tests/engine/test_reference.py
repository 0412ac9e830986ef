"""The engine against a naive second reading of the rules, on odd towns, decks and options."""

import random
from collections import Counter

import pytest

from pensionati import Rules
from pensionati.engine.moves import STANDARD_KINDS
from tests.engine.reference import Reference
from tests.engine.scenes import any_kind, random_game, random_options
from tests.engine.test_worked_cases import CASES, chance_of


def test_the_reference_agrees_with_the_worked_cases():

    for case in CASES[::5]:
        reference = Reference(Rules(**case["options"]), case["position"])
        assert sorted(reference.legal()) == sorted(case["legal"])
        if case["move"] != "yield" and not case["position"]["discard"]:
            drawn = chance_of(case)
            assert reference.after(case["move"], drawn) == case["after"]


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(4))
def test_random_games_with_rule_changes(batch):
    rng, kinds = random.Random(batch), Counter()
    for _ in range(30):
        game = random_game(rng)
        for _ in range(40):
            if rng.random() < 0.05:
                game.change_rules(**random_options(rng, 0.2))
            reference = Reference(game.rules, game.position())
            assert sorted(map(str, game.legal_moves())) == sorted(reference.legal())
            if result := game.result:
                assert (result.winners, result.money, result.arrived) == reference.result()
                kinds["over"] += 1
                break
            move = any_kind(game, rng)
            luck = [e.tile.id for e in game.play(move).events if e.kind in ("lost", "drew")]
            assert game.position() == reference.after(str(move), luck)
            assert not luck
            kinds[move.kind] += 1
    assert set(kinds) == {"over", *(kind.name for kind in STANDARD_KINDS)}
