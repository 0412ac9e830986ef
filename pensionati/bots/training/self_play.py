"""Games that the network plays against itself or other bots, and the examples that they give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.examples import Examples, Step, examples_of
from pensionati.bots.training.inputs import Observer
from pensionati.bots.training.judging import TriedMoves, try_choices
from pensionati.bots.training.luck import KINDS_OF_LUCK, draws_luck
from pensionati.bots.training.network import Array, Network, as_rows
from pensionati.bots.training.seat import observe, tell
from pensionati.bots.training.tracker import Tracker
from pensionati.bots.training.urges import impatience, urged
from pensionati.engine.game import Game
from pensionati.engine.history.events import Record
from pensionati.engine.moves.turn import advance, set_up
from pensionati.engine.state.setup import deal

if TYPE_CHECKING:
    from pensionati.bots import Bot
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position

_ODD_MOVES = 0.1
"""How often an exploring seat makes the best move of a random kind, or else any that it tried."""
_ONLOOKERS = 0.1
"""How often some seat also judges the position between moves, as a review will ask it to."""
_URGE = 0.35
"""The log odds that a seat on an errand gives up for a step towards it."""
_ERRAND_ROUNDS = 10
_MOST_DECISIONS = 2000


class Played(NamedTuple):
    examples: list[Examples]
    shares: tuple[float, ...]
    """Each seat's part of the win."""
    rounds: int
    decisions: int


class _Errand(NamedTuple):
    """No noise on single moves finds a plan of six turns, so some seats are sent somewhere."""

    square: str
    rounds: range


class _Seat:
    """A seat that the network plays, or one in which it watches another bot."""

    def __init__(self, dealt: Position, colour: str, network: Network) -> None:
        self.network, self.tracker = network, Tracker(dealt, colour)
        self.steps: list[Step] = []
        self.errand: _Errand | None = None

    def note(self, row: Array, round: int, decided: bool, liked: Array | None = None) -> None:
        self.steps.append(Step(row, round, decided, np.zeros(KINDS_OF_LUCK, np.float32), liked))


class _Course:
    """The position as a game goes on. Only other bots need a history, for their views."""

    def __init__(self, rules: Rules, players: int, rng: Random, history: bool) -> None:
        self._rng = rng
        self.game = Game(rules, players=players, seed=rng.getrandbits(48)) if history else None
        dealt = self.game.entry if self.game else set_up(deal(rules, players, rng), rng)
        self.position: Position = dealt.position

    def play(self, move: Move) -> Sequence[Record]:
        if self.game:
            self.game.play(move)
        made = self.game.entry if self.game else advance(self.position, move, self._rng)
        self.position = made.position
        return made.records


def play(
    rules: Rules,
    players: Sequence[Network | Bot],
    seed: str,
    errands: float | None,
    *,
    watches: bool = False,
) -> Played:
    """One game. The first player is the network that learns, and the examples are of its seats.

    ``errands`` is the share of its seats that are sent on one. With None, nobody explores.
    If it ``watches``, it learns from the other players' seats too.
    """
    rng, learner = Random(seed), players[0]
    assert isinstance(learner, Network)
    course = _Course(rules, len(players), rng, not all(isinstance(p, Network) for p in players))
    colours, first = course.position.players, rng.randrange(len(players))
    by_colour = dict(zip(colours[first:] + colours[:first], players, strict=True))
    seats = {
        colour: _Seat(course.position, colour, player if isinstance(player, Network) else learner)
        for colour, player in by_colour.items()
        if watches or isinstance(player, Network)
    }
    learning = {c: seat for c, seat in seats.items() if watches or seat.network is learner}
    for colour, seat in seats.items():
        if errands and by_colour[colour] is learner and rng.random() < errands:
            seat.errand = _errand(observe(seat.tracker, course.position)[0], rng)
    decisions = 0
    while (position := course.position).phase != "over" and decisions < _MOST_DECISIONS:
        decisions += 1
        if rng.random() < _ONLOOKERS and (onlooker := learning.get(rng.choice(colours))):
            observer = observe(onlooker.tracker, position)[0]
            onlooker.note(as_rows([observer.row(observer.start)[0]])[0], position.round, False)
        player, shown = by_colour[position.to_move], None
        if course.game and not isinstance(player, Network):
            shown = player(course.game.view(), rng)
        if mover := seats.get(position.to_move):
            explores = errands is not None and player is learner
            records = _take_decision(mover, position, course.play, rng, explores, shown)
        else:
            assert shown
            records = course.play(shown)
        for seat in seats.values():
            tell(seat.tracker, rules, records)
        for colour, luck in draws_luck(course.position, records):
            if colour in learning and (steps := learning[colour].steps):
                steps[-1].luck[:] += luck
    winners = position.result.winners if position.result else ()
    examples = [
        examples_of(steps, [it in winners for it in (*colours[at:], *colours[:at])], position.round)
        for at, colour in enumerate(colours)
        if colour in learning and (steps := learning[colour].steps)
    ]
    shares = tuple(1 / len(winners) if colour in winners else 0.0 for colour in by_colour)
    return Played(examples, shares, position.round, decisions)


def _errand(observer: Observer, rng: Random) -> _Errand:
    sidewalks = observer.start.referee.town.sidewalks
    square = rng.choice([*[""] * 3, rng.choice(observer.tables.paying_squares or sidewalks)])
    if observer.prize and rng.random() < 0.5:
        square = observer.prize[0]
    first = rng.choice([1, 1, rng.randint(1, 6), rng.randint(1, 20)])
    return _Errand(square, range(first, first + rng.randint(2, _ERRAND_ROUNDS)))


def _take_decision(
    seat: _Seat,
    position: Position,
    make: Callable[[Move], Sequence[Record]],
    rng: Random,
    explores: bool,
    shown: Move | None,
) -> Sequence[Record]:
    """Make the network's move, or the one ``shown`` by the bot that it watches."""
    observer, legal = observe(seat.tracker, position)
    errand = None
    if seat.errand and position.round in seat.errand.rounds:
        errand = seat.errand.square or observer.goal
        if position.pawns[observer.me] == errand:
            seat.errand = errand = None
    moves = shortlist(observer, observer.start, legal, errand)
    odd = explores and rng.random() < _ODD_MOVES
    if odd or shown:
        moves.append(shown or rng.choice(legal))
    trial = try_choices(seat.network, observer, moves)
    best = chosen = trial.scores.index(max(trial.scores))
    if shown:
        chosen = moves.index(shown)
    elif urge := _URGE if errand else impatience(observer):
        scores = urged(observer, trial, errand or observer.goal, urge)
        chosen = scores.index(max(scores))
    elif odd:
        chosen = rng.randrange(len(moves))
        if rng.random() < 0.7:
            kind = rng.choice(list(dict.fromkeys(move.kind for move in moves)))
            alike = [at for at, move in enumerate(moves) if move.kind == kind]
            chosen = max(alike, key=trial.scores.__getitem__)
    records = make(moves[chosen])
    if (made := _outcome(trial, chosen, records)) is not None:
        liked = None if best == chosen else trial.rows[rng.choice(trial.spans[best])]
        seat.note(trial.rows[made], position.round, True, liked)
    return records


def _outcome(trial: TriedMoves, move: int, real: Sequence[Record]) -> int | None:
    """Which of the outcomes that were tried came about, if any did."""
    span = trial.spans[move]
    if len(span) == 1:
        return span.start
    for at in span:
        tried = trial.drafts[at].records
        if list(real[: len(tried)]) == tried:
            return at
    return None
