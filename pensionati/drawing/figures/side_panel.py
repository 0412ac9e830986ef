"""The panel beside a still picture: whose decision it is, the hands, and what just happened."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pensionati.drawing.board.marks import mark_key, marks_of
from pensionati.drawing.figures.visible import Visible
from pensionati.drawing.pieces.sprites import held_sprite, pawn_sprite, sprite_art
from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import box
from pensionati.drawing.primitives.style import COLOURS, FAINT_INK, INK, KERB, PAPER, PAVING, mix
from pensionati.drawing.primitives.text import lettering, shortened, text_width
from pensionati.engine.rules.places import Mark
from pensionati.engine.state.tiles import Tile
from pensionati.words import say

_HEADER = 1.35
_CAPTION_LINES = 4
_LINE = 0.4
_SMALL = 0.215
_LETTERS = 52
"""In a line of small text."""
_SEAT = 1.54
_GAP = 0.12
_HAND_LEFT = 2.75
_PILE = 1.12
_MOST_IN_A_PILE = 10
_KEY_ROW = 0.62
_MOST_KEYS = 12
_PLAIN_SEAT = PAVING, KERB, 0.02


class Block(NamedTuple):
    """Art with its top left corner at the origin, and the room that it takes."""

    art: Art
    width: float
    height: float


def panel_block(visible: Visible, lang: str) -> Block:
    """The whole panel. Tiles shrink once a hand is longer than eight."""
    longest = max(visible.position.rules.hand_size, *map(len, visible.hands.values()))
    width = _HAND_LEFT + 0.1 + 1.07 * min(max(longest, 5), 8)
    header = [
        Shape(lettering(visible.headline(lang), 0.1, 0.42, 0.34, fit=width - 0.2, anchor=0), INK),
        _small("  ·  ".join(visible.facts(lang)), 0.1, 0.98, width),
    ]
    # A long last move must not crowd out the verdict.
    story = visible.result.text() if visible.result else visible.story
    caption = _lines(story.render(lang) if story else "", width, _CAPTION_LINES)
    blocks = [
        Block(header, width, _HEADER),
        _lines(visible.question(lang), width, 3),
        *(_seat(visible, colour, width, lang) for colour in visible.position.players),
        _boxed(_belongings(visible, None, width, lang), *_PLAIN_SEAT),
        caption._replace(height=_LINE * _CAPTION_LINES + 0.1),
        key_block(marks_of(visible.position, visible.seat), width, lang),
    ]
    return _stacked(blocks, width)


def key_block(marks: Iterable[Mark], width: float, lang: str) -> Block:
    """What the marks on the board mean, in as many columns as the labels leave room for."""
    keys = mark_key(marks, lang, _MOST_KEYS)
    widest = max((text_width(label, _SMALL, bold=False) for _, label in keys), default=0)
    columns = max(1, min(int(width / (widest + 0.9)), 3))
    art: Art = []
    for at, (sample, label) in enumerate(keys):
        row, column = divmod(at, columns)
        x, y = column * width / columns, _KEY_ROW * (row + 0.5)
        art += placed(sample, x + 0.35, y, 0.62)
        art.append(_small(label, x + 0.75, y, width / columns - 0.8, INK))
    return Block(art, width, _KEY_ROW * -(-len(keys) // columns))


def _stacked(blocks: Iterable[Block], width: float) -> Block:
    art: Art = []
    top = 0.0
    for block in blocks:
        art += placed(block.art, 0, top)
        top += block.height
    return Block(art, width, top)


def _boxed(block: Block, fill: str, edge: str, line: float) -> Block:
    if not block.art:
        return block
    ground = Shape(box(0, 0, block.width, block.height, 0.2), fill, edge, line)
    return Block([ground, *block.art], block.width, block.height + _GAP)


def _small(text: str, x: float, y: float, fit: float, ink: str = FAINT_INK) -> Shape:
    return Shape(lettering(text, x, y, _SMALL, fit=fit, anchor=0, bold=False), ink)


def _lines(text: str, width: float, most: int, left: float = 0.1) -> Block:
    lines = textwrap.wrap(text, _LETTERS, max_lines=most, placeholder=" …")
    art = [
        _small(line, left, 0.26 + _LINE * at, width - 2 * left, INK)
        for at, line in enumerate(lines)
    ]
    return Block(art, width, _LINE * len(lines) + _GAP if lines else 0)


def _seat(visible: Visible, colour: str, width: float, lang: str) -> Block:
    paint, name = COLOURS[colour], say("drawing.name", lang, who=colour)
    look = (mix(PAPER, paint, 0.2), paint, 0.07) if visible.stands_out(colour) else _PLAIN_SEAT
    art = [
        *placed(sprite_art(pawn_sprite(colour)), 0.55, 0.77, 0.011),
        Shape(lettering(name, 1.1, 0.3, 0.23, fit=1.55, anchor=0), INK),
        Shape(lettering(visible.money(colour, lang), 1.1, 0.77, 0.3, fit=1.55, anchor=0), INK),
        _small(visible.notes(colour, lang), 1.1, 1.23, 1.55),
    ]
    hand = visible.hands[colour]
    pitch = min((width - _HAND_LEFT - 0.1) / max(len(hand), 1), 1.07)
    for place, tile in enumerate(hand):
        x = _HAND_LEFT + pitch * (place + 0.5)
        art += placed(sprite_art(held_sprite(tile, lang)), x, 0.77, pitch * 0.0093)
    blocks = [Block(art, width, _SEAT), _belongings(visible, colour, width, lang)]
    return _boxed(_stacked(blocks, width), *look)


def _belongings(visible: Visible, colour: str | None, width: float, lang: str) -> Block:
    """What house rules keep for a player, or for nobody in particular."""
    piles = [(title.render(lang), tiles) for title, tiles in visible.piles_of(colour)]
    blocks = [_pile(title, tiles, width, lang) for title, tiles in piles if any(tiles)]
    # Tiles that are face down say no more than their number.
    details = [
        say("drawing.hidden_pile", lang, pile=shortened(title, 24), count=len(tiles))
        for title, tiles in piles
        if not any(tiles)
    ]
    details += [shortened(said, 70) for said in visible.details(colour, lang)]
    return _stacked([*blocks, _lines(" · ".join(details), width, 3, 0.2)], width)


def _pile(title: str, tiles: Sequence[Tile | None], width: float, lang: str) -> Block:
    art = [_small(shortened(title, 18), 0.2, _PILE / 2, _HAND_LEFT - 0.3, INK)]
    shown = tiles if len(tiles) <= _MOST_IN_A_PILE else tiles[: _MOST_IN_A_PILE - 1]
    pitch = min((width - _HAND_LEFT - 0.1) / min(len(tiles), _MOST_IN_A_PILE), 0.78)
    for place, tile in enumerate(shown):
        x = _HAND_LEFT + pitch * (place + 0.5)
        art += placed(sprite_art(held_sprite(tile, lang)), x, _PILE / 2, pitch * 0.0093)
    if more := len(tiles) - len(shown):
        art.append(_small(f"+{more}", _HAND_LEFT + pitch * len(shown), _PILE / 2, pitch, INK))
    return Block(art, width, _PILE)
