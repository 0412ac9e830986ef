"""The panel beside a still picture: whose decision it is, the hands, and what just happened."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pensionati.drawing.pieces.sprites import held_sprite, pawn_sprite, sprite_art
from pensionati.drawing.primitives.shapes import Art, Shape, box, lettering, placed
from pensionati.drawing.primitives.style import COLOURS, FAINT_INK, INK, KERB, PAPER, PAVING, mix
from pensionati.engine.game import Game
from pensionati.engine.history.events import EVERYONE, Event
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.engine.state.tiles import Front, Tile
from pensionati.engine.state.view import View
from pensionati.words import Text, say

_HEADER = 1.35
_CAPTION_LINES = 4
_LINE = 0.4
_SEAT = 1.66
_HAND_LEFT = 2.75


class Visible(NamedTuple):
    """What the onlooker knows of a game. Of the position, only what is public may be shown."""

    position: Position
    hands: Mapping[str, Sequence[Tile | Front | None]]
    counted: Sequence[str]
    """The players whose money is known."""
    events: Sequence[Event]
    story: Text | None
    result: Result | None


def visible_in(source: Game | View) -> Visible:
    if isinstance(source, Game):
        entry = source.entry
        position, seen = entry.position, entry.seen_by(EVERYONE)
        hands = {colour: position.hand(colour) for colour in position.players}
        story = seen.text() if entry.parent else None
        return Visible(position, hands, position.players, seen.events, story, entry.result)
    counted = [
        colour
        for colour, hand in source.hands.items()
        if all(isinstance(tile, Tile) for tile in (*hand, *source.loots[colour]))
    ]
    events, story = (source.log[-1].events, source.log[-1].text()) if source.log else ((), None)
    return Visible(source.stand_in, source.hands, counted, events, story, source.result)


def panel_size(known: Visible) -> tuple[float, float]:
    """Width and height. Tiles shrink once a hand is longer than eight."""
    longest = max(known.position.rules.hand_size, *map(len, known.hands.values()))
    width = _HAND_LEFT + 0.1 + 1.07 * min(max(longest, 5), 8)
    return width, _HEADER + _SEAT * len(known.hands) + _LINE * _CAPTION_LINES + 0.1


def panel_art(known: Visible, lang: str) -> Art:
    """The panel, with its top left corner at the origin."""
    position, (width, _) = known.position, panel_size(known)
    facts = [
        say("drawing.round", lang, round=position.round),
        say("drawing.bag", lang, count=len(position.bag)),
    ]
    art = [
        Shape(lettering(headline(known, lang), 0.1, 0.42, 0.34, fit=width - 0.2, anchor=0), INK),
        _small("  ·  ".join(facts), 0.1, 0.98, width),
    ]
    top = _HEADER
    for colour in position.players:
        art += placed(_seat(known, colour, width, lang), 0, top)
        top += _SEAT
    # A long last move must not crowd out the verdict.
    story = known.result.text() if known.result else known.story
    if story:
        lines = textwrap.wrap(story.render(lang), 52, max_lines=_CAPTION_LINES, placeholder=" …")
        art += [
            _small(text, 0.1, top + 0.26 + _LINE * i, width - 0.2, INK)
            for i, text in enumerate(lines)
        ]
    return art


def _small(text: str, x: float, y: float, fit: float, ink: str = FAINT_INK) -> Shape:
    return Shape(lettering(text, x, y, 0.215, fit=fit, anchor=0, bold=False), ink)


def headline(known: Visible, lang: str) -> str:
    if known.result is None:
        return say(f"drawing.{known.position.phase}", lang, who=known.position.to_move)
    winners = known.result.winners
    key = {0: "no_winner", 1: "winner"}.get(len(winners), "winners")
    return say(f"drawing.{key}", lang, winners=winners)


def _seat(known: Visible, colour: str, width: float, lang: str) -> Art:
    position, paint = known.position, COLOURS[colour]
    singled_out = colour in known.result.winners if known.result else colour == position.to_move
    mat = box(0, 0, width, _SEAT - 0.12, 0.2)
    art = [
        Shape(mat, mix(PAPER, paint, 0.2), paint, 0.07)
        if singled_out
        else Shape(mat, PAVING, KERB, 0.02),
        *placed(sprite_art(pawn_sprite(colour)), 0.55, 0.77, 0.011),
        Shape(
            lettering(say("drawing.name", lang, who=colour), 1.1, 0.3, 0.23, fit=1.55, anchor=0),
            INK,
        ),
    ]
    notes = []
    if position.lost[colour]:
        notes.append(say("drawing.limit", lang, limit=position.hand_limit(colour)))
    if position.loot[colour]:
        notes.append(say("drawing.loot", lang, count=len(position.loot[colour])))
    if colour in known.counted:
        money = say("drawing.money", lang, sum=money_of(known, colour))
        art.append(Shape(lettering(money, 1.1, 0.77, 0.3, fit=1.55, anchor=0), INK))
    art.append(_small(", ".join(notes), 1.1, 1.23, 1.55))
    hand = known.hands[colour]
    pitch = min((width - _HAND_LEFT - 0.1) / max(len(hand), 1), 1.07)
    for place, tile in enumerate(hand):
        x = _HAND_LEFT + pitch * (place + 0.5)
        art += placed(sprite_art(held_sprite(tile)), x, 0.77, pitch * 0.0093)
    return art


def money_of(known: Visible, colour: str) -> int:
    if known.result:
        return known.result.money[colour]
    return known.position.referee.money(known.position, colour)
