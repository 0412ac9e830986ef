"""The variants that a search tried, the nearest to its targets first."""

import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from pensionati.drawing.plots.page import (
    BAR,
    MARGIN,
    SIZE,
    WIDTH,
    plain_label,
    style_axes,
    titled_page,
)
from pensionati.drawing.primitives.style import FAINT_INK, INK, KERB, LAWN, darker
from pensionati.lab.search.shortlist import Trial
from pensionati.words import say

_STATUS_COLOURS = {"kept": darker(LAWN, 0.25), "played": BAR, "dropped": KERB}
_MOST_ROWS = 40
_LINE, _MOST_LINES = 96, 3
_ROW, _FURTHER_LINE, _LABELS, _TICKS = 0.185, 0.15, 6.9, 0.5
"""In inches."""


def plot_trials(tried: Sequence[Trial], lang: str) -> Figure:
    played = sorted((it for it in tried if it.fate in _STATUS_COLOURS), key=_standing)
    rows = played[:_MOST_ROWS]
    lines = [textwrap.wrap(it.text().render(lang), _LINE, max_lines=_MOST_LINES) for it in rows]
    pitch = _ROW + _FURTHER_LINE * (max(map(len, lines), default=1) - 1)
    height = pitch * max(len(rows), 4)
    more = [say("mend.plot.more", lang, n=len(played) - len(rows))] * (played != rows)
    page = titled_page(
        say("mend.plot.title", lang), height + _TICKS, *more, say("mend.plot.note", lang)
    )
    ax = page.axes(_LABELS, 0, WIDTH - _LABELS - 2 * MARGIN, height)
    style_axes(ax, "")
    points = [100 * it.shortfall for it in rows]
    bars = ax.barh(range(len(rows)), points, 0.7, color=[_STATUS_COLOURS[it.fate] for it in rows])
    ax.bar_label(bars, fmt="%.0f", padding=3, fontsize=SIZE - 1.5, color=FAINT_INK)
    names = ["\n".join(map(plain_label, its)) for its in lines]
    ax.set_yticks(range(len(rows)), names, fontsize=SIZE - 1)
    for label, trial in zip(ax.get_yticklabels(), rows, strict=True):
        label.set_fontweight("bold" if trial.rank else "normal")
    ax.set(xlim=(0, 1.1 * max([1, *points])), ylim=(height / pitch - 0.5, -0.5))
    ax.set_xlabel(say("mend.plot.shortfall", lang), fontsize=SIZE - 0.5, color=INK)
    key = [
        Patch(color=ink, label=say(f"mend.fate.{fate}", lang))
        for fate, ink in _STATUS_COLOURS.items()
    ]
    page.figure.legend(
        handles=key,
        loc="upper right",
        bbox_to_anchor=(ax.get_position().x0, ax.get_position().y0 - 0.01),
        ncols=len(key),
        frameon=False,
        fontsize=SIZE - 0.5,
        labelcolor=INK,
    )
    return page.figure


def _standing(trial: Trial) -> tuple[int, float]:
    """Only shortfalls from as many games can be compared."""
    return -trial.games, trial.shortfall
