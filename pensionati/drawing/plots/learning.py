"""A trained bot's learning curve."""

from matplotlib.figure import Figure

from pensionati.drawing.plots.page import BAR, MARGIN, SIZE, number_ticks, style_axes, titled_page
from pensionati.drawing.primitives.figure import figure_png
from pensionati.drawing.primitives.style import FAINT_INK, FRAME, INK, KERB
from pensionati.lab.training.trained_bot import TrainedBot
from pensionati.words import say

_WIDTH, _HEIGHT = 9.0, 2.0
_TITLE, _TICKS, _LABELS = 0.3, 0.5, 0.55
"""In inches."""


def plot_learning(bot: TrainedBot, lang: str) -> Figure:
    # While it is still learning there is nothing to say of its tests.
    notes = [bot.sentence(lang)] * (not bot.stopped) + [say("training.plot.note", lang)]
    room = _TITLE + _HEIGHT + _TICKS
    page = titled_page(say("training.plot.title", lang), room, *notes, width=_WIDTH)
    half = _WIDTH / 2 - MARGIN
    wins, rounds = (
        page.axes(MARGIN + at * half + _LABELS, _TITLE, half - _LABELS - 0.1, _HEIGHT)
        for at in range(2)
    )
    for ax, name in ((wins, "sparring"), (rounds, "rounds")):
        style_axes(ax, say(f"training.plot.{name}", lang))
        ax.set_xlim(0, 1.05 * max(1, bot.games))
        ax.set_xlabel(say("training.plot.games", lang), fontsize=SIZE - 0.5, color=INK)
        ax.grid(axis="y", color=KERB, linewidth=0.4)
        number_ticks(ax.xaxis, lang, percent=False)
        number_ticks(ax.yaxis, lang, percent=ax is wins)

    found = {it.games: it.sparring.estimate for it in bot.curve if it.sparring.games}
    lows, highs = [it.low for it in found.values()], [it.high for it in found.values()]
    wins.vlines(list(found), lows, highs, color=BAR, linewidth=3)
    wins.plot(list(found), [it.value for it in found.values()], "o-", color=FRAME)
    even = (bot.players + 1) // 2 / bot.players
    wins.axhline(even, color=FAINT_INK, linestyle="--", linewidth=1)
    label = say("training.plot.even", lang)
    place = wins.get_yaxis_transform()
    wins.text(0.005, even - 0.02, label, transform=place, va="top", size=SIZE - 1, color=FAINT_INK)
    wins.set_ylim(0, 1.03)

    lengths = [stage.rounds for stage in bot.curve]
    rounds.plot([stage.games for stage in bot.curve], lengths, "o-", color=FRAME)
    rounds.set_ylim(0, 1.15 * max([1.0, *lengths]))
    return page.figure


def learning_png(bot: TrainedBot, lang: str) -> bytes:
    return figure_png(plot_learning(bot, lang))
