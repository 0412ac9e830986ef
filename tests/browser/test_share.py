"""A shared school in several real browsers: its refusals, and a server that goes and comes back."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from pensionati import read_game
from pensionati.app import limits
from pensionati.app.learning import SchoolPages
from pensionati.app.server import AppServer
from pensionati.words import say
from tests.browser.driver import OWN_NAME
from tests.browser.served import PHONE

SECRET = "abcdefgh23456789"
LESSON = Path(__file__).parents[1] / "data/formats/lesson-1.toml"
MOVE_THE_TABS = "(tabs, by) => (tabs.style.marginTop = `${by}px`)"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(limits, "RETRY", 0.05)


def school(*lessons, port=0):
    return AppServer({SECRET: SchoolPages(lessons, None, print)}.get, port=port)


def tap(page, *acts):
    for act in acts:
        page.locator(f'[data-act="{act}"]:visible').first.click()


def test_a_class_joins_and_comes_back_by_itself_after_a_restart(devices, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_GUESTS", 2)
    with school() as server:
        link = server.link(SECRET).replace("127.0.0.1", OWN_NAME)
        laptop, phone = devices.open(link[:-1]), devices.open(link, locale="it-IT", **PHONE)
        tap(laptop, "part:game", "as_written:")
        laptop.locator(".pn-first-game .pn-hand .pn-free:visible").first.click()
        laptop.locator('.pn-lit[data-act="lane:d1 down"]').click()
        tap(laptop, "page:game")
        with laptop.expect_download() as saved:
            tap(laptop, "save:")
        saved.value.save_as(tmp_path / "mine.json")
        assert len(read_game(tmp_path / "mine.json").history) == 1
        with laptop.expect_file_chooser() as chooser:
            tap(laptop, "upload:")
        chooser.value.set_files({"name": "a.json", "mimeType": "", "buffer": b"[" * 1_999_999})
        expect(laptop.locator(".pn-banner")).to_contain_text(say("saved.not_a_game"))

        assert not phone.evaluate("isSecureContext")
        expect(phone.locator("html")).to_have_attribute("lang", "it")
        tap(phone, "open:steps", "lessons:3")
        expect(phone.locator(".pn-kicker")).to_contain_text("3")
        title = phone.locator(".pn-brief .pn-title").inner_text()

        late = devices.open(link, **PHONE)
        for lang in ("en", "it"):
            expect(late.locator("#notice")).to_contain_text(say("serve.full", lang, limit=2))
        laptop.close()
        expect(late.locator(".pn-kicker")).to_contain_text("Lesson 1")
        tap(late, "lang:it")
        expect(late.locator("html")).to_have_attribute("lang", "it")
        late.close()

    expect(phone.locator("#notice")).to_contain_text(say("serve.gone", "it"))
    expect(phone.locator("main")).to_have_attribute("inert", "")
    with school(port=server.port):
        expect(phone.locator("#notice")).to_be_hidden()
        expect(phone.locator(".pn-brief .pn-title")).to_have_text(title)
        tap(phone, "lesson:hint")
        expect(phone.locator(".pn-help")).to_be_visible()
    with AppServer({}.get, port=server.port):
        expect(phone.locator("#notice")).to_contain_text(say("serve.no_link", "it"))


def test_a_press_counts_although_an_answer_moves_its_control(app, devices):
    page = devices.open(app, **PHONE)
    tap(page, "part:game", "as_written:")
    tabs, screen = page.locator(".pn-first-game .pn-tabs"), page.context.new_cdp_session(page)

    def finger(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def mouse_down(at):
        page.mouse.move(**at)
        page.mouse.down()

    for name, by, down, up in (
        ("moves", 50, mouse_down, page.mouse.up),
        ("game", -50, lambda at: finger("touchStart", at), lambda: finger("touchEnd")),
    ):
        tab = page.locator(f'[data-act="page:{name}"]')
        tab.hover()
        box = tab.bounding_box()
        down({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})
        tabs.evaluate(MOVE_THE_TABS, by)
        up()
        expect(tab).to_have_attribute("aria-selected", "true")


def test_a_page_words_a_typo_and_a_message_too_big_and_gets_over_both(
    devices, monkeypatch, tmp_path
):
    monkeypatch.setattr(limits, "MAX_MESSAGE", 1_000_000)
    file, good = tmp_path / "bus.toml", LESSON.read_text("utf-8")
    file.write_text(good, "utf-8")
    with school(file) as server:
        file.write_text(good.replace("reach j9", "<b>raech</b> j9"), "utf-8")
        page = devices.open(server.link(SECRET))
        expect(page.locator("#notice")).to_contain_text("bus.toml")
        expect(page.locator("#notice")).to_contain_text("<b>raech</b>")
        file.write_text(good, "utf-8")
        expect(page.locator(".pn-brief .pn-title")).to_have_text("The bus")

        tap(page, "part:game", "as_written:", "page:game")
        with page.expect_file_chooser() as chooser:
            tap(page, "upload:")
        held = []
        page.route(server.link(SECRET), lambda route: held.append(route), times=1)
        chooser.value.set_files({"name": "a.json", "mimeType": "", "buffer": b" " * 900_000})
        expect(page.locator("#notice")).to_contain_text(say("serve.too_big", limit=1))
        while not held:  # The page asks whether it may come back.
            page.wait_for_timeout(20)
        held[0].continue_()
        expect(page.locator("#notice")).to_be_hidden()
