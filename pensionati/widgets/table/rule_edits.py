"""Keeping a table's house rules up with the cells that define them."""

from __future__ import annotations

import operator
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.mistakes import try_out
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import fingerprint, is_snapshot
from pensionati.files.house_rules import KnownRules, Source
from pensionati.variants.edits import (
    in_the_notebook,
    is_no_longer_a_rule,
    original_class,
    redefinitions,
    remade,
    when_defined,
)
from pensionati.words import HouseRuleError, InputError, Text, cause_of, warn

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class RuleEdits:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._shell: Any = None
        self._seen: dict[str, str | None] = {}
        """The fingerprint of each rule's newest class when the last cell ended."""
        self._failed: dict[str, tuple[str, HouseRuleError]] = {}
        self._not_rules: set[str] = set()

    @property
    def refused(self) -> dict[str, HouseRuleError]:
        """The rules whose newest code failed when it was tried, each with its error."""
        now = self._fingerprints() if self._failed else {}
        return {name: it[1] for name, it in self._failed.items() if it[0] == now.get(name)}

    def newest(self) -> list[Source]:
        """Each house rule that the table knows, in its newest code and as it was last set."""
        classes, sources = self._classes(), dict[str, Source]()
        for rule in self._known():
            if kind := classes.get(name := _name(rule)):
                sources[name] = kind
                if isinstance(rule, HouseRule) and not isinstance(rule, MissingRule):
                    with suppress(HouseRuleError):
                        sources[name] = _in_class(rule, kind)
        return list(sources.values())

    def outdated(self) -> list[HouseRule]:
        """The house rules in force whose cells now say something else, as after an undo."""
        rules = self._table.game.rules
        classes = self._classes() if rules.house_rules else {}
        return [
            rule
            for rule, played in zip(rules.house_rules, rules.as_played.house_rules, strict=True)
            if rule.name in classes and fingerprint(type(played)) != fingerprint(classes[rule.name])
        ]

    def renewed(self, rules: Rules) -> Rules:
        """Any rules with their house rules in the newest code, where that takes their settings."""
        classes, house = self._classes(rules) if rules.house_rules else {}, [*rules.house_rules]
        for at, rule in enumerate(house):
            known = rule.name in classes and rule.name not in self.refused
            if known and fingerprint(type(rule)) != fingerprint(classes[rule.name]):
                with suppress(HouseRuleError):
                    house[at] = _in_class(rule, classes[rule.name])
        if all(map(operator.is_, house, rules.house_rules)):
            return rules
        with suppress(InputError):
            return rules.replace(house_rules=house)
        return rules

    def update(self, names: Collection[str] | None = None) -> None:
        """Put the newest code in force, as one entry of history."""
        game, classes = self._table.game, self._classes()
        taken = classes.keys() if names is None else classes.keys() & names
        in_force = game.rules.house_rules
        game.keep_versions()
        try:
            with game.all_or_nothing():
                house = [_in_class(x, classes[x.name]) if x.name in taken else x for x in in_force]
                before = game.entry
                if game.change_rules(house_rules=house) is not before:
                    try_out(game.entry.position)
        except HouseRuleError as error:
            if (name := error.text.values.get("name")) in classes:
                self._failed[str(name)] = fingerprint(classes[str(name)]), error
            raise

    def follow(self) -> None:
        """Take the newest code now, and again whenever a cell changes it."""
        table = self._table
        if not any(page.name == "rules" for page in table.tab_kinds):
            return  # A lesson was proved under its own rules.
        self._seen = self._fingerprints()
        self._shell = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self.after_cell)
        # A snapshot is an old version on purpose, as in the replay of a study.
        if names := {rule.name for rule in self.outdated() if not is_snapshot(rule)}:
            self.update(names)

    def after_cell(self, _: object = None) -> None:
        table = self._table
        with table.game.lock:
            before, self._seen = self._seen, self._fingerprints()
            edited = {name for name, now in self._seen.items() if before.get(name, now) != now}
            rules = table.game.rules
            if edited or rules.current() is not rules:
                table.dismiss()  # What it said was about the code as it was.
                table.guard(self.update)(edited)
            known, self._not_rules = self._not_rules, set(filter(is_no_longer_a_rule, self._seen))
            for name in self._not_rules - known:
                table.guard(warn)(Text("house.no_longer", name=name))
        for game in table.games:
            game.keep_versions()

    def close(self) -> None:
        if self._shell:
            self._shell.events.unregister("post_run_cell", self.after_cell)
            self._shell = None

    def _known(self) -> list[Source]:
        table = self._table
        changes = [e for game in table.games for e in game.entries if e.kind in ("start", "rules")]
        used = [rule for entry in changes for rule in entry.position.rules.house_rules]
        return [*used, *table.house_rules]

    def _classes(self, also: Rules | None = None) -> dict[str, type[HouseRule]]:
        found: dict[str, set[type[HouseRule]]] = {}
        for rule in (*self._known(), *(also.house_rules if also else ())):
            kinds = found.setdefault(_name(rule), set())
            if isinstance(rule, MissingRule):
                kinds.update(in_the_notebook(rule.name))
            elif (kind := original_class(rule)) not in kinds:
                kinds.update((kind, *redefinitions(kind)))
        return {name: max(kinds, key=when_defined) for name, kinds in found.items() if kinds}

    def _fingerprints(self) -> dict[str, str | None]:
        missing = dict.fromkeys(map(_name, self._known()))
        return missing | {name: fingerprint(kind) for name, kind in self._classes().items()}


def _name(rule: Source) -> str:
    return rule.name if isinstance(rule.name, str) else original_class(rule).__name__


def _in_class(rule: HouseRule, kind: type[HouseRule]) -> HouseRule:
    try:
        if isinstance(rule, MissingRule):
            return KnownRules([kind]).make(rule.name, rule.parameters)
        return remade(rule, kind)
    except Exception as error:
        cause = cause_of(error)
        raise HouseRuleError(Text("house.not_remade", name=rule.name, cause=cause)) from error
