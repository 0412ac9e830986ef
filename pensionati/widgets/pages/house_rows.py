"""The house rules on offer at a table: a row for each, and the rules that a click on it makes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pensionati.engine.house_rule import HouseRule
from pensionati.engine.rules import Rules
from pensionati.files.house_rules import Shelf, arguments_of, defaults
from pensionati.variants import SHIPPED
from pensionati.variants.decks import usable_actions
from pensionati.widgets import controls
from pensionati.widgets.markup import Markup, tag
from pensionati.words import InputError, Text, quote, say

if TYPE_CHECKING:
    from pensionati.widgets.table import Table

_LONGEST = 10_000


class HouseRows:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._set: dict[str, dict[str, Any]] = {}
        """The parameters of the rules that are off, as they were last set."""

    def _in_force(self) -> dict[str, HouseRule]:
        return {rule.name: rule for rule in self._table.game.rules.house_rules}

    def _shelf(self) -> Shelf:
        # The last wins: a rule in force keeps its own class until it is switched off.
        return Shelf([*self._table.own_house_rules(), *self._in_force().values()])

    def _parameters(self, name: str, shelf: Shelf) -> dict[str, Any]:
        if rule := self._in_force().get(name):
            return arguments_of(rule) if name in shelf.sources else {}
        source = shelf.sources[name]
        given = arguments_of(source) if isinstance(source, HouseRule) else defaults(source)
        return given | {k: v for k, v in self._set.get(name, {}).items() if k in given}

    def switched(self, name: str, on: bool) -> list[HouseRule]:
        rules, shelf = self._in_force(), self._shelf()
        self._set[name] = self._parameters(name, shelf)
        if on:
            return list((rules | {name: shelf.make(name, self._set[name])}).values())
        return [rule for rule in rules.values() if rule.name != name]

    def with_parameter(self, name: str, key: str, typed: str) -> list[HouseRule]:
        """The house rules after a parameter is set. One that is off only remembers it."""
        rules, shelf = self._in_force(), self._shelf()
        parameters = self._parameters(name, shelf)
        parameters[key] = _read(typed, parameters[key], key)
        # A rule that is still waiting for another of its parameters cannot be tried yet.
        if name in rules or None not in parameters.values():
            rule = shelf.make(name, parameters)
            rules = {other: rule if other == name else rules[other] for other in rules}
        self._set[name] = parameters
        return list(rules.values())

    def rows(self, *, only_on: bool) -> Iterator[Markup]:
        rules, shelf = self._in_force(), self._shelf()
        names = rules if only_on else dict.fromkeys((*shelf.sources, *rules))
        shipped = [kind.__name__ for kind in SHIPPED]
        for name in sorted(names, key=lambda name: name in shipped):
            parameters, rule = self._parameters(name, shelf), rules.get(name)
            with suppress(InputError):
                rule = rule or shelf.make(name, parameters)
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
        lacking = self._lacking(rule) if rule and on else []
        return tag(
            f"div.pn-option.{'pn-altered' * on}",
            tag("div.pn-setting", tag("b", label), controls.switch(f"house:{name}", on, label)),
            tag("div.pn-note", mark, about.render(lang)),
            tag("div.pn-bar", fields) if fields else None,
            tag("div.pn-finding.pn-doubt", say("rulespage.no_tiles", lang, actions=lacking))
            if lacking
            else None,
            data_house_rule=name,
        )

    def _lacking(self, rule: HouseRule) -> list[str]:
        """The actions that a rule adds and that no tile of the deck has."""
        added = usable_actions(Rules(house_rules=[rule])) - usable_actions(Rules())
        held = {tile.action for tile in self._table.game.rules.deck}
        return sorted(action for action in added - held if action)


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


def _read(typed: str, like: object, key: str) -> object:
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
        raise InputError(Text("rulespage.unlike", name=key, like=quote(like), value=quote(typed)))
    return value
