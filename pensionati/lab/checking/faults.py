"""What a check finds, and the log that keeps each thing once."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.words import Text, cause_of
from pensionati.words.errors import PensionatiError

TOPICS = ("error", "stuck", "leak", "missing", "effect", "never_legal")
TONES = ("problem", "undecided", "plain")


class Scene(NamedTuple):
    """A moment of one of the check's games, and the move that is made there."""

    seed: int
    entry: Entry
    move: Move | None = None

    @classmethod
    def at(cls, position: Position, seed: int, move: Move | None = None) -> Scene:
        """For a position that has no history."""
        return cls(seed, Game.starting_at(position, seed).entry, move)

    def text(self) -> Text:
        position = self.entry.position
        key = "check.scene_move" if self.move else "check.scene"
        who, players = position.to_move or position.turn, len(position.players)
        return Text(key, n=players, round=position.round, who=who, move=self.move)


@dataclass(frozen=True, eq=False, repr=False)
class RuleFinding:
    """One thing that ``check_rule`` found."""

    topic: str
    """``error``, ``stuck``, ``leak``, ``missing``, ``effect`` or ``never_legal``."""
    tone: str
    """``problem``; ``undecided`` if it may be meant; or ``plain`` for a remark."""
    text: Text
    scene: Scene | None = None

    @property
    def move(self) -> Move | None:
        """The move that shows it, to play in ``game``."""
        return self.scene.move if self.scene else None

    @cached_property
    def game(self) -> Game | None:
        """A game that stands just before it, to open in a ``Table``."""
        return Game.from_entries(self.scene.seed, self.scene.entry.line()) if self.scene else None

    def sentence(self, lang: str = "en") -> str:
        where = [self.scene.text()] if self.scene else []
        return Text.join([self.text, *where]).render(lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.tone}: {self.sentence()}>"


class FaultLog:
    """Keeps the first case of each thing that is found."""

    def __init__(self) -> None:
        self._found: dict[Hashable, RuleFinding] = {}
        self.endless = False
        """Whether the rules were seen to go round with nobody deciding, which is slow to see."""

    def add(
        self, topic: str, tone: str, text: Text, scene: Scene | None = None, key: Hashable = None
    ) -> None:
        """Findings with the same ``key``, or else with the same words, are one."""
        self._found.setdefault((topic, key or str(text)), RuleFinding(topic, tone, text, scene))

    def has(self, topic: str) -> bool:
        return any(it.topic == topic and it.tone == "problem" for it in self._found.values())

    def add_error(self, error: Exception, doing: str, scene: Scene | None = None) -> None:
        own = error.text if isinstance(error, PensionatiError) else None
        if own and own.key == "house.endless":
            self.endless = True
            self.add("stuck", "problem", own, scene)
            return
        why = own or Text("check.failed", cause=cause_of(error))
        stop = [] if str(why).endswith((".", "?", "!")) else ["."]
        text = Text("check.error", doing=doing, why=why, stop=stop)
        self.add("error", "problem", text, scene, _origin(error))

    @contextmanager
    def catching(self, doing: str, scene: Scene | None = None) -> Iterator[None]:
        """An error in the block becomes a finding. ``doing`` names its words in the catalogue."""
        try:
            yield
        except Exception as error:
            self.add_error(error, doing, scene)

    def findings(self) -> list[RuleFinding]:
        """The gravest first."""
        found = self._found.values()
        return sorted(found, key=lambda it: (TONES.index(it.tone), TOPICS.index(it.topic)))


def _origin(error: BaseException) -> Hashable:
    """One faulty line is one finding, whatever values it fails on and whoever asks."""
    values = error.text.values if isinstance(error, PensionatiError) else {}
    cause = error.__cause__ or error
    trace, lines = cause.__traceback__, []
    while trace:
        lines.append((trace.tb_frame.f_code.co_qualname, trace.tb_lineno))
        trace = trace.tb_next
    if "hook" in values:
        return values["name"], values["hook"], type(cause).__name__, tuple(lines)
    return type(cause).__name__, tuple(lines[-1:])
