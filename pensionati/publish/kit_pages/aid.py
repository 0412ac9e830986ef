"""The player aid: the whole of a variant's rules on one page."""

from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from pensionati.drawing.board.marks import mark_key
from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives.art import Art, placed
from pensionati.drawing.primitives.style import COLOURS, FRAME
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.rules.rules import Rules
from pensionati.publish import passages
from pensionati.publish.house.parts import key_to_marks
from pensionati.publish.house.placing import rules_at
from pensionati.publish.kit_pages.page import BLACK, KitSettings, Label, PrintedPage
from pensionati.publish.kit_pages.tiles import move_icon
from pensionati.publish.variant import house_text

_CHANGED = "※"
_SIZES = (3.6, 3.4, 3.2, 3.0, 2.8, 2.6, 2.4, 2.2)
_CUTS = (400, 200, 100, 50)
"""If the smallest type is too big, entries are cut to so many characters."""
_GUTTER = 7.0
_KEY = 13.0
"""The height of the key to the colours."""


class _AidItem(NamedTuple):
    title: str
    text: str
    icon: Art | None = None
    heading: str = ""
    is_mark: bool = False


def aid_page(rules: Rules, kit: KitSettings) -> PrintedPage:
    entries = list(_entries(rules, kit))
    more = f" {kit.say('kit.aid.more')}"
    for size, cut in [*((size, 0) for size in _SIZES), *((_SIZES[-1], cut) for cut in _CUTS)]:
        page = PrintedPage(kit.paper, kit.say("kit.aid.title"))
        shown = [
            entry._replace(text=shorten(entry.text, cut, placeholder=more)) if cut else entry
            for entry in entries
        ]
        if fits := _flow(page, shown, size, kit):
            break
    left, top, width, height = kit.paper.body
    foot = top + height
    for at, colour in enumerate(COLOURS):
        x = left + 3 + at * width / len(COLOURS)
        paint = BLACK if kit.ink_saving else COLOURS[colour]
        page.art.append(symbol(colour, x, foot - 8, 2.4, paint))
        page.labels.append(Label(kit.say(f"colour.{colour}"), x + 4.5, foot - 7, 3.2))
    notes = [] if fits else [kit.say("kit.aid.overflow")]
    if any(_CHANGED in entry.text for entry in entries):
        notes.append(f"{_CHANGED} {kit.say('kit.aid.changed')}")
    page.write(" ".join(notes), left, foot - 4, width, 2.6)
    return page


def _entries(rules: Rules, kit: KitSettings) -> Iterator[_AidItem]:
    def told(*parts: passages.Passage, place: str = "") -> str:
        """With the house rules of a place, unless it has named or quoted them already."""
        said = (s for part in parts for s in passages.sentences(part, rules, kit.lang))
        text = " ".join(f"{_CHANGED}{text}" if changed else text for text, changed in said)
        unsaid = [
            rule
            for rule in rules_at(place, rules)
            if kit.say("book.quoted", words=rule.label()) not in text
            and rule.describe().render(kit.lang) not in text
        ]
        return " ".join(
            [text, *(_CHANGED + it.render(kit.lang) for it in passages.see_also(unsaid))]
        )

    if _CHANGED in (aim := told(passages.aim, passages.seating)):
        yield _AidItem("", aim, None, kit.say("book.aim.title"))
    if "set_up" in rules.referee.paragraphs:
        yield _AidItem("", told(passages.setting_up), None, kit.say("book.set_up.title"))
    steps = {
        "play": told(passages.using_tiles, place="turn"),
        "draw": told(passages.drawing, place="draw"),
        "bus": told(passages.letting_off),
    }
    for number, (step, text) in enumerate(steps.items(), 1):
        heading = kit.say("book.turn.title") if number == 1 else ""
        yield _AidItem(f"{number}. {kit.say(f'book.turn.step_{step}')}", text, None, heading)
    if order := told(passages.order, place="order"):
        yield _AidItem(kit.say("book.order.title"), order)
    # A question is put by its rule, whose words are below.
    kinds = [
        kind
        for kind in passages.moves_of(rules)
        if not isinstance(kind, AnswerKind) or kind.name in rules.referee.paragraphs
    ]
    for at, kind in enumerate(kinds):
        yield _AidItem(
            passages.move_title(kind, rules, kit.lang),
            told(passages.move_rule(kind.name), place=kind.name),
            move_icon(kind, rules, kit.lang),
            "" if at else kit.say("book.moves.title"),
        )
    if idle := told(passages.only_pushed):
        yield _AidItem("", idle)
    end = told(
        passages.ending, passages.counting, passages.winning, passages.round_limit, place="end"
    )
    yield _AidItem("", end, None, kit.say("book.end.title"))
    for at, rule in enumerate(rules.house_rules):
        text = _CHANGED + house_text(rule).render(kit.lang)
        heading = "" if at else kit.say("kit.aid.house")
        yield _AidItem(rule.label().render(kit.lang), text, None, heading)
    for at, line in enumerate(key_to_marks(rules)):
        for art, label in mark_key([line.mark], kit.lang):
            heading = "" if at else kit.say("book.key.title")
            yield _AidItem(label, line.where.render(kit.lang), placed(art, scale=90), heading, True)


def _flow(page: PrintedPage, entries: list[_AidItem], size: float, kit: KitSettings) -> bool:
    """Fill two columns with whole entries. False if some are left over."""
    left, top, width, height = kit.paper.body
    column, foot = (width - _GUTTER) / 2, top + height - _KEY
    y, waiting = top, list(entries)
    columns = [left, left + column + _GUTTER]
    while waiting and columns:
        trial = PrintedPage(page.paper, "")
        y = _add_entry(trial, waiting[0], columns[0], y, column, size, kit)
        if y > foot:
            y = top
            del columns[0]
            continue
        page.art += trial.art
        page.labels += trial.labels
        y += size * 0.7
        del waiting[0]
    return not waiting


def _add_entry(
    page: PrintedPage,
    entry: _AidItem,
    x: float,
    y: float,
    width: float,
    size: float,
    kit: KitSettings,
) -> float:
    if entry.heading:
        y += size * 2
        ink = BLACK if kit.ink_saving else FRAME
        page.labels.append(Label(entry.heading, x, y - size * 0.45, size * 1.35, True, colour=ink))
        page.rule(((x, y), (x + width, y)))
        y += size * 0.5
    indent, least = 0.0, y
    if entry.icon:
        side = size * 3.2
        inked = kit.inked_marks if entry.is_mark else kit.inked
        page.art += inked(placed(entry.icon, x + side / 2, y + side * 0.45, side / 88))
        indent, least = side + 2, y + side * 0.9
    y = page.write(entry.title, x + indent, y, width - indent, size, bold=True)
    return max(least, page.write(entry.text, x + indent, y, width - indent, size))
