"""The house rules on offer at a table: a row for each, and the rules that a click on it makes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pensionati.engine.rules.house_rule import HouseRule, answers
from pensionati.engine.rules.rules import Rules
from pensionati.files.house_rules import KnownRules, Source, arguments_of, defaults
from pensionati.variants import SHIPPED
from pensionati.variants.decks import usable_actions
from pensionati.widgets.core import controls
from pensionati.widgets.core.markup import Markup, tag
from pensionati.words import InputError, Text, quote, say
from pensionati.words.errors import PensionatiError

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_LONGEST = 10_000


class HouseRuleRows:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._set: dict[str, dict[str, Any]] = {}
        """For the rules that are off, the parameters that were set to something of their own."""

    def _in_force(self) -> dict[str, HouseRule]:
        return {rule.name: rule for rule in self._table.variant.rules.house_rules}

    def _known_rules(self) -> KnownRules:
        # The last wins, so that a rule which is on has the code that it is shown with.
        return KnownRules([*self._table.own_house_rules(), *self._in_force().values()])

    def _parameters(self, name: str, known: KnownRules) -> dict[str, Any]:
        if rule := self._in_force().get(name):
            return arguments_of(rule) if name in known.sources else {}
        given = _given(known.sources[name])
        return given | {k: v for k, v in self._set.get(name, {}).items() if k in given}

    def _remember(self, name: str, parameters: dict[str, Any]) -> None:
        # A default is not remembered, since the rule's cell may give it another.
        source = KnownRules(self._table.own_house_rules()).sources.get(name)
        given = _given(source) if source else {}
        self._set[name] = {k: v for k, v in parameters.items() if k in given and v != given[k]}

    def _made(self, name: str, parameters: dict[str, Any], known: KnownRules) -> HouseRule | None:
        try:
            return self._in_force().get(name) or known.make(name, parameters)
        except InputError:
            return None

    def switched(self, name: str, on: bool) -> list[HouseRule]:
        rules, known = self._in_force(), self._known_rules()
        parameters = self._parameters(name, known)
        self._remember(name, parameters)
        if on:
            return list((rules | {name: known.make(name, parameters)}).values())
        return [rule for rule in rules.values() if rule.name != name]

    def with_parameter(self, name: str, key: str, typed: str) -> list[HouseRule]:
        """The house rules after a parameter is set. One that is off only remembers it."""
        rules, known = self._in_force(), self._known_rules()
        parameters = self._parameters(name, known)
        label = _label(self._made(name, parameters, known), key, self._table.lang)
        parameters[key] = _read(typed, parameters[key], label)
        # A rule that is still waiting for another of its parameters cannot be tried yet.
        if name in rules or None not in parameters.values():
            rule = known.make(name, parameters)
            rules = {other: rule if other == name else rules[other] for other in rules}
        self._remember(name, parameters)
        return list(rules.values())

    def rows(self, *, only_on: bool) -> Iterator[Markup]:
        rules, known = self._in_force(), self._known_rules()
        names = rules if only_on else dict.fromkeys((*known.sources, *rules))
        shipped = [kind.__name__ for kind in SHIPPED]
        for name in sorted(names, key=lambda name: name in shipped):
            parameters = self._parameters(name, known)
            rule = self._made(name, parameters, known)
            yield self._row(name, rule, parameters, name in rules, name not in shipped)

    def _row(
        self, name: str, rule: HouseRule | None, parameters: dict[str, Any], on: bool, own: bool
    ) -> Markup:
        lang = self._table.lang
        label = rule.label().render(lang) if rule else name
        about = rule.describe() if rule else Text("rulespage.needs_parameters")
        mark = tag("span.pn-source.pn-own", say("rulespage.own", lang)) if own else None
        fields = [
            controls.labelled(words := _label(rule, key, lang), _field(name, key, value, words))
            for key, value in parameters.items()
        ]
        doubt = self._doubt(rule, on) if rule else None
        return tag(
            f"div.pn-option.{'pn-altered' * on}",
            tag("div.pn-setting", tag("b", label), controls.switch(f"house:{name}", on, label)),
            tag("div.pn-note", mark, about.render(lang)),
            tag("div.pn-bar", fields) if fields else None,
            tag("div.pn-finding.pn-doubt", doubt.render(lang)) if doubt else None,
            data_house_rule=name,
        )

    def _doubt(self, rule: HouseRule, on: bool) -> Text | None:
        """That a rule is on without the tiles that it plays, or off and leaves them idle."""
        if not answers(rule, "move_kinds"):
            return None
        rules = self._table.variant.rules
        held = {tile.action for tile in rules.deck}
        try:
            alone = usable_actions(Rules(house_rules=[rule]))
        except PensionatiError:  # It says why when it is switched on.
            return None
        added = {action for action in alone - usable_actions(Rules() if on else rules) if action}
        actions = sorted(added - held if on else added & held)
        key = "rulespage.no_tiles" if on else "rulespage.idle_tiles"
        return Text(key, actions=actions) if actions else None


def _given(source: Source) -> dict[str, Any]:
    return arguments_of(source) if isinstance(source, HouseRule) else defaults(source)


def _label(rule: HouseRule | None, key: str, lang: str) -> str:
    return (rule or HouseRule()).parameter_label(key).render(lang)


def _field(rule: str, key: str, value: object, label: str) -> Markup:
    name = f"parameter:{rule} {key}"
    if isinstance(value, bool):
        return controls.switch(name, value, label)
    if isinstance(value, int | float):
        return controls.number(name, value, label)
    shown = value if isinstance(value, str) else "" if value is None else repr(value)
    return controls.text_field(name, shown, label)


def _read(typed: str, like: object, label: str) -> object:
    """A parameter as typed, of the same sort as the value that it had."""
    if isinstance(like, str):
        return typed
    value: object = controls.as_number(typed)
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(typed[:_LONGEST].strip() or "None")
    sorts = (bool, int | float, list | tuple, dict)
    wanted, given = (next((s for s in sorts if isinstance(x, s)), None) for x in (like, value))
    if like is not None and wanted != given:
        raise InputError(Text("rulespage.unlike", name=label, like=quote(like), value=quote(typed)))
    return value
