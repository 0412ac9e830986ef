"""A server as a command runs it: what is printed, the browser that is opened, and how it ends."""

from __future__ import annotations

import gc
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress

from pensionati.app.channel import PageMaker
from pensionati.app.learning import SchoolPages
from pensionati.app.links import kept_secret, local_addresses, qr_text, shared_address
from pensionati.app.ports import HOST, LEARN_PORT, OTHER_PORTS
from pensionati.app.server import AppServer
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath
from pensionati.journal.journal import Journal
from pensionati.journal.version import JournalVersion
from pensionati.widgets.core.base import Panel
from pensionati.widgets.core.link_secrets import same_secret
from pensionati.widgets.core.visit import Visit
from pensionati.words import PensionatiError, PensionatiWarning, collecting_warnings, say

_TURN = 0.001
"""Seconds for which a thread may keep the others waiting. A tap changes threads many times."""


def serve(
    lessons: Sequence[AnyPath] = (),
    *,
    lang: str | None = None,
    port: int = LEARN_PORT,
    retries: int = OTHER_PORTS,
    browser: bool = True,
    rules: Rules | JournalVersion | AnyPath | None = None,
    journal: Journal | AnyPath | None = None,
    share: bool = False,
    host: str | None = None,
    new_link: bool = False,
) -> None:
    """Run ``pensionati learn`` until Ctrl-C. The arguments are the command's.

    With ``retries``, so many other ports are tried if this one is taken.
    """
    spoken = lang or "en"

    def report(problem: PensionatiError | PensionatiWarning) -> None:
        print(problem.text.render(spoken), file=sys.stderr, flush=True)

    def page(visit: Visit) -> Panel:
        visit.by_host = not share
        return pages(visit)

    def page_for(given: str) -> PageMaker | None:
        return page if same_secret(given, secret) else None

    address = shared_address(host) if share else HOST
    first_lang = lang if share else spoken
    server = AppServer(page_for, host=address, port=port, retries=retries, lang=first_lang)
    with closing(server):
        with collecting_warnings() as warnings:
            pages = SchoolPages(lessons, rules, report, journal)
            if share or rules is not None:
                print(say("serve.preparing", spoken), flush=True)
            pages.rehearse(spoken, whole=share)
            secret = kept_secret("learn", renew=new_link) if share else ""
        for warning in warnings:
            report(warning)
        link = server.link(secret)
        with server:
            if port and server.port != port:
                print(say("serve.other_port", spoken, port=port))
            if share:
                _print_invitation(link, spoken, [] if host else local_addresses()[1:])
            else:
                print(say("learn.running", spoken, url=link), flush=True)
            run_until_stopped(link if browser else None)


def _print_invitation(link: str, lang: str, other_addresses: Sequence[str]) -> None:
    with suppress(UnicodeEncodeError):  # Some encodings have no blocks to draw with.
        print(qr_text(link, coloured=sys.stdout.isatty()))
    print(say("serve.shared", lang, url=link))
    if other_addresses:
        print(say("serve.other_addresses", lang, addresses=other_addresses))
    print(say("serve.trust", lang), flush=True)


def run_until_stopped(link_to_open: str | None) -> None:
    """Give the process over to serving, until Ctrl-C or the system's request to end."""
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, before or signal.SIG_DFL)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_TURN)
        stack.callback(gc.unfreeze)
        gc.freeze()  # Or each full collection would go through every module while taps wait.
        if link_to_open:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link_to_open,), daemon=True).start()
        while True:
            time.sleep(3600)
