import os
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error as BrowserError

from pensionati.app.learning import SchoolPages
from pensionati.app.server import AppServer
from tests.browser.driver import chromium, find_chromium, jupyter_lab
from tests.browser.served import devices_of


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    except Exception as failure:
        if lab := item.funcargs.get("lab"):
            with suppress(BrowserError):
                failure.add_note(lab.describe())
        raise


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "the browser tests need Chromium: put it on PATH, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running


@pytest.fixture
def lab(server, request):
    """JupyterLab, with ``lab.open(cell, ...)`` to get a notebook that has been run."""
    failures = request.session.testsfailed
    yield server
    # A test that failed may have left the page in any state.
    server.tidy(reuse=request.session.testsfailed == failures)


@pytest.fixture(scope="package")
def app():
    """The link of the school, as ``pensionati learn`` serves it, but from this process."""
    with AppServer({"": SchoolPages([], None, print)}.get, lang="en") as running:
        yield running.link()


@pytest.fixture
def devices(browser):
    """``devices.open(link)`` gives a tab in a browser of its own."""
    with devices_of(browser) as opened:
        yield opened
