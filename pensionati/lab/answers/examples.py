"""A game that shows a finding, with what to look for in it."""

from __future__ import annotations

from typing import NamedTuple

from pensionati.engine.game import Game
from pensionati.lab.measures.sample import Sample
from pensionati.words import Text


class Example(NamedTuple):
    game: Game
    """It stands at the move to look at. Undo and redo step through the rest."""
    text: Text
    """What to look for: who, and in which round."""

    def sentence(self, lang: str = "en") -> str:
        return self.text.render(lang)


def example_of(sample: Sample, measure: str) -> Example | None:
    if not (game := sample.example(measure)):
        return None
    from pensionati.lab.studies.describing import worded

    told, number = worded(game.entry.sentence), sample.moments[measure].game
    return Example(game, Text("verdict.report.example", n=number, told=told))
