"""The What if tab."""

from pensionati import (
    Game,
)
from tests.engine.scenes import play, scene
from tests.widgets.tabs.helpers import html, turn_to


def test_the_replay_is_stepped_through_and_played_on(open_table):
    game = scene("walk1, walk3")
    play(game, "walk #1 b1", "walk #2 c1")
    table, page = open_table(game, "what_if")
    assert "Change a rule" in page.notice.html
    game.change_rules(movement="exact")
    turn_to(table, "what_if")
    assert "The games part at move 2" in page.story.html
    red = [next(p[2] for p in b.content["pieces"] if p[0] == "red") for b in page.boards.values()]
    assert red == [2, 1]
    table.board.act("key:ArrowLeft")
    assert "the two games are alike" in page.story.html
    page.story.act("play:")
    assert table.games == [game, table.game]
    assert (table.game.start.position.rules.movement, len(table.game.history)) == ("exact", 1)


def test_a_replay_that_cannot_be_dealt_says_so(open_table):
    game = Game(seed=1)
    game.change_rules(hand_size=9)
    _, page = open_table(game, "what_if")
    assert "need 76 tiles; the deck has 72" in html(page)
