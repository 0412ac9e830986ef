"""Why a move is not allowed: first what holds for every kind, then the kind's own reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind, Refusal, refuse
from pensionati.engine.moves.notation import why_misspelt
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.engine.state.position import Position


def why_not(position: Position, move: Move) -> Refusal | None:
    """The reason against a whole move, or None if it is legal."""
    if move in position.referee.legal_moves(position):
        return None
    if refusal := why_no_moves(position):
        return refusal
    if fault := why_misspelt(position, move):
        return Refusal(fault)
    return why_not_begin(position, move)


def why_no_moves(position: Position) -> Refusal | None:
    if position.phase == "over":
        return refuse("refuse.over")
    if position.referee.missing:
        return Refusal(Text.join(rule.describe() for rule in position.referee.missing))
    return None


def why_not_begin(position: Position, move: Move) -> Refusal:
    """Why no legal move begins like this one, which is well spelt but may be half made."""
    referee = position.referee
    kind = referee.kinds[move.kind]
    refusal = (
        _why_not_now(position, kind)
        or _why_not_tiles(position, kind, move)
        or cast(Refusal | None, kind.why_not(position, move))
    )
    if refusal:
        return refusal
    offered = [other for other in referee.offered(position) if other.kind == kind.name]
    for other in offered:
        if _begins(other, move) and (refusal := referee.why_forbidden(position, other)):
            return refusal
    # A kind of move with no reasons of its own can still say what it does, and what it offers.
    parts = [Text("refuse.not_offered", move=move), as_text(kind.explain(position.rules))]
    if legal := [other for other in offered if not referee.why_forbidden(position, other)]:
        parts.append(Text("refuse.offered", moves=legal[:5]))
    return Refusal(Text.join(parts))


def _begins(move: Move, start: Move) -> bool:
    return (
        move.tiles[: len(start.tiles)] == start.tiles
        and move.words[: len(start.words)] == start.words
    )


def _why_not_now(position: Position, kind: MoveKind) -> Refusal | None:
    who = position.to_move
    if kind.phase != position.phase:
        if asked := position.question:
            return asked.why_first(position)
        if position.phase == "act":
            return position.referee.questions[kind.phase].why_not_asked(position)
        return refuse("question.gone", who=who)
    if position.phase != "act" or kind.name == "end":
        return None
    needed, room = position.referee.tiles_needed(kind), position.room()
    if not room:
        return refuse("refuse.turn_used", who=who)
    if needed > room:
        most = position.turn_limit(who)
        key = "refuse.no_room" if needed <= most else "refuse.never_room"
        return refuse(key, who=who, needed=needed, room=room, most=most)
    return None


def _why_not_tiles(position: Position, kind: MoveKind, move: Move) -> Refusal | None:
    if not position.referee.tiles_needed(kind):
        return None
    who = position.to_move
    hand = position.hands[who]
    for id in move.tiles:
        if id not in hand:
            held = [f"#{tile}" for tile in hand]
            return refuse(
                "refuse.not_held" if held else "refuse.no_hand", who=who, id=id, held=held
            )
    if len(set(move.tiles)) < len(move.tiles):
        return refuse("refuse.tile_twice", id=move.tiles[0])
    action = kind.action(position.rules)
    if move.tiles and action != ANY_TILE:
        tile = position.referee.tiles[move.tiles[0]]
        if tile.action != action:
            return refuse("refuse.wrong_tile", id=tile.id, tile=name_tile(tile), action=action)
    return None
