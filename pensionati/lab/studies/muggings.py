"""Which muggings of a game succeeded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import Record


class Robbery(NamedTuple):
    victim: str
    round: int
    at: int
    """How many moves have been made once the victim has lost something."""


def robberies(history: Sequence[Entry]) -> Iterator[Robbery]:
    """The muggings that were not parried, and cost their victim a tile or money.

    A house rule may put further questions between the victim's answer and the loss.
    """
    unparried: set[str] = set()
    for at, entry in enumerate(history, 1):
        assert entry.parent
        before = entry.parent.position
        if before.phase == "act":
            unparried.clear()
            continue
        if before.mugger:
            unparried.add(before.to_move)
        unparried -= {who for kind, who, *_ in entry.records if kind == "parried"}
        for record in entry.records:
            if record[0] == "turn":
                unparried.clear()
            elif (loser := _loser(record)) in unparried:
                unparried.remove(loser)
                yield Robbery(loser, before.round, at)


def _loser(record: Record) -> str:
    kind, who, _, _, detail = record
    if kind in ("put", "dealt"):
        return str(detail["from"])
    return str(who) if kind == "lost" or (kind == "paid" and detail < 0) else ""
