"""What happened, as data. Sentences, arrows, trails and statistics are all made from it.

==============  ==========  ======================  ===========================  ==================
kind            who         tile                    cells                        detail
==============  ==========  ======================  ===========================  ==================
``spent``       its owner   the tile
``pushed``      its owner   the tile that entered   the lane, from that end
``fell``                    the tile that fell out  the cell that it left
``shifted``                                         each cell's tile went to
                                                    the next, the last's to the
                                                    first
``went``        the pawn                            its way, both ends included  walk, light, taxi,
                                                                                 bus, alight, ...
``carried``     a rider                             from, to
``attacked``    the mugger                          the victim's square, then    the victim
                                                    the tile used, if any
``parried``     the victim                          the victim's square          the mugger
``lost``        the victim  the tile                the victim's square          bag, box, or whose
                                                                                 loot it joined
``drew``        who drew    the tile
``reshuffled``
``rolled``                                                                       the outcome
``note``        its reader,                                                      {language: text}
                if only one
``turn``        whose turn                                                       the round
``over``
==============  ==========  ======================  ===========================  ==================

House rules bring more. In a ``detail`` that is a dict, ``seen_by`` lists the seats that saw the
tile or the secret, ``from`` and ``to`` are stores, and ``labels`` has the words for piles.

===================  ============  ========  ===================  =================================
kind                 who           tile      cells                detail
===================  ============  ========  ===================  =================================
``paid``             the player                                   the sum, less than 0 for a charge
``put``, ``dealt``                 the tile  its street cell, if  from, to, seen_by, labels. Chance
                                             it has one           picks a tile that is dealt.
``shown``            to whom, if   the tile                       from, seen_by, labels
                     only to one
``chose``            who answered  the tile                       question, answer, seen_by
``rolled_secretly``                                               outcome, seen_by
``held_up``          the pawn                where, and its aim
``passed_over``      who was asked
===================  ============  ========  ===================  =================================

A taxi's way runs from the square where the pawn boarded, along the street, to the exit; a bus's
ends on the street. A walk's way has squares only: a crossing is a step of two cells.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.state.parts import EVERYONE
from pensionati.engine.state.tiles import COLOURS, Front, Tile

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules

Record = tuple[str, str | None, int | None, tuple[str, ...], Any]
"""An event as the engine writes it down: a bare tuple, with the tile's id."""

__all__ = [
    "BY_CHANCE",
    "EVERYONE",
    "Event",
    "Record",
    "as_seen",
    "chance_gave",
    "is_seen",
    "shows_more_to",
]

BY_CHANCE = ("drew", "dealt", "lost", "rolled", "rolled_secretly")
"""The kinds of event that chance was asked about, once each."""


class Event(NamedTuple):
    kind: str
    who: str | None
    tile: Tile | Front | None
    """As much of the tile as the onlooker saw."""
    cells: tuple[str, ...]
    detail: Any


_event = partial(tuple.__new__, Event)
"""An Event from its five fields, in half the usual time."""


def chance_gave(record: Record) -> object:
    """The tile or the outcome of an event that is one of BY_CHANCE."""
    kind, _, id, _, detail = record
    return detail["outcome"] if kind == "rolled_secretly" else detail if id is None else id


def is_seen(record: Record, seat: str | None) -> bool:
    """Whether a seat knows that an event happened at all."""
    return record[0] != "note" or record[1] is None or seat in (record[1], EVERYONE)


def as_seen(record: Record, rules: Rules, seat: str | None) -> Event:
    """An event as one seat saw it. For None, as a bystander did."""
    kind, who, id, cells, detail = record
    if kind in _WITH_WITNESSES:
        return _as_witnessed(record, rules, seat)
    if id is None:
        return _event(record)
    tile = rules.referee.tiles[id]
    from_hand = who is not None
    own = seat is not None and (seat == who or (kind == "lost" and seat == detail))
    if seat == EVERYONE or own or kind == "spent" or (from_hand and rules.hands_visible == "all"):
        return _event((kind, who, tile, cells, detail))
    front_shows = kind in ("pushed", "fell") or rules.hands_visible == "vehicles"
    return _event((kind, who, rules.referee.fronts[id] if front_shows else None, cells, detail))


_WITH_WITNESSES = frozenset(("put", "dealt", "shown", "chose", "rolled_secretly"))
_MAY_BE_PRIVATE = _WITH_WITNESSES | {"note", "lost"}


def shows_more_to(records: Iterable[Record], seat: str) -> bool:
    """Whether a seat may see more of some events than a bystander does."""
    for kind, who, id, _, _ in records:
        if kind in _MAY_BE_PRIVATE or (who == seat and id is not None):
            return True
    return False


def _as_witnessed(record: Record, rules: Rules, seat: str | None) -> Event:
    kind, who, id, cells, detail = record
    tile = None if id is None else rules.referee.tiles[id]
    if seat == EVERYONE or not {seat, EVERYONE}.isdisjoint(detail["seen_by"]):
        return Event(kind, who, tile, cells, detail)
    by_hand = kind != "shown" and not {detail.get("from"), detail.get("to")}.isdisjoint(COLOURS)
    front = (
        tile.front if tile and (cells or (by_hand and rules.hands_visible == "vehicles")) else None
    )
    public = {key: value for key, value in detail.items() if key not in ("answer", "outcome")}
    return Event(kind, who, front, cells, public)
