"""The pieces that house rules need: money, mats for piles, and tokens and cards for memories."""

from collections.abc import Iterator
from math import ceil

from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.primitives.art import Shape, placed
from pensionati.drawing.primitives.geometry import box, line
from pensionati.drawing.primitives.style import COLOURS, PAVING, WHITE, lighter
from pensionati.drawing.primitives.text import can_letter, emblem, shortened
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.parts import Part
from pensionati.publish.house import equipment, parts
from pensionati.publish.kit_pages.page import (
    BLACK,
    GREY,
    HAIRLINE,
    LEADING,
    KitSettings,
    Label,
    Piece,
    PrintedPage,
    fitted,
    wrap,
)

TOKEN = 18.0
_MONEY, _DEBT = "#f6dc7d", "#f3c4bd"
_HEAD = 11.0
"""The strip at the top of a mat or a slip."""
_MOST_BAYS = 10
_WORDS = 3.0
_WRITTEN_ON = 0.78
"""The share of a piece's width that words may take, so that a crooked cut spares them."""


def house_pages(rules: Rules, kit: KitSettings) -> list[PrintedPage]:
    """Each sort of piece in rows, under the words that say how it is used."""
    left, top, width, height = kit.paper.body
    pages: list[PrintedPage] = []
    y = foot = top + height
    for words, pieces in house_pieces(rules, kit):
        across, tall = int((width - 2) // pieces[0].width), pieces[0].height
        lines = wrap(words, width, _WORDS)
        for start in range(0, len(pieces), across):
            heading = 0 if start else len(lines) * _WORDS * LEADING + 7
            if y + heading + tall > foot:
                pages.append(PrintedPage(kit.paper, kit.say("kit.house.title")))
                y = top
            if not start:
                y = pages[-1].write(words, left, y + 5, width, _WORDS) + 2
            for at, piece in enumerate(pieces[start : start + across]):
                pages[-1].add(piece, left + 1 + at * piece.width, y)
            y += tall
    return pages


def house_pieces(rules: Rules, kit: KitSettings) -> Iterator[tuple[str, list[Piece]]]:
    """Each sort of piece, after the words that say how it is used."""
    if money := equipment.money(rules):
        signs = [1] * money.paid + [-1] * money.charged
        across = int((kit.paper.body[2] - 2) // TOKEN)
        rows = (money.values[0], *money.values)  # The least is needed most.
        coins = [_coin(sign * value, kit) for sign in signs for value in rows]
        words = f"{parts.cash(rules).render(kit.lang)} {kit.say('kit.house.spare')}"
        yield words, [coin for coin in coins for _ in range(across)]
    for mat in equipment.mats(rules):
        pieces = [_mat(mat, colour, kit) for colour in mat.owners or [None]]
        yield parts.mat_use(mat).render(kit.lang), pieces
    for it in equipment.reminders(rules):
        words = parts.reminder_use(it, rules).render(kit.lang)
        yield words + f" {kit.say('kit.house.cards')}" * bool(it.faces), _reminders(it, kit)


def _reminders(it: equipment.Reminder, kit: KitSettings) -> list[Piece]:
    owners: tuple[str | None, ...] = it.owners or (None,)
    if it.faces:
        packs = owners if it.copies > 1 else (None,)
        return [_card(it.memory, face.render(kit.lang), c, kit) for c in packs for face in it.faces]
    if it.form == "slip":
        return [_slip(it.memory, colour, kit) for colour in owners]
    return [_token(it.memory, colour, kit) for colour in owners for _ in range(it.copies)]


def _blank(width: float, height: float, fill: str, kit: KitSettings) -> Piece:
    side = Shape(box(0, 0, width, height), None if kit.ink_saving else fill, BLACK, HAIRLINE)
    return Piece(width, height, [side], [])


def _tint(colour: str | None) -> str:
    return lighter(COLOURS[colour], 0.6) if colour else PAVING


def _centred(piece: Piece, text: str, y: float, size: float, bold: bool = False) -> None:
    size = fitted(text, piece.width * _WRITTEN_ON, size, bold)
    piece.labels.append(Label(text, piece.width / 2, y, size, bold, "center"))


def _coin(value: int, kit: KitSettings) -> Piece:
    piece = _blank(TOKEN, TOKEN, _MONEY if value > 0 else _DEBT, kit)
    _centred(piece, kit.say("book.sum", low=value), 10.6 if value > 0 else 9.4, 4.6, True)
    if value < 0:
        _centred(piece, kit.say("kit.house.debt"), 14, 2.6)
    return piece


def _title(part: Part, kit: KitSettings) -> str:
    return shortened(" ".join(part.title.render(kit.lang).split()), 40)


def _headed(part: Part, colour: str | None, width: float, height: float, kit: KitSettings) -> Piece:
    """A blank under a strip with the part's icon and name, and whose it is."""
    piece = _blank(width, height, WHITE, kit)
    if not kit.ink_saving:
        piece.art.append(Shape(box(0, 0, width, _HEAD), _tint(colour), BLACK, HAIRLINE))
    start = 3.0
    if can_letter(part.icon):
        piece.art.append(Shape(emblem(part.icon, 6, _HEAD / 2, 7, 5.5), BLACK))
        start = 11.5
    if colour:
        piece.art.append(symbol(colour, width - 5.5, _HEAD / 2, 2.6, BLACK))
    title = _title(part[colour] if colour else part, kit)
    size = fitted(title, width - start - 12, 4.2, True)
    piece.labels.append(Label(title, start, _HEAD / 2 + size * 0.36, size, True))
    return piece


def _mat(mat: equipment.Mat, colour: str | None, kit: KitSettings) -> Piece:
    """Open tiles lie side by side in bays. Hidden ones need a lid, having no blank side."""
    if mat.pile.seen_by != "everyone":
        piece = _headed(mat.pile, colour, max(62, kit.tile + 20), max(52, kit.tile + 12), kit)
        _centred(piece, kit.say("kit.house.under"), 30, 3.2)
        _centred(piece, kit.say(f"book.memory.{mat.pile.seen_by}"), 36, 3.2)
        return piece
    bays = min(max(mat.most, 2), _MOST_BAYS)
    pitch = kit.tile + 3
    across = min(bays, 5, int((kit.paper.body[2] - 6) // pitch))
    width, height = max(across * pitch + 4, 62), _HEAD + min(ceil(bays / across), 3) * pitch + 4
    piece = _headed(mat.pile, colour, width, height, kit)
    for at in range(min(bays, 3 * across)):
        row, column = divmod(at, across)
        bay = box(3.5 + column * pitch, _HEAD + 3.5 + row * pitch, kit.tile, kit.tile, 2)
        piece.art.append(Shape(bay, None, GREY, 0.2, (1, 2)))
    return piece


def _slip(part: Part, colour: str | None, kit: KitSettings) -> Piece:
    piece = _headed(part, colour, 62, 42, kit)
    piece.art.extend(Shape(line([(4, y), (58, y)]), None, GREY, 0.1) for y in (20, 28, 36))
    return piece


def _token(part: Part, colour: str | None, kit: KitSettings) -> Piece:
    piece = _blank(24, 24, _tint(colour), kit)
    signs = [Shape(emblem(part.icon, 0, 0, 8, 6), BLACK)] if can_letter(part.icon) else []
    signs += [symbol(colour, 0, 0, 2.8, BLACK)] if colour else []
    for at, sign in enumerate(signs):
        piece.art.extend(placed([sign], 12 + (at - (len(signs) - 1) / 2) * 10, 6.5))
    lines = wrap(_title(part, kit), piece.width * _WRITTEN_ON, 2.8, True)[:3]
    middle = 17.5 if signs else 13
    for at, words in enumerate(lines):
        _centred(piece, words, middle + (at - (len(lines) - 1) / 2) * 3.4, 2.8, True)
    return piece


def _card(part: Part, face: str, colour: str | None, kit: KitSettings) -> Piece:
    """White, so that no colour at its cut edge tells one card from another."""
    piece = _blank(46, 30, WHITE, kit)
    _centred(piece, _title(part[colour] if colour else part, kit), 7, 3.4)
    _centred(piece, shortened(face, 40), 19.5, 9, True)
    if can_letter(part.icon):
        piece.art.append(Shape(emblem(part.icon, 6, 25, 6, 4.5), BLACK))
    return piece
