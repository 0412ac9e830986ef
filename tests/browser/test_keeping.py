"""Work outlives its cell and its kernel in JupyterLab, and a saved game opens as it was left."""

import random
import re

from playwright.sync_api import expect

from pensionati import Game, read_game

IMPORTS = "from pensionati import *"


def play(table, twin, count):
    rng = random.Random(count)
    for _ in range(count):
        table.make(rng.choice([m for m in twin.legal_moves() if m.kind in ("push", "end")]), twin)


def restore(offer):
    offer.locator('> [data-act^="restore:"]').click()


def test_work_comes_back_after_a_rerun_run_all_and_a_restart(lab):
    notebook = lab.open(
        IMPORTS, "table = Table(Game(seed=7))\ntable", "editor = DeckEditor(lang='it')\neditor"
    )
    page, twin = notebook.page, Game(seed=7)
    editor = page.locator(".pn-deck-editor")
    editor.locator('[data-act="tile:1"]').click()
    editor.locator('[data-act="remove:"]').click()
    expect(editor.locator('[data-act="tile:1"]')).to_have_count(0)
    table = notebook.table()
    height = table.root.bounding_box()["height"]
    play(table, twin, 2)

    notebook.run_cell(1)
    offer = page.locator(".pn-table .pn-offer")
    expect(offer).to_contain_text(re.compile(r"\d\d:\d\d: 4-player game, 2 moves"))
    table = notebook.table()
    # The table is no taller for the offer, even beside a long sentence.
    notebook.python("table.timeline.told.show('A sentence about a move. ' * 6)")
    expect(table.root.locator(".pn-told-row")).to_contain_text("A sentence")
    table.photograph("keeping-offer")
    assert table.root.bounding_box()["height"] <= height
    restore(offer)
    table.shows(2)
    play(table, twin, 1)

    for _ in range(2):
        notebook.run_all()
    table = notebook.table()
    expect(offer).to_contain_text("3 moves")
    table.click("decline:")
    expect(offer).not_to_contain_text("3 moves")
    table.click("earlier:")
    row = offer.locator(".pn-offer-rows button", has_text="this cell").first
    expect(row).to_contain_text("3 moves")
    table.photograph("keeping-list")
    row.click()
    table.shows(3)

    # Only the kernel's exit can have written this last move.
    notebook.python("table.autosave.flush(); table.cancel('autosave'); table.autosave.delay = 999")
    play(table, twin, 1)
    notebook.restart_kernel()
    notebook.run_all()
    table = notebook.table()
    expect(offer).to_contain_text("4 moves")
    table.open_page("deck")  # It covers the timeline, where the offer stands.
    expect(offer).to_be_visible()
    table.open_page("players")
    restore(offer)
    table.shows(4)
    assert notebook.python("", "table.game.position()") == twin.position()
    expect(editor.locator(".pn-offer")).to_contain_text("mazzo modificato")
    editor.scroll_into_view_if_needed()
    table.photograph("keeping-deck")
    restore(editor.locator(".pn-offer"))
    expect(editor.locator('[data-act="tile:1"]')).to_have_count(0)
    assert notebook.python("", "[*map(str, table.errors + editor.errors)]") == []


def test_a_game_is_saved_with_its_seats_and_a_double_click_replaces_nothing(lab):
    notebook = lab.open(
        f"{IMPORTS}\ndef mine(view, rng):\n    return bots.racer(view, rng)\n"
        "game = Game(seed=7)\nTable(game, view='players', bots={game.players[-1]: mine})",
        "other = Table(Game(seed=7), bots={game.players[-2]: 'random'}, lang='it')",
    )
    file = lab.folder / "kept.json"
    file.write_text("precious")
    table, twin = notebook.table(), Game(seed=7)
    tab = table.open_page("game")
    tab.locator(".pn-file-name input").fill(file.name)
    tab.locator(".pn-file-name input").press("Tab")
    table.click_fast("save:", between=table.at("replace:").wait_for)
    notebook.python("")
    expect(tab).to_contain_text("already there")
    assert file.read_text("utf-8") == "precious"
    table.click("replace:")
    expect(tab).to_contain_text("Saved as")
    assert read_game(file).seating.view == "players"
    table.click(f"reveal:{twin.to_move}")
    play(table, twin, 1)
    expect(tab).not_to_contain_text("Saved as")

    notebook.edit_cell(0, "other")
    notebook.run_cell(0)
    expect(notebook.page.locator(".pn-table")).to_contain_text("Partita")
    table = notebook.table()
    table.open_page("game")
    with notebook.page.expect_file_chooser() as chooser:
        table.click("upload:")
    chooser.value.set_files(file)
    expect(table.banner).to_contain_text("mine")
    expect(table.banner).to_be_in_viewport()
    expect(table.at(f"reveal:{twin.players[0]}")).to_be_visible()
    table.photograph("keeping-opened")
    assert notebook.python("", "[other.view, other.seats.names]") == ["players", {}]
