"""The single moves that would get a pawn over a closed crossing, found by trying every kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pensionati.engine.lookahead.outcomes import outcomes
from pensionati.engine.lookahead.probes import placed, turn_with
from pensionati.engine.lookahead.turns import legal_with, tiles_for
from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Front
from pensionati.paths.unanswered import unanswered_outcomes

Step = tuple[str, str]


class Opening(NamedTuple):
    """One move that would do, if the player held a tile for it."""

    kind: str
    """The kind of move: ``push``, ``light``, ``police``, or a house rule's."""
    words: tuple[str, ...] = ()
    """The rest of its notation. A move that itself takes the pawn over has none."""
    fronts: tuple[Front, ...] = ()
    """For a move that takes any tile, but that only some would do for, their fronts."""

    def __repr__(self) -> str:
        return f"<{' '.join((self.kind, *self.words))}{', with some tiles' * bool(self.fronts)}>"


def openings(
    position: Position, colour: str, steps: Mapping[str, Step]
) -> dict[str, list[Opening]]:
    """What would do for each closed crossing, given the step that a route takes over it."""
    found: dict[str, list[Opening]] = {cell: [] for cell in steps}
    referee = position.referee
    for kind in referee.kinds.values() if steps and not referee.missing else ():
        if kind.phase != "act":
            continue
        is_new = kind.name in referee.house_kinds
        if kind.name not in referee.standing and (is_new or not kind.shifts_traffic):
            for cell, step in steps.items():
                if _takes_over(_alone_on(position, colour, step[0]), colour, kind, step):
                    found[cell].append(Opening(kind.name))
        if kind.name in referee.traffic or (is_new and kind.name not in referee.going):
            for cell, opening in _opening_moves(position, colour, kind, list(steps)):
                found[cell].append(opening)
    return found


def _trials(position: Position, colour: str, kind: MoveKind) -> list[tuple[Position, int]]:
    """A turn with a tile for the kind: one of each front, if it takes any tile."""
    referee, action = position.referee, kind.action(position.rules)
    if action is None:
        return [(turn_with(position, colour, next(iter(referee.tiles))), -1)]
    tiles: Iterable[int] = tiles_for(referee, kind)[:1]
    if action == ANY_TILE:
        tiles = {front: id for id, front in referee.fronts.items()}.values()
    return [(turn_with(position, colour, tile), tile) for tile in tiles]


def _alone_on(position: Position, colour: str, square: str) -> Position:
    """A route takes no notice of the other pawns, so they wait in the post office."""
    for other in position.players:
        position = placed(position, other, square if other == colour else position.board.post)
    return position


def _takes_over(position: Position, colour: str, kind: MoveKind, step: Step) -> bool:
    for trial, tile in _trials(position, colour, kind)[:1]:
        for move in legal_with(trial, kind, tile):
            if kind.moves_pawn and move.words[-1] != step[1]:
                continue
            ways = [
                [record[3][:2] for record in draft.records if record[:2] == ("went", colour)][:1]
                for draft in unanswered_outcomes(trial, move)
            ]
            if ways and all(way == [step] for way in ways):
                return True
    return False


def _opening_moves(
    position: Position, colour: str, kind: MoveKind, cells: Sequence[str]
) -> Iterator[tuple[str, Opening]]:
    trials = _trials(position, colour, kind)
    working: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    for trial, tile in trials:
        for move in legal_with(trial, kind, tile):
            for cell in _opened_by(trial, move, cells):
                working.setdefault((cell, move.words), []).append(tile)
    for (cell, words), tiles in working.items():
        needed = () if len(tiles) >= len(trials) else tiles
        yield cell, Opening(kind.name, words, tuple(position.referee.fronts[id] for id in needed))


def _opened_by(trial: Position, move: Move, cells: Sequence[str]) -> Sequence[str]:
    # Swaps are many, so a move between street cells is tried only for those that it names.
    if move.words[1:] and all(word in trial.street for word in move.words):
        cells = [cell for cell in move.words if cell in cells]
    drafts = outcomes(trial, move) if cells else []
    for draft in drafts:
        cells = trial.referee.open_among(draft.position, trial.to_move, cells)
    return cells if drafts else ()
