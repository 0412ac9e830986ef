"""What becomes of a learner's moves under other rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.notation import why_misspelt
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.rules.rules import Rules
from pensionati.teach.goals import Goal
from pensionati.teach.played_go import PlayedGo
from pensionati.variants.differences import differences, house_question
from pensionati.words import Text, as_text

_TOLD = 2
"""The most differences that are put into words."""
_BY_CHANCE = ("replay_differs.hand", "replay_differs.dealt")
"""Which tiles are drawn says nothing of a rule, though how many does."""
_BOOKKEEPING = ("replay_differs.memory", "replay_differs.pile", "replay_differs.same_winner")


class Parting(NamedTuple):
    """Why the same moves go otherwise under other rules."""

    how: str
    """``asked``, ``no_such_move``, ``refused``, ``otherwise``, ``note`` or ``ordinary``."""
    why: tuple[Text, ...] = ()

    def text(self) -> Text:
        why = Text.join(self.why)
        return Text(f"novelty.{self.how}", why=why, how=why, note=why)


class OtherRules:
    """A go, played again under other rules for as long as they allow the same moves."""

    def __init__(self, go: PlayedGo, rules: Rules) -> None:
        self.go, self.other = go, PlayedGo(go.start.under(rules))
        self.parting = self._follow()

    def _follow(self) -> Parting | None:
        start, other = self.go.start, self.other
        if house_question(start) and start.phase not in other.start.referee.questions:
            return Parting("asked")
        played = self.go.game.start
        for entry in self.go.game.history:
            here, there = played.position, other.progress.position
            if not entry.move or (here.phase, here.to_move) != (there.phase, there.to_move):
                break
            if entry.move not in other.game.legal_moves():
                refusal = None if why_misspelt(there, entry.move) else why_not(there, entry.move)
                return Parting("refused", (refusal.text,)) if refusal else Parting("no_such_move")
            other.play(entry.move)
            played = entry
        found = _differing(played, other.game.entry)
        if why := [text for text in found if not text.key.startswith(_BOOKKEEPING)]:
            return Parting("otherwise", tuple(why[:_TOLD]))
        theirs = [str(note) for note in _notes(other)]
        notes = [note for note in _notes(self.go) if str(note) not in theirs]
        if notes:
            return Parting("note", tuple(notes[:_TOLD]))
        return Parting("ordinary") if found else None

    def meets(self, goals: Iterable[Goal]) -> bool:
        """Whether the moves can all be made, and still meet some goals."""
        progress = self.other.progress
        return progress.own == self.go.progress.own and all(it.met(progress) for it in goals)

    def missing(self, goals: Iterable[Goal]) -> Parting | None:
        """How the moves part, or else why they would miss a goal that they meet."""
        progress = self.other.progress
        unmet = (goal.why_not(progress).text for goal in goals if not goal.met(progress))
        return self.parting or next((Parting("refused", (why,)) for why in unmet), None)


def _differing(played: Entry, imagined: Entry) -> tuple[Text, ...]:
    old, new = played.position, imagined.position
    found = [it.text for it in differences(played, imagined)]
    found = [text for text in found if not text.key.startswith(_BY_CHANCE)]
    if imagined.result and (not played.result or played.result.winners != imagined.result.winners):
        winners = imagined.result.winners
        outcome = Text("novelty.would_win" if winners else "novelty.nobody_would", winners=winners)
        sums = [text for text in found if text.key == "replay_differs.count"]
        return (*(sums if played.result else [Text("novelty.would_end")]), outcome)
    if (old.turn, old.phase) == (new.turn, new.phase) and not played.result:
        sizes = ((c, len(old.hands[c]), len(new.hands[c])) for c in old.players)
        found += [Text("novelty.holds", who=c, new=n, old=m) for c, n, m in sizes if n != m]
    return tuple(found)


def _notes(go: PlayedGo) -> Iterator[Text]:
    for entry in go.game.history:
        if any(record[0] == "note" for record in entry.records):
            events = entry.seen_by(go.progress.learner).events
            yield from (as_text(event.detail) for event in events if event.kind == "note")
