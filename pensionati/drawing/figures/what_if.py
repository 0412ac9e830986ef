"""What other rules would change: two games side by side."""

import textwrap

from matplotlib.figure import Figure

from pensionati.drawing.figures.still import paint_position
from pensionati.drawing.overlays.last_move import paint_events
from pensionati.drawing.pieces.sprites import mark_sprite, paint
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.figure import new_axes
from pensionati.town.cells import cell_pos
from pensionati.variants.what_if import WhatIf
from pensionati.words import Text, say

_WIDTH, _TITLE, _LINE, _GAP = 9.6, 0.45, 0.23, 0.15
"""In inches."""


def side_by_side(found: WhatIf, lang: str = "en") -> Figure:
    """The game and its replay where they part, above the reason."""
    moment = found.parting or found.moments[-1]
    board = moment.played.position.board
    asked = Text("whatif.imagined_with", change=found.change()).render(lang)
    told = moment.played.seen_by(None).headline().render(lang) if moment.number else ""
    lines = [
        line for text in (asked, told, found.sentence(lang)) for line in textwrap.wrap(text, 118)
    ]
    wide = (_WIDTH - 3 * _GAP) / 2
    tall = min(wide * (board.height + 2) / (board.width + 2), 5.5)
    below = _LINE * len(lines) + 2 * _GAP
    height = _TITLE + tall + below
    sheet = new_axes(_WIDTH, height, bare=True)
    sheet.set(xlim=(0, _WIDTH), ylim=(0, height))
    sheet.set_axis_off()
    plain = {"color": style.INK, "parse_math": False, "va": "center"}
    for side, (key, entry) in enumerate((("played", moment.played), ("imagined", moment.imagined))):
        left = _GAP + side * (wide + _GAP)
        title = say(f"whatif.{key}", lang)
        sheet.text(left + wide / 2, height - _TITLE / 2, title, plain, ha="center", weight="bold")
        ax = sheet.inset_axes((left, below, wide, tall), transform=sheet.transData)
        paint_position(ax, entry.position, lang)
        if not (side and moment.refused):
            paint_events(ax, board, entry.events)
        mark = mark_sprite("blocked" if side and moment.refused else "picked")
        for cell in moment.cells:
            paint(ax, mark, *cell_pos(cell))
    for number, line in enumerate(lines):
        sheet.text(_GAP, below - _GAP - _LINE * (number + 0.5), line, plain)
    return sheet.figure.figure
