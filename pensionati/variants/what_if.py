"""Replaying a game as if other rules had held from the start."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pensionati.display import drawer
from pensionati.engine.game import Game
from pensionati.engine.history.sentences import rule_changes
from pensionati.engine.rules.rules import Rules
from pensionati.variants.replay import Moment, Replayer
from pensionati.variants.replay_opening import opening
from pensionati.words import InputError, Text, quote

__all__ = ["Moment", "WhatIf", "what_if"]


@dataclass(frozen=True, repr=False)
class WhatIf:
    """A game beside its replay. In a notebook it shows the two where they part."""

    original: Game
    """A copy of the game as played, standing where the two part."""
    replay: Game
    """The same moves under the new rules, standing where the two part. It can be played on."""
    moments: tuple[Moment, ...]
    choices: tuple[int, ...]
    """The numbers of the moves, before the parting, at which other moves would have been legal."""

    @property
    def parting(self) -> Moment | None:
        return next((moment for moment in self.moments if moment.differences), None)

    @property
    def parts_at(self) -> int | None:
        """The number of the entry at which the games first differ: 0 for the deal; or None."""
        return self.parting.number if self.parting else None

    @property
    def stops_at(self) -> int | None:
        """The number of the first move that could not be made at all, if there is one."""
        return self.moments[-1].number if self.moments[-1].refused else None

    def change(self) -> Text:
        """How the imagined rules differ from those that the game began with."""
        old, new = self.original.start.position.rules, self.replay.rules
        told = rule_changes(old, new).values.get("changes")
        parts = [*told] if isinstance(told, list) else []
        parts += [Text("whatif.other_deck")] * (old.deck != new.deck)
        parts += [Text("whatif.other_places")] * (old.board != new.board)
        return Text.join(parts or [Text("whatif.no_change")])

    def verdict(self) -> Text:
        """Where the games part and why."""
        parting = self.parting
        if not parting:
            return Text("whatif.never")
        where = "whatif.at_move" if parting.number else "whatif.at_deal"
        return Text.join([Text(where, number=parting.number), parting.text()])

    def sequel(self) -> Text:
        """How far the same moves go after the parting, and what choices differed before it."""
        parting, last, parts = self.parting, self.moments[-1], []
        if self.choices:
            parts.append(Text("whatif.choices", count=len(self.choices), first=self.choices[0]))
        if last.answered:
            parts.append(Text("whatif.answered"))
        if parting and parting is not last:
            key = "whatif.stops" if last.refused else "whatif.lasts"
            parts.append(Text(key, number=last.number, why=last.text()))
        return Text.join(parts)

    def sentence(self, lang: str = "en") -> str:
        """The whole finding.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> said = what_if(Game(seed=7), hand_size=4).sentence("it")
        """
        return Text.join([self.verdict(), self.sequel()]).render(lang)

    def draw(self, *, lang: str = "en") -> Any:
        """A matplotlib figure of the two games where they part, or at the end if they never do.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> figure = what_if(Game(seed=7), hand_size=4).draw()
        """
        return drawer("side_by_side")(self, lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.sentence()}>"

    def _repr_png_(self) -> bytes:
        picture: bytes = self.draw()._repr_png_()
        return picture


def what_if(game: Game, rules: Rules | None = None, /, **changes: Any) -> WhatIf:
    """Replay the moves that led to a game's present, under other rules from the start.

    The deal, the draws and the losses are the same wherever they can be. A question that only
    the new rules ask gets the answer that keeps the two games most alike.

    Args:
        game: The game to replay. It is not touched.
        rules: The rules to replay it under. By default they are those now in force.
        **changes: Options to change in those rules.

    >>> what_if(Game(seed=7), hand_size=4).parts_at
    0
    """
    if not isinstance(game, Game):
        raise InputError(Text("whatif.not_a_game", value=quote(game)))
    if not isinstance(rules, Rules | None):
        raise InputError(Text("game.not_rules", value=quote(rules)))
    original = game.copy()
    line = original.entry.line()
    rules = (rules or original.rules).replace(**changes).current()
    replay = Game.from_entries(game.seed, [opening(line, rules, game.seed)])
    moments = tuple(Replayer(line, replay).moments())
    found = WhatIf(original, replay, moments, tuple(_other_choices(moments)))
    shown = found.parting or moments[-1]
    original.go_to(shown.played)
    replay.go_to(shown.imagined)
    return found


def _other_choices(moments: Sequence[Moment]) -> Iterator[int]:
    for moment, following in pairwise(moments):
        if moment.differences or following.refused:
            return
        assert following.played.parent
        old, new = following.played.parent.position, moment.imagined.position
        if following.played.move and not old.referee.missing:
            offered = set(old.referee.legal_moves(old))
            if offered != set(new.referee.legal_moves(new)):
                yield following.number
