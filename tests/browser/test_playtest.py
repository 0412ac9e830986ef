"""The playtest panel in JupyterLab, with real workers."""

import re

from playwright.sync_api import expect

from pensionati import read_study

CELL = """
from pensionati import Playtest, Rules, bots

def mine(view, rng):
    return bots.racer(view, rng)

panel = Playtest(Rules(max_rounds=12), bots=[mine, "racer", "random"], games=200_000, jobs=2)
panel
"""


def test_games_fill_in_replay_with_a_click_and_outlast_stop(lab):
    notebook = lab.open(CELL)
    page, table = notebook.page, notebook.table()
    status = page.locator(".pn-playtest-status")
    page.locator(".pn-playtest-start").click()
    page.wait_for_function("document.querySelector('.pn-playtest-plots img').naturalWidth > 0")
    expect(status).to_contain_text(re.compile(r"[1-9]\d+ of 200000 games"))
    table.photograph("playtest-running")

    table.open_page("rules")
    table.click("option:may_pass=True")
    table.open_page("playtest")
    shown = table.root.locator(".pn-page-playtest .pn-keys")
    # Games are still coming in, and the page can shift by a row between aiming and clicking.
    table.click("game:3")
    try:
        expect(shown).to_contain_text("Game 3", timeout=5000)
    except AssertionError:
        table.click("game:3")
    expect(table.root.locator(".pn-waiting")).to_contain_text("Not yet in play")
    expect(shown).to_contain_text("Game 3")
    page.keyboard.press("ArrowRight")
    table.shows(1)
    assert notebook.python("", "[panel.running, panel.table.game.seed]") == [
        True,
        notebook.python("", "panel.study.replay(3).seed"),
    ]
    table.photograph("playtest-replay")

    page.locator(".pn-playtest-stop").click()
    expect(status).to_contain_text("Stopped after")
    kept = int(re.search(r"after (\d+)", status.inner_text())[1])
    expect(page.locator(".pn-playtest-pager")).to_contain_text(f"{kept} games")
    with page.expect_download() as download:
        page.locator('.pn-playtest > .pn-row [data-act="download:"]').click()
    assert len(read_study(download.value.path())) == kept >= 10
    assert notebook.python("", "[*map(str, panel.errors + panel.table.errors)]") == []

    page.locator('.pn-playtest > .pn-row [data-act="open:"]').click()
    expect(page.locator(".pn-banner")).to_be_in_viewport(ratio=1)
    table.photograph("playtest-message")
    page.locator(".pn-playtest-start").click()
    expect(page.locator(".pn-playtest-stop")).to_be_visible()
    assert notebook.python("", "panel.study.rules.may_pass")
