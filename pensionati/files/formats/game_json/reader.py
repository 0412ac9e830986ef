"""A game from the plain data of a saved file. No rule is run."""

from typing import Any

from pensionati.engine.chance import MAX_SEED
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.history.remarks import MAX_REMARKS, Timing
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.from_dict import read_position
from pensionati.engine.state.position import ENDED_BY, Position
from pensionati.engine.state.seating import VIEWS, Seating
from pensionati.engine.state.tiles import Deck, Tile
from pensionati.files.disk import within
from pensionati.files.formats.game_json import ASKING, PILES, SINGLES, TABLES, WHOLES, check_limits
from pensionati.files.formats.game_json.entries import EntryWithPrivateCaptions, SavedEntry
from pensionati.files.formats.game_json.events import (
    check_built_in,
    read_event,
    read_move,
    read_result,
)
from pensionati.files.formats.game_json.rule_sets import (
    RuleSet,
    read_places,
    read_rule_set,
    read_source,
)
from pensionati.files.formats.pictures import with_pictures
from pensionati.files.formats.tile_notes import read_notes, with_notes
from pensionati.files.house_rules import KnownRules
from pensionati.files.text.json_checks import (
    DIGEST,
    array,
    bad,
    boolean,
    caption,
    integer,
    string,
    table,
)
from pensionati.town.board import Board
from pensionati.words import Text

_PARTS = ("format", "version", "seed", "present", "followed", "board", "deck", "rules", "entries")
_SINCE_VERSION_2 = ("bots", "view", "sources", "places", "pictures", "notes", "remarks", DIGEST)
_CHANGES = (*TABLES, *PILES, *SINGLES, *WHOLES)
_DRAWS = range(2**63)
_TIMES = range(10**11)

# The keys that each kind of entry must have, and those that it may.
_ENTRIES = {
    "start": (("kind", "draws", "rules", "position"), ("result", "events")),
    "move": (
        ("kind", "draws", "parent", "changes", "move", "events"),
        ("result", "rules", "caption", "captions", "time"),
    ),
    "rules": (("kind", "draws", "parent", "changes", "caption"), ("result", "rules", "events")),
    "edit": (("kind", "draws", "parent", "changes", "caption"), ("result", "rules")),
}


def game_from_data(value: object, known_rules: KnownRules) -> Game:
    data = table(value, "JSON", _PARTS, _SINCE_VERSION_2)
    seed = integer(data["seed"], "seed", range(-MAX_SEED, MAX_SEED + 1))
    board = Board(
        tuple(array(data["board"], "board", 1, 1000)), read_places(data.get("places", {}))
    )
    deck = Deck(Tile(*array(tile, "deck", 6, 6)) for tile in array(data["deck"], "deck"))
    lines, sets = array(data["entries"], "entries", 1), array(data["rules"], "rules", 1)
    deck = with_pictures(deck, data.get("pictures", []))
    deck = with_notes(deck, read_notes(data.get("notes", [])))
    check_limits(len(deck), len(lines), len(sets))
    sources = [read_source(item) for item in array(data.get("sources", []), "sources")]
    rule_sets = [read_rule_set(item, board, deck, known_rules, sources) for item in sets]
    entries: list[SavedEntry] = []
    times: dict[Entry, Timing] = {}
    for number, line in enumerate(lines):
        with within(Text("saved.entry", number=number)):
            entries.append(_entry(line, entries, rule_sets))
            if "time" in line:
                times[entries[-1]] = _timing(line["time"])
    numbers = range(len(entries))
    present = entries[integer(data["present"], "present", numbers)]
    followed = [
        entries[integer(n, "followed", numbers)] for n in array(data["followed"], "followed")
    ]
    game = Game.from_entries(seed, entries, present, followed)
    game.seating, game.times = _seating(data, game.players), times
    for item in array(data.get("remarks", []), "remarks", 0, MAX_REMARKS):
        remark = table(item, "remarks", ("entry", "words"), ("by", "private"))
        entry = entries[integer(remark["entry"], "remarks.entry", numbers)]
        with within("remarks"):
            private = _flag(remark, "private")
            game.add_remark(remark["words"], entry=entry, by=remark.get("by"), private=private)
    return game


def _timing(value: object) -> Timing:
    data = table(value, "time", ("at", "seconds"), ("bot", "saw_all"))
    seconds = data["seconds"]
    if type(seconds) not in (int, float) or not 0 <= seconds < _TIMES.stop:
        raise bad("time.seconds", seconds)
    bot = string(data["bot"], "time.bot") if "bot" in data else None
    return Timing(integer(data["at"], "time.at", _TIMES), seconds, bot, _flag(data, "saw_all"))


def _flag(data: dict[str, Any], key: str) -> bool:
    return boolean(data.get(key, False), key)


def _seating(data: dict[str, Any], players: tuple[str, ...]) -> Seating:
    seats = table(data.get("bots", {}), "bots", (), players)
    bots = {colour: string(name, f"bots.{colour}") for colour, name in seats.items()}
    view = data.get("view")
    return Seating(bots, None if view is None else string(view, "view", VIEWS), opened=True)


def _entry(value: object, earlier: list[SavedEntry], rule_sets: list[RuleSet]) -> SavedEntry:
    kinds = ("move", "rules", "edit") if earlier else ("start",)
    kind = string(table(value, "entries", ("kind",), None)["kind"], "kind", kinds)
    data = table(value, kind, *_ENTRIES[kind])
    parent = earlier[integer(data["parent"], "parent", range(len(earlier)))] if earlier else None
    if parent and "rules" not in data:
        rules, saved_rules = parent.position.rules, parent.saved_rules
    else:
        rules, saved_rules = rule_sets[integer(data["rules"], "rules", range(len(rule_sets)))]
        # A move or an edit may be the first with other code, but changes no option.
        if parent and kind != "rules" and rules.options() != parent.position.rules.options():
            raise bad("rules", data["rules"])
    if parent:
        position = _changed(parent.position, data["changes"], rules)
    else:
        plain = table(data["position"], "position", ("players", *TABLES, *PILES, *SINGLES), None)
        position = _position(plain, rules)

    draws = integer(data["draws"], "draws", _DRAWS)
    entry = (EntryWithPrivateCaptions if "captions" in data else SavedEntry)(
        parent, kind, position, draws
    )
    entry.saved_rules = saved_rules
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
    if isinstance(entry, EntryWithPrivateCaptions):
        told = table(data["captions"], "captions", (), (EVERYONE, *position.players))
        entry.captions = {seat: caption(words, "captions") for seat, words in told.items()}
    entry.records = tuple(read_event(e, position) for e in array(data.get("events", []), "events"))
    if kind == "move":
        entry.move = read_move(data["move"], position)
        if not entry.who:
            raise bad("parent", data["parent"])
        if not entry.caption:
            check_built_in(entry.move, entry.records, position)
    return entry


def _changed(before: Position, value: object, rules: Rules) -> Position:
    changes = table(value, "changes", (), (*_CHANGES, *ASKING))
    if not changes and before.about is None and not before.pending and not before.resume:
        return before.under(rules)
    plain = {part: getattr(before, part) for part in ("players", *TABLES, *PILES, *SINGLES)}
    plain["to_move"] = before.to_move or None
    plain["piles"] = {
        key: {"tiles": pile.value, "seen_by": pile.seen_by} for key, pile in before.piles.items()
    }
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
