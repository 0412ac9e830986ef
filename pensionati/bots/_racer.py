"""The bot that goes home as fast as it can."""

from random import Random

from pensionati.engine.moves.kind import Move
from pensionati.engine.position import Position
from pensionati.engine.turn import effect
from pensionati.engine.view import View


def racer(view: View, rng: Random) -> Move:
    """Go home as fast as possible, whatever it costs."""
    position, me = view.stand_in, view.colour

    def worth(after: Position) -> float:
        walking = sum(tile.steps or tile.action == "light" for tile in after.hand(me))
        return 0.3 * walking - after.steps_home(me)

    def best(move: Move) -> float:
        after = effect(position, move, rng).position
        if move.kind == "end" or after.phase != "act" or not after.steps_home(me):
            return worth(after) - 0.01 * (move.kind == "end") + 99 * (not after.steps_home(me))
        onward = [m for m in after.referee.legal_moves(after) if m.kind in ("walk", "light")]
        return max([worth(after), *(worth(effect(after, m, rng).position) for m in onward)])

    moves = list(view.legal_moves())
    rng.shuffle(moves)
    return max(moves, key=lambda move: best(move) + (move.kind == "cane"))
