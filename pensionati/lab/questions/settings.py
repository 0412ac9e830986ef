"""What a sweep can vary: an option, a house rule's parameter, or the number of a kind of tile."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

from pensionati.engine.checks import is_number, plain_data, whole_number
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import ACTIONS, MAX_TILES, VEHICLES, WORD
from pensionati.files.house_rules import KnownRules, arguments_of
from pensionati.lab.studies.describing import worded
from pensionati.lab.studies.record import actions_of
from pensionati.variants.decks import recounted, repainted, usable_actions
from pensionati.words import InputError, Text, as_text, did_you_mean, quote

MOST_VALUES = 30
_TILES, _VEHICLES = "_tiles", "_vehicles"


def full_name(rules: Rules, name: str) -> str:
    """A setting's name, with its house rule's before it: ``DockStragglers.per_step``."""
    parameters = [f"{rule.name}.{key}" for rule in rules.house_rules for key in arguments_of(rule)]
    usable = sorted(action for action in usable_actions(rules) if action and WORD.fullmatch(action))
    tiles = [action + _TILES for action in dict.fromkeys([*ACTIONS, *actions_of(rules), *usable])]
    tiles += [
        vehicle + _VEHICLES for vehicle in (*VEHICLES, *rules.referee.vehicles) if vehicle != "car"
    ]
    if name in (*OPTIONS, *parameters):
        return name
    owners = [full for full in parameters if full.partition(".")[2] == name]
    if len(owners) > 1:
        raise InputError(Text("verdict.error.whose", name=name, names=owners))
    if owners or name in tiles:
        return owners[0] if owners else name
    hint = did_you_mean(name, [*OPTIONS, *tiles, *(p.partition(".")[2] for p in parameters)])
    raise InputError(Text("verdict.error.setting", name=quote(name), hint=hint))


def check_value(name: str, value: object) -> Any:
    if name in OPTIONS:
        return OPTIONS[name].check(value)
    return plain_data(value, name) if "." in name else whole_number(value, 0, MAX_TILES, name)


def check_values(name: str, given: object) -> list[Any]:
    """A setting's values as plain data, each once. Numbers are put in order."""
    listed = isinstance(given, Iterable) and not isinstance(given, str | dict)
    values: list[Any] = []
    for value in islice(given, MOST_VALUES + 1) if listed else ():  # type: ignore[call-overload]
        if isinstance(value := check_value(name, value), list | dict):
            raise InputError(Text("verdict.error.single", name=name, value=quote(value)))
        values.append(value)
    if len(values) > MOST_VALUES or len(values := list(dict.fromkeys(values))) < 2:
        raise InputError(Text("verdict.error.values", name=name, value=quote(given), n=MOST_VALUES))
    return sorted(values) if are_numbers(values) else values


def are_numbers(values: Iterable[object]) -> bool:
    return all(map(is_number, values))


def with_setting(rules: Rules, name: str, value: Any) -> Rules:
    if name in OPTIONS:
        return rules.replace(**{name: value})
    owner, dot, key = name.partition(".")
    if not dot and name.endswith(_VEHICLES):
        return rules.replace(deck=repainted(rules.deck, name.removesuffix(_VEHICLES), value))
    if not dot:
        return rules.replace(deck=recounted(rules.deck, name.removesuffix(_TILES), value))
    in_force = {rule.name: rule for rule in rules.house_rules}
    arguments = arguments_of(in_force[owner]) | {key: value}
    in_force[owner] = KnownRules(rules.house_rules).make(owner, arguments)
    return rules.replace(house_rules=list(in_force.values()))


def setting_name(name: str) -> Text:
    if name in OPTIONS:
        return worded(OPTIONS[name].label)
    if "." in name:
        return as_text(name)
    if name.endswith(_VEHICLES):
        return Text("verdict.sweep.vehicles", vehicle=name.removesuffix(_VEHICLES))
    return Text("verdict.sweep.tiles", action=name.removesuffix(_TILES))


def value_name(name: str, value: object) -> Text:
    return OPTIONS[name].word(value) if name in OPTIONS else as_text(str(value))


def tell_setting(name: str, value: object) -> Text:
    return Text("lab.plot.option", label=setting_name(name), value=value_name(name, value))


def move_of(name: str) -> str:
    """The kind of move that a number of tiles or vehicles is about."""
    return name.removesuffix(_TILES).removesuffix(_VEHICLES)
