"""A server as a command runs it: what is printed, the browser that is opened, and how it ends."""

from __future__ import annotations

import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pensionati.app.channel import PageMaker
from pensionati.app.learning import SchoolPages
from pensionati.app.links import (
    LOOPBACK,
    kept_secret,
    local_addresses,
    qr_text,
    same_secret,
    shared_address,
)
from pensionati.app.server import AppServer
from pensionati.widgets.core.visit import Visit, visiting
from pensionati.words import PensionatiError, PensionatiWarning, collecting_warnings, say


def serve(
    lessons: Sequence[Path],
    *,
    lang: str | None,
    port: int,
    retries: int,
    browser: bool,
    rules: str | None = None,
    share: bool = False,
    host: str | None = None,
    new_link: bool = False,
) -> None:
    """Run ``pensionati learn`` until Ctrl-C."""
    spoken = lang or "en"

    def report(problem: PensionatiError | PensionatiWarning) -> None:
        print(problem.text.render(spoken), file=sys.stderr, flush=True)

    def page_for(given: str) -> PageMaker | None:
        return pages if same_secret(given, secret) else None

    address = shared_address(host) if share else LOOPBACK
    with collecting_warnings() as warnings:
        pages = SchoolPages(lessons, rules, report)
        # The first school draws the town, and finds out whether these rules can be taught.
        with visiting(visit := Visit(spoken)):
            pages(visit).close()
        server = AppServer(
            page_for, host=address, port=port, retries=retries, lang=lang if share else spoken
        )
        secret = kept_secret("learn", renew=new_link) if share else ""
    for warning in warnings:
        report(warning)
    with server:
        link = server.link(secret)
        if share:
            print_invitation(link, spoken, [] if host else local_addresses()[1:])
        else:
            print(say("learn.running", spoken, url=link), flush=True)
        run_until_stopped(link if browser else None)


def print_invitation(link: str, lang: str, other_addresses: Sequence[str] = ()) -> None:
    with suppress(
        UnicodeEncodeError
    ):  # Output that goes to a file may have no blocks to draw with.
        print(qr_text(link))
    print(say("serve.shared", lang, url=link))
    if other_addresses:
        print(say("serve.other_addresses", lang, addresses=other_addresses))
    print(say("serve.trust", lang), flush=True)


def run_until_stopped(link_to_open: str | None) -> None:
    """Wait for Ctrl-C, or for the system's request to end."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if link_to_open:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link_to_open,), daemon=True).start()
        while True:
            time.sleep(3600)
