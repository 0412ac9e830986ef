"""Scorecards of both kinds of bot as Markdown, and what the two kinds agree on."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scipy import stats

from pensionati.lab.answers.document import MARKS
from pensionati.lab.exploits.exploit import TABLE, Exploit
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.findings import tell_range
from pensionati.lab.search import telling
from pensionati.lab.search.marks import TargetMark, tones
from pensionati.lab.search.scorecard import Scorecard

KINDS = ("planners", "trained bots")
NAMES = {
    "arrivals": "Games that end by an arrival",
    "median_rounds": "Median length in rounds",
    "seats": "Wins of the seat furthest from its share",
    "arriver_wins": "Wins of the player who gets home",
    "with_robbery": "Games with a robbery",
    "without:mug": "Wins of a player forbidden to mug",
    "winner_half_way": "Winners at least half way home",
    "move:taxi": "Games with a taxi ride",
    "move:bus": "Games with a bus ride",
    "camper": "Wins of a camper",
    "racer": "Wins of a racer",
}
VERDICTS = {
    "fine": "Shown to be met",
    "inside": "Undecided, with every figure in range",
    "outside": "Undecided, with a figure out of range",
    "problem": "Missed",
}


class Played(NamedTuple):
    """One set of rules and number of players, as one kind of bot played it."""

    kind: str
    players: int
    marks: list[TargetMark]
    sizes: list[int]

    def tone(self, target: str) -> str:
        return tones(self.marks)[target]

    def worst(self, target: str) -> TargetMark:
        its = (it for it in self.marks if it.target == target)
        return max(
            its, key=lambda it: max(it.least - it.estimate.value, it.estimate.value - it.most)
        )

    def figure(self, target: str) -> Estimate:
        return self.worst(target).estimate

    def games(self) -> str:
        """Those of the usual bots, and then those of each target that has its own."""
        return " + ".join(f"{it:,}" for it in self.sizes)

    def cell(self, target: str) -> str:
        it = self.worst(target)
        seat = f", seat {seat_of(it)}" if target == "seats" else ""
        return f"{MARKS[self.tone(target)]} {telling.cell(it, 'en').words}{seat}"


def both_kinds(planners: Scorecard, trained: Scorecard) -> list[Played]:
    return list(map(alone, (planners, trained), KINDS))


def alone(card: Scorecard, kind: str) -> Played:
    sizes = [sample.games for sample in card.samples.values()]
    return Played(kind, card.usual(0).players, card.marks[0], sizes)


def having(tone: str, target: str, played: Iterable[Played]) -> list[Played]:
    return [it for it in played if it.tone(target) == tone]


def everywhere(tone: str, target: str, played: Sequence[Played]) -> bool:
    return len(having(tone, target, played)) == len(played)


def outside(target: str, played: Iterable[Played]) -> list[Played]:
    """Where a target is undecided, but its figure is out of range."""
    return [it for it in having("undecided", target, played) if not it.worst(target).met]


def places(played: Iterable[Played]) -> str:
    """Such as "2 or 3 planners, and 2 trained bots"."""
    played = list(played)
    counts = {kind: [str(it.players) for it in played if it.kind == kind] for kind in KINDS}
    return ", and ".join(f"{listed(ns, 'or')} {kind}" for kind, ns in counts.items() if ns)


def listed(words: Iterable[str], last_word: str = "and") -> str:
    *others, last = list(words) or ["none"]
    return f"{', '.join(others)} {last_word} {last}" if others else last


def name(target: str) -> str:
    return NAMES[target][0].lower() + NAMES[target][1:]


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def figures(columns: Mapping[str, Played]) -> str:
    targets = tones(next(iter(columns.values())).marks)
    rows = [[NAMES[it], *(played.cell(it) for played in columns.values())] for it in targets]
    games = ["Games played", *(played.games() for played in columns.values())]
    return table(["", *columns], [*rows, games])


def by_players(played: Iterable[Played], kind: str) -> str:
    return figures({f"{it.players} players": it for it in played if it.kind == kind})


def span(target: str, played: Iterable[Played]) -> str:
    """The lowest and the highest of some figures."""
    found = sorted(it.figure(target) for it in played)
    return f"from {found[0]} to {found[-1]}"


def ranges(cards: Mapping[int, Scorecard]) -> str:
    """The targets, from a card for each number of players."""

    def said(target) -> str:
        ends = [end if abs(end) < float("inf") else None for end in (target.low, target.high)]
        if not target.about_wins:
            return tell_range(tuple(ends), "share" if target.scale == "share" else "count").render()
        points = round(100 * target.high)
        if ends[0] is not None:
            return f"within {points} points of a fair share"
        return f"at most {points} points over a fair share" if points else "less than a fair share"

    rows = []
    for each in zip(*(card.targets for card in cards.values()), strict=True):
        words = dict(zip(cards, map(said, each), strict=True))
        usual = words[max(cards)]
        apart = [f"; with {n} players, {it}" for n, it in words.items() if it != usual]
        rows.append([NAMES[each[0].name], usual + "".join(apart)])
    return table(["What is measured", "Target"], rows)


def standing(target: str, played: Sequence[Played]) -> str:
    """The worst that any bots show. An undecided target is ``outside`` or ``inside`` its range."""
    if having("problem", target, played):
        return "problem"
    if everywhere("fine", target, played):
        return "fine"
    return "outside" if outside(target, played) else "inside"


def by_need(taken_back) -> dict[str, list[str]]:
    """The changes, by how their targets stand without them."""
    found: dict[str, list[str]] = {"problem": [], "outside": [], "inside": []}
    for change, played in taken_back:
        found.get(standing(change.target, played), found["inside"]).append(change.title.lower())
    return found


def by_standing(targets: Iterable[str], played: Sequence[Played]) -> dict[str, list[str]]:
    return {it: [t for t in targets if standing(t, played) == it] for it in VERDICTS}


def uneven(played: Sequence[Played]) -> list[Played]:
    """Where the seats differ by more than luck explains."""

    def chance(it: Played) -> float:
        seats = [mark.estimate for mark in it.marks if mark.target == "seats"]
        return stats.chisquare([seat.value * seat.games for seat in seats]).pvalue

    return [it for it in played if chance(it) < 0.05 / len(played)]


def seat_of(mark: TargetMark) -> int:
    """Counting from 1."""
    return int(mark.measure.partition(":")[2]) + 1


def seats(it: Played) -> str:
    return listed(str(mark.estimate) for mark in it.marks if mark.target == "seats")


def searched(found: Exploit) -> Played:
    """The table at which an exploit was sought."""
    usual = found.samples[TABLE,]
    return Played(KINDS[usual.study.bots[0] == "trained"], usual.players, [], [found.games])


def furthest_seat(played: Iterable[Played]) -> int:
    """The most points by which any seat's interval reaches from a fair share."""
    return max(
        math.ceil(100 * abs(end - 1 / it.players))
        for it in played
        for mark in it.marks
        if mark.target == "seats"
        for end in (mark.estimate.low, mark.estimate.high)
    )


def ahead(among: Iterable[Played]) -> list[Played]:
    """Where the trained bot is shown to win more than a fair share from the planners."""
    return [it for it in among if it.figure("trained").low > 1 / it.players]


def among_row(it: Played) -> str:
    mark = it.worst("trained")
    cells = [it.players, mark.estimate.games, it.cell("trained")]
    cells += [f"{1 / it.players:.0%}", f"{mark.most:.0%}"]
    return f"| {' | '.join(map(str, cells))} |"


def exploit_row(found: Exploit) -> str:
    at = searched(found)
    cells = [f"{at.players} {at.kind}", at.games(), f"`{found.best}`"]
    return f"| {' | '.join(cells)} | {found.wins} | {found.share:.0%} | `{found.verdict}` |"
