"""What a designer asks of a game, as a range for each of some figures, and how games meet it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

from pensionati.engine.checks import one_of
from pensionati.lab.answers.answer import Key
from pensionati.lab.intervals import TAIL, Estimate, expected_excess, median, share, tail_for
from pensionati.lab.measures.measures import measured_kinds
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.plan import StudyPlan, make_plan
from pensionati.lab.training.by_name import NAMED_BOTS
from pensionati.words import InputError, Text, quote

Ranges: TypeAlias = Mapping[str, Sequence[float | None]]

USUAL: Ranges = {
    "arrivals": (0.98, None),
    "rounds": (6, 14),
    "seats": (-0.03, 0.03),
    "arriver_wins": (0.35, 0.65),
    "moves": (1 / 3, None),
    "camper": (None, 0),
    "racer": (None, 0),
}
"""The targets that ``preset("balanced")`` was found with."""

ALL_MOVES = "moves"
USUAL_BOTS = ""
"""Names the games of the bots as given. Those with a guest among them go by its name."""

_NO_FIGURE = 1.0
"""The shortfall of a figure that no game gave, such as the arriver's wins when nobody arrives."""
_COUNT_WEIGHT = 0.5
"""A count that is out by a fifth of its target is as bad as a share that is out by ten points."""
_TOLERANCE = 1e-9
_SHARE, _LEAD, _COUNT = (0, 1), (-1, 1), (0, 1000)
_SCALES = {
    "arrivals": _SHARE,
    "rounds": _COUNT,
    "seats": _LEAD,
    "arriver_wins": _SHARE,
    ALL_MOVES: _SHARE,
    "muggings": _COUNT,
}


class Target(NamedTuple):
    """For ``seats`` and for a bot, the ends are counted from a fair share of the wins."""

    name: str
    low: float
    high: float

    @property
    def about_wins(self) -> bool:
        return self.name == "seats" or self.name in NAMED_BOTS

    @property
    def measure(self) -> str:
        return f"bot:{self.name}" if self.name in NAMED_BOTS else self.name

    def guest(self, bots: Collection[str]) -> str | None:
        """The bot that must be put in among these, if the target is about one that is absent."""
        return self.name if self.name in NAMED_BOTS and self.name not in bots else None

    def plain(self) -> list[object]:
        return [self.name, [end if math.isfinite(end) else None for end in (self.low, self.high)]]


def read_targets(
    ranges: Ranges | None, kinds: Collection[str], bots: Collection[str]
) -> tuple[Target, ...]:
    """Check a designer's targets, given the kinds of move that there are and who will play.

    >>> read_targets({"rounds": (None, 12)}, ["walk"], ["racer", "racer"])
    (Target(name='rounds', low=-inf, high=12.0),)
    """
    if ranges is None:
        ranges = {name: ends for name, ends in USUAL.items() if {name} != set(bots)}
    if not isinstance(ranges, Mapping) or not ranges:
        raise InputError(Text("mend.bad.targets", value=quote(ranges)))
    scales = _SCALES | dict.fromkeys(NAMED_BOTS, _LEAD) | {f"move:{kind}": _SHARE for kind in kinds}
    names = [one_of(name, list(scales), Text("mend.bad.a_target")) for name in ranges]
    for name in names:
        if {name} == set(bots):
            raise InputError(Text("mend.bad.only_bot", bot=name))
    return tuple(_target(name, ranges[name], scales[name]) for name in names)


def _target(name: str, ends: object, scale: tuple[int, int]) -> Target:
    if not isinstance(ends, list | tuple) or len(ends) != 2 or all(end is None for end in ends):
        raise InputError(Text("mend.bad.range", name=name, value=quote(ends)))
    for end in ends:
        number = isinstance(end, Real) and not isinstance(end, bool)
        if end is not None and not (number and scale[0] <= end <= scale[1]):
            key = {_SHARE: "share", _LEAD: "lead", _COUNT: "count"}[scale]
            raise InputError(Text(f"mend.bad.{key}", name=name, value=quote(end), most=scale[1]))
    low = -math.inf if ends[0] is None else float(ends[0])
    high = math.inf if ends[1] is None else float(ends[1])
    if low > high:
        raise InputError(Text("mend.bad.backwards", name=name, value=quote(ends)))
    return Target(name, low, high)


def orders_for(
    case: int, plan: StudyPlan, targets: Sequence[Target], games: int
) -> dict[Key, SampleOrder]:
    """The usual bots' games, and as many again for each bot that takes the last one's seat."""
    moves = [f"move:{kind}" for kind in measured_kinds(plan.rules)]
    measures = ["unfinished", "rounds", "arriver_wins", "seat", "bot", "muggings", *moves]
    orders: dict[Key, SampleOrder] = {(case, USUAL_BOTS): SampleOrder(plan, games, measures)}
    for target in targets:
        if guest := target.guest(plan.names):
            visited = make_plan(plan.rules, [*plan.bots[:-1], guest], plan.seed)
            orders[case, guest] = SampleOrder(visited, games, ["bot"])
    return orders


class TargetMark(NamedTuple):
    """One figure beside its target. A target about seats or moves has a mark for each."""

    target: str
    measure: str
    """Such as ``rounds``, ``seat:0``, ``move:taxi`` or ``bot:camper``."""
    estimate: Estimate
    least: float
    most: float
    met: bool
    sure: bool
    """Whether the interval, and not only the figure, says so."""

    @property
    def shortfall(self) -> float:
        """How far outside its target the truth can be expected to lie. Room to spare lessens it."""
        value, low, high, _, unit = self.estimate
        if math.isnan(value):
            return _NO_FIGURE
        total = 0.0
        for end, gap, reach in (
            (self.least, self.least - value, value - low),
            (self.most, value - self.most, high - value),
        ):
            if math.isfinite(end):
                weight = 1 if unit == "share" else _COUNT_WEIGHT / max(end, 1)
                total += weight * expected_excess(gap, reach)
        return total


def shortfall(marks: Iterable[TargetMark]) -> float:
    """The shortfalls of some targets added up, each by its worst mark."""
    worst: dict[str, float] = defaultdict(float)
    for mark in marks:
        worst[mark.target] = max(worst[mark.target], mark.shortfall)
    return sum(worst.values())


def missed(marks: Iterable[TargetMark], *, surely: bool = False) -> list[str]:
    """The targets that have a mark outside its range."""
    return list(dict.fromkeys(m.target for m in marks if not m.met and (m.sure or not surely)))


def mark(targets: Sequence[Target], tables: Mapping[str, Sample]) -> list[TargetMark]:
    """The marks of those targets whose games are at hand.

    All the targets are met only if each is, so that claim needs no allowance for their number.
    One miss among many marks could be luck, so a miss is sure only by a wider interval.
    """
    usual = tables[USUAL_BOTS]
    asked = [
        (target, measure, sample)
        for target in targets
        if (sample := tables.get(target.guest(usual.study.bots) or USUAL_BOTS))
        for measure in _measures(target, sample)
    ]
    marks = []
    for target, measure, sample in asked:
        fair = target.about_wins / sample.players
        least, most = fair + target.low, fair + target.high
        found, low, high = _estimate(sample, measure, TAIL), least - _TOLERANCE, most + _TOLERANCE
        if met := low <= found.value <= high:
            sure = low <= found.low and found.high <= high
        else:
            wide = _estimate(sample, measure, tail_for(len(asked)))
            sure = wide.high < low or wide.low > high
        marks.append(TargetMark(target.name, measure, found, least, most, met, sure))
    return marks


def _measures(target: Target, sample: Sample) -> list[str]:
    if target.name == "seats":
        return [f"seat:{seat}" for seat in range(sample.players)]
    if target.name == ALL_MOVES:
        # The answers to a house rule's questions are not measured.
        moves = (f"move:{kind}" for kind in sample.study.kinds)
        return [move for move in moves if move in sample.columns or not sample.games]
    return [target.measure]


def _estimate(sample: Sample, measure: str, tail: float) -> Estimate:
    if measure == "arrivals":
        arrived, unfinished = sample.column("arriver_wins")[1], sample.column("unfinished")[0]
        return share(arrived * (1 - unfinished), tail)
    if measure == "rounds":
        return median(sample.column("rounds")[0], tail)
    return sample.estimate(measure, tail)
