"""The Stage tab."""

from pensionati import Game, HouseRule, Memory, Rules
from pensionati.variants.ideas import IDEAS
from tests.engine.scenes import every_tile, scene


def test_a_position_is_staged_by_clicks(open_table):
    table, page = open_table(scene("walk2, mug", "cane, light"), "stage")
    game, tiles = table.game, every_tile(table.game.position())

    def clicks(*acts):
        for act in acts:
            (table.board if act.startswith("cell") else page.pieces).act(act)
        return game.position()

    assert clicks("player:blue", "cell:c3", "cell:c3", "cell:e3")["pawns"]["blue"] == "e3"
    assert clicks("tile:1", "cell:d1")["hands"]["red"] == [2, 101]
    assert clicks("cell:d1", "cell:h1")["street"]["h1"] == 1
    assert clicks("tile:2", "tile:11")["hands"] == {"red": [11, 101], "blue": [2, 12]}
    assert clicks("cell:h1", "give:blue")["hands"]["blue"] == [1, 2, 12]
    assert clicks("tile:12", "bag:")["hands"]["blue"] == [1, 2]
    assert clicks("tile:12", "tile:11")["hands"]["red"] == [12, 101]
    now = clicks("turn:blue", "lost:red=2", "count:round=4", "done:")
    assert (now["to_move"], now["lost"]["red"], now["round"]) == ("blue", 2, 4)
    assert every_tile(now) == tiles
    table.board.act("tile:1")
    table.board.act("cell:f3")
    assert game.position()["pawns"]["blue"] == "f3"


def test_cash_piles_and_memories_are_staged_by_clicks(open_table):
    market, bank, errand = (IDEAS[name]() for name in ("market", "bank", "errand"))
    rules = Rules(house_rules=[market, bank, errand, IDEAS["sock"]()])
    table, page = open_table(Game(rules, players=2, seed=1), "stage")
    start = table.game.entry.position
    (held, other, *_), (on_sale, *rest) = start.hands["red"], start.piles["Market.stall"].value

    def clicks(*acts):
        for act in acts:
            assert act.startswith("cell") or f'"{act.partition("=")[0]}' in page.pieces.html
            (table.board if act.startswith("cell") else page.pieces).act(act)
        return table.game.entry.position

    now = clicks(f"tile:{held}", f"tile:{on_sale}", f"tile:{other}", "pile:Sock.sock.blue")
    assert on_sale in now.hands["red"]
    assert now.piles["Sock.sock.blue"].value == (other,)
    assert clicks(f"tile:{held}", "bag:").piles["Market.stall"].value == tuple(rest)
    now = clicks("cash:red=-30", "memory:Bank.paid.blue=True", "memory:Errand.errand.red=c9")
    assert (now.cash, now.recall(bank.paid["blue"]), now.goal("red")) == ({"red": -30}, True, "c9")
    assert clicks("memory:Errand.errand.red=").recall(errand.errand["red"]) is None
    assert every_tile(table.game.position()) == every_tile(start.as_dict())
    page.pieces.act("cash:red=lots")
    assert "whole number" in str(table.errors.pop())


def test_a_remembered_cell_is_chosen_on_the_board(open_table):
    class Puddles(HouseRule):
        wet = Memory("Puddles", icon="~", default=[])

    table, page = open_table(Game(Rules(house_rules=[Puddles()]), seed=1), "stage")
    for cell in ("a1", "c3", "a1"):
        page.pieces.act("point_at:Puddles.wet")
        table.board.act(f"cell:{cell}")
    assert table.game.entry.position.recall(Puddles().wet) == ["c3"]
