"""Whose fault is it? The main checks again, with other money, another deck and another town."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any, ClassVar

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import MAX_TILES, Deck
from pensionati.lab.answers.answer import Key, Point, labels
from pensionati.lab.answers.plain_words import clauses, fault_of, named, tell_fault, who_played
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.limits import Limits
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.checks import Checks, bots_or_bot, own_limits, with_guests
from pensionati.lab.remedies.remedy import MAIN
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import Bots, make_plan, seat_bots, why_no_deal
from pensionati.lab.studies.describing import tell_rules
from pensionati.town.generator import make_town
from pensionati.variants.decks import with_copies
from pensionati.words import Text, in_every_language

GAMES = 200
MEASURES = ("unfinished", "rounds", "arriver_wins", "early_victim", "idle", "move")


def cross_check(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: int | None = None,
    bot: str | Bot = "planner",
    games: int = GAMES,
    limits: Limits | None = None,
    second_opinion: bool = False,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> CrossCheck:
    """Tell the problems that come from the rules from those of the money, the deck or the town.

    The main health checks are made on the rules as given, with the same money on every tile, with
    the money reversed, with twice the walk tiles, and on a second town.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        bot: An older name for ``bots``.
        games: How many games for each of the five. Half as many more are played with a camper.
        limits: Your own healthy ranges, as in ``{"rounds": (10, 20), "move:taxi": (0.1, None)}``.
        second_opinion: Whether trained bots answer too. Only what both show is then claimed.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> check = cross_check(Rules(max_rounds=1), bots="random", players=2, games=6, jobs=1)
    >>> check.blame["unfinished"]
    'rules'
    """
    experiment = ask_cross_check(rules, players, bots_or_bot(bots, bot), games, limits, seed)
    return experiment.answer(jobs, progress, lang, second_opinion)


def ask_cross_check(
    rules: Rules | None,
    players: int | None = None,
    bots: Bots = None,
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
) -> Experiment[CrossCheck]:
    given = make_plan(rules, seat_bots(bots, players, rules), seed)
    orders: dict[Key, SampleOrder] = {}
    refused = []
    for name, repeat in repeats(given.rules).items():
        if why := why_no_deal(repeat, len(given.bots)) or _why_no_places(given.rules, repeat):
            refused.append([name, why])
        else:
            orders |= with_guests(name, given.under(repeat), games, MEASURES, ["camper"])
    limits = own_limits(limits, given.rules)
    return Experiment(CrossCheck, orders, {"refused": refused, "limits": limits})


def _why_no_places(given: Rules, repeat: Rules) -> dict[str, str] | None:
    """A town that lacks a house rule's places would try the game without that rule."""
    old, new = (Counter(mark.name for mark in it.referee.places.marks) for it in (given, repeat))
    if given.house_rules and (lost := sorted(old - new)):
        return in_every_language(Text("verdict.cross_check.no_places", names=lost))
    return None


def repeats(rules: Rules) -> dict[str, Rules]:
    """The rules, and the same with other money, another deck or another town."""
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

    kind: ClassVar[str] = "cross_check"

    def column_name(self, column: Any) -> Text:
        return Text(f"verdict.cross_check.repeat.{column}")

    @property
    def blame(self) -> dict[str, str]:
        """For each problem of the rules as given, where it comes from.

        ``rules`` if it survives every repeat, ``inventions`` if one of them is shown to be rid of
        it, and otherwise ``undecided``.
        """
        blame = {}
        for (measure, column), verdict in self.verdicts.items():
            if column == "given" and verdict == "problem":
                kept, rid = self._fates(measure)
                survives = len(kept) == len(self.columns) and not self.setup["refused"]
                blame[measure] = "rules" if survives else "inventions" if rid else "undecided"
        return blame

    def _fates(self, measure: str) -> tuple[list[str], list[str]]:
        """The repeats that have the same problem, and those that are shown not to."""
        row = self.by_measure()[measure]
        verdicts = self.verdicts
        decided = [name for name in row if verdicts[measure, name] in ("problem", "fine")]
        kept = [name for name in decided if row[name].side == row["given"].side]
        return kept, [name for name in decided if name not in kept]

    def _faults(self, blame: str) -> list[list[Finding]]:
        grouped: dict[str, list[Finding]] = {}
        for found in (self[it, "given"] for it, cause in self.blame.items() if cause == blame):
            grouped.setdefault(fault_of(found), []).append(found)
        return list(grouped.values())

    def advice(self) -> Iterator[Point]:
        bots, blames = who_played(next(iter(self.samples.values())), self.second), self.blame
        unknown = [
            measure
            for (measure, column), verdict in self.verdicts.items()
            if column == "given"
            and verdict != "fine"
            and blames.get(measure) in (None, "undecided")
        ]
        if faults := self._faults("rules"):
            what = clauses(list(map(tell_fault, faults)))
            yield Point(Text("advice.cross_check.rules", bots=bots, what=what), "problem")
        if faults := self._faults("inventions"):
            found = faults[0][0]
            rid = self._fates(found.measure)[1]
            repeat = min(rid, key=lambda name: self.verdicts[found.measure, name] != "fine")
            values = {"bots": bots, "what": tell_fault([found]), "repeat": self.column_name(repeat)}
            rules = self.samples[repeat, MAIN].rules
            yield Point(Text("advice.cross_check.inventions", **values), "remedy", rules=rules)
        if unknown or not self.findings:
            what = named(unknown or MEASURES[:-1])
            yield Point(Text("advice.cross_check.open", bots=bots, what=what), "undecided")
        elif not blames:
            yield Point(Text("advice.cross_check.none", bots=bots), "fine")

    def points(self) -> Iterator[Point]:
        causes = self.blame
        blames = list(causes.values())
        tally = {blame: blames.count(blame) for blame in ("rules", "inventions", "undecided")}
        yield Point(
            Text.join([tell_rules(self.played), Text("verdict.cross_check.count", **tally)])
        )
        yield from self.refusals()
        tones = {"rules": "problem", "inventions": "changed", "undecided": "undecided"}
        for measure in sorted(causes, key=lambda name: list(tones).index(causes[name])):
            (kept, rid), blame = self._fates(measure), causes[measure]
            tried = [*self.columns, *(name for name, _ in self.setup["refused"])]
            others = rid or [name for name in tried if name not in kept]
            fate = Text(f"verdict.cross_check.{blame}", repeats=others)
            finding = self[measure, "given"]
            yield Point(Text.join([finding.text(), fate]), tones[blame], finding)
        yield from self.disputes()
        given = {name: it for (name, column), it in self.findings.items() if column == "given"}
        if open_ := [m for m, it in given.items() if it.verdict == "undecided"]:
            yield Point(Text("verdict.health.undecided", what=labels(open_)), "undecided")

    def rows(self) -> Iterator[dict[str, object]]:
        blame = self.blame
        for (measure, repeat), finding in self.findings.items():
            yield {"repeat": repeat} | finding.row() | {"blame": blame.get(measure)}
