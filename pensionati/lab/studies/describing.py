"""Rules in words. Two sets that play differently are never told in the same ones."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import Deck
from pensionati.files.saved_code import changed_lines, version_to_save
from pensionati.lab.running.repeatable import is_own_rule
from pensionati.town.board import Board
from pensionati.town.cells import cell_name
from pensionati.words import Text

_MARK = 6
"""So many characters of a digest tell one version from another."""
_MOST_CELLS = 6


def tell_rules(rules: Rules, lang: str) -> Text:
    """How some rules differ from the game as written, in a sentence."""
    changes = rules.differences()
    settings: list[object] = [
        Text("lab.plot.option", label=OPTIONS[name].label(lang), value=OPTIONS[name].word(value))
        for name, value in changes.items()
        if name in OPTIONS
    ]
    if "board" in changes:
        board = rules.board
        settings.append(Text("lab.plot.own_board", size=_size(board), mark=_mark(board.rows)))
    if "deck" in changes:
        mark = _mark([astuple(tile) for tile in rules.deck])
        settings.append(Text("lab.plot.own_deck", n=len(rules.deck), mark=mark))
    for rule in rules.house_rules:
        values = ", ".join(map(str, rule.parameters.values()))
        words = rule.label().render(lang) + (f" ({values})" if values else "")
        settings.append(with_version(words, rule))
    return Text("lab.plot.changed" if changes else "lab.plot.as_written", changes=settings)


def with_version(words: Text | str, rule: HouseRule) -> Text:
    """Words about a house rule, marked with its version if it is the user's own."""
    version = version_to_save(rule)
    if version is None:
        return Text("lab.plot.unmarked", words=words)
    return Text("lab.plot.marked", words=words, mark=version.fingerprint[:_MARK])


def contrast(old: Rules, new: Rules) -> list[Text]:
    """What the two descriptions leave unsaid: how the towns, decks and code differ, or nothing."""
    said = [*_towns(old.board, new.board), *_decks(old.deck, new.deck)]
    for before, after in _namesakes(old, new):
        versions = version_to_save(before), version_to_save(after)
        if None in versions and before == after:
            said.append(Text("lab.contrast.code_unknown", rule=after.label()))
        elif _edits(before, after) or (before == after and versions[0] != versions[1]):
            said.append(Text("lab.contrast.code", rule=after.label()))
    return said or ([Text("lab.contrast.same")] if old == new else [])


def code_changes(old: Rules, new: Rules) -> Iterator[tuple[HouseRule, str]]:
    """Each house rule whose code differs between two sets of rules, with the lines that do."""
    for before, after in _namesakes(old, new):
        if lines := _edits(before, after):
            yield after, lines


def _edits(before: HouseRule, after: HouseRule) -> str:
    old, new = version_to_save(before), version_to_save(after)
    return changed_lines(old, new) if old and new else ""


def _namesakes(old: Rules, new: Rules) -> Iterator[tuple[HouseRule, HouseRule]]:
    for before in old.house_rules:
        for after in new.house_rules:
            if before.name == after.name and (is_own_rule(before) or is_own_rule(after)):
                yield before, after


def _towns(old: Board, new: Board) -> Iterator[Text]:
    if _size(old) != _size(new):
        yield Text("lab.contrast.town_size", old=_size(old), new=_size(new))
    elif old != new:
        cells = [
            cell_name(x, y)
            for y in range(old.height)
            for x in range(old.width)
            if old.rows[y][x] != new.rows[y][x]
        ]
        key = "lab.contrast.town_cells" if len(cells) <= _MOST_CELLS else "lab.contrast.town"
        yield Text(key, n=len(cells), cells=cells)


def _decks(old: Deck, new: Deck) -> Iterator[Text]:
    if old == new:
        return
    before, after = (Counter(astuple(tile)[1:] for tile in deck) for deck in (old, new))
    gone, come = (before - after).total(), (after - before).total()
    if not gone and not come:
        yield Text("lab.contrast.deck_order")
    if changed := min(gone, come):
        yield Text("lab.contrast.deck", n=changed)
    if len(old) != len(new):
        yield Text("lab.contrast.deck_size", old=len(old), new=len(new))
    was, now = (sum(tile.money for tile in deck) for deck in (old, new))
    if was != now:
        yield Text("lab.contrast.deck_money", old=was, new=now)


def _size(board: Board) -> str:
    return f"{board.width}×{board.height}"


def _mark(plain: object) -> str:
    return hashlib.sha256(repr(plain).encode()).hexdigest()[:_MARK]
