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
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.limits import count_sides
from pensionati.lab.measures.measures import wording
from pensionati.lab.people.figures import BESIDE_BOTS
from pensionati.lab.studies.summary import Summary
from pensionati.words import check_lang, say

_LONGEST_LABEL, _LONGEST_MEASURE = 22, 48
_LEFT, _PLOT, _COLUMN, _LEFT_OF_MEASURES = 1.62, 2.0, 4.93, 3.62
_ROW, _TITLE, _TICKS, _LINE = 0.235, 0.42, 0.27, 0.19
"""In inches."""
_LINE_LENGTH = 135

_PEOPLE = "#e0b040"
_WARM = lighter(TERRACOTTA, 0.25)


def plot_summary(summary: Summary, *, lang: str = "en") -> Figure:
    """Wins by seat and bot, length, endings, the arriver, muggings and the use of tiles."""
    check_lang(lang)
    players = len(summary.bots)
    about = textwrap.wrap(plain_label(summary.about(lang)), _LINE_LENGTH, max_lines=8)
    topics = summary.topics
    heights = [max(players, 3), 4, 3, len(topics["measures"]), len(topics["played"])]
    beside = [it for it in BESIDE_BOTS if it in summary.by_people.known]
    panels = [[it for it in beside if summary.figures.unit(it) == u] for u in ("share", "count")]
    heights += [2 * max(map(len, panels))] * bool(beside)
    head = 0.45 + _LINE * len(about)
    height = head + sum(_TITLE + _ROW * rows + _TICKS for rows in heights) + 0.35 + 2 * _LINE
    page = PlotPage(WIDTH, height, head)
    key = "lab.plot.heading" if summary.games == summary.requested else "lab.plot.heading_part"
    page.write(0.15, say(key, lang, n=summary.games, of=summary.requested), SIZE + 4, INK, "bold")
    page.write(0.45, "\n".join(about), SIZE, INK)
    notes = say("lab.plot.note", lang), summary.people.pace.text().render(lang)
    page.write(height - 0.27 - 2 * _LINE, "\n".join(notes), SIZE - 0.5, FAINT_INK)

    lefts: dict[Axes, float] = {}

    def axes(band: int, column: int, left: float = _LEFT) -> Axes:
        top = sum(_TITLE + _ROW * n + _TICKS for n in heights[:band]) + _TITLE
        ax = page.axes(left + column * _COLUMN, top, _PLOT, _ROW * heights[band])
        lefts[ax] = left
        return ax

    def bars(topic: str, band: int, column: int, colour: str = BAR, **scale: float) -> None:
        ax = axes(band, column)
        labels = [_label(summary, topic, what, lang) for what in topics[topic]]
        style_axes(ax, say(f"lab.plot.title.{topic}", lang))
        _plot_estimates(ax, labels, list(topics[topic].values()), colour, lang, scale)
        ax.set_ylim(max(heights[band], len(labels)) - 0.45, -0.55)

    fair = 1 / players
    wins = [it.high for topic in ("seat", "bot") for it in topics[topic].values() if it.games]
    most = max(wins, default=1)
    bars("seat", 0, 0, top=most * 1.03, mark=fair)
    bars("bot", 0, 1, top=most * 1.03, mark=fair)
    _plot_lengths(axes(1, 0), summary, lang)
    bars("ending", 1, 1, top=1)
    bars("arriver", 2, 0, top=1, mark=1 / count_sides(summary.study.rules, players))
    bars("muggings", 2, 1, _WARM)
    _plot_measures(axes(3, 0, _LEFT_OF_MEASURES), summary, lang)
    bars("played", 4, 0, LAWN, top=1)
    bars("pushed", 4, 1, LAWN, top=1)
    for column, measures in enumerate(filter(None, panels)):
        ax = axes(5, column)
        _plot_people(ax, summary, measures, lang)
        ax.set_ylim(heights[5] - 0.45, -0.55)
    for ax, left in lefts.items():
        ax.title.set_x(-(left - 0.2) / _PLOT)
    return page.figure


def summary_png(summary: Summary) -> bytes:
    return figure_png(plot_summary(summary, lang=summary.lang))


def summary_svg(summary: Summary) -> bytes:
    data = io.BytesIO()
    plot_summary(summary, lang=summary.lang).savefig(data, format="svg")
    return data.getvalue()


def _plot_estimates(
    ax: Axes,
    labels: list[str],
    rows: list[Estimate],
    colour: str | list[str],
    lang: str,
    scale: dict[str, float],
) -> None:
    """Bars with whiskers. The scale may have a ``top``, and a ``mark`` to judge them by."""
    unit = rows[0].unit
    known = {y: it for y, it in enumerate(rows) if it.unit == unit and not math.isnan(it.value)}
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

    ends = [0, *(x for it in known.values() for x in it[:3] if not math.isnan(x))]
    ax.set_xlim(1.03 * min(ends), scale.get("top") or 1.03 * max(ends) or 1)
    ax.set_yticks(range(len(rows)), [plain_label(label, _LONGEST_LABEL) for label in labels])
    number_ticks(ax.xaxis, lang, percent=unit == "share")


def _plot_measures(ax: Axes, summary: Summary, lang: str) -> None:
    """Only the shares have bars, since the averages have no scale in common."""
    found = summary.topics["measures"]
    style_axes(ax, say("lab.plot.title.measures", lang))
    _plot_estimates(ax, [""] * len(found), list(found.values()), BAR, lang, {"top": 1})
    labels = (wording("label", str(name)).render(lang) for name in found)
    ax.set_yticks(range(len(found)), [plain_label(label, _LONGEST_MEASURE) for label in labels])
    ax.set_ylim(len(found) - 0.45, -0.55)


def _plot_people(ax: Axes, summary: Summary, measures: list[str], lang: str) -> None:
    """Under the bots' bar for each measure, people's."""
    people, labels, rows = summary.by_people, [], []
    style_axes(ax, say("people.plot.title", lang, n=people.games))
    for measure in measures:
        labels += [say(f"people.plot.{measure.partition(':')[0]}", lang), say("people.row", lang)]
        rows += [summary.estimate(measure), people.estimate(measure)]
    colours = [(BAR, _PEOPLE)[at % 2] for at, it in enumerate(rows) if not math.isnan(it.value)]
    _plot_estimates(ax, labels, rows, colours, lang, {"top": 1} if rows[0].unit == "share" else {})


def _plot_lengths(ax: Axes, summary: Summary, lang: str) -> None:
    style_axes(ax, say("lab.plot.title.length", lang))
    longest, average = max(summary.lengths), summary.topics["length"]["rounds"]
    step = math.ceil(longest / 40)
    bins: Counter[int] = Counter()
    for rounds, games in summary.lengths.items():
        bins[(rounds - 1) // step] += games
    counts = [bins[at] for at in range(max(bins) + 1)]
    ax.stairs(counts, [0.5 + step * at for at in range(len(counts) + 1)], fill=True, color=BAR)
    tallest = max(counts)
    ax.plot([average.low, average.high], [1.12 * tallest] * 2, "|-", color=INK, linewidth=1.2)
    ax.plot([average.value], [1.12 * tallest], "o", color=INK, markersize=3)
    ax.set(xlim=(0, max(longest + step, 1.03 * average.high)), ylim=(0, 1.22 * tallest))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    ax.tick_params(axis="y", labelsize=SIZE - 1, labelcolor=FAINT_INK)
    ax.set_ylabel(say("lab.plot.games", lang), fontsize=SIZE, color=INK)
    minutes = summary.people.pace.phrase(average, len(summary.bots)).render(lang)
    mean = f"{average.phrase(lang)}\n{minutes}"
    said = say("lab.plot.average", lang, mean=mean, low=min(summary.lengths), high=longest)
    ax.text(1.04, 1, said, transform=ax.transAxes, va="top", fontsize=SIZE - 0.5, color=INK)


def _label(summary: Summary, topic: str, what: str | int, lang: str) -> str:
    if topic == "bot":
        copies = summary.bots.count(str(what))
        return say("lab.plot.each_of", lang, bot=what, n=copies) if copies > 1 else str(what)
    if topic in ("played", "pushed"):
        return say("lab.plot.action", lang, action=what)
    return say(f"lab.plot.{topic}.{what}", lang)
