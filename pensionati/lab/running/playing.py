"""What a worker does: play games between bots, and say what went wrong if one cannot be played."""

from __future__ import annotations

import gc
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.moves.turn import advance
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.lab.measures.measures import Measured
from pensionati.lab.measures.own import MeasureError
from pensionati.lab.running.packing import KitDiffers, PackedPlan, unpack_plan
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.studies.record import Record, record_game
from pensionati.words import HouseRuleError, IllegalMove, Text, cause_of, quote, say

# The options allow fewer than a hundred, so only a house rule's free move can get this far.
MAX_DECISIONS_A_ROUND = 1000
_OBJECTS_A_COLLECTION = 50_000
_LONG_TURN = 30
"""After so many decisions in a turn, random play looks for its end: bots would take minutes."""


class Fault(NamedTuple):
    """Why a game could not be finished, as plain data that can leave a worker."""

    number: int
    text: Text
    bot: str | None = None
    moves: tuple[str, ...] = ()
    trace: str = ""


class Unfinished(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Finished(NamedTuple):
    record: Record
    measured: Measured | None


class Batch(NamedTuple):
    games: list[Finished]
    seconds: float
    fault: Fault | None = None
    other_kit: tuple[str, ...] = ()
    """The kit's modules that this worker has otherwise than the kernel. Then it plays nothing."""


def play_out(
    game: Game, plan: StudyPlan, number: int, go_on: Callable[[], bool] | None = None
) -> Result | None:
    """Let a plan's bots finish a game. ``go_on`` is asked before each decision, and may stop it."""
    # Each seat has its own generator, so that one bot's use of it leaves the others' luck alone.
    seats = {
        colour: (plan.bots[at], plan.names[at], Random(f"{game.seed}/{seat}"))
        for seat, (colour, at) in enumerate(zip(game.players, plan.seating(number), strict=True))
    }
    round_now = decisions = in_turn = 0
    while not (result := game.result):
        if go_on and not go_on():
            return None
        position = game.entry.position
        bot, name, rng = seats[position.to_move]
        if position.round != round_now:
            round_now, decisions = position.round, 0
        decisions += 1
        if decisions > MAX_DECISIONS_A_ROUND:
            raise _unfinished(game, number, "endless", name, limit=MAX_DECISIONS_A_ROUND)
        in_turn = 1 if _begins_a_turn(game.entry.records) else in_turn + 1
        if in_turn == _LONG_TURN and not _turn_can_end(position):
            raise _unfinished(game, number, "no_way_out", None, limit=MAX_DECISIONS_A_ROUND)
        try:
            move = bot(game.view(), rng)
            try:
                game.play(move)
            except IllegalMove as refusal:
                raise _unfinished(
                    game, number, "illegal", name, move=quote(move), why=refusal.text
                ) from None
        except Unfinished:
            raise
        except HouseRuleError as error:
            raise _unfinished(game, number, "house_rule", None, error, why=error.text) from error
        except (Exception, SystemExit) as error:
            raise _unfinished(game, number, "raised", name, error, why=cause_of(error)) from error
    return result


def _begins_a_turn(records: Iterable[Sequence[object]]) -> bool:
    return any(record[0] == "turn" for record in records)


def _turn_can_end(position: Position) -> bool:
    rng = Random(0)
    try:
        for _ in range(MAX_DECISIONS_A_ROUND):
            draft = advance(position, rng.choice(position.legal_moves()), rng)
            position = draft.position
            if position.phase == "over" or _begins_a_turn(draft.records):
                return True
    except HouseRuleError:  # The game itself will tell of it, if it ever gets there.
        return True
    return False


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """A game makes many objects and hardly a cycle, so looking for cycles is mostly wasted."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _OBJECTS_A_COLLECTION:  # Another thread may be playing too.
        yield
        return
    gc.set_threshold(_OBJECTS_A_COLLECTION, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_fewer_collections()  # Until the game is let go, or its whole history would be looked through.
def play_numbered(
    plan: StudyPlan, number: int, measure: bool, go_on: Callable[[], bool] | None = None
) -> Finished | None:
    """Deal, play and record one game of a plan."""
    game = Game(plan.rules, players=len(plan.bots), seed=plan.game_seed(number))
    if not (result := play_out(game, plan, number, go_on)):
        return None
    record = record_game(number, game, result, [plan.names[at] for at in plan.seating(number)])
    try:
        return Finished(record, Measured(record, game, plan.own_measures) if measure else None)
    except MeasureError as error:  # Bad input, just as when a kept game is measured.
        raise Unfinished(Fault(-1, error.text)) from error.__cause__
    except HouseRuleError as error:  # Measuring asks for the money in mid-game.
        raise _unfinished(game, number, "measuring", None, error, why=error.text) from error


def play_batch(packed: PackedPlan, numbers: Iterable[int], measure: bool) -> Batch:
    """Play some games of a packed plan, up to the first that fails."""
    games: list[Finished] = []
    try:
        plan = unpack_plan(packed)
    except KitDiffers as other:
        return Batch(games, 0, other_kit=other.args)
    except Exception as error:
        return Batch(games, 0, Fault(-1, Text("lab.cannot_send", why=cause_of(error))))
    start, fault = time.perf_counter(), None
    try:
        games.extend(filter(None, (play_numbered(plan, n, measure) for n in numbers)))
    except Unfinished as failure:
        fault = failure.fault
    return Batch(games, time.perf_counter() - start, fault)


def _unfinished(
    game: Game,
    number: int,
    what: str,
    bot: str | None,
    error: BaseException | None = None,
    **values: object,
) -> Unfinished:
    where = {"number": number, "round": game.entry.position.round, "who": game.to_move}
    text = Text(f"lab.fault.{what}", bot=bot, **where, **values)
    moves = tuple(str(entry.move) for entry in game.history)
    # The source of a cell does not travel with its functions.
    trace = "".join([*traceback.format_exception(error), say("lab.fault.debug")]) if error else ""
    return Unfinished(Fault(number, text, bot, moves, trace))
