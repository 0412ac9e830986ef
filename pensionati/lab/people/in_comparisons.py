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
        key, others = "played" if own.games else "none_alike", len(games) - own.games
        parts = [Text(f"people.{key}", side=name, n=own.games or others, players=sample.players)]
        parts += [Text("people.figures", figures=semicolons(said))] * bool(said)
        if own.games and others:
            parts.append(Text("people.not_counted", n=others, players=sample.players))
        if games:
            yield Text.join(parts)


def rating_label(name: str) -> Text:
    return Text("people.rating", name=Text(f"score_sheet.title.{name}"))


class PeopleInGrid:
    """A column for each side that people have played, and a row for the length in minutes."""

    def __init__(self, people: PeopleFigures, sides: Sides, lang: str) -> None:
        self._pace, self._lang = people.pace, lang
        self._samples = [sample for _, sample in sides]
        found = [(name, people.under(it.played, it.players)) for name, it in sides]
        self._played = [(name, own) for name, own in found if own.games]

    @property
    def columns(self) -> list[str]:
        played = self._played
        return [say("people.column_of", self._lang, side=name, n=it.games) for name, it in played]

    @property
    def note(self) -> Text:
        return Text.join([self._pace.text(), *[Text("people.unwidened")] * bool(self._played)])

    def cells(self, measure: str) -> list[Cell | str | None]:
        return [
            self._cell(own.estimate(measure), measure) if measure in own.known else None
            for _, own in self._played
        ]

    def minutes(self, columns: int) -> GridRow:
        """A cell for each side, empty ones up to so many ``columns``, and then people's own."""
        pace, samples = self._pace, self._samples
        paced = [pace.minutes(it.estimate("rounds", TAIL), it.players) for it in samples]
        cells = [self._cell(it, "minutes") if it.games else None for it in paced]
        label = say(f"people.minutes_row.{'paced' if pace.turns else 'assumed'}", self._lang)
        return label, [*cells, *[None] * (columns - len(cells)), *self.cells("minutes")]

    def _cell(self, found: Estimate, measure: str) -> Cell:
        return Cell(found, (whole_phrase if measure == "minutes" else phrase)(found, self._lang))
