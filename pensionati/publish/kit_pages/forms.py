"""The score sheet and the feedback forms, which ask what the journal reads back."""

from collections.abc import Iterable, Sequence
from itertools import product

from pensionati.drawing.primitives.art import Shape
from pensionati.drawing.primitives.geometry import box, line
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import table_sizes
from pensionati.journal.people.fields import FEEDBACK, FIELDS, GAME_FIELDS, SEAT_FIELDS, Field
from pensionati.publish.house.seats import colours_seated
from pensionati.publish.kit_pages.page import (
    BLACK,
    GREY,
    HAIRLINE,
    KitSettings,
    Label,
    PrintedPage,
    fitted,
)

_ROW = 7.7
_BOX = 11.0
"""The height of a box with its title inside."""
_TALLY = 30
_EXPLAINED = ("rounds", "minutes", "finished", "seat", "money", "mugged")


def score_page(rules: Rules, kit: KitSettings) -> PrintedPage:
    """Room for two games."""
    page = PrintedPage(kit.paper, kit.say("score_sheet.heading"))
    left, y, width, _ = kit.paper.body
    seats = max(table_sizes(rules), default=len(colours_seated(rules)))
    for _ in range(2):
        y = _add_game(page, y + 2, seats, min(rules.max_rounds, _TALLY), kit) + 7
    y = page.write(kit.say("score_sheet.blank"), left, y - 4, width, 2.6, bold=True)
    for field in (FIELDS[name] for name in _EXPLAINED):
        said = kit.say("book.setting", label=field.title, value=field.question)
        y = page.write(said, left, y, width, 2.6)
    return page


def _add_game(page: PrintedPage, y: float, seats: int, rounds: int, kit: KitSettings) -> float:
    left, _, width, _ = kit.paper.body
    wide = [field for field in GAME_FIELDS if field.name in ("version", "notes")]
    _add_boxes(page, [it for it in GAME_FIELDS if it not in wide], left, y, width, kit)
    y += _BOX + 5.5
    page.labels.append(Label(kit.say("kit.scores.tally"), left, y - 1.2, 2.6))
    for at in range(rounds):
        side = width / _TALLY
        page.art.append(Shape(box(left + at * side, y, side, 5.5), None, GREY, HAIRLINE))
        page.labels.append(
            Label(str(at + 1), left + (at + 0.5) * side, y + 3.8, 2.8, False, "center")
        )
    y += 8
    for field, x, room in _spread(SEAT_FIELDS, left, width):
        title, middle = field.title.render(kit.lang), x + room / 2
        page.labels.append(
            Label(title, middle, y + 3, fitted(title, room - 2, 3, True), True, "center")
        )
        for seat in range(seats):
            top = y + 4.5 + seat * _ROW
            page.art.append(Shape(box(x, top, room, _ROW), None, BLACK, HAIRLINE))
            if field.name == "seat":
                page.labels.append(Label(str(seat + 1), middle, top + 4.9, 3.4, align="center"))
            elif field.kind == "mark":
                page.art.append(Shape(box(middle - 1.8, top + 1.8, 3.6, 3.6), None, GREY, HAIRLINE))
    y += 4.5 + seats * _ROW + 2
    _add_boxes(page, wide, left, y, width, kit, 15)
    return y + 15


def _spread(
    fields: Sequence[Field], left: float, width: float
) -> Iterable[tuple[Field, float, float]]:
    """Each field with its left edge and its share of a width."""
    unit = width / sum(field.width for field in fields)
    for field in fields:
        yield field, left, field.width * unit
        left += field.width * unit


def _add_boxes(
    page: PrintedPage,
    fields: Sequence[Field],
    left: float,
    y: float,
    width: float,
    kit: KitSettings,
    height: float = _BOX,
) -> None:
    """A row of boxes to write in. The version's is already filled."""
    for field, x, room in _spread(fields, left, width):
        title = field.title.render(kit.lang)
        page.art.append(Shape(box(x, y, room, height), None, BLACK, HAIRLINE))
        page.labels.append(
            Label(title, x + 1.2, y + 3.3, fitted(title, room - 2.4, 2.6, True), True)
        )
        if field.name == "version":
            page.write(kit.name, x + 1.2, y + 4, room - 2.4, _name_size(kit, 2.6 * room))
        elif field.kind == "mark":
            either = f"{kit.say('score_sheet.yes')}  /  {kit.say('score_sheet.no')}"
            page.labels.append(Label(either, x + room / 2, y + 8.6, 3.2, align="center"))


def _name_size(kit: KitSettings, room: float) -> float:
    return fitted(kit.name, room * 0.8, 3.4, True)


def feedback_page(kit: KitSettings) -> PrintedPage:
    """Four forms, to cut apart."""
    page = PrintedPage(kit.paper, kit.say("kit.guide.head.feedback"))
    left, top, width, height = kit.paper.body
    wide, tall = width / 2, (height - 2) / 2
    for row, column in product(range(2), repeat=2):
        x, y = left + column * wide, top + 1 + row * tall
        page.art.append(Shape(box(x, y, wide, tall), None, BLACK, HAIRLINE))
        _add_form(page, x + 4, y + 3, wide - 8, y + tall - 4, kit)
    return page


def _add_form(
    page: PrintedPage, left: float, y: float, width: float, foot: float, kit: KitSettings
) -> None:
    y = page.write(kit.name, left, y, width, _name_size(kit, 2 * width), bold=True) + 1
    _add_boxes(page, [FIELDS[name] for name in ("game", "seat", "name")], left, y, width, kit, 10)
    y = page.write(kit.say("kit.scores.circle"), left, y + 11, width, 2.6)
    for field in FEEDBACK:
        y = page.write(field.question.render(kit.lang), left, y + 1.6, width, 3, bold=True)
        if field.kind == "rating":
            _add_scale(page, field, left, y + 5, width, kit)
            y += 7.5
    while (y := y + 7) < foot:
        page.art.append(Shape(line([(left, y), (left + width, y)]), None, GREY, 0.1))


def _add_scale(
    page: PrintedPage, field: Field, left: float, y: float, width: float, kit: KitSettings
) -> None:
    marks, middle, step = range(field.low, field.high + 1), left + width / 2, 9
    reach = (len(marks) - 1) * step / 2
    for at, mark in enumerate(marks):
        page.labels.append(Label(str(mark), middle - reach + at * step, y, 3.8, align="center"))
    for end, way, align in zip(field.ends, (-1, 1), ("right", "left"), strict=True):
        words = end.render(kit.lang)
        size = fitted(words, width / 2 - reach - 4, 2.7)
        page.labels.append(
            Label(words, middle + way * (reach + 4), y - 0.3, size, False, align, GREY)
        )
