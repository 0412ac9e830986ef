"""How long a journal of 500 versions takes to open, and to show at the table.

    uv run python -m benchmarks.journal

Every version has a deck of its own, which is the slow case, and every tenth a house rule. Each has
two records. The journal is opened in a new process, beside plain ``json.loads`` of the same files.
Times are of the processor, so they leave out waiting for a slow disk.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from pensionati import Deck, Journal, Rules, idea

VERSIONS = 500


def fill(folder: str) -> None:
    journal, (first, *others) = Journal(folder), Rules().deck
    for number in range(VERSIONS):
        deck = Deck([replace(first, money=number), *others])
        rules = (Rules() if number % 10 else idea("toll")).replace(deck=deck)
        parent = f"v{number * 2 // 3 + 1}" if number % 7 == 6 else True
        version = journal.add(rules, note=f"The first tile is worth {number}.", parent=parent)
        for kind in ("study", "verdict"):
            journal.keep(kind, [version], str(number), {"title": {"en": "A record"}})


def timed(what: str, work):
    began = time.process_time()
    result = work()
    print(f"{what}: {time.process_time() - began:.2f} s")
    return result


def measure(folder: str) -> None:
    def open_it() -> Journal:
        journal = Journal(folder)
        assert sum(len(it.records()) for it in journal if it.rules) == 2 * VERSIONS
        return journal

    files = list(Path(folder).rglob("*.json"))
    timed("json.loads of every file", lambda: [json.loads(it.read_bytes()) for it in files])
    journal = timed("opening, with every version's rules and records", open_it)
    timed("adding a version", lambda: journal.add(Rules(hand_size=3)))
    from pensionati import Table

    table = Table(journal=journal)
    timed("opening the Journal tab", lambda: table.tabs.strip.act("page:journal"))
    timed("a click on a version", lambda: table.tabs.current.tree.act("version:v250"))
    assert not table.errors


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as folder:
            fill(folder)
            env = os.environ | {"PENSIONATI_AUTOSAVE": "off"}
            subprocess.run(
                [sys.executable, "-m", "benchmarks.journal", folder], env=env, check=True
            )
