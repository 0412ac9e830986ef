"""A game: a tree of entries, one of which is the present."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import methodcaller
from threading import RLock
from typing import TYPE_CHECKING, Any

from pensionati.display import drawer
from pensionati.engine.chance import Replayed, Seeded, check_seed
from pensionati.engine.checks import one_of
from pensionati.engine.history.entries import Entry, Seen
from pensionati.engine.history.remarks import Remark, Timing, make_remark
from pensionati.engine.memo import Memo
from pensionati.engine.moves import refusals as explain
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.engine.moves.turn import advance, set_up, take_up
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.engine.rules.mistakes import warn_of_chance
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.from_dict import check_playable, read_position
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.engine.state.seating import Seating
from pensionati.engine.state.setup import check_players, deal
from pensionati.engine.state.staging import staged
from pensionati.engine.state.view import View
from pensionati.words import IllegalMove, InputError, Text, check_lang, quote

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.history.events import Record

log = logging.getLogger("pensionati")


class Game:
    """A game and all its history.

    Args:
        rules: The rules to play by. By default, the game as written.
        players: How many play, from 2 to 6.
        seed: A number that settles the deal and every draw. By default, a fresh one.

    >>> game = Game(players=2, seed=7)
    >>> entry = game.play(game.legal_moves()[0])
    >>> game.undo(), game.history
    (True, ())
    """

    def __init__(
        self, rules: Rules | None = None, *, players: int = 4, seed: int | None = None
    ) -> None:
        seed = check_seed(seed)
        chance = Seeded(seed)
        draft = set_up(deal(_taken_up(rules), players, chance), chance)
        position, records = draft.position, tuple(draft.records)
        self._open(
            seed, [Entry(None, "start", position, chance.count, position.result, None, records)]
        )

    @classmethod
    def from_position(
        cls, position: Mapping[str, Any], rules: Rules | None = None, *, seed: int = 0
    ) -> Game:
        """A game that starts from a position's plain dict.

        Args:
            position: A dict such as ``game.position()`` gives.
            rules: The rules to play by. By default, the game as written.
            seed: A number that settles the draws to come.
        """
        start = read_position(position, _taken_up(rules))
        check_players(start.rules, len(start.players))
        check_playable(start)
        return cls.starting_at(start, check_seed(seed))

    @classmethod
    def starting_at(cls, position: Position, seed: int, draws: int = 0) -> Game:
        """A game that starts from a Position, which is taken on trust."""
        return cls.from_entries(seed, [Entry(None, "start", position, draws, position.result)])

    @classmethod
    def from_entries(
        cls,
        seed: int,
        entries: Sequence[Entry],
        entry: Entry | None = None,
        followed: Iterable[Entry] | None = None,
    ) -> Game:
        """A game made of ready entries, parents first. No rule is run.

        It stands at ``entry``. ``followed`` are the entries that redo prefers to their siblings.
        """
        game = cls.__new__(cls)
        for made in entries:
            _ = made.position.rules.as_played
        game._open(seed, entries, entry, followed)
        return game

    def _open(
        self,
        seed: int,
        entries: Sequence[Entry],
        entry: Entry | None = None,
        followed: Iterable[Entry] | None = None,
    ) -> None:
        self._seed = seed
        self._chance = Seeded(seed)
        self._entries = list(entries)
        self._next = {e.parent: e for e in (*entries, *(followed or ())) if e.parent}
        self._entry = entry or entries[-1]
        self._legal: tuple[Entry | None, tuple[Move, ...]] = None, ()
        self._logs: dict[str, tuple[Entry, tuple[Seen, ...]]] = {}
        self._public = Memo[Entry, Seen](methodcaller("seen_by", None), limit=64)
        """The latest entries as a bystander saw them, which is how most seats did."""
        self._observers: list[Callable[[Game], object]] = []
        self.seating: Seating | None = None
        """The bots and the view of the table that last showed this game, or of its file."""
        self.remarks: tuple[Remark, ...] = ()
        """What people have pinned to the entries of every line, oldest first."""
        self.times: dict[Entry, Timing] = {}
        """For each move that was made at a table: when, by whom, and how long it took."""
        self.lock = RLock()
        """Held while the game changes: JupyterLab runs widgets and cells on different threads."""

    # The present

    @property
    def seed(self) -> int:
        """The number that settles the deal and every draw."""
        return self._seed

    @property
    def entry(self) -> Entry:
        """The entry that led to the present position; at first, ``start``."""
        return self._entry

    @property
    def rules(self) -> Rules:
        """The rules now in force."""
        return self._entry.position.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The colours in turn order, from the first player."""
        return self._entry.position.players

    @property
    def to_move(self) -> str | None:
        """The colour that decides now, or None once the game is over."""
        return self._entry.position.to_move or None

    @property
    def result(self) -> Result | None:
        """Who won and with how much, or None while the game goes on."""
        return self._entry.result

    def position(self) -> dict[str, Any]:
        """The present position as plain data."""
        return self._entry.position.as_dict()

    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the player to move may make."""
        entry, moves = self._legal
        if entry is not self._entry:
            # No lock is needed: the moves are kept together with the entry that they belong to.
            entry = self._entry
            moves = entry.position.referee.legal_moves(entry.position)
            self._legal = entry, moves
        return moves

    def why_not(self, move: Move | str, *, lang: str = "en") -> str | None:
        """Why a move is not allowed, in a sentence; None if it is.

        Args:
            move: A move, or its notation, such as ``"walk #3 e3"``.
            lang: The language of the sentence, ``"en"`` or ``"it"``.
        """
        check_lang(lang)
        try:
            refusal = explain.why_not(self._entry.position, as_move(move))
        except IllegalMove as error:
            return error.sentence(lang)
        return refusal.text.render(lang) if refusal else None

    def view(self, colour: str | None = None) -> View:
        """What a seat may know.

        Args:
            colour: Whose view. By default the seat to move, or the last to have had a turn.
        """
        with self.lock:
            position = self._entry.position
            if colour is None:
                colour = position.to_move or position.turn
            colour = one_of(colour, position.players, "view")
            moves = self.legal_moves() if colour == position.to_move else ()
            return View(position, colour, moves, self._log(colour), self.result)

    def _log(self, seat: str) -> tuple[Seen, ...]:
        last, known = self._logs.get(seat, (None, ()))
        entry, fresh = self._entry, []
        while entry is not last and entry.parent:
            fresh.append(entry.seen_by(seat) if entry.concerns(seat) else self._public[entry])
            entry = entry.parent
        seen = (known if entry is last else ()) + tuple(reversed(fresh))
        self._logs[seat] = self._entry, seen
        return seen

    # Going on

    def play(self, move: Move | str, *, answers: Iterable[object] | None = None) -> Entry:
        """Make a move, or raise IllegalMove with the reason.

        Args:
            move: One of ``legal_moves()``, or its notation.
            answers: Tiles to draw or lose, and rolls, to use in place of chance where they can be.
        """
        with self.lock:
            parent = self._entry
            before = parent.position
            listed_for, legal = self._legal
            if listed_for is not parent:
                legal = self.legal_moves()
            try:
                start = before.referee.listed_near(before, move)  # type: ignore[arg-type]
                move = legal[legal.index(move, start)]
            except (ValueError, LookupError, TypeError, AttributeError):
                # Text, a move that the guess missed, or no legal move at all.
                move = as_move(move)
                if refusal := explain.why_not(before, move):
                    raise IllegalMove(refusal.text) from None
            known = self._played(move) if answers is None and parent in self._next else None
            if known and not before.rules.house_rules:
                return self._arrive(known)
            # A house rule's code may have changed since, so the move is made again to find out.
            answers = known.answers if known else answers
            seeded = self._chance
            seeded.count = parent.draws
            chance: Chance = seeded if answers is None else Replayed(answers, seeded)
            draft = advance(before, move, chance)
            position = draft.position
            result = position.result
            records = tuple(draft.records)
            entry = Entry(parent, "move", position, seeded.count, result, move, records)
            if known and _same_outcome(known, entry):
                return self._arrive(known)
            self._entries.append(entry)
            return self._arrive(entry)

    def change_rules(self, rules: Rules | None = None, /, **changes: Any) -> Entry:
        """Change options or house rules from this position on. Undo takes it back.

        A house rule whose code or state is not what it was counts as a change. One that joins
        the game is set up now, and the piles of one that leaves go back into the bag.

        Args:
            rules: New rules with the same town and deck. By default, those in force.
            **changes: Options or ``house_rules`` to change in them.
        """
        with self.lock:
            old, parent = self.rules, self._entry
            new = (old if rules is None else _check_rules(rules)).replace(**changes)
            if new.board != old.board or new.deck != old.deck:
                raise InputError(Text("game.same_town"))
            new = _taken_up(new)
            same_code = new.fingerprint == old.as_played.fingerprint
            if same_code and new == old and _missing(new) == _missing(old):
                return parent
            check_players(new, len(self.players))
            self.keep_versions()
            chance = Seeded(self._seed, parent.draws)
            draft = take_up(parent.position, new, chance)
            return self._set("rules", draft.position, None, tuple(draft.records), chance.count)

    def keep_versions(self) -> None:
        """Where a house rule has changed under the game, put back the code that it was played by.

        A rule reads its constants and helpers from the notebook, so a cell can change it in place.
        """
        with self.lock:
            in_use = {id(entry.position.rules): entry.position.rules for entry in self._entries}
            changed = {at for at, rules in in_use.items() if rules.current() is not rules}
            for entry in self._entries:
                if id(rules := entry.position.rules) in changed:
                    entry.position = entry.position.under(rules.as_played)
            if changed:
                self._legal, self._logs = (None, ()), {}
                self._public.clear()

    def stage(self, **changes: Any) -> Entry:
        """Edit the position as one entry of history. Tiles are conserved.

        ``pawns={"red": "c3"}`` moves pawns. ``street={"d2": 12}`` puts tiles on the street, each
        changing places with the one that was there. ``hands={"red": [3, 7]}`` sets whole hands,
        and ``loot=`` likewise. ``to_move="blue"`` begins that player's turn. ``lost``, ``round``
        and ``tiles_used`` set those parts of the position. For house rules there are
        ``cash={"red": 50}``, ``piles={rule.stall: [3, 7]}`` and ``memory={rule.paid: True}``.
        """
        with self.lock:
            position, caption = staged(self._entry.position, changes)
            if position.as_dict() == self.position():
                return self._entry
            return self._set("edit", position, caption)

    def _set(
        self,
        kind: str,
        position: Position,
        caption: Text | None,
        records: tuple[Record, ...] = (),
        draws: int | None = None,
    ) -> Entry:
        parent = self._entry
        position.referee.legal_moves(position)  # A house rule that raises does so now.
        result = parent.result if position.referee.missing else position.result
        result = result if position.phase == "over" else None
        draws = parent.draws if draws is None else draws
        self._entries.append(Entry(parent, kind, position, draws, result, None, records, caption))
        return self._arrive(self._entries[-1])

    def _played(self, move: Move) -> Entry | None:
        here = self._entry
        return next(
            (e for e in reversed(self._entries) if e.parent is here and e.move == move), None
        )

    def _arrive(self, entry: Entry) -> Entry:
        if entry.parent:
            self._next[entry.parent] = entry
        self._entry = entry
        if self._observers:
            self._tell()
        return entry

    # Going back

    @property
    def start(self) -> Entry:
        """The position that the game began in, as an entry for ``go_to``."""
        return self._entries[0]

    @property
    def history(self) -> tuple[Entry, ...]:
        """The decisions, rule changes and edits that led here."""
        return tuple(self._entry.line()[1:])

    @property
    def future(self) -> tuple[Entry, ...]:
        """The entries that redo would go through."""
        ahead = [self._entry]
        while ahead[-1] in self._next:
            ahead.append(self._next[ahead[-1]])
        return tuple(ahead[1:])

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Every entry of every line, ``start`` included, in the order that they were made."""
        return tuple(self._entries)

    @property
    def branches(self) -> tuple[Entry, ...]:
        """The last entry of every line, oldest line first. A line keeps its place as it grows."""
        tips: list[Entry] = []
        places: dict[Entry | None, int] = {}
        for entry in self._entries:
            places[entry] = at = places.pop(entry.parent, len(tips))
            tips[at : at + 1] = [entry]
        return tuple(tips)

    @property
    def followed(self) -> tuple[Entry, ...]:
        """The entries that redo prefers to their siblings."""
        return tuple(self._next.values())

    def undo(self) -> bool:
        """Go back one entry. False if there is none."""
        with self.lock:
            return self._step(self._entry.parent)

    def redo(self) -> bool:
        """Go forward one entry along the latest line. False if there is none."""
        with self.lock:
            return self._step(self._next.get(self._entry))

    def go_to(self, entry: Entry) -> None:
        """Jump to any entry of any line.

        Args:
            entry: An entry of ``history``, ``branches`` or ``entries``.
        """
        with self.lock:
            self._check_entry(entry)
            self._next.update((e.parent, e) for e in entry.line() if e.parent)
            self._arrive(entry)

    def _step(self, entry: Entry | None) -> bool:
        if entry:
            self._arrive(entry)
        return entry is not None

    def _check_entry(self, entry: Entry) -> None:
        if entry not in self._entries:
            raise InputError(Text("game.not_an_entry", value=type(entry).__name__))

    # Remarks

    def add_remark(
        self,
        words: str,
        *,
        entry: Entry | None = None,
        by: str | None = None,
        private: bool = False,
    ) -> Remark:
        """Pin a remark to a move. It stays there through undo and in every copy and file.

        Args:
            words: What there is to say, in 500 characters at most.
            entry: An entry of any line. By default, the one that led to the present position.
            by: The colour that says it.
            private: Whether other players are kept from reading it until the game is over.

        >>> Game(players=2, seed=7).add_remark("A poor hand.", by="red")
        <Red: “A poor hand.”>
        """
        with self.lock:
            entry = self._entry if entry is None else entry
            self._check_entry(entry)
            remark = make_remark(entry, words, by, private, self.remarks)
            if remark not in self.remarks:
                self.remarks += (remark,)
                self._tell()
            return remark

    def remove_remark(self, remark: Remark) -> None:
        """Take a remark off.

        Args:
            remark: One of ``remarks``.

        >>> game = Game(players=2, seed=7)
        >>> game.remove_remark(game.add_remark("A poor hand."))
        >>> game.remarks
        ()
        """
        with self.lock:
            if remark not in self.remarks:
                raise InputError(Text("remark.unknown", value=quote(remark)))
            self.remarks = tuple(other for other in self.remarks if other != remark)
            self._tell()

    def _added_by_people(self) -> dict[str, object]:
        return {"remarks": self.remarks, "times": dict(self.times)}

    # The game as an object

    def copy(self) -> Game:
        """An independent game with the same history and the same draws to come."""
        with self.lock:
            copy = Game.from_entries(self._seed, self._entries, self._entry, self.followed)
            vars(copy).update(self._added_by_people())
            return copy

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, the game goes back to what it was and history keeps no trace."""
        with self.lock:
            entry, count, following = self._entry, len(self._entries), dict(self._next)
            added = self._added_by_people()
            try:
                yield
            except BaseException:
                del self._entries[count:]
                self._next = following
                vars(self).update(added)
                if self._entry is not entry:
                    self._arrive(entry)
                raise

    def observe(self, observer: Callable[[Game], object]) -> None:
        """Call a function with the game after each change. What it raises is only logged."""
        self._observers = [*self._observers, observer]

    def unobserve(self, observer: Callable[[Game], object]) -> None:
        self._observers = [other for other in self._observers if other != observer]

    def _tell(self) -> None:
        for observer in self._observers:
            try:
                observer(self)
            except Exception:
                log.exception("An observer of the game failed")

    def __reduce__(self) -> tuple[Any, ...]:
        # Parents come first in the list, so pickling never recurses down a long line.
        parts = self._seed, self._entries, self._entry, self.followed
        return Game.from_entries, parts, self._added_by_people()

    def __repr__(self) -> str:
        position = self._entry.position
        state = f"{position.to_move} to move" if position.to_move else "over"
        players = len(position.players)
        return f"<Game of {players}, seed {self._seed}, round {position.round}, {state}>"

    def _repr_png_(self) -> bytes:
        return bytes(drawer("png")(self))


def _same_outcome(one: Entry, other: Entry) -> bool:
    def outcome(entry: Entry) -> object:
        return entry.position.as_dict(), entry.records, entry.result, entry.sentence()

    return outcome(one) == outcome(other)


def _missing(rules: Rules) -> list[bool]:
    return [isinstance(rule, MissingRule) for rule in rules.house_rules]


def _taken_up(rules: object) -> Rules:
    checked = _check_rules(rules)
    if not checked.house_rules:
        return checked
    warn_of_chance(checked.house_rules)
    return checked.current()


def _check_rules(rules: object) -> Rules:
    if rules is None:
        return _AS_WRITTEN
    if not isinstance(rules, Rules):
        raise InputError(Text("game.not_rules", value=quote(rules)))
    return rules


_AS_WRITTEN = Rules()
