"""Trying moves through the engine, and having the network judge where each leads."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

from pensionati.bots.training.network import Array, Network, as_rows
from pensionati.engine.lookahead.outcomes import Scripted, sampled_outcomes
from pensionati.engine.lookahead.turns import goes_on, sure_moves
from pensionati.engine.moves.turn import effect
from pensionati.engine.state.draft import Draft

if TYPE_CHECKING:
    from pensionati.bots.training.inputs import Observer
    from pensionati.engine.history.events import Record
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position

CERTAIN = 20.0
"""The log odds of a win that the seat can see for itself."""
_THRIFT = 0.08
"""The log odds added for each unit of money. A game that is all but won or lost teaches the
network little, and the bot should not throw money away even then."""
_LUCK = ("lost", "rolled", "rolled_secretly")


class TriedMoves(NamedTuple):
    """Some moves, each with the outcomes that were tried and a row for each outcome."""

    scores: list[float]
    """For each move, the log odds of its worth."""
    spans: list[range]
    """For each move, the numbers of its outcomes."""
    drafts: list[Draft]
    rows: Array

    def outcomes(self, move: int) -> list[Draft]:
        return self.drafts[self.spans[move].start : self.spans[move].stop]


def try_moves(
    network: Network,
    observer: Observer,
    position: Position,
    moves: Sequence[Move],
    earlier: Sequence[Record] = (),
) -> TriedMoves:
    """``earlier`` is what has happened between the observer's position and this one."""
    drafts: list[Draft] = []
    spans, chance = [], Scripted()
    for move in moves:
        first, draft = len(drafts), effect(position, move, chance)
        if observer.allies and _mugs_an_ally(observer, draft.position):
            drafts.append(_unresisted(draft.position))
        elif chance.offered and any(record[0] in _LUCK for record in draft.records):
            drafts += sampled_outcomes(position, move)
        else:
            drafts.append(draft)
        chance.offered.clear()
        spans.append(range(first, len(drafts)))
    row = observer.row
    read = [row(it.position, (*earlier, *it.records), it.turn_over) for it in drafts]
    rows = as_rows([inputs for inputs, _ in read])
    scores = [w + _THRIFT * it[1] for w, it in zip(network.worth(rows), read, strict=True)]
    if observer.rivals.all_seen:
        for at, draft in enumerate(drafts):
            if (winners := observer.known_money.certain_winners(draft.position)) is not None:
                scores[at] = CERTAIN if observer.me in winners else -CERTAIN
    if len(drafts) > len(moves):
        scores = [fsum(scores[span.start : span.stop]) / len(span) for span in spans]
    return TriedMoves(scores, spans, drafts, rows)


def try_choices(network: Network, observer: Observer, moves: Sequence[Move]) -> TriedMoves:
    """As ``try_moves``, for a seat that is to make one of them now.

    A move that uses no tile could be made for ever, so it must look better than staying put.
    """
    tried = try_moves(network, observer, observer.start, moves)
    if observer.start.phase != "act" or not observer.start.referee.house_kinds:
        return tried
    for at, (move, span) in enumerate(zip(moves, tried.spans, strict=True)):
        if not move.tiles and goes_on(tried.drafts[span.start]):
            row, lead = observer.row(observer.start)
            if tried.scores[at] <= network.worth(as_rows([row]))[0] + _THRIFT * lead:
                tried.scores[at] = -2 * CERTAIN
    return tried


def next_moves(observer: Observer, move: Move, drafts: Sequence[Draft]) -> list[Move]:
    """Those that can follow a move in its turn, unless chance or a question comes between."""
    if drafts[1:] or not move.tiles or observer.start.phase != "act" or not goes_on(drafts[0]):
        return []
    legal = drafts[0].position.legal_moves()
    if not observer.start.referee.alters_play:
        return list(legal)
    return sure_moves([legal], frozenset(observer.known_money.tiles))


def _mugs_an_ally(observer: Observer, position: Position) -> bool:
    return position.mugger == observer.me and position.to_move in observer.allies


def _unresisted(mugging: Position) -> Draft:
    """Such a mugging is too rare to learn about, so it is judged by what the victim would lose."""
    draft = Draft(mugging, Scripted())
    draft.position.phase, draft.position.to_move = "act", mugging.turn
    draft.lose(mugging.to_move, for_good=True)
    return draft
