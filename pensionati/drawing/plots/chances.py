"""A review's picture: a line for each player's chance of winning, and the turning points."""

from __future__ import annotations

import math
import textwrap
from itertools import pairwise
from typing import TYPE_CHECKING

from pensionati.drawing.overlays.marks import segments, token
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, placed
from pensionati.drawing.primitives.figure import figure_png, new_axes
from pensionati.drawing.primitives.geometry import Point, box, disc, line, polygon, square
from pensionati.drawing.primitives.svg import frame
from pensionati.drawing.primitives.text import lettering, text_width
from pensionati.words import check_lang, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.lab.reviews.review import Review
    from pensionati.lab.reviews.turning_points import TurningPoint

LEFT, RIGHT, _TOP, _FOOT = 1.0, 0.4, 0.3, 0.5
"""The margins of a chart. A unit is about 40 pixels."""
_SMALL, _TEXT, _LINE = 0.2, 0.235, 0.45
_APART = 0.56
_WIDTH, _HEIGHT, _UNITS_AN_INCH = 22.0, 6.4, 2.4
_DIAMOND = polygon([(0, -0.33), (0.33, 0), (0, 0.33), (-0.33, 0)])
_SIGNS = {
    "luck": (_DIAMOND, style.GOLD, style.INK),
    "choice": (disc(0, 0, 0.26), style.INK, style.WHITE),
    "surprise": (square(0.44, 0.06), style.WHITE, style.INK),
    "change": (polygon([(0, -0.4), (0.35, 0.22), (-0.35, 0.22)]), style.GLASS, style.INK),
}


def sign(cause: str, label: str = "") -> Art:
    """The mark of a turning point, around the origin. Each cause has its own shape."""
    path, fill, ink = _SIGNS[cause]
    return [Shape(path, fill, style.INK, 0.035), Shape(lettering(label, 0, 0, 0.22), ink)]


class Chart:
    """The lines on a sheet of paper that reaches from the origin to a width and a height."""

    def __init__(self, review: Review, width: float, height: float, lang: str) -> None:
        self._review, self._width, self._height, self._lang = review, width, height, lang

    def art(self) -> Art:
        paper = Shape(box(0, 0, self._width, self._height, 0.15), style.PAPER)
        return [paper, *self._scales(), *self._changes(), *self._lines(), *self._marks()]

    def x(self, number: float) -> float:
        return LEFT + (self._width - LEFT - RIGHT) * number / max(1, len(self._review.entries) - 1)

    def _y(self, chance: float) -> float:
        return _TOP + (self._height - _TOP - _FOOT) * (1 - chance)

    def _small(self, text: str, x: float, y: float, anchor: float = 0.5) -> Shape:
        return Shape(lettering(text, x, y, _SMALL, anchor=anchor, bold=False), style.FAINT_INK)

    def _scales(self) -> Art:
        levels, foot = (0, 0.25, 0.5, 0.75, 1), self._height - 0.24
        rules = [((LEFT, self._y(it)), (self._width - RIGHT, self._y(it))) for it in levels]
        art = [self._small(f"{it:.0%}", LEFT - 0.12, self._y(it), 1) for it in levels[2::2]]
        art.append(self._small(say("review.round", self._lang), 0.08, foot, 0))
        rounds, last = [entry.position.round for entry in self._review.entries], -math.inf
        for at, (before, now) in enumerate(pairwise([None, *rounds])):
            if now != before and (x := self.x(at)) - last >= 0.75:
                rules.append(((x, self._y(1)), (x, self._y(0) + 0.08)))
                art.append(self._small(str(now), x + 0.04, foot, 0))
                last = x
        return [Shape(segments(rules), None, style.KERB, 0.018), *art]

    def _changes(self) -> Art:
        art: Art = []
        named = -math.inf
        for at, entry in enumerate(self._review.entries):
            if entry.kind in ("rules", "edit"):
                x = self.x(at)
                upright = line([(x, self._y(1)), (x, self._y(0))])
                art.append(Shape(upright, None, style.INK, 0.03, (0.1, 0.1)))
                if x - named > 3:
                    key = "review.rules_changed" if entry.kind == "rules" else "review.edited"
                    right = x > self._width / 2
                    words = say(key, self._lang)
                    art.append(self._small(words, x + 0.1 - 0.2 * right, _TOP + 0.22, right))
                    named = x
        return art

    def _lines(self) -> Art:
        art: Art = []
        for colour in self._review.chances:
            path = line([self._spot(colour, at) for at in range(len(self._review.entries))])
            art.append(Shape(path, None, style.darker(style.paint_of(colour), 0.45), 0.085))
            art.append(Shape(path, None, style.paint_of(colour), 0.06))
        return art

    def _marks(self) -> Art:
        """The numbered signs, then each player's token where their line is clearest."""
        art: Art = []
        taken: list[Point] = []
        for number, point in enumerate(self._review.turning_points, 1):
            at = self._spot(point.who, point.number)
            spot = self._room_near(at, point, taken)
            taken.append(spot)
            art = [Shape(line([at, spot]), None, style.INK, 0.025), *art]
            art += [
                Shape(disc(*at, 0.07), style.INK),
                *placed(sign(point.cause, str(number)), *spot),
            ]
        for colour in self._review.chances:
            taken.append(spot := self._clearest(colour, taken))
            art = [*token(colour, *spot, 0.15), *art]
        return art

    def _spot(self, colour: str, number: int) -> Point:
        """Allies have the same chance, so their lines run side by side."""
        chances = {other: its[number] for other, its in self._review.chances.items()}
        alike = [other for other, it in chances.items() if it == chances[colour] > 0] or [colour]
        shift = 0.08 * (alike.index(colour) - (len(alike) - 1) / 2)
        return self.x(number), self._y(chances[colour]) + shift

    def _room_near(self, at: Point, point: TurningPoint, taken: list[Point]) -> Point:
        """Above the line for a gain and below it for a loss, if there is room."""
        way = -_APART if point.size > 0 else _APART
        spots = [
            (at[0] + across * _APART, at[1] + down * way)
            for across in (0, -1, 1, -2, 2, -3)
            for down in (1, -1, 2, -2)
        ]
        inside = [
            (x, y)
            for x, y in spots
            if LEFT <= x <= self._width - 0.3 and 0.3 <= y <= self._height - _FOOT - 0.1
        ]
        free = (it for it in inside if all(math.dist(it, other) >= _APART for other in taken))
        return next(free, at)

    def _clearest(self, colour: str, taken: list[Point]) -> Point:
        chances = self._review.chances

        def room(number: int) -> float:
            spot = self._spot(colour, number)
            others = [self._spot(other, number) for other in chances if other != colour]
            near_marks = [math.dist(spot, mark) - _APART for mark in taken]
            return min([*(math.dist(spot, other) for other in others), *near_marks])

        # At the end of a game every loser's line is on the floor.
        return self._spot(colour, max(range(max(1, len(chances[colour]) - 1)), key=room))


def plot_review(review: Review, lang: str) -> Figure:
    title = say("review.title", check_lang(lang))
    art = [Shape(lettering(title, 0.3, 0.55, 0.3, anchor=0), style.INK), *_key(review, lang)]
    art += placed(Chart(review, _WIDTH, _HEIGHT, lang).art(), 0, 0.9)
    *told, judge = review.sentences(lang)
    y = _HEIGHT + 1.45
    for at, sentence in enumerate(told):
        if review.turning_points:
            art += placed(sign(review.turning_points[at].cause, str(at + 1)), 0.55, y)
        y = _write(art, sentence, y, style.INK) + 0.18
    y = _write(art, f"{judge} {say('review.points', lang)}", y + 0.05, style.FAINT_INK)
    ax = new_axes(_WIDTH / _UNITS_AN_INCH, y / _UNITS_AN_INCH, bare=True)
    frame(ax, (0, 0, _WIDTH, y))
    add_art(ax, art, 0)
    return ax.figure.figure


def review_png(review: Review, lang: str) -> bytes:
    return figure_png(plot_review(review, lang))


def _key(review: Review, lang: str) -> Art:
    """The signs that are used, from the right of the title's row."""
    art: Art = []
    x, used = _WIDTH - RIGHT, {point.cause for point in review.turning_points}
    for cause in filter(used.__contains__, reversed(_SIGNS)):
        label = say(f"review.cause.{cause}", lang)
        x -= text_width(label, _TEXT, bold=False)
        art.append(Shape(lettering(label, x, 0.55, _TEXT, anchor=0, bold=False), style.INK))
        art += placed(sign(cause), x - 0.35, 0.55, 0.7)
        x -= 1.0
    return art


def _write(art: Art, text: str, y: float, ink: str) -> float:
    """Add a paragraph, and give where the next line would be."""
    for words in textwrap.wrap(text, 124, max_lines=5):
        path = lettering(words, LEFT, y, _TEXT, fit=_WIDTH - LEFT - RIGHT, anchor=0, bold=False)
        art.append(Shape(path, ink))
        y += _LINE
    return y
