"""From a changed rule to a verdict, a report and a game, by clicking in JupyterLab."""

from playwright.sync_api import expect

CELL = """
from pensionati import Game, Table

table = Table(Game(players=2, seed=7), page="rules")
questions = table.questions
questions.bot, questions.typed_games, questions.jobs = "racer", 24, 1
table
"""


def test_one_button_says_whether_a_change_helped(lab):
    notebook = lab.open(CELL)
    page, table = notebook.page, notebook.table()
    table.click("option:one_action_per_turn=True")
    table.at("ask:compare").wait_for()
    table.photograph("verdicts-buttons")
    table.click("ask:compare")
    page.wait_for_function("document.querySelector('.pn-verdict-plot img')?.naturalWidth > 0")
    verdict = table.root.locator(".pn-verdict", has_text="Length in rounds: from")
    expect(verdict).to_contain_text("towards the healthy range")
    expect(table.root.locator('select[data-set="ask:"]')).to_have_value("rounds")
    table.photograph("verdicts-compare")

    with page.expect_download() as download:
        table.root.locator('.pn-page-verdicts [data-act="download:"]').click()
    assert "Did the change help?" in download.value.path().read_text("utf-8")

    verdict.locator("button").click()
    expect(table.root.locator(".pn-board")).to_be_visible()
    assert notebook.python("", "[len(table.games), *map(str, table.errors)]") == [2]
