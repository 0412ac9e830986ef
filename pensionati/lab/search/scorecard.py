"""Do these rules meet my targets?"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar

from pensionati.engine.chance import check_seed
from pensionati.engine.rules.rules import Rules
from pensionati.files.text.json_checks import array, wording
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Block, Cell, Grid, Heading, Line
from pensionati.lab.intervals import Estimate, local_digits
from pensionati.lab.measures import measures
from pensionati.lab.measures.findings import phrase, tell_range
from pensionati.lab.measures.limits import Range
from pensionati.lab.measures.measures import measured_kinds
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import (
    LONGEST_NAME,
    Bots,
    PlayerCounts,
    check_games,
    line_ups,
    make_plan,
    seat_bots,
    usual_players,
)
from pensionati.lab.search.targets import (
    USUAL_BOTS,
    Ranges,
    Target,
    TargetMark,
    mark,
    missed,
    orders_for,
    read_targets,
)
from pensionati.lab.studies.describing import semicolons, tell_rules, worded
from pensionati.words import InputError, Text, as_text, in_every_language, quote, say

GAMES = 300
MOST_CASES = 6
_ROUNDING = 0.005


def check_targets(
    rules: Rules | Mapping[str, Rules] | None = None,
    *,
    targets: Ranges | None = None,
    bots: Bots = None,
    players: PlayerCounts = None,
    games: int = GAMES,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Scorecard:
    """Say which targets some rules meet.

    Args:
        rules: The rules to play, or a dict of named rules to see side by side.
        targets: The least and the most for each figure, as in ``{"rounds": (6, 14)}``. By
            default, those that the balanced preset meets.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many players, or a list of such numbers to see side by side, for which the
            bots are repeated in turn. By default 4, or as many as ``bots`` lists.
        games: How many games for each column, and as many again for each bot that a target names.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> card = check_targets(Rules(max_rounds=1), bots="random", players=2, games=5, jobs=1)
    >>> card.missed()[:2]
    ['arrivals', 'rounds']
    """
    return ask_targets(rules, targets, bots, players, games, seed).answer(jobs, progress, lang)


def ask_targets(
    rules: Rules | Mapping[str, Rules] | None,
    targets: Ranges | None = None,
    bots: Bots = None,
    players: PlayerCounts = None,
    games: int = GAMES,
    seed: int | None = 0,
) -> Experiment[Scorecard]:
    games, seed = check_games(games), check_seed(seed)
    cases = list(_cases(rules, bots, players))
    if not 0 < len(cases) <= MOST_CASES:
        raise InputError(Text("mend.bad.cases", n=len(cases), most=MOST_CASES))
    plans = [make_plan(its, seated, seed) for _, its, seated in cases]
    kinds = [kind for plan in plans for kind in measured_kinds(plan.rules)]
    aims = read_targets(targets, kinds, min((plan.names for plan in plans), key=len))
    orders: dict[Key, SampleOrder] = {}
    for at, plan in enumerate(plans):
        orders |= orders_for(at, plan, aims, games)
    names = [in_every_language(name) for name, _, _ in cases]
    return Experiment(Scorecard, orders, {"targets": [aim.plain() for aim in aims], "cases": names})


def _cases(rules: Any, bots: Bots, players: PlayerCounts) -> Iterator[tuple[Text, Rules, Bots]]:
    if not isinstance(rules, Mapping):
        # Programs rely on a single number here standing for a list of one, whatever bots lists.
        counts = players if players is None or isinstance(players, Iterable) else [players]
        for seated in line_ups(bots, counts, [usual_players(rules)]):
            yield Text("verdict.health.players", n=len(seated)), rules, seated
        return
    if isinstance(players, Iterable):
        raise InputError(Text("mend.bad.both"))
    seated = seat_bots(bots, players, *rules.values())
    for name, its in rules.items():
        if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
            raise InputError(Text("mend.bad.name", value=quote(name), most=LONGEST_NAME))
        yield as_text(name), its, seated


class Scorecard(Answer):
    """``card["rounds"]`` is one figure of the first case, and ``card["rounds", 1]`` of the next."""

    kind: ClassVar[str] = "targets"
    _notes = "mend.notes"

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        ranges = dict(array(self.setup["targets"], "targets", 1))
        return read_targets(ranges, [str(name).removeprefix("move:") for name in ranges], ())

    @cached_property
    def cases(self) -> list[int]:
        """The numbers under which the cases' games are kept, in the order of the columns."""
        return list(range(len(array(self.setup["cases"], "cases", 1))))

    @cached_property
    def marks(self) -> list[list[TargetMark]]:
        """For each case, every figure beside its target."""
        return [self._marks(case) for case in self.cases]

    @property
    def questions(self) -> int:
        return max(map(len, self.marks))

    def missed(self, case: int = 0) -> list[str]:
        """The names of the targets whose figures fell outside their range.

        Args:
            case: Which column, counting from 0.

        >>> aim = {"rounds": (6, 14)}
        >>> check_targets(Rules(max_rounds=1), targets=aim, bots="random", games=2, jobs=1).missed()
        ['rounds']
        """
        return missed(look_up(dict(enumerate(self.marks)), case))

    def __getitem__(self, key: str | tuple[str, int]) -> Estimate:
        known = {(it.measure, at): it.estimate for at, of in enumerate(self.marks) for it in of}
        found: Estimate = look_up(known, (key, 0) if isinstance(key, str) else key)
        return found

    def usual(self, case: int) -> Sample:
        return self.samples[case, USUAL_BOTS]

    def name_of(self, case: int) -> Text:
        return as_text(wording(self.setup["cases"][case], "cases"))

    def _marks(self, case: int) -> list[TargetMark]:
        tables = {guest: sample for (at, guest), sample in self.samples.items() if at == case}
        return mark(self.targets, tables)

    def points(self) -> Iterator[Point]:
        rules = [self.usual(case).played for case in self.cases]
        if alike := len({its.fingerprint for its in rules}) == 1:
            yield Point(tell_rules(rules[0]))
        for case, marks, its in zip(self.cases, self.marks, rules, strict=True):
            yield judgement(self.name_of(case), marks, [] if alike else [tell_rules(its)])

    def grid(self, lang: str) -> Grid:
        rows: dict[tuple[int, str], list[Cell | str | None]] = {}
        order = [target.name for target in self.targets]
        for column, marks in enumerate(self.marks):
            for it in marks:
                key = order.index(it.target), it.measure
                rows.setdefault(key, [None] * len(self.marks))[column] = _cell(it, lang)
        return Grid(
            self.title(lang),
            [self.name_of(case).render(lang) for case in self.cases],
            [(_label(key[1]).render(lang), rows[key]) for key in sorted(rows, key=lambda k: k[0])],
            say("mend.note", lang),
        )

    def rows(self) -> Iterator[dict[str, object]]:
        for case, marks in zip(self.cases, self.marks, strict=True):
            for it in marks:
                about = it._asdict()
                found = about.pop("estimate")._asdict()
                yield {"case": self.name_of(case).render(self.lang)} | about | found

    def _appendix(self, lang: str) -> Iterator[Block]:
        yield Heading(say("mend.report.targets", lang))
        yield from (Line(_tell_target(target).render(lang)) for target in self.targets)
        yield from super()._appendix(lang)


def judgement(name: Text, marks: Sequence[TargetMark], preface: Sequence[Text] = ()) -> Point:
    """How one case did: what it missed, and what more games could overturn."""
    if not any(it.estimate.games for it in marks):
        return Point(Text("mend.case", name=name, said=[*preface, Text("mend.unplayed")]))
    count, misses = len({it.target for it in marks}), len(missed(marks))
    said = [*preface, Text("mend.met", n=count - misses, of=count)]
    for key, sure in (("missed", True), ("near", False)):
        if such := [_tell_mark(it) for it in marks if not it.met and it.sure == sure]:
            said.append(Text(f"mend.{key}", what=semicolons(such)))
    narrow = [
        _label("seats" if it.target == "seats" else it.measure) for it in marks if not it.sure
    ]
    if narrow and not misses:
        said.append(Text("mend.narrow", what=semicolons(narrow)))
    tone = "problem" if missed(marks, surely=True) else "undecided" if misses else "fine"
    return Point(Text("mend.case", name=name, said=said), tone)


def _label(measure: str) -> Text:
    family, _, about = measure.partition(":")
    if family in ("arrivals", "rounds", "seats", "moves", "move"):
        return Text(f"mend.label.{family}", about=about)
    return measures.wording("label", measure)


def _tell_mark(it: TargetMark) -> Text:
    figure, aim = (
        worded(partial(_phrase, it)),
        tell_range(_ends(it.least, it.most), it.estimate.unit),
    )
    return Text("mend.mark", what=_label(it.measure), figure=figure, range=aim)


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


def _tell_target(target: Target) -> Text:
    unit = "count" if target.name in ("rounds", "muggings") else "share"
    aim = tell_range(_ends(target.low, target.high), unit)
    key = "mend.target_wins" if target.about_wins else "mend.target"
    return Text(key, what=_label(target.measure), range=aim)


def _cell(it: TargetMark, lang: str) -> Cell | str:
    if not it.estimate.games:
        return say("lab.plot.no_cases", lang)
    tone = "undecided" if not it.sure else "fine" if it.met else "problem"
    return Cell(it.estimate, _phrase(it, lang), tone, _ends(it.least, it.most))
