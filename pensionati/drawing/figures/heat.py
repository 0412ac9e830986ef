"""Heat maps and flow maps of many games: side by side on one scale, or as their difference."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, Normalize, PowerNorm, to_hex
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter

from pensionati.drawing.board.marks import paint_marks
from pensionati.drawing.board.town import arrow_spot, paint_town
from pensionati.drawing.figures.layout import grid, set_title
from pensionati.drawing.overlays.marks import outlined, signs, tag
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, placed
from pensionati.drawing.primitives.geometry import moved, polygon, square
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.paths.tallies import MEASURES, Heat, heat
from pensionati.town.cells import cell_pos
from pensionati.words import InputError, Text, check_lang, say

Games = Game | Iterable[Game] | Heat

SHADES = ListedColormap(colormaps["magma_r"](np.linspace(0.03, 0.95, 256)))
"""Darker all the way up, so that it reads in grey."""
_LESS_TO_MORE = LinearSegmentedColormap.from_list(
    "less to more",
    [(0, "#0b3d91"), (0.4, "#5b9bd5"), (0.5, "#d8d4cc"), (0.6, "#f0793c"), (1, "#a50f15")],
)
_SURE = 3
"""Standard errors. A map has hundreds of places, so two would mark a dozen by chance."""
_ROUND_NUMBERS = [step * 10.0**power for power in range(-3, 5) for step in (1, 2, 5)]


def draw_heat(
    games: Games | Mapping[str, Games],
    *measures: str,
    difference: bool = False,
    ax: Axes | Iterable[Axes] | None = None,
    lang: str = "en",
) -> Figure:
    """Draw where things happened in some games, in times per game.

    All the maps share one scale. It is a square root, so that one busy square does not wash out
    the rest.

    Args:
        games: A study or any other games, a result of ``heat``, or a dict of those by name.
        *measures: Any of ``visits`` (the default), ``waiting``, ``crossings``, ``muggings``,
            ``pushes``, and ``flow`` for the ways that the pawns took, as arrows. There is a map for
            each measure and name.
        difference: For a dict of two, draw the second less the first. A difference that may be
            chance, being under three standard errors, is pale.
        ax: Matplotlib axes, one for each map.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Rules, play_game
    >>> figure = draw_heat(play_game(Rules(), ["racer", "racer"], 0), "visits", "pushes")
    """
    check_lang(lang)
    chosen = [one_of(measure, MEASURES, "measures") for measure in measures or ["visits"]]
    groups = games if isinstance(games, Mapping) else {"": games}
    totals = {name: its if isinstance(its, Heat) else heat(its) for name, its in groups.items()}
    maps = [_plain(measure, name, its) for measure in chosen for name, its in totals.items()]
    if difference:
        maps = [_difference(measure, totals) for measure in chosen]
    figure, axes = grid(ax, [one.totals.board for one in maps], spare=(1.0, 0.1))
    most = max(max(map(abs, one.rates.values()), default=0) for one in maps) or 1
    scale = ScalarMappable(PowerNorm(0.5, 0, most), SHADES)
    ticks = _ticks(most)
    if difference:
        scale, ticks = ScalarMappable(Normalize(-most, most), _LESS_TO_MORE), [-most, 0, most]
    for its_axes, one in zip(axes, maps, strict=True):
        board = one.totals.board
        paint_town(its_axes, board, lang, faint=True)
        add_art(its_axes, _art(one, scale, most, lang), style.OVERLAY_LAYER)
        paint_marks(its_axes, board, one.totals.marks, lang, () if one.is_flow else one.rates)
        set_title(its_axes, one.title.render(lang))
    bar = figure.colorbar(scale, ax=axes, shrink=0.8, aspect=28, pad=0.02, ticks=ticks)
    bar.formatter = FuncFormatter(lambda value, _: _number(f"{float(f'{value:.3g}'):g}", lang))
    bar.set_label(say(f"layer.heat.{'change' if difference else 'scale'}", lang), color=style.INK)
    return figure


class _Map(NamedTuple):
    measure: str
    title: Text
    totals: Heat
    rates: dict[Any, float]
    unsure: Collection[object] | None = None
    """In a map of differences, the places where chance may be the cause."""

    @property
    def is_flow(self) -> bool:
        return self.measure == "flow"


def _plain(measure: str, name: str, totals: Heat) -> _Map:
    title = Text("layer.heat.title", what=Text(f"layer.heat.{measure}"), games=totals.games)
    named = Text("layer.heat.named", name=name, title=title) if name else title
    return _Map(measure, named, totals, totals.rates(measure))


def _difference(measure: str, totals: Mapping[str, Heat]) -> _Map:
    if len(totals) != 2:
        raise InputError(Text("paths.difference_of_two", n=len(totals)))
    (old_name, old), (new_name, new) = totals.items()
    if old.board.rows != new.board.rows:
        raise InputError(Text("paths.difference_of_towns"))
    before, after = old.rates(measure), new.rates(measure)
    changes = {at: after.get(at, 0) - before.get(at, 0) for at in before | after}
    changes = {at: change for at, change in changes.items() if change}
    errors = {at: math.hypot(old.error(measure, at), new.error(measure, at)) for at in changes}
    unsure = {at for at, change in changes.items() if abs(change) < _SURE * errors[at]}
    what = Text("layer.heat.two", what=Text(f"layer.heat.{measure}"), old=old.games, new=new.games)
    name = Text("layer.heat.against", old=old_name, new=new_name)
    return _Map(measure, Text("layer.heat.named", name=name, title=what), new, changes, unsure)


def _art(shown: _Map, scale: ScalarMappable, most: float, lang: str) -> Art:
    totals, board, art = shown.totals, shown.totals.board, []
    for at, rate in sorted(shown.rates.items(), key=lambda pair: abs(pair[1])):
        sure = at not in (shown.unsure or ())
        shade = to_hex(tuple(scale.to_rgba(np.array([rate]))[0])) + ("" if sure else "50")
        edge = style.FAINT_INK if sure else None
        if shown.is_flow:
            art.append(Shape(_step(at[0], at[1], abs(rate) / most), shade, edge, 0.012))
        else:
            art.append(Shape(moved(square(0.94, 0.12), *cell_pos(at)), shade, edge, 0.015))
    if not art:
        x, y = (board.width - 1) / 2, (board.height - 1) / 2
        said = say(f"layer.heat.{'nothing' if shown.unsure is None else 'alike'}", lang)
        nothing = lettering(said, x, y, 0.4, fit=board.width)
        return outlined([Shape(nothing, style.INK)], style.PAPER, 0.12)
    if shown.measure == "pushes" and shown.unsure is None:
        for cell, direction in board.lanes:
            pushes = _number(f"{totals.lanes[cell, direction] / totals.games:.1f}", lang)
            art += placed(tag(pushes, style.WHITE, style.INK, 0.05), *cell_pos(cell), 1.3)
            art += placed(
                push_arrow(direction, style.INK), *arrow_spot(board, cell, direction), 0.008
            )
    return art + signs(board, lang)


def _step(one: str, to: str, share: float) -> Path:
    """Half an arrow that keeps to the right, so that the way back can lie beside it."""
    (x, y), length = cell_pos(one), math.dist(cell_pos(one), cell_pos(to))
    dx, dy = (cell_pos(to)[0] - x) / length, (cell_pos(to)[1] - y) / length
    width, tip = 0.025 + 0.27 * share**0.75, length - 0.04
    neck = tip - 0.16 - width
    outline = [(0.06, 0), (tip, 0), (neck, width * 1.5 + 0.04), (neck, width), (0.06, width)]
    return polygon([(x + dx * on - dy * out, y + dy * on + dx * out) for on, out in outline])


def _ticks(most: float) -> list[float]:
    return [0, *[tick for tick in _ROUND_NUMBERS if most / 60 <= tick <= most * 0.88], most]


def _number(text: str, lang: str) -> str:
    return text.replace(".", say("layer.heat.point", lang)).replace("-", "−")
