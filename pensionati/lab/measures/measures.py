"""What is measured in each game.

A measure is named by its family, and by what it is about where there are several: ``rounds``,
``seat:0``, ``move:taxi``. Each game gives a part and a whole, and counts unless the whole is 0.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.questions import BUILT_IN
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS
from pensionati.lab.studies.muggings import robberies
from pensionati.lab.studies.record import FATES, Record, actions_of
from pensionati.words import Text

FAMILIES = (
    *("unfinished", "rounds", "arriver_wins", "bot", "seat", "colour", "muggings", "early_victim"),
    *("stuck", "idle", "lead_changes", "move", "tile", "money"),
)
COUNTS = ("rounds", "muggings", "lead_changes", "money")
"""The families that are averages. The others are shares."""
EVENTS = ("unfinished", "bot", "seat", "colour", "stuck", "move")
"""The families that a game in which it happened illustrates best. For others a usual game does."""

_UNAVOIDABLE = ("move:end", "move:yield", "move:alight")
"""Moves that nobody makes by choice. Asking for the whole family ``move`` leaves them out."""


class Observation(NamedTuple):
    part: float
    whole: float = 1
    at: int | None = None
    """How many moves into the game it shows best, if not at the end."""


class Measured:
    """One game's observations, packed small, since a question may hold 200,000 of them."""

    __slots__ = ("_figures", "_names")

    def __init__(self, record: Record, game: Game) -> None:
        found = observe(record, game)
        self._names = "\n".join(found)
        self._figures = array("d")
        for part, whole, at in found.values():
            self._figures.extend((part, whole, at or 0))

    def plain(self) -> list[Any]:
        """As JSON can hold it."""
        return [self._names, self._figures.tolist()]

    @classmethod
    def from_plain(cls, plain: list[Any]) -> Measured:
        measured = cls.__new__(cls)
        measured._names, measured._figures = plain[0], array("d", plain[1])
        return measured

    def __iter__(self) -> Iterator[tuple[str, Observation]]:
        parts, wholes, ats = (self._figures[at::3] for at in range(3))
        for name, part, whole, at in zip(self._names.split("\n"), parts, wholes, ats, strict=True):
            yield name, Observation(part, whole, int(at) or None)


def family_of(measure: str) -> str:
    return measure.partition(":")[0]


def is_among(measure: str, names: Collection[str]) -> bool:
    """Whether some names of measures, or of whole families, take in this one."""
    return measure in names or (family_of(measure) in names and measure not in _UNAVOIDABLE)


def wording(key: str, measure: str, **values: object) -> Text:
    """The catalogue's entry for a measure's family, under a key."""
    family, _, about = measure.partition(":")
    return Text(f"verdict.{key}.{family}", about=about, **values)


def measured_kinds(rules: Rules) -> list[str]:
    """The kinds of move, less the answers to house rules' questions, which nobody can neglect."""
    kinds = rules.referee.kinds.items()
    return [name for name, kind in kinds if kind.phase == "act" or kind.phase in BUILT_IN]


def chosen_kinds(rules: Rules) -> list[str]:
    """The kinds of move that a player makes by choice."""
    return [kind for kind in measured_kinds(rules) if f"move:{kind}" not in _UNAVOIDABLE]


def observe(record: Record, game: Game) -> dict[str, Observation]:
    """Every measure of a finished game."""
    history = game.history
    arriver_won = any(seat.won and seat.colour == record.arrived for seat in record.seats)
    return {
        "unfinished": Observation(record.ending == "out_of_rounds"),
        "rounds": Observation(record.rounds),
        "arriver_wins": Observation(arriver_won, record.arrived is not None),
        **dict(_wins(record)),
        **dict(_muggings(record, history)),
        **dict(_turns(history)),
        "lead_changes": _lead_changes(game),
        **dict(_use(record, game)),
        **{f"money:{seat.colour}": Observation(max(0, seat.money)) for seat in record.seats},
    }


def _wins(record: Record) -> Iterator[tuple[str, Observation]]:
    winners = sum(seat.won for seat in record.seats)

    def wins(won: float) -> Observation:
        return Observation(won / (winners or 1), winners > 0)

    sitting = Counter(seat.bot for seat in record.seats)
    for bot in sorted(sitting) if len(sitting) > 1 else ():
        yield f"bot:{bot}", wins(sum(s.won for s in record.seats if s.bot == bot) / sitting[bot])
    for place, seat in enumerate(record.seats):
        yield f"seat:{place}", wins(seat.won)
    for seat in sorted(record.seats, key=lambda seat: COLOURS.index(seat.colour)):
        yield f"colour:{seat.colour}", wins(seat.won)


def _before(entry: Entry) -> Position:
    assert entry.parent
    return entry.parent.position


def _muggings(record: Record, history: Sequence[Entry]) -> Iterator[tuple[str, Observation]]:
    robbed = list(robberies(history))
    yield "muggings", Observation(len(robbed), 1, robbed[0].at if robbed else None)
    winners = [seat.colour for seat in record.seats if seat.won]
    found = Observation(0, 0)
    if robbed and winners and robbed[0].round <= record.rounds / 2:
        found = Observation((robbed[0].victim in winners) / len(winners), 1, robbed[0].at)
    yield "early_victim", found


def _turns(history: Sequence[Entry]) -> Iterator[tuple[str, Observation]]:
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
    yield "stuck", Observation(bool(stuck), 1, stuck[0] if stuck else None)
    yield "idle", Observation(len(idle), turns, idle[len(idle) // 2] if idle else None)


def _lead_changes(game: Game) -> Observation:
    """Which side is richest is looked at after the deal, after each round and at the count."""
    leader, changes, last = None, 0, None
    for at, entry in enumerate(game.entry.line()):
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
    return Observation(changes, 1, last)


def _use(record: Record, game: Game) -> Iterator[tuple[str, Observation]]:
    rules = game.rules
    made: dict[str, int] = {}
    pushed: dict[str | None, int] = {}
    for at, entry in enumerate(game.history, 1):
        if move := entry.move:
            made.setdefault(move.kind, at)
            if move.kind == "push" and move.tiles:
                pushed.setdefault(rules.deck[move.tiles[0]].action, at)
    for kind in measured_kinds(rules):
        thrown_away = pushed.get(rules.referee.kinds[kind].action(rules))
        yield f"move:{kind}", Observation(kind in made, 1, made.get(kind, thrown_away))
    for place, action in enumerate(actions_of(rules)):
        fates = record.tiles[place * len(FATES) : (place + 1) * len(FATES)]
        played = fates[FATES.index("played")]
        yield (
            f"tile:{action}",
            Observation(played, sum(fates), pushed.get(action, made.get(action))),
        )
