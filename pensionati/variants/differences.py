"""How two games that were the same a moment ago now differ, in sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.questions import BUILT_IN
from pensionati.engine.state.parts import Memory
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text, as_text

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
    found += [*_cash(old, new), *_house_piles(old, new), *_memories(old, new)]
    return found or [*_order(old, new), *_piles(old, new)]


def house_question(position: Position) -> bool:
    """Whether a house rule's question is being asked, even if that rule is missing."""
    return position.phase not in ("act", "over", *BUILT_IN)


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
    same_question = (old.phase, old.to_move) == (new.phase, new.to_move)
    if not same_question and new.question and house_question(new):
        asked = new.question.prompt(new)
        yield GameDifference(Text("replay_differs.asked", who=new.to_move, question=asked))
    elif not same_question and house_question(old):
        asked = old.question.prompt(old) if old.question else as_text(old.phase)
        yield GameDifference(Text("replay_differs.not_asked", who=old.to_move, question=asked))
    elif old.turn != new.turn and same_question:
        yield GameDifference(Text("replay_differs.whose_turn", who=new.turn, other=old.turn))
    elif not same_question:
        key = "replay_differs.decider"
        if new.phase == "act" and new.tiles_used:
            key = "replay_differs.turn_longer"
        elif old.phase == "act" and old.tiles_used:
            key = "replay_differs.turn_shorter"
        yield GameDifference(Text(key, who=new.to_move, other=old.to_move, room=new.room()))


def _order(old: Position, new: Position) -> Iterator[GameDifference]:
    if new.to_move and old.turns_left() != (left := new.turns_left()):
        key = "replay_differs.order" if left else "replay_differs.last_turn"
        yield GameDifference(Text(key, players=left))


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
    waiting |= {p.turn for p in (old, new) if house_question(p) and old.phase != new.phase}
    differing = [c for c in new.players if new.hands[c] != old.hands[c] and c not in waiting]
    sizes = {len(hand) for hand in new.hands.values()}
    if dealt and sizes == {new.rules.hand_size} != {old.rules.hand_size} and differing:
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


def _cash(old: Position, new: Position) -> Iterator[GameDifference]:
    for colour in new.players:
        if more := new.cash.get(colour, 0) - old.cash.get(colour, 0):
            key = "replay_differs.richer" if more > 0 else "replay_differs.poorer"
            yield GameDifference(Text(key, who=colour, sum=abs(more)))


def _house_piles(old: Position, new: Position) -> Iterator[GameDifference]:
    for key in sorted(old.piles.keys() | new.piles.keys()):
        was, now = (p.piles[key].value if key in p.piles else () for p in (old, new))
        if was != now:
            title = (new if now else old).referee.title(key)
            tiles = [name_tile(new.referee.tiles[id]) for id in now]
            said = "replay_differs.pile" if now else "replay_differs.pile_empty"
            yield GameDifference(Text(said, pile=title, tiles=tiles))


def _memories(old: Position, new: Position) -> Iterator[GameDifference]:
    """A memory that the table does not show is its rule's own business, as ``extra`` is."""
    for key in sorted(old.memory.keys() | new.memory.keys()):
        memory = new.referee.part(key) or old.referee.part(key)
        if isinstance(memory, Memory) and (memory.label or memory.icon):
            was, now = (
                p.memory[key].value if key in p.memory else memory.default for p in (old, new)
            )
            if was != now:
                values = {"memory": memory.title, "old": _worded(was), "new": _worded(now)}
                yield GameDifference(Text("replay_differs.memory", **values))


def _worded(value: object) -> Text:
    if isinstance(value, bool):
        return Text("value.yes" if value else "value.no")
    if value is None or value == []:
        return Text("replay_differs.nothing")
    if isinstance(value, list):
        return Text("replay_differs.several", values=[_worded(item) for item in value])
    return Text("question.player", who=value) if isinstance(value, str) else as_text(str(value))


def _piles(old: Position, new: Position) -> Iterator[GameDifference]:
    for pile in ("bag", "discard", "box"):
        there = set(getattr(old, pile))
        if more := [
            name_tile(new.referee.tiles[id]) for id in getattr(new, pile) if id not in there
        ]:
            yield GameDifference(Text(f"replay_differs.{pile}", tiles=more))
