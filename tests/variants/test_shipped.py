import pytest

from pensionati import (
    Bicycles,
    BusOpensCrossing,
    DockStragglers,
    FineLatecomers,
    InputError,
    PlayOutRound,
    StayOutside,
    StolenCars,
    danger,
    reach,
    walk_graph,
)
from tests.engine.scenes import ends, legal, play, refused, scene


def test_nobody_mugs_from_inside_the_post_office():
    game = scene("mug, walk1", at={"blue": "c3"}, street={"d3": "red"})
    assert "mug #1 blue" in legal(game)
    game.change_rules(house_rules=[StayOutside()])
    assert refused(game, "mug #1 blue") == "Red must leave the post office before mugging anyone."
    assert "c3" not in danger(game, "blue")
    play(game, "walk #2 b1")
    assert "mug #1 blue" in legal(game)


@pytest.mark.parametrize(
    ("street", "allowed"),
    [
        ({"d3": "purple"}, True),
        ({"d3": "red"}, True),
        ({"d3": "green"}, False),
        ({"d3": "police:"}, False),
        ({"d3": "purple", "d2": "police:"}, False),
    ],
)
def test_a_vehicle_that_nobody_plays_serves_any_mugger_unless_the_police_are_near(street, allowed):
    hands, at = ("mug, walk1", "cane", "cane"), {"red": "c3", "blue": "c3"}
    game = scene(*hands, at=at, street={"c4": "green"} | street, house_rules=[StolenCars()])
    assert ("mug #1 blue" in legal(game)) == allowed
    assert ("e3" in ends(game, "walk #2")) == (street["d3"] in ("red", "police:"))


def test_a_bus_opens_its_crossing_to_everyone():
    game = scene("walk1", at={"red": "c3"}, street={"d3": "green bus:", "c4": "green taxi:"})
    assert ends(game, "walk #1") == {"c2", "b3"}
    game.change_rules(house_rules=[BusOpensCrossing()])
    assert ends(game, "walk #1") == {"c2", "b3", "e3"}
    assert walk_graph(game, "blue").has_edge("e3", "c3")


def test_the_round_is_played_out_and_the_first_arrival_still_counts():
    at = {"red": "j9", "blue": "i10"}
    game = scene("walk1", "walk1", "cane", at=at, house_rules=[PlayOutRound()])
    play(game, "walk #1 j10", "walk #11 j10", "push #21 d1 down")
    assert game.result is None
    play(game, "end")
    assert (game.result.arrived, game.result.winners) == ("red", ("red",))


def test_stragglers_pay_for_each_step_but_never_go_into_debt():
    at = {"red": "j9", "blue": "i9"}
    game = scene("walk1, cane $40", "cane $50", "cane $30", at=at)
    play(game, "walk #1 j10")
    assert game.result.winners == ("blue",)
    game.change_rules(house_rules=[DockStragglers()])
    assert game.result.money == {"red": 40, "blue": 30, "green": 0}
    assert game.result.winners == ("red",)
    game.change_rules(house_rules=[DockStragglers(per_step=1)])
    assert game.result.money == {"red": 40, "blue": 48, "green": 18}


def test_latecomers_pay_only_beyond_the_free_steps_and_never_go_into_debt():
    at = {"red": "j9", "blue": "i9", "green": "g7"}
    game = scene("walk1, cane $40", "cane $50", "cane $100", at=at)
    play(game, "walk #1 j10")
    assert [game.entry.position.steps_home(it) for it in ("blue", "green")] == [2, 4]
    game.change_rules(house_rules=[FineLatecomers(per_step=35, free_steps=2)])
    assert game.result.money == {"red": 40, "blue": 50, "green": 30}
    game.change_rules(house_rules=[FineLatecomers(per_step=35, free_steps=0)])
    assert game.result.money == {"red": 40, "blue": 0, "green": 0}


def test_a_bicycle_goes_up_to_four_steps_in_a_straight_line():
    game = scene("bicycle", at={"red": "a1"}, street={"d1": "red"})
    assert {move.kind for move in game.legal_moves()} == {"push"}
    game.change_rules(house_rules=[Bicycles()])
    assert ends(game, "bicycle #1") == {"b1", "c1", "e1", "f1", "a2", "a3"}
    assert refused(game, "bicycle #1 g1") == "g1 is 5 steps away, and a bicycle goes 4."
    assert "cannot turn" in refused(game, "bicycle #1 c2")
    assert "a4" in refused(game, "bicycle #1 a5")
    assert [str(move) for move in reach(game)["f1"]] == ["bicycle #1 f1"]
    assert game.play("bicycle #1 f1").sentence().startswith("Red cycles from a1 to f1")


def test_a_bicycle_passes_a_pawn_and_can_arrive():
    at = {"red": "j7", "blue": "j9"}
    options = {"shared_squares": False, "house_rules": [Bicycles(steps=2)]}
    game = scene("bicycle", at=at, street={"j8": "police:"}, **options)
    assert "j9" not in ends(game, "bicycle #1")
    play(game, "bicycle #1 j10")
    assert game.result.arrived == "red"


@pytest.mark.parametrize(
    "make",
    [lambda: Bicycles(steps=13), lambda: DockStragglers(-1), lambda: FineLatecomers(free_steps=-1)],
)
def test_parameters_are_checked(make):
    with pytest.raises(InputError, match="must be a whole number"):
        make()
