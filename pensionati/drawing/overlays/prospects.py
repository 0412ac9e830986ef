"""Where the trained bot would like a pawn to stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.drawing.overlays.base import Layer, keys_for
from pensionati.drawing.overlays.marks import tag
from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import box, square
from pensionati.drawing.primitives.style import GOLD, INK
from pensionati.engine.state.parts import EVERYONE
from pensionati.paths.source import Source, position_of, seat_of
from pensionati.town.cells import cell_pos
from pensionati.words import Text, say

if TYPE_CHECKING:
    from pensionati.bots.training.player import Player

_NEAR = 3
"""The best square of all is seldom in reach, so the best within so many steps is shown too."""
_LEAST = 0.005
"""A smaller difference would not show in whole percents."""
_FULL_SHADE = 0.05
"""The shades are spread over at least this much, so that trifles stay pale."""


def prospects_layer(source: Source, colour: str, bot: Player | str | None, lang: str) -> Layer:
    # A table opens sooner without the training and its statistics.
    from pensionati.lab.reviews.judges import check_judge, judge_for
    from pensionati.lab.reviews.prospects import chances_by_square

    position, bot = position_of(source), check_judge(bot)
    if position.phase == "over" or position.at_home(colour):
        return Layer(say("layer.bot.done", lang, who=colour))
    judge = judge_for(position, bot)
    chances = chances_by_square(source, colour, judge.bot)
    now = chances.pop(here := position.pawns[colour])
    gains = {cell: it - now for cell, it in chances.items() if abs(it - now) >= _LEAST}
    most = max([_FULL_SHADE, *map(abs, gains.values())])
    better = sorted((at for at in gains if gains[at] > 0), key=lambda at: -gains[at])
    near = [at for at in better if position.distance(here, at) <= _NEAR]
    best = list(dict.fromkeys(better[:1] + near[:1]))

    def told(key: str, cell: str) -> Text:
        shares = {"share": round(100 * chances.get(cell, now)), "now": round(100 * now)}
        return Text(f"layer.bot.{key}", who=colour, cell=cell, steps=_NEAR, **shares)

    said = [told("summary", best[0]) if best else told("stay", "")]
    said += [told("near", cell) for cell in best[1:]]
    said += [Text("layer.bot.guessed")] * (seat_of(source) not in (colour, EVERYONE))
    said.append(Text("review.judged_by", judge=judge.text()))
    return Layer(
        Text.join(said).render(lang),
        areas=[it for at in gains for it in placed(_shade(gains[at] / most), *cell_pos(at))],
        labels=[it for at in best for it in placed(_label(chances[at]), *cell_pos(at))],
        keys=keys_for(
            lang,
            (best, _shade(0.8), Text("layer.bot.better")),
            (min(gains.values(), default=0) < 0, _shade(-0.8), Text("layer.bot.worse")),
            (best, _label(chances[best[0]]) if best else [], Text("layer.bot.best")),
        ),
        tips={cell: told("tip", cell).render(lang) for cell in chances},
    )


def _shade(strength: float) -> Art:
    """A worse square also has a minus, to read in grey."""
    opacity = f"{round(255 * (0.1 + 0.75 * abs(strength))):02x}"
    if strength > 0:
        return [Shape(square(0.94, 0.12), f"#00897b{opacity}")]
    minus = Shape(box(-0.14, -0.03, 0.28, 0.06), "#6b3008a0")
    return [Shape(square(0.94, 0.12), f"#f0873c{opacity}"), minus]


def _label(chance: float) -> Art:
    return tag(f"{chance:.0%}", GOLD, INK)
