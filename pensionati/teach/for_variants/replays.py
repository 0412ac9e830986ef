"""What becomes of a learner's moves under other rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.end import END
from pensionati.engine.moves.notation import why_misspelt
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.rules.rules import Rules
from pensionati.teach.goals import Goal
from pensionati.teach.played_go import PlayedGo
from pensionati.teach.solver import Solver
from pensionati.variants.differences import differences, house_question
from pensionati.words import Text, as_text

_TOLD = 2
"""The most differences that are put into words."""
_BY_CHANCE = ("replay_differs.hand", "replay_differs.dealt")
"""Which tiles are drawn says nothing of a rule, though how many does."""
_BOOKKEEPING = ("replay_differs.memory", "replay_differs.pile", "replay_differs.same_winner")
_CASH = ("replay_differs.richer", "replay_differs.poorer")
_WHO_IS_NEXT = ("replay_differs.whose_turn", "replay_differs.decider")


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

    @property
    def ends_sooner(self) -> bool:
        """Whether the turn is over under the other rules, where in the go it went on."""
        ours, theirs = self.go.progress, self.other.progress
        return theirs.turn_over and (not ours.turn_over or theirs.own != ours.own)

    def moral(self, goals: Sequence[Goal]) -> Text | None:
        """What the go's own rules made of it, and then what the others would have."""
        progress = self.other.progress
        unmet = (goal.why_not(progress).text for goal in goals if not goal.met(progress))
        parting = self.parting or next((Parting("refused", (why,)) for why in unmet), None)
        if not parting or parting.how != "otherwise":
            return parting.text() if parting else None
        facts, why = list(self._facts(parting)), parting.why
        if self.ends_sooner:
            # A longer turn shows only in a move that is made in it, for the sake of the goal.
            more = self.go.progress.own[len(progress.own) :]
            if set(more) <= {END} or all(goal.met(progress) for goal in goals):
                return None
            return Text.join([*facts, Text("novelty.too_soon")])
        if self.go.gain and not self.other.gain:
            why = tuple(it for it in why if not _is_cash_of(progress.learner, it))
        rest = parting._replace(why=why).text() if why else Text("novelty.not_so")
        return Text.join([*facts, rest])

    def _facts(self, parting: Parting) -> Iterator[Text]:
        go, end = self.go, self.go.progress.position
        if go.gain and go.gain != self.other.gain:
            yield Text("novelty.earned" if go.gain > 0 else "novelty.paid", sum=abs(go.gain))
        if end.to_move and any(it.key in _WHO_IS_NEXT for it in parting.why):
            key = "novelty.begins" if end.round != go.start.round else "novelty.is_next"
            yield Text(key, who=end.to_move, round=end.round)
        if (result := go.game.result) and result.winners[1:]:
            yield Text("novelty.win_together", winners=result.winners)


def had_they_declined(go: PlayedGo) -> Iterator[Text]:
    """What the go's answer changed on the board, if the learner could have done without a tile."""
    passive = [move for move in go.start.legal_moves() if not move.tiles]
    if passive and go.progress.own[0].tiles:
        other = PlayedGo.following(Solver(go.start, ()), passive[:1])
        found = differences(go.game.entry, other.game.entry)
        if on_board := [it.text for it in found if it.cells]:
            yield Text("novelty.declined", how=on_board[0])


def _is_cash_of(colour: str, difference: Text) -> bool:
    return difference.key in _CASH and difference.values["who"] == colour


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
