"""A game as the plain data of a saved file."""

from collections import Counter
from typing import Any

from pensionati.engine.checks import plain_data
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE, Event
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.engine.state.seating import Seating
from pensionati.files.formats.game_json import (
    ASKING,
    FORMAT,
    PILES,
    SINGLES,
    TABLES,
    VERSION,
    WHOLES,
    check_limits,
)
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.formats.game_json.rule_sets import RuleSets, as_lines, source_lines, to_json
from pensionati.files.formats.pictures import pictures_as_data
from pensionati.files.formats.tile_notes import notes_as_data
from pensionati.files.text.json_checks import with_digest
from pensionati.words import in_every_language


def game_as_json(game: Game) -> str:
    with game.lock:
        entries, present, followed = game.entries, game.entry, game.followed
        seating = game.seating or Seating({}, None)
        remarks, times = game.remarks, dict(game.times)
    first = entries[0].position.rules
    number = {entry: at for at, entry in enumerate(entries)}
    children = Counter(entry.parent for entry in entries)
    rule_sets = RuleSets()
    in_force = [rule_sets.index(played_under(entry)) for entry in entries]
    check_limits(len(first.deck), len(entries), len(rule_sets.lines))

    def line(entry: Entry) -> str:
        parent = entry.parent
        data: dict[str, Any] = {"kind": entry.kind}
        if parent:
            data["parent"] = number[parent]
        if not parent or in_force[number[parent]] != in_force[number[entry]]:
            data["rules"] = in_force[number[entry]]
        if timing := times.get(entry):
            data["time"] = _filled(timing._asdict())
        return to_json(data | _entry(entry))

    parts = {
        "format": to_json(FORMAT),
        "version": VERSION,
        "seed": game.seed,
        "present": number[present],
        "followed": sorted(number[entry] for entry in followed if children[entry.parent] > 1),
        "bots": to_json({c: seating.bots[c] for c in game.players if c in seating.bots}),
        "view": to_json(seating.view),
        "board": as_lines([to_json(row) for row in first.board.rows]),
        "places": to_json(first.board.places),
        "deck": as_lines([to_json(tile.as_tuple()) for tile in first.deck]),
        "rules": as_lines(list(rule_sets.lines)),
        "sources": as_lines([source_lines(source) for source in rule_sets.sources]),
        "entries": as_lines([line(entry) for entry in entries]),
    }
    if remarks:
        pinned = [_filled(it._asdict() | {"entry": number[it.entry]}) for it in remarks]
        parts["remarks"] = as_lines([to_json(remark) for remark in pinned])
    if pictures := pictures_as_data(first.deck):
        parts["pictures"] = as_lines(list(map(to_json, pictures)))
    if notes := notes_as_data(first.deck):
        parts["notes"] = as_lines(list(map(to_json, notes)))
    lines = ",\n".join(f'"{key}": {value}' for key, value in parts.items())
    return with_digest(f"{{\n{lines}\n}}")


def _filled(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None and value is not False}


def _entry(entry: Entry) -> dict[str, Any]:
    data: dict[str, Any] = {"draws": entry.draws}
    if entry.move:
        data["move"] = [entry.move.kind, *entry.move.tiles, *entry.move.words]
    if entry.move or entry.records:
        data["events"] = [
            {key: part for key, part in zip(Event._fields, record, strict=True) if part not in _NIL}
            for record in entry.records
        ]
    if entry.parent:
        data["changes"] = _changes(entry.parent.position, entry.position)
    else:
        data["position"] = entry.position.as_dict()
    if entry.result:
        data["result"] = _result(entry.result)
    return data | _captions(entry)


_NIL = (None, ())


def _changes(before: Position, after: Position) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for part in (*TABLES, *PILES, *SINGLES):
        old, new = getattr(before, part), getattr(after, part)
        if old is new or old == new:
            continue
        if part in TABLES:
            changes[part] = {key: value for key, value in new.items() if value != old.get(key)}
        elif part in PILES:
            old, new = set(old), set(new)
            changes[part] = {"in": sorted(new - old), "out": sorted(old - new)}
        else:
            changes[part] = None if new == "" else new
    old, new = _added_parts(before), _added_parts(after)
    for part in WHOLES:
        # Compared as written, because Python takes True and 1.0 for 1.
        if (part in old or part in new) and to_json(old.get(part)) != to_json(new.get(part)):
            changes[part] = new.get(part, None if part == "turns" else {})
    return changes | {part: new[part] for part in ASKING if part in new}


def _added_parts(position: Position) -> dict[str, Any]:
    extra = {"extra": plain_data(position.extra, "extra")} if position.extra else {}
    return extra | position.added_parts()


def _result(result: Result) -> dict[str, Any]:
    data = {key: getattr(result, key) for key in ("winners", "arrived", "reason", "money", "items")}
    return data | ({"cut_short": True} if result.cut_short else {})


def _captions(entry: Entry) -> dict[str, Any]:
    """The sentences that could not be made again without a house rule, or at all."""

    def headline(seat: str | None) -> dict[str, str]:
        return in_every_language(entry.seen_by(seat).headline())

    if not entry.move:
        return {"caption": headline(EVERYONE)} if entry.parent else {}
    if not entry.caption and entry.move.kind not in entry.position.referee.house_kinds:
        return {}
    public = headline(None)
    # A house rule's sentence may name a tile that only some seats saw.
    told = {seat: headline(seat) for seat in (EVERYONE, *entry.position.players)}
    private = {seat: words for seat, words in told.items() if words != public}
    return {"caption": public} | ({"captions": private} if private else {})
