"""One game on two phones and the host's laptop."""

from playwright.sync_api import expect

from pensionati import Journal, Rules, host_game
from pensionati.app import limits
from pensionati.widgets.hosting import shared_game
from tests.browser.driver import free_port
from tests.browser.screens import out_of_view, small_targets
from tests.browser.served import PHONE
from tests.widgets.table.helpers import eventually

SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}, "locale": "it-IT"}
IN_VIEW = ".pn-board, .pn-status, .pn-hand, .pn-buttons, .pn-message, .pn-strip"


def at(page, act):
    return page.locator(f'[data-act="{act}"]:visible')


def walk(page, hosted):
    """Tap a walk into the corner, where nobody can be mugged, and click its square twice."""
    game = hosted.game
    move = min((it for it in game.legal_moves() if it.kind == "walk"), key=lambda it: it.words)
    at(page, f"tile:{move.tiles[0]}").tap()
    page.locator(f'.pn-lit[data-act="cell:{move.words[0]}"]').dblclick()
    expect(at(page, "move:end")).to_be_visible()
    assert [entry.move for entry in hosted.game.history[len(game.history) :]] == [move]


def test_friends_finish_a_game_through_a_reload_and_a_restart(devices, tmp_path, monkeypatch):
    monkeypatch.setenv("PENSIONATI_LINKS", str(tmp_path / "links"))
    monkeypatch.setattr(limits, "RETRY", 0.05)
    monkeypatch.setattr(shared_game.SharedGame, "pause", 0)
    monkeypatch.setattr(shared_game.secrets, "randbits", lambda _: 4)
    journal = Journal(tmp_path / "journal")
    version = journal.add(Rules(max_rounds=1), name="short")
    options = {"players": 3, "journal": journal, "port": free_port()}

    with host_game(**options) as hosted:
        host = devices.open(hosted.link)
        host.locator('[data-set="rules:"]').select_option(label="short")
        links = [host.locator(f'[data-colour="{it}"] a').inner_text() for it in ("red", "blue")]
        red, blue = devices.open(links[0], **PHONE), devices.open(links[1], **SIDEWAYS)
        expect(host.locator(".pn-is-here")).to_have_count(2)
        at(host, "deal:").dblclick()
        expect(red.locator(".pn-status")).to_contain_text("Your turn")
        expect(blue.locator(".pn-message")).to_contain_text("In attesa di Rosso")
        host.close()
        walk(red, hosted)
        for page in (red, blue):
            assert out_of_view(page, IN_VIEW) + small_targets(page) == []
        red.reload()
        expect(at(red, "move:end")).to_be_visible()
    expect(red.locator("#notice")).to_be_visible()

    with host_game(**options) as hosted:
        expect(red.locator("#notice")).to_be_hidden()
        at(red, "move:end").tap()
        expect(blue.locator(".pn-status")).to_contain_text("Tocca a te")
        walk(blue, hosted)
        at(blue, "move:end").tap()
        at(red, "rate:fun=4").tap()
        eventually(lambda: any(seat.fun for game in version.playtests for seat in game.seats))
    (played,) = version.playtests
    assert {seat.colour: seat.fun for seat in played.seats} == {
        "red": 4,
        "blue": None,
        "green": None,
    }
    assert played.on_screen.bots == {"green": "planner"}
