"""A remark and a score sheet, typed with the real keyboard. No people played these games."""

from playwright.sync_api import expect

TABLE = """
from pensionati import *
journal = Journal("people")
version = journal.add(Rules(max_rounds=2), name="short")
table = Table(Game(version.rules, players=2, seed=7), journal=journal)
table.play(table.game.legal_moves()[0])
table
"""


def test_a_remark_is_pinned_and_a_game_is_typed_in(lab):
    notebook = lab.open(TABLE)
    table, keyboard = notebook.table(), notebook.page.keyboard
    table.press("remark.write")
    expect(table.root.locator(".pn-remark-field input")).to_be_focused()
    keyboard.type("x marks 1 <b>spot")
    keyboard.press("Enter")
    expect(table.root.locator(".pn-remark.pn-here")).to_contain_text("“x marks 1 <b>spot”")
    table.press("timeline.back")
    table.shows(0)
    table.root.locator("button.pn-remark").click()
    table.shows(1)

    page = table.open_page("journal")
    page.locator('[data-act^="form:"]').click()
    page.locator('[data-set="0:rounds"]').click()
    for typed in ("2", "1h 5"):
        keyboard.type(typed)
        keyboard.press("Tab")
    page.locator('[data-set="1:money"]').fill("120 €")
    table.click_fast("add:")
    expect(page.locator(".pn-people-said")).to_contain_text("2 rounds, 65 min")
    found = "[[game.seats[0].money for game in version.playtests], len(table.errors)]"
    assert notebook.python("", found) == [[120], 0]
