"""A notebook's namespace, in which cells can be run, edited and run again."""

import linecache
import textwrap
from itertools import count

_numbers = count()

IMPORTS = """
import random
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pensionati import *
"""


class Cells(dict):
    def __init__(self, *cells):
        super().__init__(__name__="__main__")
        self.run(IMPORTS.replace("*", "Game, HouseRule, MoveKind, Rules"), *cells)

    def run(self, *cells):
        for cell in map(textwrap.dedent, cells):
            name = f"<cell {next(_numbers)}>"
            linecache.cache[name] = len(cell), None, cell.splitlines(keepends=True), name
            exec(compile(cell, name, "exec"), self)
        return self
