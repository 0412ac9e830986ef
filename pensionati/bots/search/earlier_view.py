"""What a seat saw before its own last move, worked out from what it sees now."""

from pensionati.engine.history.events import Event
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Tile
from pensionati.engine.state.view import View

_UNDOABLE = frozenset(("spent", "pushed", "fell", "shifted", "went", "carried", "paid"))


def last_move(view: View) -> Move | None:
    """The move that this seat has just made in its turn, if it can be taken back.

    It cannot if it may have brought news, or done more than the log tells.
    """
    if not (view.log and view.tiles_used) or view.phase != "act" or view.memory or view.extra:
        return None
    last = view.log[-1]
    kinds = {event.kind for event in last.events}
    if last.who != view.colour or not last.notation or not kinds <= _UNDOABLE:
        return None
    name, *rest = last.notation.split()
    tiles = tuple([int(word[1:]) for word in rest if word[0] == "#" and word != "#?"])
    move = Move(name, tiles, tuple(rest[len(tiles) :]))
    return move if 0 < len(tiles) <= view.tiles_used else None


def before(move: Move, view: View, likely: View | None) -> View:
    """The view from which the ``last_move`` was made. ``likely`` saves time if it is that view."""
    # One game's views share the entries of their logs. With no house rule, undoing is exact.
    shares_log = likely and likely.log and view.log[1:] and view.log[-2] is likely.log[-1]
    if likely and shares_log and not view.rules.referee.alters_play:
        return likely
    position = view.stand_in.copy()
    position.street, position.tiles_used = dict(position.street), view.tiles_used - len(move.tiles)
    for event in reversed(view.log[-1].events):
        _undo(position, event)
    return View(position, view.colour, position.legal_moves(), view.log[:-1], None)


def _undo(position: Position, event: Event) -> None:
    """Only as far as a view shows it: of the bag its size, and of a street tile its front."""
    kind, who, tile, cells, detail = event
    street = position.street
    if kind == "fell":
        fallen = next(id for id, front in position.referee.fronts.items() if front == tile)
        position.bag = (*position.bag[:-1], fallen)
    elif kind in ("pushed", "shifted"):
        last = position.bag[-1] if kind == "pushed" else street[cells[0]]
        street.update(zip(cells, [*map(street.__getitem__, cells[1:]), last], strict=True))
    elif kind == "paid" and who:
        cash = {**position.cash, who: position.cash.get(who, 0) - detail}
        position.cash = {colour: sum for colour, sum in cash.items() if sum}
    elif kind in ("went", "carried") and who:
        position.pawns = {**position.pawns, who: cells[0]}
    if kind in ("spent", "pushed") and who and isinstance(tile, Tile):
        position.hands = {**position.hands, who: tuple(sorted((*position.hands[who], tile.id)))}
        if tile.id in position.discard:
            position.discard = tuple(id for id in position.discard if id != tile.id)
        else:
            position.bag = position.bag[:-1]
