"""The lessons, clicked through in JupyterLab and in the app of ``pensionati learn``."""

import re
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from pensionati import Game, Lesson, write_lesson
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import shipped
from pensionati.widgets.table.picking import picks_of
from pensionati.words import say
from tests.browser.driver import PATIENCE, WINDOW, TableOnPage, free_port, serving

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


class SchoolOnPage(TableOnPage):
    def __init__(self, page):
        self.school = page.locator(".pn-school")
        self.school.locator(".pn-town[src]").wait_for(state="attached")
        expect(self.school).to_be_in_viewport(ratio=0.99)  # Before anybody has scrolled.
        super().__init__(page.locator(".pn-classroom"))
        self.title = self.root.locator(".pn-title")

    def choose(self, act):
        self.school.locator(f'.pn-menu [data-act="{act}"]').click()

    def pick(self, *picks):
        for depth, act in enumerate(picks):
            if act.startswith(("tile:", "cell:", "lane:")):
                self.root.locator(f':is(.pn-lit, .pn-free)[data-act="{act}"]').wait_for()
            self.click(act)
            if depth < len(picks) - 1:
                self.root.locator(
                    f'.pn-picked[data-act="{act}"], [data-name="picked:{act}"]'
                ).wait_for()

    def solve(self, lesson, lang):
        expect(self.title).to_have_text(lesson.words["title"][lang])
        self.fits()
        self.photograph(f"{self.where}-{lang}-{lesson.words['title']['en']}-a")
        twin = Attempt(lesson)
        for move in lesson.solution:
            self.pick(*picks_of(twin.game.entry.position, move) or [f"move:{move}"])
            twin.play(move)
            while twin.reply:
                twin.play(twin.reply)
            self.shows(len(twin.game.history))
        expect(self.root.locator(".pn-met")).to_contain_text(say("school.met", lang))
        self.fits()
        self.photograph(f"{self.where}-{lang}-{lesson.words['title']['en']}-b")

    @property
    def where(self):
        return "lab" if "/lab/" in self.page.url else "app"

    def fits(self):
        """The whole school can be seen at once."""
        room = self.page.evaluate(
            "document.querySelector('.jp-WindowedPanel-outer')?.clientHeight ?? innerHeight"
        )
        box = self.school.bounding_box()
        assert box["height"] <= room
        assert box["x"] + box["width"] <= WINDOW["width"]
        if self.where == "app":
            assert box["y"] + box["height"] <= room

    def take_the_course(self, lang):
        for lesson in shipped("lessons"):
            self.solve(lesson, lang)
            self.click("lesson:next")
        table = TableOnPage(self.school.locator(".pn-table:not(.pn-classroom)"))
        expect(table.root.locator(".pn-status")).to_contain_text(
            say("hand_panel.act", lang, who="red")
        )
        self.fits()
        return table


def play_a_turn(table):
    """Push a tile and end the turn, which any deal allows. The bot then answers."""
    table.root.locator(".pn-hand .pn-free").first.click()
    table.root.locator('.pn-lit[data-act="lane:d1 down"]').click()
    table.shows(1)
    table.click("move:end")
    expect(table.count).to_have_text(re.compile(r"^\s*[3-9] / "))


def server_on(port):
    return next(
        child
        for child in psutil.Process().children()
        if f"--port={port}" in (child.as_dict(["cmdline"])["cmdline"] or ())
    )


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    home, port = tmp_path_factory.mktemp("app"), free_port()
    command = [
        Path(sys.executable).with_name("pensionati"),
        "learn",
        "--no-browser",
        f"--port={port}",
    ]
    with serving(command, f"http://127.0.0.1:{port}/voila/static/voila.js", home, home):
        yield port
    assert f"http://127.0.0.1:{port}/" in (home / "server.log").read_text()


@pytest.fixture
def tabs(browser):
    """Opens tabs of one window, and fails if any asks for something from another host."""
    context, asked = browser.new_context(viewport=WINDOW), []
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda request: asked.append(request.url))
    context.expose_function("refused", lambda url: asked.append(url))
    context.add_init_script(
        "addEventListener('securitypolicyviolation', e => refused(e.blockedURI))"
    )

    def open_tab(port):
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        return SchoolOnPage(page)

    yield open_tab
    context.close()
    assert {urlsplit(url).hostname for url in asked} - {None} == {"127.0.0.1"}


def test_the_italian_notebook_teaches_the_whole_game(lab):
    notebook = lab.open(notebook=NOTEBOOKS / "00_impara.ipynb")
    school = SchoolOnPage(notebook.page)
    table = school.take_the_course("it")
    play_a_turn(table)
    school.photograph("lab-it-game")
    assert notebook.python("", "[str(error) for error in _.errors]") == []
    assert lab.page_errors == []


def test_the_app_teaches_the_whole_game_and_each_tab_has_its_own(app, tabs):
    one, two = tabs(app), tabs(app)
    assert "import" not in one.page.locator("body").inner_text()
    one.page.bring_to_front()
    play_a_turn(one.take_the_course("en"))
    one.photograph("app-en-game")

    two.page.bring_to_front()
    expect(two.title).to_have_text("Out of the post office")
    expect(two.school.locator(".pn-solved")).to_have_count(0)
    two.choose("part:game")
    TableOnPage(two.school.locator(".pn-table:not(.pn-classroom)")).shows(0)

    two.choose("lang:it")
    two.choose("part:lessons")
    two.choose("lessons:3")
    expect(two.title).to_have_text("Muovere il traffico")
    for tries, helps in enumerate((".pn-missed", ".pn-help", '[data-act="lesson:show"]')):
        expect(two.root.locator(helps)).to_have_count(0)
        if tries:
            two.click("lesson:again")
        two.pick("tile:14", "cell:g3")
        expect(two.root.locator(helps)).to_be_visible()
    expect(two.message).to_contain_text("Sei in g3, non in f5.")
    two.fits()
    two.photograph("app-it-wrong")
    two.click("lesson:show")
    expect(two.message).to_contain_text("Ecco un modo.")

    two.choose("part:puzzles")
    two.solve(shipped("puzzles")[0], "it")
    expect(one.school.locator('[data-act="lang:en"]')).to_have_attribute("aria-pressed", "true")
    expect(two.school.locator(".pn-banner")).to_have_count(0)

    kernels = server_on(app).children()
    assert len(kernels) == 2
    two.page.close(run_before_unload=True)
    deadline = time.monotonic() + 30
    while all(kernel.is_running() for kernel in kernels):
        assert time.monotonic() < deadline, "a tab that is closed must stop its kernel"
        one.page.wait_for_timeout(100)


def test_the_app_says_to_reload_when_its_kernel_has_died(app, tabs):
    before = set(server_on(app).children())
    school = tabs(app)
    (kernel,) = set(server_on(app).children()) - before
    kernel.kill()
    expect(school.page.locator(".pn-stopped-notice")).to_contain_text("Reload it")


def test_the_app_listens_on_this_machine_only(app):
    sockets = server_on(app).net_connections()
    listening = [found.laddr.ip for found in sockets if found.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    # A page of another site, whose name has been pointed at this machine, is turned away.
    request = urllib.request.Request(f"http://127.0.0.1:{app}/", headers={"Host": "example.test"})
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)


def test_a_teachers_markup_stays_text(lab):
    game, words = Game(players=2, seed=7), '<img src=x onerror="window.ran=1"> **{a}** $x$'
    game.stage(to_move="red", hands={"red": [3]})
    lesson = Lesson(game, "reach c3", title=words, text=words, hint=words, moral=words)
    write_lesson(lesson, lab.folder / "mine.toml")
    school = SchoolOnPage(lab.open("from pensionati import School\nSchool('mine.toml')").page)
    school.click("lesson:hint")
    for part in (".pn-title", ".pn-words", ".pn-help"):
        expect(school.root.locator(part)).to_contain_text(words)
    school.pick("tile:3", "cell:c3")
    expect(school.message).to_contain_text(words)
    assert school.page.evaluate("window.ran") is None
