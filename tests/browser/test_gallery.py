"""An idea is taken from the gallery, checked, painted into the town and staged, in JupyterLab."""

from playwright.sync_api import expect

from pensionati.variants.ideas import idea_source

TABLE = """
from pensionati import Game, HouseRule, Rules, Table

class Fragile(HouseRule):
    def on_turn_end(self, draft, colour):
        assert draft.position.round < 2

game = Game(Rules(max_rounds=3, house_rules=[Fragile()]), players=3, seed=7)
table = Table(game, page="rules", lang="it")
table
"""


def test_an_idea_is_copied_dealt_checked_painted_and_staged(lab):
    notebook = lab.open(TABLE)
    table = notebook.table()
    root, page = table.root, table.page

    def switch(name, on):
        table.click(f"house:{name}={on}")
        table.at(f"house:{name}={not on}").wait_for()

    table.click("section:house")
    table.click("check:Fragile")
    expect(root.locator(".pn-check-verdict.pn-fault")).to_be_visible()
    table.photograph("gallery-fault")
    root.locator('[data-act^="fault:"]').first.click()
    expect(table.count).not_to_contain_text("0 / 0")
    table.click("back:")
    switch("Fragile", False)

    table.click("section:ideas")
    switch("Bank", True)
    page.context.grant_permissions(["clipboard-read"])
    table.click("copy:bank")
    expect(root.locator(".pn-python")).to_contain_text("class Bank")
    assert page.evaluate("navigator.clipboard.readText()") == idea_source("bank")
    page.context.clear_permissions()
    table.photograph("gallery-copied")
    switch("OneWay", True)
    switch("Market", True)
    table.click_fast("deal_with:Teams")
    expect(table.at("house:Teams=False")).to_be_visible()
    table.photograph("gallery-teams")

    town = table.open_page("town")
    table.click("place:one_way")
    table.click("lane:a4 right")
    town.locator('[data-set="name:"]').fill("Chiosco")
    page.keyboard.press("Enter")
    expect(table.at("place:chiosco")).to_have_attribute("aria-pressed", "true")
    table.click("cell:k1")
    table.click("cell:e3")
    table.photograph("gallery-places")
    table.click("size:width=10")
    expect(table.banner).to_contain_text("Chiosco in k1")
    table.photograph("gallery-place-lost")
    table.click("undo:")
    table.click("start:")

    stage = table.open_page("stage")
    table.click("memory:Bank.paid.red=True")
    table.shows(1)
    stage.locator('[data-set="cash:red"]').fill("70")
    page.keyboard.press("Enter")
    table.shows(2)
    table.photograph("gallery-stage")
    assert notebook.python(
        "game = table.game",
        "[len(table.games), len(game.players), game.position()['cash'], game.rules.board.places]",
    ) == [
        *(4, 4, {"red": 70}),
        {"chiosco": ["k1", "e3"], "one_way": ["d1 down", "h11 up", "a4 right"]},
    ]
    assert (notebook.python("", "list(map(str, table.errors))"), lab.page_errors) == ([], [])
