"""The code that this kernel has for a journal's house rules. A journal's own text is never run."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import Version, snapshot, version_of
from pensionati.files.house_rules import KnownRules, Source, Supplied, is_shipped
from pensionati.files.saved_code import changed_lines
from pensionati.variants.edits import in_the_notebook
from pensionati.words import InputError, Text


class AbsentRule(MissingRule):
    """Stands in for a version's house rule, which this kernel lacks or has with other code."""

    def __init__(self, saved: MissingRule, today: HouseRule | None) -> None:
        super().__init__(saved.name, saved.parameters, saved.saved_version, saved.saved_parts)
        self._today = today

    def describe(self) -> Text:
        key = "journal.rule.other_code" if self._today else "journal.rule.missing"
        return Text(key, name=self.name)

    def difference(self) -> str:
        """The lines in which today's code differs, if there is any."""
        saved = self.saved_version
        return changed_lines(saved, version_of(self._today)) if saved and self._today else ""


class OwnCode:
    """A version is played only by the very code that it was kept with."""

    def __init__(self, supplied: Supplied = ()) -> None:
        self._supplied: dict[str, Source] = {}
        self._found: dict[Version, HouseRule] = {}
        """Private copies, which still play after a cell has given their class other code."""
        self.offer(supplied)

    def offer(self, supplied: Supplied) -> None:
        sources = KnownRules(supplied).sources
        self._supplied |= {name: it for name, it in sources.items() if not is_shipped(it)}

    def inherit(self, earlier: OwnCode) -> None:
        self._found |= earlier._found

    def remember(self, rules: Rules) -> None:
        for rule in rules.snapshot().house_rules:
            if not isinstance(rule, MissingRule) and not is_shipped(rule):
                self._found.setdefault(version_of(rule), rule)

    def supplied_to(self, saved: Rules) -> Rules:
        """A file's rules, with code in place of each stand-in that there is code for."""
        if not any(isinstance(rule, MissingRule) for rule in saved.house_rules):
            return saved
        return saved.replace(house_rules=[self._rule_for(rule) for rule in saved.house_rules])

    def _rule_for(self, saved: HouseRule) -> HouseRule:
        if not isinstance(saved, MissingRule) or not (wanted := saved.saved_version):
            return saved
        if self._found.get(wanted) == saved:
            return self._found[wanted]
        today = None
        for rule in self._candidates(saved):
            if not changed_lines(wanted, version_of(rule)):
                self._found[wanted] = snapshot(rule)
                return self._found[wanted]
            today = today or rule
        return AbsentRule(saved, today)

    def _candidates(self, saved: MissingRule) -> Iterator[HouseRule]:
        given = [self._supplied[saved.name]] if saved.name in self._supplied else []
        copies = [rule for rule in self._found.values() if rule.name == saved.name]
        for source in (*in_the_notebook(saved.name), *given, *copies):
            with suppress(InputError, KeyError):
                yield KnownRules([source]).make(saved.name, saved.parameters)
