"""What a search may change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from pensionati.engine.checks import plain_data, whole_number
from pensionati.engine.rules.house_rule import HouseRule, check_house_rules
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint, snapshot
from pensionati.engine.state.tiles import MAX_TILES
from pensionati.lab.questions.settings import (
    MOST_VALUES,
    are_numbers,
    full_name,
    setting_name,
    value_name,
    with_setting,
)
from pensionati.lab.search.algorithm import Dial, Variant
from pensionati.lab.studies.describing import with_version
from pensionati.words import InputError, Text, quote

MayChange: TypeAlias = Mapping[str, Iterable[Any] | None] | Iterable[str]

_WHOLES = ("board", "deck", "house_rules")
"""These are changed first, so that a count of tiles or a parameter applies to the new one."""


class RuleChange(NamedTuple):
    make: Callable[[Rules], Rules]
    text: Text


class Space:
    """The changes on offer, by the name of what they change. Each does change the rules."""

    def __init__(self, rules: Rules, may_change: MayChange) -> None:
        self.rules = rules
        self.changes: dict[str, list[RuleChange]] = {}
        self.dials: dict[str, Dial] = {}
        wishes = _as_mapping(may_change)
        for name in sorted(wishes, key=lambda name: name not in _WHOLES):
            if name == "house_rules":
                self._add_house_rules(_listed(name, wishes[name]))
            elif name in _WHOLES:
                self._add(name, _wholes(name, _listed(name, wishes[name])), ordered=False)
            else:
                self._add_setting(full_name(rules, name), wishes[name])

    def variant(self, chosen: Variant) -> Rules:
        rules, settings = self.rules, dict(chosen)
        for name, changes in self.changes.items():
            if name in settings:
                rules = changes[settings[name]].make(rules)
        return rules

    def singly(self) -> list[Rules]:
        """The rules as given, and with each change alone."""
        changes = (change for each in self.changes.values() for change in each)
        return [self.rules, *(change.make(self.rules) for change in changes)]

    def kinds(self) -> set[str]:
        """The kinds of move that any variant may have."""
        return {kind for rules in self.singly() for kind in rules.referee.kinds}

    def _add(self, name: str, changes: Iterable[RuleChange], *, ordered: bool) -> None:
        distinct = {change.make(self.rules).fingerprint: change for change in changes}
        distinct.pop(self.rules.fingerprint, None)
        if name in self.changes:
            raise InputError(Text("mend.bad.twice", name=name))
        if not distinct:
            raise InputError(Text("mend.bad.no_change", name=name))
        self.changes[name] = list(distinct.values())
        self.dials[name] = Dial(len(distinct), ordered)

    def _add_setting(self, name: str, given: object) -> None:
        if given is None and name in OPTIONS and len(OPTIONS[name].values) <= MOST_VALUES:
            given = OPTIONS[name].values
        values = [_checked(name, value) for value in _listed(name, given)]
        ordered = are_numbers(values)
        changes = (
            RuleChange(
                partial(with_setting, name=name, value=value),
                Text("lab.plot.option", label=setting_name(name), value=value_name(name, value)),
            )
            for value in (sorted(values) if ordered else values)
        )
        self._add(name, changes, ordered=ordered)

    def _add_house_rules(self, offered: list[Any]) -> None:
        forms: dict[str, list[RuleChange]] = {}
        in_force = set(map(fingerprint, self.rules.house_rules))
        for given in offered:
            rule = snapshot(check_house_rules([given])[0])
            on = fingerprint(rule) not in in_force
            values = ", ".join(map(str, rule.parameters.values()))
            key = "off" if not on else "on_with" if values else "on"
            text = Text(f"mend.change.{key}", rule=rule.label(), values=values)
            if on and sum(rule == other for other in (*offered, *self.rules.house_rules)) > 1:
                text = with_version(text, rule)
            forms.setdefault(rule.name, []).append(RuleChange(partial(_switch, rule, on), text))
        for name, changes in forms.items():
            self._add(name, changes, ordered=False)


def _as_mapping(may_change: object) -> Mapping[str, object]:
    wishes = may_change
    if isinstance(wishes, list | tuple) and all(isinstance(name, str) for name in wishes):
        wishes = dict.fromkeys(wishes)
    if isinstance(wishes, Mapping) and wishes and all(isinstance(name, str) for name in wishes):
        return wishes
    raise InputError(Text("mend.bad.may_change", value=quote(may_change)))


def _listed(name: str, given: object) -> list[Any]:
    # A set would be searched in a different order each time.
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping | set | frozenset):
        values = list(islice(given, MOST_VALUES + 1))
        if 0 < len(values) <= MOST_VALUES:
            return values
    raise InputError(Text("mend.bad.values", name=name, value=quote(given), most=MOST_VALUES))


def _checked(name: str, value: object) -> Any:
    if name in OPTIONS:
        return OPTIONS[name].check(value)
    return plain_data(value, name) if "." in name else whole_number(value, 0, MAX_TILES, name)


def _wholes(name: str, offered: list[Any]) -> Iterator[RuleChange]:
    for at, value in enumerate(offered, 1):
        yield RuleChange(partial(Rules.replace, **{name: value}), Text(f"mend.change.{name}", n=at))


def _switch(rule: HouseRule, on: bool, rules: Rules) -> Rules:
    """A rule that is on offer and already in force is tried switched off."""
    in_force = {other.name: other for other in rules.house_rules} | {rule.name: rule}
    return rules.replace(house_rules=[it for it in in_force.values() if on or it is not rule])
