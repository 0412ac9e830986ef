"""Rules: the options, the town, the deck and the house rules, as one immutable value."""

from __future__ import annotations

import hashlib
import inspect
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, cast

from pensionati.engine.rules.house_rule import HouseRule, check_house_rules
from pensionati.engine.rules.mistakes import warn_of_misspelt_vehicles, warn_of_unused_methods
from pensionati.engine.rules.options import Option, choice, number, switch
from pensionati.engine.rules.referee import Referee
from pensionati.engine.rules.versions import fingerprint, snapshot
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import Deck, default_deck
from pensionati.town.board import Board, default_board
from pensionati.town.tables import Town, town_of
from pensionati.words import InputError, Text, did_you_mean, quote

if TYPE_CHECKING:
    from pensionati.town.graph import TownGraph

FILE_COMMENTS = "_file_comments"
"""On rules that were read from a file: its comments, which are no part of their value."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """One variant of the game. With no arguments, the game as written.

    Args: ...the options
        board: The town, as a ``Board``.
        deck: The tiles, as a ``Deck``.
        house_rules: A list of house rules, such as ``[StayOutside()]``.

    >>> Rules(hand_size=4).replace(tie="shared")
    Rules(hand_size=4, tie='shared')
    """

    hand_size: int = number(5, 1, 12, "turn", "stated")
    tiles_per_turn: int = number(2, 1, 6, "turn", "stated")
    one_action_per_turn: bool = switch(False, "turn", "read")
    may_pass: bool = switch(False, "turn", "read")
    movement: str = choice("up_to exact", "walking", "read")
    doors: str = choice("sides all_around", "walking", "read")
    diagonal_crossing: bool = switch(False, "walking", "read")
    shared_squares: bool = switch(True, "walking", "invented")
    ride_needs_ticket: bool = switch(True, "riding", "read")
    ride_factor: int = number(1, 1, 4, "riding", "invented")
    vehicle_motion: str = choice("swap slide stay", "riding", "invented")
    rider_pushed_off: str = choice("forbid wrap", "riding", "invented")
    police_range: int = number(1, 0, 4, "mugging", "stated")
    min_hand: int = number(0, 0, 12, "mugging", "invented")
    cane_refill: str = choice("next_turn at_once", "mugging", "read")
    mugged_tile: str = choice("bag box mugger", "mugging", "read")
    spent_tiles: str = choice("bag discard", "tiles", "read")
    final_refill: bool = switch(False, "end", "read")
    arrival_bonus: int = number(0, 0, 10_000, "end", "invented")
    tie: str = choice("arriver shared", "end", "read")
    max_rounds: int = number(60, 1, 1000, "end", "invented")
    hands_visible: str = choice("none vehicles all", "tiles", "invented")

    board: Board = field(default_factory=default_board)
    deck: Deck = field(default_factory=default_deck)
    house_rules: Sequence[HouseRule] = ()

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            object.__setattr__(self, name, option.check(getattr(self, name)))
        for name, kind in (("board", Board), ("deck", Deck)):
            if not isinstance(getattr(self, name), kind):
                raise InputError(Text(f"rules.not_a_{name}", value=quote(getattr(self, name))))
        object.__setattr__(self, "house_rules", check_house_rules(self.house_rules))
        warn_of_unused_methods(self.house_rules)
        warn_of_misspelt_vehicles(self)

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some options, or the board, deck or house rules, changed."""
        changed = Rules(**self.__getstate__() | changes)
        if FILE_COMMENTS in vars(self):
            vars(changed)[FILE_COMMENTS] = vars(self)[FILE_COMMENTS]
        return changed

    def options(self) -> dict[str, bool | int | str]:
        """Every option with its value."""
        return {name: getattr(self, name) for name in OPTIONS}

    def differences(self, other: Rules | None = None) -> dict[str, Any]:
        """The arguments that make these rules out of others, by default the game as written."""
        theirs = (other or Rules()).__getstate__()
        return {name: mine for name, mine in self.__getstate__().items() if mine != theirs[name]}

    @property
    def fingerprint(self) -> str:
        """A short digest of the options, the town, the deck and what the house rules now do.

        ``==`` knows a house rule by its name and parameters. This tells its versions apart too.
        """
        parts = (self._digest_without_house_rules, *self._house_fingerprints())
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]

    def snapshot(self) -> Rules:
        """These rules with their house rules' code as it is now, which later cells cannot change.

        Take one before you edit a rule, to compare the two versions afterwards.
        """
        now, known = self._house_fingerprints(), vars(self)
        if not now or "_fixed" in known:
            return self
        if "_snapshot" not in known or known["_snapshot"]._house_fingerprints() != now:
            copies = [snapshot(rule) for rule in self.house_rules]
            same = all(map(operator.is_, copies, self.house_rules))
            known["_snapshot"] = self if same else self.replace(house_rules=copies)
            vars(known["_snapshot"])["_fixed"] = now
        return cast(Rules, known["_snapshot"])

    @cached_property
    def as_played(self) -> Rules:
        """The snapshot from when a game first used this object: what its history was played by."""
        return self.snapshot()

    def current(self) -> Rules:
        """These rules for a game to take up now.

        Once a constant that a house rule reads has changed, it is another object, because the
        referee's tables and the bots' caches belong to the old version.
        """
        if self.as_played._house_fingerprints() == self._house_fingerprints():
            return self
        known = vars(self)
        known["_later"] = (known.get("_later") or self.replace()).current()
        return cast(Rules, known["_later"])

    def _house_fingerprints(self) -> tuple[str, ...]:
        return vars(self).get("_fixed") or tuple(map(fingerprint, self.house_rules))

    @cached_property
    def _digest_without_house_rules(self) -> str:
        plain: tuple[object, ...] = (
            self.options(),
            self.board.rows,
            [tile.as_tuple() for tile in self.deck],
        )
        plain += (self.board.named,) if self.board.named else ()
        return hashlib.sha256(repr(plain).encode()).hexdigest()

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that the house rules allow."""
        counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        return tuple(count for count in counts if not self.referee.why_not_players(count))

    @property
    def graph(self) -> TownGraph:
        """The town as a frozen networkx graph."""
        return self.town.graph

    @cached_property
    def town(self) -> Town:
        """The look-up tables derived from the graph."""
        return town_of(self.board.rows, self.doors == "all_around", self.diagonal_crossing)

    @cached_property
    def referee(self) -> Referee:
        """Answers every question about a position under these rules."""
        return Referee(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _NAMES}

    def __repr__(self) -> str:
        changes = self.differences()
        if self.house_rules:
            changes["house_rules"] = list(self.house_rules)
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changes.items())})"


_NAMES = tuple(declared.name for declared in fields(Rules))

OPTIONS: dict[str, Option] = {
    declared.name: Option(declared.name, cast(Any, declared.default), **declared.metadata)
    for declared in fields(Rules)
    if declared.metadata
}
"""Every option by name. Validation, the panel, files and the docs all read this."""


def _checking_names(init: Callable[..., None]) -> Callable[..., None]:
    """The generated ``__init__`` raises a TypeError, which would not offer the nearest name."""

    @wraps(init)
    def checked(self: Rules, /, *unnamed: object, **given: object) -> None:
        for name in given:
            if name not in _NAMES:
                hint = did_you_mean(name, _NAMES)
                raise InputError(Text("rules.unknown", name=quote(name), hint=hint))
        init(self, *unnamed, **given)

    return checked


class _DocWithOptions:
    """A docstring that lists the options. Only ``help`` pays for reading the catalogue."""

    def __init__(self, template: str) -> None:
        self._template = inspect.cleandoc(template)

    def __get__(self, *_: object) -> str:
        lines = [f"\n    {name}: {self._about(option)}" for name, option in OPTIONS.items()]
        return self._template.replace(" ...the options", "".join(lines))

    def _about(self, option: Option) -> str:
        values = option.values
        said = f"{values[0]} to {values[-1]}" if isinstance(values, range) else repr(list(values))
        return f"{option.help('en')} Takes {said}; by default {option.default!r}."


Rules.__init__ = _checking_names(Rules.__init__)  # type: ignore[method-assign]
Rules.__doc__ = cast(str, _DocWithOptions(Rules.__doc__ or ""))
