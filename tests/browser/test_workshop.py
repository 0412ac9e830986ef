"""Changing rules, position, town and deck with a real mouse."""

import re

import openpyxl
from playwright.sync_api import expect

RULES = '''
from dataclasses import dataclass
from pensionati import Game, HouseRule, Table

@dataclass(frozen=True)
class Curfew(HouseRule):
    """Nobody walks before round {until}."""
    until: int = 3
    def why_not_move(self, position, move):
        if move.kind == "walk" and position.round < self.until:
            return "It is curfew."

game = Game(seed=7)
game.stage(to_move="red", pawns={"red": "a1"}, hands={"red": [3, 4, 7]}, street={"d1": "blue car"})
game.play("walk #3 b1")
table = Table(game, page="rules", house_rules=[Curfew])
table
'''

EDITORS = """
from pensionati import Game, Table
table = Table(Game(seed=7), page="stage", lang="it")
table
"""


def enter(field, value):
    field.fill(value)
    field.press("Enter")


def test_the_panel_and_the_replay(lab):
    notebook = lab.open(RULES)
    table, mouse = notebook.table(), notebook.page.mouse
    page = table.root.locator(".pn-page-rules")
    expect(page.locator("[data-option] .pn-source")).to_have_count(22)

    table.click("tile:4")
    near = table.root.locator('.pn-lit[data-act="cell:a1"]')
    expect(near).to_have_count(1)
    table.click("section:walking")
    expect(page.locator("[data-option]")).to_have_count(4)
    table.click("option:movement=exact")
    expect(near).to_have_count(0)
    assert "cell:c2" in table.lit()
    expect(page.locator(".pn-effect")).to_contain_text("walk #4 a1")
    expect(table.told).to_contain_text("up to the number → exactly the number")
    expect(page.locator(".pn-option.pn-altered")).to_have_count(1)
    table.photograph("rules")

    page.locator('[data-act="page:what_if"]').click()
    story = table.root.locator(".pn-story")
    expect(story).to_contain_text("The games part at move 2. Red could not have played walk #3 b1")
    left, right = (twin.bounding_box() for twin in table.root.locator(".pn-twin").all())
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] < right["x"]
    expect(table.root.locator(".pn-twin .pn-is-pawn[src]")).to_have_count(8)
    table.photograph("what_if")
    table.click("moment:1")
    expect(story).to_contain_text("the two games are alike")

    table.open_page("rules")
    table.click("section:turn")
    slider = page.locator('[data-set="option:hand_size"]').bounding_box()
    y = slider["y"] + slider["height"] / 2
    mouse.move(slider["x"] + slider["width"] * 0.38, y)
    mouse.down()
    mouse.move(slider["x"] + slider["width"], y, steps=20)
    expect(page.locator('[data-option="hand_size"] output')).to_have_text("12")
    mouse.up()
    expect(table.told).to_contain_text("Hand size: 5 → 12")
    table.shows(4)
    table.press("timeline.back")
    expect(page.locator('[data-option="hand_size"] output')).to_have_text("5")

    table.click("section:end")
    bonus = page.locator('[data-set="option:arrival_bonus"]')
    enter(bonus, "-5")
    expect(table.banner).to_contain_text("from 0 to 10000")
    expect(bonus).to_have_value("0")

    table.click("section:house")
    table.click("house:Curfew=True")
    expect(page.locator(".pn-effect")).to_contain_text("It is curfew.")
    table.photograph("house_rules")
    enter(page.locator('[data-set="parameter:Curfew until"]'), "1")
    expect(page.locator(".pn-effect")).to_contain_text("now legal")

    table.click("section:file")
    expect(page.locator(".pn-python")).to_contain_text("Curfew(until=1)")
    table.click("save:")
    expect(page).to_contain_text("Saved as variant.toml")
    table.click("reset_all:")
    expect(page.locator(".pn-python")).to_contain_text("rules = Rules()")
    table.click("open:")
    expect(page.locator(".pn-python")).to_contain_text('movement="exact"')
    assert notebook.python("", "len(table.errors)") == 1


def test_the_position_the_town_and_the_deck(lab):
    notebook = lab.open(EDITORS, theme="dark")
    table = notebook.table()
    tabs = table.root.locator(".pn-strip button:visible")
    tops = [tab.bounding_box()["y"] for tab in tabs.all()]
    assert max(tops) - min(tops) < 10

    stage = table.root.locator(".pn-page-stage")
    stage.locator('[data-act="player:red"]').click()
    expect(stage).to_contain_text("in cui va Rosso")
    table.click("cell:e3")
    expect(table.told).to_contain_text("Rosso è in e3")
    table.click("cell:d2")
    table.click("give:blue")
    expect(stage.locator('[data-colour="blue"] .pn-card')).to_have_count(6)
    table.photograph("stage")
    first = notebook.python("", "table.game.position()")

    town = table.open_page("town")
    table.click("plan:across=4")
    expect(town).to_contain_text("servono 77 tessere; il mazzo ne ha 72")
    expect(town.locator('[data-act="start:"]')).to_be_disabled()
    table.click("brush:home")
    table.click("cell:n2")
    expect(town.locator(".pn-town-text textarea")).to_have_value(
        re.compile(r"\.P\.~\.#\.~\.#\.~\.H\.\n")
    )
    table.photograph("town")
    town.locator(".pn-town-text textarea").fill("P.~.H\n..~")
    expect(town).to_contain_text("deve essere un rettangolo")
    town.locator(".pn-town-text textarea").press_sequentially("..")
    expect(table.root.locator('.pn-spot[data-act^="cell:"]')).to_have_count(10)

    deck = table.open_page("deck")
    deck.locator('[data-act="tile:3"]').click()
    deck.locator('[data-set="field:vehicle"]').select_option("bus")
    expect(deck.locator('[data-act="tile:3"]')).to_have_attribute("title", re.compile("autobus"))
    enter(deck.locator('[data-set="field:money"]'), "70")
    red = deck.locator('tr[data-colour="red"]')
    expect(red).to_contain_text("400 €")
    deck.locator('[data-act="save:"]').click()
    expect(deck).to_contain_text("Salvato come mazzo.xlsx")
    book = openpyxl.load_workbook(lab.folder / "mazzo.xlsx")
    book.active["F2"] = 110
    book.save(lab.folder / "mazzo.xlsx")
    deck.locator('[data-act="open:"]').click()
    expect(red).to_contain_text("500 €")
    table.photograph("deck")
    deck.locator(".pn-paste textarea").fill("Volte\tmezzo\tcolore\tazione\t€\n9\tbus\t\tmug\t5")
    deck.locator(".pn-asked select").select_option(label="A: Volte")
    expect(deck.locator(".pn-reading")).to_contain_text("9 tessere, per 45 € in tutto")
    table.click("undo:")
    expect(red).to_contain_text("500 €")

    deck.locator('[data-act="start:"]').click()
    expect(table.root.locator(".pn-top > .pn-board-slot .pn-is-front")).to_have_count(2)
    table.open_page("game").locator(".pn-earlier select").select_option(index=0)
    table.shows(2)
    assert notebook.python("", "table.game.position()") == first
    assert notebook.python("", "[table.games[1].rules.deck[3].money, table.errors]") == [70, []]
