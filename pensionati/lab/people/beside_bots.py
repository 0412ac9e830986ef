"""Do people play as the bots do? People's games beside each bot's, under one set of rules."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Cell, Grid
from pensionati.lab.intervals import Estimate, share
from pensionati.lab.measures.columns import Columns
from pensionati.lab.measures.findings import phrase
from pensionati.lab.measures.measures import FAMILIES, family_of, in_order, is_among
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.people.figures import MONEY, ObservedGame, PeopleFigures, columns_for, ratings
from pensionati.lab.people.gaps import Gap, label
from pensionati.lab.people.in_comparisons import rating_label
from pensionati.lab.people.likeness import Likeness, likeness
from pensionati.lab.people.pace import Pace, whole_phrase
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import check_games, check_rules, make_plan, usual_players
from pensionati.lab.studies.describing import semicolons, tell_rules, worded
from pensionati.words import InputError, Text, quote, say

BOTS = ("planner", "racer", "camper", "random")
GAMES = 100

_PLAYED = tuple(family for family in FAMILIES if family not in ("bot", "colour", "tile"))
_MOST_BOTS = 6
_MOST_NAMED = 3
_FEW_GAMES = 30
_UNEVEN = 1.5
"""An average so many times the median is no usual game."""


def ask_beside_bots(
    people: PeopleFigures,
    rules: Rules,
    bots: Iterable[str | Bot] | str | Bot | None = None,
    games: int = GAMES,
    seed: int | None = 0,
) -> Experiment[PeopleAndBots]:
    """Each bot plays against itself, at tables of the sizes that people had and as often."""
    rules, games = check_rules(rules), check_games(games)
    given = BOTS if bots is None else bots
    chosen = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not 1 <= len(chosen) <= _MOST_BOTS:
        raise InputError(Text("people.bot_count", limit=_MOST_BOTS, value=quote(bots)))
    sizes = Counter(it.players or 0 for it in people.games(rules) if not it.apart)
    sizes = sizes or Counter([usual_players(rules)])
    orders: dict[Key, SampleOrder] = {}
    for at, bot in enumerate(chosen):
        for players, count in sorted(sizes.items()):
            plan = make_plan(rules, [bot] * players, seed)
            seed = plan.seed
            orders[at, players] = SampleOrder(plan, -(-games * count // sizes.total()), _PLAYED)
    return Experiment(PeopleAndBots, orders, {"people": people.plain()})


class PeopleAndBots(Answer):
    """``answer["rounds"]["planner"]`` is one Gap."""

    kind: ClassVar[str] = "people"
    _notes = "people.notes"

    @property
    def rules(self) -> Rules:
        return next(iter(self.samples.values())).played

    @cached_property
    def _observed(self) -> Sequence[ObservedGame]:
        return next(iter(self._own.by_rules.values()), ())

    @cached_property
    def _own(self) -> PeopleFigures:
        return PeopleFigures.from_plain(self.setup["people"])

    @property
    def pace(self) -> Pace:
        """That of these games, or if none was timed, that of the journal's others."""
        return self._own.pace if self._own.pace.turns else self.people.pace

    @cached_property
    def _counted(self) -> list[ObservedGame]:
        return [game for game in self._observed if not game.apart]

    @cached_property
    def _ratings(self) -> dict[str, Estimate]:
        return ratings(game.ratings for game in self._observed)

    @cached_property
    def figures(self) -> Columns:
        """Those of people's games."""
        return columns_for(self._counted, self.rules)

    @cached_property
    def bots(self) -> dict[str, Columns]:
        """The figures of each bot, the one that the opening speaks of first."""
        by_bot: dict[int, list[Sample]] = {}
        for (at, _), sample in self.samples.items():
            by_bot.setdefault(at, []).append(sample)
        found: dict[str, Columns] = {}
        for at, samples in by_bot.items():
            name = samples[0].study.bots[0]
            found[f"{name} ({at + 1})" if name in found else name] = _together(samples)
        return found

    @cached_property
    def measures(self) -> list[str]:
        wanted = [it for it in self.figures.known if family_of(it) != "money" or it == MONEY]
        return in_order([it for it in wanted if is_among(it, _PLAYED)] or ["rounds"])

    @property
    def questions(self) -> int:
        return len(self.measures)

    @cached_property
    def gaps(self) -> dict[str, dict[str, Gap]]:
        """By measure, and then by bot."""
        return {
            measure: {
                bot: Gap.of(measure, self.figures, bot, figures, self.tail)
                for bot, figures in self.bots.items()
            }
            for measure in self.measures
        }

    def __getitem__(self, measure: str) -> dict[str, Gap]:
        return look_up(self.gaps, MONEY if measure == "money" else measure)

    def _differing(self, bot: str) -> list[Gap]:
        return [gaps[bot] for gaps in self.gaps.values() if gaps[bot].differs]

    @cached_property
    def likeness(self) -> Likeness | None:
        return likeness(self.figures, self.bots, self.measures)

    @property
    def nearest(self) -> str | None:
        """The bot that plays most like people, as far as these games show."""
        return self.likeness.nearest if self.likeness else None

    @property
    def _players(self) -> float:
        samples = self.samples.values()
        asked = [sample.study.requested for sample in samples]
        return float(np.average([sample.players for sample in samples], weights=asked))

    def advice(self) -> Iterator[Point]:
        first, games = next(iter(self.bots)), len(self._counted)
        if not self.figures.known:
            yield Point(Text("people.opening.none"), "undecided")
        elif found := self._differing(first):
            what = [
                Text(f"people.{'more' if it.direction > 0 else 'less'}", what=label(it.measure))
                for it in found[:_MOST_NAMED]
            ] + [Text("people.others", n=len(found) - _MOST_NAMED)] * bool(found[_MOST_NAMED:])
            said = Text("people.opening.differ", n=games, bot=first, what=semicolons(what))
            yield Point(said, "changed")
        else:
            key = "few" if games < _FEW_GAMES else "many"
            yield Point(Text(f"people.opening.alike_{key}", n=games, bot=first), "undecided")
        if like := self.likeness:
            key = "nearest_so_far" if like.rivals else "nearest"
            key += "_but" * (not like.rivals and bool(self._differing(like.nearest)))
            said = Text(f"people.opening.{key}", bot=like.nearest, rivals=like.rivals)
            yield Point(said, "undecided" if like.rivals else "plain")
        yield from self._length()

    def _length(self) -> Iterator[Point]:
        timed, pace = self.figures.estimate("minutes"), self.pace
        rounds = self.figures.estimate("rounds")
        rounds = rounds if rounds.games else next(iter(self.bots.values())).estimate("rounds")
        if timed.games:
            lengths, counted = self.figures.weighted("minutes")
            usual = float(np.median(lengths[counted > 0]))
            key = "minutes_uneven" if timed.value > _UNEVEN * usual else "minutes"
            ends = {"usual": max(1, round(usual)), "most": round(float(lengths.max()))}
            yield Point(Text(f"people.opening.{key}", n=max(1, round(timed.value)), **ends))
        elif rounds.games:
            minutes = max(1, round(pace.minutes(rounds, self._players).value))
            key = "by_pace" if pace.turns else "assumed"
            yield Point(Text(f"people.opening.{key}", n=minutes, seconds=round(pace.seconds.value)))

    def points(self) -> Iterator[Point]:
        for bot in dict.fromkeys(filter(None, (next(iter(self.bots)), self.nearest))):
            yield from (Point(gap.text(), "changed") for gap in self._differing(bot))
        for reason, n in Counter(game.apart for game in self._observed if game.apart).items():
            yield Point(Text(f"people.apart.{reason}", n=n))
        mixed = [it.measures.get("people_win") for it in self._observed if it.apart == "with_bots"]
        if wins := [it[0] for it in mixed if it and it[1]]:
            yield Point(Text("people.against_bots", figure=worded(share(wins).phrase), n=len(wins)))
        if open_hands := sum(game.saw_all for game in self._counted):
            yield Point(Text("people.saw_all", n=open_hands))
        yield Point(self.pace.text())

    def grid(self, lang: str) -> Grid:
        def own(found: Estimate, words: str = "") -> Cell:
            words = words or phrase(found, lang)
            if 0 < found.games != len(self._counted):
                words = say("people.in", lang, figure=words, n=found.games)
            return Cell(found, words)

        rows: list[tuple[str, Sequence[Cell | str | None]]] = []
        for measure, gaps in self.gaps.items():
            theirs = [
                Cell(it.bots, phrase(it.bots, lang), "changed" if it.differs else "plain")
                for it in gaps.values()
            ]
            people = own(self.figures.estimate(measure))
            rows.append((label(measure).render(lang), [people, *theirs]))
            if measure == "rounds":
                timed, *paced = self._minutes()
                cells = [Cell(it, whole_phrase(it, lang)) for it in paced]
                first = own(timed, whole_phrase(timed, lang)) if timed.games else None
                rows.append((label("minutes").render(lang), [first, *cells]))
        for name, found in self._ratings.items():
            rows.append((rating_label(name).render(lang), [own(found), *[None] * len(self.bots)]))
        return Grid(
            f"{self.title(lang)} {tell_rules(self.rules).render(lang)}",
            [say("people.column", lang, n=len(self._counted)), *self.bots],
            rows,
            f"{say('people.grid_note', lang)} {self.pace.text().render(lang)}",
        )

    def _minutes(self) -> list[Estimate]:
        """People's own, and then what each bot's rounds would take."""
        pace, players = self.pace, self._players
        paced = [pace.minutes(it.estimate("rounds"), players) for it in self.bots.values()]
        return [self.figures.estimate("minutes"), *paced]

    def rows(self) -> Iterator[dict[str, object]]:
        def row(measure: str, who: str, found: Estimate, gap: bool = False) -> dict[str, object]:
            return {"measure": measure, "who": who, **found._asdict(), "differs": gap}

        for measure, gaps in self.gaps.items():
            yield row(measure, "people", self.figures.estimate(measure))
            yield from (row(measure, bot, gap.bots, gap.differs) for bot, gap in gaps.items())
        for who, found in zip(("people", *self.bots), self._minutes(), strict=True):
            if not math.isnan(found.value):
                yield row("minutes", who, found)
        yield from (row(name, "people", found) for name, found in self._ratings.items())


def _together(samples: Sequence[Sample]) -> Columns:
    """One bot's games at tables of several sizes."""
    names = dict.fromkeys(name for sample in samples for name in sample.columns)
    columns = {name: np.hstack([sample.column(name) for sample in samples]) for name in names}
    if money := [column for name, column in columns.items() if family_of(name) == "money"]:
        sums, seats = np.sum(money, axis=0)
        columns[MONEY] = np.array([sums / np.maximum(seats, 1), seats > 0])
    return Columns(columns, sum(it.games for it in samples), samples[0].rules.max_rounds)
