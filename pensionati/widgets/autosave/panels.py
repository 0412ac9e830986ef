"""What a table and a deck editor keep on disk, and how they take it back."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.remarks import Remark
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.engine.state.seating import Seating
from pensionati.files.autosaves import MAKERS, KeptFile, Work
from pensionati.files.formats.game_json.writer import game_as_json
from pensionati.files.formats.games import format_game, parse_game
from pensionati.files.text.encodings import encode
from pensionati.variants.edits import in_the_notebook
from pensionati.widgets.autosave.answers import answer_files, restore_answers
from pensionati.widgets.autosave.base import Autosave, Contents, read_what_opens, warn_of_restored
from pensionati.words import (
    LANGUAGES,
    InputError,
    PensionatiWarning,
    Text,
    collecting_warnings,
    warn,
)

if TYPE_CHECKING:
    from pensionati.widgets.core.base import Panel
    from pensionati.widgets.editors.edited import EditedRules
    from pensionati.widgets.table.table import Table


class _Stamp(NamedTuple):
    """All that can change in a game's file. Entries are only ever added."""

    entries: int
    present: Entry
    bots: Mapping[str, str]
    view: str | None
    remarks: tuple[Remark, ...]
    timed: int

    @classmethod
    def of(cls, game: Game) -> _Stamp:
        bots, view, _ = game.seating or Seating({}, None)
        return cls(len(game.entries), game.entry, bots, view, game.remarks, len(game.times))


_game_files: WeakKeyDictionary[Game, tuple[_Stamp, KeptFile]] = WeakKeyDictionary()
"""Each game as it was last written or read. A game may outlive its table, and go to the next."""


class TableAutosave(Autosave):
    kind = "table"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._counts: dict[Game, int] = {}
        self._remarks: dict[Game, tuple[Remark, ...]] = {}
        self._made_by: dict[Game, str] = {}
        """The games that are work. One that a cell only showed, that cell can show again."""
        self._clicks, self._first_lang = table.clicks, table.lang
        self._warnings: dict[Game, list[PensionatiWarning]] = {}
        """What reading each restored game gave. It is said when that game comes on the board."""
        super().__init__(table, enabled=table.autosaves)

    def stamp(self) -> object:
        """A cheap value that changes when the game's file would."""
        table = self._table
        game = table.game
        seating = dict(table.seats.names), table.view
        return game, len(game.entries), game.entry, seating, game.remarks

    def _changed(self) -> None:
        clicked, self._clicks = self._table.clicks != self._clicks, self._table.clicks
        if self._note(self._table.game, clicked=clicked) and clicked:
            self.stop_offering()
        warn_of_restored(self._warnings.pop(self._table.game, []))
        super()._changed()

    def _note(self, game: Game, *, clicked: bool = False) -> bool:
        """Note what has changed a game, if anything has."""
        entries, before = game.entries, self._counts.get(game)
        first, self._counts[game] = not self._counts, len(entries)
        remarked = self._remarks.get(game, game.remarks) != game.remarks
        self._remarks[game] = game.remarks
        if before is None and (first or not clicked):
            return False
        # A table takes a house rule's new code by itself, which is nobody's work.
        fresh = [entry for entry in entries[before:] if clicked or entry.kind != "rules"]
        if not fresh and not remarked:
            return False
        bots = game.seating.bots if game.seating else {}
        by_bots = not remarked and all(entry.who in bots for entry in fresh)
        maker = "clicks" if clicked else "bots" if by_bots else "cells"
        self._made_by[game] = max(maker, self._made_by.get(game, maker), key=MAKERS.index)
        return True

    def contents(self) -> Contents:
        table = self._table
        with table.game.lock:
            shown, edits = table.game, table.variant.edits()
            for game in table.games:
                if game in self._counts:  # A cell may have played since the last redraw.
                    self._note(game)
            # Edits are to the rules of the game on show, so they need it even if it is untouched.
            games = [shown] * bool(edits or shown in self._made_by)
            games += [g for g in reversed(table.games) if g in self._made_by and g is not shown]
            answers = list(answer_files(table))
        if not games:
            return Contents()
        makers = [self._made_by.get(game, MAKERS[0]) for game in games]
        makers += [self.made_by] * bool(edits)
        files: list[Callable[[], KeptFile]] = [partial(_edits_file, edits)] if edits else []
        files += [*(_game_file(game) for game in games), *answers]
        kinds = [entry.kind for entry in games[0].entries[1:]]
        facts = {
            "games": len(games),
            "players": len(games[0].players),
            "moves": kinds.count("move"),
            "changes": len(kinds) - kinds.count("move"),
        }
        if table.lang != self._first_lang:
            facts[f"lang_{table.lang}"] = 1
        return Contents(files, facts, max(makers, key=MAKERS.index))

    def describe(self, work: Work) -> Text:
        names = "players", "moves", "changes", "games"
        players, moves, changes, games = (work.facts.get(name, 0) for name in names)
        parts = [Text("autosave.game", players=players, moves=moves)]
        parts += [Text("autosave.changes", n=changes)] * bool(changes)
        if work.named("edits"):
            parts = [*parts * bool(moves or changes), Text("autosave.edits")]
        parts += [Text("autosave.more_games", n=games - 1)] * (games > 1)
        return Text("autosave.parts", parts=parts)

    def has(self) -> set[str]:
        return super().has() | set(self._games_by_file())

    def _games_by_file(self) -> dict[str, Game]:
        known = ((game, _game_files.get(game)) for game in tuple(self._table.games))
        return {kept[1].name: game for game, kept in known if kept and kept[0] == _Stamp.of(game)}

    def take_back(self, work: Work) -> None:
        table = self._table
        with table.transaction():
            games = read_what_opens(partial(self._read, work, name) for name in work.named("game"))
            if table.variant.edits():
                self.set_aside()
                if work.named("edits"):
                    table.variant.discard()  # Or the two variants would be mixed.
            for game in reversed(games):
                if table.view == "players" and game.seating:
                    game.seating = game.seating._replace(view="players")
                self._counts[game], self._made_by[game] = len(game.entries), "clicks"
                if game not in table.games:
                    table.games.append(game)
            if games:
                table.show(games[0])
                if names := _missing_rules(games[0]):
                    warn(Text("autosave.missing_rule", names=names))
            try:
                _restore_edits(work, table.variant)
            except InputError as error:
                warn(Text("autosave.partly", why=error.text))
            table.variant.earlier.pass_over(table, restored=True)
            restore_answers(work, table)
            for lang in LANGUAGES:
                if f"lang_{lang}" in work.facts and lang != table.lang:
                    table.set_lang(lang)

    def _read(self, work: Work, name: str) -> Game:
        here = self._games_by_file().get(name)
        if here and not _missing_rules(here):
            return here
        data = work.read(name)
        known, called = self._table.own_house_rules(), self._table.say("autosave.copy")
        with collecting_warnings() as warnings:
            game = parse_game(data, called, house_rules=known)
            # The new table may not have been given the rule, although the rule's cell has run.
            if found := [kind for rule in _missing_rules(game) for kind in in_the_notebook(rule)]:
                game = parse_game(data, called, house_rules=[*known, *found])
        self._warnings[game] = warnings
        _game_files[game] = _Stamp.of(game), KeptFile(name, data)
        return game


def _game_file(game: Game) -> Callable[[], KeptFile]:
    """Copy the game now, which is quick. What is returned does the slow part."""
    with game.lock:
        stamp, kept = _Stamp.of(game), _game_files.get(game)
        if kept and kept[0] == stamp:
            return lambda: kept[1]
        copy = game.copy()
        copy.seating = game.seating

    def write() -> KeptFile:
        # Reading back takes six times as long as writing, and only a house rule can make it fail.
        doubtful = any(entry.position.rules.house_rules for entry in copy.entries)
        text = (format_game if doubtful else game_as_json)(copy)
        made = KeptFile.of("game", ".json", encode(text))
        _game_files[game] = stamp, made
        return made

    return write


def _missing_rules(game: Game) -> list[str]:
    return [rule.name for rule in game.rules.house_rules if isinstance(rule, MissingRule)]


class DeckAutosave(Autosave):
    kind = "deck"

    def __init__(self, editor: Panel, edited: EditedRules) -> None:
        self._edited = edited
        super().__init__(editor)

    def contents(self) -> Contents:
        with self.panel._lock:
            edits, tiles = self._edited.edits(), len(self._edited.deck.value)
        if not edits:
            return Contents()
        return Contents([partial(_edits_file, edits)], {"tiles": tiles}, self.made_by)

    def describe(self, work: Work) -> Text:
        return Text("autosave.deck", tiles=work.facts.get("tiles", 0))

    def take_back(self, work: Work) -> None:
        with self.panel.transaction():
            self.set_aside()
            _restore_edits(work, self._edited)


def _edits_file(edits: dict[str, Any]) -> KeptFile:
    return KeptFile.of("edits", ".json", json.dumps(edits, sort_keys=True).encode())


def _restore_edits(work: Work, edited: EditedRules) -> None:
    for name in work.named("edits"):
        data = work.read(name)
        # The name is a digest of the contents, so this finds any damage.
        if KeptFile.of("edits", ".json", data).name != name:
            raise InputError(Text("autosave.bad_edits"))
        edited.restore(json.loads(data))
