"""The code of a house rule as every file keeps it: text to read and compare, never to run."""

import hashlib
from collections.abc import Iterable
from difflib import unified_diff
from itertools import islice

from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.versions import Version, version_of
from pensionati.files.house_rules import Source, is_shipped
from pensionati.files.text.json_checks import bad, string
from pensionati.words import Text, warn

MAX_SOURCE = 50_000
MAX_FINGERPRINT = 128
MAX_DIFFERENCE_LINES = 200


class UnfitRule(MissingRule):
    """Stands in for a house rule whose class no longer takes the parameters that were saved."""

    def __init__(self, saved: MissingRule, supplied: Source, cause: Text) -> None:
        super().__init__(saved.name, saved.parameters, saved.saved_version, saved.saved_parts)
        self._cause = cause
        self._difference = _difference(saved.saved_version, supplied)

    def describe(self) -> Text:
        problem = Text("saved.unfit_rule", name=self.name, cause=self._cause)
        return with_source_hint(problem, self.saved_version)

    def difference(self) -> str:
        return self._difference


class SuppliedRule(MissingRule):
    """Stands in for a rule that was supplied, to keep the version and parameters of its file."""

    def __init__(self, saved: MissingRule, supplied: HouseRule) -> None:
        super().__init__(saved.name, saved.parameters, saved.saved_version, saved.saved_parts)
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
        return _difference(self.saved_version, self._supplied)


def as_saved(saved: MissingRule, supplied: HouseRule) -> HouseRule:
    """What stands for a rule of a file where it is named or saved again, but not played."""
    if is_shipped(supplied) and not saved.saved_version:
        return supplied
    return SuppliedRule(saved, supplied)


def version_to_save(rule: HouseRule) -> Version | None:
    """What a file keeps of a rule's code. Of the kit's own rules it keeps nothing."""
    if isinstance(rule, MissingRule):
        return rule.saved_version
    if is_shipped(rule):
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
        if isinstance(rule, SuppliedRule | UnfitRule) and rule.name not in warned:
            difference = rule.difference()
            if difference:
                warned.add(rule.name)
                warn(Text("code.differs", file=file, name=rule.name), difference)


def _difference(saved: Version | None, supplied: Source) -> str:
    return changed_lines(saved, version_of(supplied)) if saved else ""


def changed_lines(old: Version, new: Version) -> str:
    """The difference between two sources, safe to print. Empty if the code does the same."""
    if old.fingerprint == new.fingerprint:
        return ""
    # Under another version of Python only the fingerprint differs, which gives no lines.
    difference = unified_diff(_lines(old.source), _lines(new.source), lineterm="")
    # The heading, and the line numbers, which are not the cell's, would only puzzle.
    lines = ["…" if line.startswith("@@") else line for line in islice(difference, 3, None)]
    if len(lines) > MAX_DIFFERENCE_LINES:
        lines[MAX_DIFFERENCE_LINES:] = ["…"]
    return "\n".join(lines)


def _lines(source: str) -> list[str]:
    """Lines that are safe to print, without the blanks at their ends that an editor may trim."""
    return [
        "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line.rstrip())
        for line in _limited(source).strip().expandtabs(4).split("\n")
    ]


def _limited(source: str) -> str:
    """Valid Unicode within the limit. A digest stands for what is cut, so that a change shows."""
    data = source.encode(errors="backslashreplace")
    if len(text := data.decode()) <= MAX_SOURCE:
        return text
    ending = f"\n# ... cut short; the whole has the SHA-256 {hashlib.sha256(data).hexdigest()}"
    return text[: MAX_SOURCE - len(ending)] + ending
