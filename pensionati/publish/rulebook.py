"""The rules in force as a rulebook: one web page that needs no other file, and prints well."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from pensionati.drawing.pieces.icons import action_icon
from pensionati.drawing.pieces.sprites import front_sprite, pawn_sprite
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.setup import MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS, VEHICLES, Tile, name_front, name_tile
from pensionati.files.disk import AnyPath, as_path, check_kind, write_atomic
from pensionati.publish import passages, variant
from pensionati.publish.book.examples import Example, ExampleFinder
from pensionati.publish.book.pictures import Pictures, examples_png
from pensionati.publish.kit_pages.tiles import TILE, back_face, move_icon
from pensionati.publish.pages import render
from pensionati.publish.passages import Sentence
from pensionati.words import Text, check_lang, say


@dataclass(frozen=True)
class Rulebook:
    """A rulebook that has been written. In a notebook it shows the book's diagrams."""

    path: Path = field(repr=False)
    name: str
    lang: str
    _actions: list[MoveSection] = field(repr=False)

    def _repr_png_(self) -> bytes | None:
        shown = {action.title: action.examples[0] for action in self._actions if action.examples}
        return examples_png(shown, self.lang) if shown else None


def rulebook(rules: Rules, path: AnyPath, *, lang: str = "en", name: str | None = None) -> Rulebook:
    """Write the rulebook of a variant as one web page, with its changes marked.

    Args:
        rules: The variant.
        path: The HTML file to write.
        lang: ``"en"`` or ``"it"``.
        name: What the variant is called. By default it is named after what it changes.

    >>> from pensionati import Rules
    >>> rulebook(Rules(hand_size=4), "rules.html", name="Four tiles")
    Rulebook(name='Four tiles', lang='en')
    """
    check_kind(rules, Rules)
    file = as_path(path)
    filling = _contents(rules, name, check_lang(lang))
    write_atomic(path, render("rulebook.html", lang, **filling))
    return Rulebook(file, filling["name"], lang, filling["actions"])


def format_rulebook(rules: Rules, lang: str, name: str | None) -> bytes:
    return render("rulebook.html", lang, **_contents(rules, name, lang))


class MoveSection(NamedTuple):
    name: str
    title: str
    icon: str
    lead: str
    rule: list[Sentence]
    fine_print: list[Sentence]
    examples: list[Example]
    hindered: bool
    """Whether its rule already says that the move cannot be made."""


def _contents(rules: Rules, name: str | None, lang: str) -> dict[str, Any]:
    """What the template is filled with."""
    name = variant.variant_name(rules, name, lang)
    finder, pictures = ExampleFinder(rules), Pictures(lang)
    told = partial(passages.sentences, rules=rules, lang=lang)
    most = variant.most_players(rules)
    specimen = max(rules.deck, key=lambda tile: (bool(tile.colour), tile.steps or 0))

    def action(kind: MoveKind) -> MoveSection:
        own = kind.name in rules.referee.house_kinds
        return MoveSection(
            kind.name,
            passages.move_title(kind, lang),
            pictures.art(move_icon(kind.name, passages.tile_action(kind, rules)), 92),
            say("book.lead.house" if own else f"book.lead.{kind.name}", lang),
            told(passages.move_rule(kind.name)),
            told(passages.fine_print(kind.name)),
            finder.examples(finder.rules.referee.kinds[kind.name]),
            passages.why_never(kind, rules) is not None,
        )

    def back(tile: Tile) -> str:
        return pictures.art(back_face(tile, lang), TILE + 1, name_tile(tile).render(lang))

    def front(tile: Tile) -> str:
        return pictures.sprite(front_sprite(*tile.front), name_front(tile).render(lang))

    dealt = Game(finder.rules, players=min(most, 4) or MIN_PLAYERS, seed=0).entry.position
    return {
        "name": name,
        "rules": rules,
        "told": told,
        "passages": passages,
        "variant": variant,
        "pictures": pictures,
        "front": front,
        "back": back,
        "most": most,
        "shortage": variant.shortage(rules),
        "changes": variant.changes(rules),
        "differs": rules.differences(),
        "pawns": {colour: pictures.sprite(pawn_sprite(colour)) for colour in COLOURS},
        "specimen": specimen,
        "components": told(_components),
        "set_up": told(_set_up),
        "fronts": list(_fronts(rules, pictures, lang)),
        "backs": list(_backs(rules, pictures, lang)),
        "town": pictures.town(dealt, say("book.set_up.picture", lang)),
        "actions": [action(kind) for kind in passages.moves_of(rules)],
        "count": _count(finder.finish(), lang),
        "options": OPTIONS.values(),
    }


def _components(rules: Rules) -> Iterator[Text]:
    board = rules.board
    sizes = {"width": board.width, "height": board.height, "streets": len(board.streets)}
    yield Text("book.parts.board", **sizes)
    yield Text("book.parts.tiles", count=len(rules.deck))
    yield Text("book.parts.pawns", count=len(COLOURS))
    if each := variant.markers_each(rules):
        yield Text("book.parts.markers", each=each)
    yield Text("book.parts.first")
    if variant.needs_screens(rules):
        yield Text("book.parts.screens", count=len(COLOURS))
    yield Text("book.parts.bag")


def _set_up(rules: Rules) -> Iterator[Text]:
    yield Text("book.set_up.streets", streets=len(rules.board.streets))
    yield Text("book.set_up.pawns", colours=COLOURS, post=rules.board.post)
    yield Text("book.set_up.hands", size=rules.hand_size)
    yield Text(f"book.set_up.holding_{rules.hands_visible}")
    yield Text("book.set_up.first")


def _fronts(rules: Rules, pictures: Pictures, lang: str) -> Iterator[tuple[str, str, int]]:
    for vehicle in VEHICLES:
        if tiles := [tile for tile in rules.deck if tile.vehicle == vehicle]:
            picture = pictures.sprite(front_sprite(*tiles[0].front))
            yield picture, say(f"vehicle.{vehicle}", lang), len(tiles)


def _backs(rules: Rules, pictures: Pictures, lang: str) -> Iterator[tuple[str, str, int, str]]:
    """Each action in the deck: its icon, its name, how many tiles, and the money on them."""
    counts = Counter((tile.action, tile.steps) for tile in rules.deck)
    for (action, steps), number in sorted(counts.items(), key=lambda item: item[0][1] or inf):
        sums = [t.money for t in rules.deck if (t.action, t.steps) == (action, steps)]
        low, high = min(sums), max(sums)
        money = say("book.sum" if low == high else "book.sums", lang, low=low, high=high)
        name = f"{say('book.action', lang, action=action)} {steps or ''}"
        yield pictures.art(action_icon(action), 92), name, number, money


def _count(end: Entry | None, lang: str) -> dict[str, Any] | None:
    if not end or not end.result:
        return None
    labels = {rule.name: rule.label() for rule in end.position.rules.house_rules}
    rows = []
    for colour, (_, *extras) in end.result.items.items():
        notes = [
            say("book.end.item", lang, item=labels.get(item, item), sum=sum) for item, sum in extras
        ]
        rows.append((colour, end.position.hand(colour), notes, end.result.money[colour]))
    return {"rows": rows, "verdict": end.result.sentence(lang)}
