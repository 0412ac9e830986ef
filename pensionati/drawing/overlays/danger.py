"""Where a pawn can be mugged, by whom and from which tile, and what the police cover."""

from pensionati.drawing.overlays.base import Layer, LegendKey, keys_for, tips_from
from pensionati.drawing.overlays.marks import along, outlined, segments, token, towards
from pensionati.drawing.primitives.art import Art, Shape, placed, repeated
from pensionati.drawing.primitives.geometry import Point, box, curve, outline, polygon, star
from pensionati.drawing.primitives.style import GOLD, INK, NAVY, WHITE, paint_of
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_front
from pensionati.paths.threats import guarded, threats, watched
from pensionati.town.cells import cell_pos
from pensionati.words import Text, say

_STRIPES = segments(
    part
    for cut in (0.3, 0.6, 0.9)
    for part in (
        ((-0.45, cut - 0.45), (cut - 0.45, -0.45)),
        ((0.45, 0.45 - cut), (0.45 - cut, 0.45)),
    )[: 1 if cut == 0.9 else 2]
)
_HATCH = [
    Shape(box(-0.47, -0.47, 0.94, 0.94, 0.1), "#e0303024"),
    Shape(_STRIPES, None, "#b3202a8c", 0.035),
]
_SHIELD = [
    Shape(curve("M 0 -.17 L .15 -.12 Q .16 .09 0 .19 Q -.16 .09 -.15 -.12 Z"), NAVY, WHITE, 0.03),
    Shape(star(5, 0.095, 0.04), GOLD),
]
_TIP = polygon([(0.27, 0), (-0.08, -0.2), (-0.08, 0.2)])


def danger_layer(position: Position, colour: str, lang: str) -> Layer:
    found, covered = threats(position, colour), watched(position, colour)
    safe = [square for square in guarded(position, colour) if square not in found]
    rivals = [rival for rival in position.players if any(rival in some for some in found.values())]

    areas = repeated(_HATCH, [cell_pos(square) for square in found])
    if covered:
        areas += _police_area(Shape(outline({*map(cell_pos, covered)}, 0.03, 0.14)))
    labels = repeated(placed(_SHIELD, 0.26, -0.24), [cell_pos(square) for square in safe])
    lines: Art = []
    tips: dict[str, list[Text]] = {}
    for square, muggers in found.items():
        x, y = cell_pos(square)
        tileless = [rival for rival, cell in muggers.items() if cell is None]
        for at, rival in enumerate(tileless):
            labels += token(rival, x + 0.3 - 0.16 * at, y - 0.28, 0.15)
        for rival, cell in muggers.items():
            names = {"rival": rival, "who": colour, "square": square, "cell": cell}
            if cell is None:
                tips.setdefault(square, []).append(Text("layer.danger.by_rule", **names))
                continue
            lines += _threat(rival, cell_pos(cell), (x, y))
            told = Text("layer.danger.by_tile", tile=name_front(position.tile_at(cell)), **names)
            tips.setdefault(square, []).append(told)
            tips.setdefault(cell, []).append(told)
    for square in safe:
        cars = list({covered[cell]: None for cell in position.referee.town.faces[square]})
        tips[square] = [Text("layer.danger.guarded_tip", square=square, cars=cars)]
    for cell, car in covered.items():
        key = "layer.danger.police_tip" if car == cell else "layer.danger.covered_tip"
        tips.setdefault(cell, []).append(Text(key, cell=cell, car=car))
    for square in position.board.sidewalks:
        tips.setdefault(square, [Text("layer.danger.safe_tip", who=colour, square=square)])

    keys = keys_for(lang, (found, _HATCH, Text("layer.danger.risky", who=colour)))
    keys += [
        LegendKey(
            placed(_threat(rival, (-0.48, 0), (0.52, 0)), scale=1.4),
            say("layer.danger.rival", lang, rival=rival),
        )
        for rival in rivals
    ]
    keys += keys_for(
        lang,
        (
            covered,
            _police_area(Shape(box(-0.38, -0.38, 0.76, 0.76, 0.14))),
            Text("layer.danger.covered"),
        ),
        (safe, placed(_SHIELD, scale=1.9), Text("layer.danger.guarded")),
    )
    summary = _summary(colour, position.pawns[colour], found, len(safe))
    if allies := position.allies(colour):
        summary = Text.join([summary, Text("layer.danger.allies", allies=allies)])
    return Layer(summary.render(lang), areas, lines, labels, keys, tips_from(tips, lang))


def _police_area(edge: Shape) -> Art:
    return outlined([Shape(edge.path, None, NAVY, 0.07)], reach=0.03)


def _threat(rival: str, tile: Point, square: Point) -> Art:
    """The rival's token on the kerb, pointing from the tile into the square."""
    tip = along([Shape(_TIP, paint_of(rival), INK, 0.03)], tile, square)
    return [*tip, *token(rival, *towards(tile, square, 0.35), 0.165)]


def _summary(colour: str, here: str, found: dict[str, dict[str, str | None]], safe: int) -> Text:
    key = "layer.danger.summary" if found else "layer.danger.nowhere"
    parts = [Text(key, who=colour, count=len(found))]
    if here in found:
        parts.append(Text("layer.danger.exposed", square=here, rivals=list(found[here])))
    elif found:
        parts.append(Text("layer.danger.unexposed", square=here))
    return Text.join([*parts, *[Text("layer.danger.police", count=safe)] * bool(safe)])
