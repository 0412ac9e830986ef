"""The single moves that would get a pawn over a closed crossing, found by trying every kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pensionati.engine.lookahead.outcomes import outcomes
from pensionati.engine.lookahead.probes import turn_with
from pensionati.engine.lookahead.turns import legal_with, tiles_for
from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind
from pensionati.engine.state.draft import Draft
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
    probe = position.copy()
    probe.pawns = dict.fromkeys(position.players, position.referee.town.post) | {colour: square}
    return probe


def _takes_over(position: Position, colour: str, kind: MoveKind, step: Step) -> bool:
    for trial, tile in _trials(position, colour, kind)[:1]:
        for move in legal_with(trial, kind, tile):
            if kind.moves_pawn and move.words[-1] != step[1]:
                continue
            if kind.name in position.referee.house_kinds:
                ways = [_first_way(draft, colour) for draft in unanswered_outcomes(trial, move)]
            else:
                ways = [trial.way(move)]
            if ways and all(way[:2] == step for way in ways):
                return True
    return False


def _first_way(draft: Draft, colour: str) -> tuple[str, ...]:
    return next((record[3] for record in draft.records if record[:2] == ("went", colour)), ())


def _opening_moves(
    position: Position, colour: str, kind: MoveKind, cells: Sequence[str]
) -> Iterator[tuple[str, Opening]]:
    trials, street = _trials(position, colour, kind), position.street
    working: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    for trial, tile in trials:
        for move in legal_with(trial, kind, tile):
            words = move.words
            # Swaps are many, so a move between street cells is tried only for those that it names.
            is_swap = len(words) == 2 and words[0] in street and words[1] in street
            tried = [cell for cell in words if cell in cells] if is_swap else cells
            for cell in _opened_by(trial, move, tried) if tried else ():
                working.setdefault((cell, words), []).append(tile)
    for (cell, words), tiles in working.items():
        needed = () if len(tiles) >= len(trials) else tiles
        yield cell, Opening(kind.name, words, tuple(position.referee.fronts[id] for id in needed))


def _opened_by(trial: Position, move: Move, cells: Sequence[str]) -> Sequence[str]:
    drafts = outcomes(trial, move)
    for draft in drafts:
        cells = trial.referee.open_among(draft.position, trial.to_move, cells)
    return cells if drafts else ()
