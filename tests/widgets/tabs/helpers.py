"""Working the tabs by the acts that clicks report."""

from dataclasses import dataclass

from pensionati import (
    HouseRule,
)
from pensionati.widgets.core.surface import HtmlSurface


def turn_to(table, name):
    table.tabs.strip.act(f"page:{name}")
    return table.tabs.current


def html(widget):
    own = widget.html if isinstance(widget, HtmlSurface) else ""
    return own + "".join(map(html, getattr(widget, "children", ())))


def open_file(files, name):
    files.name.value = name
    files.buttons.act("open:")


@dataclass(frozen=True)
class Odd(HouseRule):
    def why_not_players(self, count):
        return None if count in (3, 5) else "It takes an odd number."


@dataclass(frozen=True)
class Toll(HouseRule):
    """Everyone <b>but the exempt</b> pays."""

    fee: int
    exempt: tuple = ("red",)
    doubled: bool = False

    def money(self, position, colour, money):
        return money - self.fee * (colour not in self.exempt)
