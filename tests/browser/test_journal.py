"""A version is kept by clicks, and is there to be played after the kernel restarts."""

from playwright.sync_api import expect

TABLE = """
from pensionati import Game, Table
table = Table(Game(seed=7), journal="browser design")
table
"""
RULE = '''
from pensionati import HouseRule

class Tip(HouseRule):
    """Everyone has five more."""

    def money(self, position, colour, money):
        return money + 5

table.game.change_rules(hand_size=4, house_rules=[Tip()])
'''


def test_a_version_outlasts_the_kernel_and_its_house_rule(lab):
    notebook = lab.open(TABLE, RULE)
    table = notebook.table()
    expect(table.at("page:rules")).to_be_hidden()
    table.open_page("rules")
    table.click_fast("keep:")
    name = table.root.locator('[data-set^="name:"]')
    name.fill("a <tip>")
    name.press("Enter")
    expect(table.root.locator(".pn-tree-name b")).to_have_text(["a <tip>"])

    notebook.restart_kernel()
    notebook.run_cell(0)
    table = notebook.table()
    page = table.open_page("journal")
    expect(page).to_contain_text("Hand size: from 5 to 4.")
    play = page.get_by_role("button", name="Play it")
    expect(play).to_be_disabled()
    table.photograph("journal")
    notebook.edit_cell(1, page.locator("[data-copy]").get_attribute("data-copy"))
    notebook.run_cell(1)
    play.click()
    expect(table.root.locator(".pn-page-players")).to_be_visible()
    found = notebook.python("", "[repr(table.game.rules), len(table.errors)]")
    assert found == ["Rules(hand_size=4, house_rules=[Tip()])", 0]
    assert lab.page_errors == []
