"""The search for a plan that meets a goal whatever is hidden, drawn, lost or answered.

A plan is a fixed list of the learner's moves, made with tiles that they already hold. It is
sought in a position rebuilt from the learner's view, so no hidden tile can shape it, and it
must hold for each answer to a mugging and each random loss or roll. The game's own rules let
hidden tiles matter in two ways only: a victim may hold a cane, so they are lent one, and money
is counted at the end, where ``worst_case`` assumes the worst.

A house rule may ask the learner to choose among tiles that they could not see beforehand. No
fixed list can hold that answer, so it is left out of the plan and sought when the time comes.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from random import Random

from pensionati.engine.lookahead.outcomes import played_outcomes
from pensionati.engine.lookahead.probes import holding
from pensionati.engine.lookahead.turns import sure_moves
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.state.position import Position
from pensionati.teach.goals import Goal, Wait, Win, WinOrWait
from pensionati.teach.progress import Progress
from pensionati.teach.worst_case import view_of
from pensionati.variants.differences import house_question
from pensionati.words import InputError, Text

Plan = tuple[Move, ...]

MAX_POSITIONS = 100_000
MAX_MOVES = 12
"""Only moves that use no tile could make a go longer, and a house rule's might never stop."""
_MOST_ANSWERS = 100
"""Nor might its questions to the rivals."""
_DEALS = 8
"""A house rule may look at hidden tiles, so a plan is then tried in so many more deals."""


class SearchTooLong(InputError):
    """The search gave up, so nothing is known either way."""

    def __init__(self, limit: int = MAX_POSITIONS) -> None:
        super().__init__(Text("lesson.too_long", limit=limit))


class Solver:
    """One goal in one position. ``replies`` are the rivals' moves, if a lesson scripts them."""

    def __init__(
        self,
        start: Position,
        goals: Sequence[Goal],
        replies: Sequence[Move] = (),
        limit: int | None = None,
    ) -> None:
        self.start, self.asked, self.replies = start, tuple(goals), tuple(replies)
        self.limit = limit or MAX_POSITIONS
        """The most positions that one search may try."""
        self.learner = start.to_move

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """The goals as asked, with ``win_or_wait`` settled one way or the other."""
        if not any(isinstance(goal, WinOrWait) for goal in self.asked):
            return self.asked
        if Solver(self.start, [Win()], self.replies, self.limit).solve() is not None:
            return self.asked
        return tuple(Wait() if isinstance(goal, WinOrWait) else goal for goal in self.asked)

    def met(self, progress: Progress) -> bool:
        return not progress.unsettled and all(goal.met(progress) for goal in self.goals)

    def is_over(self, progress: Progress) -> bool:
        """Whether the go has ended. With replies to wait through, a bus rider gets to step off."""
        if progress.position.phase == "over" or len(progress.own) >= MAX_MOVES:
            return True
        if any(goal.is_lost(progress) for goal in self.asked):
            return True
        waiting = progress.unsettled or (bool(self.replies) and progress.riding)
        if progress.unsettled and len(progress.others) >= _MOST_ANSWERS:
            return True
        return progress.turn_over and not (waiting and len(progress.others) < MAX_MOVES)

    def reply(self, progress: Progress) -> Move:
        """What a rival does in a real try: the next reply that is legal, or else the least."""
        legal = progress.position.referee.legal_moves(progress.position)
        fresh = [move for move in self.replies if move not in progress.others or not move.tiles]
        least = min(legal, key=lambda move: len(move.tiles))
        return next((move for move in (*fresh, END, YIELD) if move in legal), least)

    def solve(
        self,
        progress: Progress | None = None,
        *,
        first: Collection[Move] | None = None,
        kinds: Collection[str] | None = None,
    ) -> Plan | None:
        """A shortest plan from here, or None. It can be held to some first moves, or kinds."""
        return next(self.plans(progress, first=first, kinds=kinds), None)

    def solution(self) -> Plan | None:
        """The plan to show: a shortest one, which begins as the goals suggest if it can."""
        first = [move for goal in self.asked for move in goal.suggested()]
        return (self.solve(first=first) if first else None) or self.solve()

    def plans(
        self,
        progress: Progress | None = None,
        *,
        first: Collection[Move] | None = None,
        kinds: Collection[str] | None = None,
    ) -> Iterator[Plan]:
        """Every plan, shortest first. Raises SearchTooLong past the limit."""
        search = _Search(self, kinds)
        known = self._as_known((progress or Progress.begin(self.start)).informed())
        roots = search.settle(known, now=True)
        if roots == []:
            yield ()
        elif roots:
            yield from search.shortest_first(roots, first)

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

    def shortest_first(
        self, cases: list[Progress], first: Collection[Move] | None = None
    ) -> Iterator[Plan]:
        for length in range(1, MAX_MOVES + 1):
            self.cut_short = False
            yield from self.plans(cases, length, first)
            if not self.cut_short:
                return

    def plans(
        self, cases: list[Progress], length: int, first: Collection[Move] | None = None
    ) -> Iterator[Plan]:
        """The plans of exactly this length that meet the goal in every one of the cases."""
        for move in self._moves(cases if length > 1 else cases[:1]):
            if first is not None and move not in first:
                continue
            if length == 1:
                if self._finishes(cases, move):
                    yield (move,)
            elif still_open := self._play(cases, move):
                yield from ((move, *rest) for rest in self.plans(still_open, length - 1))

    def _finishes(self, cases: list[Progress], move: Move) -> bool:
        """Most moves fall short in the first case, and the others need not then be looked at."""
        for at, case in enumerate(cases):
            if at == 1 and move not in self._moves(cases):
                return False
            if (still_open := self._play([case], move)) != []:
                self.cut_short = self.cut_short or bool(still_open)
                return False
        return True

    def settle(self, cases: Sequence[Progress], *, now: bool = False) -> list[Progress] | None:
        """Let the rivals decide. The cases in which the learner must go on; None if any fails.

        ``now`` is for the cases that the learner is looking at, whose options they can see.
        """
        solver, waiting, still_open = self.solver, list(cases), []
        while waiting:
            case = waiting.pop()
            if solver.met(case):
                continue
            if solver.is_over(case):
                return None
            if case.position.to_move == solver.learner:
                chosen = [case] if now or not _offers_other_tiles(case) else self._choose(case)
                if chosen is None:
                    return None
                still_open += chosen
                continue
            now = False
            for rival, move in self._answers(case):
                following = self._outcomes(rival, move)
                if not following:
                    return None
                waiting += following
        return still_open

    def _choose(self, case: Progress) -> list[Progress] | None:
        """What is left to do after the learner's best answer to a question that no plan holds."""
        moves = case.position.legal_moves()
        # Once the turn's moves are made, trying every answer would cost much and gain little.
        if case.position.between_turns:
            return self._play([case], moves[0])
        hopeful = [left for move in moves if (left := self._play([case], move)) is not None]
        if [] in hopeful:
            return []
        cut_short = self.cut_short
        best = next((left for left in hopeful if any(self.shortest_first(left))), None)
        self.cut_short = cut_short
        return best

    def _moves(self, cases: list[Progress]) -> list[Move]:
        """The moves open in every case; the plainest first, so that a shown plan looks natural."""
        listings = (case.position.referee.legal_moves(case.position) for case in cases)
        held = frozenset.intersection(*(case.held for case in cases))
        position = cases[0].position
        deck, asked = position.rules.deck, house_question(position)
        moves = sure_moves(listings, frozenset(position.referee.tiles) if asked else held)
        return sorted(
            (move for move in moves if self.kinds is None or move.kind in self.kinds),
            key=lambda move: (
                move.kind == "push",
                sum(deck[id].money for id in move.tiles) + position.price(move),
            ),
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
        tried = set()
        for possible in [position] if in_view else _possible_hands(position, case.learner):
            lent, tiles = case._replace(position=possible), position.referee.tiles
            for move in possible.legal_moves():
                answer = move.kind, move.words, *(tiles[id].action for id in move.tiles)
                if answer not in tried or possible is position:
                    tried.add(answer)
                    yield lent, move

    def _outcomes(self, case: Progress, move: Move) -> list[Progress]:
        """A move's result for each loss and roll; none if they are too many to go through."""
        drafts = played_outcomes(case.position, move)
        self.tried += len(drafts)
        if self.tried > self.solver.limit:
            raise SearchTooLong(self.solver.limit)
        return [case.after(move, draft.position, draft.records) for draft in drafts]


def _offers_other_tiles(case: Progress) -> bool:
    """Whether the learner is asked to choose among tiles that they did not begin with."""
    position = case.position
    asked = house_question(position)
    return asked and not all(case.held.issuperset(move.tiles) for move in position.legal_moves())


def _possible_hands(position: Position, learner: str) -> Iterator[Position]:
    """The position, and then the same with each action that the deciding rival might hold.

    In the game as written only a cane matters. A tile that is lent is not taken from anywhere:
    the position is only asked what may happen next.
    """
    yield position
    rival, tiles = position.to_move, position.referee.tiles
    hand = position.hands[rival]
    unseen = {tiles[id].action: id for id in tiles if id not in position.hands[learner]}
    held = {tiles[id].action for id in hand}
    for action, id in unseen.items() if hand else ():
        if action not in held and (action == "cane" or position.referee.house_kinds):
            yield holding(position, rival, tuple(sorted((id, *hand[:-1]))))
