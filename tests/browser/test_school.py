"""The school in JupyterLab, and as ``pensionati learn`` serves it to a laptop and to a phone."""

import re
import secrets
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pensionati import Game, Lesson, School, bots, write_lesson
from pensionati.app import limits
from pensionati.app.learning import SchoolPages
from pensionati.app.server import AppServer
from pensionati.teach.attempt import Attempt
from pensionati.teach.course import shipped
from pensionati.widgets.school.classroom import Classroom
from pensionati.widgets.table.picking import picks_of
from pensionati.widgets.table.seats import Seats
from pensionati.words import LANGUAGES, say
from tests.browser.driver import WINDOW, TableOnPage
from tests.browser.screens import out_of_view, small_targets, violations
from tests.browser.served import PHONE
from tests.widgets.school.learning import click, play, solve

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = shipped("lessons")
UPRIGHT, SIDEWAYS = PHONE["viewport"], {"width": 844, "height": 390}
TABLET = {"width": 820, "height": 1180}
IN_VIEW = (
    ".pn-menu > *, .pn-board, .pn-title, .pn-goal, .pn-hand .pn-card, .pn-buttons .pn-act, "
    ".pn-message, .pn-result, .pn-help, .pn-offers .pn-act, .pn-tab"
)
OTHER_ON_A_LAPTOP = ("lesson", "menu learners", "players", "review")
"""The screens that have a laptop's own menu, columns and colours between them."""
IS_STORED = "(text) => localStorage['pensionati.school.1'].includes(text)"
LABELS = """() => [...document.querySelectorAll("[aria-label], [title], [alt]")]
    .filter((node) => node.checkVisibility() && !node.closest(".pn-languages"))
    .flatMap((node) => ["aria-label", "title", "alt"].map((it) => node.getAttribute(it) ?? ""))"""


class SchoolOnPage(TableOnPage):
    def __init__(self, page):
        self.school = page.locator(".pn-school")
        super().__init__(page.locator(".pn-classroom"))
        self.title = self.root.locator(".pn-title")

    def choose(self, *acts):
        for act in acts:
            self.school.locator(f'[data-act="{act}"]:visible').click()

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
        twin = Attempt(lesson)
        for move in lesson.solution:
            self.pick(*picks_of(twin.game.entry.position, move) or [f"move:{move}"])
            twin.play(move)
            while twin.reply:
                twin.play(twin.reply)
            self.shows(len(twin.game.history))
        expect(self.root.locator(".pn-met")).to_contain_text(say("school.met", lang))

    def play_a_turn(self):
        """Push a tile and end the turn, which any deal allows. The bot then answers."""
        table = TableOnPage(self.school.locator(".pn-first-game"))
        table.root.locator(".pn-hand .pn-free").first.click()
        table.root.locator('.pn-lit[data-act="lane:d1 down"]').click()
        table.shows(1)
        table.click("move:end")
        expect(table.count).to_have_text(re.compile(r"^\s*[3-9] / "))
        table.root.locator(".pn-hand-panel .pn-buttons .pn-act").first.wait_for()
        return table

    def has_ticks(self, count):
        expect(self.school.locator(".pn-solved")).to_have_count(count)


@pytest.fixture
def phone(devices, monkeypatch):
    """A phone's page with the school behind it, whose rivals wait to be told to move."""
    monkeypatch.setattr(Classroom, "pause", 3600)
    monkeypatch.setattr(Seats, "pause", 3600)
    made = []
    with AppServer({"": lambda _: made.append(School(seed=3)) or made[-1]}.get) as server:
        page = devices.open(server.link(), reduced_motion="reduce", **PHONE)
        SchoolOnPage(page)
        yield page, made[0]
        assert made[0].errors == []


def catch_up(page, school):
    """Wait until the page has drawn all that the school has sent it."""
    school.add_class(mark := f"drawn-{secrets.token_hex(4)}")
    page.wait_for_selector(f".{mark}", state="attached")
    school.remove_class(mark)


def other_screens(school):
    """Go through all that is not a lesson, and name each screen when it is there."""
    for opened in ("steps", "learners", "afresh", ""):
        school.menu.act(f"open:{opened}")
        yield f"menu {opened}"
    school.go_to("game")
    table = school.table
    yield "choice of rules"
    table.offers.act("mended:")
    yield "changes"
    table.offers.act("start:")
    for tab in reversed(table.tabs.kinds):
        table.tabs.strip.act(f"page:{tab}")
        if tab == "rulebook":
            table.tabs.current.job.wait()
        yield tab
    play(school, bot=bots.BOTS["random"])
    yield "end"
    table.offers.act("review:")
    table.tabs.current.pane.job.wait()
    yield "review"
    school.go_to("mistakes")
    yield "mistakes"
    school.menu.act("forget:")


def screens(school):
    """The fullest lesson, before and after it is solved, and then all the rest."""
    school.go_to("lessons", 10)
    click(school, "lesson:hint", "cell:a11")
    yield "lesson"
    solve(school)
    yield "solved"
    yield from other_screens(school)


def fullest(school):
    """Each lesson in its wordier language, and the wordiest Italian puzzle of each layout."""

    def length(lesson, lang):
        attempt = Attempt(lesson)
        return len(attempt.hint().render(lang) + lesson.says("moral").render(lang))

    chosen = [
        (max(LANGUAGES, key=partial(length, lesson)), "lessons", number)
        for number, lesson in enumerate(LESSONS, 1)
    ]
    layouts = {}
    for number, puzzle in sorted(
        enumerate(school.lessons("puzzles"), 1), key=lambda it: length(it[1], "it")
    ):
        attempt = Attempt(puzzle)
        rivals = attempt.shows_players and len(attempt.game.players)
        layouts[str(puzzle.says("title")), rivals] = ("it", "puzzles", number)
    return sorted([*chosen, *layouts.values()])


def misfits(page):
    """What is out of view or too small, either way up. The phone is left the other way."""
    other = SIDEWAYS if page.viewport_size == UPRIGHT else UPRIGHT
    found = out_of_view(page, IN_VIEW) + small_targets(page)
    page.set_viewport_size(other)
    return found + [f"{other}: {it}" for it in out_of_view(page, IN_VIEW) + small_targets(page)]


def check_the_lessons_fit(page, school):
    for lang, part, number in fullest(school):
        if lang != school.lang:
            school.set_lang(lang)
        school.go_to(part, number)
        lesson = school.lessons(part)[number - 1]
        # The fullest screen has a hint, and the reason against a wrong tap.
        first = picks_of(lesson.solver.start, lesson.solution[0])[:1]
        click(school, "lesson:hint", *first, "cell:a11")
        catch_up(page, school)
        assert misfits(page) == [], (lang, part, number)
        if part == "lessons":
            click(school, "lesson:again")
            solve(school)
            catch_up(page, school)
            assert misfits(page) == [], (lang, number, "solved")
    school.menu.act("forget:")


def check_a_solved_lesson_keeps_its_text_before_the_players(page, school):
    school.go_to("lessons", 7)
    solve(school)
    page.set_viewport_size(UPRIGHT)
    catch_up(page, school)
    words, players = (page.locator(f".pn-classroom {it}") for it in (".pn-words", ".pn-players"))
    height = words.bounding_box()["height"]
    players.evaluate("it => it.style.minHeight = '400px'")
    assert words.bounding_box()["height"] == pytest.approx(height, abs=2)
    players.evaluate("it => it.style.minHeight = ''")
    school.menu.act("forget:")


def check_a_cut_text_says_so_and_the_next_begins_at_its_top(page, school):
    page.set_viewport_size({"width": 844, "height": 300})
    words = page.locator(".pn-classroom .pn-words")
    for number in (1, 10):
        school.go_to("lessons", number)
        catch_up(page, school)
        expect(words).to_have_attribute("data-more", "")
        assert words.evaluate("it => it.scrollTop") == 0
        words.evaluate("it => it.scrollBy(0, 999)")
        expect(words).not_to_have_attribute("data-more", "")


def check_every_screen_is_accessible_in_its_language(page, school):
    """A laptop in English, and a phone in Italian, which must also fit."""
    faults, labels = {}, {lang: set() for lang in LANGUAGES}
    for lang, size in (("en", WINDOW), ("it", UPRIGHT)):
        page.set_viewport_size(size)
        school.set_lang(lang)
        for name in screens(school):
            catch_up(page, school)
            assert page.locator("html").get_attribute("lang") == lang
            assert "notebook" not in page.locator("main").inner_html().lower(), name
            labels[lang].update(page.evaluate(LABELS))
            # The board's squares take most of the time, and are made alike on every screen.
            within = None if (lang, name) == ("it", "lesson") else {"exclude": ".pn-board"}
            found = violations(page, within) if lang == "it" or name in OTHER_ON_A_LAPTOP else []
            if found := found + (misfits(page) if lang == "it" else []):
                faults[lang, name] = found
    assert faults == {}
    # The names of squares, the notation of moves and a taxi are the same in both.
    alike = re.compile(r"[a-k]?\d*|[a-z]+( #\d+.*)?|(5. )?Taxi!")
    assert {it for it in labels["en"] & labels["it"] if not alike.fullmatch(it)} == set()


def test_every_screen_fits_a_phone_and_is_accessible(phone):
    page, school = phone
    check_the_lessons_fit(page, school)
    check_a_solved_lesson_keeps_its_text_before_the_players(page, school)
    check_a_cut_text_says_so_and_the_next_begins_at_its_top(page, school)
    check_every_screen_is_accessible_in_its_language(page, school)

    catch_up(page, school)
    for size in (UPRIGHT, SIDEWAYS, TABLET, WINDOW):
        page.set_viewport_size(size)
        board = page.locator(".pn-classroom .pn-board").bounding_box()
        assert board["width"] > 0.85 * min(size.values())
        assert out_of_view(page, IN_VIEW) == []
    # The measures can fail.
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert violations(page, {"exclude": ".pn-board"}) == ["button-name: <button></button>"]
    page.set_viewport_size({"width": 390, "height": 200})
    assert out_of_view(page, IN_VIEW)


def test_a_learner_finds_everything_again_after_a_reload_and_a_restart(devices, monkeypatch):
    """A page comes back to a restarted server by reloading itself."""
    monkeypatch.setattr(Seats, "pause", 0)
    monkeypatch.setattr(limits, "RETRY", 0.05)
    pages = {"": SchoolPages([], None, print)}.get
    with AppServer(pages, lang="en") as server:
        page = devices.open(server.link())
        school = SchoolOnPage(page)
        school.solve(LESSONS[0], "en")
        school.choose("lesson:next", "lang:it")
        expect(school.title).to_have_text(LESSONS[1].words["title"]["it"])
        school.choose("part:game", "mended:", "start:")
        table = school.play_a_turn()
        told = table.root.locator(".pn-last-move .pn-told")
        expect(told).to_contain_text("Blu")
        count = int(table.count.text_content().split("/")[0])
        page.wait_for_function(IS_STORED, arg=f'"at":{count}')
        last = told.text_content()
    expect(page.locator("#notice")).to_be_visible()

    with AppServer(pages, lang="en", port=server.port):
        expect(page.locator("#notice")).to_be_hidden()
        expect(told).to_have_text(last)
        table.shows(count)

        school.choose("open:learners", "add:")
        expect(school.title).to_be_visible()
        school.has_ticks(0)
        page.keyboard.press("Escape")
        expect(page.locator(".pn-learners")).to_have_count(0)
        tab = page.context.new_page()
        tab.goto(server.link())
        other = SchoolOnPage(tab)
        other.choose("open:learners", "learner:1", "part:lessons")
        other.has_ticks(1)
        other.choose("open:learners", "open:afresh", "forget:")
        other.has_ticks(0)
        assert page.evaluate("localStorage['pensionati.school.1']") is None
        assert page.evaluate("localStorage['pensionati.school.2']")


def test_a_finger_can_learn_where_the_browser_stores_nothing(app, devices):
    page = devices.open("about:blank", **PHONE)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(app)
    school = SchoolOnPage(page)
    expect(page.locator(".pn-banner")).to_contain_text("cannot keep your progress")
    page.locator('[data-act="dismiss:"]').tap()
    (move,) = LESSONS[0].solution
    tile, cell = picks_of(LESSONS[0].solver.start, move)
    school.at(tile).tap()
    box = school.root.locator(f'.pn-lit[data-act="{cell}"]').bounding_box()
    # The tap lands just under the square, on one that is not lit.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] + 4)
    expect(school.message).to_contain_text("Well done!")


def test_the_italian_notebook_teaches_remembers_and_keeps_a_teachers_markup_as_text(lab):
    notebook = lab.open(notebook=NOTEBOOKS / "00_impara.ipynb")
    page = notebook.page
    page.locator(".pn-town[src]").wait_for(state="attached")
    expect(page.locator(".pn-school")).to_be_in_viewport(ratio=0.99)  # Nobody has scrolled.
    school = SchoolOnPage(page)
    school.solve(LESSONS[0], "it")
    assert out_of_view(page, IN_VIEW) == []
    notebook.python("from pensionati.widgets.table.seats import Seats; Seats.pause = 0")
    school.choose("part:game", "as_written:")
    school.play_a_turn()
    school.choose("part:lessons")
    expect(school.title).to_have_text(LESSONS[1].words["title"]["it"])
    assert notebook.python("", "[str(error) for error in _.errors]") == []
    assert violations(page, {"include": ".pn-school", "exclude": ".pn-board"}) == []

    page.locator(".pn-school").evaluate("el => (el.dataset.old = '')")
    notebook.run_all()
    page.locator(".pn-school:not([data-old])").wait_for()
    expect(school.title).to_have_text(LESSONS[1].words["title"]["it"])
    school.has_ticks(1)
    assert notebook.python("", "len(_.table.game.history)") >= 3

    game, words = Game(players=2, seed=7), '<img src=x onerror="window.ran=1"> **{a}** $x$'
    game.stage(to_move="red", hands={"red": [3]})
    lesson = Lesson(game, "reach c3", title=words, text=words, hint=words, moral=words)
    write_lesson(lesson, lab.folder / "mine.toml")
    notebook.edit_cell(1, "School('mine.toml')")
    notebook.run_cell(1)
    expect(school.title).to_have_text(words)
    school.click("lesson:hint")
    for part in (".pn-words", ".pn-help"):
        expect(school.root.locator(part)).to_contain_text(words)
    school.pick("tile:3", "cell:c3")
    expect(school.message).to_contain_text(words)
    assert page.evaluate("window.ran") is None
    assert lab.page_errors == []
