"""Bots that push one trick as far as it goes, as a player who had spotted it would."""

from random import Random

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.bots.planner_bot import planner
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.travel import Cells
from pensionati.bots.search.turn_search import best_plans
from pensionati.bots.simple_bots import CamperScorer, RacerScorer, racer
from pensionati.engine.lookahead.probes import holding, placed
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View

_SAFE_LEAD = 1.5
"""A lead of so many average hands is worth taking home."""
_LATE = 2 / 3
"""After this share of the rounds, a bot that has no such lead gives up its trick."""
_BUDGET = 12
_LEAVING = 100.0


def sitter(view: View, rng: Random, *, square: str) -> Move:
    """Go to a square and stay there, until it is far enough ahead to go home."""
    if move := _instead(view, rng):
        return move
    there = view.pawns[view.colour] == square
    scorer = _Staying(view) if there else _Heading(view, square)
    return best_plans(scorer, rng, budget=_BUDGET)[0].moves[0]


def caller(view: View, rng: Random, *, square: str) -> Move:
    """Step on and off a square for as long as it pays, or until it is far enough ahead."""
    if move := _instead(view, rng):
        return move
    start, town = view.stand_in, view.rules.town
    if estimates_of(start, view.colour).prizes.pays(start, square) <= 0:
        return planner(view, rng)
    if view.pawns[view.colour] == square:
        beside = [(bool(over), len(town.faces[to]), to) for to, over in town.steps[square]]
        square = min((it for it in beside if it[2] != town.home), default=(square,))[-1]
    return best_plans(_Heading(view, square), rng, budget=_BUDGET)[0].moves[0]


def repeater(view: View, rng: Random, *, kind: str) -> Move:
    """Make one kind of move whenever it can, and otherwise play as the planner does."""
    moves = moves_to_choose_from(view, rng)
    wanted = [move for move in moves if move.kind == kind]
    # A move that takes no tile could be made for ever.
    if _made_this_turn(view, kind):
        wanted = [move for move in wanted if move.tiles]
    if not wanted:
        return planner(view, rng)
    return _instead(view, rng) or planner(
        View(view.stand_in, view.colour, tuple(wanted), view.log, None), rng
    )


def _instead(view: View, rng: Random) -> Move | None:
    """The move to make if this is no time for the trick."""
    moves_to_choose_from(view, rng)
    start, me = view.stand_in, view.colour
    if start.question:
        return planner(view, rng)
    count = placed(start, me, start.home(me))
    purses = {colour: holding(count, colour, ()).money(colour) for colour in view.players}
    rivals = [purses[it] for it in view.players if it != me and it not in start.allies(me)]
    hand = view.rules.hand_size * estimates_of(start, me).scale
    if purses[me] - view.rules.arrival_bonus - max(rivals, default=0) > _SAFE_LEAD * hand:
        return racer(view, rng)
    return planner(view, rng) if view.round > _LATE * view.rules.max_rounds else None


def _made_this_turn(view: View, kind: str) -> bool:
    for seen in reversed(view.log):
        if any(event.kind == "turn" for event in seen.events):
            break
        if seen.who == view.colour and (seen.notation or "").partition(" ")[0] == kind:
            return True
    return False


class _Heading(RacerScorer):
    """A racer for whom a square takes the place of the home."""

    def __init__(self, view: View, square: str) -> None:
        super().__init__(view)
        self.travel, self.home = self.travel.along((square,)), square


class _Staying(CamperScorer):
    def square(self, cell: str, stops: Cells) -> float:
        return -_LEAVING * (cell != self.start.pawns[self.me])
