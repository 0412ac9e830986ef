"""The tiles that a seat has seen go into a rival's hand, and that must still be there."""

from itertools import dropwhile
from operator import attrgetter

from pensionati.engine.history.entries import Seen
from pensionati.engine.state.tiles import Front, Tile
from pensionati.engine.state.view import View

Hand = tuple[Tile | Front | None, ...]

_SHOWING = frozenset(("put", "dealt", "shown"))
_kind = attrgetter("kind")


def hands_as_known(view: View) -> dict[str, Hand]:
    """Each hand as the view shows it, with the tiles that the log gives away turned over."""
    if not view.rules.referee.hands_out_drafts:
        return view.hands  # Only a house rule shows a tile, or hands one over.
    hands = dict(view.hands)
    for colour, tiles in _still_held(view).items():
        hand = list(hands[colour])
        for tile in tiles:
            hidden = tile.front if tile.front in hand else None
            if tile not in hand and hidden in hand:
                hand[hand.index(hidden)] = tile
        hands[colour] = tuple(hand)
    return hands


def _shows_nothing(seen: Seen) -> bool:
    return _SHOWING.isdisjoint(map(_kind, seen.events))


def _still_held(view: View) -> dict[str, list[Tile]]:
    held: dict[str, list[Tile]] = {colour: [] for colour in view.players if colour != view.colour}
    for seen in dropwhile(_shows_nothing, view.log):
        if seen.kind == "edit":
            held = {colour: [] for colour in held}
        chosen = None
        for event in seen.events:
            if event.kind not in _SHOWING and not any(held.values()):
                continue
            kind, who, tile, _, detail = event
            source = target = None
            if kind == "chose":
                chosen = tile
                continue
            if kind in ("spent", "pushed", "lost"):
                source = who
            elif kind in ("put", "dealt", "shown"):
                source, target = detail["from"], detail.get("to", detail["from"])
            if source in held and not isinstance(tile, Tile) and chosen in held[source]:
                # A tile that is picked out of a hand is taken to be the one that then leaves it.
                tile, chosen = chosen, None
            if isinstance(tile, Tile):
                held = {c: [it for it in tiles if it.id != tile.id] for c, tiles in held.items()}
                if target in held:
                    held[target].append(tile)
            elif source in held:
                # A tile that left unseen may have been any of them.
                held[source] = [it for it in held[source] if tile not in (it.front, None)]
    return held


def chosen_piles(view: View) -> set[str]:
    """The hidden piles that count for a rival, and that chance did not fill."""
    parts = {key: view.rules.referee.part(key) for key, pile in view.piles.items() if None in pile}
    counted = {key for key, part in parts.items() if getattr(part, "counts", False)}
    events = (event for seen in (view.log if counted else ()) for event in seen.events)
    return counted - {event.detail["to"] for event in events if event.kind == "dealt"}
