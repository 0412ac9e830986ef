"""Did my change help? Two sets of rules on the same seeds and seats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import cycle, islice
from typing import ClassVar

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Key, Point, labels, look_up
from pensionati.lab.answers.document import Block, Cell, Code, Document, Folded, Grid, Heading, Line
from pensionati.lab.intervals import tail_for
from pensionati.lab.measures.findings import Difference, phrase
from pensionati.lab.measures.limits import healthy
from pensionati.lab.measures.measures import FAMILIES, family_of, wording
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import (
    Bots,
    StudyPlan,
    check_games,
    check_rules,
    make_plan,
    seat_bots,
)
from pensionati.lab.studies.describing import (
    code_changes,
    contrast,
    semicolons,
    tell_difference,
    tell_sides,
)
from pensionati.words import InputError, Text, quote, say

GAMES = 160
MEASURES = tuple(family for family in FAMILIES if family not in ("tile", "money"))

_MIXED = ("planner", "racer", "camper", "random")
_NEAREST = 3
_MOST_OTHERS = 6


def compare(
    a: Rules,
    b: Rules,
    *,
    bots: Bots = None,
    players: int | None = None,
    games: int = GAMES,
    others: Iterable[Iterable[str | Bot]] | None = None,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Comparison:
    """Say what changes from one set of rules to another, and what cannot be told apart.

    Args:
        a: The rules before the change.
        b: The rules after it.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        games: How many games each side plays. Both get the same deals.
        others: More lists of bots, which each play half as many games, to see whether the changes
            hold with them too. By default, all racers, and a mixed table.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> a, b = Rules(max_rounds=2), Rules(max_rounds=1)
    >>> compare(a, b, bots="random", players=2, games=30, others=[], jobs=1)["rounds"].verdict
    'changed'
    """
    experiment = ask_comparison(a, b, seat_bots(bots, players, a, b), games, others, seed)
    return experiment.answer(jobs, progress, lang)


def ask_comparison(
    a: Rules,
    b: Rules,
    bots: Bots = None,
    games: int = GAMES,
    others: Iterable[Iterable[str | Bot]] | None = None,
    seed: int | None = 0,
) -> Experiment[Comparison]:
    a, b, games = check_rules(a), check_rules(b), check_games(games)
    main = make_plan(a, seat_bots(bots, None, a, b), seed)
    plans = [main, *(make_plan(a, line_up, main.seed) for line_up in _other_bots(main, others))]
    orders: dict[Key, SampleOrder] = {}
    for at, plan in enumerate(plans):
        count = (games + 1) // 2 if at else games
        for side, rules, other in (("a", a, b), ("b", b, a)):
            where = Text(f"verdict.compare.failed.{side}", rules=tell_difference(rules, other))
            examples = (at, side) == (0, "b")
            orders[at, side] = SampleOrder(plan.under(rules), count, MEASURES, examples, where)
    return Experiment(Comparison, orders)


def _other_bots(main: StudyPlan, others: object) -> list[Iterable[str | Bot]]:
    if others is None:
        players = len(main.bots)
        usual = [["racer"] * players, list(islice(cycle(_MIXED), players))]
        return [line_up for line_up in usual if sorted(line_up) != sorted(main.names)]
    if isinstance(others, Iterable) and not isinstance(others, str):
        given = [
            list(bots) if isinstance(bots, Iterator) else bots
            for bots in islice(others, _MOST_OTHERS + 1)
        ]
        sizes = [len(bots) if isinstance(bots, list | tuple) else 0 for bots in given]
        if len(given) <= _MOST_OTHERS and set(sizes) <= {len(main.bots)}:
            return given
    values = {"value": quote(others), "limit": _MOST_OTHERS, "n": len(main.bots)}
    raise InputError(Text("verdict.error.others", **values))


class Comparison(Answer):
    """``comparison["rounds"]`` is one Difference."""

    kind: ClassVar[str] = "compare"

    @cached_property
    def measures(self) -> list[str]:
        found = dict.fromkeys([*self.samples[0, "a"].columns, *self.samples[0, "b"].columns])
        return sorted(found, key=lambda measure: FAMILIES.index(family_of(measure)))

    @property
    def questions(self) -> int:
        return len(self.measures)

    @cached_property
    def differences(self) -> dict[str, Difference]:
        return {measure: self._between(0, measure, self.tail) for measure in self.measures}

    @cached_property
    def changed(self) -> list[Difference]:
        """The differences that were told apart from chance, the largest first."""
        return self._with("changed")

    @cached_property
    def _others(self) -> dict[int, dict[str, Difference]]:
        """Only what changed is asked again, so these are far fewer questions."""
        line_ups = range(1, len(self.samples) // 2)
        again = [found.measure for found in self.changed if family_of(found.measure) != "bot"]
        tail = tail_for(len(again) * len(line_ups))
        return {at: {name: self._between(at, name, tail) for name in again} for at in line_ups}

    def with_others(self, measure: str) -> dict[tuple[str, ...], str]:
        """For each other list of bots: a change "holds", "reverses", "vanishes" or is "undecided".

        Args:
            measure: The name of a measure that changed, such as ``"rounds"``.

        >>> a, b = Rules(max_rounds=2), Rules(max_rounds=1)
        >>> found = compare(a, b, bots=["random"] * 2, games=30, others=[["racer"] * 2], jobs=1)
        >>> found.with_others("rounds")
        {('racer', 'racer'): 'holds'}
        """
        up = self[measure].change.value > 0

        def fate(again: Difference) -> str:
            if again.verdict == "changed":
                return "holds" if (again.change.value > 0) == up else "reverses"
            return "vanishes" if again.verdict == "same" else "undecided"

        return {
            self.samples[at, "a"].study.bots: fate(found[measure])
            for at, found in self._others.items()
            if measure in found
        }

    def __getitem__(self, measure: str) -> Difference:
        return look_up(self.differences, measure)

    def _between(self, table: int, measure: str, tail: float) -> Difference:
        return Difference.of(self.samples[table, "a"], self.samples[table, "b"], measure, tail)

    def _with(self, verdict: str) -> list[Difference]:
        found = [it for it in self.differences.values() if it.verdict == verdict]
        return sorted(found, key=lambda it: it.size, reverse=True)

    def _tone(self, found: Difference) -> str:
        """Whether a change went towards the healthy range, or away from it."""
        limits = healthy(found.measure, found.sample.players)
        if found.verdict != "changed" or not limits:
            return found.verdict
        low, high = limits
        old, new = (
            max(0, (low or 0) - x, 0 if high is None else x - high)
            for x in (found.before.value, found.after.value)
        )
        return "better" if new < old else "worse" if new > old else "changed"

    @property
    def _played(self) -> tuple[Rules, Rules]:
        return self.samples[0, "a"].played, self.samples[0, "b"].played

    def document(self, lang: str) -> Document:
        """The lines of code that changed follow the sentence that names the two sides."""
        document, after_sides = super().document(lang), 1
        blocks = list(document.blocks)
        blocks[after_sides:after_sides] = [
            Folded(say("lab.contrast.lines", lang, rule=rule.label()), [Code(lines)])
            for rule, lines in code_changes(*self._played)
        ]
        return document._replace(blocks=blocks)

    def points(self) -> Iterator[Point]:
        same, open_ = self._with("same"), self._with("undecided")
        counts = {"changed": len(self.changed), "same": len(same), "open": len(open_)}
        yield Point(Text.join([tell_sides(*self._played), *contrast(*self._played)]))
        yield Point(Text("verdict.compare.count", of=self.questions, **counts))
        for found in self.changed:
            tone = self._tone(found)
            said = [found.text(), *[Text(f"verdict.compare.{tone}")] * (tone != "changed")]
            fates: dict[str, list[Text]] = {}
            for bots, fate in self.with_others(found.measure).items():
                fates.setdefault(fate, []).append(_tell_bots(bots))
            said += (Text(f"verdict.compare.others.{fate}", bots=fates[fate]) for fate in fates)
            yield Point(Text.join(said), tone, found)
        if same:
            what = labels([found.measure for found in same])
            yield Point(Text("verdict.compare.same", what=what), "same")
        if needs := {found: n for found in open_ if (n := found.games_needed)}:
            hinted = [found for found in needs if found.change.value] or list(needs)
            hinted.sort(key=lambda it: -abs(it.change.value) / (it.change.high - it.change.low))
            nearest = [
                Text("verdict.compare.need", what=wording("label", found.measure), n=needs[found])
                for found in hinted[:_NEAREST]
            ]
            text = Text("verdict.compare.open", what=semicolons(nearest), most=max(needs.values()))
            yield Point(text, "undecided")

    def grid(self, lang: str) -> Grid:
        def cells(found: Difference) -> Iterator[Cell | str | None]:
            limits = healthy(found.measure, found.sample.players)
            for side in (found.before, found.after):
                yield Cell(side, phrase(side, lang), band=limits)
            yield found.cell(lang)._replace(tone=self._tone(found))
            if needed := found.games_needed:
                yield say("verdict.compare.needs", lang, n=needed)
            else:
                fates = self.with_others(found.measure).values()
                yield ", ".join(say(f"verdict.compare.fate.{fate}", lang) for fate in fates)

        columns = ("before", "after", "change", "remark")
        return Grid(
            tell_sides(*self._played).render(lang),
            [say(f"verdict.compare.column.{name}", lang) for name in columns],
            [
                (wording("label", measure).render(lang), list(cells(found)))
                for measure, found in self.differences.items()
            ],
            say("verdict.compare.note", lang),
        )

    def details(self, lang: str) -> Iterator[Block]:
        for at, found in self._others.items():
            if found:
                bots = _tell_bots(self.samples[at, "a"].study.bots)
                yield Heading(say("verdict.compare.with", lang, bots=bots))
                yield from (Line(it.sentence(lang), it.verdict) for it in found.values())

    def rows(self) -> Iterator[dict[str, object]]:
        for measure, found in self.differences.items():
            yield found.row() | {"with_others": ", ".join(self.with_others(measure).values())}


def _tell_bots(bots: tuple[str, ...]) -> Text:
    if len(set(bots)) == 1:
        return Text("verdict.compare.all_of", bot=bots[0])
    return Text("verdict.compare.mixed", bots=[*dict.fromkeys(bots)])
