"""What a journal's folder held when it was last read, and the ways to look things up in it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from pensionati.engine.rules.rules import Rules
from pensionati.journal import records, version_file
from pensionati.journal.entries import EntryFolder
from pensionati.journal.family import give_names, link_parents
from pensionati.journal.records import JournalRecord
from pensionati.journal.version import JournalVersion
from pensionati.journal.version_file import outline_of, rules_as_data, tidy_name
from pensionati.words import InputError

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal


class JournalContents:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.version_files = EntryFolder(
            journal.folder / "versions", version_file.FORMAT, version_file.read_version_file
        )
        self.record_files = EntryFolder(
            journal.folder / "records", records.FORMAT, records.read_record_file
        )
        self.by_id: dict[str, JournalVersion] = {}
        self.by_name: dict[str, JournalVersion] = {}
        self.records: dict[str, JournalRecord] = {}
        self._by_rules: dict[str, list[JournalVersion]] = {}
        """Under each one's fingerprint, and under its outline."""
        self._records_about: dict[str, list[JournalRecord]] = {}

    @property
    def damaged(self) -> dict[Path, InputError]:
        return self.version_files.damaged | self.record_files.damaged

    def refresh(self) -> bool:
        """Read the folder again. True if it has changed."""
        if versions_changed := self.version_files.refresh():
            self._index_versions()
        if records_changed := self.record_files.refresh():
            self._index_records()
        return versions_changed or records_changed

    def named(self, name: str) -> JournalVersion | None:
        """The version that has a name or an id, or else the only one that ever had the name."""
        if found := self.by_name.get(tidy_name(name)) or self.by_id.get(name):
            return found
        alike = self.ever_named(name)
        return alike[0] if len(alike) == 1 else None

    def ever_named(self, name: str) -> list[JournalVersion]:
        """The versions that were ever given a name. Capitals count only if some match in full."""
        tidy = tidy_name(name)
        for spelt in (str, str.casefold):
            if alike := [
                version
                for version in self.by_id.values()
                if spelt(tidy) in (spelt(it.content.name) for it in version.revisions)
            ]:
                return alike
        return []

    def versions_of(self, rules: Rules | str) -> list[JournalVersion]:
        """Every version with these rules or this fingerprint."""
        if not self.by_id:
            return []
        if isinstance(rules, str):
            # Under another Python, a version's rules have another fingerprint than was kept.
            in_use = (it for it in self.by_id.values() if it.fingerprint_here == rules)
            return self.with_fingerprints([rules]) or list(in_use)
        return self.with_fingerprints([rules.fingerprint, outline_of(rules_as_data(rules))])

    def with_fingerprints(self, fingerprints: Iterable[str]) -> list[JournalVersion]:
        found = (self._by_rules.get(fingerprint, ()) for fingerprint in fingerprints)
        outlines = {version.saved.outline for versions in found for version in versions}
        alike = (version for outline in outlines for version in self._by_rules.get(outline, ()))
        return sorted(alike, key=lambda version: (version.date, version.id))

    def records_about(self, version: JournalVersion) -> list[JournalRecord]:
        fingerprints = self.fingerprints_of(version)
        found = {it for key in fingerprints for it in self._records_about.get(key, ())}
        return sorted(found, key=lambda record: (record.date, record.id))

    def fingerprints_of(self, version: JournalVersion) -> set[str]:
        """Its rules may have been kept under several, by different releases or Pythons."""
        alike = self._by_rules.get(version.saved.outline, [version])
        return {entry.content.fingerprint for it in alike for entry in it.revisions}

    def fingerprints(self, about: Iterable[JournalVersion | Rules | str]) -> list[str]:
        """Those to file a record under: a version's own, where the rules are a version's."""
        found = []
        for it in about:
            same = [it] if isinstance(it, JournalVersion) else self.versions_of(it)
            known = same[0] if same else it
            found.append(known if isinstance(known, str) else known.fingerprint)
        return list(dict.fromkeys(found))

    def _index_versions(self) -> None:
        files, by_id, by_rules = self.version_files, {}, dict[str, list[JournalVersion]]()
        for id, revisions in files.revisions.items():
            if files.latest(id):
                version = by_id[id] = self.by_id.get(id) or JournalVersion(self._journal, revisions)
                version.revisions = revisions
                for key in {version.saved.outline, *(it.content.fingerprint for it in revisions)}:
                    by_rules.setdefault(key, []).append(version)
        link_parents(by_id, {id: its[-1].content.parent for id, its in files.revisions.items()})
        self.by_id, self.by_name, self._by_rules = by_id, give_names(by_id.values()), by_rules

    def _index_records(self) -> None:
        files, by_id, about = self.record_files, {}, dict[str, list[JournalRecord]]()
        for id, revisions in files.revisions.items():
            if entry := files.latest(id):
                record = by_id[id] = JournalRecord(self._journal, entry, revisions[0].date)
                for fingerprint in record.saved.about:
                    about.setdefault(fingerprint, []).append(record)
        self.records, self._records_about = by_id, about
