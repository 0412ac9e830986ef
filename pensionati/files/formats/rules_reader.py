"""Rules from the settings of a TOML file, however they are spelt and wherever they stand."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.options import GROUPS, Option
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import Version
from pensionati.engine.state.tiles import MAX_MONEY, MAX_TILES, Deck, default_deck
from pensionati.files.disk import within
from pensionati.files.formats.boards import board_from_text
from pensionati.files.formats.decks import deck_from_sheets
from pensionati.files.formats.pictures import PictureFolder, with_pictures
from pensionati.files.formats.tile_notes import read_notes, with_notes
from pensionati.files.house_rules import KnownRules, check_count, defaults, unpack
from pensionati.files.saved_code import as_saved, read_version, warn_of_other_code, with_source_hint
from pensionati.files.tables.sheets import split_text
from pensionati.files.text.loose_toml import FloatAsTyped, TomlFile
from pensionati.files.text.spelling import Vocabulary, ambiguity_error, fold, is_ambiguous, whole
from pensionati.town.board import Board
from pensionati.words import InputError, Text, nearest, quote

VERSION = 3
"""The default is 1. Version 2 added code, ideas, places and new vehicles, and 3 ``_ON_TILES``."""
OTHER_FACES = ("other_vehicles", "other_actions")

_ON_TILES = ("pictures", "tile_notes")
_PARTS = ("board", "deck", "house_rules", *OTHER_FACES, *_ON_TILES, "saved_code", "format_version")
KEYS = Vocabulary((*OPTIONS, *_PARTS), "option.{}.label", "rules_file.key.{}")
SECTIONS = Vocabulary((*GROUPS, "options"), "group.{}", "rules_file.key.{}")
_SWITCH = Vocabulary(("yes", "no"), "value.{}", "rules_file.switch.{}")


def bare_sequence(default: object) -> type:
    """What an array means for a parameter: a tuple, unless its default is a list."""
    return list if isinstance(default, list) else tuple


class RulesReader:
    def __init__(self, document: TomlFile, known_rules: KnownRules) -> None:
        self.document, self.known_rules = document, known_rules
        self.found: dict[str, tuple[str, Any]] = {}
        """Each setting's key as it was typed, and its value."""
        self.versions: dict[str, Version] = {}
        self.named_pictures = PictureFolder(None)

    def rules(self, file: str) -> Rules:
        """The rules, with a warning that names the file for each house rule that has changed."""
        self._check_version()
        self._gather(self.document.data)
        self._gather_code()
        house = self._house_rules()
        given: dict[str, Any] = {"house_rules": house}
        for name, (key, value) in self.found.items():
            if name == "deck":
                given[name] = self._deck(key, value, house)
            elif name == "board" or name in OPTIONS:
                with self._at(key):
                    given[name] = (
                        _option(OPTIONS[name], value) if name in OPTIONS else _board(value)
                    )
        for name, add in zip(_ON_TILES, (with_pictures, _with_more_notes), strict=True):
            if name in self.found:
                key, value = self.found[name]
                with self._at(key):
                    given["deck"] = add(given.get("deck", default_deck()), value)
        rules = Rules(**given)
        self.named_pictures.warn_of_problems(file)
        warn_of_other_code(file, map(self._as_saved, house))
        return rules

    def _as_saved(self, rule: HouseRule) -> HouseRule:
        return as_saved(MissingRule(rule.name, rule.parameters, self.versions.get(rule.name)), rule)

    def _check_version(self) -> None:
        for key, value in self.document.data.items():
            if KEYS.get(key) == "format_version":
                with self._at(key):
                    version = whole_number(_number(value, 999), 1, 10**9, key)
                if version > VERSION:
                    raise InputError(Text("rules_file.newer", version=version, known=VERSION))

    def _gather_code(self) -> None:
        key, tables = self.found.get("saved_code", ("", {}))
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            with self._at(key):
                raise InputError(Text("rules_file.code_form"))
        names = Vocabulary(self.known_rules.sources)
        for name, table in tables.items():
            code = {}
            for typed, value in table.items():
                if fold(typed) in Version._fields:
                    code[fold(typed)] = value
                elif KEYS.get(typed):
                    self._gather({typed: value})  # An option that was added at the foot.
                else:
                    with self._at(typed):
                        raise InputError(Text("rules_file.code_form"))
            if "source" in code:
                with self._at(key):
                    version = read_version(code.get("fingerprint", "?"), code["source"], key)
                self.versions[names.get(name) or name] = version

    @contextmanager
    def _at(self, key: str) -> Iterator[None]:
        """Put the line of a key before any error. It is looked for only then."""
        try:
            yield
        except InputError:
            lines = self.document.lines_of(key) or self.document.lines_of("house_rules")
            if not lines:
                raise
            with within(Text("file.line", line=lines[0])):
                raise

    def _gather(self, table: dict[str, Any]) -> None:
        for key, value in table.items():
            name = KEYS.get(key)
            if isinstance(value, dict) and SECTIONS.get(key):
                self._gather(value)
            elif name is None:
                with self._at(key):
                    raise InputError(Text("rules.unknown", name=quote(key), hint=_hint(key)))
            elif name in self.found:
                raise self.document.twice(key, self.found[name][0])
            else:
                self.found[name] = key, value

    def _house_rules(self) -> list[HouseRule]:
        key, value = self.found.get("house_rules", ("", []))
        if isinstance(value, dict):
            listed = list(value.items())
        else:
            with self._at(key):
                listed = [_named(item) for item in (value if isinstance(value, list) else [value])]
        check_count(len(listed))
        known = Vocabulary(self.known_rules.sources)
        rules = []
        for typed, given in listed:
            name = known.get(typed)
            if name is None and KEYS.get(typed):
                self._gather({typed: given})  # An option that was added under [house_rules].
            elif _truth(given) is not False:
                with self._at(typed):
                    if name is None:
                        problem = _unknown_rule(typed, known)
                        raise InputError(with_source_hint(problem, self.versions.get(typed)))
                    if not self.known_rules.has(name, own=name in self.versions):
                        problem = Text("rules_file.own_copy", name=name)
                        raise InputError(with_source_hint(problem, self.versions[name]))
                    if not isinstance(given, dict) and _truth(given) is not True:
                        raise InputError(Text("rules_file.house_form", value=quote(given)))
                rules.append(self._house_rule(name, given if isinstance(given, dict) else {}))
        return rules

    def _house_rule(self, name: str, given: dict[str, Any]) -> HouseRule:
        declared = defaults(self.known_rules.sources[name])
        known = Vocabulary(declared)
        parameters = {}
        for key, value in given.items():
            parameter = known.get(key)
            if parameter is None and KEYS.get(key):
                # TOML takes an option at the foot of the file for part of the last table.
                self._gather({key: value})
                continue
            if parameter in parameters:
                raise self.document.twice(key)
            with self._at(key):
                if parameter is None and not known.nearest(key) and KEYS.nearest(key):
                    raise InputError(Text("rules.unknown", name=quote(key), hint=_hint(key)))
                parameters[parameter or key] = _parameter(
                    key, value, declared.get(parameter or key)
                )
        with self._at(next((key for key in parameters if key not in declared), name)):
            try:
                return self.known_rules.make(name, parameters)
            except InputError as error:
                problem = with_source_hint(error.text, self.versions.get(name))
                raise InputError(problem) from error.__cause__

    def _deck(self, key: str, value: object, house: list[HouseRule]) -> Deck:
        others = [self._other_faces(name) for name in OTHER_FACES]
        if not isinstance(value, str) or "\n" not in value:
            with self._at(key):
                raise InputError(Text("rules_file.deck_form"))
        faces = self.known_rules.faces(house).with_names(*others)
        above = self.document.lines_of(key) or [-1]
        with within(key):
            return deck_from_sheets(split_text(value), faces, self.named_pictures, above[0])

    def _other_faces(self, name: str) -> list[str]:
        key, words = self.found.get(name, ("", []))
        listed = isinstance(words, list) and len(words) <= MAX_TILES
        if not listed or not all(isinstance(word, str) for word in words):
            with self._at(key):
                raise InputError(Text("rules_file.other_faces", key=name))
        return [word.lower() for word in words]


def _with_more_notes(deck: Deck, value: object) -> Deck:
    """A column that was typed into the deck itself counts first."""
    notes = read_notes(value, "tile_notes")
    for id, typed in deck.notes.items():
        saved = dict(notes.get(id, ()))
        saved |= {title: cell for title, cell in typed if cell is not None or title not in saved}
        notes[id] = tuple(saved.items())
    return with_notes(deck, notes)


def _hint(key: str) -> Text:
    guess = nearest(key.replace(" ", "_"), KEYS.names) or KEYS.get(KEYS.nearest(key))
    return Text("error.did_you_mean", guess=guess) if guess else KEYS.hint("")


def _unknown_rule(name: str, known: Vocabulary) -> Text:
    hint = [known.hint(name)] if known.nearest(name) else []
    return Text.join([Text("rules_file.unknown_rule", name=name[:100]), *hint])


def _named(item: object) -> tuple[str, Any]:
    """A house rule in a list: its name alone, or a table with ``name`` and its parameters."""
    if isinstance(item, str):
        return item, {}
    if isinstance(item, dict) and isinstance(item.get("name"), str):
        rest = {key: value for key, value in item.items() if key != "name"}
        inner = rest.pop("parameters") if isinstance(rest.get("parameters"), dict) else {}
        return item["name"], rest | inner
    raise InputError(Text("rules_file.house_form", value=quote(item)))


def _truth(value: object) -> object:
    word = _SWITCH.get(str(value)) if isinstance(value, str) or value in (0, 1) else None
    return value if word is None else word == "yes"


def _number(value: object, high: int) -> object:
    if isinstance(value, FloatAsTyped):
        if is_ambiguous(value.text, high):
            raise ambiguity_error(value.text)
        number = whole(value.text, money=not value.is_integer() and high > 1000)
        return number if isinstance(number, int) else float(value)
    return whole(value, money=high >= 1000)


def _option(option: Option, value: object) -> object:
    if isinstance(option.values, range):
        return option.check(_number(value, option.values[-1]))
    if isinstance(option.default, str):
        choices = Vocabulary(map(str, option.values), f"option.{option.name}.values.{{}}")
        return option.check(choices.get(value) or value)
    if not isinstance(truth := _truth(value), bool):
        raise InputError(Text("rules_file.not_a_switch", name=option.name, value=quote(value)))
    return truth


def _parameter(key: str, value: object, default: object) -> object:
    """A house rule's parameter. Its default says what kind of value was meant."""
    if isinstance(default, bool) and isinstance(value, str):
        value = _truth(value)
    elif isinstance(default, int) and isinstance(value, str):
        value = whole(value, money=True)
    elif isinstance(default, int) and isinstance(value, FloatAsTyped):
        if is_ambiguous(value.text, MAX_MONEY):
            raise ambiguity_error(value.text)
    elif isinstance(default, float) and isinstance(value, str):
        with suppress(ValueError):
            value = float(value.replace(",", "."))
    return unpack(value, key, bare_sequence(default))


def _board(value: object) -> Board:
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str) or (value.lower().endswith(".txt") and "\n" not in value):
        raise InputError(Text("rules_file.board_form"))
    return board_from_text(value)
