"""What every answer can do: say itself, plot itself and tell where it came from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias, TypeVar, cast

import pandas as pd

from pensionati.display import drawer
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.saved_code import version_to_save
from pensionati.lab.answers.document import (
    MARKS,
    Block,
    Code,
    Document,
    Folded,
    GamePicture,
    Grid,
    Heading,
    Line,
    Picture,
    Rows,
)
from pensionati.lab.answers.sentences import told
from pensionati.lab.measures.differences import tail_for
from pensionati.lab.measures.findings import Difference, Finding
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.describing import with_version
from pensionati.words import InputError, Text, check_lang, did_you_mean, quote, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Key: TypeAlias = tuple[Any, ...]
"""Which lot of games a sample is, as plain values."""

T = TypeVar("T")

_SCENES = 6


class Point(NamedTuple):
    """A sentence of an answer, and the finding behind it if it has a game to show."""

    text: Text
    tone: str = "plain"
    source: Finding | Difference | None = None


class Reported:
    """Whatever has a ``document`` shows itself in a notebook, and ``write_report`` saves it."""

    lang = "en"

    def document(self, lang: str) -> Document:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return str(drawer("format_fragment")(self.document(self.lang), self.lang))


class Answer(Reported):
    kind: ClassVar[str]
    """Its name in files and in the catalogue."""

    def __init__(
        self, samples: Mapping[Key, Sample], setup: Mapping[str, Any], lang: str = "en"
    ) -> None:
        self.samples = dict(samples)
        """Each lot of games, with its rules, bots and seed."""
        self.setup = dict(setup)
        """The rest of the question, as plain data."""
        self.lang = check_lang(lang)

    @property
    def questions(self) -> int:
        """How many questions the intervals allow for."""
        raise NotImplementedError

    def points(self) -> Iterator[Point]:
        raise NotImplementedError

    def grid(self, lang: str) -> Grid:
        raise NotImplementedError

    def rows(self) -> Iterator[dict[str, object]]:
        raise NotImplementedError

    def details(self, lang: str) -> Iterator[Block]:
        """What a saved report adds to the answer."""
        return iter(())

    @property
    def tail(self) -> float:
        return tail_for(self.questions)

    @property
    def complete(self) -> bool:
        """False if play was stopped early."""
        return all(sample.games == sample.study.requested for sample in self.samples.values())

    @property
    def table(self) -> pd.DataFrame:
        """Every figure as a row."""
        return pd.DataFrame(list(self.rows()))

    def sentences(self, *, lang: str | None = None) -> list[str]:
        """The answer in words."""
        return [point.text.render(lang or self.lang) for point in self.answer()]

    def plot(self, *, lang: str | None = None) -> Figure:
        lang = check_lang(lang or self.lang)
        return cast("Figure", drawer("plot_grid")(self.grid(lang), self.footnote(lang)))

    def answer(self) -> list[Point]:
        played = sum(sample.games for sample in self.samples.values())
        asked = sum(sample.study.requested for sample in self.samples.values())
        stopped = [] if self.complete else [Point(Text("verdict.stopped", n=played, of=asked))]
        return [*stopped, *self.points()]

    def title(self, lang: str) -> str:
        return say(f"verdict.{self.kind}.title", lang)

    def footnote(self, lang: str) -> str:
        """The bots, games and seeds, and what the intervals mean."""
        samples = self.samples.values()
        return say(
            "verdict.footnote",
            lang,
            n=sum(sample.games for sample in samples),
            bots=[*dict.fromkeys(bot for sample in samples for bot in sample.study.bots)],
            seeds=[*dict.fromkeys(sample.study.seed for sample in samples)],
            questions=self.questions,
        )

    def document(self, lang: str) -> Document:
        points, title = self.answer(), self.title(lang)
        blocks: list[Block] = [Line(point.text.render(lang), point.tone) for point in points]
        blocks.append(Picture(self.plot(lang=lang), title))
        return Document(title, blocks, appendix(self, points, lang))

    def __str__(self) -> str:
        lines = (f"{MARKS[p.tone]} {p.text.render(self.lang)}".strip() for p in self.answer())
        return "\n".join([self.title(self.lang), *lines, self.footnote(self.lang)])

    def __repr__(self) -> str:
        played = sum(sample.games for sample in self.samples.values())
        return f"<{type(self).__name__} of {played} games>"


def look_up(answers: Mapping[Any, T], key: object) -> T:
    """One of a result's answers, or an error that offers the nearest."""
    for known, answer in answers.items():
        if known == key:
            return answer
    hint = did_you_mean(repr(key), list(map(repr, answers))[:200])
    raise InputError(Text("verdict.error.key", key=quote(key), hint=hint))


def appendix(result: Answer, points: list[Point], lang: str) -> Iterator[Block]:
    yield Heading(say("verdict.report.figures", lang))
    yield result.grid(lang).as_rows()
    yield from result.details(lang)
    if scenes := list(_scenes(points, lang)):
        yield Heading(say("verdict.report.scenes", lang))
        yield from scenes
    yield from provenance(list(result.samples.values()), lang)
    yield Heading(say("verdict.report.method", lang))
    yield Line(say("verdict.report.intervals", lang, questions=result.questions))
    yield Line(say("verdict.report.bots", lang))


def _scenes(points: list[Point], lang: str) -> Iterator[Block]:
    shown = [p.source for p in points if p.source and p.source.measure in p.source.sample.moments]
    for source in shown[:_SCENES]:
        try:
            game = source.game()
        except InputError:  # Its house rule is missing, and the figures stand without a picture.
            continue
        if game:
            number = source.sample.moments[source.measure].game
            caption = say("verdict.report.scene", lang, n=number, told=game.entry.sentence(lang))
            yield Folded(source.sentence(lang), [GamePicture(game, caption)])


def provenance(samples: list[Sample], lang: str) -> Iterator[Block]:
    """The rules, bots and seeds of some samples: enough to play them all again."""
    distinct = {sample.played.fingerprint: sample.played for sample in samples}
    numbers = {fingerprint: at for at, fingerprint in enumerate(distinct, 1)}
    yield Heading(say("verdict.report.played", lang))
    yield Rows(
        [say(f"verdict.report.column.{name}", lang) for name in ("rules", "bots", "seed", "games")],
        [
            [
                f"{numbers[sample.played.fingerprint]}. {told(sample.played).render(lang)}",
                ", ".join(sample.study.bots),
                str(sample.study.seed),
                str(sample.games),
            ]
            for sample in samples
        ],
    )
    written = [Code(f"# {numbers[key]}\n{rules_as_python(it)}") for key, it in distinct.items()]
    yield Folded(say("verdict.report.in_full", lang), written)
    house_rules = [rule for rules in distinct.values() for rule in rules.house_rules]
    for version, rule in {version_to_save(rule): rule for rule in house_rules}.items():
        if version and version.source:
            title = say("lab.contrast.source", lang, rule=with_version(rule.label(), rule))
            yield Folded(title, [Code(version.source)])
