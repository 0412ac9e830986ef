"""The first notebook and the table, in real JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

from pensionati import Game, read_game
from pensionati.engine.moves import STANDARD_KINDS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
RECORDED = NOTEBOOKS / "data" / "recorded_game.json"
START = "from pensionati import Game, Table\ngame = Game(players=3, seed=4)\n"


def test_a_whole_game_with_every_kind_of_move_by_clicking(lab):
    notebook = lab.open(START + "table = Table(game)\ntable")
    table, twin = notebook.table(), Game(players=3, seed=4)
    moves = [entry.move for entry in read_game(RECORDED).future]
    assert {move.kind for move in moves} == {kind.name for kind in STANDARD_KINDS}
    for move in moves:
        table.make(move, twin)
        table.photograph(f"play-{len(twin.history):02}-{move.kind}")
    expect(table.root.locator(".pn-result")).to_have_text(twin.result.sentence())
    assert notebook.python("", "game.position()") == twin.position()

    table.page.keyboard.press("ArrowLeft")
    table.shows(len(moves) - 1)
    expect(table.told).to_have_text(twin.history[-2].sentence())
    table.page.keyboard.press("Home")
    table.shows(0)
    table.press("timeline.autoplay")
    table.shows(2)
    table.press("timeline.start")
    table.shows(0)

    twin.go_to(twin.start)
    table.make(twin.legal_moves()[-1], twin)
    table.root.locator(".pn-lines select").select_option(index=0)
    table.shows(len(moves))
    assert notebook.python("", "list(map(str, table.errors))") == []
    assert lab.page_errors == []


def test_refusals_views_files_and_other_cells(lab):
    notebook = lab.open(START + "table = Table(game)\ntable", theme="dark")
    table, twin = notebook.table(), Game(players=3, seed=4)

    table.click("tile:14")
    expect(table.at("cell:b3")).to_have_class("pn-spot pn-lit")
    table.click("cell:k11")
    expect(table.message).to_have_text(twin.why_not("walk #14 k11"))
    table.photograph("play-dark-refusal")
    table.page.keyboard.press("Escape")
    expect(table.root.locator(".pn-spot.pn-lit")).to_have_count(0)

    notebook.python("game.play('walk #14 b3')")
    table.shows(1)

    table.root.get_by_text("Players’ view").click()
    expect(table.message).to_contain_text("covered")
    expect(table.root.locator(".pn-money")).to_have_count(0)
    table.photograph("play-dark-covered")
    table.click(f"reveal:{twin.to_move}")
    expect(table.root.locator(".pn-money")).to_have_count(1)

    tab = table.open_page("game")
    with table.page.expect_download() as download:
        tab.locator('[data-act="download:"]').first.click()
    assert str(read_game(download.value.path()).entry.move) == "walk #14 b3"
    table.press("gamepage.new")
    table.shows(0)
    with table.page.expect_file_chooser() as chooser:
        tab.locator('[data-act="upload:"]').click()
    chooser.value.set_files(RECORDED)
    expect(table.count).to_have_text(f"0 / {len(read_game(RECORDED).future)}")

    tab.locator(".pn-seed input").fill("seven")
    table.press("gamepage.new")
    expect(table.banner).to_contain_text("whole number")
    table.photograph("play-dark-banner")


def test_running_the_cell_again_leaks_no_widgets(lab):
    notebook = lab.open(START + "Table(game)")

    def widgets():
        notebook.table().open_page("game")
        return notebook.python("import ipywidgets", "len(ipywidgets.widgets.widget._instances)")

    first = widgets()
    notebook.run_cell(0)
    assert widgets() == first
