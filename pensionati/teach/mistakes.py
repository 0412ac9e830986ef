"""Puzzles made from a player's own worst moves, as a game's review judges them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.game import Game
from pensionati.engine.moves.move_words import in_words
from pensionati.engine.state.view import View
from pensionati.lab.reviews.judges import judge_for
from pensionati.lab.reviews.reviewer import BetterMove, better_move, with_logs
from pensionati.paths.reachable import reach_from
from pensionati.teach.goals import Find, Win
from pensionati.teach.lesson import Lesson
from pensionati.teach.solver import SearchTooLong, Solver
from pensionati.teach.writing import hint_for, written
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.bots.training.player import Player
    from pensionati.engine.history.entries import Entry
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position

MOST_PUZZLES = 20
_POSITIONS = 1500
"""The solver's limit when it looks for a sure win. A whole class may share one processor."""


class _PoorMove(NamedTuple):
    start: Position
    view: View
    played: Move
    entry: Entry
    bot: Player
    better: BetterMove


def puzzles_from(
    game: Game,
    colour: str = "red",
    *,
    most: int = 3,
    tick: Callable[[float], object] | None = None,
) -> list[Lesson]:
    """Puzzles from the moves that cost a player most in a game, the worst first.

    The moves are those that ``review`` calls poor choices, and no more than one from a round. Where
    there was a sure win, the puzzle asks for it. Otherwise it asks for a move that the bot thinks
    clearly better. A game with no such move gives none.

    Args:
        game: The game, finished or not. It is not changed.
        colour: Whose moves to go through.
        most: The most puzzles to make.
        tick: A function that is told from time to time what share of the work is done.

    >>> from pensionati import play_game, Rules
    >>> game = play_game(Rules(), ["random", "racer"], 0)
    >>> len(puzzles_from(game, "red", most=1))
    1
    """
    if not isinstance(game, Game):
        raise InputError(Text("mistakes.not_a_game", value=quote(game)))
    colour = one_of(colour, game.players, "colour")
    most = whole_number(most, 1, MOST_PUZZLES, "most")
    by_round: dict[int, _PoorMove] = {}
    for poor in sorted(_poor_moves(game, colour, tick), key=lambda it: -it.better.gain):
        by_round.setdefault(poor.start.round, poor)
    puzzles: list[Lesson] = []
    for poor in by_round.values():
        if len(puzzles) < most and (puzzle := _sure_win(poor) or _by_opinion(poor)):
            puzzles.append(puzzle)
    return puzzles


def _poor_moves(
    game: Game, colour: str, tick: Callable[[float], object] | None
) -> Iterator[_PoorMove]:
    line, bots = game.entry.line(), {}
    for number, ((before, logs), entry) in enumerate(zip(with_logs(line), line[1:], strict=False)):
        start, move = before.position, entry.move
        if not move or entry.who != colour or (entry.result and colour in entry.result.winners):
            continue
        if missing := start.referee.missing:
            raise InputError(Text("review.missing", why=Text.join(it.describe() for it in missing)))
        if tick:
            tick(number / len(line))
        if id(start.rules) not in bots:
            bots[id(start.rules)] = judge_for(start).bot
        bot, legal = bots[id(start.rules)], start.legal_moves()
        view = View(start, colour, legal, logs[colour], None)
        if move in legal and (better := better_move(bot, view, move)):
            yield _PoorMove(start, view, move, entry, bot, better)


def _sure_win(poor: _PoorMove) -> Lesson | None:
    start = poor.start
    if start.phase != "act" or start.home(start.to_move) not in reach_from(start):
        return None
    solver = Solver(start, [Win()], limit=_POSITIONS)
    with suppress(SearchTooLong):
        if solver.solve() and not solver.solve(first=[poor.played]):
            return _puzzle(poor, solver, Text("mistakes.sure_win"), Text("mistakes.sure_win_moral"))
    return None


def _by_opinion(poor: _PoorMove) -> Lesson | None:
    """Any move will do that makes up at least half of what the played one lost."""
    best, worth = poor.better.move, poor.bot.move_values(poor.view)
    enough = (worth[best] + worth[poor.played]) / 2
    moves = dict.fromkeys([best, *(move for move, value in worth.items() if value >= enough)])
    chances = {"best": round(100 * worth[best]), "played": round(100 * worth[poor.played])}
    moral = Text("mistakes.moral", move=in_words(poor.start, best), **chances)
    solver = Solver(poor.start, [Find(tuple(map(str, moves)))], limit=_POSITIONS)
    with suppress(SearchTooLong):
        return _puzzle(poor, solver, Text("mistakes.opinion"), moral)
    return None


def _puzzle(poor: _PoorMove, solver: Solver, verdict: Text, moral: Text) -> Lesson | None:
    if not (plan := solver.solution()):
        return None
    played = Text("mistakes.played", move=in_words(poor.start, poor.played))
    ended = [Text("mistakes.lost_at_once")] * bool(poor.entry.result)
    words = {
        "title": Text("mistakes.title", round=poor.start.round),
        "text": Text.join([played, *ended, verdict]),
        "hint": hint_for(solver, plan),
        "moral": moral,
    }
    return written(poor.start, solver.asked, words)
