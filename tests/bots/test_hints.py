import re
from random import Random

import pytest

from pensionati import Game, InputError, Rules, bots, danger
from pensionati.variants import BusOpensCrossing, DockStragglers
from tests.bots.scenes import HOME, at_the_door, play_out, staged
from tests.engine.scenes import random_game, scene, wander


def best(game, lang="en"):
    move, reason = bots.hints(game.view(), lang=lang)[0]
    return str(move), reason


def test_going_home_names_the_money_and_the_odds():
    game = at_the_door("walk1 $10, cane $100, cane $100", "cane $100, cane $50")
    assert best(game) == (f"walk #1 {HOME}", "You get home with €200, and will almost surely win.")
    assert best(game, "it")[1] == "Arrivi all’ospizio con 200\xa0€, e vinci quasi di sicuro."


def test_staying_out_says_why_and_a_house_rule_changes_the_advice():
    hands = "walk1 $10, cane $100, cane $50", "cane $100, cane $50, cane $40"
    move, reason = best(at_the_door(*hands))
    assert HOME not in move
    assert "If you went home now, you would probably lose. Why not hurry? The richest" in reason
    assert best(at_the_door(*hands, house_rules=[DockStragglers()]))[0] == f"walk #1 {HOME}"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"arrival_bonus": 10}, "Getting home first adds €10, but the richest wins"),
        ({"house_rules": [DockStragglers(per_step=1)]}, "But mind “Stragglers pay” at the count."),
    ],
)
def test_the_reason_for_waiting_follows_the_rules_in_force(options, said):
    game = at_the_door("walk1 $10, cane $100, cane $50", "cane $100, cane $90, cane $80", **options)
    assert said in best(game)[1]


def test_a_push_that_opens_the_way_says_so_unless_a_house_rule_has_opened_it():
    hands = "cane, walk2, cane $100", "cane $50"
    scenery = {"at": {"red": "j7"}, "street": {"i8": "red", "j8": "bus: blue"}}
    assert best(at_the_door(*hands, **scenery)) == (
        "push #1 a8 right",
        "This opens a crossing. You can then get home with €100, and will almost surely win.",
    )
    assert best(at_the_door(*hands, **scenery, house_rules=[BusOpensCrossing()]))[0].startswith(
        "walk"
    )


def test_a_mugging_and_its_answers():
    rich = "cane $10, light $100, light $100"
    game = scene("mug, light $100, light $50", rich, at={"blue": "c2"}, street={"d2": "red"})
    assert best(game) == ("mug #1 blue", "Blue must spend a cane or lose a tile for good.")
    game.play("mug #1 blue")
    parry, give_in = bots.hints(game.view())
    assert (parry.move.kind, give_in.move.kind) == ("cane", "yield")
    assert "beat off" in parry.reason
    assert "lose a random tile" in give_in.reason


def test_a_ride_counts_the_steps_that_it_saves():
    game = staged((2, 9, 21, 33, 11), at={"red": "c3"}, street={"d3": 43}, arrival_bonus=300)
    move, reason = best(game)
    assert move == "taxi #11 #2 d3 d4 e5"
    assert reason.startswith("You get 2 steps nearer home.")


def test_a_police_car_is_called_against_a_mugging_that_is_one_push_away():
    street = {"d5": "blue", "d7": "blue", "h1": "police:"}
    hands = "police, light $100, light $100", "mug, light $100"
    move, reason = best(at_the_door(*hands, at={"red": "e6"}, street=street))
    assert move.startswith("police")
    assert "harder to set up a mugging" in reason


@pytest.mark.slow
def test_what_hints_say_comes_true_when_the_move_is_played():
    checked = {"nearer": 0, "escapes": 0}
    rules = Rules(arrival_bonus=100)
    for seed in range(3):
        for game in play_out(Game(rules, seed=seed), [bots.planner] * 4):
            me, before = game.to_move, game.entry.position
            for move, reason in bots.hints(game.view()):
                assert "#" not in reason, "a beginner knows no notation"
                after = game.copy()
                position = after.play(move).position
                cell = position.pawns[me]
                if {before.pawns[me], cell} & set(position.street):
                    continue
                if said := re.search(r"You get (\d+) step", reason):
                    assert before.steps_home(me) - position.steps_home(me) == int(said[1])
                    checked["nearer"] += 1
                if "can no longer mug" in reason.split("Follow")[0] and "can then" not in reason:
                    assert danger(game, me).get(before.pawns[me])
                    assert not danger(after, me).get(cell)
                    checked["escapes"] += 1
    assert min(checked.values()) >= 5


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.slow
def test_hints_are_legal_distinct_and_worded_under_any_rules(seed):
    rng = Random(seed)
    for game in wander(random_game(rng, house_rules=True), rng, 12):
        if game.result:
            break
        view = game.view()
        english, italian = bots.hints(view), bots.hints(game.view(), lang="it")
        moves = [hint.move for hint in english]
        assert moves == [hint.move for hint in italian]
        assert 1 <= len(set(moves)) == len(moves) <= 3
        assert set(moves) <= set(view.legal_moves())
        for one, other in zip(english, italian, strict=True):
            assert one.reason != other.reason
            assert one.reason.endswith(".")


def test_as_many_are_given_as_are_asked_for():
    game = Game(seed=2)
    assert [len(bots.hints(game.view(), count=n)) for n in (1, 3, 5)] == [1, 3, 5]


@pytest.mark.parametrize(
    ("asked", "named"),
    [({"count": 0}, "count"), ({"count": 21}, "20"), ({"lang": "fr"}, "fr")],
)
def test_bad_arguments_are_refused(asked, named):
    with pytest.raises(InputError, match=named):
        bots.hints(Game(seed=0).view(), **asked)
