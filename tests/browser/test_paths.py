from PIL import Image
from playwright.sync_api import expect

from pensionati import write_html
from tests.browser.driver import WINDOW
from tests.paths.scenes import eventful

TABLE = """
from pensionati import Game, Table
game = Game(players=2, seed=1)
street = {"d1": 2, "d2": 14, "d3": 15, "c4": 16, "h5": 12}
game.stage(to_move="red", pawns={"red": "c2"}, street=street, hands={"red": [1, 7, 9]})
table = Table(game, page="paths")
table
"""
# Slides that never finish: a click that waited for one would wait for ever.
HOLD_SLIDES = """(table) => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        if (table.contains(this) && this.matches(".pn-piece")) animation.pause();
        return animation;
    };
}"""
SLIDING = "all => all.filter(piece => piece.getAnimations().length).map(p => p.dataset.name)"


def test_layers_are_pointed_at_and_clicked_and_the_game_is_downloaded(lab):
    notebook = lab.open(TABLE)
    table = notebook.table()
    page, tip = table.root.locator(".pn-page-paths"), table.root.locator(".pn-tip")
    table.root.evaluate(HOLD_SLIDES)

    table.click("layer:preview")
    table.click("tile:7")
    table.root.locator('[data-act="lane:d1 down"][data-point]').hover()
    expect(page).to_contain_text("Opens to these players")
    expect(tip).to_contain_text("Red gains")
    table.click("lane:d1 down")
    table.shows(2)
    lane = {f"d{row}" for row in range(1, 12)}
    assert set(table.root.locator(".pn-piece").evaluate_all(SLIDING)) == lane

    table.click("layer:reach")
    table.root.locator('[data-act="cell:e2"][data-point]').hover()
    expect(page).to_contain_text("The way there")
    expect(tip).to_contain_text("e2 for €10: walk to e2")
    table.photograph("paths-reach")
    table.click("cell:e2")
    table.shows(3)
    assert table.root.locator(".pn-piece").evaluate_all(SLIDING) == ["red"]

    table.click("layer:reach")
    table.click("layer:route")
    expect(page).to_contain_text("the home")
    table.click("cell:a1")
    expect(page).to_contain_text("Blue is 2 steps from a1")

    with table.page.expect_download() as download:
        table.click("replay:gif")
    with Image.open(download.value.path()) as animation:
        assert animation.n_frames == 4
    with table.page.expect_download() as download:
        table.click("replay:html")
    assert download.value.suggested_filename == "replay.html"
    assert "Red walks from c2 to e2" in download.value.path().read_text("utf-8")

    table.open_page("moves")
    table.click("show:review")
    table.root.locator('.pn-chances [data-act="entry:2"]').click()
    expect(table.root.locator(".pn-count")).to_have_text("2 / 3")
    expect(table.root.locator(".pn-page-moves")).to_contain_text("This is the opinion of")
    assert notebook.python("", "[str(error) for error in table.errors]") == []


def test_the_web_page_steps_through_a_game_with_no_network(browser, tmp_path):
    game, path = eventful(2, moves=30), tmp_path / "game.html"
    write_html(game, path)
    asked, errors = [], []
    with browser.new_context(viewport=WINDOW, offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", errors.append)
        page.clock.install()
        page.goto(path.as_uri())
        count, story = page.locator("#count"), page.locator("#story")
        page.click("#forward")
        page.keyboard.press("ArrowRight")
        expect(story).to_have_text(game.history[1].sentence())
        page.keyboard.press("End")
        page.click("#back")
        expect(count).to_have_text("29 / 30")
        page.check("#trails")
        expect(page.locator("#legend")).to_contain_text("On foot")
        assert page.locator("#marks img").count() > 2
        page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
        page.locator("#timeline").fill("25")
        page.click("#play")
        page.clock.run_for(10_000)
        expect(story).to_have_text(game.entry.sentence())
        expect(page.locator("#play")).to_have_text("Play")
        assert page.evaluate("document.documentElement.scrollHeight") <= WINDOW["height"]
    assert not errors
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]
