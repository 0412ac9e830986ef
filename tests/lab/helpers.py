"""Bots that cost next to nothing, and whose choices no tuning of the shipped ones can change."""

import linecache
import os
from dataclasses import dataclass

import pytest
from pandas.testing import assert_frame_equal

from pensionati import HouseRule, Rules


def hasty(view, rng):
    """Mugs and parries when it can, and otherwise goes towards the home."""
    moves, far = view.legal_moves(), view.rules.town.distance_home
    here = far.get(view.pawns[view.colour], 99)
    fights = [move for move in moves if move.kind in ("mug", "cane")]
    onward = [m for m in moves if m.kind in ("walk", "light") and far[m.words[-1]] < here]
    if onward and not fights:
        return min(onward, key=lambda move: far[move.words[-1]])
    return rng.choice(fights or moves)


def idle(view, rng):
    """Never leaves the post office."""
    return rng.choice([move for move in view.legal_moves() if move.kind in ("push", "end")])


@dataclass(frozen=True)
class EarlyNight(HouseRule):
    """The game stops after some rounds, and the richest wins."""

    rounds: int = 2

    def is_over(self, position, round_over):
        return True if round_over and position.round >= self.rounds else None


SHORT = Rules(max_rounds=8)
MIXED = (hasty, hasty, idle)


def run_cell(code):
    """The names that a notebook's cell leaves, which no worker could import. Its source is kept."""
    file = f"<cell {hash(code)}>"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    cell = {"__name__": "__main__"}
    exec(compile(code, file, "exec"), cell)
    return cell


def assert_same_tables(one, other):
    for table in ("games", "seats", "tiles"):
        assert_frame_equal(getattr(one, table), getattr(other, table))


def need(module):
    """An optional extra. CI has them all, so there a missing one is a failure."""
    return __import__(module) if os.environ.get("CI") else pytest.importorskip(module)
