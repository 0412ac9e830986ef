"""One variant across the tabs, in JupyterLab: what waits is said, used, and has room."""

from playwright.sync_api import expect

from pensionati import Rules, make_town, write_rules

RULE = """
from pensionati import HouseRule

class Prize(HouseRule):
    def money(self, position, colour, money):
        return money + {prize} * (colour == "red")
"""

TABLE = """
from pensionati import Game, Rules, Table

table = Table(Game(Rules(max_rounds=6, house_rules=[Prize()]), seed=7), page="town", lang="it")
questions = table.questions
questions.bot, questions.typed_games, questions.jobs = "racer", 8, 1
table
"""

CYCLING = """
from dataclasses import replace
from pensionati import Bicycles, Deck

deck = Deck(replace(t, action="bicycle") if t.action == "taxi" else t for t in Rules().deck)
table.show(Game(Rules(deck=deck, house_rules=[Bicycles()])))
"""


def inside(part, whole):
    part, whole = part.bounding_box(), whole.bounding_box()
    return all(
        whole[at] - 1 <= part[at] and part[at] + part[size] <= whole[at] + whole[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_edits_wait_on_every_tab_and_are_saved_and_compared(lab):
    notebook = lab.open(RULE.format(prize=0), TABLE)
    table = notebook.table()
    notice, side = table.root.locator(".pn-waiting"), table.root.locator(".pn-side")
    start = table.at("start:").bounding_box()
    table.photograph("variant-untouched")
    table.click("cell:a1")
    table.click("players:=3")
    expect(notice).to_contain_text("Non ancora in gioco: città, numero di giocatori")
    assert table.at("start:").bounding_box() == start
    for name in ("town", "deck", "players", "stage", "game", "rules"):
        table.open_page(name)
        assert inside(notice, side)
        table.photograph(f"variant-{name}")

    table.click("section:file")
    table.root.locator('.pn-page-rules [data-act="save:"]').click()
    expect(table.root.locator(".pn-page-rules")).to_contain_text("Salvato")
    assert "'''\n#..~" in (lab.folder / "variante.toml").read_text("utf-8")
    table.click_fast("discard:")
    expect(notice).to_contain_text("Modifiche scartate")
    expect(table.root.locator(".pn-page-rules")).not_to_contain_text("Salvato")
    table.photograph("variant-discarded")
    table.click("forget:")

    # The designer edits the rule, and runs both cells again.
    notebook.edit_cell(0, RULE.format(prize=500))
    notebook.run_all()
    table = notebook.table()
    table.open_page("rules")
    notebook.python(RULE.format(prize=900))
    table.shows(1)
    table.press("timeline.back")
    expect(notice).to_contain_text("codice vecchio")
    table.photograph("variant-older-code")
    table.click("update:")
    expect(notice).to_have_count(0)
    table.click("ask:compare")
    expect(table.root.locator(".pn-verdict").first).to_be_visible()
    earlier = table.root.locator(".pn-before option", has_text=": return money +")
    expect(earlier).to_have_count(2)
    table.root.locator('select[data-set="bot:"]').select_option("random")
    expect(table.root.locator(".pn-caveat")).to_contain_text("hai cambiato il bot")
    expect(table.root.locator(".pn-verdict-plot img")).to_be_visible()
    table.photograph("variant-out-of-date")

    write_rules(small := Rules(board=make_town(4, 3)), lab.folder / "variante.toml")
    table.open_page("town").locator(".pn-town-text textarea").fill("P.~")
    table.open_page("rules")
    table.click("section:file")
    table.root.locator('.pn-page-rules [data-act="download:"]').click()
    expect(table.banner).to_contain_text("La città modificata non è finita")
    table.photograph("variant-refused")
    table.root.locator('.pn-page-rules [data-act="open:"]').click()
    expect(table.banner).to_contain_text("aperta con 3 giocatori")
    table.photograph("variant-for-three")
    expect(table.open_page("town").locator(".pn-town-text textarea")).to_have_value(
        str(small.board)
    )

    notebook.python(CYCLING)
    table.open_page("rules")
    table.click("section:house")
    table.click("house:Bicycles=False")
    table.open_page("game")
    table.press("printform.open")
    expect(table.root.locator(".pn-print")).to_contain_text("Nessuna regola in vigore usa")
    table.photograph("variant-idle-tiles")
    table.press("timeline.back")
    table.open_page("rules")
    table.click("section:all")
    table.click("preset:balanced")
    expect(notice).to_contain_text("mazzo")
    table.photograph("variant-preset")
    table.open_page("game")
    table.root.locator(".pn-print-what select").select_option("Regolamento")
    expect(table.root.locator(".pn-print")).to_contain_text("in una pagina web")
    with table.page.expect_download() as download:
        table.press("printform.download")
    book = download.value.path().read_text("utf-8").lower()
    assert ("biciclett" in book, "taxi" in book) == (False, True)
