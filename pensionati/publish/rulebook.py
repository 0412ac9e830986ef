"""The rules in force as a rulebook: one web page that needs no other file, and prints well."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from pensionati.drawing.board.marks import mark_key
from pensionati.drawing.pieces.icons import action_icon
from pensionati.drawing.pieces.sprites import front_sprite, pawn_sprite
from pensionati.engine.game import Game
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import fewest_players, table_sizes
from pensionati.engine.state.tiles import COLOURS, VEHICLES, Tile, name_front, name_tile
from pensionati.files.disk import AnyPath, write_atomic
from pensionati.files.kinds import check_target
from pensionati.journal.version import JournalVersion
from pensionati.publish import passages, variant
from pensionati.publish.book.examples import ExampleFinder, WorkedExample
from pensionati.publish.book.pictures import Pictures, examples_png
from pensionati.publish.house import parts, placing
from pensionati.publish.kit_pages.page import TILE
from pensionati.publish.kit_pages.tiles import back_face, move_icon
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
        firsts = {action.title: action.examples[0] for action in self._actions if action.examples}
        shown = {title: example for title, example in firsts.items() if example.on_board}
        return examples_png(shown, self.lang) if shown else None


def rulebook(
    rules: Rules | JournalVersion, path: AnyPath, *, lang: str = "en", name: str | None = None
) -> Rulebook:
    """Write the rulebook of a variant as one web page, with its changes marked.

    Args:
        rules: The variant, or a version of a journal.
        path: The HTML file to write.
        lang: ``"en"`` or ``"it"``.
        name: What the variant is called. By default that is its version's name, or else
            what it changes.

    >>> from pensionati import Rules
    >>> rulebook(Rules(hand_size=4), "rules.html", name="Four tiles")
    Rulebook(name='Four tiles', lang='en')
    """
    rules, name = variant.rules_and_name(rules, name)
    file = check_target(path, "rulebook")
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
    examples: list[WorkedExample]
    hindered: bool
    """Whether its rule already says that the move cannot be made."""
    house_rules: list[HouseRule]
    """Those that bear on it, but for one whose words are its rule."""


def _contents(rules: Rules, name: str | None, lang: str) -> dict[str, Any]:
    """What the template is filled with."""
    name = variant.variant_name(rules, name, lang)
    finder, pictures = ExampleFinder(rules), Pictures(lang)
    told = partial(passages.sentences, rules=rules, lang=lang)
    tiles = list(rules.referee.tiles.values())
    specimen = max(tiles, key=lambda tile: (bool(tile.colour), tile.steps or 0))

    def action(kind: MoveKind) -> MoveSection:
        brought = passages.rule_of(kind, rules)
        lead = Text("book.from_rule", rule=brought.label()) if brought else None
        rule = told(passages.move_rule(kind.name))
        said = " ".join(sentence.text for sentence in rule)
        bearing = placing.rules_at(kind.name, rules)
        if brought and said == next(passages.see_also([brought])).render(lang):
            # The move has no words of its own, and a box points to the rule's more plainly.
            rule, said, bearing = [], "", list(dict.fromkeys([brought, *bearing]))
        return MoveSection(
            kind.name,
            passages.move_title(kind, rules, lang),
            pictures.art(move_icon(kind, rules, lang), 92),
            (lead or Text(f"book.lead.{kind.name}")).render(lang),
            rule,
            told(passages.fine_print(kind.name)),
            finder.examples(finder.rules.referee.kinds[kind.name]),
            isinstance(kind, AnswerKind) or passages.why_never(kind, rules) is not None,
            [it for it in bearing if variant.house_text(it).render(lang) not in said],
        )

    def back(tile: Tile) -> str:
        return pictures.art(back_face(tile, lang), TILE + 1, name_tile(tile).render(lang))

    def front(tile: Tile) -> str:
        return pictures.sprite(front_sprite(*tile.front), name_front(tile).render(lang))

    counts = table_sizes(rules) or [fewest_players(rules)]
    players = min(counts, key=lambda count: abs(count - 4))
    dealt = Game(finder.rules, players=players, seed=0).entry.position
    key = [
        (pictures.art(art, 1), label, line.where.render(lang))
        for line in parts.key_to_marks(rules)
        for art, label in mark_key([line.mark], lang)
    ]
    return {
        "name": name,
        "rules": rules,
        "told": told,
        "passages": passages,
        "variant": variant,
        "pictures": pictures,
        "front": front,
        "back": back,
        "placing": placing,
        "players": variant.players(rules),
        "key": key,
        "shortage": variant.shortage(rules),
        "changes": variant.changes(rules),
        "differs": rules.differences(),
        "pawns": {colour: pictures.sprite(pawn_sprite(colour)) for colour in COLOURS},
        "specimen": specimen,
        "components": told(variant.components),
        "fronts": list(_fronts(tiles, pictures, lang)),
        "backs": list(_backs(tiles, pictures, lang)),
        "town": pictures.town(dealt, say("book.set_up.picture", lang)),
        "actions": [action(kind) for kind in passages.moves_of(rules)],
        "count": _count(finder.finish(), lang),
        "options": OPTIONS.values(),
        "open_points": partial(_open_points, rules, lang=lang),
    }


def _open_points(rules: Rules, source: str, lang: str) -> Iterator[tuple[Sentence, str]]:
    """Each option of a source with its value in force, and why that is open if it is the usual."""
    changed = {change.subject: change for change in variant.changes(rules)}
    for name, option in OPTIONS.items():
        if option.source == source:
            said = variant.setting(name, getattr(rules, name)).render(lang) + "."
            was = name in changed and say("book.changes.was", lang, was=changed[name].was)
            yield Sentence(said, name in changed), was or option.why(lang)


def _fronts(deck: list[Tile], pictures: Pictures, lang: str) -> Iterator[tuple[str, str, int]]:
    for vehicle in dict.fromkeys([*VEHICLES, *(tile.vehicle for tile in deck)]):
        if tiles := [tile for tile in deck if tile.vehicle == vehicle]:
            picture = pictures.sprite(front_sprite(*tiles[0].front))
            yield picture, say("book.vehicle", lang, vehicle=tiles[0].vehicle), len(tiles)


def _backs(deck: list[Tile], pictures: Pictures, lang: str) -> Iterator[tuple[str, str, int, str]]:
    """Each action in the deck: its icon, its name, how many tiles, and the money on them."""
    counts = Counter((tile.action, tile.steps) for tile in deck)
    for (action, steps), number in sorted(counts.items(), key=lambda item: item[0][1] or inf):
        sums = [t.money for t in deck if (t.action, t.steps) == (action, steps)]
        low, high = min(sums), max(sums)
        money = say("book.sum" if low == high else "book.sums", lang, low=low, high=high)
        name = f"{say('book.action', lang, action=action)} {steps or ''}"
        yield pictures.art(action_icon(action, lang), 92), name, number, money


def _count(end: Position | None, lang: str) -> dict[str, Any] | None:
    if not end or not (result := end.result):
        return None
    labels = {rule.name: rule.label() for rule in end.rules.house_rules}
    rows = []
    for colour, (_, *extras) in result.items.items():
        notes = [
            say("book.end.item", lang, item=labels.get(item, item), sum=sum) for item, sum in extras
        ]
        allies = end.allies(colour)
        notes += [say("book.end.allies", lang, allies=allies)] if allies else []
        rows.append((colour, end.hand(colour), notes, result.money[colour]))
    return {"rows": rows, "verdict": result.sentence(lang)}
