"""A study's summary on one page."""

from __future__ import annotations

import io
import math
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from pensionati.drawing.plots.page import BAR, SIZE, plain_label, style_axes
from pensionati.drawing.primitives.figure import figure_png, new_figure
from pensionati.drawing.primitives.style import (
    FAINT_INK,
    INK,
    LAWN,
    TERRACOTTA,
    lighter,
)
from pensionati.words import check_lang, say

if TYPE_CHECKING:
    from pensionati.lab.intervals import Estimate

_LONGEST_LABEL = 22


class Row(NamedTuple):
    label: str
    estimate: Estimate
    colour: str = BAR


def plot_estimates(
    ax: Axes,
    rows: Sequence[Row],
    *,
    title: str,
    lang: str = "en",
    top: float | None = None,
    mark: float | None = None,
    room: int = 0,
) -> None:
    """Draw estimates of one unit, each with its figures beside it.

    ``top`` ends the scale, ``mark`` is a value to judge them by, and ``room`` is the least
    number of rows to leave space for.
    """
    style_axes(ax, title)
    known = [(y, row) for y, row in enumerate(rows) if not math.isnan(row.estimate.value)]
    places, found = [y for y, _ in known], [row.estimate for _, row in known]
    ax.barh(places, [it.value for it in found], 0.62, color=[row.colour for _, row in known])
    xs = [x for it in found for x in (it.low, it.high, math.nan)]
    ys = [y for y in places for _ in range(3)]
    ax.plot(xs, ys, "|-", color=INK, linewidth=1.2, markersize=6, clip_on=False, in_layout=False)
    if mark is not None:
        ax.axvline(mark, color=FAINT_INK, linewidth=1, linestyle=(0, (3, 2)))
    for y, (_, estimate, _) in enumerate(rows):
        words = estimate.phrase(lang) if estimate.games else say("lab.plot.no_cases", lang)
        at = ax.get_yaxis_transform()
        ax.text(1.04, y, words, transform=at, va="center", fontsize=SIZE - 0.5, color=INK)

    ends = [x for it in found for x in (it.value, it.high) if not math.isnan(x)]
    ax.set_xlim(0, top or 1.03 * max([*ends, mark or 0]) or 1)
    ax.set_ylim(max(room, len(rows)) - 0.45, -0.55)
    ax.set_yticks(range(len(rows)), [plain_label(row.label, _LONGEST_LABEL) for row in rows])
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    scale, sign = (100, "%") if rows[0].estimate.unit == "share" else (1, "")
    point = say("lab.decimal_point", lang)
    written = FuncFormatter(lambda x, _: f"{x * scale:g}{sign}".replace(".", point))
    ax.xaxis.set_major_formatter(written)


if TYPE_CHECKING:
    from pensionati.lab.studies.summary import Summary

# In inches. The page is laid out by hand: a layout engine takes longer than all the drawing, and
# the plots would jump about while a panel's results fill in.
_WIDTH = 10.0
_LEFT, _PLOT, _COLUMN = 1.62, 2.0, 4.93
_ROW, _TITLE, _TICKS, _LINE = 0.235, 0.42, 0.27, 0.19
_LINE_LENGTH = 135

_WARM = lighter(TERRACOTTA, 0.25)


def plot_summary(summary: Summary, *, lang: str = "en") -> Figure:
    """Wins by seat and bot, length, endings, the arriver, muggings and the use of tiles."""
    check_lang(lang)
    players = len(summary.bots)
    about = textwrap.wrap(plain_label(summary.about(lang)), _LINE_LENGTH, max_lines=8)
    heights = [max(players, 3), 4, 3, len(summary["played"])]
    head = 0.45 + _LINE * len(about)
    height = head + sum(_TITLE + _ROW * rows + _TICKS for rows in heights) + 0.35
    figure = new_figure(_WIDTH, height)
    figure.set_layout_engine("none")

    def write(y: float, words: str, size: float, colour: str, weight: str = "normal") -> None:
        x, y = 0.2 / _WIDTH, 1 - y / height
        figure.text(x, y, words, va="top", fontsize=size, color=colour, fontweight=weight)

    key = "lab.plot.heading" if summary.games == summary.requested else "lab.plot.heading_part"
    write(0.15, say(key, lang, n=summary.games, of=summary.requested), SIZE + 4, INK, "bold")
    write(0.45, "\n".join(about), SIZE, INK)
    write(height - 0.27, say("lab.plot.note", lang), SIZE - 0.5, FAINT_INK)

    def axes(band: int, column: int) -> Axes:
        top = head + sum(_TITLE + _ROW * n + _TICKS for n in heights[:band]) + _TITLE
        tall = _ROW * heights[band]
        left = _LEFT + column * _COLUMN
        return figure.add_axes(
            (left / _WIDTH, 1 - (top + tall) / height, _PLOT / _WIDTH, tall / height)
        )

    def bars(topic: str, band: int, column: int, colour: str = BAR, **scale: float) -> None:
        rows = [
            Row(_label(summary, topic, what, lang), estimate, colour)
            for what, estimate in summary[topic].items()
        ]
        title = say(f"lab.plot.title.{topic}", lang)
        top, mark = scale.get("top"), scale.get("mark")
        ax = axes(band, column)
        plot_estimates(ax, rows, title=title, lang=lang, top=top, mark=mark, room=heights[band])

    # Games that nobody wins lower everyone's fair share.
    fair = sum(seat.value for seat in summary["seat"].values()) / players
    most = max(it.high for topic in ("seat", "bot") for it in summary[topic].values())
    bars("seat", 0, 0, top=most * 1.03, mark=fair)
    bars("bot", 0, 1, top=most * 1.03, mark=fair)
    _plot_lengths(axes(1, 0), summary, lang)
    bars("ending", 1, 1, top=1)
    bars("arriver", 2, 0, top=1, mark=1 / players)
    bars("muggings", 2, 1, _WARM)
    bars("played", 3, 0, LAWN, top=1)
    bars("pushed", 3, 1, LAWN, top=1)
    for ax in figure.axes:
        ax.title.set_x(-(_LEFT - 0.2) / _PLOT)
    return figure


def summary_png(summary: Summary) -> bytes:
    return figure_png(plot_summary(summary, lang=summary.lang))


def summary_svg(summary: Summary) -> bytes:
    data = io.BytesIO()
    plot_summary(summary, lang=summary.lang).savefig(data, format="svg")
    return data.getvalue()


def _plot_lengths(ax: Axes, summary: Summary, lang: str) -> None:
    style_axes(ax, say("lab.plot.title.length", lang))
    longest, average = max(summary.lengths), summary["length"]["rounds"]
    step = math.ceil(longest / 40)
    bins: Counter[int] = Counter()
    for rounds, games in summary.lengths.items():
        bins[(rounds - 1) // step] += games
    counts = [bins[at] for at in range(max(bins) + 1)]
    ax.stairs(counts, [0.5 + step * at for at in range(len(counts) + 1)], fill=True, color=BAR)
    tallest = max(counts)
    ax.plot([average.low, average.high], [1.12 * tallest] * 2, "|-", color=INK, linewidth=1.2)
    ax.plot([average.value], [1.12 * tallest], "o", color=INK, markersize=3)
    ax.set(xlim=(0, longest + step), ylim=(0, 1.22 * tallest))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    ax.tick_params(axis="y", labelsize=SIZE - 1, labelcolor=FAINT_INK)
    ax.set_ylabel(say("lab.plot.games", lang), fontsize=SIZE, color=INK)
    said = say(
        "lab.plot.average", lang, mean=average.phrase(lang), low=min(summary.lengths), high=longest
    )
    ax.text(1.04, 1, said, transform=ax.transAxes, va="top", fontsize=SIZE - 0.5, color=INK)


def _label(summary: Summary, topic: str, what: str | int, lang: str) -> str:
    if topic == "bot":
        copies = summary.bots.count(str(what))
        return say("lab.plot.each_of", lang, bot=what, n=copies) if copies > 1 else str(what)
    if topic in ("played", "pushed"):
        return say("lab.plot.action", lang, action=what)
    return say(f"lab.plot.{topic}.{what}", lang)
