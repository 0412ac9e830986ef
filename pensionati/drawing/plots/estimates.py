"""Estimates as bars with whiskers, one to a row."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from pensionati.drawing.primitives.style import FAINT_INK, FRAME, INK, KERB, PAPER, lighter
from pensionati.words import say

if TYPE_CHECKING:
    from pensionati.lab.intervals import Estimate

BAR = lighter(FRAME, 0.5)
SIZE = 9
_LONGEST_LABEL = 22


class Row(NamedTuple):
    label: str
    estimate: Estimate
    colour: str = BAR


def as_plain(words: str, longest: int | None = None) -> str:
    """A user's words for a label, where matplotlib would take what is between $ signs as maths."""
    if longest and len(words) > longest:
        # The end stays, since that is where two settings of one bot differ.
        words = f"{words[: longest // 2 - 1]}…{words[-(longest // 2) :]}"
    return "".join(char if char.isprintable() else " " for char in words).replace("$", r"\$")


def dress(ax: Axes, title: str) -> None:
    """The look that all the plots share."""
    ax.set_facecolor(PAPER)
    ax.set_title(title, x=0, y=1, ha="left", fontsize=SIZE + 1.5, fontweight="bold", color=INK)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(KERB)
    ax.tick_params(axis="x", labelsize=SIZE - 1, color=KERB, labelcolor=FAINT_INK)
    ax.tick_params(axis="y", labelsize=SIZE, length=0, labelcolor=INK)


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
    dress(ax, title)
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
    ax.set_yticks(range(len(rows)), [as_plain(row.label, _LONGEST_LABEL) for row in rows])
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    scale, sign = (100, "%") if rows[0].estimate.unit == "share" else (1, "")
    point = say("lab.decimal_point", lang)
    written = FuncFormatter(lambda x, _: f"{x * scale:g}{sign}".replace(".", point))
    ax.xaxis.set_major_formatter(written)
