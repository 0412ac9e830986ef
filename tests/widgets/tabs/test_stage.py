"""The Stage tab."""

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
