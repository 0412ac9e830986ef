"""What a comparison adds to the bots' figures: length in minutes, and people's own games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pensionati.lab.answers.document import Cell
from pensionati.lab.intervals import TAIL, Estimate
from pensionati.lab.measures.findings import phrase
from pensionati.lab.measures.measures import wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.people.figures import BESIDE_BOTS, PeopleFigures, ratings
from pensionati.lab.people.pace import whole_phrase
from pensionati.lab.studies.describing import semicolons, worded
from pensionati.words import Text, say

Sides = Sequence[tuple[Text, Sample]]
"""Each set of rules with its name, and the bots' games of it."""
GridRow = tuple[str, list[Cell | str | None]]


def tell_minutes(people: PeopleFigures, sides: Sides) -> Iterator[Text]:
    lengths = [
        Text("people.side", side=name, said=people.pace.phrase(rounds, sample.players))
        for name, sample in sides
        if (rounds := sample.estimate("rounds", TAIL)).games
    ]
    if lengths:
        yield Text.join([Text("people.lengths", sides=semicolons(lengths)), people.pace.text()])


def tell_people(people: PeopleFigures, sides: Sides) -> Iterator[Text]:
    """A sentence for each side that people have played."""
    for name, sample in sides:
        games, own = people.games(sample.played), people.under(sample.played, sample.players)
        found = [(wording("label", it), own.estimate(it)) for it in BESIDE_BOTS if it in own.known]
        marks = ratings(game.ratings for game in games)
        found += [(rating_label(rated), mean) for rated, mean in marks.items()]
        said = [Text("people.figure", what=what, figure=worded(it.phrase)) for what, it in found]
        parts = [Text("people.played", side=name, n=own.games, players=sample.players)]
        parts += [Text("people.figures", figures=semicolons(said))] * bool(said)
        parts += [Text("people.not_counted", n=len(games) - own.games)] * (len(games) > own.games)
        if games:
            yield Text.join(parts)


def rating_label(name: str) -> Text:
    return Text("people.rating", name=Text(f"score_sheet.title.{name}"))


def rows_under(
    measure: str, people: PeopleFigures, samples: Sequence[Sample], columns: int, lang: str
) -> Iterator[GridRow]:
    """The rows that follow a measure's, with a cell for each sample and the rest empty."""

    def row(label: str, found: list[Estimate], *, whole: bool = False) -> Iterator[GridRow]:
        words = whole_phrase if whole else phrase
        cells = [Cell(it, words(it, lang)) if it.games else None for it in found]
        if any(cells):
            yield label, [*cells, *[None] * (columns - len(cells))]

    own, label = [people.under(it.played, it.players) for it in samples], say("people.row", lang)
    if any(measure in it.known for it in own):
        yield from row(label, [it.estimate(measure) for it in own])
    if measure == "rounds":
        paced = [people.pace.minutes(it.estimate("rounds", TAIL), it.players) for it in samples]
        key = "paced" if people.pace.turns else "assumed"
        yield from row(say(f"people.minutes_row.{key}", lang), paced, whole=True)
        yield from row(label, [it.estimate("minutes") for it in own], whole=True)
