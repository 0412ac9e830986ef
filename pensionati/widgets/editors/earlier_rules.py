"""The rules that a table had before its present ones, for "Did it help?" to compare with."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple
from weakref import ref

from pensionati.engine.game import Game
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.mistakes import try_out
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.widgets.core.notebook import running_cell
from pensionati.words import InputError, collecting_warnings
from pensionati.words.errors import PensionatiError

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_MOST_LISTED = 12
_MOST_KEPT = 40

_by_cell: dict[str, EarlierRules] = {}
"""Of the table that each cell made last: running a cell again is one way to change the rules."""


class RulesChange(NamedTuple):
    old: Rules
    new: Rules

    def undone_in(self, now: Rules) -> Rules:
        """Any rules with this one change taken back, and all else as it is."""
        parts = [*OPTIONS, "board", "deck"]
        undone = {x: was for x in parts if (was := getattr(self.old, x)) != getattr(self.new, x)}
        old, new, house = map(_by_name, (*self, now))
        for name in old | new:
            if name not in old:
                house.pop(name, None)
            elif name not in new or (name in house and _differ(old[name], new[name])):
                house[name] = old[name]
        return now.replace(house_rules=list(house.values()), **undone)


class EarlierRules:
    """The designer's changes. Those with no play between them count as one, unless one is of code.

    Run All and Restore drop and bring back settings, which is no change of the designer's.
    """

    def __init__(self, table: Table) -> None:
        self._table = ref(table)
        self._changes: list[RulesChange] = []
        self._versions: dict[str, tuple[Rules, datetime]] = {}
        """By fingerprint, all the rules that have been in play, with when they first were."""
        self._playable: dict[tuple[str, int], bool] = {}
        self._entries_noted: dict[Game, int] = {}
        self._change_goes_on = False
        self._last = self._from_the_cell = table.game.start.position.rules.as_played
        previous = _by_cell.get(cell := running_cell())
        if previous and (other := previous._table()) and not other.closed:
            return  # The cell has made two tables, which have nothing to do with each other.
        if previous:
            self._changes, self._versions = previous._changes, previous._versions
            self._last = previous._from_the_cell
        if cell:
            _by_cell[cell] = self

    def note(self, table: Table) -> None:
        """Take in whatever has happened at the table since the last call."""
        game, entries = table.game, table.game.entries
        for entry in entries[self._entries_noted.get(game, 0) :]:
            if entry.kind in ("start", "rules"):
                rules = entry.position.rules.as_played
                self._step(table, table.variant.rules if entry is game.entry else rules)
            self._change_goes_on &= entry.kind == "rules"
        self._entries_noted[game] = len(entries)
        self._step(table, table.variant.rules)

    def end_change(self) -> None:
        """Count the next change by itself, even if no move comes before it."""
        self._change_goes_on = False

    def pass_over(self, table: Table, *, restored: bool = False) -> None:
        """Take the game on show, and the variant as it now is, for no change of the designer's."""
        # In a new kernel, a restored game's history is all that is known of the changes.
        if self._changes or not restored:
            self._entries_noted[table.game] = len(table.game.entries)
            self._last = table.variant.rules.snapshot()

    def _step(self, table: Table, rules: Rules) -> None:
        old, new = self._last, rules.snapshot()
        if not table.variant.needs_a_deal:  # Or each cell of a town being painted would be listed.
            self._versions.setdefault(new.fingerprint, (new, datetime.now()))
        if new.fingerprint == old.fingerprint:
            return
        house = _by_name(new)
        of_code = any(_code_differs(rule, house.get(rule.name, rule)) for rule in old.house_rules)
        if of_code:
            self._from_the_cell = table.rule_edits.renewed(self._from_the_cell).snapshot()
        elif self._change_goes_on:
            old = self._changes.pop().old
        self._changes.append(RulesChange(old, new))
        self._last, self._change_goes_on = new, not of_code

    def before(self, now: Rules, players: int) -> Iterator[Rules]:
        """Other rules that bots can play: first ``now`` without its latest change, then the rest.

        The first that the table had, and the rules as written, are never left out. The
        journal's versions come last.
        """

        def usable(rules: Rules) -> bool:
            return rules.fingerprint != now.fingerprint and self._can_play(rules, players)

        latest = next(filter(usable, self._each_change_undone(now)), None)
        if latest:
            yield latest
        versions = [rules for rules, _ in self._versions.values()]
        listed = [*versions[::-1][:_MOST_LISTED], *versions[:1], Rules()]
        distinct = {rules.fingerprint: rules for rules in listed}
        distinct.pop(latest.fingerprint if latest else "", None)
        yield from filter(usable, distinct.values())
        shown = {*distinct, latest.fingerprint if latest else ""}
        kept = {rules.fingerprint: rules for rules in self._in_the_journal()}
        yield from (it for key, it in kept.items() if key not in shown and usable(it))

    def _in_the_journal(self) -> list[Rules]:
        table = self._table()
        with collecting_warnings():  # The Journal tab names what is damaged.
            versions = list((table and table.keeping.journal) or ())
            return [version.rules for version in versions[::-1][:_MOST_KEPT]]

    def time_of(self, rules: Rules) -> datetime | None:
        """When these rules came into play, if they ever did."""
        return self._versions.get(rules.fingerprint, (rules, None))[1]

    def _each_change_undone(self, now: Rules) -> Iterator[Rules]:
        for change in reversed(self._changes):
            with suppress(InputError):  # Its house rules may clash with those now in force.
                yield change.undone_in(now)

    def _can_play(self, rules: Rules, players: int) -> bool:
        if (key := (rules.fingerprint, players)) not in self._playable:
            self._playable[key] = False
            with suppress(PensionatiError), collecting_warnings():
                position = Game(rules, players=players, seed=0).start.position
                if rules.house_rules:
                    try_out(position)
                self._playable[key] = not rules.referee.missing
        return self._playable[key]


def _by_name(rules: Rules) -> dict[str, HouseRule]:
    return {rule.name: rule for rule in rules.house_rules}


def _differ(one: object, other: object) -> bool:
    return fingerprint(one) != fingerprint(other)


def _code_differs(one: HouseRule, other: HouseRule) -> bool:
    """Whether more than their parameters tell two versions of a rule apart."""
    return _differ(one, other) if one == other else _differ(type(one), type(other))
