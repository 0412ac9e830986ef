"""How two games that were the same a moment ago now differ, in sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text

_HANDS_TOLD = 2
"""More hands than this are named, but not listed tile by tile."""


class GameDifference(NamedTuple):
    text: Text
    cells: tuple[str, ...] = ()


def differences(played: Entry, imagined: Entry) -> list[GameDifference]:
    """What is otherwise in the imagined game, the weightiest first. Empty if nothing is."""
    old, new = played.position, imagined.position
    found = [*_ending(played, imagined), *_turn(old, new), *_pieces(old, new)]
    found += [*_hands(old, new, dealt=not played.parent), *_muggings(old, new)]
    if not found:
        found += _piles(old, new)
    return found


def _ending(played: Entry, imagined: Entry) -> Iterator[GameDifference]:
    old, new = played.result, imagined.result
    if old and not new:
        yield GameDifference(Text("replay_differs.goes_on"))
    elif new and not old:
        yield GameDifference(Text("replay_differs.ends", result=new.text()))
    elif old and new and (old.winners, old.money) != (new.winners, new.money):
        changed = [
            Text("replay_differs.purse", who=colour, old=old.money[colour], new=money)
            for colour, money in new.money.items()
            if money != old.money[colour]
        ]
        if changed:
            yield GameDifference(Text("replay_differs.count", purses=changed))
        key = (
            "replay_differs.same_winner"
            if old.winners == new.winners
            else "replay_differs.other_winner"
        )
        yield GameDifference(Text(key, result=new.text()))


def _turn(old: Position, new: Position) -> Iterator[GameDifference]:
    if not (old.to_move and new.to_move):
        return
    if (old.turn, old.phase, old.to_move) != (new.turn, new.phase, new.to_move):
        key = "replay_differs.decider"
        if new.phase == "act" and new.tiles_used:
            key = "replay_differs.turn_longer"
        elif old.phase == "act" and old.tiles_used:
            key = "replay_differs.turn_shorter"
        yield GameDifference(Text(key, who=new.to_move, other=old.to_move, room=new.room()))


def _pieces(old: Position, new: Position) -> Iterator[GameDifference]:
    for colour, cell in new.pawns.items():
        if cell != (was := old.pawns[colour]):
            yield GameDifference(
                Text("replay_differs.pawn", who=colour, new=cell, old=was), (cell, was)
            )
    if cells := tuple(cell for cell, id in new.street.items() if id != old.street[cell]):
        yield GameDifference(Text("replay_differs.street", cells=cells), cells)


def _hands(old: Position, new: Position, *, dealt: bool) -> Iterator[GameDifference]:
    # Someone whose turn goes on in one game has simply not drawn yet.
    waiting = {p.turn for p in (old, new) if p.tiles_used and old.to_move != new.to_move}
    differing = [c for c in new.players if new.hands[c] != old.hands[c] and c not in waiting]
    if differing and dealt:
        yield GameDifference(
            Text("replay_differs.dealt", new=new.rules.hand_size, old=old.rules.hand_size)
        )
    elif len(differing) > _HANDS_TOLD:
        yield GameDifference(Text("replay_differs.hands", players=differing))
    else:
        for colour in differing:
            more = [name_tile(t) for t in new.hand(colour) if t.id not in old.hands[colour]]
            less = [name_tile(t) for t in old.hand(colour) if t.id not in new.hands[colour]]
            way = "other" if more and less else "more" if more else "less"
            yield GameDifference(
                Text(f"replay_differs.hand_{way}", who=colour, more=more, less=less)
            )


def _muggings(old: Position, new: Position) -> Iterator[GameDifference]:
    for colour in new.players:
        if new.loot[colour] != old.loot[colour]:
            counts = {"new": len(new.loot[colour]), "old": len(old.loot[colour])}
            yield GameDifference(Text("replay_differs.loot", who=colour, **counts))
        if new.lost[colour] != old.lost[colour]:
            limits = {"new": new.hand_limit(colour), "old": old.hand_limit(colour)}
            yield GameDifference(Text("replay_differs.limit", who=colour, **limits))


def _piles(old: Position, new: Position) -> Iterator[GameDifference]:
    for pile in ("bag", "discard", "box"):
        there = set(getattr(old, pile))
        if more := [name_tile(new.rules.deck[id]) for id in getattr(new, pile) if id not in there]:
            yield GameDifference(Text(f"replay_differs.{pile}", tiles=more))
