"""Reading a move as typed, and saying how it should have been written."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.moves.questions import AnswerKind
from pensionati.town.cells import DIRECTIONS, cell_name
from pensionati.words import IllegalMove, Text, did_you_mean, nearest, quote
from pensionati.words.text import catalogue

if TYPE_CHECKING:
    from pensionati.engine.state.position import Position

_LONGEST = 200
_TILE = re.compile(r"#([0-9]{1,9})")


def split_move(text: str) -> Move:
    """A move's notation taken apart, whatever the rules. Case and spacing do not matter."""
    if not isinstance(text, str) or not text.strip() or len(text) > _LONGEST:
        raise IllegalMove(Text("notation.not_a_move", value=quote(text)))
    kind, *words = re.sub(r"\s*#\s*", " #", text.lower()).split()
    tiles = []
    while words and (match := _TILE.fullmatch(words[0])):
        tiles.append(int(match[1]))
        del words[0]
    return Move(kind, tuple(tiles), tuple(words))


def as_move(given: object) -> Move:
    """A Move from a move or its notation, made of the plain types that the engine expects."""
    if isinstance(given, Move):
        try:
            given = str(given)
        except TypeError:
            given = tuple(given)
    return split_move(given)  # type: ignore[arg-type]


def word_kinds(kind: MoveKind, position: Position) -> list[str]:
    """What each word after the tiles must be: ``cell``, ``direction`` or ``player``."""
    whats = (pick.what for pick in kind.form(position.rules) if pick.what != "tile")
    return [w for what in whats for w in (("cell", "direction") if what == "lane" else (what,))]


def why_misspelt(position: Position, move: Move) -> Text | None:
    """What is wrong with how a move is written, with the right spelling where one can be found."""
    fault = _fault(position, move)
    if fault and (mended := _mend(position, move)) and not _fault(position, mended):
        return Text.join([fault[0], Text("error.did_you_mean", guess=mended)])
    return Text.join(fault) if fault else None


def _fault(position: Position, move: Move) -> tuple[Text, Text] | None:
    """The first fault, and a general hint."""
    referee, board = position.referee, position.board
    kind = referee.kinds.get(move.kind)
    if kind is None:
        return Text("notation.kind", word=quote(move.kind)), did_you_mean(move.kind, referee.kinds)
    if isinstance(kind, AnswerKind):
        return None  # Its own reason lists the options.
    wanted, tiles = word_kinds(kind, position), referee.tiles_needed(kind)
    if len(move.tiles) != tiles or len(move.words) != len(wanted):
        parts = [kind.name, *[Text("notation.part.tile")] * tiles]
        parts += [Text(f"notation.part.{what}") for what in wanted]
        legal = (other for other in referee.legal_moves(position) if other.kind == kind.name)
        example = [Text("notation.example", move=other) for other in legal][:1]
        return Text("notation.form", parts=parts), Text.join(example)
    for word, what in zip(move.words, wanted, strict=True):
        if what == "cell" and not board.kind(word):
            last = cell_name(board.width - 1, board.height - 1)
            return Text("notation.cell", word=quote(word)), Text("notation.cells", last=last)
        if what == "direction" and word not in DIRECTIONS:
            return Text("notation.direction", word=quote(word)), did_you_mean(word, DIRECTIONS)
        if what == "player" and word not in position.players:
            hint = Text("error.choose_from", known=position.players)
            return Text("notation.player", word=quote(word)), hint
    return None


def _mend(position: Position, move: Move) -> Move | None:
    """The move that was probably meant."""
    kinds = position.referee.kinds
    name = _guess(move.kind, list(kinds), "kind")
    if name is None:
        return None
    if isinstance(kinds[name], AnswerKind):
        return move._replace(kind=name)
    words = [word.strip(",.;") for word in move.words]
    tiles = list(move.tiles)
    for word in list(words):
        if re.fullmatch(r"#?[0-9]{1,9}", word):  # a tile with no #, or in the wrong place
            tiles.append(int(word.lstrip("#")))
            words.remove(word)
    wanted = word_kinds(kinds[name], position)
    if wanted[-1:] == ["direction"] and len(words) == len(wanted) - 1:
        words += [way for cell, way in position.referee.town.lanes if cell == words[-1]][:1]
    if len(words) > len(wanted):
        words = [word for word in words if word not in ("to", "at", "from", "a", "in", "da")]
    for at, (word, what) in enumerate(zip(words, wanted, strict=False)):
        if what == "cell":
            words[at] = re.sub(r"^([0-9]+)([a-z])$", r"\2\1", word)
        else:
            known = list(DIRECTIONS if what == "direction" else position.players)
            words[at] = _guess(word, known, what) or word
    return Move(name, tuple(tiles), tuple(words))


def _guess(word: str, known: list[str], table: str) -> str | None:
    """The known word that is nearest to one typed in either language."""
    spellings = {
        said.lower(): name
        for name in known
        for said in catalogue().get(f"{table}.{name}", {}).values()
    } | {name: name for name in known}
    return spellings.get(nearest(word, spellings) or "")
