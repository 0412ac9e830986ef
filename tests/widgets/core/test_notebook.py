from types import SimpleNamespace

import pytest
from IPython.core.events import EventManager, available_events
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import ExecutionInfo
from ipywidgets.widgets.widget import _instances

import pensionati
from pensionati.widgets.core import notebook
from pensionati.widgets.core.base import Panel
from pensionati.words import say


@pytest.mark.parametrize("kind", ["Table", "School", "Playtest", "DeckEditor"])
def test_a_closed_panel_says_so_when_it_is_shown_again(kind):
    panel = getattr(pensionati, kind)(lang="it")
    panel.close()
    shown, _ = DisplayFormatter().format(panel)
    assert shown == {"text/plain": say("panel.closed", "it")}


@pytest.fixture
def run_cell(monkeypatch):
    """Runs code as a kernel does for a front end that tells no cell's id."""
    request, names = {}, {"pensionati": pensionati, "Panel": Panel}
    shell = SimpleNamespace(user_ns=names, kernel=SimpleNamespace(get_parent=lambda: request))
    shell.events = EventManager(shell, available_events)
    monkeypatch.setattr(notebook, "get_ipython", lambda: shell)
    monkeypatch.setattr(notebook, "_made_without_id", {})

    def run(code):
        request["content"] = {"code": code}
        shell.events.trigger("pre_run_cell", ExecutionInfo(code, True, False, True, None))
        exec(code, names)
        return names

    yield run
    for panels in notebook._made_without_id.values():
        for panel in panels:
            panel.close()


def test_without_cell_ids_a_cell_that_is_run_again_leaves_no_widgets_behind(run_cell):
    other = run_cell("other = Panel()")["other"]
    first = run_cell("table = pensionati.Table()")["table"]
    count = len(_instances)
    second = run_cell("table = pensionati.Table()")["table"]
    assert len(_instances) <= count
    assert (first.closed, second.closed, other.closed) == (True, False, False)


def test_without_cell_ids_the_panels_of_an_edited_cell_do_not_pile_up(run_cell, monkeypatch):
    monkeypatch.setattr(notebook, "MOST_CELLS_WITHOUT_ID", 1)
    named = run_cell("named = Panel()")["named"]
    panels = [run_cell(f"panel = Panel()  # Try {n}")["panel"] for n in range(4)]
    assert [panel.closed for panel in (named, *panels)] == [False, True, True, False, False]
