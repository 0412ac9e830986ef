"""The tabs that show hands are shut to players."""

import pytest

from tests.engine.scenes import play, scene
from tests.widgets.tabs.helpers import html


@pytest.mark.parametrize("name", ["rules", "what_if", "stage"])
def test_the_players_view_gives_no_tile_away(open_table, name):
    game = scene("walk2, walk2", at={"red": "a1"})
    play(game, "walk #1 b1")
    game.change_rules(movement="exact")
    table, page = open_table(game, name)
    assert "#2" in html(page)
    table.view = "players"
    assert "#2" not in html(page)
    assert "data-picture" not in html(page)
    assert table.board.content["labels"] == []
    table.board.act("cell:a1")
    table.board.act("cell:a2")
    assert len(game.history) == 2
