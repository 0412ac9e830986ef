"""One seat of a game that keeps no history, with what it has followed of the money."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pensionati.bots.training.inputs import Observer
from pensionati.engine.history.events import as_seen, is_seen

if TYPE_CHECKING:
    from pensionati.bots.training.tracker import Tracker
    from pensionati.engine.history.events import Record
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position


def observe(tracker: Tracker, position: Position) -> tuple[Observer, Sequence[Move]]:
    """How a position looks to a tracker's seat, and the legal moves."""
    if not position.referee.alters_play:
        return Observer(position, tracker.seat, tracker, None), position.legal_moves()
    view = position.view(tracker.seat)
    return Observer(view.stand_in, tracker.seat, tracker, view), view.legal_moves()


def tell(tracker: Tracker, rules: Rules, records: Iterable[Record]) -> None:
    """Let a tracker follow as much of what happened as its seat saw."""
    seat = tracker.seat
    tracker.follow([as_seen(it, rules, seat) for it in records if is_seen(it, seat)])
