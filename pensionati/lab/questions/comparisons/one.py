"""One variant against the rules before it."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import ClassVar

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Point, labels, look_up
from pensionati.lab.answers.document import Block, Cell, Code, Document, Folded, Grid, Heading, Line
from pensionati.lab.answers.plain_words import about
from pensionati.lab.intervals import tail_for
from pensionati.lab.measures.findings import Difference, phrase
from pensionati.lab.measures.measures import FAMILIES, family_of, in_order, is_among, wording
from pensionati.lab.measures.naming import key_for, measure_names
from pensionati.lab.people.figures import PeopleSource, figures_of
from pensionati.lab.people.in_comparisons import PeopleInGrid, Sides, tell_minutes, tell_people
from pensionati.lab.questions.comparisons import opening
from pensionati.lab.questions.comparisons.opinions import Opinions, direction, overruled, tell_bots
from pensionati.lab.running.plan import MAX_GAMES
from pensionati.lab.sequential import looks, tail_at
from pensionati.lab.studies.describing import (
    code_changes,
    contrast,
    semicolons,
    tell_rules,
    tell_sides,
)
from pensionati.words import Text, say

MEASURES = tuple(family for family in FAMILIES if family not in ("tile", "money"))
MOST_VARIANTS = 20

_NEAREST = 3


class Comparison(Answer):
    """``comparison["rounds"]`` is one Difference.

    If trained bots gave a second opinion, its verdict is only what both kinds of bot show.
    """

    kind: ClassVar[str] = "compare"

    @property
    def ask(self) -> str | None:
        """The measure that was asked about, if one was."""
        return self.setup.get("ask")

    @property
    def identical(self) -> bool:
        """Whether both sides have the very same rules, so that no game was needed."""
        return bool(self.setup.get("identical"))

    @cached_property
    def unaffected(self) -> bool:
        """Whether the change never came into play, so that both sides played the same games."""
        return (
            [effect.doubt for effect in self.effects.values()] == ["no_effect"]
            and self._same_figures
            and not (self.second and self.second.changed)
        )

    @property
    def _same_figures(self) -> bool:
        a, b = (self.samples[0, side].figures for side in "ab")
        n = self.games_a_side
        return all((a.column(it)[:, :n] == b.column(it)[:, :n]).all() for it in self.measures)

    @cached_property
    def measures(self) -> list[str]:
        """Their names, with the one that was asked about first."""
        a, b = self.samples[0, "a"], self.samples[0, "b"]
        names = [*a.columns, *b.columns]
        if self.identical:
            every = measure_names(a.rules, players=a.players, bots=a.study.bots)
            names = [it for it in every if is_among(it, MEASURES) and family_of(it) != "bot"]
        return [*filter(None, [self.ask]), *(it for it in in_order(names) if it != self.ask)]

    @property
    def questions(self) -> int:
        return (len(self.measures) - bool(self.ask)) * self._variants

    @property
    def tail(self) -> float:
        return self._tail_for(self.questions)

    @cached_property
    def differences(self) -> dict[str, Difference]:
        """Each measure's Difference, by its name."""
        return {measure: outcome.claimed for measure, outcome in self.outcomes.items()}

    @cached_property
    def changed(self) -> list[Difference]:
        """The differences that were told apart from chance, the largest first."""
        return self._with("changed")

    def with_others(self, measure: str) -> dict[tuple[str, ...], str]:
        """For each other list of bots: a change "holds", "reverses", "vanishes" or is "undecided".

        Args:
            measure: The name of a measure that changed, such as ``"rounds"``.

        >>> from pensionati import compare
        >>> a, b = Rules(max_rounds=2), Rules(max_rounds=1)
        >>> found = compare(a, b, bots=["random"] * 2, games=30, others=[["racer"] * 2], jobs=1)
        >>> found.with_others("rounds")
        {('racer', 'racer'): 'holds'}
        """
        main = self[measure]
        fates = {direction(main): "holds", "same": "vanishes", "open": "undecided"}
        return {
            self.samples[at, "a"].study.bots: fates.get(direction(found[main.measure]), "reverses")
            for at, found in self._others.items()
            if main.measure in found
        }

    def with_people(
        self, *, before: PeopleSource | None = None, after: PeopleSource | None = None
    ) -> Comparison:
        """This comparison with people's games beside the bots', and minutes at their pace.

        With a journal open, a comparison has its versions' playtests without being asked.

        Args:
            before: People's games of the earlier rules, as ``read_playtests`` returns them.
            after: Their games of the changed rules.

        >>> from pensionati import compare
        >>> a, b = Rules(max_rounds=2), Rules(max_rounds=1)
        >>> found = compare(a, b, bots=["random"] * 2, games=2, others=[], jobs=1)
        >>> found.with_people().people.pace.seconds.value
        30
        """
        both, (old, new) = copy(self), self._played
        both.tell_of_people(figures_of(before, old) | figures_of(after, new))
        return both

    @property
    def _named_sides(self) -> Sides:
        names = {"a": Text("people.before"), "b": Text("people.after")}
        return [(name, self.samples[0, side]) for side, name in names.items()]

    def _people_points(self) -> Iterator[Point]:
        sides = self._named_sides
        yield from map(Point, (*tell_minutes(self.people, sides), *tell_people(self.people, sides)))

    def __getitem__(self, measure: object) -> Difference:
        return look_up(self.differences, key_for(measure, self.differences))

    # The statistics

    @property
    def _variants(self) -> int:
        """How many were set against this baseline in one go, all of which share the 5%."""
        return whole_number(self.setup.get("variants", 1), 1, MOST_VARIANTS, "variants")

    @property
    def _budget(self) -> int:
        return whole_number(self.setup.get("budget"), 1, MAX_GAMES, "budget")

    @property
    def games_a_side(self) -> int:
        """How many games each set of rules has played, not counting those of other bots."""
        return min(self.samples[0, side].games for side in "ab")

    def _tail_for(self, questions: int) -> float:
        """When play stops on what it finds, every interval allows for that, asked about or not."""
        tail = tail_for(questions)
        return tail_at(self.games_a_side, self._budget, tail) if self.ask else tail

    def first_opinion(self, measure: str) -> Difference:
        """A measure's Difference by these games alone, whatever the trained bots found.

        Args:
            measure: Its name, such as ``"rounds"``.

        >>> from pensionati import compare
        >>> a, b = Rules(max_rounds=2), Rules(max_rounds=1)
        >>> found = compare(a, b, ask="rounds", bots="random", games=2, jobs=1)
        >>> found.first_opinion("rounds").after.value
        1.0
        """
        tail = self._tail_for(self._variants) if measure == self.ask else self.tail
        found = self._between(0, measure, tail)
        if self.identical:
            return overruled(found, "same")
        return overruled(found, found.verdict) if self.unaffected else found  # No games needed.

    def _between(self, table: int, measure: str, tail: float) -> Difference:
        return Difference.of(self.samples[table, "a"], self.samples[table, "b"], measure, tail)

    @cached_property
    def outcomes(self) -> dict[str, Opinions]:
        second = self.second
        theirs = {it: second.first_opinion(it) for it in second.measures} if second else {}
        return {it: Opinions(self.first_opinion(it), theirs.get(it)) for it in self.measures}

    @cached_property
    def _others(self) -> dict[int, dict[str, Difference]]:
        """Only what changed is asked again, so these are far fewer questions."""
        line_ups = range(1, len(self.samples) // 2)
        again = [found.measure for found in self.changed if family_of(found.measure) != "bot"]
        stops = len(looks(self._budget)) if self.ask else 1
        tail = tail_for(len(again) * len(line_ups) * stops * self._variants)
        return {at: {name: self._between(at, name, tail) for name in again} for at in line_ups}

    def _with(self, verdict: str) -> list[Difference]:
        found = [it for it in self.differences.values() if it.verdict == verdict]
        return sorted(found, key=lambda it: it.size, reverse=True)

    # The words

    @property
    def _played(self) -> tuple[Rules, Rules]:
        return self.samples[0, "a"].played, self.samples[0, "b"].played

    @property
    def _notes(self) -> str:  # type: ignore[override]
        return "asked.notes" if self.ask else "verdict.notes"

    def advice(self) -> Iterator[Point]:
        a, b = (self.samples[0, side] for side in "ab")
        if self.identical or (a.played.fingerprint, a.study.seed) == (
            b.played.fingerprint,
            b.study.seed,
        ):
            yield Point(Text("asked.identical"), "same")
            yield Point(Text("asked.do.identical"), "remedy")
            return
        if self.unaffected:
            yield Point(self._unaffected(self.ask))
            return
        doubt = next((it.doubt for it in self.effects.values()), None)
        outcomes = list(self.outcomes.values())
        if self.ask:
            spent = self.games_a_side >= self._budget
            yield from opening.about_one_question(
                outcomes[0], outcomes[1:], doubt, budget_spent=spent, awaited=self.second_awaited
            )
        else:
            yield from opening.about_all_measures(outcomes, doubt, awaited=self.second_awaited)

    def _unaffected(self, measure: str | None) -> Text:
        if measure and (found := self[measure].after).games:
            values = {"what": self.outcomes[measure].label, "figure": about(found)}
            return Text("asked.unaffected.one", **values)
        return Text("asked.unaffected.all")

    def document(self, lang: str) -> Document:
        """The lines of code that changed follow the sentence that names the two sides."""
        document = super().document(lang)
        blocks, sides = list(document.blocks), Line(self._sides().render(lang))
        if self.identical:
            return document._replace(blocks=[sides], appendix=())
        after_sides = blocks.index(sides) + 1
        blocks[after_sides:after_sides] = [
            Folded(say("lab.contrast.lines", lang, rule=rule.label()), [Code(lines)])
            for rule, lines in code_changes(*self._played)
        ]
        return document._replace(blocks=blocks)

    def footnote(self, lang: str) -> str:
        return say("asked.no_games", lang) if self.identical else super().footnote(lang)

    def _sides(self) -> Text:
        if self.identical:
            return Text.join([tell_rules(self._played[0]), Text("asked.snapshot")])
        return Text.join([tell_sides(*self._played), *contrast(*self._played)])

    def points(self) -> Iterator[Point]:
        yield Point(self._sides())
        if self.identical:
            return
        if not self.unaffected:
            yield from self._findings()
        yield from self._people_points()
        yield from no_second_opinion(self)

    def _findings(self) -> Iterator[Point]:
        if self.ask:
            yield self.finding(self.ask)
        rest = {it: [f for f in self._with(it) if f.measure != self.ask] for it in _VERDICTS}
        changed, same, open_ = rest.values()
        counts = {"changed": len(changed), "same": len(same), "open": len(open_)}
        key = "asked.count" if self.ask else "verdict.compare.count"
        yield Point(Text(key, of=sum(counts.values()), **counts))
        yield from (self.finding(found.measure) for found in changed)
        yield from self._not_borne_out([self.outcomes[found.measure] for found in open_])
        never = [found.measure for found in same if self._never_seen(found.measure)]
        if slight := [found.measure for found in same if found.measure not in never]:
            yield Point(Text("verdict.compare.same", what=labels(slight)), "same")
        if never:
            yield Point(Text("asked.never", what=labels(never)))
        if not self.ask:
            yield from _more_games(open_)

    def _never_seen(self, measure: str) -> bool:
        sides = (it.samples[0, side] for it in (self, self.second) if it for side in "ab")
        return not any(side.column(measure)[0].any() for side in sides)

    def finding(self, measure: str) -> Point:
        """A measure's figures, with what other bots made of it."""
        if self.unaffected:
            return Point(self._unaffected(measure))
        outcome = self.outcomes[measure]
        said, tone = [outcome.first.text()], outcome.tone
        if outcome.second:
            said.append(Text("asked.second.figures", said=outcome.second.text()))
        if tone in ("better", "worse"):
            said.append(Text(f"verdict.compare.{tone}"))
        if measure == self.ask:
            spent = self.games_a_side >= self._budget
            settled = outcome.first.verdict != "undecided" and (spent or outcome.first.settled)
            how = "settled" if settled else "spent" if spent else "so_far"
            theirs = self.second.games_a_side if self.second else 0
            key = f"asked.games.{'both' if self.second else how}"
            said.append(Text(key, n=self.games_a_side, theirs=theirs))
            if needed := outcome.games_needed:
                said.append(Text("asked.games.needed", n=needed))
        fates: dict[str, list[Text]] = {}
        for bots, fate in self.with_others(measure).items():
            fates.setdefault(fate, []).append(tell_bots(bots))
        said += (Text(f"verdict.compare.others.{fate}", bots=fates[fate]) for fate in fates)
        return Point(Text.join(said), tone, outcome.first)

    def _not_borne_out(self, outcomes: list[Opinions]) -> Iterator[Point]:
        """Each disagreement in full, and in a list the changes that one kind of bot alone shows."""
        for outcome in outcomes:
            if outcome.agreement == "disagree":
                yield Point(outcome.text(), "undecided", outcome.first)
        alone = [it for it in outcomes if it.agreement == "one_only"]
        for which, name in enumerate(("first", "second")):
            if names := [it.measure for it in alone if (f := it[which]) and f.verdict == "changed"]:
                bots = tell_bots(self.samples[0, "a"].study.bots)
                said = Text(f"asked.second.only_{name}", bots=bots, what=labels(names))
                yield Point(said, "undecided")

    def change_cell(self, measure: str, lang: str) -> Cell | str:
        if self.unaffected:
            return say("asked.unaffected.cell", lang)
        outcome = self.outcomes[measure]
        return outcome.first.cell(lang)._replace(tone=outcome.tone)

    def cells(self, measure: str, lang: str) -> list[Cell | str | None]:
        """Before, after, the change, and the change with trained bots if they have answered."""
        outcome = self.outcomes[measure]
        found, limits = outcome.first, outcome.first.sample.healthy(measure)
        cells: list[Cell | str | None] = [
            *(Cell(side, phrase(side, lang), band=limits) for side in (found.before, found.after)),
            self.change_cell(measure, lang),
        ]
        if self.second:
            second = outcome.second
            cells.append(second.cell(lang)._replace(tone=outcome.tone) if second else None)
        return cells

    def column_names(self, lang: str) -> list[str]:
        names = [say(f"verdict.compare.column.{it}", lang) for it in ("before", "after", "change")]
        return names + [say("asked.second.column", lang)] * bool(self.second)

    def grid(self, lang: str) -> Grid:
        def remark(found: Difference) -> str:
            if not self.ask and (needed := found.games_needed):
                return say("verdict.compare.needs", lang, n=needed)
            fates = self.with_others(found.measure).values()
            return ", ".join(say(f"verdict.compare.fate.{fate}", lang) for fate in fates)

        remarks = bool(self._others) or not self.ask
        columns = self.column_names(lang) + [say("verdict.compare.column.remark", lang)] * remarks
        people, rows = PeopleInGrid(self.people, self._named_sides, lang), []
        for measure, found in self.differences.items():
            cells = self.cells(measure, lang) + [remark(found)] * remarks
            rows.append((wording("label", measure).render(lang), cells + people.cells(measure)))
            if measure == "rounds":
                rows.append(people.minutes(len(columns)))
        note = Text.join([Text("verdict.compare.note"), people.note]).render(lang)
        return Grid(tell_sides(*self._played).render(lang), columns + people.columns, rows, note)

    def details(self, lang: str) -> Iterator[Block]:
        for at, found in self._others.items():
            if found:
                bots = tell_bots(self.samples[at, "a"].study.bots)
                yield Heading(say("verdict.compare.with", lang, bots=bots))
                yield from (Line(it.sentence(lang), it.verdict) for it in found.values())

    def rows(self) -> Iterator[dict[str, object]]:
        for measure, found in self.differences.items():
            row = found.row() | {"with_others": ", ".join(self.with_others(measure).values())}
            if second := self.outcomes[measure].second:
                row |= {f"trained_{name}": second.row()[name] for name in _OF_SECOND}
            yield row


_VERDICTS = ("changed", "same", "undecided")
_OF_SECOND = ("before", "after", "change", "low", "high", "verdict")


def no_second_opinion(answer: Answer) -> Iterator[Point]:
    """It is not missed where the trained bots gave the first."""
    if not answer.second and set(answer.samples[0, "a"].study.bots) != {"trained"}:
        yield Point(Text(f"asked.second.{'awaited' if answer.second_awaited else 'not_asked'}"))


def _more_games(open_: list[Difference]) -> Iterator[Point]:
    if needs := {found: n for found in open_ if (n := found.games_needed)}:
        hinted = [found for found in needs if found.change.value] or list(needs)
        hinted.sort(key=lambda it: -abs(it.change.value) / (it.change.high - it.change.low))
        nearest = [
            Text("verdict.compare.need", what=wording("label", found.measure), n=needs[found])
            for found in hinted[:_NEAREST]
        ]
        text = Text("verdict.compare.open", what=semicolons(nearest), most=max(needs.values()))
        yield Point(text, "undecided")
