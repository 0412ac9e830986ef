"""Finding a house rule's mistakes early: those that would fail late, and those that never would."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random
from types import FunctionType
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.moves.questions import Question
from pensionati.engine.moves.turn import advance
from pensionati.engine.rules.house_rule import HOOKS, HouseRule, answers
from pensionati.engine.rules.versions import chance_used, is_snapshot
from pensionati.engine.rules.versions.bytecode import is_own_class, is_own_function, usage_of
from pensionati.engine.rules.versions.inventory import inventory_of
from pensionati.engine.rules.versions.objects import members_of
from pensionati.engine.state.parts import parts_of
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count
from pensionati.engine.state.tiles import VEHICLES
from pensionati.words import Text, nearest, warn

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules

_ASKED: dict[type, tuple[str, ...]] = {
    HouseRule: HOOKS,
    MoveKind: tuple(name for name in vars(MoveKind) if not name.startswith("_")),
}
_TRIAL_ROUNDS, _TRIAL_MOVES = 3, 300

_told: WeakValueDictionary[tuple[int, str], HouseRule] = WeakValueDictionary()


def try_out(position: Position) -> None:
    """Play a few rounds at random from a position, to the count. A rule that fails there raises.

    A game may go on for an hour before it first asks what a player's money is.
    """
    rules = position.rules
    last = min(rules.max_rounds, position.round + _TRIAL_ROUNDS)
    position, rng = position.under(rules.replace(max_rounds=last)), Random(0)
    for _ in range(_TRIAL_MOVES):
        if not (moves := position.referee.legal_moves(position)):
            break
        kind = rng.choice(sorted({move.kind for move in moves}))
        move = rng.choice([move for move in moves if move.kind == kind])
        position = advance(position, move, rng).position
    if position.phase == "over" and not position.referee.missing:
        count(position)


def warn_of_unused_methods(rules: Iterable[HouseRule]) -> None:
    for rule in _not_yet_told(rules, "unused"):
        for text in _unused(rule):
            warn(text)
        if is_own_function(money := type(rule).money) and not _returns_a_value(money):
            warn(Text("house.no_return", name=rule.name))


def warn_of_misspelt_vehicles(rules: Rules) -> None:
    """Any word can be a vehicle, so a slip of the pen would pass as plain traffic."""
    declared = {part.name for rule in rules.house_rules for part in parts_of(rule)}
    for vehicle in sorted({tile.vehicle for tile in rules.deck}.difference(VEHICLES, declared)):
        if guess := nearest(vehicle, VEHICLES):
            warn(Text("house.misspelt_vehicle", vehicle=vehicle, guess=guess))


def warn_of_chance(rules: Iterable[HouseRule]) -> None:
    for rule in _not_yet_told(rules, "chance"):
        if source := chance_used(rule):
            warn(Text("house.own_chance", name=rule.name, source=source))


def _not_yet_told(rules: Iterable[HouseRule], about: str) -> Iterator[HouseRule]:
    """Rules are copied at every change of an option, and once is enough."""
    for rule in rules:
        if (id(rule), about) not in _told and is_own_class(type(rule)) and not is_snapshot(rule):
            _told[id(rule), about] = rule
            yield rule


def _unused(rule: HouseRule) -> Iterator[Text]:
    """The methods, of a rule and of its kinds of move, that look like hooks and nothing calls."""
    code = inventory_of(rule).code
    named = {
        name for it in code if not isinstance(it, type) for name in usage_of(it.__code__).names
    }
    listers = [part.options for part in parts_of(rule) if isinstance(part, Question)]
    named |= {getattr(options, "__name__", "") for options in listers}
    for hook in HOOKS:
        own = getattr(type(rule), hook)
        if is_own_function(own) and not answers(rule, hook) and hook not in named:
            wanted = list(inspect.signature(getattr(HouseRule, hook)).parameters)
            yield Text("house.arguments", name=rule.name, hook=hook, wanted=wanted)
    for kind in code:
        if not isinstance(kind, type) or not issubclass(kind, HouseRule | MoveKind):
            continue
        known = [name for base in _ASKED if issubclass(kind, base) for name in _ASKED[base]]
        for name, member in members_of(kind).items():
            if name.startswith("_") or name in (*named, *known) or hasattr(HouseRule, name):
                continue
            is_method = is_own_function(member)
            if not is_method and issubclass(kind, HouseRule):
                continue  # A parameter's default.
            values = {"name": rule.name, "owner": kind.__name__, "method": name}
            if guess := nearest(name, known):
                yield Text("house.misspelt", guess=guess, **values)
            elif is_method and {"position", "draft"} & {*inspect.signature(member).parameters}:
                yield Text("house.not_a_hook", hooks=known, **values)


def _returns_a_value(function: FunctionType) -> bool:
    """True too for one that only raises, which tells of itself."""
    steps = list(dis.get_instructions(function))
    returned = [
        step if step.opname == "RETURN_CONST" else before
        for before, step in pairwise(steps)
        if step.opname.startswith("RETURN_")
    ]
    is_none = ["_CONST" in step.opname and step.argval is None for step in returned]
    jumped_to = any(step.is_jump_target for step in steps if step.opname == "RETURN_VALUE")
    return jumped_to or not is_none or not all(is_none)
