"""A study's summary on one page."""

import io
import math
import textwrap
from collections import Counter

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pensionati.drawing.plots.page import (
    BAR,
    SIZE,
    WIDTH,
    PlotPage,
    number_ticks,
    plain_label,
    style_axes,
)
from pensionati.drawing.primitives.figure import figure_png
from pensionati.drawing.primitives.style import FAINT_INK, INK, LAWN, TERRACOTTA, lighter
from pensionati.lab.studies.summary import Summary
from pensionati.words import check_lang, say

_LONGEST_LABEL = 22
_LEFT, _PLOT, _COLUMN = 1.62, 2.0, 4.93
_ROW, _TITLE, _TICKS, _LINE = 0.235, 0.42, 0.27, 0.19
"""In inches."""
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
    page = PlotPage(WIDTH, height, head)
    key = "lab.plot.heading" if summary.games == summary.requested else "lab.plot.heading_part"
    page.write(0.15, say(key, lang, n=summary.games, of=summary.requested), SIZE + 4, INK, "bold")
    page.write(0.45, "\n".join(about), SIZE, INK)
    page.write(height - 0.27, say("lab.plot.note", lang), SIZE - 0.5, FAINT_INK)

    def axes(band: int, column: int) -> Axes:
        top = sum(_TITLE + _ROW * n + _TICKS for n in heights[:band]) + _TITLE
        return page.axes(_LEFT + column * _COLUMN, top, _PLOT, _ROW * heights[band])

    def bars(topic: str, band: int, column: int, colour: str = BAR, **scale: float) -> None:
        ax = axes(band, column)
        _plot_estimates(ax, summary, topic, colour, lang, scale)
        ax.set_ylim(max(heights[band], len(summary[topic])) - 0.45, -0.55)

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
    for ax in page.figure.axes:
        ax.title.set_x(-(_LEFT - 0.2) / _PLOT)
    return page.figure


def summary_png(summary: Summary) -> bytes:
    return figure_png(plot_summary(summary, lang=summary.lang))


def summary_svg(summary: Summary) -> bytes:
    data = io.BytesIO()
    plot_summary(summary, lang=summary.lang).savefig(data, format="svg")
    return data.getvalue()


def _plot_estimates(
    ax: Axes, summary: Summary, topic: str, colour: str, lang: str, scale: dict[str, float]
) -> None:
    """Bars with whiskers. The scale may have a ``top``, and a ``mark`` to judge them by."""
    style_axes(ax, say(f"lab.plot.title.{topic}", lang))
    rows = list(summary[topic].values())
    known = {y: row for y, row in enumerate(rows) if not math.isnan(row.value)}
    ax.barh(list(known), [it.value for it in known.values()], 0.62, color=colour)
    xs = [x for it in known.values() for x in (it.low, it.high, math.nan)]
    ys = [y for y in known for _ in range(3)]
    ax.plot(xs, ys, "|-", color=INK, linewidth=1.2, markersize=6, clip_on=False, in_layout=False)
    if "mark" in scale:
        ax.axvline(scale["mark"], color=FAINT_INK, linewidth=1, linestyle=(0, (3, 2)))
    for y, estimate in enumerate(rows):
        words = estimate.phrase(lang) if estimate.games else say("lab.plot.no_cases", lang)
        at = ax.get_yaxis_transform()
        ax.text(1.04, y, words, transform=at, va="center", fontsize=SIZE - 0.5, color=INK)

    ends = [x for it in known.values() for x in (it.value, it.high) if not math.isnan(x)]
    ax.set_xlim(0, scale.get("top") or 1.03 * max(ends, default=0) or 1)
    labels = (_label(summary, topic, what, lang) for what in summary[topic])
    ax.set_yticks(range(len(rows)), [plain_label(label, _LONGEST_LABEL) for label in labels])
    number_ticks(ax.xaxis, lang, percent=rows[0].unit == "share")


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
