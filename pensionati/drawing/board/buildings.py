"""What stands on the blocks, in hundredths of a cell.

The post office and the home show their fronts. Everything else is seen from above and kept quiet,
so that those two are found at once.
"""

from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import box, curve, disc, joined, polygon
from pensionati.drawing.primitives.style import INK, PAPER, SHADOW, TERRACOTTA, WHITE, WOOD
from pensionati.drawing.primitives.text import lettering, text_width

POST_BLUE = "#1f4ea3"
HOME_GREEN = "#2a7150"
_LEAF = "#668f4e"


def _sign(label: str, y: float, board: str, ink: str) -> Art:
    width = min(text_width(label, 19), 112) + 18
    return [
        Shape(box(-width / 2, y - 15, width, 30, 6), board, INK, 2),
        Shape(lettering(label, 0, y, 19, fit=112), ink),
    ]


def post_office(label: str) -> Art:
    windows = [box(x, 5, 17, 24, 2) for x in (-39, 22)]
    return [
        Shape(box(-47, -28, 102, 82, 5), SHADOW),
        Shape(box(-48, -34, 96, 80), style.GOLD, INK, 2),
        Shape(joined(windows), style.GLASS, POST_BLUE, 3),
        Shape(curve("M -12 44 L -12 23 C -12 9 12 9 12 23 L 12 44 Z"), POST_BLUE, INK, 2),
        Shape(box(-52, 42, 104, 7, 2), PAPER, INK, 2),
        Shape(curve("M -56 -40 L 0 -66 L 56 -40 Z"), TERRACOTTA, INK, 2),
        *_sign(label, -27, POST_BLUE, WHITE),
        Shape(box(-19, -70, 38, 25, 3), WHITE, INK, 2.4),
        Shape(curve("M -18 -68 L 0 -54 L 18 -68"), None, INK, 2.4),
    ]


def retirement_home(label: str) -> Art:
    heart = curve("M 0 12 C -24 -4 -10 -19 0 -7 C 10 -19 24 -4 0 12 Z")
    return [
        Shape(box(-47, -28, 102, 82, 5), SHADOW),
        Shape(box(-48, -34, 96, 80), "#fbd5c4", INK, 2),
        Shape(joined(box(x, 4, 27, 20, 1) for x in (-43, 16)), HOME_GREEN),
        Shape(joined(box(x, 4, 13, 20) for x in (-36, 23)), style.GLASS, HOME_GREEN, 1.5),
        Shape(curve("M -11 44 L -11 19 C -11 5 11 5 11 19 L 11 44 Z"), WOOD, INK, 2),
        Shape(box(-52, 42, 104, 7, 2), PAPER, INK, 2),
        Shape(
            joined(disc(x, 37, 9) for x in (-41, -27, 27, 41)), _LEAF, style.darker(_LEAF, 0.5), 1.5
        ),
        Shape(joined(disc(x, 35, 2.6) for x in (-42, -27, 27, 42)), "#ff8fa3"),
        Shape(box(27, -68, 11, 16), PAPER, INK, 2),
        Shape(curve("M -58 -30 L -40 -59 L 40 -59 L 58 -30 Z"), TERRACOTTA, INK, 2),
        *_sign(label, -18, HOME_GREEN, WHITE),
        Shape(disc(0, -53, 16), WHITE, INK, 2),
        *placed([Shape(heart, "#e2385a")], 0, -53, 0.85),
    ]


def _roof(left: float, top: float, width: float, height: float, tile: str) -> Art:
    """A hipped roof, lit from the top left."""
    right, bottom, hip = left + width, top + height, min(width, height) / 2
    near, far = (left + hip, top + hip), (right - hip, bottom - hip)
    wide = width >= height
    north = [(left, top), (right, top), *([far] if wide else []), near]
    west = [(left, top), near, *([] if wide else [far]), (left, bottom)]
    east = [(right, top), (right, bottom), far, *([] if wide else [near])]
    courses = (box(left + d, top + d, width - 2 * d, height - 2 * d) for d in range(7, int(hip), 7))
    return [
        Shape(box(left + 3, top + 4, width, height), SHADOW),
        Shape(box(left, top, width, height), style.darker(tile, 0.12)),
        Shape(polygon(north), style.lighter(tile, 0.26)),
        Shape(polygon(west), style.lighter(tile, 0.1)),
        Shape(polygon(east), style.darker(tile, 0.03)),
        Shape(joined(courses), None, "#5a24102e", 1.2),
        Shape(box(left, top, width, height), None, style.darker(tile, 0.4), 1.5),
    ]


def _trees(*trees: tuple[float, float, float]) -> Art:
    return [
        Shape(joined(disc(x + 2.5, y + 3.5, r) for x, y, r in trees), SHADOW),
        Shape(joined(disc(x, y, r) for x, y, r in trees), _LEAF, style.darker(_LEAF, 0.3), 1.2),
        Shape(joined(disc(x - r / 5, y - r / 5, r * 0.58) for x, y, r in trees), "#83aa62"),
    ]


def _palazzo() -> Art:
    return [*_roof(-40, -40, 79, 56, TERRACOTTA), *_trees((-27, 30, 9), (0, 30, 9), (27, 30, 9))]


def _fountain() -> Art:
    return [
        Shape(joined([box(-7, -46, 14, 92), box(-46, -7, 92, 14), disc(0, 0, 30)]), "#ecdcb8"),
        Shape(disc(1.5, 2.5, 23), SHADOW),
        Shape(disc(0, 0, 20), "#7cc0d8", PAPER, 5),
        Shape(disc(0, 0, 10), None, "#c4e8f2", 2),
        Shape(disc(0, 0, 4), WHITE),
        *_trees(*((x, y, 10) for x in (-31, 31) for y in (-31, 31))),
    ]


def _two_houses() -> Art:
    return [
        *_roof(-40, -40, 42, 78, "#d18a55"),
        *_roof(4, -4, 36, 42, "#bb6548"),
        *_trees((24, -25, 14)),
    ]


def _church() -> Art:
    dome = "#8db3a6"
    ribs = curve("M -19 0 L 19 0 M 0 -19 L 0 19 M -13 -13 L 13 13 M -13 13 L 13 -13")
    return [
        *_roof(-41, -19, 81, 38, TERRACOTTA),
        *_roof(-19, -41, 38, 81, TERRACOTTA),
        Shape(disc(2, 3, 22), SHADOW),
        Shape(disc(0, 0, 21), dome, PAPER, 3),
        Shape(ribs, None, style.darker(dome, 0.25), 1.4),
        Shape(disc(0, 0, 5), PAPER, style.darker(dome, 0.4), 1.2),
        *_trees((-32, 32, 8), (32, -32, 8)),
    ]


def _garden() -> Art:
    blooms = ((18, 31), (27, 35), (34, 28), (-33, -31), (-25, -35), (-35, -21))
    return [
        Shape(curve("M -42 14 C -10 22 0 -14 42 -8"), None, "#ecdcb8", 9),
        Shape(joined(disc(x, y, 2.8) for x, y in blooms), "#fff1e0"),
        *_trees((-8, -21, 17), (25, -28, 12), (-22, 28, 13), (14, 15, 11)),
    ]


def scenery() -> list[Art]:
    """The kinds of plot that a plain building cell can show."""
    return [_palazzo(), _fountain(), _two_houses(), _garden(), _church()]
