"""Several variants, each against the same baseline."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from pensionati.engine.rules.rules import Rules
from pensionati.files.text.json_checks import array, integer, string
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Block, Cell, Grid, Heading, Line
from pensionati.lab.answers.plain_words import about
from pensionati.lab.belief.effect import ChangeEffect
from pensionati.lab.measures.measures import in_order, wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.people.figures import PeopleFigures
from pensionati.lab.people.in_comparisons import tell_minutes, tell_people
from pensionati.lab.questions.comparisons.one import MOST_VARIANTS, Comparison, no_second_opinion
from pensionati.lab.questions.comparisons.opinions import MOVED, Opinions, quoted_label
from pensionati.lab.studies.describing import semicolons, tell_difference, tell_rules
from pensionati.words import Text, as_text, say
from pensionati.words.text import in_every_language

BASELINE = -1
"""In the setup's ``same_as``, for a variant that has the baseline's very rules."""


class Comparisons(Answer):
    """``comparisons["toll"]`` is one variant's Comparison: by its name, its place or its rules."""

    kind: ClassVar[str] = "compare_several"

    @property
    def ask(self) -> str | None:
        """The measure that was asked about, if one was."""
        return self.setup.get("ask")

    @cached_property
    def comparisons(self) -> dict[str | int, Comparison]:
        """Each variant's Comparison, by its name, or by its place in the list from 0."""
        return {name: self.of_variant(at) for at, name in enumerate(self._names)}

    @property
    def questions(self) -> int:
        return max(it.questions for it in self.comparisons.values())

    def __getitem__(self, variant: str | int | Rules) -> Comparison:
        for at, found in enumerate(self.comparisons.values()):
            played = found.samples[0, "b"].played
            if at == variant or (isinstance(variant, Rules) and _same(variant, played)):
                return found
        return look_up(self.comparisons, variant)

    def __iter__(self) -> Iterator[Comparison]:
        return iter(self.comparisons.values())

    def __len__(self) -> int:
        return len(self._names)

    @cached_property
    def _names(self) -> list[str | int]:
        given = array(self.setup["names"], "names", 1, MOST_VARIANTS)
        return [at if name is None else string(name, "names") for at, name in enumerate(given)]

    def _twin(self, at: int) -> int | None:
        """The earlier variant, or the baseline, that has the same rules as this one."""
        twin = self.setup["same_as"][at]
        return None if twin is None else integer(twin, "same_as", range(BASELINE, at))

    def of_variant(self, at: int) -> Comparison:
        """Each stops when its own question is settled, and takes that many baseline games."""
        side = at if (twin := self._twin(at)) is None else twin
        samples: dict[Key, Sample] = {}
        for table in sorted({key[0] for key in self.samples}):
            before = self.samples[table, "a"]
            after = _first_games(before, 0) if side == BASELINE else self.samples[table, side]
            samples[table, "a"] = _first_games(before, after.study.requested)
            samples[table, "b"] = after
        effects = [[[0, "b"], it.plain()] for key, it in self.effects.items() if key == (0, side)]
        own = {"effects": effects, "identical": side == BASELINE}
        found = Comparison(samples, self.setup | own, self.lang)
        found.second = self.second.of_variant(at) if self.second else None
        return found

    @property
    def effects(self) -> dict[Key, ChangeEffect]:
        """For each variant: did its change take effect, and did the bots react?"""
        return {
            key: effect._replace(change=in_every_language(self._words_for(key[1])))
            for key, effect in super().effects.items()
        }

    def tell_of_people(self, people: PeopleFigures) -> None:
        super().tell_of_people(people)
        for comparison in self:
            comparison.tell_of_people(people)

    def _words_for(self, at: int) -> Text:
        if isinstance(name := self._names[at], str):
            return as_text(name)
        if self._twin(at) is not None:
            return Text("asked.several.nth", n=at + 1)
        return tell_difference(self.samples[0, at].played, self.samples[0, "a"].played)

    def _name(self, at: int) -> Text:
        return Text("belief.named", change=self._words_for(at))

    @property
    def _played(self) -> dict[int, Comparison]:
        return {at: it for at, it in enumerate(self) if self._twin(at) is None}

    @property
    def _notes(self) -> str:  # type: ignore[override]
        return "asked.notes" if self.ask else "verdict.notes"

    def footnote(self, lang: str) -> str:
        return super().footnote(lang) if self._played else say("asked.no_games", lang)

    def twins(self) -> Text | None:
        """Which variants are the same as another, or as the baseline, in a sentence."""
        twins = [
            Text("asked.several.twin", one=self._name(at), other=self._name(twin))
            if twin != BASELINE
            else Text("asked.several.baseline", one=self._name(at))
            for at in range(len(self))
            if (twin := self._twin(at)) is not None
        ]
        return Text("asked.several.twins", twins=twins) if twins else None

    def advice(self) -> Iterator[Point]:
        if self._played:
            yield self._summary()
            if not all(it.unaffected for it in self._played.values()):
                yield self._next_step()
        elif twins := self.twins():
            yield Point(twins, "same")

    def _summary(self) -> Point:
        groups: dict[str, list[Text]] = {}
        for at, found in self._played.items():
            groups.setdefault(self._group(found), []).append(self._with_figures(at, found))
        said = [
            Text(f"asked.several.group.{it}", names=groups[it])
            for it in sorted(groups, key=_GROUPS.index)
        ]
        tone = "undecided" if groups.keys() & {"open", "disagree", "unknown"} else "plain"
        if not self.ask:
            return Point(Text("asked.several.all", groups=semicolons(said)), tone)
        label = quoted_label(self.ask)
        return Point(Text("asked.several.found", what=label, groups=semicolons(said)), tone)

    def _with_figures(self, at: int, found: Comparison) -> Text:
        if self.ask and not found.unaffected and (asked := found[self.ask]).change.games:
            figures = {"before": about(asked.before), "after": about(asked.after)}
            return Text("asked.several.figures", name=self._name(at), **figures)
        return self._name(at)

    def _group(self, found: Comparison) -> str:
        if found.unaffected:
            return "unaffected"
        if not self.ask:
            tones = {outcome.tone for outcome in found.outcomes.values()}
            if {"better", "worse"} <= tones:
                return "mixed"
            unsure = "unknown" if "undecided" in tones else "slight"
            return next((it for it in ("better", "worse", "changed") if it in tones), unsure)
        outcome = found.outcomes[self.ask]
        return "disagree" if outcome.agreement == "disagree" else outcome.direction

    def _next_step(self) -> Point:
        """The variant to try is the surest of those that help, and that are not known to harm."""

        def helps(outcomes: dict[str, Opinions]) -> tuple[float, float] | None:
            wanted = [outcomes[self.ask]] if self.ask else outcomes.values()
            gains = [it.first.size for it in wanted if it.tone == "better"]
            return (
                None
                if any(it.tone == "worse" for it in outcomes.values())
                else max(gains, default=None)
            )

        gains = {
            at: (not any(effect.doubt for effect in it.effects.values()), gain)
            for at, it in self._played.items()
            if (gain := helps(it.outcomes))
        }
        if gains:
            best = max(gains, key=gains.__getitem__)
            rules = self.samples[0, best].rules
            said = Text("asked.several.do.try", name=self._name(best))
            return Point(said, "remedy", rules=None if rules.referee.missing else rules)
        moved = any(it.direction in MOVED for found in self for it in found.outcomes.values())
        live = [it for it in self._played.values() if not it.unaffected]
        needs = [it.outcomes[self.ask].games_needed for it in live] if self.ask else []
        needed = min(filter(None, needs), default=None)
        step = "choose" if moved else "more_games" if needed else "none"
        return Point(Text(f"asked.several.do.{step}", n=needed), "remedy")

    def points(self) -> Iterator[Point]:
        yield Point(Text("asked.several.against", rules=tell_rules(self.samples[0, "a"].played)))
        for at, found in self._played.items():
            points = [found.finding(self.ask)] if self.ask else []
            points += (found.finding(it.measure) for it in found.changed if it.measure != self.ask)
            nothing = Point(Text("asked.all.nothing.alone"), "undecided")
            for point in points or (found.advice() if found.unaffected else [nothing]):
                yield point._replace(
                    text=Text("asked.several.about", name=self._name(at), said=point.text)
                )
        for at in range(len(self)) if self._played else ():
            if (twin := self._twin(at)) is not None:
                other = Text("asked.several.before") if twin == BASELINE else self._name(twin)
                yield Point(Text("asked.several.repeats", name=self._name(at), other=other))
        sides = [(Text("people.before"), self.samples[0, "a"])]
        sides += [(self._name(at), it.samples[0, "b"]) for at, it in self._played.items()]
        yield from map(Point, (*tell_minutes(self.people, sides), *tell_people(self.people, sides)))
        if self._played:
            yield from no_second_opinion(self)

    def grid(self, lang: str) -> Grid:
        shown = self._played or dict(enumerate(self))
        names = {at: self._name(at).render(lang) for at in shown}
        title, note = tell_rules(self.samples[0, "a"].played), say("verdict.compare.note", lang)
        if self.ask:
            rows = [(names[at], it.cells(self.ask, lang)) for at, it in shown.items()]
            heading = f"{wording('label', self.ask).render(lang)}. {title.render(lang)}"
            columns = next(iter(shown.values())).column_names(lang)
            return Grid(heading, columns, rows, note, scale_by_column=True)

        def cell(found: Comparison, measure: str) -> Cell | str | None:
            return found.change_cell(measure, lang) if measure in found.outcomes else None

        measures = in_order(measure for it in shown.values() for measure in it.measures)
        rows = [
            (wording("label", measure).render(lang), [cell(it, measure) for it in shown.values()])
            for measure in measures
        ]
        return Grid(title.render(lang), [*names.values()], rows, note)

    def details(self, lang: str) -> Iterator[Block]:
        for at, found in self._played.items():
            yield Heading(self._name(at).render(lang))
            yield from (Line(it.text.render(lang), it.tone) for it in found.parts()[0])
            yield found.grid(lang).as_rows()

    def rows(self) -> Iterator[dict[str, object]]:
        for name, found in self.comparisons.items():
            yield from ({"variant": name} | row for row in found.rows())


_GROUPS = (
    *("up", "down", "same", "disagree", "open"),
    *("better", "worse", "mixed", "changed", "slight", "unknown", "unaffected"),
)


def _same(one: Rules, other: Rules) -> bool:
    return one.fingerprint == other.fingerprint


def _first_games(sample: Sample, games: int) -> Sample:
    study = copy(sample.study)
    study.requested = games
    columns = {name: column[:, :games] for name, column in sample.columns.items()}
    return replace(sample, study=study, games=min(games, sample.games), columns=columns)
