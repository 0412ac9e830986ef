"""Playing with no pointer, and sharing the keyboard with JupyterLab."""

import nbformat
from playwright.sync_api import expect

from pensionati import Game, read_game
from pensionati.engine.moves import STANDARD_KINDS
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import gather
from pensionati.widgets.table.picking import picks_of
from tests.browser.driver import TableOnPage
from tests.browser.test_play import RECORDED, START

CELLS = "jupyterapp.shell.currentWidget.content.model.toJSON().cells"
WHERE = """act => {
    const centre = (node) => {
        const box = node.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const now = document.activeElement;
    const goal = now.closest(".pn-table").querySelector(`button[data-act="${act}"]`);
    const [[x, y], [u, v]] = [centre(now), centre(goal)];
    const onBoard = [now, goal].map((node) => node.matches(".pn-spot"));
    return { at: now.dataset.act, right: u - x, down: v - y, onBoard };
}"""


def reach(table, act):
    """Bring the focus to a control as a person would, by looking. Gives the number of keys."""
    visited = set()
    for presses in range(25):
        seen = table.page.evaluate(WHERE, act)
        if seen.get("at") == act:
            return presses
        if seen["onBoard"][0] != seen["onBoard"][1]:
            key = "Tab" if seen["onBoard"][0] else "Shift+Tab"
        elif not seen["onBoard"][0]:
            key = "ArrowRight"
        elif abs(seen["down"]) < 4:
            key = "ArrowRight" if seen["right"] > 0 else "ArrowLeft"
        else:
            keys = ("ArrowDown", "ArrowRight") if seen["down"] > 0 else ("ArrowUp", "ArrowLeft")
            key = keys[seen["at"] in visited]
        visited.add(seen.get("at"))
        table.page.keyboard.press(key)
    raise AssertionError(f"The keys do not lead to {act}.")


def make_by_keys(table, move, game):
    """Play a move at the table and in its twin. Gives the most keys that any part took."""
    position, keyboard, most = game.entry.position, table.page.keyboard, 0
    picks = picks_of(position, move) or (f"move:{move}",)
    for act in picks:
        expect(table.root.locator(":is(.pn-hand-panel, .pn-spots) :focus-visible")).to_have_count(1)
        if act.startswith("tile:"):
            keyboard.press(str(position.hands[game.to_move].index(int(act[5:])) + 1))
        else:
            most = max(most, reach(table, act))
            table.photograph(f"keys-{len(game.history):02}-{move.kind}")
            keyboard.press("Enter")
        if act != picks[-1]:
            picked = f'.pn-picked[data-act="{act}"], [data-name="picked:{act}"]'
            table.root.locator(picked).wait_for()
            settle(table)
    game.play(move)
    table.shows(len(game.history))
    return most


def settle(table):
    """Wait until the page has all that the kernel drew, which is the board and then the hand."""
    table.page.evaluate(
        """async () => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            await kernel.requestExecute({ code: "table.guard(int)()", silent: true }).done;
            await new Promise(requestAnimationFrame);
        }"""
    )


def test_a_whole_game_with_every_kind_of_move_by_keys(lab):
    notebook = lab.open(START + "table = Table(game)\ntable", theme="dark")
    table, twin, keyboard = notebook.table(), Game(players=3, seed=4), notebook.page.keyboard
    moves = [entry.move for entry in read_game(RECORDED).future]
    assert {move.kind for move in moves} == {kind.name for kind in STANDARD_KINDS}

    notebook.page.locator(".jp-Cell").first.focus()
    for _ in range(15):
        keyboard.press("Tab")
        if table.root.evaluate("el => el === document.activeElement"):
            break
    table.photograph("keys-arrived")
    keyboard.press("Enter")
    tile = table.root.locator(".pn-hand button").first
    expect(tile).to_be_focused()
    expect(tile).to_have_css("outline-style", "solid")
    table.photograph("keys-tile")
    assert max(make_by_keys(table, move, twin) for move in moves) <= 12
    assert notebook.python("", "game.position()") == twin.position()

    expect(table.root).to_be_focused()
    keyboard.press("Home")
    table.shows(0)
    twin.go_to(twin.start)
    keyboard.press("1")
    expect(table.root.locator(".pn-spot:focus")).to_have_count(1)
    keyboard.press("Escape")
    expect(tile).to_be_focused()

    table.at("hint:").press("Enter")
    expect(table.root.locator(".pn-hint").first).to_be_focused()
    keyboard.press("Escape")
    expect(tile).to_be_focused()

    notebook.python("table.view = 'players'")
    for move in moves[:4]:
        reveal = table.at(f"reveal:{twin.to_move}")
        if reveal.count():
            expect(table.root).to_be_focused()
            keyboard.press("Enter")
            expect(reveal).to_be_focused()
            keyboard.press("Enter")
            expect(tile).to_be_attached()
        make_by_keys(table, move, twin)
        settle(table)
    assert lab.page_errors == []


def test_plain_keys_stay_in_every_panel_and_shortcuts_reach_jupyterlab(lab):
    notebook = lab.open(
        START + "game.play('walk #14 b3')\nTable(game)",
        "from pensionati import DeckEditor, Playtest, School\nPlaytest(jobs=1)",
        "DeckEditor()",
        "School()",
    )
    page, table = notebook.page, notebook.table()
    path = lab.folder / page.evaluate("jupyterapp.shell.currentWidget.context.path")
    cells = f"{CELLS}.map((cell) => [cell.cell_type, cell.source])"
    before = page.evaluate(cells)

    def is_polite(control, name):
        control.focus()
        for key in ("m", "d", "d", "x", "a", "ArrowUp", "ArrowDown"):
            page.keyboard.press(key)
        assert page.evaluate(cells) == before, name
        assert page.evaluate("!!document.activeElement.closest('.pn-panel')"), name
        page.evaluate("n => jupyterapp.shell.currentWidget.model.setMetadata('mark', n)", name)
        notebook.save_by_keys()
        assert nbformat.read(path, 4).metadata.mark == name

    table.root.locator(".pn-hand button").first.click()
    expect(table.root).to_be_focused()
    is_polite(table.root, "table")
    handle = table.root.locator(".noUi-handle")
    handle.focus()
    page.keyboard.press("ArrowLeft")
    table.shows(0)
    is_polite(handle, "timeline")

    rules = table.open_page("rules")
    slider = rules.locator('[data-set="option:hand_size"]')
    slider.focus()
    page.keyboard.press("ArrowLeft")
    expect(rules.locator('.pn-altered[data-option="hand_size"] output')).to_have_text("4")
    expect(slider).to_be_focused()
    is_polite(slider, "slider")
    switch = rules.get_by_role("switch").first
    state = switch.get_attribute("aria-checked")
    switch.press("Space")
    expect(switch).not_to_have_attribute("aria-checked", state)
    expect(switch).to_be_focused()

    bonus = rules.locator('[data-set="option:arrival_bonus"]')
    bonus.fill("25")
    notebook.python("game.change_rules(hand_size=3)")
    expect(rules.locator('[data-option="hand_size"] output')).to_have_text("3")
    expect(bonus).to_have_value("25")
    expect(bonus).to_be_focused()

    tab = table.open_page("game")
    is_polite(tab.locator(".pn-players-count select"), "menu")
    is_polite(tab.locator(".pn-seed input"), "field")
    expect(tab.locator(".pn-seed input")).to_have_value("mddxa")
    tab.get_by_text("Italiano").press("Enter")
    expect(table.at("page:game")).to_have_text("Partita")
    expect(table.root).to_be_focused()

    playtest = page.locator(".pn-playtest")
    is_polite(playtest.locator(".pn-playtest-bot select").first, "playtest")
    playtest.locator(".pn-playtest-start").press("Enter")
    expect(playtest.locator(".pn-playtest-stop")).to_be_focused()
    page.keyboard.press("Enter")
    expect(playtest.locator(".pn-playtest-start")).to_be_focused()
    is_polite(page.locator(".pn-deck-editor button").first, "deck")
    is_polite(page.locator(".pn-school .pn-step").first, "school")

    classroom = TableOnPage(page.locator(".pn-classroom"))
    classroom.root.focus()
    lesson = gather(None)[0]
    for move in lesson.solution:
        tile, cell = picks_of(Attempt(lesson).game.entry.position, move)
        classroom.at(tile).press("Enter")
        expect(classroom.root.locator(".pn-spot:focus")).to_have_count(1)
        reach(classroom, cell)
        page.keyboard.press("Enter")
    expect(classroom.at("lesson:next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(classroom.root.locator(".pn-kicker")).to_contain_text("Lesson 2")
    expect(classroom.root.locator(".pn-hand :focus")).to_have_count(1)

    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Cell")).to_have_count(len(before) + 1)
    assert lab.page_errors == []
