"""A notebook's cells, run where the kit looks for a user's house rules."""

import linecache
import sys
from itertools import count

from pensionati import Journal, Rules

SHORT = Rules(max_rounds=2)
QUICKLY = {"jobs": 1, "progress": False}
CURFEW = '''
from dataclasses import dataclass
from pensionati import HouseRule

LAST = 2

@dataclass(frozen=True)
class Curfew(HouseRule):
    """The game ends early."""

    fine: int = 10

    def money(self, position, colour, money):
        return money - self.fine * (position.round >= LAST)
'''

_numbers = count()


def run_cell(monkeypatch, code):
    """Returns the class ``Curfew``, which stays defined until ``restart`` or the test's end."""
    place, names = f"<cell {next(_numbers)}>", {"__name__": "__main__"}
    linecache.cache[place] = (len(code), None, code.splitlines(keepends=True), place)
    exec(compile(code, place, "exec", dont_inherit=True), names)
    monkeypatch.setattr(sys.modules["__main__"], "Curfew", names["Curfew"], raising=False)
    return names["Curfew"]


def restart(monkeypatch):
    monkeypatch.delattr(sys.modules["__main__"], "Curfew")
    monkeypatch.setattr(Journal, "_opened_last", None)
