"""A sweep: curves with bands for one setting, and heat maps for two."""

import math
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from pensionati.drawing.plots.grid import TONES
from pensionati.drawing.plots.page import (
    HEALTHY,
    SIZE,
    WIDTH,
    number_ticks,
    plain_label,
    style_axes,
    titled_page,
)
from pensionati.drawing.primitives.style import FAINT_INK, INK, KERB, PAPER, WHITE
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.measures import wording
from pensionati.lab.questions.settings import are_numbers, setting_name, value_name
from pensionati.lab.questions.sweeps import Sweep
from pensionati.words import say

_CURVE = TONES["changed"]
_HEAT = LinearSegmentedColormap.from_list("heat", ["#eef2f8", "#8fb0dc"]).with_extremes(bad=PAPER)
_MOST_TICKS = 8
_CELL = 0.62, 0.36
"""The least room for a heat map's figures, in inches."""


def plot_sweep(sweep: Sweep, lang: str) -> Figure:
    first, *second = sweep.axes.values()
    if second:
        # The longer list of values goes down the page, which can grow.
        short, long = sorted((len(first), len(second[0])))
        across = max(1, min(3, int(WIDTH / (_CELL[0] * short + 1.2))))
        tall, gap = _CELL[1] * max(long, 3), 1.2
    else:
        across, tall, gap = 3, 1.5, 0.8
    down, wide = math.ceil(len(sweep.measures) / across), WIDTH / across
    note = say(f"verdict.sweep.{'map' if second else 'curves'}_note", lang)
    page = titled_page(sweep.title(lang), down * (tall + 1.0), note, sweep.footnote(lang))
    for at, measure in enumerate(sweep.measures):
        row, column = divmod(at, across)
        ax = page.axes(column * wide + gap - 0.2, row * (tall + 1.0) + 0.35, wide - gap, tall)
        style_axes(ax, plain_label(wording("label", measure).render(lang), 36))
        ax.title.set_fontsize(SIZE + 0.5)
        ax.tick_params(labelsize=SIZE - 1, labelcolor=INK)
        (_heat_map if second else _curve)(ax, sweep, measure, lang)
    return page.figure


def _labels(sweep: Sweep, name: str, lang: str) -> list[str]:
    names = (plain_label(value_name(name, x).render(lang), 26) for x in sweep.axes[name])
    return [textwrap.fill(words, 13) for words in names]


def _axis_name(name: str, lang: str) -> str:
    return plain_label(setting_name(name).render(lang), 40)


def _curve(ax: Axes, sweep: Sweep, measure: str, lang: str) -> None:
    ((name, values),) = sweep.axes.items()
    xs = values if are_numbers(values) else list(range(len(values)))
    found = [sweep[x][measure][:3] if (x,) in sweep.estimates else [math.nan] * 3 for x in values]
    middle, low, high = np.array(found).T
    limits = sweep.limits(measure) or (None, None)
    top = 1.1 * max([x for x in (*middle, *high, *limits) if x and 0 < x < math.inf] or [1])
    if limits != (None, None):
        ax.axhspan(limits[0] or 0, limits[1] or top, color=HEALTHY, alpha=0.7, linewidth=0)
    if are_numbers(values):
        ax.fill_between(xs, low, high, color=_CURVE, alpha=0.18, linewidth=0)
        ax.plot(xs, middle, color=_CURVE, linewidth=1.5)
    ax.vlines(xs, low, high, color=_CURVE, linewidth=1, alpha=0.6)
    ax.plot(xs, middle, "o", color=_CURVE, markersize=4, clip_on=False)
    refused = [x for x, value in zip(xs, values, strict=True) if (value,) in sweep.refused]
    ax.plot(refused, [top / 15] * len(refused), "x", color=TONES["problem"], markeredgewidth=2)
    margin = (xs[-1] - xs[0]) * (0.05 if are_numbers(values) else 0.25)
    count = any(
        it[measure].unit != "share" and it[measure].games for it in sweep.estimates.values()
    )
    bottom = 1.1 * min([0, *(x for x in (*middle, *low) if math.isfinite(x))])
    ax.set(xlim=(xs[0] - margin, xs[-1] + margin), ylim=(bottom, top if count else min(top, 1)))
    step = math.ceil(len(xs) / _MOST_TICKS)
    ax.set_xticks(xs[::step], _labels(sweep, name, lang)[::step])
    ax.set_xlabel(_axis_name(name, lang), fontsize=SIZE - 1, color=FAINT_INK, labelpad=2)
    number_ticks(ax.yaxis, lang, percent=not count)
    ax.grid(axis="y", color=KERB, linewidth=0.4)


def _heat_map(ax: Axes, sweep: Sweep, measure: str, lang: str) -> None:
    axes = sweep.axes
    down, across = sorted(axes, key=lambda name: -len(axes[name]))
    shades = np.full((len(axes[down]), len(axes[across])), math.nan)
    for row, column in np.ndindex(shades.shape):
        setting = {down: axes[down][row], across: axes[across][column]}
        key = tuple(setting[name] for name in axes)
        words = say("verdict.sweep.no_deal", lang).replace(" ", "\n") * (key in sweep.refused)
        colour = TONES["problem"]
        if key in sweep.estimates:
            found, limits = sweep.estimates[key][measure], sweep.limits(measure)
            fine = limits and Finding(measure, found, limits, sweep.samples[key]).verdict == "fine"
            words, colour = "✓ " * bool(fine) + found.phrase(lang).replace(" ", "\n"), INK
            shades[row, column] = found.value
        ax.text(column + 0.5, row + 0.5, words, ha="center", va="center", fontsize=7, color=colour)
    least, most = min(0, np.nan_to_num(shades).min()), np.nan_to_num(shades).max() or 1
    ax.pcolormesh(
        np.ma.masked_invalid(shades),
        cmap=_HEAT,
        vmin=least,
        vmax=most,
        edgecolors=WHITE,
        linewidth=1,
    )
    ax.invert_yaxis()
    ax.set_xticks(np.arange(shades.shape[1]) + 0.5, _labels(sweep, across, lang))
    ax.set_yticks(np.arange(shades.shape[0]) + 0.5, _labels(sweep, down, lang))
    ax.set_xlabel(_axis_name(across, lang), fontsize=SIZE - 1, color=FAINT_INK, labelpad=2)
    ax.set_ylabel(_axis_name(down, lang), fontsize=SIZE - 1, color=FAINT_INK, labelpad=2)
