"""Clicking a table and reading it, with no browser."""

import re
import time
from html import unescape

from pensionati.widgets.table.picking import picks_of


def click(table, *acts):
    for act in acts:
        table.board.act(act)


def marked(table, mark):
    pieces = table.board.content["pieces"]
    return {name.removeprefix(f"{mark}:") for name, *_, kind, _ in pieces if kind == mark}


def sheets(widget):
    if hasattr(widget, "html"):
        yield widget.html
    for child in getattr(widget, "children", ()):
        yield from sheets(child)


def shown(table):
    return " ".join(sheets(table))


def page(table, name):
    table.tabs.strip.act(f"page:{name}")
    return table.tabs.current


def eventually(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def words(surface):
    return " ".join(unescape(re.sub("<.*?>", " ", surface.html, flags=re.S)).split())


def make(table, move):
    """Click a move together, from nothing but what the table offers."""
    game, before = table.game, table.game.entry
    for act in picks_of(before.position, move):
        assert f'data-act="{act}"' in table.hand_panel.surface.html or act in marked(table, "lit")
        click(table, act)
    if game.entry is before:
        assert f'data-act="move:{move}"' in table.hand_panel.surface.html
        click(table, f"move:{move}")
    assert (game.entry.move, game.entry.parent) == (move, before)
