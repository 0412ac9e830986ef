"""The bot that plays to win."""

from random import Random
from typing import NamedTuple

from pensionati.bots.arguments import check_patience, moves_to_choose_from
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.planning.weights import SENSIBLE
from pensionati.bots.search.earlier_view import before, last_move
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View


def planner(view: View, rng: Random, *, patience: float = 1.0) -> Move:
    """Plan the whole turn for the best chance of winning, and make the plan's next move.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.
        patience: How long it will wait for a better chance, as a multiple of the usual: from
            0.1 to 10. At 0.5 it minds a round's delay as much as it usually minds two.

    >>> from pensionati import Game
    >>> move = planner(Game(seed=7).view(), Random(0), patience=0.5)
    """
    patience = check_patience(patience)
    moves = moves_to_choose_from(view, rng)
    if len(moves) == 1:
        return moves[0]
    try:
        state = rng.getstate()
    except (AttributeError, NotImplementedError):
        state = None
    move, *later = _moves_to_make(view, rng.getrandbits(64), patience)
    if later and state:
        rng.setstate(state)  # So that each move of a plan comes from the same seed.
    return move


def _moves_to_make(view: View, seed: int, patience: float) -> tuple[Move, ...]:
    """The rest of the plan for this turn if the turn has kept to it so far, or else a new plan."""
    if (made := last_move(view)) and (earlier := before(made, view, _latest.view)).legal_moves():
        planned = _moves_to_make(earlier, seed, patience)
        if planned[1:] and planned[0] == made and planned[1] in view.legal_moves():
            return planned[1:]
    return _plan(view, seed, patience)


class _Planned(NamedTuple):
    arguments: tuple[object, ...]
    view: View | None
    moves: tuple[Move, ...]


_latest = _Planned((), None, ())
"""The last answer of ``_plan``, which it would give again. Losing it costs nothing but time."""


def _plan(view: View, seed: int, patience: float) -> tuple[Move, ...]:
    global _latest
    # Rules that are equal may differ in their code, which their referees tell apart.
    arguments, latest = (seed, patience, view.rules.referee, view), _latest
    if latest.arguments != arguments:
        rng = Random(seed)
        (plan,) = best_plans(Valuation(view, rng, SENSIBLE.with_patience(patience)), rng)
        moves = plan.moves if plan.closed else (*plan.moves, END)
        _latest = latest = _Planned(arguments, view, moves)
    return latest.moves
