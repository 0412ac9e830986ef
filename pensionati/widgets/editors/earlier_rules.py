"""The rules that a table had before its present ones, for "Did it help?" to compare with."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING
from weakref import ref

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.widgets.core.cells import running_cell
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_MOST = 12

_by_cell: dict[str, EarlierRules] = {}
"""Of the table that each cell made last: running a cell again is one way to change the rules."""


class EarlierRules:
    def __init__(self, table: Table, passed_over: Container[Entry]) -> None:
        self._table, self._games, self._passed_over = ref(table), table.games, passed_over
        self._inherited: list[Rules] = []
        last = _by_cell.get(cell := running_cell())
        if last and (other := last._table()) and not other.closed:
            return  # The cell has made two tables, which have nothing to do with each other.
        if last:
            self._inherited = _distinct([rules for rules, _ in last._steps(last._games)])
        if cell:
            _by_cell[cell] = self

    def before(self, now: Rules, shown: Game) -> list[Rules]:
        """Other rules than ``now``, each with the code that it had, the likeliest meant first.

        That is the last that were played by, so that several changes in a row count as one.
        An edit of a house rule's code counts by itself, so that its two versions are compared.
        """
        games = [*(game for game in self._games if game is not shown), shown]
        steps = [*self._steps(games), (now, False)]
        settled = [
            rules
            for (rules, played), (following, _) in pairwise(steps)
            if played or _code_differs(rules, following)
        ]
        tried = [rules for rules, _ in steps[:-1]]
        found = _distinct([Rules(), *tried, *settled])
        return [rules for rules in reversed(found) if rules.fingerprint != now.fingerprint]

    def _steps(self, games: Sequence[Game]) -> Iterator[tuple[Rules, bool]]:
        """Each set of rules in turn, and whether a game began or went on under it."""
        yield from ((rules, True) for rules in self._inherited)
        for game in games:
            line = [entry for entry in game.entry.line() if entry not in self._passed_over]
            for at, entry in enumerate(line):
                if entry.kind in ("start", "rules") or not at:
                    goes_on = at + 1 < len(line) and line[at + 1].kind != "rules"
                    yield entry.position.rules.as_played, entry.kind != "rules" or goes_on


def tell_option(name: str, value: bool | int | str) -> Text:
    label = Text(f"option.{name}.label")
    return Text("earlier.option", label=label, value=OPTIONS[name].word(value))


def tell_difference(earlier: Rules, now: Rules) -> Text:
    """What earlier rules had in place of the present ones, in a few words."""
    parts = [
        tell_option(name, value)
        for name, value in earlier.options().items()
        if value != getattr(now, name)
    ]
    parts += [Text("earlier.town")] * (earlier.board != now.board)
    parts += [Text("earlier.deck")] * (earlier.deck != now.deck)
    present = {rule.name: rule for rule in now.house_rules}
    for rule in earlier.house_rules:
        if (other := present.pop(rule.name, None)) != rule:
            values = [str(value) for value in rule.parameters.values()]
            key = "earlier.rule_set" if values else "earlier.rule_on"
            parts.append(Text(key, rule=rule.label(), values=values))
        elif (version := fingerprint(rule)) != fingerprint(other):
            parts.append(Text("earlier.code", rule=rule.label(), version=version[:6]))
    parts += [Text("earlier.rule_off", rule=rule.label()) for rule in present.values()]
    return Text("earlier.parts", parts=parts or [Text("earlier.order")])


def _distinct(oldest_first: Sequence[Rules]) -> list[Rules]:
    """The latest few that bots could play, each in its last place."""
    latest = {r.fingerprint: r for r in reversed(oldest_first) if not r.referee.missing}
    return list(latest.values())[:_MOST][::-1]


def _code_differs(old: Rules, new: Rules) -> bool:
    same_names = old.house_rules == new.house_rules
    return same_names and old.replace(house_rules=new.house_rules).fingerprint != old.fingerprint
