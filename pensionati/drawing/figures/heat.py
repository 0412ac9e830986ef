"""Heat maps of many games, side by side on one scale."""

from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, PowerNorm, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from pensionati.drawing.board.marks import paint_marks
from pensionati.drawing.board.town import arrow_spot, paint_town
from pensionati.drawing.figures.layout import grid, set_title
from pensionati.drawing.overlays.marks import outlined, signs, tag
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, placed
from pensionati.drawing.primitives.geometry import moved, square
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.paths.tallies import MEASURES, Heat, heat
from pensionati.town.cells import cell_pos
from pensionati.words import Text, check_lang, say

Games = Game | Iterable[Game] | Heat

SHADES = ListedColormap(colormaps["magma_r"](np.linspace(0.03, 0.95, 256)))
"""Darker all the way up, so that it reads in grey."""
_ROUND_NUMBERS = [step * 10.0**power for power in range(-3, 5) for step in (1, 2, 5)]


def draw_heat(
    games: Games | Mapping[str, Games],
    *measures: str,
    ax: Axes | Iterable[Axes] | None = None,
    lang: str = "en",
) -> Figure:
    """Draw where things happened in some games, in times per game.

    All the maps share one scale. It is a square root, so that one busy square does not wash out
    the rest.

    Args:
        games: A study or any other games, a result of ``heat``, or a dict of those by name.
        *measures: Any of ``visits`` (the default), ``waiting``, ``crossings``, ``muggings`` and
            ``pushes``. There is a map for each measure and name.
        ax: Matplotlib axes, one for each map.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Rules, play_game
    >>> figure = draw_heat(play_game(Rules(), ["racer", "racer"], 0), "visits", "pushes")
    """
    check_lang(lang)
    chosen = [one_of(measure, MEASURES, "measures") for measure in measures or ["visits"]]
    groups = games if isinstance(games, Mapping) else {"": games}
    totals = {name: its if isinstance(its, Heat) else heat(its) for name, its in groups.items()}
    maps = [(measure, name, its) for measure in chosen for name, its in totals.items()]
    figure, axes = grid(ax, [its.board for *_, its in maps], spare=(1.0, 0.1))
    most = max(max(getattr(its, m).values(), default=0) / its.games for m, _, its in maps)
    scale = ScalarMappable(PowerNorm(0.5, 0, most or 1), SHADES)
    for one, (measure, name, its) in zip(axes, maps, strict=True):
        paint_town(one, its.board, lang, faint=True)
        add_art(one, _cells(its, measure, scale, lang), style.OVERLAY_LAYER)
        paint_marks(one, its.board, its.marks, lang, getattr(its, measure))
        title = Text("layer.heat.title", what=Text(f"layer.heat.{measure}"), games=its.games)
        set_title(
            one, (Text("layer.heat.named", name=name, title=title) if name else title).render(lang)
        )
    bar = figure.colorbar(scale, ax=axes, shrink=0.8, aspect=28, pad=0.02, ticks=_ticks(most or 1))
    bar.formatter = FuncFormatter(lambda value, _: _number(f"{float(f'{value:.3g}'):g}", lang))
    bar.set_label(say("layer.heat.scale", lang), color=style.INK)
    return figure


def _cells(totals: Heat, measure: str, scale: ScalarMappable, lang: str) -> Art:
    board, art = totals.board, []
    for cell, count in getattr(totals, measure).items():
        shade = to_hex(tuple(scale.to_rgba(np.array([count / totals.games]))[0]))
        art.append(Shape(moved(square(0.94, 0.12), *cell_pos(cell)), shade, style.FAINT_INK, 0.015))
    if not art:
        x, y = (board.width - 1) / 2, (board.height - 1) / 2
        nothing = lettering(say("layer.heat.nothing", lang), x, y, 0.4, fit=board.width)
        return outlined([Shape(nothing, style.INK)], style.PAPER, 0.12)
    if measure == "pushes":
        for cell, direction in board.lanes:
            rate = _number(f"{totals.lanes[cell, direction] / totals.games:.1f}", lang)
            art += placed(tag(rate, style.WHITE, style.INK, 0.05), *cell_pos(cell), 1.3)
            art += placed(
                push_arrow(direction, style.INK), *arrow_spot(board, cell, direction), 0.008
            )
    return art + signs(board, lang)


def _ticks(most: float) -> list[float]:
    return [0, *[tick for tick in _ROUND_NUMBERS if most / 60 <= tick <= most * 0.88], most]


def _number(text: str, lang: str) -> str:
    return text.replace(".", say("layer.heat.point", lang))
