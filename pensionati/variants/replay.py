"""Making a game's moves again, in a game whose rules may ask other questions."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from pensionati.engine.chance import Replayed, Seeded
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import BY_CHANCE, chance_gave
from pensionati.engine.lookahead.turns import turn_ended
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.state.position import Position
from pensionati.engine.state.staging import edits_between
from pensionati.variants.differences import GameDifference, differences, house_question
from pensionati.variants.replay_opening import order_of_use
from pensionati.words import InputError, Text

_MOST_ADDED = 200
"""A house rule could ask its question for ever."""


class Moment(NamedTuple):
    """One entry of the game as played, and where the replay stood after it."""

    number: int
    played: Entry
    imagined: Entry
    differences: Sequence[GameDifference]
    refused: bool = False
    """Whether the new rules forbid the move, so that the replay stands before it."""
    answered: int = 0
    """How many questions the replay had answered by then that were never asked in the game."""

    @property
    def cells(self) -> list[str]:
        named = dict.fromkeys(cell for found in self.differences for cell in found.cells)
        return [cell for cell in named if self.played.position.board.kind(cell)]

    def text(self) -> Text:
        return Text.join(difference.text for difference in self.differences)


class Replayer:
    """Takes a game that stands at its start along a line of another game's entries."""

    def __init__(self, line: Sequence[Entry], game: Game) -> None:
        self._numbers = {e: at for at, e in enumerate(line) if e.kind != "rules"}
        self._entries, self._game = list(self._numbers), game
        self._luck: list[object] = []
        """What chance gave at this point of the game as played, and the replay has yet to use."""
        self._answered = 0

    def moments(self) -> Iterator[Moment]:
        game, ended_early = self._game, False
        for at, entry in enumerate(self._entries):
            ahead = self._entries[at + 1 :]
            if not at:
                self._luck = _luck_to_come(entry, ahead)
            elif ended_early or self._is_spared(entry):
                ended_early = False
            else:
                self._luck = [*entry.answers, *_luck_to_come(entry, ahead)]
                if refusal := self._repeat(entry):
                    yield self._moment(entry, [refusal])._replace(refused=True)
                    return
                ends_next = bool(ahead) and ahead[0].move == END and _in_turn(entry)
                if ended_early := ends_next and _turn_ended(game.entry):
                    continue
            yield self._moment(entry, differences(entry, game.entry))
            self._catch_up(entry, ahead)

    def _moment(self, entry: Entry, found: Sequence[GameDifference]) -> Moment:
        return Moment(self._numbers[entry], entry, self._game.entry, found, False, self._answered)

    def _is_spared(self, entry: Entry) -> bool:
        """Whether a move answers a question that is not asked, or ends a turn that is over."""
        assert entry.parent
        before, here = entry.parent.position, self._game.entry.position
        if not entry.move or _decision(before) == _decision(here):
            return False
        ended = entry.move == END and (here.turn != entry.who or here.between_turns)
        return house_question(before) or (ended and bool(here.to_move and before.tiles_used))

    def _repeat(self, entry: Entry) -> GameDifference | None:
        """Do again what an entry did, or say why that cannot be."""
        assert entry.parent
        here, move = self._game.entry.position, entry.move
        if not move:
            try:
                self._game.stage(**_edits(entry.parent.position, entry.position, here))
            except InputError as error:
                return GameDifference(Text("replay_differs.no_edit", why=error.text))
            return None
        named = {"who": entry.who, "move": move}
        if here.to_move and here.to_move != entry.who:
            return GameDifference(Text("replay_differs.out_of_turn", other=here.to_move, **named))
        kind = here.referee.kinds.get(move.kind)
        if kind and here.to_move and not isinstance(kind, AnswerKind):
            needed = here.referee.tiles_needed(kind)
            if needed != len(move.tiles):
                why = Text("replay_differs.other_tiles", needed=needed)
                return GameDifference(Text("replay_differs.illegal", why=why, **named))
        if refusal := why_not(here, move):
            said = Text("replay_differs.illegal", why=refusal.text, **named)
            return GameDifference(said, refusal.cells)
        self._play(move)
        return None

    def _play(self, move: Move) -> None:
        for answer in self._game.play(move, answers=self._luck).answers:
            if answer in self._luck:
                self._luck.remove(answer)

    def _catch_up(self, entry: Entry, ahead: Sequence[Entry]) -> None:
        """Answer the questions that only the replay asks, and end a turn that only it prolongs."""
        game = self._game
        played = (e.position for e in (entry, *ahead))
        asked = [_decision(position) for position in takewhile(house_question, played)]
        for _ in range(_MOST_ADDED):
            here = game.entry.position
            if house_question(here) and _decision(here) not in asked:
                self._play(self._mildest_answer([entry, *ahead][len(asked) :] or [entry]))
                self._answered += 1
            elif (
                _turn_ended(entry)
                and _in_turn(game.entry)
                and here.tiles_used
                and END in game.legal_moves()
            ):
                self._play(END)
            else:
                return

    def _mildest_answer(self, line: Sequence[Entry]) -> Move:
        """The answer that leaves the replay most like a line's first entry, for longest."""
        game, aim, soonest = self._game, line[0].position, order_of_use(line[1:])
        here = game.entry.position

        def harm(move: Move) -> tuple[int, float]:
            after = here.after(move, Replayed(self._luck, Seeded(game.seed, game.entry.draws)))
            astray = [id for c in aim.players for id in {*aim.hands[c]} - {*after.hands[c]}]
            moved = sum(after.pawns[c] != aim.pawns[c] for c in aim.players if not after.ahead(c))
            needed_at = min((soonest[id] for id in astray if id in soonest), default=len(soonest))
            return len(astray) + moved, -needed_at

        return min(game.legal_moves(), key=lambda move: (harm(move), len(move.tiles)))


def _luck_to_come(entry: Entry, ahead: Sequence[Entry]) -> list[object]:
    """What the next entries draw and lose, if under other rules this one might do it for them.

    A turn may end a move sooner, and a tile that was chosen may be drawn blind.
    """
    luck: list[object] = []
    before = entry.position
    for later in ahead:
        if not (house_question(before) or later.move == END):
            break
        before = later.position
        for record in later.records:
            kind, _, id, _, detail = record
            if kind in ("put", "dealt"):
                luck += [id] * (detail["to"] in before.players)
            elif kind in BY_CHANCE:
                luck.append(chance_gave(record))
    return luck


def _edits(before: Position, after: Position, here: Position) -> dict[str, Any]:
    """An edit, without what it did to the piles and memories of rules that are not in force."""
    edits = edits_between(before, after)
    for part in edits.keys() & {"piles", "memory"}:
        edits[part] = {key: it for key, it in edits[part].items() if here.referee.part(key)}
    return edits


def _decision(position: Position) -> tuple[str, str]:
    return position.phase, position.to_move


def _turn_ended(entry: Entry) -> bool:
    return turn_ended(entry.position, entry.records)


def _in_turn(entry: Entry) -> bool:
    return entry.position.phase == "act" and not _turn_ended(entry)
