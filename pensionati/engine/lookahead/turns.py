"""Going through a turn move by move: which moves there are, and whether another may follow."""

from collections.abc import Callable, Iterable

from pensionati.engine.chance import Chance
from pensionati.engine.history.events import Record
from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind
from pensionati.engine.moves.turn import advance
from pensionati.engine.rules.referee import Referee
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position

_MOST_DECISIONS = 200
"""A house rule's free move could be made for ever."""


def tiles_for(referee: Referee, kind: MoveKind) -> list[int]:
    """The tiles of the deck that a kind of move can begin with."""
    action = kind.action(referee.rules)
    return [id for id, tile in referee.tiles.items() if action in (tile.action, ANY_TILE)]


def legal_with(position: Position, kind: MoveKind, tile: int) -> Iterable[Move]:
    """The moves of one kind that begin with a tile, without those that a house rule forbids."""
    referee, moves = position.referee, kind.moves(position, tile)
    if referee.forbids_move:
        return [move for move in moves if not referee.why_forbidden(position, move)]
    return moves


def sure_moves(listings: Iterable[Iterable[Move]], held: frozenset[int]) -> list[Move]:
    """The moves that are listed however chance has gone, and that use no tile but those held."""
    moves, *others = listings
    for listed in map(set, others):
        moves = [move for move in moves if move in listed]
    return [move for move in moves if held.issuperset(move.tiles)]


def ends_game(position: Position, colour: str) -> bool:
    """Whether the game is over, or at least this player's part in it."""
    referee = position.referee
    if not (referee.judges_the_end or referee.town.home in position.pawns.values()):
        return False
    return position.at_home(colour) or referee.verdict(position, False)[0]


def goes_on(draft: Draft) -> bool:
    """Whether a move's ``effect`` leaves its player with another move to make."""
    position = draft.position
    if position.phase != "act" or position.resume or draft.turn_over or not position.room():
        return False
    return not ends_game(position, draft.who)


def turn_ended(position: Position, records: Iterable[Record]) -> bool:
    """Whether a move that was played in full, with this position and record, passed the turn."""
    return position.between_turns or any(record[0] == "turn" for record in records)


def play_on(
    position: Position, choose: Callable[[Position], Move], chance: Chance, rounds: int
) -> Position:
    """The position when the game is over, or so many rounds on, with no history kept."""
    last_round = position.round + rounds
    for _ in range(_MOST_DECISIONS):
        if position.phase == "over" or position.round >= last_round:
            break
        position = advance(position, choose(position), chance).position
    return position
