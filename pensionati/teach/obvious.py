"""What makes a lesson a puzzle: the obvious move fails. And how hard a puzzle is."""

from pensionati.engine.lookahead.outcomes import one_outcome
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.teach.goals import Safe
from pensionati.teach.solver import Solver
from pensionati.teach.worst_case import known_goal

GRADES = (1, 2, 3)
_ONLY_WALKING = ("walk", "end")
_FEW = 2


def obvious_moves(solver: Solver) -> list[Move]:
    """What a beginner tries first.

    To get safe, that is any walk. Otherwise it is the move that takes the pawn nearest to the
    home, and all that tie with it; there is none if no move takes it any nearer.
    """
    start, learner = solver.start, solver.learner
    legal = start.referee.legal_moves(start)
    if _flees(solver):
        return [move for move in legal if move.kind == "walk"]
    left = {move: _steps_left(one_outcome(start, move), learner) for move in legal}
    least, before = min(left.values()), _steps_left(start, learner)
    return [move for move in legal if left[move] == least < before]


def _steps_left(position: Position, colour: str) -> int:
    """To home by way of any other goal. A pawn that a question holds up is taken to go on."""
    here, goal = (position.pawns[colour], *position.ahead(colour))[-1], known_goal(position, colour)
    return position.distance(here, goal) + position.distance(goal, position.home(colour))


def obvious_fails(solver: Solver) -> bool:
    """Whether there is an obvious move, and no plan begins with one.

    To get safe, the plans that count are those that do nothing but walk.
    """
    moves = obvious_moves(solver)
    kinds = _ONLY_WALKING if _flees(solver) else None
    return bool(moves) and solver.solve(first=moves, kinds=kinds) is None


def grade(solver: Solver) -> int:
    """1 if one move will do, or moving the pawn alone; else 3 if at most two first moves will."""
    plain = {*solver.start.referee.going, "end"}
    if solver.solve(kinds=plain) is not None:
        return 1
    first_moves = set()
    for plan in solver.plans():  # The shortest come first.
        first_moves.add(plan[0])
        if len(plan) == 1 or len(first_moves) > _FEW:
            return 1 if len(plan) == 1 else 2
    return 3


def _flees(solver: Solver) -> bool:
    return any(isinstance(goal, Safe) for goal in solver.asked)
