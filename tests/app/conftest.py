from contextlib import ExitStack, closing

import pytest

from pensionati.app.learning import SchoolPages
from pensionati.app.server import AppServer
from pensionati.widgets.table.seats import Seats
from tests.app.tabs import ScriptedTab

SECRET = "abcdefgh23456789"


@pytest.fixture
def stack(tmp_path, monkeypatch):
    """Whatever a test serves runs in an empty folder, and ends with the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Seats, "pause", 999)
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def share(stack):
    """Serves a page to guests, and gives its link."""
    return lambda page: stack.enter_context(AppServer({SECRET: page}.get)).link(SECRET)


@pytest.fixture
def school(share):
    return share(SchoolPages([], None, print))


@pytest.fixture
def visit(stack):
    return lambda link, **headers: stack.enter_context(closing(ScriptedTab(link, headers)))
