"""Finding puzzles in seeded games between bots."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.paths.reachable import reach_from
from pensionati.teach.goals import Home, Safe, Wait, Win, WinOrWait
from pensionati.teach.lesson import Lesson
from pensionati.teach.obvious import grade, obvious_fails, obvious_moves
from pensionati.teach.progress import Progress
from pensionati.teach.solver import SearchTooLong, Solver
from pensionati.teach.worst_case import richest_hand, view_of
from pensionati.words import LANGUAGES, say

THEMES = ("home", "safe", "win", "wait", "win_blind", "wait_blind")
"""The last four all ask to end the game only if it is won; ``blind`` ones hide the hands."""
_MOST_TO_COUNT = 3
"""More hands than this are a chore to add up, and do not fit beside the board."""
_NEAR = 6
"""No turn gets a pawn home from more steps away than this, with the default tiles."""


class Found(NamedTuple):
    puzzle: Lesson
    theme: str
    move: int
    """How many decisions into the game it arose."""

    @property
    def kind(self) -> tuple[str, int]:
        return self.theme, self.puzzle.grade


def puzzles_in(game: Game, themes: Collection[str] = THEMES) -> Iterator[Found]:
    """Each start of a turn in a game's history that makes a puzzle, proved and graded."""
    for move, entry in enumerate(game.entry.line()):
        position = entry.position
        if position.phase != "act" or position.tiles_used:
            continue
        for theme, solver in _candidates(position, themes):
            with suppress(SearchTooLong):
                if _is_puzzle(theme, solver):
                    yield Found(_as_lesson(theme, solver), theme, move)


def _candidates(position: Position, themes: Collection[str]) -> Iterator[tuple[str, Solver]]:
    """The goals that are worth a search, by tests that are much quicker than one."""
    who = position.to_move
    # Each police tile adds a hundred moves, which a person has no wish to go through either.
    if sum(tile.action == "police" for tile in position.hand(who)) > 1:
        return
    way_home = position.steps_home(who) <= _NEAR and reach_from(position).get(position.home(who))
    if not way_home:
        if "safe" in themes and not Safe().met(Progress.begin(position)):
            yield "safe", Solver(position, [Safe()])
        return
    if "home" in themes and len(way_home) > 1:
        yield "home", Solver(position, [Home()])
    if len(position.players) <= _MOST_TO_COUNT:
        for start, blind in ((_with_open_hands(position), ""), (position, "_blind")):
            if len(way_home) == 1 and "wait" + blind in themes:
                yield "wait" + blind, Solver(start, [WinOrWait()])
            if "win" + blind in themes and _could_afford(start):
                yield "win" + blind, Solver(start, [WinOrWait()])


def _could_afford(start: Position) -> bool:
    """Whether the player to move is sure to be no poorer than anyone, or nearly."""
    referee = start.referee
    if start.cash or start.piles or referee.changes_money or referee.sides or referee.names_winners:
        return True  # The hands are not all that counts, so only the search can tell.
    view = view_of(start, start.to_move)
    rivals = (richest_hand(view, rival) for rival in start.players if rival != view.colour)
    most = max(sum(tile.money for tile in hand[:-1]) for hand in rivals)  # One may be stolen.
    return sum(tile.money for tile in view.hand) >= most


def _with_open_hands(position: Position) -> Position:
    return position.under(_open_rules(position.rules, position.rules.fingerprint))


@lru_cache(maxsize=16)
def _open_rules(rules: Rules, _code: str) -> Rules:
    """An edited house rule equals the one that it was copied from, so the code is in the key."""
    return rules.replace(hands_visible="all")


def _is_puzzle(theme: str, solver: Solver) -> bool:
    start = solver.start
    if theme.startswith("wait"):
        # To be told to wait is convincing only if going in does lose, as the tiles really lie.
        fits = obvious_loses(solver) and isinstance(solver.goals[0], Wait)
    elif theme.startswith("win"):
        # The obvious move must get home, so that it is the money that it gets wrong.
        gets_home = Solver(start, [Home()]).solve(first=obvious_moves(solver))
        wins = Solver(start, [Win()])
        fits = bool(gets_home) and obvious_fails(wins) and wins.solve() is not None
    else:
        fits = True
    return fits and obvious_fails(solver) and solver.solve() is not None


def obvious_loses(solver: Solver) -> bool:
    for move in obvious_moves(solver):
        result = Game.starting_at(solver.start, 0).play(move).result
        if result is None or solver.learner in result.winners:
            return False
    return True


def _as_lesson(theme: str, solver: Solver) -> Lesson:
    start, (goal,) = solver.start, solver.asked
    richest = max(tile.money for tile in start.rules.deck)
    text = goal.name + "_blind" * theme.endswith("_blind")
    keys = {"title": f"{goal.name}.title", "text": f"{text}.text", "moral": f"{theme}.moral"}
    if theme == "home" and goal.targets(start):
        keys |= {part: f"own_home.{part}" for part in ("title", "text")}
    words = {
        part: {lang: say(f"puzzle.{key}", lang, richest=richest) for lang in LANGUAGES}
        for part, key in keys.items()
    }
    return Lesson.unchecked(start, str(goal), words, (), grade(solver))
