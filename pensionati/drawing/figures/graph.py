"""The town's graph, each kind of edge in its own colour and dash."""

from collections.abc import Iterable
from math import dist
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from pensionati.drawing.board.town import extent, paint_town
from pensionati.drawing.overlays.marks import bow
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, repeated
from pensionati.drawing.primitives.figure import given_or_new
from pensionati.drawing.primitives.geometry import disc, square
from pensionati.drawing.primitives.svg import frame
from pensionati.engine.checks import one_of
from pensionati.engine.rules.rules import Rules
from pensionati.town.cells import cell_pos
from pensionati.town.graph import EDGE_KINDS
from pensionati.words import InputError, Text, check_lang, quote, say

_PENS: dict[str, dict[str, Any]] = {
    "step": {"color": "#1f6fb5", "linewidth": 2.0, "linestyle": "solid"},
    "door": {"color": "#b8338a", "linewidth": 4.0, "linestyle": "solid"},
    "crossing": {"color": "#d8500b", "linewidth": 2.2, "linestyle": (0, (2.6, 1.2))},
    "street": {"color": style.INK, "linewidth": 2.4, "linestyle": (0, (4, 1, 1, 1))},
    "faces": {"color": "#0b7d5a", "linewidth": 1.8, "linestyle": (0, (1, 1.1))},
}
_NODES = {
    "sidewalk": Shape(disc(0, 0, 0.11), style.WHITE, style.INK, 0.03),
    "street": Shape(square(0.2), style.INK),
    "post": Shape(disc(0, 0, 0.15), style.GOLD, style.INK, 0.03),
    "home": Shape(disc(0, 0, 0.15), style.GOLD, style.INK, 0.03),
}
_LEGEND_INCHES = 2.0


def draw_graph(
    rules: Rules, ax: Axes | None = None, *, kinds: Iterable[str] | None = None, lang: str = "en"
) -> Axes:
    """Draw ``rules.graph`` over a faint town, with a legend that counts the edges.

    Args:
        rules: The variant whose town is drawn.
        ax: Matplotlib axes to draw on, in place of a new figure. Each node lies at its ``pos``.
        kinds: Some of ``step``, ``door``, ``crossing``, ``street`` and ``faces``. By default all.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Rules
    >>> ax = draw_graph(Rules(), kinds=["step", "crossing"])
    """
    check_lang(lang)
    if not isinstance(rules, Rules):
        raise InputError(Text("drawing.not_rules", value=quote(rules)))
    chosen = _chosen(kinds)
    area = extent(rules.board)
    cell = min(0.42, 8 / max(area[2:]))
    ax = given_or_new(ax, area[2] * cell + _LEGEND_INCHES, max(area[3] * cell, 1.8))
    frame(ax, area)
    paint_town(ax, rules.board, lang, faint=True)
    lines = [_paint_edges(ax, rules, kind, lang) for kind in chosen]
    add_art(ax, _nodes(rules), style.OVERLAY_LAYER - 0.1)
    if lines:
        ax.legend(
            handles=lines,
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            frameon=False,
            handlelength=2.8,
            labelspacing=0.8,
            labelcolor=style.INK,
        )
    return ax


def _chosen(kinds: Iterable[str] | None) -> list[str]:
    if kinds is None:
        return list(EDGE_KINDS)
    several = isinstance(kinds, Iterable) and not isinstance(kinds, str)
    named = {one_of(kind, EDGE_KINDS, "kinds") for kind in (kinds if several else [kinds])}
    return [kind for kind in EDGE_KINDS if kind in named]


def _paint_edges(ax: Axes, rules: Rules, kind: str, lang: str) -> LineCollection:
    ends = [
        sorted([cell_pos(one), cell_pos(two)])
        for one, two, edge in rules.graph.edges(data=True)
        if edge["kind"] == kind
    ]
    # A straight crossing would hide the street's node, and the two edges that face it.
    segments = [bow(one, two, 0.3) if dist(one, two) == 2 else [one, two] for one, two in ends]
    label = say(f"drawing.edge.{kind}", lang, count=len(ends))
    lines = LineCollection(segments, label=label, zorder=style.TILE_LAYER, **_PENS[kind])
    ax.add_collection(lines, autolim=False)
    return lines


def _nodes(rules: Rules) -> Art:
    nodes = rules.graph.nodes.values()
    return [
        shape
        for kind, mark in _NODES.items()
        for shape in repeated([mark], [node["pos"] for node in nodes if node["kind"] == kind])
    ]
