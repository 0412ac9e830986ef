"""A move as the things that a player clicks to make it."""

from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.state.position import Position

Picks = tuple[str, ...]
"""Acts in the order picked: ``("tile:12", "lane:d1 down")``."""


def picks_of(position: Position, move: Move) -> Picks:
    """What a player clicks to make a move. One that has no picks is made by its button."""
    kind = position.referee.kinds[move.kind]
    if isinstance(kind, AnswerKind):
        return _picks_of_answer(position, move)
    tiles, words = iter(move.tiles), iter(move.words)
    picks = []
    for pick in kind.form(position.rules):
        parts = [str(next(tiles)) if pick.what == "tile" else next(words)]
        parts += [next(words)] if pick.what == "lane" else []
        picks.append(f"{pick.what}:{' '.join(parts)}")
    return tuple(picks)


def _picks_of_answer(position: Position, move: Move) -> Picks:
    if move.tiles:
        return (f"tile:{move.tiles[0]}",)
    spot = move.words[0].replace("_", " ")
    if spot in position.players:
        return (f"player:{spot}",)
    if position.board.has(spot):
        return (f"{'lane' if position.board.lane(spot) else 'cell'}:{' '.join(spot.split())}",)
    return ()
