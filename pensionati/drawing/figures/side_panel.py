"""The panel beside a still picture: whose decision it is, the hands, and what just happened."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pensionati.drawing.pieces.sprites import held_sprite, pawn_sprite, sprite_art
from pensionati.drawing.primitives.art import Art, Shape, placed
from pensionati.drawing.primitives.geometry import box
from pensionati.drawing.primitives.style import COLOURS, FAINT_INK, INK, KERB, PAPER, PAVING, mix
from pensionati.drawing.primitives.text import lettering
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
_PLAIN_SEAT = PAVING, KERB, 0.02


class Visible(NamedTuple):
    """What the onlooker knows of a game. Of the position, only what is public may be shown."""

    position: Position
    hands: Mapping[str, Sequence[Tile | Front | None]]
    counted: Sequence[str]
    """The players whose money is known."""
    events: Sequence[Event]
    story: Text | None
    result: Result | None
    seat: str
    """The onlooker: a colour, or EVERYONE."""

    def headline(self, lang: str) -> str:
        if self.result is None:
            if question := self.position.question:
                return question.status(self.position).render(lang)
            return say("drawing.act", lang, who=self.position.to_move)
        key = {0: "no_winner", 1: "winner"}.get(len(self.result.winners), "winners")
        return say(f"drawing.{key}", lang, winners=self.result.winners)

    def facts(self, lang: str) -> tuple[str, str]:
        round, bag = self.position.round, len(self.position.bag)
        return say("drawing.round", lang, round=round), say("drawing.bag", lang, count=bag)

    def stands_out(self, colour: str) -> bool:
        return colour in self.result.winners if self.result else colour == self.position.to_move

    def money(self, colour: str, lang: str) -> str:
        """Empty for a player whose money is not known."""
        if colour not in self.counted:
            return ""
        position, result = self.position, self.result
        money = result.money[colour] if result else position.referee.money(position, colour)
        return say("drawing.money", lang, sum=money)

    def notes(self, colour: str, lang: str) -> str:
        loot, limit = len(self.position.loot[colour]), self.position.hand_limit(colour)
        notes = [say("drawing.limit", lang, limit=limit)] if self.position.lost[colour] else []
        notes += [say("drawing.loot", lang, count=loot)] if loot else []
        return ", ".join(notes)


def visible_in(source: Game | View) -> Visible:
    if isinstance(source, Game):
        entry = source.entry
        position, seen = entry.position, entry.seen_by(EVERYONE)
        hands = {colour: position.hand(colour) for colour in position.players}
        story = seen.text() if entry.parent else None
        return Visible(
            position, hands, position.players, seen.events, story, entry.result, EVERYONE
        )
    counted = [
        colour
        for colour, hand in source.hands.items()
        if all(isinstance(tile, Tile) for tile in (*hand, *source.loots[colour]))
    ]
    events, story = (source.log[-1].events, source.log[-1].text()) if source.log else ((), None)
    return Visible(
        source.stand_in, source.hands, counted, events, story, source.result, source.colour
    )


def panel_size(visible: Visible) -> tuple[float, float]:
    """Width and height. Tiles shrink once a hand is longer than eight."""
    longest = max(visible.position.rules.hand_size, *map(len, visible.hands.values()))
    width = _HAND_LEFT + 0.1 + 1.07 * min(max(longest, 5), 8)
    return width, _HEADER + _SEAT * len(visible.hands) + _LINE * _CAPTION_LINES + 0.1


def panel_art(visible: Visible, lang: str) -> Art:
    """The panel, with its top left corner at the origin."""
    width, _ = panel_size(visible)
    art = [
        Shape(lettering(visible.headline(lang), 0.1, 0.42, 0.34, fit=width - 0.2, anchor=0), INK),
        _small("  ·  ".join(visible.facts(lang)), 0.1, 0.98, width),
    ]
    top = _HEADER
    for colour in visible.position.players:
        art += placed(_seat(visible, colour, width, lang), 0, top)
        top += _SEAT
    # A long last move must not crowd out the verdict.
    story = visible.result.text() if visible.result else visible.story
    if story:
        lines = textwrap.wrap(story.render(lang), 52, max_lines=_CAPTION_LINES, placeholder=" …")
        art += [
            _small(text, 0.1, top + 0.26 + _LINE * i, width - 0.2, INK)
            for i, text in enumerate(lines)
        ]
    return art


def _small(text: str, x: float, y: float, fit: float, ink: str = FAINT_INK) -> Shape:
    return Shape(lettering(text, x, y, 0.215, fit=fit, anchor=0, bold=False), ink)


def _seat(visible: Visible, colour: str, width: float, lang: str) -> Art:
    paint, name = COLOURS[colour], say("drawing.name", lang, who=colour)
    look = (mix(PAPER, paint, 0.2), paint, 0.07) if visible.stands_out(colour) else _PLAIN_SEAT
    art = [
        Shape(box(0, 0, width, _SEAT - 0.12, 0.2), *look),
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
    return art
