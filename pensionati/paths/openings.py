"""What would get a pawn over a closed crossing, found by trying it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pensionati.engine.lookahead.luck import outcomes

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.tiles import Front


class Opening(NamedTuple):
    """One move that would do, if the player held a tile for it."""

    kind: str
    """``push``, ``light`` or ``police``."""
    words: tuple[str, ...] = ()
    """The lane's end and direction, or the two cells to swap."""
    fronts: tuple[Front, ...] = ()
    """For a push that only some tiles would do, their fronts."""


def openings(position: Position, colour: str, cells: Sequence[str]) -> dict[str, list[Opening]]:
    """For each closed crossing, the pushes, the light and the swaps with it that would do."""
    found: dict[str, list[Opening]] = {cell: [] for cell in cells}
    if cells and not position.referee.missing:
        for finder in (_pushes, _lights, _swaps):
            for cell, opening in finder(position, colour, cells):
                found[cell].append(opening)
    return found


def _pushes(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    samples = {tile.front: tile.id for tile in position.rules.deck}
    working: dict[tuple[str, tuple[str, ...]], list[Front]] = {}
    for front, tile in samples.items():
        trial = _holding(position, colour, tile)
        for move in trial.referee.kinds["push"].moves(trial, tile):
            for cell in _opened_by(trial, move, cells):
                working.setdefault((cell, move.words), []).append(front)
    for (cell, words), fronts in working.items():
        yield cell, Opening("push", words, () if len(fronts) == len(samples) else tuple(fronts))


def _lights(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    referee = position.referee
    for tile in _one_tile(position, "light"):
        for cell in cells:
            for kerb in referee.town.exits[cell]:
                trial = _holding(position, colour, tile)
                trial.pawns = {**trial.pawns, colour: kerb}
                across = {(to,) for to, over in referee.town.lights[kerb] if over == cell}
                moves = referee.kinds["light"].moves(trial, tile)
                if any(m.words in across and not referee.why_forbidden(trial, m) for m in moves):
                    yield cell, Opening("light")
                    break


def _swaps(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    for tile in _one_tile(position, "police"):
        trial = _holding(position, colour, tile)
        for move in trial.referee.kinds["police"].moves(trial, tile):
            if touched := [cell for cell in move.words if cell in cells]:
                for cell in _opened_by(trial, move, touched):
                    yield cell, Opening("police", move.words)


def _one_tile(position: Position, kind: str) -> list[int]:
    """A tile of the deck that makes a kind of move, if there is one."""
    action = position.referee.kinds[kind].action(position.rules)
    return [tile.id for tile in position.rules.deck if tile.action == action][:1]


def _holding(position: Position, colour: str, tile: int) -> Position:
    """The start of a turn in which a colour holds just this tile, wherever it really is."""
    trial = position.copy()
    trial.phase, trial.turn, trial.to_move, trial.tiles_used = "act", colour, colour, 0
    trial.hands = {**position.hands, colour: (tile,)}
    return trial


def _opened_by(trial: Position, move: Move, cells: Sequence[str]) -> Sequence[str]:
    drafts = [] if trial.referee.why_forbidden(trial, move) else outcomes(trial, move)
    for draft in drafts:
        cells = trial.referee.open_among(draft.position, trial.to_move, cells)
    return cells if drafts else ()
