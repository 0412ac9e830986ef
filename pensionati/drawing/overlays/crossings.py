"""The town as one colour sees it: its crossings, its islands and how far off the home is."""

import networkx as nx

from pensionati.drawing.overlays.base import Layer, keys_for, tips_from
from pensionati.drawing.overlays.marks import (
    along,
    no_entry,
    outlined,
    segments,
    spots,
    tag,
    towards,
)
from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import box, joined, outline, square
from pensionati.drawing.primitives.style import FAINT_INK, INK, WHITE, darker, paint_of
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.state.position import Position
from pensionati.paths.walking import crossings, distances_home, islands, open_crossings, open_steps
from pensionati.town.cells import cell_pos
from pensionati.words import Text

_ZEBRA = [
    Shape(box(-0.56, -0.25, 1.12, 0.5, 0.06), INK, WHITE, 0.03),
    Shape(joined(box(-0.47 + 0.265 * i, -0.19, 0.145, 0.38) for i in range(4)), WHITE),
]
_GATES = segments([((x, -0.3), (x, 0.3)) for x in (-0.47, 0.47)])
_BARRIERS = [
    Shape(square(0.94, 0.12), INK + "73"),
    *outlined([Shape(_GATES, None, "#c81e2b", 0.075)]),
]
_CORNER = (-0.22, -0.25)


def crossings_layer(position: Position, colour: str, lang: str) -> Layer:
    town, here = position.referee.town, position.pawns[colour]
    joins, opened = crossings(town), open_crossings(position, colour)
    groups, distances = islands(position, colour), distances_home(position, colour)
    doors = set(town.graph[here]) if here == town.post else {here}
    if position.referee.forbids_step and here in town.walking:
        doors = {here, *nx.descendants(open_steps(position, colour), here)}
    own = [group for group in groups if not doors.isdisjoint(group)]

    areas: Art = []
    for group in groups:
        inside = set(group)
        bridges = [cell for cell in opened if any(one in inside for one, _ in joins[cell])]
        edge = outline({*map(cell_pos, [*group, *bridges])}, 0.05, 0.2)
        areas.append(_island(Shape(edge), colour, group in own))
    for cell, pairs in joins.items():
        if cell in opened:
            areas += [shape for pair in pairs for shape in along(_ZEBRA, *spots(pair))]
        else:
            areas += along(_BARRIERS, *spots(pairs[0])) if _straight(pairs) else _shade(cell)

    squares = [cell for cell in town.sidewalks if cell in distances]
    # They go with the lines, under the pawns: as labels they would hide the faces.
    numbers = [
        shape for cell in squares for shape in placed(_distance(*distances[cell]), *cell_pos(cell))
    ]
    barred = _barred_steps(position, colour)
    for start, to in barred:
        numbers += no_entry(*towards(cell_pos(start), cell_pos(to), 0.36), 0.1)
    blocked = {bool(distances[cell][0]) for cell in squares}
    sample = Shape(square(0.76, 0.2))
    keys = keys_for(
        lang,
        (opened, placed(_ZEBRA, scale=0.8), Text("layer.crossings.open")),
        (len(opened) < len(joins), placed(_BARRIERS, scale=0.85), Text("layer.crossings.closed")),
        (barred, no_entry(0, 0, 0.2), Text("layer.crossings.barred")),
        (own, [_island(sample, colour, True)], Text("layer.crossings.own_island")),
        (len(groups) > len(own), [_island(sample, colour, False)], Text("layer.crossings.island")),
        (False in blocked, _sample(0, 7), Text("layer.crossings.distance")),
        (True in blocked, _sample(1, 7), Text("layer.crossings.blocked_distance")),
    )

    own_home = position.home(colour)
    home = Text(f"layer.crossings.{'home' if own_home == town.home else 'own_home'}", cell=own_home)
    tips = {it: [Text("layer.crossings.cut_off", cell=it, home=home)] for it in town.sidewalks}
    for cell, (closed, steps) in distances.items():
        key = "layer.crossings.far_blocked" if closed else "layer.crossings.far"
        tips[cell] = [Text(key, cell=cell, steps=steps, closed=closed, home=home)]
    tips.pop(own_home, None)
    for cell in joins:
        refusal = position.referee.why_closed(position, colour, cell)
        key = "layer.crossings.is_open" if cell in opened else "layer.crossings.is_barred"
        tips[cell] = [refusal.text if refusal else Text(key, cell=cell, who=colour)]
    standing = [*tips.get(here, ())] if here in town.walking else []
    for (start, to), why in barred.items():
        tips.setdefault(start, []).append(Text("layer.crossings.barred_tip", to=to, why=why))

    counts = {"open": len(opened), "all": len(joins), "islands": len(groups)}
    summary = Text.join([Text("layer.crossings.summary", who=colour, **counts), *standing])
    return Layer(summary.render(lang), areas, numbers, [], keys, tips_from(tips, lang))


def _barred_steps(position: Position, colour: str) -> dict[tuple[str, str], Text]:
    referee = position.referee
    steps = referee.town.walking.edges if referee.forbids_step else ()
    return {step: why.text for step in steps if (why := referee.why_barred(position, colour, step))}


def _island(edge: Shape, colour: str, own: bool) -> Shape:
    paint = paint_of(colour)
    if own:
        return Shape(edge.path, paint + "47", darker(paint, 0.35), 0.07)
    return Shape(edge.path, None, INK, 0.035, (0.07, 0.09))


def _straight(pairs: list[tuple[str, str]]) -> bool:
    (x1, y1), (x2, y2) = spots(pairs[0])
    return len(pairs) == 1 and (x1 == x2 or y1 == y2)


def _shade(cell: str) -> Art:
    """A closed junction has no kerb to bar."""
    return placed(_BARRIERS[:1], *cell_pos(cell))


def _distance(closed: int, steps: int) -> Art:
    if closed:
        return [Shape(lettering(f"({steps})", -0.38, -0.25, 0.2, anchor=0, bold=False), _FAINT)]
    return placed(tag(str(steps), WHITE, INK, 0.07, 0.2), *_CORNER, 0.92)


_FAINT = darker(FAINT_INK, 0.5)


def _sample(closed: int, steps: int) -> Art:
    return placed(placed(_distance(closed, steps), 0.2, 0.25), scale=1.6)
