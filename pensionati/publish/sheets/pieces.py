"""Stand-up pawns, markers, and screens to hide a hand behind."""

from collections.abc import Iterator

from pensionati.drawing.pieces.icons import action_icon, symbol
from pensionati.drawing.pieces.pensioner import pensioner_art
from pensionati.drawing.primitives.shapes import Art, Shape, box, lettering, placed, turned
from pensionati.drawing.primitives.style import COLOURS, ink_on, lighter
from pensionati.engine.rules.rules import Rules
from pensionati.publish.sheets.ink import BLACK
from pensionati.publish.sheets.page import HAIRLINE, Job, Label, PrintedPage, fitted
from pensionati.publish.variant import markers_each

PAWN_WIDTH, PAWN_HEIGHT, PAWN_BASE = 20.0, 28.0, 13.0
"""Two such bases stand side by side on one square."""
MARKER = 15.0
_SCREEN_HEIGHT, _WING = 70.0, 38.0


def pensioner(colour: str, scale: float, job: Job) -> Art:
    art = job.inked(placed(pensioner_art(colour), scale=scale))
    if job.ink_saving:
        art += placed([symbol(colour, -3, 19, 13, BLACK)], scale=scale)
    return art


def _ground(colour: str, job: Job, tint: float) -> str | None:
    return None if job.ink_saving else lighter(COLOURS[colour], tint)


def pieces_page(rules: Rules, job: Job) -> PrintedPage:
    page = PrintedPage(job.paper, job.say("kit.pieces.title"))
    left, top, width, _ = job.paper.body
    y = page.write(job.say("kit.pieces.pawns"), left, top + 2, width, 3) + 3
    tall = 2 * (PAWN_HEIGHT + PAWN_BASE)
    for at, colour in enumerate(COLOURS):
        _add_pawn(page, colour, left + 1 + at * (PAWN_WIDTH + 4), y, job)
    x = left + width - 37
    words = job.say("kit.pieces.first")
    page.art += [
        Shape(box(x, y, 36, 24), None, BLACK, HAIRLINE),
        Shape(lettering("1", x + 18, y + 9.5, 10), BLACK),
    ]
    page.labels.append(Label(words, x + 18, y + 20.5, fitted(words, 32, 3.2, True), True, "center"))
    _add_folded_pawn(page, x + 18, y + 42, job)
    if each := markers_each(rules):
        y = page.write(job.say("kit.pieces.markers"), left, y + tall + 8, width, 3) + 3
        for row, colour in enumerate(COLOURS):
            for column in range(each):
                spot = left + 1 + (column + 0.5) * MARKER, y + (row + 0.5) * MARKER
                page.art += placed(_marker(colour, job), *spot)
    return page


def _add_pawn(page: PrintedPage, colour: str, left: float, top: float, job: Job) -> None:
    """A strip that folds into a tent: a flap, the pawn upside down, the pawn, a flap."""
    half = PAWN_HEIGHT + PAWN_BASE
    x, ridge = left + PAWN_WIDTH / 2, top + half
    strip = box(left, top, PAWN_WIDTH, 2 * half)
    face = placed(pensioner(colour, 0.22, job), 0, PAWN_HEIGHT / 2 + 0.5)
    page.art += [
        Shape(strip, _ground(colour, job, 0.45), BLACK, HAIRLINE),
        *placed(face + turned(face, 180), x, ridge),
    ]
    folds = (ridge - PAWN_HEIGHT, ridge, ridge + PAWN_HEIGHT)
    page.rule(*(((left, y), (left + PAWN_WIDTH, y)) for y in folds), dashed=True)
    page.labels += [
        Label(job.say("kit.pieces.glue"), x, top + 7.5, 2.6, align="center"),
        Label(job.say(f"player.{colour}"), x, ridge + half - 5.5, 2.6, align="center"),
    ]


def _add_folded_pawn(page: PrintedPage, x: float, top: float, job: Job) -> None:
    """The pawn from the side, once folded."""
    foot, reach = top + PAWN_HEIGHT - 1, PAWN_BASE / 2
    page.rule(
        ((x, top), (x - reach, foot)),
        ((x - reach, foot), (x + reach - 1, foot)),
        ((x, top), (x + reach, foot + 0.8)),
        ((x + reach, foot + 0.8), (x - reach + 1, foot + 0.8)),
    )
    page.labels.append(Label(job.say("kit.pieces.side"), x, foot + 6, 2.6, align="center"))


def _marker(colour: str, job: Job) -> Art:
    side = box(-MARKER / 2, -MARKER / 2, MARKER, MARKER)
    return [
        Shape(side, _ground(colour, job, 0.45), BLACK, HAIRLINE),
        *job.inked(placed(action_icon("mug"), 0, -2.2, 0.125)),
        symbol(colour, -3.8, 4.4, 1.7, BLACK),
        Shape(lettering("−1", 2.4, 4.4, 3.2), BLACK),
    ]


def screen_pages(job: Job) -> Iterator[PrintedPage]:
    """A screen for each colour, three to a page. Its wings fold back, and it stands on its edge."""
    left, top, width, _ = job.paper.body
    colours = list(COLOURS)
    for start in range(0, len(colours), 3):
        page = PrintedPage(job.paper, job.say("kit.screens.title"))
        y = page.write(job.say("kit.screens.how"), left, top + 2, width, 3) + 3
        for colour in colours[start : start + 3]:
            _add_screen(page, colour, y, job)
            y += _SCREEN_HEIGHT
        yield page


def _add_screen(page: PrintedPage, colour: str, top: float, job: Job) -> None:
    left, _, width, _ = job.paper.body
    middle, foot = left + width / 2, top + _SCREEN_HEIGHT
    if not job.ink_saving:
        page.art.append(Shape(box(left, foot - 16, width, 16), COLOURS[colour]))
    ink = BLACK if job.ink_saving else ink_on(colour)
    page.art += [
        Shape(box(left, top, width, _SCREEN_HEIGHT), None, BLACK, HAIRLINE),
        *placed(pensioner(colour, 0.44, job), middle, top + 27),
        *(symbol(colour, x, foot - 8, 4.5, ink) for x in (middle - 42, middle + 42)),
    ]
    page.rule(*(((x, top), (x, foot)) for x in (left + _WING, left + width - _WING)), dashed=True)
    page.labels.append(Label(job.say(f"player.{colour}"), middle, foot - 5, 8, True, "center", ink))
