"""The words of an opening, which has no intervals and no long lists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.findings import Difference, Finding
from pensionati.lab.measures.measures import family_of, wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.describing import semicolons, worded
from pensionati.words import Text
from pensionati.words.text import catalogue

MOST_NAMED = 3


def about(found: Estimate) -> Text:
    return worded(lambda lang: found.figure(found.value, lang))


def a_few(items: Sequence[Text], most: int = MOST_NAMED) -> Text:
    """The first few of a list, and how many more there are."""
    if len(items) > most:
        items = [*items[:most], Text("advice.more", n=len(items) - most)]
    return Text("advice.list", items=items)


def clauses(items: Sequence[Text]) -> Text:
    """The first few of some clauses, which may hold commas of their own."""
    return semicolons(items[:MOST_NAMED])


def quoted(name: Text) -> Text:
    return Text("advice.quoted", name=name)


def named(measures: Iterable[str], most: int = MOST_NAMED) -> Text:
    """Some measures by name. The seats count as one, and so do the colours."""
    names = {}
    for measure in measures:
        family, _, about_what = measure.partition(":")
        short = f"advice.family.{family}"
        name = Text(short, about=about_what) if short in catalogue() else wording("label", measure)
        names[str(name)] = name
    return a_few([quoted(name) for name in names.values()], most)


def who_played(sample: Sample, second: object = None) -> Text:
    """The bots that a claim is about, with the trained ones if they have answered too."""
    bots = [*dict.fromkeys([*sample.study.bots, *(["trained"] if second else [])])]
    return Text("advice.bots", bots=bots)


def fault_of(finding: Finding) -> str:
    """The same for problems that are told together, such as all the moves that are too rare."""
    family, side = family_of(finding.measure), finding.side
    if family in ("seat", "colour"):
        return family
    return f"{finding.measure.replace(':', '.') if family == 'bot' else family}.{side}"


def tell_fault(findings: Sequence[Finding]) -> Text:
    """Some problems with one fault, as a clause."""
    first, key = findings[0], f"advice.fault.{fault_of(findings[0])}"
    if key not in catalogue():
        return Text(f"advice.fault.any.{first.side}", what=named(it.measure for it in findings))
    names = [*dict.fromkeys(it.measure.partition(":")[2] for it in findings)]
    return Text(key, figure=about(first.estimate), names=names)


def agreement(first: Finding, second: Finding | None) -> str:
    """A verdict by both kinds of bot. It is ``disputed`` if only one shows a problem."""
    if not second:
        return first.verdict
    if first.side != second.side:
        return "disputed"
    return first.verdict if first.verdict == second.verdict else "undecided"


def both_show(first: Difference, second: Difference | None) -> str:
    """The verdict on a change that both kinds of bot share, or else ``undecided``."""
    if not second or first.verdict != second.verdict:
        return "undecided"
    opposite = first.verdict == "changed" and first.shown.value * second.shown.value < 0
    return "undecided" if opposite else first.verdict
