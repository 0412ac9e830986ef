"""Trails: each pawn on a track of its own, with a line for each way of travelling."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from pensionati.drawing.overlays.base import Layer, LegendKey, keys_for, tips_from
from pensionati.drawing.overlays.marks import (
    SAMPLE,
    arrowhead,
    segments,
    spots,
    tag,
    token,
    towards,
)
from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import Point, joined, star
from pensionati.drawing.primitives.style import FAINT_INK, INK, WHITE, darker, paint_of
from pensionati.engine.moves.ride import Alight
from pensionati.engine.state.tiles import COLOURS
from pensionati.paths.journeys import Leg, Mugging, muggings, trails
from pensionati.paths.source import Source, position_of
from pensionati.town.cells import cell_pos
from pensionati.words import Text, say

_WIDTH = 0.085
_MANNERS = ("walk", "light", "taxi", "bus", "carried")
_OTHER_DASHES = (
    (0.22, 0.15, 0.001, 0.15),
    (0.45, 0.2),
    (0.001, 0.15, 0.001, 0.15, 0.001, 0.4),
    (0.14, 0.16, 0.14, 0.4),
)
"""For the house rules' ways of travelling, in the order in which a game first has them."""


def trails_layer(source: Source, lang: str, only: str | None = None) -> Layer:
    """Every pawn's trail, or only one's."""
    whole = trails(source)
    found, others = (
        {c: legs for c, legs in whole.items() if only in (None, c)},
        other_manners(whole),
    )
    attacks = [attack for attack in muggings(source) if attack.victim in found]
    shifts = tracks(found)
    lines = [shape for c, legs in found.items() for shape in trail_art(c, legs, shifts[c], others)]
    stops = {c: {leg.cells[-1]: None for leg in legs} for c, legs in found.items()}
    for colour, cells in stops.items():
        lines += stops_art(colour, cells, shifts[colour])

    manners = {_manner(leg): None for legs in found.values() for leg in legs}
    keys = [
        LegendKey(token(colour, 0, 0, 0.26), say("layer.trails.stop", lang, who=colour))
        for colour in shifts
        if found[colour]
    ]
    for manner in sorted(manners, key=lambda m: (*_MANNERS, m).index(m)):
        how = position_of(source).referee.actions.get(manner, manner)
        label = Text(f"layer.trails.{manner if manner in _MANNERS else 'other'}", how=how)
        keys.append(
            LegendKey(
                placed(_line([SAMPLE], manner, FAINT_INK, others), scale=1.15), label.render(lang)
            )
        )
    robbed = {attack.parried is False for attack in attacks}
    keys += keys_for(
        lang,
        (True in robbed, placed(_burst(True), scale=1.5), Text("layer.trails.robbed")),
        (False in robbed, placed(_burst(False), scale=1.5), Text("layer.trails.parried")),
    )
    summary, tips = _summary(found, attacks).render(lang), tips_from(_tips(found, attacks), lang)
    return Layer(summary, [], lines, muggings_art(attacks), keys, tips)


def tracks(colours: Iterable[str]) -> dict[str, float]:
    """How far from the middle of the cells each colour's track runs."""
    ordered = sorted(colours, key=COLOURS.index)
    gap = min(0.19, 0.7 / max(len(ordered) - 1, 1))
    return {colour: gap * (at - (len(ordered) - 1) / 2) for at, colour in enumerate(ordered)}


def other_manners(found: Mapping[str, list[Leg]]) -> list[str]:
    """The house rules' ways of travelling in a game's trails, each of which has its own line."""
    in_order = sorted((leg for legs in found.values() for leg in legs), key=lambda leg: leg.entry)
    return [manner for manner in dict.fromkeys(map(_manner, in_order)) if manner not in _MANNERS]


def trail_art(colour: str, legs: Sequence[Leg], shift: float, others: Sequence[str] = ()) -> Art:
    ways: dict[str, list[list[Point]]] = {}
    heads = []
    for leg in legs:
        points = _on_track(spots(leg.cells), shift)
        ways.setdefault(_manner(leg), []).append(points)
        heads.append(arrowhead(points[-2], towards(points[-1], points[-2], 0.12), INK, 0.2).path)
    paint = paint_of(colour)
    # Wide lines first, so that a walk along the same stretch still shows.
    order = sorted(ways, key=lambda manner: manner not in ("bus", "taxi"))
    art = [shape for manner in order for shape in _line(ways[manner], manner, paint, others)]
    return [*art, Shape(joined(heads), paint, INK, 0.02)] if heads else art


def stops_art(colour: str, cells: Iterable[str], shift: float) -> Art:
    return [shape for x, y in spots(cells) for shape in token(colour, x + shift, y + shift, 0.115)]


def muggings_art(attacks: Sequence[Mugging]) -> Art:
    """A burst on each square, in a corner where no pawn's stop is marked."""
    art: Art = []
    counts = Counter((attack.square, attack.parried is False) for attack in attacks)
    for (square, robbed), count in counts.items():
        (column, row), aside = cell_pos(square), 0.27 if robbed else -0.27
        x, y = column + aside, row - aside
        art += placed(_burst(robbed), x, y)
        if count > 1:
            ink = WHITE if robbed else INK
            art += placed(tag(str(count), ink, ink)[1:], x, y, 0.9)
    return art


def _burst(robbed: bool) -> Art:
    fill, edge = ("#8f1420", WHITE) if robbed else (WHITE, INK)
    return [Shape(star(9, 0.28, 0.17), fill, edge, 0.03)]


def _manner(leg: Leg) -> str:
    return "walk" if leg.how == Alight.name else leg.how


def _on_track(points: list[Point], shift: float) -> list[Point]:
    """The points moved down and to the right. A step that way bends, or all tracks would meet."""
    moved = [(x + shift, y + shift) for x, y in points]
    track = moved[:1]
    for (x1, y1), (x2, y2) in pairwise(moved):
        if round(x2 - x1) == round(y2 - y1):
            track.append(((x1 + x2) / 2 + shift * 0.7, (y1 + y2) / 2 - shift * 0.7))
        track.append((x2, y2))
    return track


def _line(ways: Sequence[Sequence[Point]], manner: str, paint: str, others: Sequence[str]) -> Art:
    track, dark = segments(ways), darker(paint, 0.65)

    def stroke(ink: str, width: float, *dashes: float) -> Shape:
        return Shape(track, None, ink, width, dashes)

    if manner == "walk":
        return [stroke(dark, _WIDTH + 0.035), stroke(paint, _WIDTH)]
    if manner == "light":
        return [
            stroke(WHITE, 0.16),
            stroke(dark, 0.135, 0.001, 0.17),
            stroke(paint, 0.1, 0.001, 0.17),
        ]
    if manner == "taxi":
        return [stroke(WHITE, 0.19), stroke(paint, 0.145), stroke(INK, 0.06, 0.1, 0.17)]
    if manner == "bus":
        return [stroke(dark, 0.2), stroke(paint, 0.165), stroke(WHITE, 0.06)]
    if manner == "carried":
        return [stroke(WHITE, 0.085, 0.08, 0.15), stroke(paint, 0.045, 0.08, 0.15)]
    ground, dashes = divmod(others.index(manner) if manner in others else 0, len(_OTHER_DASHES))
    return [
        stroke(INK if ground % 2 else WHITE, 0.14),
        stroke(paint, _WIDTH, *_OTHER_DASHES[dashes]),
    ]


def _summary(found: Mapping[str, list[Leg]], attacks: Sequence[Mugging]) -> Text:
    moves = {c: sum(leg.how != "carried" for leg in legs) for c, legs in found.items()}
    if not any(found.values()):
        return Text("layer.trails.none")
    each = [Text("layer.trails.count", who=colour, count=count) for colour, count in moves.items()]
    robbed = sum(attack.parried is False for attack in attacks)
    key = "layer.trails.muggings" if attacks else "layer.trails.no_muggings"
    parts = [Text("layer.trails.summary", each=each), Text(key, tried=len(attacks), robbed=robbed)]
    return Text.join(parts)


def _tips(found: Mapping[str, list[Leg]], attacks: Sequence[Mugging]) -> dict[str, list[Text]]:
    visitors: dict[str, Counter[str]] = {}
    for colour, legs in found.items():
        for cell in (cell for leg in legs for cell in leg.cells[1:]):
            visitors.setdefault(cell, Counter())[colour] += 1
    tips = {}
    for cell, counts in visitors.items():
        each = [Text("layer.trails.count", who=who, count=count) for who, count in counts.items()]
        tips[cell] = [Text("layer.trails.visits", cell=cell, each=each)]
    for attack in attacks:
        outcome = {True: "parried", False: "robbed", None: "pending"}[attack.parried]
        told = Text(f"layer.trails.{outcome}_tip", **attack._asdict())
        tips.setdefault(attack.square, []).append(told)
    return tips
