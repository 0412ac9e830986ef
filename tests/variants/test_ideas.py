"""Each shipped idea does what IDEAS describes, and is short enough to write in a cell."""

import ast
import inspect

import pytest

import pensionati
from pensionati import Game, InputError, Rules, idea
from pensionati.variants.ideas import IDEAS, idea_source
from tests.engine.scenes import TOWNS, ends, legal, play, played, refused, scene


def on(*names):
    return {"house_rules": [IDEAS[name]() for name in names]}


def now(game):
    return game.entry.position


@pytest.mark.parametrize("name", IDEAS)
def test_an_idea_runs_as_a_cell_on_public_names_alone(name):
    source, cell = idea_source(name), {"__name__": "__main__"}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pensionati"):
            assert node.module == "pensionati"
            assert {alias.name for alias in node.names} <= set(pensionati.__all__)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith(("_", "referee")))
    exec(source, cell)
    copy = idea(name).replace(house_rules=[cell[IDEAS[name].__name__]()])
    assert copy == idea(name)
    assert Game(copy.snapshot(), seed=1).position() == Game(idea(name), seed=1).position()


@pytest.mark.parametrize("name", IDEAS)
def test_an_idea_is_a_few_statements_in_both_languages(name):
    statements = [it for it in ast.walk(ast.parse(idea_source(name))) if isinstance(it, ast.stmt)]
    assert len(statements) <= 26
    rule = IDEAS[name]()
    assert rule.describe().render("en") != rule.describe().render("it")
    assert "{" not in rule.describe().render("en") + rule.describe().render("it")
    assert inspect.getdoc(type(rule))


def test_an_idea_takes_its_numbers_and_names_a_wrong_one():
    assert idea("toll", fee=500).house_rules[0].fee == 500
    with pytest.raises(InputError, match='Did you mean "fee"'):
        idea("toll", fees=1)
    with pytest.raises(InputError, match='Did you mean "market"'):
        idea("markets")


@pytest.mark.parametrize("name", ["bank", "one_way", "own_homes", "errand"])
@pytest.mark.parametrize("town", TOWNS)
def test_an_idea_with_places_plays_on_a_town_that_they_were_not_made_for(name, town):
    position = now(played(Game(idea(name).replace(board=TOWNS[town]), seed=1), 8))
    assert {position.board.kind(position.goal(c)) for c in position.players} <= {"sidewalk", "home"}


def test_near():
    game = scene("mug", at={"red": "a1", "blue": "c3"}, street={"d3": "red"}, **on("near"))
    assert "mug #1 blue" in legal(game)
    game.stage(pawns={"red": "k11"})
    assert refused(game, "mug #1 blue") == "The victim is 12 steps away, and must be within 4."


def test_toll():
    game = scene("walk1 $50, walk1 $5", at={"red": "i10"}, **on("toll"))
    prices = {(move.kind, now(game).price(move)) for move in game.legal_moves()}
    assert prices == {("walk", 0), ("push", 10)}
    assert str(game.play("push #1 d1 down")).endswith("Red pays €10.")
    game.play("walk #2 j10")
    assert game.result.items["red"] == [("hand", 0), ("cash", -10)]
    assert game.result.winners == ("blue",)


def test_overtime():
    game = scene("walk1, walk1, walk1, walk1", **on("overtime"))
    assert "cash" not in play(game, "walk #1 b1", "walk #2 a1")
    assert {now(game).price(move) for move in game.legal_moves() if move.tiles} == {20}
    assert "cash" not in play(game, "end")
    game.undo()
    after = play(game, "walk #3 a2")
    assert (after["cash"], after["turn"]) == ({"red": -20}, "blue")


def test_bank_pays_for_the_first_stop_and_not_for_passing():
    options = {"at": {"red": "f5"}, "tiles_per_turn": 6, **on("bank")}
    game = scene("walk2, walk1, walk1, walk1", **options)
    assert "cash" not in play(game, "walk #1 g6")
    assert play(game, "walk #2 g5")["cash"] == {"red": 60}
    assert play(game, "walk #3 g6", "walk #4 g5")["cash"] == {"red": 60}


def test_a_town_says_where_the_bank_is():
    game = scene("walk1", board=Rules().board.with_places(bank="b1"), **on("bank"))
    assert play(game, "walk #1 b1")["cash"] == {"red": 60}


def test_one_way():
    game = scene("taxi, walk2", at={"red": "c3"}, street={"d3": "taxi:"}, **on("one_way"))
    assert refused(game, "push #1 d11 up") == "That lane is one-way."
    assert {"d1 down", "h11 up", "a4 right", "k4 left"} <= ends(game, "push #1")
    assert {end.split()[0] for end in ends(game, "taxi #1 #2 d3")} == {"d4", "d5", "c4", "e4"}
    assert refused(game, "taxi #1 #2 d3 d2 c2") == "That lane is one-way."
    (ride,) = [move for move in game.legal_moves() if move.words == ("d3", "d5", "e5")]
    assert now(game).way(ride) == ("c3", "d3", "d4", "d5", "e5")


def test_own_homes():
    game = scene("walk1", "walk1", at={"red": "i10", "blue": "f11"}, **on("own_homes"))
    assert "but at f11" in refused(game, "walk #1 j10")
    assert [now(game).steps_home(colour) for colour in ("red", "blue")] == [3, 8]
    game.stage(pawns={"red": "e11"})
    game.play("walk #1 f11")
    assert (game.result.arrived, game.result.ending) == ("red", "arrival")


def test_the_first_four_homes_are_equally_far():
    position = now(Game(idea("own_homes")))
    assert len({position.steps_home(colour) for colour in position.players}) == 1


def test_errand():
    game = Game(idea("errand"), seed=3)
    errand = game.rules.house_rules[0].errand
    game.stage(memory={errand["red"]: "i9"}, pawns={"red": "i10"}, to_move="red")
    game.stage(hands={"red": ["walk 1", "walk 3"]})
    short, long = sorted(now(game).hand("red"), key=lambda tile: tile.steps)
    assert [game.view(seat).goal("red") for seat in ("red", "blue")] == ["i9", "j10"]
    assert [game.view(seat).recall(errand["red"]) for seat in ("red", "blue")] == ["i9", None]
    assert refused(game, f"walk #{short.id} j10") == "Your errand comes first."
    play(game, f"walk #{short.id} i9", f"walk #{long.id} j10")
    assert game.result.arrived == "red"


def test_all_but_one():
    at = dict.fromkeys(("red", "blue", "green"), "i10")
    game = scene("walk1", "walk1", "walk1", at=at, **on("all_but_one"))
    assert play(game, "walk #1 j10")["to_move"] == "blue"
    game.play("walk #11 j10")
    assert game.result.money == {"red": 80, "blue": 40, "green": 0}
    assert game.result.ending == "arrival"


def test_a_game_that_runs_out_of_rounds_after_an_arrival_says_so():
    options = {"max_rounds": 1, "may_pass": True, **on("all_but_one")}
    game = scene("walk1", "cane", "cane", at={"red": "i10"}, **options)
    play(game, "walk #1 j10", "end", "end")
    assert (game.result.arrived, game.result.ending) == ("red", "out_of_rounds")
    assert "before the game could end" in str(game.result)


def test_teams():
    with pytest.raises(InputError, match=r"two pairs\. Play with 4 players"):
        Game(idea("teams"), players=3)
    with pytest.raises(InputError, match="two pairs"):
        Game(players=3).change_rules(**on("teams"))
    game = Game(idea("teams"), seed=1)
    game.stage(hands={colour: [] for colour in game.players}, cash={"red": 50, "green": 50})
    game.stage(cash={"blue": 90}, pawns={"blue": "j10"})
    assert (set(game.result.winners), game.result.reason) == ({"red", "green"}, "richest_side")
    assert "€100 between them" in str(game.result)


def test_powers():
    position = now(Game(idea("powers"), seed=1))
    assert {c: len(hand) for c, hand in position.hands.items() if len(hand) != 5} == {"red": 6}
    game = scene("walk1", "walk1", may_pass=True, **on("powers"))
    assert "a1" not in ends(game, "walk #1")
    game.play("end")
    assert "a1" in ends(game, "walk #11")


def test_the_free_parry_is_for_one_colour_and_comes_once():
    game = scene(
        "mug, mug", "cane", "walk1", at={"green": "c3"}, street={"d3": "red"}, **on("powers")
    )
    game.play("mug #1 green")
    assert legal(game) == {"dodge", "yield"}
    assert game.play("dodge").sentence("it") == "Verde gioca schivata."
    game.play("mug #2 green")
    assert legal(game) == {"yield"}


def test_the_wider_watch_protects_one_colour():
    game = Game(idea("powers"), seed=1)
    street = {"d3": "red car", "d1": "police"} | dict.fromkeys(("d2", "d4", "c4", "e4"), "car")
    game.stage(street=street, pawns={"yellow": "c3", "blue": "c3"}, hands={"red": ["mug"]})
    game.stage(to_move="red")
    assert {move.words for move in game.legal_moves() if move.kind == "mug"} == {("blue",)}


def test_market():
    game = Game(idea("market"), seed=1)
    who, stall = game.to_move, game.rules.house_rules[0].stall
    for _ in range(2):
        game.play(next(move for move in game.legal_moves() if move.kind == "push"))
    first, *_ = shown = game.view("red").pile(stall)
    assert legal(game) == {"take bag", *(f"take #{tile.id}" for tile in shown)}
    assert (len(shown), game.to_move, now(game).between_turns) == (3, who, True)
    game.play(f"take #{first.id}")
    assert first in now(game).hand(who)
    assert (len(now(game).pile(stall)), game.to_move) == (3, who)
    game.play("take bag")
    assert len(now(game).hand(who)) == 5
    assert (now(game).phase, game.to_move) == ("act", game.players[1])


def test_sock():
    game = Game(idea("sock"), players=2, seed=1)
    sock, (first, second) = game.rules.house_rules[0].sock, game.players
    tile = game.view().hand[0]
    entry = game.play(f"hide #{tile.id}")
    assert [game.view(seat).pile(sock[first]) for seat in game.players] == [(tile,), (None,)]
    assert entry.seen_by(second).notation == "hide #?"
    assert game.to_move == second
    game.play(game.legal_moves()[0])
    assert (game.to_move, len(game.view().hand), now(game).round) == (first, 5, 1)
    game.stage(pawns={first: "j10"})
    assert ("Sock", tile.money) in game.result.items[first]
    assert game.view(second).pile(sock[first]) == (tile,)


@pytest.mark.parametrize(("answer", "square"), [("trip #11", "b1"), ("trip pass", "c1")])
def test_trip(answer, square):
    game = scene("walk2, walk1", "cane", at={"red": "a1", "blue": "c1"}, **on("trip"))
    assert play(game, "walk #1 c1")["pawns"]["red"] == "b1"
    assert (game.to_move, legal(game)) == ("blue", {"trip #11", "trip pass"})
    assert refused(game, "end") == "Blue must answer first: “Do you trip Red up?”"
    after = play(game, answer)
    assert (after["pawns"]["red"], after["to_move"], after["tiles_used"]) == (square, "red", 1)
    assert (11 in after["hands"]["blue"]) == (answer == "trip pass")


def test_nobody_is_asked_to_trip_a_pawn_that_has_fallen():
    at = {"red": "a1", "blue": "c1", "green": "c1"}
    game = scene("walk2, walk1", "cane", "cane", at=at, **on("trip"))
    assert play(game, "walk #1 c1", "trip pass")["to_move"] == "green"
    game.undo()
    assert play(game, "trip #11")["to_move"] == "red"


def test_poorest_first():
    options = {"may_pass": True, "state": {"lost": {"green": 1}}, **on("poorest_first")}
    game, order = scene("cane", "cane", "cane", bag=30, **options), []
    for _ in range(6):
        order.append(game.to_move)
        game.play("end")
    assert order == ["red", "blue", "green", "green", "red", "blue"]
    assert now(game).round == 3


def test_pickpocket():
    options = {"at": {"blue": "c3"}, "street": {"d3": "red"}, "mugged_tile": "mugger"}
    game = scene("mug, cane", "walk1 $10, walk2 $50", "cane", **options, **on("pickpocket"))
    play(game, "mug #1 blue", "yield")
    assert legal(game) == {"steal #11", "steal #12"}
    assert [tile.money for tile in game.view("red").hands["blue"]] == [10, 50]
    assert game.view("green").hands["blue"] == (None, None)
    after = play(game, "steal #12")
    assert (after["loot"]["red"], after["lost"]["blue"], after["to_move"]) == ([12], 1, "red")
    assert game.view("red").hands["blue"] == (None,)
    assert "€" not in game.entry.seen_by("green").sentence()


def test_ambulance():
    game = Game(idea("ambulance").replace(may_pass=True), players=2, seed=1)

    def where():
        return next(cell for cell, tile in now(game).street.items() if tile == 73)

    start = where()
    assert all(now(game).is_open(colour, start) for colour in game.players)
    play(game, "end", "end")
    assert where() in game.rules.board.roads(start)
    assert f"The ambulance drives to {where()}." in str(game.entry)
