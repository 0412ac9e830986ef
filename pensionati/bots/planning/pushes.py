"""What each push does to the street, found by letting the engine play it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pensionati.engine.lookahead.outcomes import one_outcome
from pensionati.engine.lookahead.probes import turn_with
from pensionati.engine.lookahead.turns import legal_with, tiles_for
from pensionati.engine.state.position import Position

Cells = tuple[str, ...]


class PushEffect(NamedTuple):
    cells: Cells
    """The street cells whose tiles change."""
    source_of: dict[str, str]
    """Where each of them gets its tile. The one that falls out stands in for one that enters."""
    entries: Cells
    """Those of them that get the tile from the hand."""

    def on(self, position: Position) -> Position:
        """A position with only its street changed."""
        probe, street = position.copy(), position.street
        probe.street = street.copy()
        for cell, source in self.source_of.items():
            probe.street[cell] = street[source]
        return probe


def push_effects(
    deals: Sequence[Position], colour: str, kinds: Iterable[str]
) -> dict[Cells, PushEffect]:
    """By its words, each push that the rules allow a colour in one of some deals."""
    referee, found = deals[0].referee, dict[Cells, PushEffect]()
    for kind in [referee.kinds[name] for name in sorted(kinds)]:
        for deal in deals:
            spare = [id for id in tiles_for(referee, kind) if id in deal.bag]
            for tile in spare[:1]:
                probe = turn_with(deal, colour, tile)
                for move in legal_with(probe, kind, tile):
                    if move.words not in found:
                        found[move.words] = _effect(probe, one_outcome(probe, move))
    return found


def _effect(before: Position, after: Position) -> PushEffect:
    was = {id: cell for cell, id in before.street.items()}
    changed = {cell: id for cell, id in after.street.items() if id != before.street[cell]}
    left = [cell for cell in changed if before.street[cell] not in changed.values()]
    sources = {cell: was.get(id) or left[0] for cell, id in changed.items()}
    return PushEffect((*changed,), sources, tuple(c for c, id in changed.items() if id not in was))
