"""Browsers that visit served pages, as a class's own devices would."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.browser.driver import OWN_NAME, PATIENCE, WINDOW

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Devices:
    """Each device is a browser with a storage of its own."""

    def __init__(self, browser):
        self._browser, self.contexts = browser, []
        self.asked, self.faults = [], []

    def open(self, link, **options):
        """A new device's tab. The options are those of a Playwright context."""
        context = self._browser.new_context(**{"viewport": WINDOW} | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: self.asked.append(request.url))
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("console", self._note_refusal)
        page = context.new_page()
        page.on("websocket", lambda socket: self.asked.append(socket.url))
        page.goto(link)
        return page

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


@contextmanager
def devices_of(browser):
    """Fails at the end if a script has raised, or a page has wanted anything of another host."""
    devices = Devices(browser)
    try:
        yield devices
    finally:
        for context in devices.contexts:
            context.close()
    assert {urlsplit(url).hostname for url in devices.asked} <= {None, "127.0.0.1", OWN_NAME}
    assert devices.faults == []
