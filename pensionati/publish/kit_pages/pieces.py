"""Stand-up pawns, markers, and screens to hide a hand behind."""

from collections.abc import Iterator

from pensionati.drawing.pieces.icons import action_icon, pensioner_art, symbol
from pensionati.drawing.primitives.art import Art, Shape, placed, turned
from pensionati.drawing.primitives.geometry import box
from pensionati.drawing.primitives.style import COLOURS, ink_on, lighter
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.rules.rules import Rules
from pensionati.publish.kit_pages.page import (
    BLACK,
    HAIRLINE,
    KitSettings,
    Label,
    Piece,
    PrintedPage,
    fitted,
)
from pensionati.publish.passages import is_replaced
from pensionati.publish.variant import markers_each

PAWN_WIDTH, PAWN_HEIGHT, PAWN_BASE = 20.0, 28.0, 13.0
"""Two such bases stand side by side on one square."""
MARKER = 15.0
_SCREEN_HEIGHT, _WING = 70.0, 38.0


def pensioner(colour: str, scale: float, kit: KitSettings) -> Art:
    art = kit.inked(placed(pensioner_art(colour), scale=scale))
    if kit.ink_saving:
        art += placed([symbol(colour, -3, 19, 13, BLACK)], scale=scale)
    return art


def _ground(colour: str, kit: KitSettings, tint: float) -> str | None:
    return None if kit.ink_saving else lighter(COLOURS[colour], tint)


def pieces_page(rules: Rules, kit: KitSettings) -> PrintedPage:
    page = PrintedPage(kit.paper, kit.say("kit.pieces.title"))
    left, top, width, _ = kit.paper.body
    y = page.write(kit.say("kit.pieces.pawns"), left, top + 2, width, 3) + 3
    tall = 2 * (PAWN_HEIGHT + PAWN_BASE)
    for at, colour in enumerate(COLOURS):
        _add_pawn(page, colour, left + 1 + at * (PAWN_WIDTH + 4), y, kit)
    x = left + width - 37
    page.add(first_player_marker(kit), x, y)
    _add_folded_pawn(page, x + 18, y + 42, kit)
    if each := markers_each(rules):
        use = "kit.house.markers" if is_replaced("yield", rules) else "kit.pieces.markers"
        y = page.write(kit.say(use), left, y + tall + 8, width, 3) + 3
        for row, colour in enumerate(COLOURS):
            for column in range(each):
                page.add(mugging_marker(colour, kit), left + 1 + column * MARKER, y + row * MARKER)
    return page


def old_markers_will_do(earlier: Rules, rules: Rules) -> bool:
    """The pawns never change, and markers to spare do no harm."""
    return markers_each(earlier) >= markers_each(rules)


def _add_pawn(page: PrintedPage, colour: str, left: float, top: float, kit: KitSettings) -> None:
    """A strip that folds into a tent: a flap, the pawn upside down, the pawn, a flap."""
    width, height, art, _ = pawn_face(colour, kit)
    half = height + PAWN_BASE * width / PAWN_WIDTH
    x, ridge, flap = left + width / 2, top + half, (half - height) / 2
    face = placed(art[1:], -width / 2)
    page.art += [
        Shape(box(left, top, width, 2 * half), _ground(colour, kit, 0.45), BLACK, HAIRLINE),
        *placed(face + turned(face, 180), x, ridge),
    ]
    folds = (ridge - height, ridge, ridge + height)
    page.rule(*(((left, y), (left + width, y)) for y in folds), dashed=True)
    for key, y in (("kit.pieces.glue", top + flap), (f"player.{colour}", ridge + half - flap)):
        page.labels.append(Label(kit.say(key), x, y + 1, 2.6, align="center"))


def _add_folded_pawn(page: PrintedPage, x: float, top: float, kit: KitSettings) -> None:
    """The pawn from the side, once folded."""
    foot, reach = top + PAWN_HEIGHT - 1, PAWN_BASE / 2
    page.rule(
        ((x, top), (x - reach, foot)),
        ((x - reach, foot), (x + reach - 1, foot)),
        ((x, top), (x + reach, foot + 0.8)),
        ((x + reach, foot + 0.8), (x - reach + 1, foot + 0.8)),
    )
    page.labels.append(Label(kit.say("kit.pieces.side"), x, foot + 6, 2.6, align="center"))


def pawn_face(colour: str, kit: KitSettings) -> Piece:
    """One side of a pawn. It is smaller for small squares, so that two still fit on one."""
    side = Shape(box(0, 0, PAWN_WIDTH, PAWN_HEIGHT), _ground(colour, kit, 0.45))
    art = [side, *placed(pensioner(colour, 0.22, kit), PAWN_WIDTH / 2, PAWN_HEIGHT / 2 + 0.5)]
    scale = min(kit.scale, 1)
    return Piece(PAWN_WIDTH * scale, PAWN_HEIGHT * scale, placed(art, scale=scale), [])


def first_player_marker(kit: KitSettings) -> Piece:
    words = kit.say("kit.pieces.first")
    art = [
        Shape(box(0, 0, 36, 24), None, BLACK, HAIRLINE),
        Shape(lettering("1", 18, 9.5, 10), BLACK),
    ]
    return Piece(
        36, 24, art, [Label(words, 18, 20.5, fitted(words, 32, 3.2, True), True, "center")]
    )


def mugging_marker(colour: str, kit: KitSettings) -> Piece:
    side = box(-MARKER / 2, -MARKER / 2, MARKER, MARKER)
    art = [
        Shape(side, _ground(colour, kit, 0.45), BLACK, HAIRLINE),
        *kit.inked(placed(action_icon("mug"), 0, -2.2, 0.125)),
        symbol(colour, -3.8, 4.4, 1.7, BLACK),
        Shape(lettering("−1", 2.4, 4.4, 3.2), BLACK),
    ]
    return Piece(MARKER, MARKER, placed(art, MARKER / 2, MARKER / 2), [])


def screen_pages(kit: KitSettings) -> Iterator[PrintedPage]:
    """A screen for each colour, three to a page. Its wings fold back, and it stands on its edge."""
    left, top, width, _ = kit.paper.body
    colours = list(COLOURS)
    for start in range(0, len(colours), 3):
        page = PrintedPage(kit.paper, kit.say("kit.screens.title"))
        y = page.write(kit.say("kit.screens.how"), left, top + 2, width, 3) + 3
        for colour in colours[start : start + 3]:
            _add_screen(page, colour, y, kit)
            y += _SCREEN_HEIGHT
        yield page


def _add_screen(page: PrintedPage, colour: str, top: float, kit: KitSettings) -> None:
    left, _, width, _ = kit.paper.body
    middle, foot = left + width / 2, top + _SCREEN_HEIGHT
    if not kit.ink_saving:
        page.art.append(Shape(box(left, foot - 16, width, 16), COLOURS[colour]))
    ink = BLACK if kit.ink_saving else ink_on(colour)
    page.art += [
        Shape(box(left, top, width, _SCREEN_HEIGHT), None, BLACK, HAIRLINE),
        *placed(pensioner(colour, 0.44, kit), middle, top + 27),
        *(symbol(colour, x, foot - 8, 4.5, ink) for x in (middle - 42, middle + 42)),
    ]
    page.rule(*(((x, top), (x, foot)) for x in (left + _WING, left + width - _WING)), dashed=True)
    page.labels.append(Label(kit.say(f"player.{colour}"), middle, foot - 5, 8, True, "center", ink))
