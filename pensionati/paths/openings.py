"""What would get a pawn over a closed crossing, found by trying it."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pensionati.engine.lookahead.outcomes import outcomes
from pensionati.engine.lookahead.probes import placed, turn_with
from pensionati.engine.lookahead.turns import legal_with, tiles_for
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
        trial = turn_with(position, colour, tile)
        for move in legal_with(trial, trial.referee.kinds["push"], tile):
            for cell in _opened_by(trial, move, cells):
                working.setdefault((cell, move.words), []).append(front)
    for (cell, words), fronts in working.items():
        yield cell, Opening("push", words, () if len(fronts) == len(samples) else tuple(fronts))


def _lights(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    town, light = position.referee.town, position.referee.kinds["light"]
    for tile, cell in product(tiles_for(position.referee, light)[:1], cells):
        for kerb in town.exits[cell]:
            trial = turn_with(placed(position, colour, kerb), colour, tile)
            across = {(to,) for to, over in town.lights[kerb] if over == cell}
            if any(move.words in across for move in legal_with(trial, light, tile)):
                yield cell, Opening("light")
                break


def _swaps(position: Position, colour: str, cells: Sequence[str]) -> Iterator[tuple[str, Opening]]:
    police = position.referee.kinds["police"]
    for tile in tiles_for(position.referee, police)[:1]:
        trial = turn_with(position, colour, tile)
        for move in legal_with(trial, police, tile):
            if touched := [cell for cell in move.words if cell in cells]:
                for cell in _opened_by(trial, move, touched):
                    yield cell, Opening("police", move.words)


def _opened_by(trial: Position, move: Move, cells: Sequence[str]) -> Sequence[str]:
    drafts = outcomes(trial, move)
    for draft in drafts:
        cells = trial.referee.open_among(draft.position, trial.to_move, cells)
    return cells if drafts else ()
