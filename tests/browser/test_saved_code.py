"""A saved game, opened at a table after its house rule was edited."""

from playwright.sync_api import expect

RULE = '''
from pensionati import *

class Tip(HouseRule):
    """Every move earns a tip."""

    def after_move(self, draft, move):
        draft.remember("tip", {})  # <b>euros</b>
'''
SAVE = """
game = Game(Rules(house_rules=[Tip()]), players=2, seed=1)
game.play(game.legal_moves()[0])
write_game(game, "tipped.json")
"""
TABLE = """
table = Table(Game(seed=2), lang="it", house_rules=[Tip], page="game")
table
"""


def test_the_table_shows_how_the_code_differs_and_plays_the_new(lab):
    notebook = lab.open(RULE.format(11), SAVE, RULE.format(22), TABLE)
    table = notebook.table()
    page = table.root.locator(".pn-page-game")
    page.locator(".pn-file-name input").fill("tipped.json")
    page.locator('[data-act="open:"]').click()
    expect(table.banner).to_contain_text("tipped.json")
    expect(table.banner.locator("del")).to_contain_text('"tip", 11)  # <b>euros</b>')
    expect(table.banner.locator("ins")).to_contain_text('"tip", 22)')
    table.photograph("other-code")
    again = "table.game.undo(); table.game.play(game.entry.move)"
    assert notebook.python(again, "table.game.position()['extra']") == {"tip": 22}
