"""The server's gate and its limits."""

import gc
import http.client
import re
import threading
import weakref
from urllib.parse import urlsplit

import ipywidgets as ui
import pytest
from tornado.httpclient import HTTPClientError

from pensionati.app import limits
from pensionati.app.server import AppServer
from pensionati.widgets.core.base import Panel, visible
from pensionati.widgets.core.markup import button, tag
from pensionati.words import say
from tests.app.conftest import SECRET
from tests.widgets.table.helpers import eventually


class Counter(Panel):
    """A page that notes what reaches it."""

    def __init__(self, visit):
        super().__init__(visit.lang)
        self.heard, self.field = [], ui.Text()
        self.shown, self.unseen = (self.html_surface(self.note) for _ in range(2))
        self.unseen.show(button("Unseen", "unseen:"))
        visible(self.unseen, False)
        self.shown.show(
            button("Add", "add:"),
            button("Off", "off:", disabled=""),
            tag("div", button("Hidden", "hidden:"), hidden=""),
            tag("select", tag("option", "One", value="1"), data_set="menu:"),
        )
        self.children = (self.banner, self.shown, self.unseen, self.field)

    def note(self, what, value):
        self.heard.append(f"{what}:{value}")


@pytest.fixture
def pages():
    return []


@pytest.fixture
def link(share, pages):
    return share(lambda visit: pages.append(Counter(visit)) or pages[-1])


def get(link, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(link).netloc)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


def test_nothing_is_served_without_the_secret(link, visit, pages):
    status, page = get(link, f"/{SECRET}/")
    script = re.search(r"static/\w+\.js", page)[0]
    assert (status, get(link, f"/{SECRET}/{script}")[0]) == (200, 200)
    for start in ("", f"/{SECRET[:-1]}", f"/{SECRET}9", f"/{SECRET.upper()}"):
        for path in ("/", f"/{script}", "/favicon.ico"):
            status, refusal = get(link, start + path)
            assert status == 403
            assert say("serve.no_link") in refusal
            assert say("serve.no_link", "it") in refusal
            assert "static/" not in refusal
        with pytest.raises(HTTPClientError, match="403"):
            visit(link.replace(f"/{SECRET}", start))
    assert pages == []


def test_no_address_leads_to_a_file(link, tmp_path):
    (tmp_path / "notes.js").write_text("private")
    for path in ("notes.js", "static/notes.js", "static/../notes.js", "static/", "static/page.js"):
        status, body = get(link, f"/{SECRET}/{path}")
        assert status in (403, 404)
        assert "private" not in body


def test_a_page_of_another_site_is_turned_away(stack, visit):
    link = stack.enter_context(AppServer({"": Counter}.get)).link()
    assert get(link, "/")[0] == get(link, "/", Host="localhost")[0] == 200
    assert get(link, "/", Host="example.test")[0] == 403
    with pytest.raises(HTTPClientError, match="403"):
        visit(link, Origin="http://example.test")


def test_a_page_starts_in_its_browsers_language(link, visit, pages):
    italian = {"Accept-Language": "de-CH,it-IT;q=0.9,en;q=0.8"}
    assert '<html lang="it"' in get(link, f"/{SECRET}/", **italian)[1]
    assert '<html lang="en"' in get(link, f"/{SECRET}/")[1]
    visit(link, **italian)
    assert pages[0].lang == "it"


def test_a_link_that_is_withdrawn_closes_its_tabs(stack, visit):
    known = {SECRET: Counter}
    tab = visit(stack.enter_context(AppServer(known.get)).link(SECRET))
    known.clear()
    tab.click("add:")
    assert tab.refusal["en"] == say("serve.no_link")


def test_only_what_is_on_show_can_be_used(link, visit, pages):
    tab = visit(link)
    page, shown = pages[0], tab.offering("add:")
    for act in ("off:", "hidden:", "unseen:", "menu:=2", "save:", 7, None, ["add:"]):
        tab.tell(shown, {"act": act})
    tab.tell(page.unseen.model_id, {"act": "unseen:"})
    tab.tell(shown, {"upload": "a.json", "size": 1, "at": 0}, b"x")
    for act in ("add:", "menu:=1"):
        tab.tell(shown, {"act": act})
    assert page.heard == ["add:", "menu:=1"]

    update = '{"to": "%s", "data": {"method": "update", "state": {%s}}}'
    tab.send(update % (page.field.model_id, '"value": "typed"'))
    tab.send(update % (page.unseen.layout.model_id, '"display": null'))
    tab.send(update % (page.model_id, '"children": []'))
    assert (page.field.value, page.unseen.layout.display) == ("typed", "none")
    assert len(page.children) == 4


def test_nonsense_is_passed_over_in_silence(link, visit, pages, caplog):
    tab = visit(link)
    tab.send("", "{", "[]", "7", '{"to": []}', '{"to": "x", "data": 1}', "[" * 5000)
    for content in ({"seen": 1}, {"act": "add:", "seen": "1"}, {"need": [[]]}, {"need": 1}, 5):
        tab.tell(tab.offering("add:"), content)
    tab.click("add:")
    assert (pages[0].heard, pages[0].errors, caplog.text) == (["add:"], [], "")


def test_one_guest_cannot_reach_anothers_page(link, visit, pages):
    one, two = visit(link), visit(link)
    one.tell(two.offering("add:"), {"act": "add:"})
    assert [page.heard for page in pages] == [[], []]
    assert one.widgets.keys().isdisjoint(two.widgets)


def refusal(key, limit):
    return {lang: say(f"serve.{key}", lang, limit=limit) for lang in ("en", "it")}


def test_one_guest_too_many_is_asked_to_wait_for_a_place(link, visit, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 2)
    first, _, third = (visit(link) for _ in range(3))
    assert (third.root, third.refusal) == (None, refusal("full", 2))
    first.close()
    eventually(lambda: visit(link).root)


@pytest.mark.slow
def test_a_flood_is_refused_and_costs_the_others_nothing(link, visit, pages):
    flood, other = visit(link), visit(link)
    flood.send(*["{}"] * (limits.BURST // 2))
    assert flood.refusal is None
    flood.send(*["{}"] * (limits.BURST * 20))
    assert flood.refusal == refusal("too_fast", 30)
    other.click("add:")
    assert pages[1].heard == ["add:"]


def test_the_allowance_grows_back_at_the_stated_rate(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    now = 0
    allowance = limits.Allowance()
    assert all(allowance.spend(10) for _ in range(limits.BURST))
    now = 1
    assert [allowance.spend(10) for _ in range(31)] == [True] * 30 + [False]


def test_a_message_that_is_too_big_ends_the_connection(link, visit):
    tab = visit(link)
    tab.send(" " * (limits.MAX_MESSAGE + 1))
    assert tab.close_code == 1009  # The page words it.


def test_a_fault_is_told_to_the_host_alone(share, visit, caplog):
    def broken(_):
        raise OSError("/home/designer/secret.txt is missing")

    tab = visit(share(broken))
    assert tab.refusal["en"] == say("serve.fault")
    assert "secret.txt" in caplog.text


@pytest.mark.slow
def test_a_tab_that_has_gone_leaves_no_widget_or_thread(school, visit):
    widgets = set(ui.widgets.widget._instances)
    tab = visit(school)
    threads = [it for it in threading.enumerate() if it.name == "tab"]
    for act in ("lessons:2", "part:game", "as_written:", "page:game", "lang:it"):
        tab.click(act)
    root = weakref.ref(ui.widgets.widget._instances[tab.root])
    tab.close()
    assert threads
    eventually(lambda: not any(thread.is_alive() for thread in threads))
    assert set(ui.widgets.widget._instances) <= widgets
    gc.collect()
    assert root() is None
