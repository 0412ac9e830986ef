"""Rules with a town, a deck and a number of players that are being edited."""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, check_players
from pensionati.engine.state.tiles import Deck, Tile
from pensionati.files.formats.pictures import pictures_as_data, with_pictures
from pensionati.files.formats.tile_notes import notes_as_data, read_notes, with_notes
from pensionati.town.board import Board
from pensionati.town.sketch import Sketch
from pensionati.variants.decks import DeckCheck, supply
from pensionati.words import InputError, Text, quote

T = TypeVar("T")

_UNDOS = 200


class Edited(Generic[T]):
    """A value that follows an original wherever that goes, until it is set to something else."""

    def __init__(
        self, original: Callable[[], T], same: Callable[[T, T], bool] = operator.eq
    ) -> None:
        self._original, self._same = original, same
        self._edit: T | None = None
        self._earlier: deque[T] = deque(maxlen=_UNDOS)

    @property
    def differs(self) -> bool:
        if self._edit is not None and self._same(self._edit, self._original()):
            self._edit = None
        return self._edit is not None

    @property
    def value(self) -> T:
        return self._original() if self._edit is None else self._edit

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def set(self, value: T, *, same_step: bool = False) -> None:
        """``same_step`` makes one undo take back this edit together with the last."""
        if not self._same(value, self.value) and not same_step:
            self._earlier.append(self.value)
        self._edit = value

    def discard(self) -> None:
        self.set(self._original())
        self._edit = None

    def undo(self) -> None:
        if self._earlier:
            self._edit = self._earlier.pop()


class TypedTown(NamedTuple):
    """The last town that could be drawn, and any text typed since that makes no town yet."""

    sketch: Sketch
    unfinished: str | None = None

    @staticmethod
    @lru_cache(maxsize=8)
    def of(board: Board) -> TypedTown:
        return TypedTown(Sketch(board.rows, board.named))

    def typed(self, text: str) -> TypedTown:
        try:
            return TypedTown(Sketch.parse(text))
        except InputError:
            return TypedTown(self.sketch, text)

    @property
    def fault(self) -> Text | None:
        """Why nobody could play on it yet."""
        if self.unfinished is not None:
            try:
                Sketch.parse(self.unfinished)
            except InputError as error:
                return error.text
        return self.sketch.fault

    def __str__(self) -> str:
        return str(self.sketch) if self.unfinished is None else self.unfinished


def _is_the_same_deck(one: Deck, other: Deck) -> bool:
    return one == other and (one.pictures, one.notes) == (other.pictures, other.notes)


class EditedRules:
    """The town and the deck are edited together: a bigger town needs a bigger deck."""

    def __init__(self, rules: Callable[[], Rules], players: Callable[[], int]) -> None:
        self._base = rules
        self.town = Edited(lambda: TypedTown.of(rules().board))
        self.deck = Edited(lambda: rules().deck, _is_the_same_deck)
        self.players = Edited(players)

    @property
    def _parts(self) -> dict[str, Edited[Any]]:
        return {"town": self.town, "deck": self.deck, "players": self.players}

    @property
    def rules(self) -> Rules:
        """The rules to show, with every edit but a town that has a fault."""
        changes: dict[str, object] = {"deck": self.deck.value} if self.deck.differs else {}
        if self.town.differs and not self.town.value.sketch.fault:
            sketch = self.town.value.sketch
            changes["board"] = Board(sketch.rows, sketch.named)
        return self._base().replace(**changes) if changes else self._base()

    def whole(self) -> Rules:
        """The rules with every edit, or an InputError that says what is wrong with the town."""
        if self.town.differs and (fault := self.town.value.fault):
            raise InputError(Text("edited.town_unfinished", why=fault))
        return self.rules

    def playable(self) -> Rules:
        """As ``whole``, and refused too if it cannot be dealt to so many players."""
        rules = self.whole()
        check_players(rules, self.players.value)
        if (found := supply(rules, self.players.value)).level == "fault":
            raise InputError(Text("edited.cannot_deal", why=found.text))
        return rules

    def readiness(self) -> DeckCheck:
        """Whether a game could start."""
        fault = self.town.differs and self.town.value.fault
        return DeckCheck("fault", fault) if fault else supply(self.rules, self.players.value)

    # Files of kept work hold what ``edits`` gives, so ``restore`` must read it for good.

    def edits(self) -> dict[str, Any]:
        """Whatever is not yet in play, unfinished text too, as JSON data. Empty if nothing is."""
        data: dict[str, Any] = {}
        if self.town.differs:
            town = self.town.value
            data["town"] = {"rows": list(town.sketch.rows), "unfinished": town.unfinished}
            if places := town.sketch.places:
                data["town"]["places"] = {name: list(spots) for name, spots in places.items()}
        if self.deck.differs:
            deck = self.deck.value
            data["deck"] = [list(tile.as_tuple()) for tile in deck]
            if deck.pictures or deck.notes:
                data["deck"] = {"tiles": data["deck"], "pictures": pictures_as_data(deck)}
                data["deck"] |= {"notes": notes_as_data(deck)} if deck.notes else {}
        if self.players.differs:
            data["players"] = self.players.value
        return data

    def restore(self, edits: dict[str, Any]) -> None:
        """Take back what ``edits`` gave, perhaps in another kernel. Bad data is an InputError."""
        try:
            values = {name: self._read(name, data) for name, data in edits.items()}
        except (AttributeError, KeyError, TypeError):
            raise InputError(Text("edited.unreadable", value=quote(edits))) from None
        self._take(values)

    def _read(self, name: str, data: Any) -> object:
        if name == "town":
            town = TypedTown(Sketch(data["rows"], data.get("places", ())))
            if not isinstance(text := data["unfinished"], str | None):
                raise TypeError
            return town if text is None else town.typed(text)
        if name == "deck" and isinstance(data, dict):
            deck = with_pictures(Deck(Tile(*fields) for fields in data["tiles"]), data["pictures"])
            return with_notes(deck, read_notes(data.get("notes", [])))
        if name == "deck":
            return Deck(Tile(*fields) for fields in data)
        if name == "players":
            return whole_number(data, MIN_PLAYERS, MAX_PLAYERS, "players")
        raise KeyError(name)

    def _take(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self._parts[name].set(value)
