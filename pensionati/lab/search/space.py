"""What a search may change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from pensionati.engine.rules.house_rule import HouseRule, check_house_rules
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint, snapshot
from pensionati.lab.questions import settings as varying
from pensionati.lab.questions.settings import MOST_VALUES, tell_setting, with_setting
from pensionati.lab.running.plan import LONGEST_NAME
from pensionati.lab.search.variants import Choice, Variant
from pensionati.lab.studies.describing import tell_house_rule, with_version
from pensionati.words import InputError, Text, quote

MayChange: TypeAlias = Mapping[str, Iterable[Any] | None] | Iterable[str]

_HOUSE_RULES = "house_rules"
_COMPONENTS = ("board", "deck")
"""These are changed first, so that a count of tiles applies to the new deck."""


class RuleChange(NamedTuple):
    make: Callable[[Rules], Rules]
    text: Text


class Space:
    """The changes on offer, by the name of what they change. Each does change the rules."""

    def __init__(self, rules: Rules, may_change: MayChange) -> None:
        self.rules = rules
        self.changes: dict[str, list[RuleChange]] = {}
        self.choices: dict[str, Choice] = {}
        offered = dict(_as_mapping(may_change))
        for name in _COMPONENTS:
            if name in offered:
                self._add(name, _replacements(name, offered.pop(name)))
        given = _listed(_HOUSE_RULES, offered.pop(_HOUSE_RULES)) if _HOUSE_RULES in offered else []
        house_rules = [snapshot(check_house_rules([rule])[0]) for rule in given]
        in_force = {rule.name: rule for rule in rules.house_rules}
        with_all = rules.replace(house_rules=({r.name: r for r in house_rules} | in_force).values())
        settings = []
        for given_name, values in offered.items():
            name = varying.full_name(with_all, given_name)
            if "." in name and name.partition(".")[0] not in in_force:
                house_rules = _with_each(house_rules, name, _values(name, values))
            else:
                settings.append((name, _values(name, values)))
        self._add_house_rules(house_rules)
        for name, values in settings:
            self._add_setting(name, values)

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

    def _add(self, name: str, changes: Iterable[RuleChange], below: int | None = None) -> None:
        """``below`` is given for changes that are in order: so many come before no change."""
        distinct = {change.make(self.rules).fingerprint: change for change in changes}
        distinct.pop(self.rules.fingerprint, None)
        if name in self.changes:
            raise InputError(Text("mend.bad.twice", name=name))
        if not distinct:
            raise InputError(Text("mend.bad.no_change", name=name))
        self.changes[name] = list(distinct.values())
        self.choices[name] = Choice(len(distinct), below is not None, below or 0)

    def _add_setting(self, name: str, values: list[Any]) -> None:
        now, below = _value_now(self.rules, name), None
        if varying.are_numbers([now, *values]):
            values, below = sorted(values), len({value for value in values if value < now})
        changes = (RuleChange(partial(_set, name, it), tell_setting(name, it)) for it in values)
        self._add(name, changes, below)

    def _add_house_rules(self, offered: list[HouseRule]) -> None:
        in_force = set(map(fingerprint, self.rules.house_rules))
        for name in dict.fromkeys(rule.name for rule in offered):
            forms, changes = [rule for rule in offered if rule.name == name], []
            ordered = _rise_in_one_number(forms)
            for rule in forms:
                on = fingerprint(rule) not in in_force
                text = tell_house_rule(rule) if on else Text("mend.change.off", rule=rule.label())
                if on and sum(rule == other for other in (*offered, *self.rules.house_rules)) > 1:
                    text = with_version(text, rule)
                changes.append(RuleChange(partial(_switch, rule, on), text))
            self._add(name, changes, 0 if ordered else None)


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


def _values(name: str, given: object) -> list[Any]:
    if given is None and name in OPTIONS and len(OPTIONS[name].values) <= MOST_VALUES:
        given = OPTIONS[name].values
    return [varying.check_value(name, value) for value in _listed(name, given)]


def _value_now(rules: Rules, name: str) -> Any:
    if name in OPTIONS:
        return getattr(rules, name)
    owner, dot, key = name.partition(".")
    if dot:
        return next(rule for rule in rules.house_rules if rule.name == owner).parameters[key]
    side = "action" if name.endswith("_tiles") else "vehicle"
    return sum(getattr(tile, side) == varying.move_of(name) for tile in rules.deck)


def _set(name: str, value: object, rules: Rules) -> Rules:
    """A parameter of a house rule that the same variant switches off changes nothing."""
    owner, dot, _ = name.partition(".")
    if dot and all(rule.name != owner for rule in rules.house_rules):
        return rules
    return with_setting(rules, name, value)


def _with_each(offered: list[HouseRule], name: str, values: list[Any]) -> list[HouseRule]:
    """The rules on offer, with one of them in a form for each value of a parameter."""
    values = sorted(values) if varying.are_numbers(values) else values
    forms: list[HouseRule] = []
    for rule in offered:
        alone = Rules(house_rules=[rule])
        each = [_set(name, value, alone).house_rules[0] for value in values]
        forms += each if rule.name == name.partition(".")[0] else [rule]
    return _listed(name, forms)


def _rise_in_one_number(forms: list[HouseRule]) -> bool:
    first, *others = (rule.parameters for rule in forms)
    differing = [key for key in first if any(it.get(key) != first[key] for it in others)]
    values = [it.get(key) for key in differing for it in (first, *others)]
    return len(differing) == 1 and varying.are_numbers(values) and values == sorted(values)  # type: ignore[type-var]


def _replacements(name: str, given: object) -> Iterator[RuleChange]:
    """Decks or towns, from a list or from a dict that names them."""
    titles = list(given) if isinstance(given, Mapping) else []
    for title in titles:
        if not isinstance(title, str) or not 0 < len(title.strip()) <= LONGEST_NAME:
            raise InputError(Text("mend.bad.name", value=quote(title), most=LONGEST_NAME))
    offered = _listed(name, given.values() if isinstance(given, Mapping) and titles else given)
    for at, value in enumerate(offered):
        text = Text(f"mend.change.{name}", n=at + 1)
        if titles:
            text = Text(f"mend.change.named_{name}", name=titles[at])
        yield RuleChange(partial(Rules.replace, **{name: value}), text)


def _switch(rule: HouseRule, on: bool, rules: Rules) -> Rules:
    """A rule that is on offer and already in force is tried switched off."""
    in_force = {other.name: other for other in rules.house_rules} | {rule.name: rule}
    return rules.replace(house_rules=[it for it in in_force.values() if on or it is not rule])
