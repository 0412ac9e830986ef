"""How each measure is read from one game. One that the facts do not settle gives nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.questions import BUILT_IN
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS
from pensionati.lab.measures.facts import GameFacts, SeatFacts
from pensionati.lab.studies.muggings import robberies


class Observation(NamedTuple):
    """A game gives a part and a whole, and counts unless the whole is 0."""

    part: float
    whole: float = 1
    at: int | None = None
    """How many moves into the game it shows best, if not at the end."""


Observations: TypeAlias = Iterator[tuple[object, Observation]]
"""Each with what it is about, such as a seat, or None where the measure is a single one."""


def measured_kinds(rules: Rules) -> list[str]:
    """The kinds of move, less the answers to house rules' questions, which nobody can neglect."""
    kinds = rules.referee.kinds.items()
    return [name for name, kind in kinds if kind.phase == "act" or kind.phase in BUILT_IN]


def unfinished(facts: GameFacts) -> Observations:
    if facts.ending:
        yield None, Observation(facts.ending == "out_of_rounds")


def arrivals(facts: GameFacts) -> Observations:
    if facts.ending:
        yield None, Observation(facts.ending == "arrival")


def rounds(facts: GameFacts) -> Observations:
    if facts.rounds is not None:
        yield None, Observation(facts.rounds)


def minutes(facts: GameFacts) -> Observations:
    if facts.minutes is not None:
        yield None, Observation(facts.minutes)


def arriver_wins(facts: GameFacts) -> Observations:
    won = None if facts.arriver is None else facts.seats[facts.arriver].won
    yield None, Observation(bool(won), won is not None)


def winner_half_way(facts: GameFacts) -> Observations:
    known = [seat.half_way for seat in facts.winners if seat.half_way is not None]
    yield None, Observation(sum(known) / (len(known) or 1), bool(known))


def bot_wins(facts: GameFacts) -> Observations:
    sitting = Counter(seat.bot for seat in facts.seats if seat.bot)
    for bot in sorted(sitting) if len(sitting) > 1 else ():
        yield bot, wins(facts, [seat for seat in facts.seats if seat.bot == bot])


def seat_wins(facts: GameFacts) -> Observations:
    for place, seat in enumerate(facts.seats):
        yield place, wins(facts, [seat])


def colour_wins(facts: GameFacts) -> Observations:
    for colour in COLOURS:
        if seats := [seat for seat in facts.seats if seat.colour == colour]:
            yield colour, wins(facts, seats)


def wins(facts: GameFacts, seats: Sequence[SeatFacts]) -> Observation:
    """The share of the win that one of some seats has on average, if anybody won."""
    winners = len(facts.winners)
    return Observation(sum(bool(s.won) for s in seats) / len(seats) / (winners or 1), winners > 0)


def money(facts: GameFacts) -> Observations:
    for seat in facts.seats:
        if seat.colour and seat.money is not None:
            yield seat.colour, Observation(seat.money)


def muggings(facts: GameFacts) -> Observations:
    if facts.muggings is not None:
        yield None, Observation(facts.muggings, 1, _first_robbery_at(facts))


def with_robbery(facts: GameFacts) -> Observations:
    if facts.muggings is not None:
        yield None, Observation(facts.muggings > 0, 1, _first_robbery_at(facts))


def _first_robbery_at(facts: GameFacts) -> int | None:
    history = facts.game.history if facts.game and facts.muggings else ()
    return next((robbery.at for robbery in robberies(history)), None)


def early_victim(facts: GameFacts) -> Observations:
    if not facts.game or facts.rounds is None:
        return
    first = next(robberies(facts.game.history), None)
    if first and first.round <= facts.rounds / 2:
        victim = [seat for seat in facts.seats if seat.colour == first.victim]
        yield None, wins(facts, victim)._replace(at=first.at)
    else:
        yield None, Observation(0, 0)


def stuck(facts: GameFacts) -> Observations:
    if facts.game:
        _, at, _ = _turns(facts.game.history)
        yield None, Observation(bool(at), 1, at[0] if at else None)


def idle(facts: GameFacts) -> Observations:
    if facts.game:
        turns, _, at = _turns(facts.game.history)
        yield None, Observation(len(at), turns, at[len(at) // 2] if at else None)


def _turns(history: Sequence[Entry]) -> tuple[int, list[int], list[int]]:
    """How many turns there were, and the moves at which one was stuck and one was idle."""
    # A house rule may give a player two turns running, so only the events tell turns apart.
    by_turn: list[list[tuple[int, Entry]]] = [[]]
    for at, entry in enumerate(history, 1):
        if _before(entry).phase == "act":
            by_turn[-1].append((at, entry))
        if any(record[0] == "turn" for record in entry.records):
            by_turn.append([])
    stuck, idle, turns = [], [], 0
    for turn in filter(None, by_turn):
        kinds = {entry.move.kind for _, entry in turn if entry.move}
        start = _before(turn[0][1])
        turns += 1
        if kinds <= {*start.referee.traffic, "end"}:
            idle.append(turn[-1][0])
        if kinds == {"end"} and len(start.referee.legal_moves(start)) == 1:
            stuck.append(turn[0][0])
    return turns, stuck, idle


def _before(entry: Entry) -> Position:
    assert entry.parent
    return entry.parent.position


def lead_changes(facts: GameFacts) -> Observations:
    """Which side is richest is looked at after the deal, after each round and at the count."""
    if not facts.game:
        return
    leader, changes, last = None, 0, None
    for at, entry in enumerate(facts.game.entry.line()):
        position = entry.position
        if entry.parent and not entry.result and position.round == _before(entry).round:
            continue
        own = {colour: position.money(colour) for colour in position.players}
        sides = {frozenset((colour, *position.allies(colour))) for colour in own}
        money = {side: sum(own[colour] for colour in side) for side in sides}
        richest = [side for side in money if money[side] == max(money.values())]
        if len(richest) == 1 and richest[0] != leader:
            if leader:
                changes, last = changes + 1, at
            leader = richest[0]
    yield None, Observation(changes, 1, last)


def moves(facts: GameFacts) -> Observations:
    made, pushed = _first_uses(facts)
    for kind, count in (facts.moves or {}).items():
        at = made.get(kind)
        if facts.game and not count:  # Its tile was thrown away instead.
            rules = facts.game.rules
            at = pushed.get(rules.referee.kinds[kind].action(rules))
        yield kind, Observation(count > 0, 1, at)


def tiles(facts: GameFacts) -> Observations:
    made, pushed = _first_uses(facts)
    for action, (played, held) in (facts.tiles or {}).items():
        yield action, Observation(played, held, pushed.get(action, made.get(action)))


def _first_uses(facts: GameFacts) -> tuple[dict[str, int], dict[str | None, int]]:
    """When each kind of move was first made, and a tile of each action first pushed."""
    made: dict[str, int] = {}
    pushed: dict[str | None, int] = {}
    for at, entry in enumerate(facts.game.history if facts.game else (), 1):
        if move := entry.move:
            made.setdefault(move.kind, at)
            if move.kind == "push" and move.tiles:
                pushed.setdefault(_before(entry).rules.deck[move.tiles[0]].action, at)
    return made, pushed
