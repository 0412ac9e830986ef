"""What house rules are seen to do in a few quick games.

A rule declares its parts, but not which moves it prices or what its memories hold. The games are
seeded, so the same rules always print the same. They may miss what is rare, so nothing is printed
as impossible for not having been seen.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from pensionati.engine.history.events import Record
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.questions import AnswerKind, Option, Question
from pensionati.engine.moves.turn import advance, set_up
from pensionati.engine.rules.guard import hooks, kinds_of
from pensionati.engine.rules.house_rule import LIMITS, HouseRule, answers
from pensionati.engine.rules.referee import Referee
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions.bytecode import nested_code
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import deal, table_sizes
from pensionati.publish.house.seats import with_enough_tiles

_DECISIONS = 200
"""The most that are played in one game."""
_SIGHTSEEING = 8
"""For so many rounds, each player heads for one of the board's marks."""
_HASTE = (0.9, 0.3)
"""For each game, how often a player heads on, and does not try a kind of move seldom made."""
_OF_ROUNDS = {"first_turn": "round_start", "end_round": "round_end"}
"""By the step of the turn's flow that a question holds up."""
_KEPT = 12
_PROBED = 50
"""Limits and barred steps are asked about once in so many decisions."""


class Observed:
    """All that was seen. Rules, piles, memories and questions are known by name or key."""

    def __init__(self, rules: Rules) -> None:
        self.sums: set[int] = set()
        """What was paid, and less than 0, what was charged."""
        self.draws_lots = self.reorders = False
        self.largest_hand = 0
        self.kinds: dict[str, set[str]] = defaultdict(set)
        """The kinds of move that each rule priced or forbade."""
        self.limits: dict[str, set[str]] = defaultdict(set)
        self.barred: dict[str, set[str]] = defaultdict(set)
        """Whether a rule barred a step on ``foot``, or by ``road``."""
        self.piles: dict[str, int] = defaultdict(int)
        """The most tiles that each held."""
        self.values: dict[str, list[Any]] = defaultdict(list)
        self.among: dict[str, list[Any]] = defaultdict(list)
        self.one_pack: set[str] = set()
        """The secrets of which a player could not have what another had."""
        self.packs: dict[str, dict[int, tuple[Any, ...]]] = defaultdict(dict)
        """The values that were shared out into each memory, by the number of players."""
        self.kept_in: dict[str, str] = {}
        """The memory into which the answer to each secret question went."""
        self.moments: dict[str, set[str]] = defaultdict(set)
        """When each question came: at ``set_up``, ``round_start`` or ``round_end``, in the
        ``draw``, or ``within`` or ``between`` turns."""
        self.about_rivals: dict[str, bool] = {}
        """Whether each question was always about another player."""
        self.options: dict[str, list[Option]] = defaultdict(list)
        self.played: dict[str, list[tuple[Position, Move]]] = defaultdict(list)
        """Some moves of each kind, with the position before."""
        self._made: Counter[str] = Counter()
        self.ends: list[Position] = []
        if rules.house_rules:
            # A copy, since positions lead back to their referee, which is this one's weak key.
            rules = with_enough_tiles(rules).replace()
            counts = table_sizes(rules)
            for seed, (players, haste) in enumerate(product(counts[:1] + counts[-1:], _HASTE)):
                self._play(rules, players, haste, Random(seed))
            for players in counts[1:-1] if self.packs else ():
                rng = Random(players)
                self._note(set_up(deal(rules, players, rng), rng).position, [])

    def _play(self, rules: Rules, players: int, haste: float, rng: Random) -> None:
        draft = set_up(deal(rules, players, rng), rng)
        spots = [mark.spot for mark in rules.referee.places.marks if mark.spot in rules.town.kind]
        sights = {colour: rng.choice(spots) for colour in draft.position.players if spots}
        begun = False
        for decision in range(_DECISIONS):
            position = draft.position
            self._note(position, draft.records)
            if position.phase == "over":
                self.ends.append(position)
                return
            if decision % _PROBED == 0:
                self._probe(position)
            begun |= position.phase == "act"
            self._note_question(position, begun)
            who = position.to_move
            if sights.get(who) == position.pawns[who] or position.round > _SIGHTSEEING:
                sights.pop(who, None)
            aim = sights.get(who) or position.goal(who)
            if not (move := self._choose(position, aim, rng.random() < haste, rng)):
                return
            self._made[move.kind] += 1
            if self._made[move.kind] <= _KEPT:
                self.played[move.kind].append((position, move))
            draft = advance(position, move, rng)
            self._note_answer(position, move, draft.position)

    def _choose(self, position: Position, aim: str, hurries: bool, rng: Random) -> Move | None:
        """To be quick, only one move of each kind is put to the rules."""
        referee, by_kind = position.referee, defaultdict(list)
        for move in referee.offered(position):
            by_kind[move.kind].append(move)
        here = position.pawns[position.to_move]

        def left(move: Move) -> int:
            return referee.town.distance(
                move.words[-1] if move.kind in referee.going else here, aim
            )

        tried = [
            min(moves, key=left) if kind in referee.going else rng.choice(moves)
            for kind, moves in by_kind.items()
        ]
        for (rule, ask), move in product((*referee.prices, *referee.forbids_move), tried):
            if ask(position, move):
                self.kinds[rule.name].add(move.kind)
        allowed = [move for move in tried if not referee.why_forbidden(position, move)]
        rng.shuffle(allowed)
        if not allowed:
            return next(iter(position.legal_moves()), None)
        return min(allowed, key=left if hurries else lambda move: self._made[move.kind])

    def _note(self, position: Position, records: list[Record]) -> None:
        for kind, *_, detail in records:
            if kind == "paid":
                self.sums.add(detail)
            self.draws_lots |= kind == "rolled"
        if position.phase == "act":
            usual = position.players[position.players.index(position.turn) + 1 :]
            self.reorders |= position.turns_left() != usual
        for key, pile in position.piles.items():
            self.piles[key] = max(self.piles[key], len(pile.value))
        packs: dict[str, tuple[Any, ...]] = {}
        for key, kept in position.memory.items():
            _add(self.values[key], [kept.value])
            _add(self.among[key], kept.among)
            part = ".".join(key.split(".")[:2])
            if kept.shared:
                self.packs[part][len(position.players)] = kept.among
            if kept.among and len(packs.setdefault(part, kept.among)) != len(kept.among):
                self.one_pack.add(part)

    def _note_question(self, position: Position, begun: bool) -> None:
        kind = position.referee.kinds.get(position.phase)
        if isinstance(kind, AnswerKind):
            moment = "between" if position.between_turns else "within"
            rule = kind.question.rule
            drawing = any(it.name == rule for it, _ in position.referee.on_draw)
            if drawing and position.between_turns and begun:
                moment = "draw"
            moment = _OF_ROUNDS.get(position.resume, moment)
            at_set_up = not begun and position.resume == "start_round"
            self.moments[kind.name].add("set_up" if at_set_up else moment)
            is_rival = position.about in position.players and position.about != position.to_move
            self.about_rivals[kind.name] = self.about_rivals.get(kind.name, True) and is_rival
            _add(self.options[kind.name], kind.choices(position).values())

    def _note_answer(self, before: Position, move: Move, after: Position) -> None:
        kind = before.referee.kinds[move.kind]
        if isinstance(kind, AnswerKind) and kind.question.secret:
            chosen = kind.choices(before)[move]
            for key, kept in after.memory.items():
                if kept.value == chosen and kept != before.memory.get(key):
                    self.kept_in[kind.name] = ".".join(key.split(".")[:2])

    def _probe(self, position: Position) -> None:
        rules, town = position.rules, position.referee.town
        self.largest_hand = max(self.largest_hand, *map(position.hand_limit, position.players))
        for (rule, ask), colour, limit in product(
            hooks(rules.house_rules, "limit_for"), position.players, LIMITS
        ):
            value = getattr(rules, limit, 2)
            if ask(position, colour, limit, value) not in (None, value):
                self.limits[rule.name].add(limit)
        for rule, ask in hooks(rules.house_rules, "why_not_step"):
            bars = partial(ask, position, position.to_move)
            if any(bars(at, to) for at in town.sidewalks for to, _ in town.steps[at]):
                self.barred[rule.name].add("foot")
            if any(bars(at, to) for at in town.streets for to in rules.board.roads(at)):
                self.barred[rule.name].add("road")


def _add(known: list[Any], values: Any) -> None:
    known += [value for value in values if value not in known]


_OBSERVED: WeakKeyDictionary[Referee, Observed] = WeakKeyDictionary()


def observed(rules: Rules) -> Observed:
    if rules.referee not in _OBSERVED:
        _OBSERVED[rules.referee] = Observed(rules)
    return _OBSERVED[rules.referee]


def calls(rule: HouseRule, method: str) -> bool:
    """Whether a rule's code names a method of the draft, however seldom it comes to call it."""
    return any(
        method in code.co_names
        for function in _functions(rule)
        for code in nested_code(function.__code__)
    )


def _functions(rule: HouseRule) -> Iterator[FunctionType]:
    for owner in (rule, *(kinds_of(rule) if answers(rule, "move_kinds") else ())):
        for base in type(owner).__mro__:
            for member in vars(base).values():
                member = member.answer if isinstance(member, Question) else member
                if isinstance(member, FunctionType):
                    yield member
