"""People's games as records: which version each was about, and which it corrects."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pensionati.engine.rules.rules import Rules
from pensionati.journal.people.playtest import PeopleGame
from pensionati.words import InputError, Text, did_you_mean, warn

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal
    from pensionati.journal.records import JournalRecord
    from pensionati.journal.version import JournalVersion


def attach_games(
    journal: Journal, games: Sequence[PeopleGame], otherwise: JournalVersion | None
) -> list[JournalRecord]:
    """Nothing is kept unless every game's version is known."""
    names = dict.fromkeys(game.version for game in games)
    versions = {name: _version_named(journal, name, otherwise) for name in names}
    keys, kept = {game.key for game in games}, []
    for game in games:
        version = versions[game.version]
        earlier = [it for it in version.records("playtest") if it.key not in keys]
        kept.append(keep_game(journal, game, [version]))
        for record in [it for it in earlier if it.game and game.corrects(it.game)][:1]:
            journal.remove(record)
    return kept


def keep_game(
    journal: Journal, game: PeopleGame, about: Iterable[JournalVersion | Rules]
) -> JournalRecord:
    return journal.keep("playtest", about, game.key, {"playtest": game.to_dict()})


def _version_named(
    journal: Journal, name: str | None, otherwise: JournalVersion | None
) -> JournalVersion:
    if name and name in journal:
        return journal[name]
    if otherwise:
        if name:
            warn(Text("journal.sheet.other_name", name=name, taken=otherwise.name))
        return otherwise
    if not name:
        raise InputError(Text("journal.sheet.no_name"))
    names = [version.name for version in journal]
    hint = did_you_mean(name, names) if names else Text("journal.empty")
    raise InputError(Text("journal.sheet.unknown_name", name=name, hint=hint))
