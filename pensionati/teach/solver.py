"""The search for a plan that meets a goal whatever is hidden, drawn, lost or answered.

A plan is a fixed list of the learner's moves, made with tiles that they already hold. It is
sought in a position rebuilt from the learner's view, so no hidden tile can shape it, and it
must hold for each answer to a mugging and each random loss or roll. The game's own rules let
hidden tiles matter in two ways only: a victim may hold a cane, so they are lent one, and money
is counted at the end, where ``worst_case`` assumes the worst.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from random import Random

from pensionati.engine.lookahead.outcomes import played_outcomes
from pensionati.engine.lookahead.turns import sure_moves
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.state.position import Position
from pensionati.teach.goals import Goal, Wait, Win, WinOrWait
from pensionati.teach.progress import Progress
from pensionati.teach.worst_case import view_of
from pensionati.words import InputError, Text

Plan = tuple[Move, ...]

MAX_POSITIONS = 100_000
MAX_MOVES = 12
"""Only moves that use no tile could make a go longer, and a house rule's might never stop."""
_DEALS = 8
"""A house rule may look at hidden tiles, so a plan is then tried in so many more deals."""


class SearchTooLong(InputError):
    """The search gave up, so nothing is known either way."""

    def __init__(self) -> None:
        super().__init__(Text("lesson.too_long", limit=MAX_POSITIONS))


class Solver:
    """One goal in one position. ``replies`` are the rivals' moves, if a lesson scripts them."""

    def __init__(self, start: Position, goals: Sequence[Goal], replies: Sequence[Move] = ()):
        self.start, self.asked, self.replies = start, tuple(goals), tuple(replies)
        self.learner = start.to_move

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """The goals as asked, with ``win_or_wait`` settled one way or the other."""
        if not any(isinstance(goal, WinOrWait) for goal in self.asked):
            return self.asked
        if Solver(self.start, [Win()], self.replies).solve() is not None:
            return self.asked
        return tuple(Wait() if isinstance(goal, WinOrWait) else goal for goal in self.asked)

    def met(self, progress: Progress) -> bool:
        if progress.position.phase == "defend":  # A mugging is not over until it is answered.
            return False
        return all(goal.met(progress) for goal in self.goals)

    def is_over(self, progress: Progress) -> bool:
        """Whether the go has ended. With replies to wait through, a bus rider gets to step off."""
        if progress.position.phase == "over" or len(progress.own) >= MAX_MOVES:
            return True
        waiting = bool(self.replies) and progress.riding and len(progress.others) < MAX_MOVES
        return progress.turn_over and not waiting

    def reply(self, progress: Progress) -> Move:
        """What a rival does in a real try: the next reply that is legal, or else the least."""
        legal = progress.position.referee.legal_moves(progress.position)
        fresh = [move for move in self.replies if move not in progress.others or not move.tiles]
        return next((move for move in (*fresh, END, YIELD) if move in legal), legal[0])

    def solve(
        self,
        progress: Progress | None = None,
        *,
        first: Collection[Move] | None = None,
        kinds: Collection[str] | None = None,
    ) -> Plan | None:
        """A shortest plan from here, or None. It can be held to some first moves, or kinds."""
        return next(self.plans(progress, first=first, kinds=kinds), None)

    def plans(
        self,
        progress: Progress | None = None,
        *,
        first: Collection[Move] | None = None,
        kinds: Collection[str] | None = None,
    ) -> Iterator[Plan]:
        """Every plan, shortest first. Raises SearchTooLong past ``MAX_POSITIONS``."""
        search = _Search(self, kinds)
        roots = search.settle(self._as_known((progress or Progress.begin(self.start)).informed()))
        if roots == []:
            yield ()
        for length in range(1, MAX_MOVES + 1) if roots else ():
            search.cut_short = False
            yield from search.plans(roots or [], length, first)
            if not search.cut_short:
                return

    def _as_known(self, progress: Progress) -> list[Progress]:
        """The positions to search in, which owe nothing to what the learner cannot see."""
        position = progress.position
        if self.replies or position.phase == "over":  # A script names the rivals' real tiles.
            return [progress]
        view, rng = view_of(position, self.learner), Random(0)
        deals = [view.guess(rng) for _ in range(_DEALS if position.rules.house_rules else 0)]
        return [progress._replace(position=dealt) for dealt in (view.stand_in, *deals)]


class _Search:
    def __init__(self, solver: Solver, kinds: Collection[str] | None) -> None:
        self.solver, self.kinds = solver, kinds
        self.tried = 0
        self.cut_short = False
        """Whether some line was left only because plans of this length cannot follow it."""

    def plans(
        self, cases: list[Progress], length: int, first: Collection[Move] | None = None
    ) -> Iterator[Plan]:
        """The plans of exactly this length that meet the goal in every one of the cases."""
        for move in self._moves(cases):
            if first is not None and move not in first:
                continue
            still_open = self._play(cases, move)
            if length == 1:
                self.cut_short = self.cut_short or bool(still_open)
                if still_open == []:
                    yield (move,)
            elif still_open:
                yield from ((move, *rest) for rest in self.plans(still_open, length - 1))

    def settle(self, cases: Sequence[Progress]) -> list[Progress] | None:
        """Let the rivals decide. The cases in which the learner must go on; None if any fails."""
        solver, waiting, still_open = self.solver, list(cases), []
        while waiting:
            case = waiting.pop()
            if solver.met(case):
                continue
            if solver.is_over(case):
                return None
            if case.position.to_move == solver.learner:
                still_open.append(case)
                continue
            for rival, move in self._answers(case):
                following = self._outcomes(rival, move)
                if not following:
                    return None
                waiting += following
        return still_open

    def _moves(self, cases: list[Progress]) -> list[Move]:
        """The moves open in every case; the plainest first, so that a shown plan looks natural."""
        listings = (case.position.referee.legal_moves(case.position) for case in cases)
        moves = sure_moves(listings, frozenset.intersection(*(case.held for case in cases)))
        deck = cases[0].position.rules.deck
        return sorted(
            (move for move in moves if self.kinds is None or move.kind in self.kinds),
            key=lambda move: (move.kind == "push", sum(deck[id].money for id in move.tiles)),
        )

    def _play(self, cases: list[Progress], move: Move) -> list[Progress] | None:
        still_open: list[Progress] = []
        for case in cases:
            following = self._outcomes(case, move)
            settled = self.settle(following) if following else None
            if settled is None:
                return None
            still_open += settled
        return still_open

    def _answers(self, case: Progress) -> Iterator[tuple[Progress, Move]]:
        if self.solver.replies:
            yield case, self.solver.reply(case)
            return
        position = case.position
        in_view = position.rules.hands_visible == "all" and position.to_move not in case.drew
        lent = case if in_view else case._replace(position=_with_cane(position, case.learner))
        for move in lent.position.referee.legal_moves(lent.position):
            yield lent, move

    def _outcomes(self, case: Progress, move: Move) -> list[Progress]:
        """A move's result for each loss and roll; none if they are too many to go through."""
        drafts = played_outcomes(case.position, move)
        self.tried += len(drafts)
        if self.tried > MAX_POSITIONS:
            raise SearchTooLong
        return [case.after(move, draft.position, draft.records) for draft in drafts]


def _with_cane(position: Position, learner: str) -> Position:
    """The position with a cane in the deciding rival's hand.

    The cane is not taken from anywhere: this position is only asked what may happen next.
    """
    victim, tiles = position.to_move, position.referee.tiles
    hand = position.hands[victim]
    if any(tiles[id].action == "cane" for id in hand):
        return position
    canes = [id for id in tiles if tiles[id].action == "cane" and id not in position.hands[learner]]
    lent = position.copy()
    lent.hands = {**position.hands, victim: tuple(sorted((*canes[:1], *hand)[: len(hand)]))}
    return lent
