"""What changed from one version to another, in a designer's words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import Deck, Tile, name_front, name_tile
from pensionati.files.saved_code import changed_lines, version_to_save
from pensionati.lab.studies.describing import tell_house_rule, worded
from pensionati.town.board import CELL_KINDS, Board
from pensionati.town.cells import cell_name
from pensionati.words import Text, check_lang

_MOST_CELLS, _MOST_TILE_LINES = 12, 12


class VersionChange(NamedTuple):
    text: Text
    code: str = ""
    """Lines of code that went, after a minus, and that came, after a plus."""


@dataclass(frozen=True, repr=False)
class Changes:
    """What changed between two versions. It shows itself as a list."""

    items: tuple[VersionChange, ...]
    lang: str = "en"

    def sentences(self, *, lang: str | None = None) -> list[str]:
        """A sentence for each change.

        Args:
            lang: "en" or "it".

        >>> from pensionati import Journal, Rules
        >>> Journal("my design").changes(Rules(), Rules(hand_size=4)).sentences()
        ['Hand size: from 5 to 4.']
        """
        return [change.text.render(check_lang(lang or self.lang)) for change in self.items]

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        lines = (f"{it.text.render(self.lang)}\n{it.code}".strip() for it in self.items)
        return "\n".join(lines) or Text("journal.change.nothing").render(self.lang)


def changes_between(old: Rules, new: Rules) -> tuple[VersionChange, ...]:
    """Options, house rules with their code, squares and tiles. No house rule need be defined."""
    rest = (*_squares(old.board, new.board), *_places(old.board, new.board))
    return (
        *map(VersionChange, _options(old, new)),
        *_house_rules(old, new),
        *map(VersionChange, (*rest, *_tiles(old.deck, new.deck))),
    )


def _options(old: Rules, new: Rules) -> Iterator[Text]:
    for name, option in OPTIONS.items():
        if (was := getattr(old, name)) != (now := getattr(new, name)):
            values = {"old": option.word(was), "new": option.word(now)}
            key = "choice" if isinstance(now, str) else "option"
            yield Text(f"journal.change.{key}", label=worded(option.label), **values)


def _house_rules(old: Rules, new: Rules) -> Iterator[VersionChange]:
    before, after = ({rule.name: rule for rule in it.house_rules} for it in (old, new))
    for name, rule in after.items():
        if name in before:
            yield from _one_rule(before[name], rule)
        else:
            about = [] if isinstance(rule, MissingRule) else [rule.describe()]
            added = Text("journal.change.rule_added", rule=tell_house_rule(rule))
            yield VersionChange(Text.join([added, *about]))
    for name, rule in before.items():
        if name not in after:
            yield VersionChange(Text("journal.change.rule_dropped", rule=rule.label()))
    if [name for name in before if name in after] != [name for name in after if name in before]:
        order = [rule.label() for rule in after.values()]
        yield VersionChange(Text("journal.change.rule_order", rules=order))


def _one_rule(old: HouseRule, new: HouseRule) -> Iterator[VersionChange]:
    was, now = old.parameters, new.parameters
    for key in now:
        if key in was and repr(was[key]) != repr(now[key]):
            values = {"label": new.parameter_label(key), "old": was[key], "new": now[key]}
            yield VersionChange(Text("journal.change.parameter", rule=new.label(), **values))
    before, after = version_to_save(old), version_to_save(new)
    if before and after:
        if lines := changed_lines(before, after):
            yield VersionChange(Text("journal.change.code", rule=new.label()), lines)
    elif before or after:  # One is the kit's own, and the other a user's of the same name.
        yield VersionChange(Text("journal.change.code", rule=new.label()))


def _squares(old: Board, new: Board) -> Iterator[Text]:
    if (old.width, old.height) != (new.width, new.height):
        was, now = (f"{board.width}×{board.height}" for board in (old, new))
        yield Text("lab.contrast.town_size", old=was, new=now)
    moved = [it for it in ("post", "home") if getattr(old, it) != getattr(new, it)]
    for building in moved:
        ends = {"old": getattr(old, building), "new": getattr(new, building)}
        yield Text(f"journal.change.{building}_moved", **ends)
    if (old.width, old.height) != (new.width, new.height):
        return
    squares: dict[tuple[str, str], list[str]] = {}
    for y, (row, new_row) in enumerate(zip(old.rows, new.rows, strict=True)):
        for x, marks in enumerate(zip(row, new_row, strict=True)):
            # A building that has moved leaves a plain one, and takes a plain one's place.
            was, now = ("building" if CELL_KINDS[it] in moved else CELL_KINDS[it] for it in marks)
            if was != now:
                squares.setdefault((was, now), []).append(cell_name(x, y))
    for (was, now), cells in squares.items():
        named: list[object] = [*cells[:_MOST_CELLS]]
        if rest := len(cells[_MOST_CELLS:]):
            named.append(Text("journal.change.more_cells", n=rest))
        yield Text("journal.change.squares", cells=named, old=was, new=now)


def _places(old: Board, new: Board) -> Iterator[Text]:
    for name in sorted({*old.places, *new.places}):
        was, now = old.places.get(name, ()), new.places.get(name, ())
        if was != now:
            key = "place_moved" if was and now else "place_added" if now else "place_dropped"
            yield Text(f"journal.change.{key}", name=name, old=was, new=now)


def _tiles(old: Deck, new: Deck) -> Iterator[Text]:
    """A tile that the other deck has under any number is unchanged. The rest pair up by number."""
    gone, come = _only_in(old, new), _only_in(new, old)
    groups: dict[str, tuple[str, dict[str, object], list[int]]] = {}
    for id in sorted(gone.keys() | come.keys()):
        key, values = _one_tile(gone.get(id), come.get(id))
        groups.setdefault(repr((key, values)), (key, values, []))[2].append(id)
    listed = list(groups.values())
    for key, values, ids in listed[:_MOST_TILE_LINES]:
        yield Text(f"journal.change.{key}", n=len(ids), **values)
    if rest := sum(len(ids) for *_, ids in listed[_MOST_TILE_LINES:]):
        yield Text("journal.change.more_tiles", n=rest)
    if len(old) != len(new):
        yield Text("lab.contrast.deck_size", old=len(old), new=len(new))
    was, now = (sum(tile.money for tile in deck) for deck in (old, new))
    if was != now:
        yield Text("journal.change.deck_money", old=was, new=now)
    if old != new and not listed:
        yield Text("lab.contrast.deck_order")
    both = {tile.id for tile in old} & {tile.id for tile in new}
    if redrawn := sum(old[id].picture != new[id].picture for id in both):
        yield Text("journal.change.pictures", n=redrawn)


def _faces(tile: Tile) -> tuple[object, ...]:
    return tile.front, tile.action, tile.steps, tile.money


def _only_in(deck: Deck, other: Deck) -> dict[int, Tile]:
    same = set(deck) & set(other)
    unmatched, found = Counter(_faces(tile) for tile in other if tile not in same), {}
    for tile in (tile for tile in deck if tile not in same):
        if unmatched[_faces(tile)]:
            unmatched[_faces(tile)] -= 1
        else:
            found[tile.id] = tile
    return found


def _one_tile(old: Tile | None, new: Tile | None) -> tuple[str, dict[str, object]]:
    if old and new:
        if old.front == new.front:
            return "tile_backs", {"old": name_tile(old), "new": name_tile(new)}
        if _faces(old)[1:] == _faces(new)[1:]:
            return "tile_fronts", {"old": name_front(old), "new": name_front(new)}
        was, now = (
            Text("journal.change.tile", back=name_tile(tile), front=name_front(tile))
            for tile in (old, new)
        )
        return "tile_backs", {"old": was, "new": now}
    return "tiles_added" if new else "tiles_dropped", {"tile": name_tile(new or old)}
