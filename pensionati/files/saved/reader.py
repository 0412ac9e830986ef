"""A game from the plain data of a saved file. No rule is run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pensionati.engine.chance import MAX_SEED
from pensionati.engine.events import EVERYONE
from pensionati.engine.game import Game
from pensionati.engine.history import Entry, Seen
from pensionati.engine.house_rule import HouseRule, MissingRule
from pensionati.engine.position import ENDED_BY, Position
from pensionati.engine.rules import OPTIONS, Rules
from pensionati.engine.seating import VIEWS, Seating
from pensionati.engine.setup import read_position
from pensionati.engine.tiles import Deck, Tile
from pensionati.files.disk import within
from pensionati.files.house_rules import Shelf, check_count, unpack
from pensionati.files.saved import PILES, SINGLES, TABLES, check_limits
from pensionati.files.saved.happenings import check_built_in, read_event, read_move, read_result
from pensionati.files.saved.shapes import array, bad, caption, integer, string, table
from pensionati.town.board import Board
from pensionati.words import InputError, Text

_PARTS = ("format", "version", "seed", "present", "followed", "board", "deck", "rules", "entries")
_SINCE_VERSION_2 = ("bots", "view")
_CHANGES = (*TABLES, *PILES, *SINGLES, "extra")
_DRAWS = range(2**63)

# The keys that each kind of entry must have, and those that it may.
_ENTRIES = {
    "start": (("kind", "draws", "rules", "position"), ("result",)),
    "move": (
        ("kind", "draws", "parent", "changes", "move", "events"),
        ("result", "caption", "captions"),
    ),
    "rules": (("kind", "draws", "parent", "changes", "caption"), ("result", "rules")),
    "edit": (("kind", "draws", "parent", "changes", "caption"), ("result",)),
}


class UnfitRule(MissingRule):
    """Stands in for a house rule whose class no longer takes the parameters that were saved."""

    def __init__(self, name: str, parameters: Mapping[str, Any], cause: Text) -> None:
        super().__init__(name, parameters)
        self._cause = cause

    def describe(self) -> Text:
        return Text("saved.unfit_rule", name=self.name, cause=self._cause)


class ToldApart(Entry):
    """A house rule's move whose kept sentence says more to some seats than to others."""

    __slots__ = ("captions",)
    captions: dict[str | None, Text]

    def seen_by(self, seat: str | None) -> Seen:
        return replace(super().seen_by(seat), caption=self.captions.get(seat, self.caption))


def game_from_data(value: object, shelf: Shelf) -> Game:
    data = table(value, "JSON", _PARTS, _SINCE_VERSION_2)
    seed = integer(data["seed"], "seed", range(-MAX_SEED, MAX_SEED + 1))
    board = Board(tuple(array(data["board"], "board", 1, 1000)))
    deck = Deck(Tile(*array(tile, "deck", 6, 6)) for tile in array(data["deck"], "deck"))
    lines, sets = array(data["entries"], "entries", 1), array(data["rules"], "rules", 1)
    check_limits(len(deck), len(lines), len(sets))
    rule_sets = [_rules(item, board, deck, shelf) for item in sets]
    entries: list[Entry] = []
    for number, line in enumerate(lines):
        with within(Text("saved.entry", number=number)):
            entries.append(_entry(line, entries, rule_sets))
    numbers = range(len(entries))
    present = entries[integer(data["present"], "present", numbers)]
    followed = [
        entries[integer(n, "followed", numbers)] for n in array(data["followed"], "followed")
    ]
    game = Game.from_entries(seed, entries, present, followed)
    game.seating = _seating(data, game.players)
    return game


def _seating(data: dict[str, Any], players: tuple[str, ...]) -> Seating:
    seats = table(data.get("bots", {}), "bots", (), players)
    bots = {colour: string(name, f"bots.{colour}") for colour, name in seats.items()}
    view = data.get("view")
    return Seating(bots, None if view is None else string(view, "view", VIEWS), opened=True)


def _rules(value: object, board: Board, deck: Deck, shelf: Shelf) -> Rules:
    data = table(value, "rules", ("options", "house_rules"))
    options = table(data["options"], "options", OPTIONS)
    listed = array(data["house_rules"], "house_rules")
    check_count(len(listed))
    house = [_house_rule(item, shelf) for item in listed]
    return Rules(**options, board=board, deck=deck, house_rules=house)


def _house_rule(value: object, shelf: Shelf) -> HouseRule:
    data = table(value, "house_rules", ("name", "parameters"))
    name = string(data["name"], "house_rules.name")
    packed = table(data["parameters"], "house_rules.parameters", (), None)
    parameters = {key: unpack(item, key) for key, item in packed.items()}
    if name not in shelf.sources:
        return MissingRule(name, parameters)
    try:
        return shelf.make(name, parameters)
    except InputError as error:
        return UnfitRule(name, parameters, error.text)


def _entry(value: object, earlier: list[Entry], rule_sets: list[Rules]) -> Entry:
    kinds = ("move", "rules", "edit") if earlier else ("start",)
    kind = string(table(value, "entries", ("kind",), None)["kind"], "kind", kinds)
    data = table(value, kind, *_ENTRIES[kind])
    rules = None
    if "rules" in data:
        rules = rule_sets[integer(data["rules"], "rules", range(len(rule_sets)))]
    if earlier:
        parent = earlier[integer(data["parent"], "parent", range(len(earlier)))]
        position = _changed(parent.position, data["changes"], rules or parent.position.rules)
    else:
        plain = table(data["position"], "position", ("players", *TABLES, *PILES, *SINGLES), None)
        parent, position = None, _position(plain, rules or rule_sets[0])

    draws = integer(data["draws"], "draws", _DRAWS)
    entry = (ToldApart if "captions" in data else Entry)(parent, kind, position, draws)
    over = position.phase == "over"
    if "result" in data:
        if not over:
            raise bad("phase", position.phase)
        entry.result = read_result(data["result"], position.players)
    elif over and (kind == "move" or not position.rules.house_rules):
        # Only an edit made while a house rule was missing ends a game with no count.
        raise bad("result", None)
    if "caption" in data or "captions" in data:
        entry.caption = caption(data.get("caption"), "caption")
    if isinstance(entry, ToldApart):
        told = table(data["captions"], "captions", (), (EVERYONE, *position.players))
        entry.captions = {seat: caption(words, "captions") for seat, words in told.items()}
    if kind == "move":
        entry.move = read_move(data["move"], position)
        entry.records = tuple(read_event(e, position) for e in array(data["events"], "events"))
        if not entry.who:
            raise bad("parent", data["parent"])
        if not entry.caption:
            check_built_in(entry.move, entry.records, position)
    return entry


def _changed(before: Position, value: object, rules: Rules) -> Position:
    changes = table(value, "changes", (), _CHANGES)
    if not changes:
        return before.under(rules)
    plain = {part: getattr(before, part) for part in ("players", *TABLES, *PILES, *SINGLES)}
    plain["to_move"] = before.to_move or None
    for part, change in changes.items():
        if part in TABLES:
            plain[part] = plain[part] | table(change, part, (), plain[part])
        elif part in PILES:
            moved, pile = table(change, part, ("in", "out")), set(plain[part])
            for id in array(moved["out"], part):
                pile.remove(integer(id, part, pile))
            plain[part] = [*pile, *array(moved["in"], part)]
        else:
            plain[part] = change
    after = _position(plain, rules)
    # As in a game that is played, what did not change is shared with the position before.
    for part in ("players", *_CHANGES):
        if part not in changes:
            setattr(after, part, getattr(before, part))
    return after


def _position(plain: dict[str, Any], rules: Rules) -> Position:
    position = read_position(plain, rules)
    string(position.extra.get(ENDED_BY, ""), f"extra.{ENDED_BY}")
    return position
