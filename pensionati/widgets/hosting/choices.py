"""The rules that a host may choose from."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MIN_PLAYERS
from pensionati.files.disk import AnyPath, as_path
from pensionati.files.formats.rules import parse_rules, read_rules
from pensionati.journal.journal import Journal
from pensionati.journal.version import JournalVersion
from pensionati.variants.ideas import IDEAS, idea
from pensionati.variants.presets import PRESETS, preset
from pensionati.widgets.table.keeping import USUAL_FOLDER
from pensionati.words import InputError, Text, as_text, did_you_mean, quote

_GIVEN, _OPENED, _LAST = "given:", "given:opened", "given:last"
USUAL = "preset:as_written"


class RulesChoice(NamedTuple):
    label: Text
    rules: Callable[[int], Rules]
    """For a number of players. It raises InputError if they cannot be played here."""


class RulesOnOffer:
    """Each choice has a key such as ``preset:mended``, whose first word is its group."""

    def __init__(self, journal: Journal | AnyPath | None = None, named: object = None) -> None:
        """``named`` is rules, a version, a rules file, or the name of one of the choices."""
        if journal is None:
            own = named.journal if isinstance(named, JournalVersion) else None
            journal = own or Journal.opened_last() or USUAL_FOLDER
        if not isinstance(journal, Journal | str | os.PathLike):
            raise InputError(Text("journal.error.not_a_journal", value=quote(journal)))
        self._journal = journal if isinstance(journal, Journal) else None
        folder = journal.folder if isinstance(journal, Journal) else as_path(journal)
        self.folder = Path(os.path.abspath(folder))
        """The journal's. It is made only when there is a game to keep."""
        if self.folder.is_file():
            raise InputError(Text("journal.error.not_a_folder", folder=self.folder))
        self._given: dict[str, RulesChoice] = {}
        self._kept: tuple[int | None, dict[str, RulesChoice]] = None, {}
        """The journal's versions, after the stamp that it had when they were listed."""
        self.look_again()
        self.first = None if named is None else self._key_of(named)
        """The key of what was named."""

    def journal(self) -> Journal:
        self._journal = self._journal or Journal(self.folder)
        return self._journal

    def look_again(self) -> None:
        """Find the versions that another program has kept or removed. This reads the folder."""
        if self._journal or (self.folder / "versions").is_dir():
            self.journal().refresh()

    def choices(self) -> dict[str, RulesChoice]:
        """Every redraw asks, so the versions are listed only when the journal has seen a change."""
        if self._journal and (stamp := self._journal.stamp) != self._kept[0]:
            kept = {
                version_key(it): RulesChoice(as_text(it.name), partial(_for_any, it.playable))
                for it in reversed(self._versions())
            }
            self._kept = stamp, kept
        return self._given | self._kept[1] | _shipped()

    def house_rules(self, key: str = _GIVEN) -> list[HouseRule]:
        """A file holds no code, so a designer's own must come from what was named, or a choice."""
        found: list[HouseRule] = []
        choices = self.choices()
        for choice in (choices[it] for it in (_GIVEN, key) if it in choices):
            with suppress(InputError):
                found += choice.rules(MIN_PLAYERS).house_rules
        return list({rule.name: rule for rule in found}.values())

    def open_file(self, data: bytes, name: str) -> str:
        """Offer a rules file in place of the last that was opened, and give its key."""
        rules = parse_rules(data, name, house_rules=self.house_rules())
        return self._give(rules, as_text(name), _OPENED)

    def offer_again(self, rules: Rules, key: str) -> None:
        """After a restart, only a game still has the rules that were given for it."""
        if key not in self.choices():
            self._give(rules, Text("hosting.last_rules"), key if _GIVEN in key else _LAST)

    def _versions(self) -> list[JournalVersion]:
        return list(self.journal()) if (self.folder / "versions").is_dir() else []

    def _key_of(self, named: object) -> str:
        versions = self._versions()
        if isinstance(named, JournalVersion):
            rules = named.playable()
            if named not in versions:
                return self._give(rules, as_text(named.name))
            self.journal()[named].use(rules)
            return version_key(named)
        if isinstance(named, Rules):
            same = self.journal().find(named) if versions else None
            if not same:
                return self._give(named, Text("hosting.given"))
            same.use(named.snapshot())
            return version_key(same)
        if not isinstance(named, str | os.PathLike):
            raise InputError(Text("kit.not_rules", place="rules", value=quote(named)))
        if versions and named in self.journal():
            return self._key_of(self.journal()[str(named)])
        shipped = {key.partition(":")[2]: key for key in _shipped()}
        if named in shipped:
            return shipped[str(named)]
        file = as_path(named)
        if file.suffix or os.path.isfile(file):
            return self._give(read_rules(file), as_text(file.name))
        hint = did_you_mean(named, [*(it.name for it in versions), *shipped])
        raise InputError(Text("hosting.error.unknown", name=quote(named), hint=hint))

    def _give(self, rules: Rules, label: Text, key: str = _GIVEN) -> str:
        fixed = rules.snapshot()  # Later cells cannot change a game that friends are playing.
        self._given[key] = RulesChoice(label, lambda _: fixed)
        return key


def version_key(version: JournalVersion) -> str:
    return f"version:{version.id}"


def _for_any(rules: Callable[[], Rules], players: int) -> Rules:
    return rules()


def _preset(name: str, players: int) -> Rules:
    return preset(name, players=players)


@cache
def _shipped() -> dict[str, RulesChoice]:
    presets = {
        f"preset:{name}": RulesChoice(Text(f"preset.name.{name}"), partial(_preset, name))
        for name in PRESETS
    }
    return presets | {
        f"idea:{name}": RulesChoice(rule().label(), partial(_for_any, partial(idea, name)))
        for name, rule in IDEAS.items()
    }
