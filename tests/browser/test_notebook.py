"""Panels in a notebook: Run All, restarts, closing, and where their messages appear."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.driver import TableOnPage
from tests.browser.test_play import NOTEBOOKS, RECORDED, START

PANELS = ("Table()", "Playtest(jobs=1)", "DeckEditor()", "School(lang='it')")
IMPORTS = "from pensionati import DeckEditor, Playtest, School, Table\n"
TYPO = """from pensionati import Game, HouseRule, Rules, Table
class Late(HouseRule):
    def why_not_move(self, position, move):
        return position.rond > 3 and "Too late."
"""
NOTEBOOK = "jupyterapp.shell.currentWidget"
ICONS = """[...document.querySelectorAll(".jupyter-widgets-disconnected")]
    .filter((el) => getComputedStyle(el, "::before").display !== "none").length"""


def photograph(page, name):
    TableOnPage.photograph(SimpleNamespace(page=page), f"notebook-{name}")


def test_run_all_ends_at_the_first_table_and_other_runs_do_not(lab):
    (lab.folder / "data").mkdir(exist_ok=True)
    (lab.folder / "data" / RECORDED.name).write_bytes(RECORDED.read_bytes())
    notebook = lab.open(notebook=NOTEBOOKS / "01_play.ipynb")
    page = notebook.page
    first = page.locator(".jp-Cell").nth(1).locator(".pn-table:not(.pn-stopped)")

    def shows_the_table(name):
        expect(first.locator(".pn-town[src]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".pn-table .pn-town[src]")).to_have_count(2)
        expect(first).to_be_in_viewport(ratio=1)
        expect(first.locator(".pn-count")).to_be_in_viewport(ratio=1)
        assert first.evaluate("el => el.scrollWidth <= el.clientWidth")
        photograph(page, name)

    expect(page.locator("#filebrowser")).to_be_visible()
    shows_the_table("run-all")
    expect(first).to_be_focused()
    notebook.run_all()
    shows_the_table("run-all-again")
    for command in ("runmenu:restart-and-run-all", "notebook:restart-run-all"):
        page.keyboard.press("Shift")
        page.evaluate(f"{NOTEBOOK}.content.scrollToItem(9)")
        page.evaluate("name => { window.ran = jupyterapp.commands.execute(name) }", command)
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.evaluate("ran.then(() => null)")
        shows_the_table(command.replace(":", "-"))

    page.keyboard.press("Shift")
    notebook.run_cell(1)
    expect(first.locator(".pn-town[src]")).to_be_attached()
    page.wait_for_timeout(500)  # A person's pause, which is what tells them from Run All.
    page.evaluate(f"{NOTEBOOK}.content.scrollToItem(9)")
    notebook.run_cell(10)
    notebook.python("")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(first).not_to_be_in_viewport()
    assert lab.page_errors == []


def test_panels_say_when_they_are_closed_or_their_kernel_is_gone(lab):
    notebook = lab.open(*(f"{IMPORTS}panel = {panel}\npanel" for panel in PANELS), "panel")
    page = notebook.page
    notes = page.locator(".pn-note-for-panel:visible")
    stopped = page.locator(".pn-stopped-notice")
    expect(page.locator(".pn-town[src]")).to_have_count(4)
    expect(notes).to_have_count(0)

    notebook.python("panel.close()")
    expect(notes).to_have_text(
        ["Questo pannello è chiuso. Esegui la cella che lo ha creato per aprirne uno nuovo."] * 2
    )
    photograph(page, "closed")
    notebook.run_cell(4)
    expect(page.locator(".jp-OutputArea").nth(4)).to_contain_text("è chiuso")
    notebook.run_cell(3)
    expect(page.locator(".pn-school .pn-town[src]")).to_be_attached()

    notebook.restart_kernel()
    expect(stopped).to_contain_text(["Run the cell again"] * 3 + ["Esegui di nuovo"])
    assert page.evaluate(ICONS) == 0
    page.locator(".pn-playtest").evaluate("el => el.scrollIntoView()")
    expect(stopped.nth(1)).to_be_in_viewport(ratio=1)
    photograph(page, "restarted")

    notebook.command("docmanager:save")
    page.reload()
    expect(notes).to_contain_text(["Run the cell again"] * 3 + ["Esegui di nuovo"])
    expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)
    photograph(page, "reopened")

    notebook.run_cell(0)
    notebook.table()
    expect(notes).to_have_count(3)
    notebook.command("docmanager:save")
    page.reload()
    table = notebook.table()
    table.root.locator(".pn-hand button").first.click()
    expect(table.at("cancel:")).to_be_visible()
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    expect(stopped).to_have_count(1)

    page.evaluate(f"{NOTEBOOK}.sessionContext.changeKernel({{ name: 'python3' }}).then(() => null)")
    notebook.run_cell(0)
    notebook.table()
    expect(stopped).to_have_count(0)
    crash = f"code => void {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code }})"
    page.evaluate(crash, "import os; os._exit(1)")
    expect(stopped).to_have_count(1)


def test_a_message_is_in_view_moves_nothing_and_uses_the_label(lab):
    notebook = lab.open(
        IMPORTS + "panel = Playtest(bots=['racer'] * 2, games=2, jobs=1, lang='it')\n"
        "panel.start()\npanel.wait()\npanel",
        START + "table = Table(game, page='rules')\ntable",
    )
    page = notebook.page
    playtest = page.locator(".pn-playtest")
    banner = playtest.locator(".pn-banner")
    playtest.locator(".pn-playtest-count input").fill("0")
    playtest.locator(".pn-playtest-start").click()
    expect(banner).to_contain_text("«Partite»: serve un numero intero")
    expect(banner).to_be_in_viewport(ratio=1)
    photograph(page, "banner-start")

    playtest.locator(".pn-file-name input").first.fill("nowhere.study")
    playtest.locator(".pn-files").first.get_by_role("button", name="Apri").first.click()
    expect(banner).to_contain_text("nowhere.study")
    expect(banner).to_be_in_viewport(ratio=1)
    photograph(page, "banner-file")
    playtest.evaluate("el => el.scrollIntoView()")
    expect(banner).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(banner).to_have_count(0)

    table = notebook.table(1)
    bonus = table.root.locator('[data-set="option:arrival_bonus"]')
    bonus.fill("-5")
    board = table.root.locator(".pn-board").bounding_box()
    bonus.press("Enter")
    expect(table.banner).to_contain_text("“Arrival bonus” must be")
    expect(table.banner).to_be_in_viewport(ratio=1)
    assert table.root.locator(".pn-board").bounding_box() == board
    photograph(page, "banner-rule")

    notebook.python(
        "from pensionati.words import as_text, warn\n"
        "code = '-    return 1\\n+    return 2\\n     pass\\n' * 100\n"
        "table.guard(warn)(as_text('The code has changed.'), code)"
    )
    expect(table.banner.locator("ins")).to_have_count(100)
    expect(table.banner).to_be_in_viewport(ratio=1)
    assert table.root.locator(".pn-board").bounding_box() == board
    photograph(page, "banner-details")
    assert lab.page_errors == []


def test_a_typo_in_a_rule_is_told_once_and_the_rule_can_be_switched_off(lab):
    notebook = lab.open(TYPO, "Table(Game(Rules(house_rules=[Late()])))")
    table = notebook.table()
    expect(table.banner).to_contain_text("position.rond")
    expect(table.root.locator(".pn-hand .pn-card")).to_have_count(5)
    log = notebook.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').inner_text()
    assert (log.count("Traceback"), log.count("File ")) == (1, 1)
    table.photograph("notebook-typo")
    table.open_page("rules").locator('[data-act="house:Late=False"]').click()
    table.shows(1)
    expect(table.banner).to_have_count(0)

    notebook.python(
        "from pensionati.words import as_text, warn\n"
        "_.guard(lambda: [warn(as_text(f'File {n} has changed.'), f'-{n}\\n+0') for n in (1, 2)])()"
    )
    expect(table.banner.locator(".pn-messages > div")).to_have_count(2)
    table.photograph("notebook-warnings")
