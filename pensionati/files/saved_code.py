"""The code of a house rule as every file keeps it: text to read and compare, never to run."""

from __future__ import annotations

import hashlib
import operator
from collections.abc import Iterable, Mapping
from difflib import unified_diff
from typing import Any

from pensionati.engine.house_rule import HouseRule, MissingRule
from pensionati.engine.rules import Rules
from pensionati.engine.versions import Version, version_of
from pensionati.engine.versions.bytecode import in_the_kit
from pensionati.files.saved.shapes import bad, string
from pensionati.words import Text, warn

MAX_SOURCE = 50_000
MAX_FINGERPRINT = 128
MAX_DIFFERENCE_LINES = 200


class UnfitRule(MissingRule):
    """Stands in for a house rule whose class no longer takes the parameters that were saved."""

    def __init__(
        self, name: str, parameters: Mapping[str, Any], version: Version | None, cause: Text
    ) -> None:
        super().__init__(name, parameters, version)
        self._cause = cause

    def describe(self) -> Text:
        problem = Text("saved.unfit_rule", name=self.name, cause=self._cause)
        return with_source_hint(problem, self.saved_version)


class SuppliedRule(MissingRule):
    """Keeps a file's version of a rule that was supplied. With None, the file kept no code."""

    def __init__(self, supplied: HouseRule, version: Version | None) -> None:
        super().__init__(supplied.name, supplied.parameters, version)
        self._supplied = supplied

    def label(self) -> Text:
        return self._supplied.label()

    def parameter_label(self, key: str) -> Text:
        return self._supplied.parameter_label(key)

    def describe(self) -> Text:
        if self.difference():
            return Text("code.earlier", name=self.name)
        return self._supplied.describe()

    def difference(self) -> str:
        """From the saved source to today's, as a unified diff. Empty if the code is the same."""
        saved = self.saved_version
        if saved is None or (now := version_of(self._supplied)).fingerprint == saved.fingerprint:
            return ""
        # Under another version of Python only the fingerprint differs, which gives no lines.
        old, new = _lines(saved.source), _lines(_limited(now.source))
        lines = list(unified_diff(old, new, "saved", "now", lineterm=""))
        if len(lines) > MAX_DIFFERENCE_LINES:
            lines[MAX_DIFFERENCE_LINES:] = ["…"]
        return "\n".join(lines)


def as_saved(rules: Rules, versions: Mapping[str, Version | None]) -> Rules:
    """The rules that a reader made, but with the file's version of each house rule.

    They cannot be played. They say what was played, and are what is saved again.
    """

    def stand_in(rule: HouseRule) -> HouseRule:
        version = versions.get(rule.name)
        if isinstance(rule, MissingRule) or (_is_shipped(rule) and not version):
            return rule
        return SuppliedRule(rule, version)

    house = [stand_in(rule) for rule in rules.house_rules]
    if all(map(operator.is_, house, rules.house_rules)):
        return rules
    return rules.replace(house_rules=house)


def version_to_save(rule: HouseRule) -> Version | None:
    """What a file keeps of a rule's code. Of the kit's own rules it keeps nothing."""
    if isinstance(rule, MissingRule):
        return rule.saved_version
    if _is_shipped(rule):
        return None
    version = version_of(rule)
    return Version(version.fingerprint, _limited(version.source))


def read_version(fingerprint: object, source: object, place: str) -> Version:
    digest = string(fingerprint, f"{place}.fingerprint")
    if not 0 < len(digest) <= MAX_FINGERPRINT:
        raise bad(f"{place}.fingerprint", digest)
    return Version(digest, _limited(string(source, f"{place}.source")))


def with_source_hint(problem: Text, version: Version | None) -> Text:
    """Why a file's house rule cannot play, and then that its code is there to be read."""
    return (
        Text.join([problem, Text("house.source_kept")]) if version and version.source else problem
    )


def warn_of_other_code(file: str, saved: Iterable[HouseRule]) -> None:
    """Warn once for each name among some rules, from ``as_saved``, whose code has changed."""
    warned = set()
    for rule in saved:
        unchecked = rule.name not in warned
        if unchecked and isinstance(rule, SuppliedRule) and (difference := rule.difference()):
            warned.add(rule.name)
            warn(Text("code.differs", file=file, name=rule.name), difference)


def _is_shipped(rule: HouseRule) -> bool:
    return in_the_kit(type(rule).__module__)


def _lines(source: str) -> list[str]:
    """Lines that are safe to print, without the blanks at their ends that an editor may trim."""
    return [
        "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line.rstrip())
        for line in source.strip().expandtabs(4).split("\n")
    ]


def _limited(source: str) -> str:
    """Valid Unicode within the limit. A digest stands for what is cut, so that a change shows."""
    data = source.encode(errors="backslashreplace")
    if len(text := data.decode()) <= MAX_SOURCE:
        return text
    ending = f"\n# ... cut short; the whole has the SHA-256 {hashlib.sha256(data).hexdigest()}"
    return text[: MAX_SOURCE - len(ending)] + ending
