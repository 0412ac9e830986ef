"""Targets and their marks, in words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from pensionati.lab.answers.answer import Point
from pensionati.lab.answers.document import Cell
from pensionati.lab.intervals import local_digits
from pensionati.lab.measures.findings import phrase, tell_range
from pensionati.lab.measures.limits import Range
from pensionati.lab.measures.measures import declaration, wording
from pensionati.lab.search.marks import TargetMark, missed, tones
from pensionati.lab.search.targets import EXPLOIT, WITHOUT, Target
from pensionati.lab.studies.describing import semicolons, worded
from pensionati.words import Text, say

_ROUNDING = 0.005


def players(count: int) -> Text:
    return Text("verdict.health.players", n=count)


def label(measure: str) -> Text:
    """For a measure, a whole family, or one of the figures that only a target has."""
    name, _, about = measure.partition(":")
    family = declaration(measure)
    if (
        measure == EXPLOIT
        or (name == WITHOUT and about)
        or (family and family.several and not about)
    ):
        return Text(f"mend.label.{name}", about=about)
    return wording("label", measure)


def target(aim: Target) -> Text:
    unit = "share" if aim.scale in ("share", "lead") else "count"
    key = "mend.target_wins" if aim.about_wins else "mend.target"
    return Text(key, what=label(aim.measure), range=tell_range(_ends(aim.low, aim.high), unit))


def judgement(name: Text, marks: Sequence[TargetMark], preface: Sequence[Text] = ()) -> Point:
    """How one case did: what it missed, and what more games could overturn."""
    if not any(it.estimate.games for it in marks):
        return Point(Text("mend.case", name=name, said=[*preface, Text("mend.unplayed")]))
    found = list(tones(marks).values())
    counts = {tone: found.count(tone) for tone in ("fine", "problem", "undecided")}
    said = [*preface, Text("mend.met", **counts, of=len(found))]
    for key, sure in (("missed", True), ("near", False)):
        if such := [_tell_mark(it) for it in marks if not it.met and it.sure == sure]:
            said.append(Text(f"mend.{key}", what=semicolons(such)))
    unmet = missed(marks)
    if narrow := [
        label("seat" if it.target == "seats" else it.measure)
        for it in marks
        if not it.sure and it.target not in unmet
    ]:
        said.append(Text("mend.narrow", what=semicolons(narrow)))
    tone = "problem" if counts["problem"] else "undecided" if counts["undecided"] else "fine"
    return Point(Text("mend.case", name=name, said=said), tone)


def cell(it: TargetMark, lang: str) -> Cell | str:
    if not it.estimate.games:
        return say("lab.plot.no_cases", lang)
    return Cell(it.estimate, _phrase(it, lang), it.tone, _ends(it.least, it.most))


def _tell_mark(it: TargetMark) -> Text:
    aim = tell_range(_ends(it.least, it.most), it.estimate.unit)
    return Text("mend.mark", what=label(it.measure), figure=worded(partial(_phrase, it)), range=aim)


def _phrase(it: TargetMark, lang: str) -> str:
    """A figure that rounding would put on the edge of its target gets another digit."""
    found, words = it.estimate, phrase(it.estimate, lang)
    gap = min(abs(found.value - it.least), abs(found.value - it.most))
    if found.unit == "share" and gap < _ROUNDING and 0 < found.value < 1:
        finer = local_digits(f"{found.value:.1%}", lang)
        return words.replace(found.figure(found.value, lang), finer, 1)
    return words


def _ends(least: float, most: float) -> Range:
    return None if math.isinf(least) else least, None if math.isinf(most) else most
