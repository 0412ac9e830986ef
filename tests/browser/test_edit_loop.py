"""Editing a rule, Run All, Restore and "Did it help?" in JupyterLab: all of it can be read."""

import re

from playwright.sync_api import expect

from tests.browser.test_variant import inside

RULE = """
from pensionati import Game, HouseRule, Rules, Table

PRIZE = {}

class Prize(HouseRule):
    def money(self, position, colour, money):
        return money + PRIZE * (colour == position.arrived)
"""
TABLE = """
game = Game(Rules(house_rules=[Prize()]), players=3, seed=7)
game.stage(hands={"red": [1, 2, 3, 4, 5], "blue": [6, 7, 8, 9, 10]}, to_move="red")
table = Table(game)
table.questions.bot, table.questions.jobs, table.questions.typed_games = "racer", 1, 9000
table
"""


def is_whole(text):
    return text.evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 2"
    )


def test_the_edit_alone_is_compared_and_nothing_is_cut_short(lab):
    notebook = lab.open(RULE.format(10), TABLE)
    table = notebook.table()
    table.open_page("rules")
    table.click("option:one_action_per_turn=True")
    table.shows(2)
    table.open_page("game").get_by_text("Italiano").click()
    expect(table.at("page:rules")).to_have_text("Regole")

    notebook.edit_cell(0, RULE.format(500))
    notebook.run_all()
    table = notebook.table()
    offered = table.root.locator(".pn-offer-what")
    expect(offered).to_contain_text("3-player game")
    table.photograph("loop-offer")
    assert is_whole(offered)
    table.root.locator('.pn-offer [data-act^="restore:"]').click()
    expect(table.at("page:rules")).to_have_text("Regole")

    notebook.python("PRIZE = 'lots'")
    expect(table.root.locator(".pn-waiting")).to_contain_text("dà errore")
    table.photograph("loop-broken")
    notebook.python("PRIZE = 500")
    table.open_page("verdicts")
    table.click("question:=compare")
    before = table.root.locator(".pn-before")
    chosen = before.get_by_label("Prima:").locator("option:checked")
    expect(chosen).to_have_text(re.compile("· Prize [^,]*: PRIZE = 10$"))
    expect(before.locator("b")).to_contain_text(": PRIZE = 500")
    tops = [table.at(act).bounding_box()["y"] for act in ("question:=compare", "start:")]
    table.photograph("loop-before")
    assert abs(tops[0] - tops[1]) < 10
    table.click("start:")
    expect(table.root.locator(".pn-verdict-status")).to_contain_text(
        re.compile("di 9000 al massimo|fino a 9000")  # Before the first answer, or after it.
    )
    table.photograph("loop-running")
    table.click("stop:")

    deck = table.open_page("deck")
    deck.locator('[data-act="tile:2"]').click()
    table.click("remove:")
    expect(deck.locator(".pn-doubt")).to_be_visible()
    table.photograph("loop-deck")
    assert inside(deck.locator(".pn-total"), deck.locator(".pn-list"))
    table.open_page("game")
    table.photograph("loop-games")
    assert notebook.python("", "len(table.errors)") == 1
