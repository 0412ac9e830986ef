"""Games that the network plays against itself, with no history, and the examples that they give."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.examples import Examples, Step, examples_of
from pensionati.bots.training.inputs import Observer
from pensionati.bots.training.judging import TriedMoves, try_moves
from pensionati.bots.training.network import Network, as_rows
from pensionati.bots.training.tracker import Tracker
from pensionati.bots.training.urges import impatience, urged
from pensionati.engine.history.events import as_seen, is_seen
from pensionati.engine.moves.turn import advance, set_up
from pensionati.engine.state.setup import deal

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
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
    def __init__(self, dealt: Position, colour: str, network: Network) -> None:
        self.colour, self.network, self.tracker = colour, network, Tracker(dealt, colour)
        self.steps: list[Step] = []
        self.errand: _Errand | None = None

    def observe(self, position: Position) -> tuple[Observer, Sequence[Move]]:
        if not position.rules.house_rules:
            return Observer(position, self.colour, self.tracker, None), position.legal_moves()
        view = position.view(self.colour)
        return Observer(view.stand_in, self.colour, self.tracker, view), view.legal_moves()


def play(
    rules: Rules,
    networks: Sequence[Network],
    seed: str,
    errands: float | None,
    patience: float | None = None,
) -> Played:
    """One game, with a network for each seat. The examples are those of the first one's seats.

    ``errands`` is the share of the seats that are sent on one. With None, nobody explores.
    ``patience`` is as for ``impatience``.
    """
    rng = Random(seed)
    position = set_up(deal(rules, len(networks), rng), rng).position
    first = rng.randrange(len(networks))
    order = position.players[first:] + position.players[:first]
    seats = {c: _Seat(position, c, network) for c, network in zip(order, networks, strict=True)}
    for seat in seats.values():
        if errands and rng.random() < errands:
            seat.errand = _errand(seat.observe(position)[0], rng)
    decisions = 0
    while position.phase != "over" and decisions < _MOST_DECISIONS:
        decisions += 1
        if rng.random() < _ONLOOKERS:
            onlooker = seats[rng.choice(order)]
            observer = onlooker.observe(position)[0]
            row = as_rows([observer.row(observer.start)[0]])[0]
            onlooker.steps.append(Step(row, position.round, decided=False))
        draft = _take_decision(
            seats[position.to_move], position, rng, errands is not None, patience
        )
        position = draft.position
        for colour, seat in seats.items():
            seen = [as_seen(it, rules, colour) for it in draft.records if is_seen(it, colour)]
            seat.tracker.follow(seen)
    result = position.result
    winners = result.winners if result else ()
    examples = []
    for at, colour in enumerate(position.players):
        if (seat := seats[colour]).network is networks[0] and seat.steps:
            won = [it in winners for it in (*position.players[at:], *position.players[:at])]
            examples.append(examples_of(seat.steps, won, position.round))
    shares = tuple(1 / len(winners) if colour in winners else 0.0 for colour in order)
    return Played(examples, shares, position.round, decisions)


def _errand(observer: Observer, rng: Random) -> _Errand:
    sidewalks = observer.start.referee.town.sidewalks
    square = rng.choice([*[""] * 3, rng.choice(observer.tables.paying_squares or sidewalks)])
    if observer.prize and rng.random() < 0.5:
        square = observer.prize[0]
    first = rng.choice([1, 1, rng.randint(1, 6), rng.randint(1, 20)])
    return _Errand(square, range(first, first + rng.randint(2, _ERRAND_ROUNDS)))


def _take_decision(
    seat: _Seat, position: Position, rng: Random, explores: bool, patience: float | None
) -> Draft:
    observer, legal = seat.observe(position)
    errand = None
    if seat.errand and position.round in seat.errand.rounds:
        errand = seat.errand.square or observer.goal
        if position.pawns[seat.colour] == errand:
            seat.errand = errand = None
    moves = shortlist(observer, observer.start, legal, errand)
    odd = explores and rng.random() < _ODD_MOVES
    if odd:
        moves.append(rng.choice(legal))
    trial = try_moves(seat.network, observer, observer.start, moves)
    best = chosen = trial.scores.index(max(trial.scores))
    if urge := _URGE if errand else impatience(observer, patience):
        scores = urged(observer, trial, errand or observer.goal, urge)
        chosen = scores.index(max(scores))
    elif odd:
        chosen = rng.randrange(len(moves))
        if rng.random() < 0.7:
            kind = rng.choice(list(dict.fromkeys(move.kind for move in moves)))
            alike = [at for at, move in enumerate(moves) if move.kind == kind]
            chosen = max(alike, key=trial.scores.__getitem__)
    draft = advance(position, moves[chosen], rng)
    if (made := _outcome(trial, chosen, draft)) is not None:
        liked = None if best == chosen else trial.rows[rng.choice(trial.spans[best])]
        seat.steps.append(Step(trial.rows[made], position.round, True, liked))
    return draft


def _outcome(trial: TriedMoves, move: int, real: Draft) -> int | None:
    """Which of the outcomes that were tried came about, if any did."""
    span = trial.spans[move]
    if len(span) == 1:
        return span.start
    for at in span:
        tried = trial.drafts[at].records
        if real.records[: len(tried)] == tried:
            return at
    return None
