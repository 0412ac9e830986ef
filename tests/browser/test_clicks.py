"""Double clicks, quick clicks and taps, with a real mouse and finger in JupyterLab."""

from contextlib import contextmanager

from playwright.sync_api import expect

from pensionati import read_game
from tests.browser.driver import TableOnPage

ECHO = """
import ipywidgets as ui
echo = ui.Button(description="0").add_class("echo")
echo.on_click(lambda _: setattr(echo, "description", str(int(echo.description) + 1)))
"""
TABLE = """
from pensionati import Game, Rules, Table

def deal(*moves, view="designer", layers=(), page="players", blue="c1", **options):
    game = Game(Rules(**options), players=2, seed=1)
    street = {"d1": 2, "d2": 14, "d3": 15, "c4": 16, "h5": 12}
    pawns, hands = {"red": "c2", "blue": blue}, {"red": [1, 7, 9], "blue": [3, 4, 5]}
    game.stage(to_move="red", pawns=pawns, street=street, hands=hands)
    with panel.transaction():
        panel.show(game)
        panel.play(*moves)
        panel.view, panel.layers.on = view, set(layers)
        panel.tabs.choose(page)

panel = Table()
deal()
"""
HOLD_MESSAGES = """() => {
    const send = WebSocket.prototype.send;
    const held = [];
    WebSocket.prototype.send = function (data) { held.push([this, data]); };
    window.letGo = () => {
        WebSocket.prototype.send = send;
        held.forEach(([socket, data]) => socket.send(data));
    };
}"""
BEFORE, AFTER, IMPATIENT = "before the answer", "after the answer", "two clicks with no answer"
SPEEDS = (BEFORE, 100, AFTER, IMPATIENT)


class EchoNotebook:
    """A notebook whose cell shows ``panel``, with a way to know that every click has arrived."""

    def __init__(self, lab, cell, **options):
        self.notebook = lab.open(f"{ECHO}{cell}\nui.VBox([panel, echo])", **options)
        self.page, self.python = self.notebook.page, self.notebook.python
        self.table = self.notebook.table()

    def settle(self):
        """Widgets' messages keep their order, so the echo follows all that went before it."""
        echo = self.page.locator(".echo")
        count = int(echo.text_content())
        echo.evaluate("el => el.click()")
        expect(echo).to_have_text(str(count + 1))

    def run(self, code):
        self.python(code)
        self.settle()

    @contextmanager
    def no_answer(self):
        """The kernel hears nothing until the block ends, as when it is busy or far away."""
        self.page.evaluate(HOLD_MESSAGES)
        yield
        self.page.evaluate("letGo()")
        self.settle()

    def twice(self, target, speed, **where):
        """Click twice: so many milliseconds apart, or on either side of the kernel's answer."""
        click = self.table.click_fast
        if speed == BEFORE:
            with self.no_answer():
                click(target, **where)
        elif speed == IMPATIENT:
            with self.no_answer():
                click(target, times=1, **where)
                click(target, times=1, **where)
        elif speed == AFTER:
            click(target, between=self.settle, **where)
        else:
            click(target, gap=speed, **where)
        self.settle()

    def moves(self):
        return self.python("", "[str(entry.move) for entry in panel.game.history if entry.move]")


def test_a_double_click_at_the_table_is_one_click(lab):
    notebook = EchoNotebook(lab, TABLE)
    table = notebook.table
    for speed in SPEEDS:
        notebook.run("deal(view='players', tiles_per_turn=1); panel.act('reveal', 'red')")
        notebook.run("panel.play()")
        table.click("hint:")
        notebook.twice(table.root.locator(".pn-hint").first, speed)
        assert len(notebook.moves()) == 1, speed
        expect(table.banner).to_have_count(0)

        notebook.run("deal('walk #1 c3', view='players')")
        table.click("reveal:red")
        # Its lower edge is where "Show my hand" comes up.
        notebook.twice("move:end", speed, position={"x": 40, "y": 23})
        assert notebook.moves() == ["walk #1 c3", "end"], speed
        expect(table.message).to_contain_text("Pass the screen to Blue")

        notebook.run("deal(layers=['reach'], blue='c2', tiles_per_turn=1)")
        notebook.twice("cell:c3", speed)
        assert len(notebook.moves()) == 1, speed
        assert notebook.python("", "'c3' in __import__('pensionati').reach(panel.game)")

        notebook.run("deal()")
        notebook.twice("tile:1", speed)
        expect(table.root.locator(".pn-hand .pn-picked")).to_have_count(1)

        saved = lab.folder / "game.json"
        saved.write_text("precious")
        notebook.run("deal(page='game')")
        notebook.twice("save:", speed)
        assert saved.read_text("utf-8") == "precious", speed
        table.root.get_by_role("button", name="Replace").click()
        notebook.settle()
        assert read_game(saved).seed == 1

        games = notebook.python("", "len(panel.games)")
        notebook.twice(table.root.locator(".pn-gamepage-new"), speed)
        assert notebook.python("", "len(panel.games)") == games + 1, speed
    assert notebook.python("", "list(map(str, panel.errors))") == []
    assert lab.page_errors == []


def test_quick_honest_clicks_all_count(lab):
    notebook = EchoNotebook(lab, TABLE)
    table = notebook.table
    with notebook.no_answer():
        for act in ("tile:1", "cell:c3", "page:moves"):
            table.click(act)
    assert notebook.moves() == ["walk #1 c3"]
    expect(table.root.locator(".pn-page-moves")).to_be_visible()

    # A click that was made for one position is not played in the next.
    with notebook.no_answer():
        for act in ("tile:7", "lane:d1 down", "tile:9", "lane:h1 down", "move:end"):
            table.click(act)
    assert notebook.moves() == ["walk #1 c3", "push #7 d1 down"]
    expect(table.banner).to_have_count(0)

    # Nor is one whose button went down before the position changed.
    notebook.run("deal(layers=['reach'], blue='c2', tiles_per_turn=1)")
    table.at("cell:c3").hover()
    table.page.mouse.down()
    notebook.run("panel.play('walk #1 c1')")
    table.page.mouse.up()
    notebook.settle()
    assert notebook.moves() == ["walk #1 c1"]

    notebook.run("for _ in range(11): panel.play(panel.game.legal_moves()[-1])")
    back = table.root.locator(".pn-timeline-back")
    with notebook.no_answer():
        table.click_fast(back, times=5)
    table.shows(8)
    table.click_fast(back, times=5, between=notebook.settle)
    table.shows(3)

    town = table.open_page("town")
    wider = town.locator('[data-repeat="size:width+"]')
    with notebook.no_answer():
        table.click_fast(wider, times=3)
    table.click_fast(wider, times=2, between=notebook.settle)
    expect(
        town.locator(".pn-stepper", has=table.page.locator('[data-repeat="size:width+"]'))
    ).to_contain_text("16")
    with notebook.no_answer():
        for count, cell in enumerate(("a1", "b1", "c1"), 1):
            table.at(f"cell:{cell}").hover()
            table.page.mouse.down(click_count=count)
            table.page.mouse.up(click_count=count)
    text = town.locator(".pn-town-text textarea")
    assert text.input_value().replace(" ", "").startswith("###")

    text.dblclick(position={"x": 12, "y": 12})
    assert text.evaluate("el => el.selectionEnd > el.selectionStart")
    assert lab.page_errors == []


def test_a_double_click_on_next_skips_no_lesson(lab):
    notebook = EchoNotebook(lab, "from pensionati import School\npanel = School()")
    classroom = TableOnPage(notebook.page.locator(".pn-classroom"))
    for speed in SPEEDS:
        notebook.run(
            "panel.go_to('lessons', 1)\n"
            "panel.classroom.play(*panel.classroom.attempt.lesson.solution)"
        )
        before = notebook.python("", "panel.classroom.clicks")
        notebook.twice("lesson:next", speed)
        expect(classroom.root.locator(".pn-kicker")).to_contain_text("Lesson 2 ")
        assert notebook.python("", "panel.classroom.clicks") == before + 1, speed


def test_a_double_click_in_the_other_panels_is_one_click(lab):
    cell = (
        "from pensionati import DeckEditor, Playtest\n"
        "playtest, editor = Playtest(bots=['random'] * 2, games=100_000, jobs=1), DeckEditor()\n"
        "panel = ui.VBox([playtest, editor])"
    )
    notebook = EchoNotebook(lab, cell)
    start, stop = (notebook.page.locator(f".pn-playtest-{name}") for name in ("start", "stop"))
    for speed in (BEFORE, AFTER, IMPATIENT):
        before = notebook.python("", "playtest.clicks")
        notebook.twice(start, speed)
        assert notebook.python("", "[playtest.running, playtest.clicks]") == [True, before + 1], (
            speed
        )
        stop.click()
        expect(start).to_be_visible()

    editor = notebook.page.locator(".pn-panel").last
    editor.scroll_into_view_if_needed()
    editor.locator('[data-act^="tile:"]').first.click()
    for speed in (BEFORE, AFTER, IMPATIENT):
        notebook.settle()
        before = notebook.python("", "editor.clicks")
        notebook.twice(editor.locator('[data-act="copy:"]'), speed)
        assert notebook.python("", "editor.clicks") == before + 1, speed


def test_a_finger_previews_with_one_tap_and_plays_with_the_next(lab):
    notebook = EchoNotebook(
        lab, TABLE + "deal(layers=['preview', 'reach'], page='paths')", touch=True
    )
    table = notebook.table

    def tap(act, times=1):
        box = table.at(act).bounding_box()
        table.page.wait_for_timeout(400)  # Any sooner would be the second half of a double tap.
        with notebook.no_answer():
            for _ in range(times):
                table.page.touchscreen.tap(
                    box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                )

    tap("tile:7")
    tap("lane:h1 down")
    tap("lane:d1 down", times=2)
    expect(table.message).to_contain_text("Tap the same place again")
    expect(table.root.locator(".pn-tip")).to_contain_text("Red gains")
    expect(table.root.locator(".pn-page-paths")).to_contain_text("Opens to these players")
    table.photograph("clicks-touch-preview")
    assert notebook.moves() == []
    tap("lane:d1 down")
    assert notebook.moves() == ["push #7 d1 down"]

    tap("cell:e2")
    expect(table.root.locator(".pn-page-paths")).to_contain_text("The way there")
    assert len(notebook.moves()) == 1
    tap("cell:e2")
    assert len(notebook.moves()) == 2

    tap("hint:")
    hint = table.root.locator(".pn-hint").first.get_attribute("data-act")
    tap(hint)
    expect(table.root.locator(".pn-tap-again")).to_be_in_viewport()
    table.photograph("clicks-touch-hint")
    tap(hint)
    assert notebook.moves()[2:] == [hint.removeprefix("move:")]


def test_a_victim_sees_the_loss_before_the_screen_is_passed(lab):
    mugging = """
game = Game(players=3, seed=4)
mug = next(tile.id for tile in game.rules.deck if tile.action == "mug")
street = {"d2": next(t.id for t in game.rules.deck if t.colour == "red" and t.id != mug)}
game.stage(to_move="red", pawns={"red": "e2", "blue": "c2"}, street=street, hands={"red": [mug]})
game.play(next(move for move in game.legal_moves() if move.kind == "mug"))
panel = Table(game, view="players", lang="it")
"""
    notebook = EchoNotebook(lab, "from pensionati import Game, Table" + mugging)
    table = notebook.table
    table.click("reveal:blue")
    notebook.twice("move:yield", AFTER)
    expect(table.message).to_contain_text("Hai perso")
    expect(table.root.locator(".pn-hand .pn-lost")).to_have_count(1)
    table.photograph("clicks-loss")
    notebook.twice("cover:", AFTER)
    expect(table.message).to_contain_text("Passa lo schermo")
    expect(table.root.locator(".pn-lost, .pn-loss, [data-colour=blue] .pn-money")).to_have_count(0)
