"""Whose fault is it? The main checks again, with other money, another deck and another town."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import Any

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import check_deal
from pensionati.engine.state.tiles import MAX_TILES, Deck
from pensionati.lab.answers.answer import Key, Point
from pensionati.lab.answers.sentences import labels, told
from pensionati.lab.measures.limits import Limits
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.health import GAMES, Checks, own_limits, tables
from pensionati.lab.running.experiment import (
    Experiment,
    check_players,
    check_rules,
    check_run,
    why_no_deal,
)
from pensionati.town.generator import make_town
from pensionati.variants.decks import with_copies
from pensionati.words import Text

MEASURES = ("unfinished", "rounds", "arriver_wins", "early_victim", "idle", "move")


def cross_check(
    rules: Rules | None = None,
    *,
    players: int = 4,
    bot: str | Bot = "planner",
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> CrossCheck:
    """Tell the problems that come from the rules from those of the money, the deck or the town.

    The main health checks are made on the rules as given, with flat money, with money reversed,
    with twice the walk tiles, and on a second town.
    """
    return ask_cross_check(rules, players, bot, games, limits, seed).answer(jobs, progress, lang)


def ask_cross_check(
    rules: Rules | None,
    players: int = 4,
    bot: str | Bot = "planner",
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
) -> Experiment[CrossCheck]:
    rules, players = check_rules(rules), check_players(players)
    games, seed = check_run(games, seed)
    check_deal(rules, players)
    orders: dict[Key, SampleOrder] = {}
    refused = []
    for name, repeat in repeats(rules).items():
        if why := why_no_deal(repeat, players):
            refused.append([name, why])
            continue
        lots = tables(repeat, players, bot, games, seed, MEASURES, ["camper"])
        orders |= {(name, table): order for table, order in lots.items()}
    return Experiment(CrossCheck, orders, {"refused": refused, "limits": own_limits(limits, rules)})


def repeats(rules: Rules) -> dict[str, Rules]:
    """The rules, and the same with each of the inventions made otherwise."""
    deck = rules.deck
    flat = round(fmean(tile.money for tile in deck))
    sums = sorted({tile.money for tile in deck})
    opposite = dict(zip(sums, reversed(sums), strict=True))
    walks = [tile for tile in deck if tile.action == "walk"][: MAX_TILES - len(deck)]
    town = make_town(4, 2)
    return {
        "given": rules,
        "flat": rules.replace(deck=Deck(replace(tile, money=flat) for tile in deck)),
        "reversed": rules.replace(deck=Deck(replace(t, money=opposite[t.money]) for t in deck)),
        "walks": rules.replace(deck=with_copies(deck, walks)),
        "town": rules.replace(board=make_town() if rules.board == town else town),
    }


class CrossCheck(Checks):
    """``check["rounds", "flat"]`` is one Finding.

    The columns are ``given``, ``flat``, ``reversed``, ``walks`` and ``town``.
    """

    kind = "cross_check"

    def column_name(self, column: Any) -> Text:
        return Text(f"verdict.cross_check.repeat.{column}")

    @cached_property
    def blame(self) -> dict[str, str]:
        """For each problem of the rules as given, where it comes from.

        ``rules`` if it survives every repeat, ``inventions`` if one of them is shown to be rid of
        it, and otherwise ``undecided``.
        """
        blame = {}
        for measure, row in self.by_measure().items():
            if "given" in row and row["given"].side:
                kept, rid = self._fates(measure)
                survives = len(kept) == len(self.columns) and not self.setup["refused"]
                blame[measure] = "rules" if survives else "inventions" if rid else "undecided"
        return blame

    def _fates(self, measure: str) -> tuple[list[str], list[str]]:
        """The repeats that have the same problem, and those that are shown not to."""
        row = self.by_measure()[measure]
        kept = [name for name, it in row.items() if it.side == row["given"].side]
        return kept, [
            name for name, it in row.items() if name not in kept and it.verdict != "undecided"
        ]

    def points(self) -> Iterator[Point]:
        blames = list(self.blame.values())
        tally = {blame: blames.count(blame) for blame in ("rules", "inventions", "undecided")}
        yield Point(Text.join([told(self.played), Text("verdict.cross_check.count", **tally)]))
        yield from self.refusals()
        tones = {"rules": "problem", "inventions": "changed", "undecided": "undecided"}
        for measure in sorted(self.blame, key=lambda name: list(tones).index(self.blame[name])):
            (kept, rid), blame = self._fates(measure), self.blame[measure]
            tried = [*self.columns, *(name for name, _ in self.setup["refused"])]
            named = rid or [name for name in tried if name not in kept]
            fate = Text(f"verdict.cross_check.{blame}", repeats=named)
            finding = self[measure, "given"]
            yield Point(Text.join([finding.text(), fate]), tones[blame], finding)
        given = {name: it for (name, column), it in self.findings.items() if column == "given"}
        if open_ := [m for m, it in given.items() if it.verdict == "undecided"]:
            yield Point(Text("verdict.health.undecided", what=labels(open_)), "undecided")

    def rows(self) -> Iterator[dict[str, object]]:
        for (measure, repeat), finding in self.findings.items():
            yield {"repeat": repeat} | finding.row() | {"blame": self.blame.get(measure)}
