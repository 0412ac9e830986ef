"""Do time and memory grow no faster than the input, up to the limits?

Each kind of file is read at a quarter of its largest size and at the whole of it. Growth is the
cost for each byte at the large size over the same at the small one: 1 is linear, and 4 is
quadratic. Then files past a limit are timed as they are refused.

    python benchmarks/files.py
"""

import io
import json
import sys
import time
import tracemalloc
import zipfile
from contextlib import suppress
from random import Random

from pensionati import Board, Deck, Game, InputError, Rules, Tile
from pensionati.engine.state.tiles import MAX_TILES
from pensionati.files.disk import MAX_BYTES, MEGABYTE
from pensionati.files.formats.decks import format_deck, parse_deck
from pensionati.files.formats.game_json import max_entries, max_rule_sets
from pensionati.files.formats.games import format_game, parse_game
from pensionati.files.formats.rules import format_rules, parse_rules

MOST_GROWTH = 1.75
NEARLY_ALL = MAX_BYTES * 19 // 20


def deck_of(tiles):
    return Deck(Tile(id, "car", "red", "walk", 1 + id % 6, id) for id in range(tiles))


def annotated_csv(share):
    tiles = int(MAX_TILES * share)
    header, *rows = format_deck(deck_of(tiles)).splitlines()
    note = b"," + b"x" * (NEARLY_ALL // MAX_TILES)
    return b"\n".join([header + b",note", *(row + note for row in rows)])


def with_part(workbook, name, change):
    packed = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(workbook))
    with source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for part in source.namelist():
            target.writestr(part, change(source.read(part)) if part == name else source.read(part))
    return packed.getvalue()


def annotated_workbook(share):
    note = b'<c t="inlineStr"><is><t>' + b"x" * (NEARLY_ALL // MAX_TILES) + b"</t></is></c></row>"
    workbook = format_deck(deck_of(int(MAX_TILES * share)), ".xlsx")
    return with_part(workbook, "xl/worksheets/sheet1.xml", lambda x: x.replace(b"</row>", note))


def commented_rules(share):
    rules = format_rules(Rules(deck=deck_of(int(MAX_TILES * share)))).encode()
    return rules + (b"#" + b"x" * 98 + b"\n") * int(NEARLY_ALL * share / 100)


def played_game(rules, entries):
    game, rng = Game(rules, seed=1), Random(1)
    for _ in range(entries - 1):
        if not game.to_move:
            game.go_to(game.start)
        game.play(rng.choice(game.legal_moves()))
    return format_game(game).encode()


def tiny_entries(share):
    """The worst case for memory: the largest deck, and entries that each move one tile."""
    data = json.loads(format_game(Game(Rules(deck=deck_of(MAX_TILES)), seed=1)))
    tile = data["entries"][0]["position"]["bag"][0]
    changes = {"bag": {"in": [], "out": [tile]}, "box": {"in": [tile], "out": []}}
    entry = {"kind": "edit", "parent": 0, "draws": 0, "changes": changes, "caption": {"en": ""}}
    data["entries"] += [entry] * (int(max_entries(MAX_TILES) * share) - 1)
    return json.dumps(data).encode()


def many_rules(share):
    game = Game(Rules(board=Board.parse("P.~.H"), deck=deck_of(100)), seed=1)
    for bonus in range(1, int(max_rule_sets(100) * share)):
        game.change_rules(arrival_bonus=bonus)
    return format_game(game).encode()


GROWING = {
    "deck, CSV": (parse_deck, annotated_csv),
    "deck, xlsx": (parse_deck, annotated_workbook),
    "rules": (parse_rules, commented_rules),
    "game, random play": (parse_game, lambda share: played_game(Rules(), int(36_000 * share))),
    "game, largest deck": (parse_game, tiny_entries),
    "game, rule changes": (parse_game, many_rules),
}


def past_the_limits():
    workbook = format_deck(deck_of(6), ".xlsx")
    bomb = with_part(workbook, "xl/worksheets/sheet1.xml", lambda _: b" " * 10 * MAX_BYTES)
    billion = b"count,vehicle,colour,action,steps,money\n1000000000,car,red,walk,2,20\n"
    return {
        "workbook of 200 MB unpacked": (parse_deck, bomb),
        "a count of a billion": (parse_deck, billion),
        "JSON a million deep": (parse_game, b'{"a":' + b"[" * 10**6),
        "TOML a million deep": (parse_rules, b"a" + b".a" * 10**6 + b"=1"),
        "twice too many entries": (parse_game, tiny_entries(2)),
    }


def size_of(data):
    if not data.startswith(b"PK"):
        return len(data)
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())


def cost(read):
    """Processor seconds, and peak bytes. Tracing is slow, so they are measured apart."""
    started = time.process_time()
    read()
    seconds = time.process_time() - started
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def refuse(parse, data):
    with suppress(InputError):
        parse(data, "file")
        sys.exit("A file past a limit was accepted.")


def main():
    worst = 0.0
    print(f"{'':28}{'MB':>6}{'seconds':>9}{'peak MB':>9}{'time growth':>13}{'memory growth':>15}")
    for name, (parse, make) in GROWING.items():
        small, large = make(0.25), make(1)
        parse(small, name)  # Imports and caches are no part of the cost.
        before, after = (cost(lambda d=data, p=parse: p(d, "file")) for data in (small, large))
        scale = size_of(large) / size_of(small)
        slower, fuller = (new / old / scale for old, new in zip(before, after, strict=True))
        worst = max(worst, slower, fuller)
        sizes = f"{size_of(large) / MEGABYTE:6.1f}{after[0]:9.2f}{after[1] / MEGABYTE:9.0f}"
        print(f"{name:28}{sizes}{slower:13.2f}{fuller:15.2f}", flush=True)
    print("\nRefused")
    for name, (parse, data) in past_the_limits().items():
        seconds, peak = cost(lambda d=data, p=parse: refuse(p, d))
        print(f"{name:28}{len(data) / MEGABYTE:6.1f}{seconds:9.2f}{peak / MEGABYTE:9.0f}")
    print(f"\nThe worst growth is {worst:.2f}; the target is under {MOST_GROWTH}.")
    return worst >= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
