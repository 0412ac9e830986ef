"""The three sentences that open a comparison: what was found, what else, and what to do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pensionati.lab.answers.answer import Point
from pensionati.lab.questions.comparisons.opinions import MOVED, Opinions
from pensionati.words import Text

_MOST_NAMED = 3


def about_one_question(
    asked: Opinions,
    others: Sequence[Opinions],
    doubt: str | None,
    *,
    budget_spent: bool,
    awaited: bool,
) -> Iterator[Point]:
    """``doubt`` is the reason why the change was not properly put to the test, if there is one.

    ``awaited`` is whether the trained bots have been asked, and have yet to answer.
    """
    yield Point(asked.text(), asked.tone, asked.first)
    if moved := _moved(others):
        tone = "worse" if _worst(moved) == "worse" else "changed"
        yield Point(Text("asked.also", what=_summary(moved)), tone)
    yield from _what_to_do(_next_step(asked, moved, budget_spent), doubt, asked, awaited)
    if not moved and _count_open(others):
        yield Point(Text(f"asked.side_effects_open.{_kinds(asked)}"), "undecided")


def about_all_measures(
    outcomes: Sequence[Opinions], doubt: str | None, *, awaited: bool
) -> Iterator[Point]:
    if not outcomes:
        return
    moved, open_, kinds = _moved(outcomes), _count_open(outcomes), _kinds(outcomes[0])
    if moved:
        yield Point(Text(f"asked.all.changed.{kinds}", what=_summary(moved)), _worst(moved))
    else:
        key = f"asked.all.nothing.{kinds}" if open_ else "asked.all.same"
        yield Point(Text(key), "undecided" if open_ else "same")
    if disputed := [it for it in outcomes if it.agreement == "disagree"]:
        yield Point(Text("asked.all.disagree", what=_some(disputed)), "undecided")
    if open_:
        yield Point(Text("asked.all.open", n=open_, of=len(outcomes)), "undecided")
    if moved or not open_:
        tones = {outcome.tone for outcome in moved}
        step = "weigh" if {"better", "worse"} <= tones else _worst(moved) if moved else "same"
        yield from _what_to_do(step, doubt, outcomes[0], awaited)


def _kinds(opinions: Opinions) -> str:
    return "both" if opinions.second else "alone"


def _what_to_do(step: str, doubt: str | None, opinions: Opinions, awaited: bool) -> Iterator[Point]:
    if doubt in ("no_reaction", "unused"):
        step = "ask_people" if opinions.second else "ask_others"
    elif doubt:
        step = "make_it_count"
    elif awaited and step in ("better", "further", "changed"):
        step = "wait"
    if doubt != "no_effect":  # Its own sentence says what to do.
        needed = opinions.games_needed if step in ("more_games", "go_on", "one_only") else None
        yield Point(Text(f"asked.{'do_games' if needed else 'do'}.{step}", n=needed), "remedy")


def _next_step(asked: Opinions, moved: Sequence[Opinions], budget_spent: bool) -> str:
    if asked.direction == "open":
        if asked.agreement in ("disagree", "one_only"):
            return "ask_people" if asked.agreement == "disagree" else "one_only"
        if not (asked.first.before.games and asked.first.after.games):
            return "no_cases"
        return "more_games" if budget_spent else "go_on"
    if asked.tone != "worse" and _worst(moved) == "worse":
        return "worse" if asked.direction == "same" else "weigh"
    return "further" if asked.tone == "better" and asked.still_unhealthy else asked.tone


def _moved(outcomes: Sequence[Opinions]) -> list[Opinions]:
    moved = (outcome for outcome in outcomes if outcome.direction in MOVED)
    return sorted(moved, key=lambda outcome: outcome.first.size, reverse=True)


def _count_open(outcomes: Sequence[Opinions]) -> int:
    return sum(outcome.direction == "open" for outcome in outcomes)


def _worst(moved: Sequence[Opinions]) -> str:
    tones = {outcome.tone for outcome in moved}
    return next((tone for tone in ("worse", "better") if tone in tones), "changed")


def _summary(moved: Sequence[Opinions]) -> list[Text]:
    """The largest few changes. Those for the worse are named first."""
    named = sorted(moved, key=lambda it: ("worse", "better", "changed").index(it.tone))[
        :_MOST_NAMED
    ]
    said = [
        Text(f"asked.moves.{it.direction}", what=it.label, health=Text(f"asked.for.{it.tone}"))
        for it in named
    ]
    rest = len(moved) - len(named)
    return said + [Text("asked.moves.more", n=rest)] * bool(rest)


def _some(outcomes: Sequence[Opinions]) -> list[Text]:
    rest = len(outcomes[_MOST_NAMED:])
    more = [Text("asked.others", n=rest)] * bool(rest)
    return [*(outcome.label for outcome in outcomes[:_MOST_NAMED]), *more]
