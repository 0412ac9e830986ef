"""A design's versions and all that is known of them, in a folder."""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, Literal

from pensionati.display import drawer
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath, as_path
from pensionati.files.house_rules import Supplied
from pensionati.files.text.json_checks import digest
from pensionati.journal import kept_pictures, records, version_file
from pensionati.journal.changes import Changes, changes_between
from pensionati.journal.contents import JournalContents
from pensionati.journal.entries import make_folder
from pensionati.journal.own_code import OwnCode
from pensionati.journal.records import JournalRecord, SavedRecord
from pensionati.journal.version import JournalVersion
from pensionati.journal.version_file import check_name, check_note
from pensionati.lab import announcing
from pensionati.words import InputError, Text, cause_of, check_lang, did_you_mean, quote, warn

_MOST_NAMED = 5


class Journal:
    """The versions of a design, with their verdicts, playtests, trained bots and games.

    It is a folder of plain files, which several kernels and people may share. ``journal[name]``
    is a version, and ``list(journal)`` has them all, oldest first. Nothing in it is ever run.

    Args:
        folder: Where it is kept. The folder is made if it is missing.
        house_rules: Your own house rules, if the notebook does not define them by their names.

    >>> from pensionati import Rules
    >>> journal = Journal("my design")
    >>> version = journal.add(Rules(hand_size=4), name="small hands", note="Less to think about.")
    >>> Journal("my design")["small hands"].rules
    Rules(hand_size=4)
    """

    _opened_last: ClassVar[Journal | None] = None

    def __init__(self, folder: AnyPath, *, house_rules: Supplied = ()) -> None:
        self.folder = Path(os.path.abspath(as_path(folder)))
        self.own_code = OwnCode(house_rules)
        if (last := Journal._opened_last) and last.folder == self.folder:
            self.own_code.inherit(last.own_code)  # As when a notebook is run again.
        make_folder(self.folder)
        self.contents = JournalContents(self)
        self._lock = threading.RLock()
        self._warned_of: set[Path] = set()
        self.stamp = 0
        """It grows whenever the folder is found to have changed."""
        self.refresh()
        Journal._opened_last = self

    @staticmethod
    def opened_last() -> Journal | None:
        """The kernel's open journal, unless its folder has since been deleted."""
        last = Journal._opened_last
        return last if last and last.folder.is_dir() else None

    @property
    def name(self) -> str:
        """The folder's name."""
        return self.folder.name

    # Versions

    def add(
        self,
        rules: Rules,
        *,
        name: str | None = None,
        note: str = "",
        parent: JournalVersion | str | Literal[True] | None = True,
    ) -> JournalVersion:
        """Keep some rules as a version. Keeping them again under that name only renews the notes.

        Args:
            rules: The rules, which are kept whole, with the code of your own house rules as text,
                and any columns of your own in the deck.
            name: Any words that no other version has. By default "v1", "v2" and so on.
            note: What you were trying, and why.
            parent: The version that it was made from, or its name, or None for a fresh start. By
                default it is the newest.

        >>> from pensionati import Rules
        >>> Journal("first ideas").add(Rules(hand_size=4), note="Less to think about.").name
        'v1'
        """
        if not isinstance(rules, Rules):
            raise InputError(Text("journal.error.not_rules", value=quote(rules)))
        rules, note = rules.snapshot(), check_note(note)
        name = None if name is None else check_name(name)
        with self._lock:
            newest = next(reversed(list(self)), None)
            made_from = newest if parent is True else None if parent is None else self[parent]
            self.own_code.remember(rules)
            for same in reversed(self.versions_with(rules)):
                same.use(rules)
                if name in (None, same.name, *(it.content.name for it in same.revisions)):
                    self.renew_tile_notes(same, rules)
                    is_new = note and note not in same.earlier_notes
                    return self.edit(same, note=note) if is_new else same
            name = self._unused(name or self._next_name())
            parent_id = made_from.id if made_from else None
            saved = version_file.saved_version(rules, name, note, parent_id)
            id = digest(name, saved.outline, saved.pictures)
            for removed in self.contents.version_files.revisions.get(id, [])[-1:]:
                # It comes back to its old place, or it might become its own grandchild.
                place = removed.content.parent if parent is True else parent_id
                saved = saved._replace(
                    parent=place,
                    note=note or removed.content.note,
                    tile_notes=saved.tile_notes or removed.content.tile_notes,
                )
            kept_pictures.write_pictures(rules.deck, self.folder / kept_pictures.FOLDER)
            self._write(id, saved)
            version = self.contents.by_id[id]
            version.use(rules)
            for result in announcing.latest():
                self.take_in(result, only=version)
            return version

    def renew_tile_notes(self, version: JournalVersion, rules: Rules) -> None:
        """Give a version the own columns of the same deck, unless that has none."""
        with self._lock:
            if notes := version.new_tile_notes(rules):
                self._write(version.id, version.saved._replace(tile_notes=notes))

    def edit(
        self, version: JournalVersion | str, *, name: str | None = None, note: str | None = None
    ) -> JournalVersion:
        """Give a version another name or note. Its old name still finds it.

        Args:
            version: The version, or its name.
            name: Its new name.
            note: Its new note.

        >>> from pensionati import Rules
        >>> journal = Journal("renamed")
        >>> journal.edit(journal.add(Rules()), name="as written").name
        'as written'
        """
        with self._lock:
            version = self[version]
            saved = version.saved
            if name is not None and check_name(name) != version.name:
                saved = saved._replace(name=self._unused(check_name(name)))
            if note is not None:
                saved = saved._replace(note=check_note(note))
            if (saved.name, saved.note) != (version.saved.name, version.note):
                self._write(version.id, saved)
            return version

    def remove(self, what: JournalVersion | JournalRecord | str) -> None:
        """Take a version or a record out. No file is deleted, and adding it again brings it back.

        Args:
            what: A version, its name, or one of its records.

        >>> from pensionati import Rules
        >>> journal = Journal("slips")
        >>> journal.remove(journal.add(Rules()))
        >>> list(journal)
        []
        """
        self._mark(what if isinstance(what, JournalRecord) else self[what], removed=True)

    def restore(self, what: JournalVersion | JournalRecord) -> None:
        """Undo a removal."""
        self._mark(what, removed=False)

    def _mark(self, what: JournalVersion | JournalRecord, *, removed: bool) -> None:
        with self._lock:
            self.refresh()
            if isinstance(what, JournalVersion):
                self._write(what.id, what.saved, removed=removed)
            else:
                files = self.contents.record_files
                stem = files.new_stem(f"{datetime.now():%Y-%m-%d} {what.kind}")
                files.write(stem, what.id, what.saved._asdict(), removed=removed)
                self.refresh()

    def _next_name(self) -> str:
        names = (f"v{number}" for number in count(len(self.contents.version_files.revisions) + 1))
        return next(name for name in names if name not in self.contents.by_name)

    def find(self, rules: Rules) -> JournalVersion | None:
        """The newest version that has these very rules, or None.

        Args:
            rules: Any rules.

        >>> from pensionati import Rules
        >>> journal = Journal("found")
        >>> version = journal.add(Rules(hand_size=4), name="small hands")
        >>> journal.find(Rules(hand_size=4)).name, journal.find(Rules())
        ('small hands', None)
        """
        self.refresh()
        return next(reversed(self.versions_with(rules)), None)

    def changes(
        self, old: JournalVersion | Rules | str, new: JournalVersion | Rules | str, lang: str = "en"
    ) -> Changes:
        """What changed between any two versions: options, house rules, code, squares and tiles.

        Args:
            old: A version, its name, or any rules.
            new: Another.
            lang: The language of what it says, "en" or "it".

        >>> from pensionati import Rules
        >>> journal = Journal("changed")
        >>> journal.changes(journal.add(Rules()), journal.add(Rules(hand_size=4)))
        Hand size: from 5 to 4.
        """
        before, after = (it if isinstance(it, Rules) else self[it].rules for it in (old, new))
        return Changes(changes_between(before, after), check_lang(lang))

    def compare(
        self,
        *versions: JournalVersion | str,
        second_opinion: bool = False,
        jobs: int = -1,
        progress: bool = True,
        lang: str = "en",
        **options: Any,
    ) -> Any:
        """Set versions side by side, each against the first, with people's games beside the bots'.

        Only the games that no question has played before are played.

        Args:
            *versions: Two or more versions, or their names.
            second_opinion: Whether trained bots answer too.
            jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
            progress: Whether a long run shows a progress bar.
            lang: The language of what it says, "en" or "it".
            **options: ``ask``, ``bots``, ``players``, ``games`` or ``seed``, as for ``compare``.

        >>> from pensionati import Rules
        >>> journal = Journal("compared")
        >>> long, short = journal.add(Rules(max_rounds=2)), journal.add(Rules(max_rounds=1))
        >>> journal.compare(long, short, bots="random", games=2, jobs=1).games
        4
        """
        from pensionati.journal.comparing import ask_side_by_side

        chosen = list(dict.fromkeys(self[version] for version in versions))
        answer = ask_side_by_side(chosen, **options).answer(jobs, progress, lang, second_opinion)
        if self is not Journal.opened_last():
            self.take_in(answer)
        return answer

    def versions_with(self, rules: Rules) -> list[JournalVersion]:
        """As ``versions_of``, but with the same pictures on their tiles too."""
        pictures = kept_pictures.list_pictures(rules.deck)
        return [it for it in self.versions_of(rules) if it.saved.pictures == pictures]

    def versions_of(self, rules: Rules | str) -> list[JournalVersion]:
        """Every version with these rules or this fingerprint, as the folder was last seen."""
        return self.contents.versions_of(rules)

    def __getitem__(self, name: JournalVersion | str) -> JournalVersion:
        if found := self._look_up(name):
            return found
        asked = name.name if isinstance(name, JournalVersion) else name
        known = self.contents.by_name
        hint = did_you_mean(str(asked), known) if known else Text("journal.empty")
        raise UnknownVersion(Text("journal.error.unknown", name=quote(asked), hint=hint))

    def __contains__(self, name: object) -> bool:
        return self._look_up(name) is not None

    def __iter__(self) -> Iterator[JournalVersion]:
        self.refresh()
        return iter(list(self.contents.by_id.values()))

    def __len__(self) -> int:
        self.refresh()
        return len(self.contents.by_id)

    def __bool__(self) -> bool:
        return True

    def _look_up(self, name: object) -> JournalVersion | None:
        self.refresh()
        if isinstance(name, JournalVersion):
            return self.contents.by_id.get(name.id)
        return self.contents.named(name) if isinstance(name, str) else None

    def _unused(self, name: str) -> str:
        if name in self.contents.by_name:
            others = (f"{name} {number}" for number in count(2))
            free = next(other for other in others if other not in self.contents.by_name)
            raise InputError(Text("journal.error.taken", name=name, free=free))
        return name

    def _write(self, id: str, saved: version_file.SavedVersion, *, removed: bool = False) -> None:
        files = self.contents.version_files
        files.write(files.new_stem(saved.name), id, saved.as_data(), removed=removed)
        self.refresh()

    # Records

    def attach(self, result: object, *, version: JournalVersion | str | None = None) -> Any:
        """Keep a verdict, a study, a trained bot, a game or playtests with the version it is about.

        The verdicts, studies and bots of a kernel's open journal need no call: they attach
        themselves. Attaching the same again adds nothing. If no version has its rules yet, it
        waits in the folder for one that does.

        Args:
            result: What a question, ``simulate``, ``train_bot`` or ``read_playtests`` returned,
                or a ``Game``. One that people finished at a table counts as a playtest too.
            version: The one that was played, for playtests whose sheet does not make that clear.

        >>> from pensionati import Rules, play_game
        >>> journal, rules = Journal("with a game"), Rules(max_rounds=2)
        >>> version = journal.add(rules, name="short")
        >>> record = journal.attach(play_game(rules, ["racer", "racer"], 0))
        >>> version.records("game") == [record]
        True
        """
        from pensionati.journal.attaching import attach

        self.refresh()
        return attach(self, result, None if version is None else self[version])

    def take_in(
        self, result: object, *, only: JournalVersion | None = None, always: bool = False
    ) -> None:
        """Attach a result if it is about a version. A failure is a warning, and costs no result."""
        from pensionati.journal.attaching import subjects
        from pensionati.journal.people.in_results import with_people_of

        try:
            self.refresh()
            with_people_of(self, result)
            about = [version for it in subjects(result) for version in self.versions_of(it)]
            if always or (only in about if only else about):
                self.attach(result)
        except Exception as error:
            why = error.text if isinstance(error, InputError) else cause_of(error)
            warn(Text("journal.not_attached", why=why))

    def keep(
        self,
        kind: str,
        about: Iterable[JournalVersion | Rules | str],
        key: str,
        facts: Mapping[str, Any],
        data: bytes | None = None,
        ending: str = "",
    ) -> JournalRecord:
        """Keep a record about some versions, rules or fingerprints, which may be kept only later.

        One of the same kind and key gives way to it, and is left alone if it says the same.
        ``facts`` is plain data. ``data`` goes in a file of its own, whose ``ending`` is not json.
        """
        with self._lock:
            self.refresh()
            files, id = self.contents.record_files, digest(kind, key)
            check = None if data is None else hashlib.sha256(data).hexdigest()[:16]
            fingerprints = self.contents.fingerprints(about)
            saved = SavedRecord(kind, key, fingerprints, dict(facts), None, check)
            if (old := self.contents.records.get(id)) and old.file.exists():
                before = old.saved._replace(file=None)
                if digest(before) == digest(saved):
                    return old
            stem = files.new_stem(f"{datetime.now():%Y-%m-%d} {kind}")
            if data is not None:
                saved = saved._replace(file=f"{stem}.{ending}")
                files.write_beside(f"{stem}.{ending}", data)
            files.write(stem, id, saved._asdict())
            self.refresh()
            return self.contents.records[id]

    def records(self, kind: str | None = None) -> list[JournalRecord]:
        """All that is known of any version, oldest first.

        Args:
            kind: Only those of one kind: "verdict", "study", "playtest", "bot" or "game".

        >>> Journal("no records").records("verdict")
        []
        """
        self.refresh()
        return records.of_kind(self.contents.records.values(), kind)

    # The folder

    @property
    def damaged(self) -> dict[Path, InputError]:
        """Each file that could not be opened, with the reason."""
        return self.contents.damaged

    def refresh(self) -> None:
        """Take in what other kernels and people have added. Most methods begin with this."""
        with self._lock:
            self.stamp += self.contents.refresh()
            new = [why.text for file, why in self.damaged.items() if file not in self._warned_of]
            self._warned_of = set(self.damaged)
        if new:
            unnamed = len(new[_MOST_NAMED:])
            more = [Text("journal.more_damaged", n=unnamed)] if unnamed else []
            warn(Text.join([Text("journal.left_out"), *new[:_MOST_NAMED], *more]))

    def _repr_html_(self) -> str:
        from pensionati.journal.story import overview

        return str(drawer("format_fragment")(overview(self, "en"), "en"))

    def __repr__(self) -> str:
        return f"<Journal {self.name!r} of {len(self)} versions>"


def _to_the_open_journal(result: object) -> None:
    if journal := Journal.opened_last():
        journal.take_in(result)


announcing.listeners.append(_to_the_open_journal)


class UnknownVersion(InputError, KeyError):
    """No version has the name. It is a KeyError too, since a journal is used like a dict."""

    __str__ = InputError.__str__
