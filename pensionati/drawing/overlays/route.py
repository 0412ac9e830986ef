"""The way on foot to a square: the shortest with its ties, the safest, and what blocks it."""

from collections.abc import Sequence

from pensionati.drawing.overlays.base import Layer, keys_for, tips_from
from pensionati.drawing.overlays.marks import SAMPLE, no_entry, outlined, segments, spots, way
from pensionati.drawing.primitives.art import Art, Shape, placed, repeated
from pensionati.drawing.primitives.geometry import Point, disc, line, polygon
from pensionati.drawing.primitives.style import GOLD, INK, WHITE, darker, paint_of
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_front
from pensionati.paths.openings import Opening
from pensionati.paths.routes import Route, check_target, find_route
from pensionati.paths.source import Source, position_of
from pensionati.town.cells import cell_pos
from pensionati.words import Text

_ASIDE = 0.2
"""How far the safest way is drawn from the shortest, since they often run together."""
_MOST_NAMED = 3
"""Of the closed crossings in a summary, and of the police cars for one."""


def route_layer(source: Source, colour: str, target: str | None, lang: str) -> Layer:
    position = position_of(source)
    start, goal = position.pawns[colour], check_target(position, colour, target)
    route = find_route(source, colour, target=goal)
    names = {"who": colour, "start": start, "goal": _name(position, colour, goal)}
    if route is None or not route.steps:
        why = "there" if route else _why_none(position, colour, goal)
        return Layer(Text(f"layer.route.{why}", **names).render(lang))
    safest = None if route.closed else find_route(source, colour, target=goal, prefer="safest")
    if safest and len(safest.risky) >= len(route.risky):
        safest = None

    paint = paint_of(colour)
    # The ties of a blocked way have closed crossings of their own, and would look open.
    ties = [] if route.closed else route.ties
    lines = _ties([spots(step) for step in ties], paint) if ties else []
    if safest:
        lines += _safest([(x + _ASIDE, y + _ASIDE) for x, y in spots(safest.cells)])
    lines += _there_and_on(route, paint)
    labels = [shape for cell in route.closed for shape in no_entry(*cell_pos(cell), 0.25)]
    risky = dict.fromkeys([*route.risky, *(safest.risky if safest else ())])
    labels += repeated(placed(_WARNING, -0.24, 0.22), spots(risky))
    aim = route.via or goal
    areas = [] if aim == position.home(colour) else placed(_GOAL, *cell_pos(aim))
    best = Text("layer.route.least_blocked" if route.closed else "layer.route.shortest")
    keys = keys_for(
        lang,
        (True, way([(-0.3, 0), (0.52, 0)], paint), best),
        (ties, _ties([SAMPLE], paint), Text("layer.route.ties")),
        (safest, _safest(SAMPLE), Text("layer.route.safest")),
        (route.closed, no_entry(0, 0, 0.3), Text("layer.route.closed")),
        (route.risky, placed(_WARNING, scale=1.9), Text("layer.route.risky")),
        (areas, _GOAL, Text("layer.route.via_key" if route.via else "layer.route.goal")),
    )

    tips = {
        cell: [Text("layer.route.step", cell=cell, step=step, steps=route.steps, **names)]
        for step, cell in enumerate(route.cells)
        if step
    }
    tips |= {cell: [_remedy(position, colour, cell, ways)] for cell, ways in route.closed.items()}
    if route.closed:
        parts = [Text("layer.route.blocked", steps=route.steps, closed=len(route.closed), **names)]
        parts += [tips[cell][0] for cell in route.closed][:_MOST_NAMED]
        parts += [Text("layer.route.more")] * (len(route.closed) > _MOST_NAMED)
    else:
        parts = _open_summary(route, safest, names)
    if route.via:
        parts.insert(1, Text("layer.route.via", cell=route.via, steps=route.cells.index(route.via)))
    return Layer(Text.join(parts).render(lang), areas, lines, labels, keys, tips_from(tips, lang))


_GOAL = outlined([Shape(disc(0, 0, radius), None, INK, 0.045) for radius in (0.38, 0.25)])
_WARNING = [
    Shape(polygon([(0, -0.21), (0.21, 0.17), (-0.21, 0.17)]), GOLD, INK, 0.03),
    Shape(lettering("!", 0, 0.035, 0.18), INK),
]


def _there_and_on(route: Route, paint: str) -> Art:
    """The way on from a goal is drawn to one side, since it often retraces the way there."""
    points = spots(route.cells)
    if not route.via:
        return way(points, paint)
    turn = route.cells.index(route.via)
    onward = [(x - _ASIDE, y - _ASIDE) for x, y in points[turn:]]
    return [*way(onward, paint), *way(points[: turn + 1], paint)]


def _ties(steps: Sequence[Sequence[Point]], paint: str) -> Art:
    return outlined([Shape(segments(steps), None, darker(paint, 0.3), 0.05)], reach=0.022)


def _safest(points: Sequence[Point]) -> Art:
    track = line(points)
    return [
        Shape(track, None, WHITE, 0.17),
        Shape(track, None, INK, 0.13),
        Shape(track, None, WHITE, 0.07, (0.001, 0.15)),
    ]


def _name(position: Position, colour: str, cell: str) -> Text:
    if cell == position.board.home:
        return Text("layer.route.home")
    is_home = cell == position.home(colour)
    return Text("layer.route.own_home" if is_home else "layer.route.cell", cell=cell)


def _why_none(position: Position, colour: str, goal: str) -> str:
    if position.pawns[colour] in position.street:
        return "riding"
    if position.board.kind(goal) not in ("sidewalk", "home"):
        return "no_square"
    return "barred" if position.referee.forbids_step or position.referee.homes else "cut_off"


def _open_summary(route: Route, safest: Route | None, names: dict[str, object]) -> list[Text]:
    key = "layer.route.length_tied" if route.ways > 1 else "layer.route.length"
    parts = [Text(key, steps=route.steps, ways=route.ways, **names)]
    if not route.risky:
        return [*parts, Text("layer.route.no_risk")]
    parts.append(Text("layer.route.risk", risky=len(route.risky)))
    if safest is None:
        return [*parts, Text("layer.route.none_safer")]
    return [*parts, Text("layer.route.safer", steps=safest.steps, risky=len(safest.risky))]


def _remedy(position: Position, colour: str, cell: str, ways: list[Opening]) -> Text:
    """What would get the pawn over one closed crossing."""
    referee, options, others = position.referee, [], []
    for kind in dict.fromkeys(opening.kind for opening in ways):
        its = [opening for opening in ways if opening.kind == kind]
        if kind in referee.house_kinds:
            name = referee.actions.get(kind, kind)
            options.append(Text("layer.route.by_house_move", kind=name))
        elif its[0].words in referee.town.lanes:
            options += [_push(position, colour, push) for push in its]
        elif its[0].words:
            others += [other for swap in its for other in swap.words if other != cell]
        else:
            options.append(Text("layer.route.by_light"))
    if others:
        key = "layer.route.by_swap" if len(others) <= _MOST_NAMED else "layer.route.by_swaps"
        options.append(Text(key, cells=list(dict.fromkeys(others))))
    key = "layer.route.remedy" if options else "layer.route.no_remedy"
    return Text(key, cell=cell, options=options)


def _push(position: Position, colour: str, push: Opening) -> Text:
    referee, (end, direction) = position.referee, push.words
    key = "by_push" if not push.fronts else "by_push_of"
    if set(push.fronts) == {referee.fronts[tile] for tile in referee.passable[colour]}:
        key = "by_own_push" if push.fronts else key
    fronts = [name_front(front) for front in push.fronts]
    return Text(f"layer.route.{key}", end=end, direction=direction, who=colour, fronts=fronts)
