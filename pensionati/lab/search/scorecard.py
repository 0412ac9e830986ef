"""Do these rules meet my targets?"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import cycle, islice
from typing import Any

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.files.text.json_checks import array, wording
from pensionati.lab.answers.answer import Answer, Key, Point, look_up, provenance
from pensionati.lab.answers.document import Block, Cell, Document, Grid, Heading, Line
from pensionati.lab.answers.sentences import semicolons, told, worded
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures import measures
from pensionati.lab.measures.findings import phrase
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import check_players, check_rules, check_run, listed
from pensionati.lab.running.plan import LONGEST_NAME, make_plan
from pensionati.lab.search.marks import USUAL_BOTS, Mark, mark, missed
from pensionati.lab.search.target_games import TargetGames, orders_for
from pensionati.lab.search.targets import Target, Wishes, read_targets
from pensionati.words import LANGUAGES, InputError, Text, as_text, quote, say

GAMES = 300
MOST_CASES = 6
_ROUNDING = 0.005


def check_targets(
    rules: Rules | Mapping[str, Rules] | None = None,
    *,
    targets: Wishes | None = None,
    bots: Iterable[str | Bot] = ("planner",) * 4,
    players: Iterable[int] | None = None,
    games: int = GAMES,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Scorecard:
    """Say which targets some rules meet. Each is a range, as in ``{"rounds": (6, 14)}``.

    To see several side by side, give a dict of named rules, or a list as ``players``, for which
    the bots are repeated in turn.

    >>> card = check_targets(Rules(max_rounds=1), bots=["random"] * 2, games=5, jobs=1)
    >>> card.missed()[:2]
    ['arrivals', 'rounds']
    """
    return ask_targets(rules, targets, bots, players, games, seed).answer(jobs, progress, lang)


def ask_targets(
    rules: Rules | Mapping[str, Rules] | None,
    targets: Wishes | None = None,
    bots: Iterable[str | Bot] = ("planner",) * 4,
    players: Iterable[int] | None = None,
    games: int = GAMES,
    seed: int | None = 0,
) -> TargetGames[Scorecard]:
    games, seed = check_run(games, seed)
    line_up = make_plan(None, listed(bots), seed).bots
    cases = list(_cases(rules, players, len(line_up)))
    if not 0 < len(cases) <= MOST_CASES:
        raise InputError(Text("mend.bad.cases", n=len(cases), most=MOST_CASES))
    plans = [make_plan(its, islice(cycle(line_up), seats), seed) for _, its, seats in cases]
    kinds = [kind for plan in plans for kind in plan.rules.referee.kinds]
    aims = read_targets(targets, kinds, min((plan.names for plan in plans), key=len))
    orders: dict[Key, SampleOrder] = {}
    for at, plan in enumerate(plans):
        orders |= orders_for(at, plan, aims, games)
    names = [in_each_language(name) for name, _, _ in cases]
    return TargetGames(
        Scorecard, orders, {"targets": [aim.plain() for aim in aims], "cases": names}
    )


def _cases(rules: object, players: object, seats: int) -> Iterator[tuple[Text, Rules, int]]:
    if isinstance(rules, Mapping):
        if players is not None:
            raise InputError(Text("mend.bad.both"))
        for name, its in rules.items():
            if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
                raise InputError(Text("mend.bad.name", value=quote(name), most=LONGEST_NAME))
            yield as_text(name), check_rules(its), seats
        return
    many = isinstance(players, Iterable) and not isinstance(players, str)
    given: Any = players if many else [seats if players is None else players]
    for count in dict.fromkeys(map(check_players, islice(given, 100))):
        yield Text("mend.players", n=count), check_rules(rules), count


def in_each_language(text: Text) -> dict[str, str]:
    return {lang: text.render(lang) for lang in LANGUAGES}


class Scorecard(Answer):
    """``card["rounds"]`` is one figure of the first case, and ``card["rounds", 1]`` of the next."""

    kind = "targets"

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        wishes = dict(array(self.setup["targets"], "targets", 1))
        return read_targets(wishes, [str(name).removeprefix("move:") for name in wishes], ())

    @cached_property
    def cases(self) -> list[int]:
        """The numbers under which the cases' games are kept, in the order of the columns."""
        return list(range(len(array(self.setup["cases"], "cases", 1))))

    @cached_property
    def marks(self) -> list[list[Mark]]:
        """For each case, every figure beside its target."""
        return [self._marks(case) for case in self.cases]

    @property
    def questions(self) -> int:
        return max(map(len, self.marks))

    def missed(self, case: int = 0) -> list[str]:
        """The names of the targets whose figures fell outside their range."""
        return missed(look_up(dict(enumerate(self.marks)), case))

    def __getitem__(self, key: str | tuple[str, int]) -> Estimate:
        known = {(it.measure, at): it.estimate for at, of in enumerate(self.marks) for it in of}
        found: Estimate = look_up(known, (key, 0) if isinstance(key, str) else key)
        return found

    def usual(self, case: int) -> Sample:
        return self.samples[case, USUAL_BOTS]

    def name_of(self, case: int) -> Text:
        return as_text(wording(self.setup["cases"][case], "cases"))

    def _marks(self, case: int) -> list[Mark]:
        tables = {guest: sample for (at, guest), sample in self.samples.items() if at == case}
        return mark(self.targets, tables)

    def points(self) -> Iterator[Point]:
        rules = [self.usual(case).played for case in self.cases]
        if alike := len({its.fingerprint for its in rules}) == 1:
            yield Point(told(rules[0]))
        for case, marks, its in zip(self.cases, self.marks, rules, strict=True):
            yield judgement(self.name_of(case), marks, [] if alike else [told(its)])

    def title(self, lang: str) -> str:
        return say(f"mend.title.{self.kind}", lang)

    def footnote(self, lang: str) -> str:
        studies = [sample.study for sample in self.samples.values()]
        return say(
            "mend.footnote",
            lang,
            n=sum(sample.games for sample in self.samples.values()),
            bots=[*dict.fromkeys(bot for study in studies for bot in study.bots)],
            seeds=[*dict.fromkeys(study.seed for study in studies)],
        )

    def grid(self, lang: str) -> Grid:
        rows: dict[tuple[int, str], list[Cell | str | None]] = {}
        order = [target.name for target in self.targets]
        for column, marks in enumerate(self.marks):
            for it in marks:
                row = rows.setdefault(
                    (order.index(it.target), it.measure), [None] * len(self.marks)
                )
                row[column] = _cell(it, lang)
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

    def document(self, lang: str) -> Document:
        return super().document(lang)._replace(appendix=self._appendix(lang))

    def _appendix(self, lang: str) -> Iterator[Block]:
        yield Heading(say("mend.report.targets", lang))
        yield from (Line(_wish(target).render(lang)) for target in self.targets)
        yield Heading(say("verdict.report.figures", lang))
        yield self.grid(lang).as_rows()
        yield from self.details(lang)
        yield from provenance(list(self.samples.values()), lang)
        yield Heading(say("verdict.report.method", lang))
        yield Line(say("mend.report.method", lang))
        yield Line(say("verdict.report.bots", lang))


def judgement(name: Text, marks: Sequence[Mark], preface: Sequence[Text] = ()) -> Point:
    """How one case did: what it missed, and what more games could overturn."""
    if not any(it.estimate.games for it in marks):
        return Point(Text("mend.case", name=name, said=[*preface, Text("mend.unplayed")]))
    count, misses = len({it.target for it in marks}), len(missed(marks))
    said = [*preface, Text("mend.met", n=count - misses, of=count)]
    for key, sure in (("missed", True), ("near", False)):
        if such := [_told(it) for it in marks if not it.met and it.sure == sure]:
            said.append(Text(f"mend.{key}", what=semicolons(such)))
    thin = [_label("seats" if it.target == "seats" else it.measure) for it in marks if not it.sure]
    if thin and not misses:
        said.append(Text("mend.thin", what=semicolons(thin)))
    tone = "problem" if missed(marks, surely=True) else "undecided" if misses else "fine"
    return Point(Text("mend.case", name=name, said=said), tone)


def _label(measure: str) -> Text:
    family, _, about = measure.partition(":")
    if family in ("arrivals", "rounds", "seats", "moves", "move"):
        return Text(f"mend.label.{family}", about=about)
    return measures.wording("label", measure)


def _told(it: Mark) -> Text:
    figure, aim = worded(partial(_phrase, it)), _range(it.least, it.most, it.estimate)
    return Text("mend.mark", what=_label(it.measure), figure=figure, range=aim)


def _phrase(it: Mark, lang: str) -> str:
    """A figure that rounding would put on the edge of its target gets another digit."""
    found, words = it.estimate, phrase(it.estimate, lang)
    gap = min(abs(found.value - it.least), abs(found.value - it.most))
    if found.unit == "share" and gap < _ROUNDING and 0 < found.value < 1:
        finer = f"{found.value:.1%}".replace(".", say("lab.decimal_point", lang))
        return words.replace(found.figure(found.value, lang), finer, 1)
    return words


def _range(least: float, most: float, scale: Estimate) -> Text:
    key = "at_most" if math.isinf(least) else "at_least" if math.isinf(most) else "between"
    low, high = (_figure(end if math.isfinite(end) else 0, scale) for end in (least, most))
    return Text(f"mend.range.{key}", low=low, high=high)


def _figure(number: float, scale: Estimate) -> Text:
    digits = f"{100 * number:.3g}%" if scale.unit == "share" else f"{number:g}"
    digits = digits.replace("-", "−")
    return worded(lambda lang: digits.replace(".", say("lab.decimal_point", lang)))


def _wish(target: Target) -> Text:
    unit = "count" if target.name in ("rounds", "muggings") else "share"
    aim = _range(target.low, target.high, Estimate(0, 0, 0, 0, unit))
    key = "mend.wish_wins" if target.about_wins else "mend.wish"
    return Text(key, what=_label(target.measure), range=aim)


def _cell(it: Mark, lang: str) -> Cell | str:
    if not it.estimate.games:
        return say("lab.plot.no_cases", lang)
    tone = "undecided" if not it.sure else "fine" if it.met else "problem"
    low, high = (end if math.isfinite(end) else None for end in (it.least, it.most))
    return Cell(it.estimate, _phrase(it, lang), tone, (low, high))
