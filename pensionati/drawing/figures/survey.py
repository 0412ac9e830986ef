"""The town itself: where its ways run and narrow, its shelter, and each colour's odds."""

from matplotlib.axes import Axes
from matplotlib.colors import to_hex

from pensionati.drawing.board.marks import marks_of, paint_marks
from pensionati.drawing.board.town import paint_town
from pensionati.drawing.figures.heat import SHADES
from pensionati.drawing.figures.layout import (
    NOTES_WIDTH,
    mark_keys,
    notes_art,
    town_and_notes,
    words,
)
from pensionati.drawing.overlays.base import Layer, keys_for
from pensionati.drawing.overlays.marks import outlined, segments, signs, spots, token
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, placed, repeated
from pensionati.drawing.primitives.geometry import box, curve, disc, square
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.rules.rules import Rules
from pensionati.paths.geography import Survey, as_rules, survey
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos
from pensionati.words import Text, check_lang, say

_UMBRELLA = [
    Shape(curve("M 0 0 L 0 .2 Q 0 .28 -.07 .28 Q -.12 .28 -.13 .22"), None, style.INK, 0.04),
    Shape(curve("M -.28 .02 Q -.24 -.26 0 -.26 Q .24 -.26 .28 .02 Z"), "#5d9a6b", style.INK, 0.03),
]
_NARROW = outlined([Shape(square(0.94, 0.1), None, style.NAVY, 0.08)], reach=0.03)
_CHOKE = outlined([Shape(disc(0, 0, 0.39), None, style.ALARM, 0.06)], style.INK, 0.02)
_BAR = (0.7, 3.9)
"""Where the scale of the odds begins, and its length."""


def draw_survey(
    rules: Rules | Board | None = None,
    *,
    players: int = 4,
    deals: int = 2000,
    seed: int = 0,
    colour: str = "red",
    ax: Axes | None = None,
    lang: str = "en",
) -> Axes:
    """Draw what ``survey`` finds out about a town.

    Args:
        rules: A variant or a ``Board``. By default, the game as written.
        players: How many players each deal is for.
        deals: How many deals are tried, to find each colour's odds of an open way home.
        seed: The same seed gives the same deals.
        colour: Whose ways are shown, if house rules give the players different ones.
        ax: Matplotlib axes to draw on, in place of a new figure.
        lang: ``"en"`` or ``"it"``.

    >>> ax = draw_survey(deals=20)
    """
    check_lang(lang)
    rules = as_rules(rules)
    found = survey(rules, players=players, deals=deals, seed=seed, colour=colour)
    shown = _layer(rules.board, found, colour, lang)
    marks = [mark for mark in marks_of(rules) if mark.colour in (None, *found.way_home)]
    keys = shown.keys + mark_keys(marks, lang)
    notes, tall = notes_art(say("layer.survey.label", lang), keys, [shown.summary])
    notes += placed(_odds(found, lang), 0, tall + 0.1)
    ax = town_and_notes(ax, rules.board, notes, tall + 1.9 + 0.6 * len(found.way_home))
    paint_town(ax, rules.board, lang, faint=True)
    shown.paint(ax)
    # As on a square with a pawn, the marks keep to the corner where something else is drawn.
    taken = {*found.share, *found.sheltered} - {found.home}
    paint_marks(ax, rules.board, marks, lang, taken)
    return ax


def _layer(board: Board, found: Survey, colour: str, lang: str) -> Layer:
    areas = [
        shape
        for cell, share in found.share.items()
        if cell not in (board.post, found.home)
        for shape in placed(_share(share), *cell_pos(cell))
    ]
    labels = [
        *signs(board, lang),
        *repeated(_NARROW, spots(found.bottleneck)),
        *repeated(_CHOKE, spots(found.choke_points)),
        *repeated(
            _UMBRELLA, spots(c for c in found.sheltered if c not in (*found.share, found.home))
        ),
        *repeated(
            placed(_UMBRELLA, 0.28, -0.3, 0.6),
            spots(c for c in found.sheltered if c in found.share and c != found.home),
        ),
    ]
    keys = keys_for(
        lang,
        (True, _share(0.5), Text("layer.survey.share")),
        (found.choke_points, _CHOKE, Text("layer.survey.choke")),
        (found.bottleneck, placed(_NARROW, scale=0.85), Text("layer.survey.bottleneck")),
        (found.sheltered, _UMBRELLA, Text("layer.survey.sheltered")),
    )
    cut = "layer.survey.narrowest" if found.bottleneck else "layer.survey.no_crossing"
    parts = [
        Text("layer.survey.shortest", steps=found.steps, ways=found.ways),
        Text(cut, count=len(found.bottleneck)),
    ]
    if found.home != board.home:
        parts.insert(0, Text("layer.survey.own_home", who=colour, cell=found.home))
    return Layer(Text.join(parts).render(lang), areas, [], labels, keys)


def _share(share: float) -> Art:
    text = f"{share * 100:.0f}" if share >= 0.005 else "<1"
    return [
        Shape(square(0.94, 0.12), to_hex(SHADES(share * 0.999)), style.FAINT_INK, 0.015),
        Shape(lettering(text, 0, 0, 0.24, fit=0.56), style.WHITE if share > 0.45 else style.INK),
    ]


def _odds(found: Survey, lang: str) -> Art:
    """A bar for each colour, with its interval, on a scale from 0 to 100%."""
    left, length = _BAR
    art = [
        words(say("layer.survey.way_home", lang), 0, 0, NOTES_WIDTH, bold=True),
        words(say("layer.survey.deals", lang, deals=found.deals), 0, 0.45, NOTES_WIDTH),
    ]
    for at, (colour, odds) in enumerate(found.way_home.items()):
        y = 1.1 + 0.6 * at
        low, high = (left + length * end for end in odds[1:])
        whisker = [((low, y), (high, y)), *(((x, y - 0.1), (x, y + 0.1)) for x in (low, high))]
        figures = {name: f"{value * 100:.0f}" for name, value in odds._asdict().items()}
        art += [
            *token(colour, 0.28, y, 0.2),
            Shape(box(left, y - 0.18, length, 0.36), style.PAVING, style.KERB, 0.02),
            Shape(box(left, y - 0.18, length * odds.rate, 0.36), style.paint_of(colour)),
            Shape(segments(whisker), None, style.INK, 0.035),
            words(say("layer.survey.odds", lang, **figures), left + length + 0.2, y, 2.5),
        ]
    return art
