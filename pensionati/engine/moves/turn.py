"""The one place where a move makes the next position: its effect, then the flow of the turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import ARRIVALS, ENDED_BY, Position
from pensionati.engine.state.read_only import read_only, unshared

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.moves.kind import Move


def advance(before: Position, move: Move, chance: Chance) -> Draft:
    """Play a move that is known to be legal. The draft has the new position and the events."""
    draft = effect(before, move, chance)
    position = draft.position
    if position.phase == "defend":
        return draft
    home = position.referee.town.home
    if home in position.pawns.values():
        _arrive(draft)
    elif position.referee.ends_game:
        _finish_if_over(draft, round_over=False)
    if position.phase == "over":
        return draft
    if before.phase == "alight":
        _next_turn(draft)
        return draft
    at_home = position.pawns[position.turn] == home
    if at_home or draft.turn_over or position.tiles_used not in position.referee.room:
        if not at_home:
            draft.refill(position.turn)
        if not _must_alight(position):
            _next_turn(draft)
    return draft


def effect(before: Position, move: Move, chance: Chance) -> Draft:
    """A legal move and the house rules' reactions, with no end of turn and so no refill.

    Looking ahead within a turn needs no more than this.
    """
    draft = Draft(before, chance)
    position, referee = draft.position, before.referee
    if referee.after_move or referee.house_kinds:
        unshared(position)
        draft.before = read_only(before)
    if before.phase == "act":
        position.tiles_used += len(move.tiles)
    elif before.phase == "defend":
        position.phase, position.to_move = "act", position.turn
    kind = referee.kinds[move.kind]
    kind.spend(draft, move)
    kind.apply(draft, move)
    for _, react in referee.after_move:
        react(draft, move)
    return draft


def _arrive(draft: Draft) -> None:
    position, home = draft.position, draft.position.referee.town.home
    fresh = [c for c in position.players if position.pawns[c] == home != draft.before.pawns[c]]
    if position.rules.final_refill:
        for colour in fresh:
            draft.refill(colour)
    if not _finish_if_over(draft, round_over=False) and fresh:
        draft.remember(ARRIVALS, [*position.extra.get(ARRIVALS, ()), *fresh])


def _must_alight(position: Position) -> bool:
    previous = position.players[position.players.index(position.turn) - 1]
    if position.pawns[previous] not in position.street:
        return False
    position.phase, position.to_move = "alight", previous
    return True


def _next_turn(draft: Draft) -> None:
    position = draft.position
    players = position.players
    while True:
        seat = players.index(position.turn) + 1
        if seat == len(players):
            if _finish_if_over(draft, round_over=True):
                return
            seat = 0
            position.round += 1
        position.turn = position.to_move = players[seat]
        position.tiles_used, position.phase = 0, "act"
        # A house rule may keep the game going after an arrival. Whoever is at home sits it out.
        if position.pawns[position.turn] != position.referee.town.home:
            draft.records.append(("turn", position.turn, None, (), position.round))
            return
        if _must_alight(position):
            return


def _finish_if_over(draft: Draft, *, round_over: bool) -> bool:
    position = draft.position
    over, house_rule = position.referee.verdict(position, round_over)
    if over:
        if house_rule and not position.arrived:
            draft.remember(ENDED_BY, house_rule)
        position.phase, position.to_move = "over", ""
        draft.records.append(("over", None, None, (), None))
    return over
