"""The rulebook in a browser, and both exports from the table's Game tab."""

from playwright.sync_api import expect

from pensionati import rulebook
from tests.browser.driver import WINDOW
from tests.publish.scenes import NAME, TONIGHT
from tests.publish.sheets import MM, read

CELL = """
from pensionati import Game, Rules, Table
table = Table(Game(Rules(hand_size=4), players=6, seed=7))
table
"""


def overflows(page):
    return page.evaluate(
        "el => [el.scrollWidth > el.clientWidth, el.scrollHeight > el.clientHeight]"
    )


def test_the_game_tab_downloads_a_rulebook_and_a_kit(lab):
    notebook = lab.open(CELL)
    table = notebook.table()
    table.open_page("game")
    table.photograph("print-menu")
    table.press("printform.open")
    table.root.locator(".pn-print-name input").fill("Venerdì")
    table.root.locator(".pn-print-paper select").select_option("Letter")
    table.root.locator(".pn-print-right input").fill("1.5")
    with table.page.expect_download() as download:
        table.press("printform.download")
    sheets = read(download.value.path())
    assert round(sheets[0].width / MM) == 612
    said = sheets[1].text
    assert "Venerdì" in said
    assert "offset=(1.5, 0)" in said
    table.photograph("print-form")

    table.press("printform.back")
    table.root.get_by_role("button", name="Italiano").click()
    table.page.emulate_media(color_scheme="dark")
    expect(table.root.locator(".pn-printform-open")).to_have_text("Stampa…")
    table.photograph("print-menu-it")
    page = table.root.locator(".pn-page-game")
    assert overflows(page) == [False, False]
    table.press("printform.open")
    table.photograph("print-form-kit-it")
    assert overflows(page) == [False, False]
    table.root.locator(".pn-print-what select").select_option("Regolamento")
    expect(page).to_contain_text("in una pagina web")
    with table.page.expect_download() as download:
        table.press("printform.download")
    assert download.value.suggested_filename == "regolamento.html"
    assert "una mano di 4 tessere" in download.value.path().read_text("utf-8")
    expect(page).to_contain_text("Scaricato regolamento.html")
    table.photograph("print-form-it")
    assert overflows(page) == [False, False]
    assert notebook.python("", "[str(error) for error in table.errors]") == []


def test_the_rulebook_needs_no_network_fits_a_phone_and_prints(browser, tmp_path):
    path = rulebook(TONIGHT, tmp_path / "rules.html", lang="it", name=NAME).path
    asked = []
    with browser.new_context(viewport=WINDOW, offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        sizes = page.locator("use").evaluate_all("all => all.map(use => use.getBBox().width)")
        assert len(sizes) > 100
        assert min(sizes) > 0
        page.set_viewport_size({"width": 380, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        page.pdf(path=tmp_path / "rules.pdf", format="A4")
    assert asked == [path.as_uri()]
    sheets = read(tmp_path / "rules.pdf")
    assert 4 <= len(sheets) <= 9
    assert NAME[:40].replace(" ", "") in sheets[-1].text
