"""What every answer can do: say itself, plot itself and tell where it came from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar, cast

import pandas as pd

from pensionati.display import drawer
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.saved_code import version_to_save
from pensionati.lab.answers import document as doc
from pensionati.lab.answers.document import Block, Document, Grid, Heading, Line
from pensionati.lab.answers.examples import Example, example_of
from pensionati.lab.belief.effect import ChangeEffect, headline
from pensionati.lab.intervals import tail_for
from pensionati.lab.measures.findings import Difference, Judged
from pensionati.lab.measures.measures import family_of, wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.people.figures import PeopleFigures
from pensionati.lab.studies.describing import semicolons, tell_rules, with_mark, with_version
from pensionati.words import InputError, Text, check_lang, did_you_mean, quote, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.engine.rules.rules import Rules

Key: TypeAlias = tuple[Any, ...]
"""Which of a question's samples one is, as plain values."""

T = TypeVar("T")

OPENING = 3
"""An answer opens with this many sentences at most."""

_MOST_EXAMPLES = 6


class Point(NamedTuple):
    """A sentence of an answer, with any game that shows it and any rules that it proposes."""

    text: Text
    tone: str = "plain"
    source: Judged | None = None
    rules: Rules | None = None
    """Rules worth trying. The table offers to play them."""
    watch: Callable[[], Example | None] | None = None
    """Makes the game to see, in place of any that the finding has."""

    @property
    def has_game(self) -> bool:
        return bool(
            self.watch or (self.source and self.source.measure in self.source.sample.moments)
        )

    def example(self) -> Example | None:
        if self.watch:
            return self.watch()
        return example_of(self.source.sample, self.source.measure) if self.source else None


class Answer(ABC):
    """What a question returns. It shows itself in a notebook, and ``write_report`` saves it."""

    lang = "en"
    people = PeopleFigures()
    """The games that people played under its rules, if it was told of any, and their pace."""
    kind: ClassVar[str]
    """Its name in files and in the catalogue."""
    _notes = "verdict.notes"
    """Where the catalogue says what its intervals mean."""

    def __init__(
        self, samples: Mapping[Key, Sample], setup: Mapping[str, Any], lang: str = "en"
    ) -> None:
        self.samples = dict(samples)
        """The games of each set of rules and bots, reduced to their measures."""
        self.setup = dict(setup)
        """The rest of the question, as plain data."""
        self.lang = check_lang(lang)
        self.second: Self | None = None
        """The trained bots' answer to the same question, if they have given one."""

    @property
    @abstractmethod
    def questions(self) -> int:
        """How many questions the intervals allow for."""

    @abstractmethod
    def advice(self) -> Iterable[Point]:
        """What was found, what is not known, and what to do: one plain sentence for each point.

        The first three open the answer, so the one that matters most comes first.
        """

    @abstractmethod
    def points(self) -> Iterator[Point]:
        """The evidence, which follows the opening."""

    @abstractmethod
    def grid(self, lang: str) -> Grid: ...

    @abstractmethod
    def rows(self) -> Iterator[dict[str, object]]: ...

    def details(self, lang: str) -> Iterator[Block]:
        """What a saved report adds to the answer."""
        return iter(())

    @property
    def tail(self) -> float:
        return tail_for(self.questions)

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return sum(sample.games for sample in self.samples.values())

    @property
    def bots_version(self) -> int | None:
        """The ``bots.VERSION`` that played the games, or None if their file does not say."""
        return next(iter(self.samples.values())).study.bots_version

    @property
    def complete(self) -> bool:
        """False if play was stopped early."""
        return all(sample.games == sample.study.requested for sample in self.samples.values())

    @property
    def second_awaited(self) -> bool:
        """Whether the trained bots were asked too, and have not answered."""
        return bool(self.setup.get("second_opinion")) and not self.second

    def tell_of_people(self, people: PeopleFigures) -> None:
        self.people = people

    @property
    def effects(self) -> dict[Key, ChangeEffect]:
        """For each changed set of rules: did the change take effect, and did the bots react?"""
        return {
            tuple(key): ChangeEffect.from_plain(it) for key, it in self.setup.get("effects", ())
        }

    @property
    def table(self) -> pd.DataFrame:
        """Every figure as a row."""
        return pd.DataFrame(list(self.rows()))

    def sentences(self, *, lang: str | None = None) -> list[str]:
        """The answer in words.

        Args:
            lang: "en" or "it". By default, the language that the question was asked in.

        >>> from pensionati import Rules, sweep
        >>> swept = sweep(Rules(), bots="random", games=2, jobs=1, max_rounds=[1, 2])
        >>> swept.sentences(lang="it")[0][:12]
        'I bot random'
        """
        return [point.text.render(lang or self.lang) for point in self.answer()]

    def plot(self, *, lang: str | None = None) -> Figure:
        """The answer as a matplotlib figure.

        Args:
            lang: "en" or "it". By default, the language that the question was asked in.

        >>> from pensionati import Rules, sweep
        >>> swept = sweep(Rules(), bots="random", games=2, jobs=1, max_rounds=[1, 2])
        >>> swept.plot().savefig("rounds.png")
        """
        lang = check_lang(lang or self.lang)
        return cast("Figure", drawer("plot_grid")(self.grid(lang), self.footnote(lang)))

    def opening(self, *, lang: str | None = None) -> list[str]:
        """The three sentences at most that say what was found and what to do.

        Args:
            lang: "en" or "it". By default, the language that the question was asked in.

        >>> from pensionati import Rules, sweep
        >>> swept = sweep(Rules(), bots="random", games=2, jobs=1, max_rounds=[1, 2])
        >>> len(swept.opening()) <= 3
        True
        """
        return [point.text.render(lang or self.lang) for point in self.parts()[0]]

    def parts(self) -> tuple[list[Point], list[Point]]:
        """The opening, and the rest."""
        asked = sum(sample.study.requested for sample in self.samples.values())
        stopped = [] if self.complete else [Point(Text("verdict.stopped", n=self.games, of=asked))]
        effects = self.effects.values()
        doubt = [Point(said, "undecided")] if (said := headline(effects)) else []
        seen = [Point(it.text(named=len(effects) > 1)) for it in effects]
        first = [*doubt, *stopped, *self.advice()]
        rest = [*first[OPENING:], *self.points()]
        changes = (it.source for it in rest if isinstance(it.source, Difference))
        if any(found.shown is not found.change for found in changes):
            rest.append(Point(Text("measure.ordinary.meaning")))
        return first[:OPENING], [*rest, *seen]

    def answer(self) -> list[Point]:
        opening, rest = self.parts()
        return [*opening, *rest]

    def title(self, lang: str) -> str:
        return say(f"verdict.{self.kind}.title", lang)

    def footnote(self, lang: str) -> str:
        """The bots, games and seeds, and what the intervals mean."""
        studies = [sample.study for sample in self.samples.values()]
        seen = dict.fromkeys(
            (bot, it.bot_fingerprints.get(bot)) for it in studies for bot in it.bots
        )
        bots = [with_mark(bot, fingerprint) if fingerprint else bot for bot, fingerprint in seen]
        key = "verdict.bots_of_version" if self.bots_version else "verdict.bots"
        said = Text(
            f"{self._notes}.footnote",
            n=self.games,
            bots=Text(key, bots=bots, version=self.bots_version),
            seeds=[*dict.fromkeys(study.seed for study in studies)],
            questions=self.questions,
        )
        if second := self.second:
            names = dict.fromkeys(bot for it in second.samples.values() for bot in it.study.bots)
            said = Text.join([said, Text("belief.second.footnote", n=second.games, bots=[*names])])
        return said.render(lang)

    def document(self, lang: str) -> Document:
        opening, rest = ([Line(it.text.render(lang), it.tone) for it in of] for of in self.parts())
        blocks: list[Block] = [*rest, doc.Plot(self.plot(lang=lang), self.title(lang))]
        return Document(self.title(lang), blocks, self._appendix(lang), opening)

    def _appendix(self, lang: str) -> Iterator[Block]:
        yield Heading(say("verdict.report.figures", lang))
        yield self.grid(lang).as_rows()
        yield from self.details(lang)
        if examples := list(_examples(self.answer(), lang)):
            yield Heading(say("verdict.report.examples", lang))
            yield from examples
        yield from _provenance(list(self.samples.values()), lang)
        yield Heading(say("verdict.report.method", lang))
        yield Line(say(f"{self._notes}.method", lang, questions=self.questions))
        yield Line(say("verdict.report.bots", lang))

    def _repr_html_(self) -> str:
        return str(drawer("format_fragment")(self.document(self.lang), self.lang))

    def __str__(self) -> str:
        opening, rest = (
            [f"{doc.MARKS[it.tone]} {it.text.render(self.lang)}".strip() for it in points]
            for points in self.parts()
        )
        return "\n".join([self.title(self.lang), *opening, "", *rest, self.footnote(self.lang)])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.games} games>"


def look_up(answers: Mapping[Any, T], key: object) -> T:
    """One of a result's answers, or an error that offers the nearest."""
    for known, answer in answers.items():
        if known == key:
            return answer
    hint = did_you_mean(repr(key), list(map(repr, answers))[:200])
    raise InputError(Text("verdict.error.key", key=quote(key), hint=hint))


def labels(measures: Sequence[str]) -> Text:
    """Some measures in a list, with those of one family told together."""
    families: dict[str, list[str]] = {}
    for measure in measures:
        families.setdefault(family_of(measure), []).append(measure)
    return semicolons(
        [
            wording("several", family, names=[name.partition(":")[2] for name in names])
            if len(names) > 1
            else wording("label", names[0])
            for family, names in families.items()
        ]
    )


def _examples(points: list[Point], lang: str) -> Iterator[Block]:
    # A finding that is in the opening comes again with its figures, and is shown only then.
    shown = {point.source or point.watch: point for point in points if point.has_game}
    for point in [*shown.values()][:_MOST_EXAMPLES]:
        try:
            example = point.example()
        except InputError:  # Its house rule is missing, and the figures stand without a picture.
            continue
        if example:
            picture = example.picture(lang)
            yield doc.Folded(
                (point.source.text() if point.source else point.text).render(lang), [picture]
            )


def _provenance(samples: list[Sample], lang: str) -> Iterator[Block]:
    """The rules, bots and seeds of some samples: enough to play them all again."""
    distinct = {sample.played.fingerprint: sample.played for sample in samples}
    numbers = {fingerprint: at for at, fingerprint in enumerate(distinct, 1)}
    yield Heading(say("verdict.report.played", lang))
    yield doc.Rows(
        [say(f"verdict.report.column.{name}", lang) for name in ("rules", "bots", "seed", "games")],
        [
            [
                f"{numbers[sample.played.fingerprint]}. {tell_rules(sample.played).render(lang)}",
                ", ".join(sample.study.bots),
                str(sample.study.seed),
                str(sample.games),
            ]
            for sample in samples
        ],
    )
    written = [doc.Code(f"# {numbers[key]}\n{rules_as_python(it)}") for key, it in distinct.items()]
    yield doc.Folded(say("verdict.report.in_full", lang), written)
    house_rules = [rule for rules in distinct.values() for rule in rules.house_rules]
    for version, rule in {version_to_save(rule): rule for rule in house_rules}.items():
        if version and version.source:
            title = say("lab.contrast.source", lang, rule=with_version(rule.label(), rule))
            yield doc.Folded(title, [doc.Code(version.source)])
