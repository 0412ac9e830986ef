"""Finding puzzles in seeded games between bots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from pensionati.bots import BOTS
from pensionati.engine.game import Game
from pensionati.engine.position import Position
from pensionati.paths.lookahead import reach_from
from pensionati.teach.goals import Goal, Home, Safe, Wait, WinOrWait
from pensionati.teach.lesson import Lesson
from pensionati.teach.obvious import grade, obvious_fails, obvious_moves
from pensionati.teach.progress import Progress
from pensionati.teach.solver import SearchTooLong, Solver
from pensionati.words import LANGUAGES, say

_NEAR = 6
"""No turn gets a pawn home from more steps away than this, with the default tiles."""


class Found(NamedTuple):
    puzzle: Lesson
    theme: str
    """``home``, ``safe``, ``win`` or ``wait``; the last two with ``_blind`` if hands are hidden."""
    move: int
    """How many decisions into the game it arose."""


def play_out(seed: int, bots: Sequence[str]) -> Game:
    """A whole game between the named bots, one a seat."""
    game, rng = Game(players=len(bots), seed=seed), Random(seed)
    seats = dict(zip(game.players, bots, strict=True))
    while game.to_move:
        game.play(BOTS[seats[game.to_move]](game.view(), rng))
    return game


def puzzles_in(game: Game) -> Iterator[Found]:
    """Each start of a turn in a game's history that makes a puzzle, proved and graded."""
    for move, entry in enumerate(game.entry.line()):
        position = entry.position
        if position.phase != "act" or position.tiles_used:
            continue
        for start, goal in _candidates(position):
            try:
                found = _as_puzzle(Solver(start, [goal]))
            except SearchTooLong:
                continue
            if found:
                yield Found(*found, move)


def _candidates(position: Position) -> Iterator[tuple[Position, Goal]]:
    """The goals that are worth a search, by tests that are much quicker than one."""
    who, rules = position.to_move, position.rules
    # Each police tile adds a hundred moves, which a person has no wish to go through either.
    if sum(tile.action == "police" for tile in position.hand(who)) > 1:
        return
    way_home = position.steps_home(who) <= _NEAR and reach_from(position).get(rules.board.home)
    if way_home:
        yield position, Home()
        if len(way_home) == 1:
            yield position, WinOrWait()
            yield position.under(rules.replace(hands_visible="all")), WinOrWait()
    elif not Safe().met(Progress.begin(position)):
        yield position, Safe()


def _as_puzzle(solver: Solver) -> tuple[Lesson, str] | None:
    if not obvious_fails(solver) or solver.solve() is None:
        return None
    start, (goal,) = solver.start, solver.goals
    theme = name = goal.name
    if isinstance(goal, WinOrWait):
        if not _obvious_loses(solver):
            return None
        blind = start.rules.hands_visible == "none"
        theme = ("wait" if isinstance(goal, Wait) else "win") + "_blind" * blind
        name += "_blind" * blind
    richest = max(tile.money for tile in start.rules.deck)
    keys = {"title": f"{goal.name}.title", "text": f"{name}.text", "moral": f"{theme}.moral"}
    words = {
        part: {lang: say(f"puzzle.{key}", lang, richest=richest) for lang in LANGUAGES}
        for part, key in keys.items()
    }
    # Any quiet turn is a way to wait, so counting the plans would say nothing of that puzzle.
    level = 1 if isinstance(goal, Wait) else grade(solver)
    return Lesson.unchecked(start, str(goal), words, (), level), theme


def _obvious_loses(solver: Solver) -> bool:
    """Whether hurrying home loses with the tiles as they really lie, and not only might."""
    for move in obvious_moves(solver):
        result = Game.starting_at(solver.start, 0).play(move).result
        if result is None or solver.learner in result.winners:
            return False
    return True
