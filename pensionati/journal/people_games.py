"""People's games as records: which version each was about, and which it corrects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pensionati.engine.game import Game
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.text.json_checks import digest
from pensionati.journal.people.at_table import SeatsSaid, playtest_of, said_in
from pensionati.journal.people.playtest import PeopleGame
from pensionati.words import InputError, Text, did_you_mean, warn

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal
    from pensionati.journal.records import JournalRecord
    from pensionati.journal.version import JournalVersion

_MOST_NAMED = 20


def attach_games(
    journal: Journal, games: Sequence[PeopleGame], given: JournalVersion | None
) -> list[JournalRecord]:
    """Nothing is kept unless every game's version is known."""
    before = {record.key: record for record in journal.records("playtest")}
    versions = [_version_of(journal, game, given, before.get(game.key)) for game in games]
    for name in dict.fromkeys(game.version for game in games):
        if given and name and name not in journal and not journal.contents.ever_named(name):
            warn(Text("journal.sheet.other_name", name=name, taken=given.name))
    keys, kept, repeated = list(map(_key, games, versions)), [], []
    for game, version, key in zip(games, versions, keys, strict=True):
        earlier = {
            it: it.game for it in version.records("playtest") if it.game and it.key not in keys
        }
        kept.append(journal.keep("playtest", [version], key, {"playtest": game.to_dict()}))
        if key in before:
            continue
        if corrected := [record for record, old in earlier.items() if game.corrects(old)]:
            journal.remove(corrected[0])
        elif any(map(game.has_the_place_of, earlier.values())):
            repeated.append(game.game)
    if repeated:
        warn(Text("journal.sheet.same_number", games=repeated[:_MOST_NAMED]))
    return kept


def keep_from_the_screen(journal: Journal, game: Game, said: SeatsSaid | None) -> None:
    """A saved game lacks its players' names and ratings, so without ``said`` the earlier stay."""
    if game.rules.referee.missing or not (playtest := playtest_of(game, said)):
        return
    for record in journal.records("playtest") if said is None else ():
        if record.game and record.key == playtest.key:
            earlier = said_in(record.game)
            seats = (replace(it, **earlier.get(str(it.colour), {})) for it in playtest.seats)
            playtest = replace(playtest, seats=tuple(seats))
    about = [played_under(game.entry)]
    journal.keep("playtest", about, playtest.key, {"playtest": playtest.to_dict()})


def _key(game: PeopleGame, version: JournalVersion) -> str:
    """Two versions may each have a game of which no more is known than that it took 9 rounds."""
    if game.version or game.on_screen or game.is_distinctive:
        return game.key
    return digest(game.key, version.saved.outline)


def _version_of(
    journal: Journal, game: PeopleGame, given: JournalVersion | None, kept: JournalRecord | None
) -> JournalVersion:
    """A name may have passed to another version, or two people may have given it to different ones.

    Then ``given`` settles it, and otherwise a game that is ``kept`` already stays where it is.
    """
    name, contents = game.version, journal.contents
    if not name:
        if not given:
            raise InputError(Text("journal.sheet.no_name"))
        return given
    alike, holder = contents.ever_named(name), contents.named(name)
    for version in (given, *(kept.versions if kept else ())):
        if version and version in alike:
            return version
    rivals = [it for it in alike if not holder or it.saved.name == holder.saved.name]
    if rivals[1:]:
        names = [Text("journal.record.name", name=it.name) for it in rivals]
        raise InputError(Text("journal.sheet.shared_name", name=name, versions=names))
    if found := holder or given:
        return found
    hint = did_you_mean(name, contents.by_name) if contents.by_name else Text("journal.empty")
    raise InputError(Text("journal.sheet.unknown_name", name=name, hint=hint))
