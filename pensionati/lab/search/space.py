"""What a search may change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from pensionati.engine.rules.house_rule import HouseRule, check_house_rules
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint, snapshot
from pensionati.lab.measures.measures import measured_kinds
from pensionati.lab.questions import settings as varying
from pensionati.lab.questions.settings import MOST_VALUES, tell_setting, with_setting
from pensionati.lab.search.algorithm import Choice, Variant
from pensionati.lab.studies.describing import tell_house_rule, with_version
from pensionati.words import InputError, Text, quote

MayChange: TypeAlias = Mapping[str, Iterable[Any] | None] | Iterable[str]

_COMPONENTS = ("board", "deck", "house_rules")
"""These are changed first, so that a count of tiles or a parameter applies to the new one."""


class RuleChange(NamedTuple):
    make: Callable[[Rules], Rules]
    text: Text


class Space:
    """The changes on offer, by the name of what they change. Each does change the rules."""

    def __init__(self, rules: Rules, may_change: MayChange) -> None:
        self.rules = rules
        self.changes: dict[str, list[RuleChange]] = {}
        self.choices: dict[str, Choice] = {}
        offered = _as_mapping(may_change)
        for name in sorted(offered, key=lambda name: name not in _COMPONENTS):
            if name == "house_rules":
                self._add_house_rules(_listed(name, offered[name]))
            elif name in _COMPONENTS:
                self._add(name, _replacements(name, _listed(name, offered[name])), ordered=False)
            else:
                self._add_setting(varying.full_name(rules, name), offered[name])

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
        return {kind for rules in self.singly() for kind in measured_kinds(rules)}

    def _add(self, name: str, changes: Iterable[RuleChange], *, ordered: bool) -> None:
        distinct = {change.make(self.rules).fingerprint: change for change in changes}
        distinct.pop(self.rules.fingerprint, None)
        if name in self.changes:
            raise InputError(Text("mend.bad.twice", name=name))
        if not distinct:
            raise InputError(Text("mend.bad.no_change", name=name))
        self.changes[name] = list(distinct.values())
        self.choices[name] = Choice(len(distinct), ordered)

    def _add_setting(self, name: str, given: object) -> None:
        if given is None and name in OPTIONS and len(OPTIONS[name].values) <= MOST_VALUES:
            given = OPTIONS[name].values
        values = [varying.check_value(name, value) for value in _listed(name, given)]
        ordered = varying.are_numbers(values)
        changes = (
            RuleChange(partial(with_setting, name=name, value=value), tell_setting(name, value))
            for value in (sorted(values) if ordered else values)
        )
        self._add(name, changes, ordered=ordered)

    def _add_house_rules(self, offered: list[Any]) -> None:
        forms: dict[str, list[RuleChange]] = {}
        in_force = set(map(fingerprint, self.rules.house_rules))
        for given in offered:
            rule = snapshot(check_house_rules([given])[0])
            on = fingerprint(rule) not in in_force
            text = tell_house_rule(rule) if on else Text("mend.change.off", rule=rule.label())
            if on and sum(rule == other for other in (*offered, *self.rules.house_rules)) > 1:
                text = with_version(text, rule)
            forms.setdefault(rule.name, []).append(RuleChange(partial(_switch, rule, on), text))
        for name, changes in forms.items():
            self._add(name, changes, ordered=False)


def _as_mapping(may_change: object) -> Mapping[str, object]:
    offered = may_change
    if isinstance(offered, list | tuple) and all(isinstance(name, str) for name in offered):
        offered = dict.fromkeys(offered)
    if isinstance(offered, Mapping) and offered and all(isinstance(name, str) for name in offered):
        return offered
    raise InputError(Text("mend.bad.may_change", value=quote(may_change)))


def _listed(name: str, given: object) -> list[Any]:
    # A set would be searched in a different order each time.
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping | set | frozenset):
        values = list(islice(given, MOST_VALUES + 1))
        if 0 < len(values) <= MOST_VALUES:
            return values
    raise InputError(Text("mend.bad.values", name=name, value=quote(given), most=MOST_VALUES))


def _replacements(name: str, offered: list[Any]) -> Iterator[RuleChange]:
    for at, value in enumerate(offered, 1):
        yield RuleChange(partial(Rules.replace, **{name: value}), Text(f"mend.change.{name}", n=at))


def _switch(rule: HouseRule, on: bool, rules: Rules) -> Rules:
    """A rule that is on offer and already in force is tried switched off."""
    in_force = {other.name: other for other in rules.house_rules} | {rule.name: rule}
    return rules.replace(house_rules=[it for it in in_force.values() if on or it is not rule])
