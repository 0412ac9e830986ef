"""The rules in the kit: in full, and in brief on the one page of the player aid."""

from collections.abc import Iterator
from textwrap import shorten

from pensionati.drawing.board.marks import mark_key
from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives.art import placed
from pensionati.drawing.primitives.style import COLOURS
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.rules.rules import Rules
from pensionati.publish import passages, variant
from pensionati.publish.house.parts import key_to_marks
from pensionati.publish.house.placing import rules_at
from pensionati.publish.kit_pages.columns import Paragraph, fill_page, fill_pages
from pensionati.publish.kit_pages.page import BLACK, KitSettings, Label, PrintedPage
from pensionati.publish.kit_pages.tiles import move_icon

_CHANGED = "※"
_SIZES = (3.6, 3.4, 3.2, 3.0, 2.8, 2.6, 2.4, 2.2)
_CUTS = (400, 200, 100, 50)
"""If the smallest type is too big, paragraphs are cut to so many characters."""
_KEY = 13.0
"""The height of the key to the colours."""


def rules_pages(rules: Rules, kit: KitSettings) -> list[PrintedPage]:
    """Every sentence of the rulebook's rules, so that a kit can be played without it."""
    paragraphs = [*_opening(rules, kit), *_playing(rules, kit, in_full=True)]
    title = kit.say("kit.rules.title")
    # The smaller type only where it saves a page.
    pages = min((fill_pages(title, paragraphs, size, kit, _KEY) for size in (3.4, 3.1)), key=len)
    for page in pages:
        _add_key(page, kit, [])
    return pages


def aid_page(rules: Rules, kit: KitSettings) -> PrintedPage:
    paragraphs = list(_playing(rules, kit, in_full=False))
    if "set_up" in rules.referee.paragraphs:
        steps = _told(rules, kit, passages.setting_up)
        paragraphs.insert(0, Paragraph("", steps, None, kit.say("book.set_up.title")))
    if _CHANGED in (aim := _told(rules, kit, passages.aim, passages.seating)):
        paragraphs.insert(0, Paragraph("", aim, None, kit.say("book.aim.title")))
    more = f" {kit.say('kit.aid.more')}"
    for size, cut in [*((size, 0) for size in _SIZES), *((_SIZES[-1], cut) for cut in _CUTS)]:
        page = PrintedPage(kit.paper, kit.say("kit.aid.title"))
        shown = [
            it._replace(text=shorten(it.text, cut, placeholder=more)) if cut else it
            for it in paragraphs
        ]
        if not (left_over := fill_page(page, shown, size, kit, _KEY)):
            break
    _add_key(page, kit, [kit.say("kit.aid.overflow")] if left_over else [])
    return page


def _add_key(page: PrintedPage, kit: KitSettings, notes: list[str]) -> None:
    left, top, width, height = kit.paper.body
    foot = top + height
    if any(_CHANGED in label.text for label in page.labels):
        notes = [*notes, f"{_CHANGED} {kit.say('kit.aid.changed')}"]
    for at, colour in enumerate(COLOURS):
        x = left + 3 + at * width / len(COLOURS)
        paint = BLACK if kit.ink_saving else COLOURS[colour]
        page.art.append(symbol(colour, x, foot - 8, 2.4, paint))
        page.labels.append(Label(kit.say(f"colour.{colour}"), x + 4.5, foot - 7, 3.2))
    page.write(" ".join(notes), left, foot - 4, width, 2.6)


def _marked(rules: Rules, kit: KitSettings, *parts: passages.Passage) -> list[str]:
    said = (s for part in parts for s in passages.sentences(part, rules, kit.lang))
    return [f"{_CHANGED}{text}" if changed else text for text, changed in said]


def _told(rules: Rules, kit: KitSettings, *parts: passages.Passage, place: str = "") -> str:
    """With the house rules of a place, unless it has named or quoted them already."""
    text = " ".join(_marked(rules, kit, *parts))
    unsaid = [
        rule
        for rule in rules_at(place, rules)
        if kit.say("book.quoted", words=rule.label()) not in text
        and rule.describe().render(kit.lang) not in text
    ]
    pointers = [_CHANGED + it.render(kit.lang) for it in passages.see_also(unsaid)]
    return " ".join([text, *pointers]).strip()


def _opening(rules: Rules, kit: KitSettings) -> Iterator[Paragraph]:
    """The aim, the components and the set-up."""
    yield Paragraph("", _told(rules, kit, passages.aim), None, kit.say("book.aim.title"))
    players = variant.players(rules)
    listed = " · ".join(_marked(rules, kit, variant.components))
    yield Paragraph(
        players.render(kit.lang) if players else "", listed, None, kit.say("book.parts.title")
    )
    if shortage := variant.shortage(rules):
        yield Paragraph(shortage.render(kit.lang), "")
    faces = f"{kit.say('book.parts.front')} {kit.say('book.parts.back')}"
    yield Paragraph(kit.say("book.parts.faces"), faces)
    for number, step in enumerate(_marked(rules, kit, passages.setting_up), 1):
        heading = kit.say("book.set_up.title") if number == 1 else ""
        yield Paragraph("", f"{number}. {step}", None, heading)
    yield Paragraph("", _told(rules, kit, passages.town, place="set_up"))


def _playing(rules: Rules, kit: KitSettings, in_full: bool) -> Iterator[Paragraph]:
    steps = {
        "play": _told(rules, kit, passages.using_tiles, place="turn"),
        "draw": _told(rules, kit, passages.drawing, place="draw"),
        "bus": _told(rules, kit, passages.letting_off),
    }
    for number, (step, text) in enumerate(steps.items(), 1):
        heading = kit.say("book.turn.title") if number == 1 else ""
        yield Paragraph(f"{number}. {kit.say(f'book.turn.step_{step}')}", text, None, heading)
    if order := _told(rules, kit, passages.order, place="order"):
        yield Paragraph(kit.say("book.order.title"), order)
    # In brief, a question is put by its rule, whose words are below.
    kinds = [
        kind
        for kind in passages.moves_of(rules)
        if in_full or not isinstance(kind, AnswerKind) or kind.name in rules.referee.paragraphs
    ]
    for at, kind in enumerate(kinds):
        said = [passages.move_rule(kind.name), *[passages.fine_print(kind.name)] * in_full]
        yield Paragraph(
            passages.move_title(kind, rules, kit.lang),
            _told(rules, kit, *said, place=kind.name),
            move_icon(kind, rules, kit.lang),
            "" if at else kit.say("book.moves.title"),
        )
    if idle := _told(rules, kit, passages.only_pushed):
        yield Paragraph("", idle)
    end = passages.ending, passages.counting, passages.winning, passages.round_limit
    yield Paragraph("", _told(rules, kit, *end, place="end"), None, kit.say("book.end.title"))
    if rules.house_rules:
        yield Paragraph("", kit.say("book.prevails"), None, kit.say("kit.aid.house"))
    for rule in rules.house_rules:
        text = _CHANGED + variant.house_text(rule).render(kit.lang)
        yield Paragraph(rule.label().render(kit.lang), text)
    for at, line in enumerate(key_to_marks(rules)):
        for art, label in mark_key([line.mark], kit.lang):
            heading = "" if at else kit.say("book.key.title")
            yield Paragraph(
                label, line.where.render(kit.lang), placed(art, scale=90), heading, True
            )
