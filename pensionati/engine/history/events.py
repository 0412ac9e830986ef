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
``note``                                                                         {language: text}
``turn``        whose turn                                                       the round
``over``
==============  ==========  ======================  ===========================  ==================

A taxi's way runs from the square where the pawn boarded, along the street, to the exit; a bus's
ends on the street. A walk's way has squares only: a crossing is a step of two cells.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.state.tiles import Front, Tile

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules

Record = tuple[str, str | None, int | None, tuple[str, ...], Any]
"""An event as the engine writes it down: a bare tuple, with the tile's id."""

EVERYONE = "all"
"""In place of a seat: the designer, who sees both sides of every tile."""


class Event(NamedTuple):
    kind: str
    who: str | None
    tile: Tile | Front | None
    """As much of the tile as the onlooker saw."""
    cells: tuple[str, ...]
    detail: Any


def as_seen(record: Record, rules: Rules, seat: str | None) -> Event:
    """An event as one seat saw it. For None, as a bystander did."""
    kind, who, id, cells, detail = record
    if id is None:
        return Event(kind, who, None, cells, detail)
    tile = rules.deck[id]
    from_hand = who is not None
    own = seat is not None and (seat == who or (kind == "lost" and seat == detail))
    if seat == EVERYONE or own or kind == "spent" or (from_hand and rules.hands_visible == "all"):
        return Event(kind, who, tile, cells, detail)
    front_shows = kind in ("pushed", "fell") or rules.hands_visible == "vehicles"
    return Event(kind, who, tile.front if front_shows else None, cells, detail)
