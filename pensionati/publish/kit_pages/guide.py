"""The first sheet: how to print and make up the kit, and a test of the printer's drift."""

from collections.abc import Mapping
from itertools import product

from pensionati.drawing.primitives.art import Shape, placed
from pensionati.drawing.primitives.geometry import Point, box, disc, joined, line
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import COLOURS
from pensionati.publish.house import equipment
from pensionati.publish.kit_pages.board import board_grid
from pensionati.publish.kit_pages.page import BLACK, GREY, HAIRLINE, KitSettings, Label, PrintedPage
from pensionati.publish.kit_pages.pieces import pensioner
from pensionati.publish.reprint import Reprint
from pensionati.publish.variant import GAME, players, shortage
from pensionati.words import Text

MAX_OFFSET = 5
"""In millimetres. Any more would move the backs into a printer's margin."""
_SIZE = 3.3
_EXPLAINED_IN_A_LINE = ("pieces", "house", "screens", "rules", "aid", "scores", "feedback")
_TARGET = 30.0
"""From the foot of the page's body up to the middle of the test's cross."""


def guide_page(
    rules: Rules,
    kit: KitSettings,
    spans: Mapping[str, range],
    duplex: bool,
    reprint: Reprint | None = None,
) -> PrintedPage:
    """``spans`` has the page numbers of each part of the kit."""
    page = PrintedPage(kit.paper, kit.say("kit.guide.title"), two_sided=duplex)
    left, top, width, height = kit.paper.body
    y = page.write(GAME, left, top + 3, width, 8, bold=True) + 2
    for at, colour in enumerate(COLOURS):
        page.art += placed(pensioner(colour, 0.12, kit), left + width - 55 + at * 10, top + 8)
    if counts := players(rules):
        y = page.write(counts.render(kit.lang), left, y - 2, width, _SIZE)
    since = reprint and Text("kit.guide.reprint", earlier=reprint.earlier_name)
    for warning in filter(None, (since, shortage(rules))):
        y = page.write(warning.render(kit.lang), left, y + 1, width, _SIZE, bold=True)
    columns, rows = board_grid(rules.board, kit)
    last = max(span[-1] for span in spans.values())
    tiles = spans.get("tiles", spans["guide"])
    values = {
        "tiles": _pages(tiles),
        "rest": _pages(range(tiles[-1] + 1, last + 1)),
        "count": len(reprint.new_tiles if reprint else rules.deck),
        "side": f"{kit.tile:g}",
        "across": len(columns),
        "down": len(rows),
    }
    way, sheets = "duplex" if duplex else "fold", len(columns) * len(rows)
    marked = bool(rules.referee.places.marks)
    board = ["board", *["marks"] * marked, *["join"] * (sheets > 1), "raise"]
    steps = {
        "print": ["scale", f"print_{way}", *["same_settings"] * bool(reprint)],
        "tiles": ["new_tiles" if reprint else "deck", f"tiles_{way}", "opaque"],
        "changes": ["changes"],
        "board": board if len(spans.get("board", ())) == sheets else ["some_sheets"],
        **{part: [part] for part in _EXPLAINED_IN_A_LINE},
        "needs": ["needs", *["die"] * equipment.draws_lots(rules)],
    }
    for part, keys in steps.items():
        if part in spans or part == "print" or (part == "needs" and not reprint):
            title = kit.say(f"kit.guide.head.{part}")
            title += f" · {_pages(spans[part]).render(kit.lang)}" if part in spans else ""
            y = page.write(title, left, y + 2.2, width, _SIZE * 1.1, bold=True)
            text = " ".join(kit.say(f"kit.guide.{key}", **values) for key in keys)
            y = page.write(text, left, y, width, _SIZE)
    middle = top + height - _TARGET
    if "board" in spans:
        _add_plan(page, len(columns), len(rows), (left, middle - 16), kit)
    if duplex:
        x = kit.paper.width / 2
        arms = [
            line([(x - 16, middle), (x + 16, middle)]),
            line([(x, middle - 16), (x, middle + 16)]),
        ]
        page.art.append(Shape(joined(arms), None, BLACK, 0.5))
        page.write(kit.say("kit.drift.front"), x + 24, middle - 6, width / 2 - 24, _SIZE)
    return page


def _pages(span: range) -> Text:
    return Text("kit.pages" if span[1:] else "kit.one_page", first=span[0], last=span[-1])


def _add_plan(page: PrintedPage, across: int, down: int, corner: Point, kit: KitSettings) -> None:
    """How the board's sheets lie."""
    left, top = corner
    tall = min(10.5, 40 / down)
    wide = tall * 0.81
    page.labels.append(Label(kit.say("kit.guide.plan"), left, top + 2, 2.8))
    for at, (row, column) in enumerate(product(range(down), range(across)), 1):
        x, y = left + column * wide, top + 4 + row * tall
        page.art.append(Shape(box(x, y, wide, tall), None, BLACK, HAIRLINE))
        page.labels.append(Label(str(at), x + wide / 2, y + tall / 2 + 1.1, 3, align="center"))


def drift_page(kit: KitSettings, offset: Point) -> PrintedPage:
    """The back of the guide: a grid on which the front's cross shows the offset to give.

    The grid itself is never moved, so the reading holds whatever offset this kit was made with.
    """
    page = PrintedPage(kit.paper, kit.say("kit.drift.title"), two_sided=True)
    left, top, width, height = kit.paper.body
    x, y = kit.paper.width / 2, top + height - _TARGET
    foot = y - 75
    for key in ("how", "read", "flipped"):
        said = kit.say(f"kit.drift.{key}", right=f"{offset[0]:g}", down=f"{offset[1]:g}")
        foot = page.write(said, left, foot, width, _SIZE) + 3
    reach, grid = MAX_OFFSET + 1, []
    for mm in range(-MAX_OFFSET, MAX_OFFSET + 1):
        # Numbers a millimetre apart would collide, so they stand at three distances.
        end = reach + 1 + 4.2 * (mm % 3)
        grid += [line([(x + mm, y - end), (x + mm, y + reach)])]
        grid += [line([(x - reach, y + mm), (x + end, y + mm)])]
        page.labels += [
            Label(str(mm), x + mm, y - end - 0.5, 2.1, align="center"),
            Label(str(mm), x + end + 0.4, y + mm + 0.6, 2.1),
        ]
    page.art += [
        Shape(joined(grid), None, GREY, 0.1),
        Shape(disc(x + offset[0], y + offset[1], 0.7), None, BLACK, 0.25),
    ]
    page.labels += [
        Label(kit.say("kit.drift.right"), x, y - 21, 2.8, align="center"),
        Label(kit.say("kit.drift.down"), x + 21, y + 1, 2.8),
    ]
    return page
