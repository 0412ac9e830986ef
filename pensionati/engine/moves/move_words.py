"""A move in words, for someone who has never seen its notation."""

from __future__ import annotations

from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.push import Push
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_tile
from pensionati.town.cells import DIRECTIONS
from pensionati.words import Text, as_text, in_every_language


def capitalised(text: Text) -> Text:
    return as_text({lang: it[:1].upper() + it[1:] for lang, it in in_every_language(text).items()})


def kind_name(position: Position, name: str) -> Text:
    """What a kind of move is called on a button."""
    referee = position.referee
    if isinstance(referee.kinds[name], AnswerKind):
        return Text("answers.kind")
    if name == "end" and position.phase != "act":
        return Text("answers.go_on")
    return capitalised(Text("hand_panel.kind", kind=referee.actions.get(name, name)))


def option_labels(position: Position) -> dict[Move, Text]:
    """Each answer to a house rule's question, in words."""
    kind = position.referee.kinds.get(position.phase)
    if not isinstance(kind, AnswerKind):
        return {}
    return {move: kind.label(option) for move, option in kind.choices(position).items()}


def in_words(position: Position, move: Move, *, fronts: bool = False) -> Text:
    """A whole move, with its tiles, cells and players.

    With ``fronts``, a tile that goes onto the street is named by both its faces.
    """
    if label := option_labels(position).get(move):
        return Text("hand_panel.bare_move", kind=capitalised(label))
    referee = position.referee
    tiles = [name_tile(referee.tiles[id]) for id in move.tiles]
    if fronts and isinstance(referee.kinds[move.kind], Push):
        tiles = [
            Text("review.both_faces", back=back, front=name_tile(referee.fronts[id]))
            for back, id in zip(tiles, move.tiles, strict=True)
        ]
    words = [
        Text("hand_panel.direction", way=word)
        if word in DIRECTIONS
        else Text("hand_panel.player", who=word)
        for word in move.words
    ]
    key = "hand_panel.move" if tiles or words else "hand_panel.bare_move"
    return Text(key, kind=kind_name(position, move.kind), parts=[*tiles, *words])
