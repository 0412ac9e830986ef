"""A move as instructions for someone who only clicks."""

from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.move_words import capitalised, kind_name, option_labels
from pensionati.engine.moves.picks import picks_of
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text


def clicks_for(position: Position, move: Move, *, then: bool = False) -> Text:
    """Each thing to click, in order. ``then`` words it as a move that follows another."""
    picks = picks_of(position, move)
    things = [_named(position, act) for act in picks]
    alike = (it for it in position.legal_moves() if it.tiles == move.tiles and it != move)
    # The table waits for a button when the clicks so far could still become another move.
    if not picks or any(picks_of(position, it)[: len(picks)] == picks for it in alike):
        label = option_labels(position).get(move)
        words = capitalised(label) if label else kind_name(position, move.kind)
        things.append(Text("picking.button", label=words))
    key = "picking.then" if then else "picking.first"
    return Text(key + "_several" * bool(things[1:]), first=things[0], rest=things[1:])


def _named(position: Position, act: str) -> Text:
    what, _, value = act.partition(":")
    if what == "tile":
        return Text("picking.tile", tile=name_tile(position.referee.tiles[int(value)]))
    if what == "lane":
        return Text("picking.lane", cell=value.split()[0], way=value.split()[1])
    if value == position.board.home:
        return Text("picking.home")
    return Text(f"picking.{what}", value=value)
