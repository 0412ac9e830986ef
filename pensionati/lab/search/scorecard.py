"""Do these rules meet my targets?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from pensionati.engine.chance import check_seed
from pensionati.engine.rules.rules import Rules
from pensionati.files.text.json_checks import array, table, wording
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Block, Cell, Grid, Heading, Line
from pensionati.lab.answers.plain_words import a_few, quoted, who_played
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.naming import key_for
from pensionati.lab.measures.sample import Sample, SampleOrder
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
from pensionati.lab.search import telling
from pensionati.lab.search.marks import TargetMark, mark, missed, tones
from pensionati.lab.search.target_games import USUAL_BOTS, TargetGames, orders_for
from pensionati.lab.search.targets import Target, Targets, read_targets, saved_targets
from pensionati.lab.studies.describing import semicolons, tell_rules
from pensionati.words import InputError, Text, as_text, in_every_language, quote, say

GAMES = 300
MOST_CASES = 6


def check_targets(
    rules: Rules | Mapping[str, Rules] | Mapping[int, Rules] | None = None,
    *,
    targets: Targets = None,
    bots: Bots = None,
    players: PlayerCounts = None,
    games: int = GAMES,
    second_opinion: bool = False,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Scorecard:
    """Say which targets some rules meet.

    Args:
        rules: The rules to play, or a dict of rules to see side by side. Its keys are names, or
            else the numbers of players that play each.
        targets: The least and the most for each figure, as in ``{"rounds": (6, 14)}``, or a
            function that gives those for a number of players. A key may be a function of a
            finished game. By default, the kit's own.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many players, or a list of such numbers to see side by side, for which the
            bots are repeated in turn. By default 4, or as many as ``bots`` lists.
        games: How many games for each column, and as many again for each target that names a bot
            or forbids a move.
        second_opinion: Whether trained bots then play the same games. Each column costs a training.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> card = check_targets(Rules(max_rounds=1), bots="random", players=2, games=5, jobs=1)
    >>> card.missed()[:2]
    ['arrivals', 'rounds']
    """
    asked = ask_targets(rules, targets, bots, players, games, seed)
    return asked.answer(jobs, progress, lang, second_opinion)


def ask_targets(
    rules: Rules | Mapping[str, Rules] | Mapping[int, Rules] | None,
    targets: Targets = None,
    bots: Bots = None,
    players: PlayerCounts = None,
    games: int = GAMES,
    seed: int | None = 0,
) -> TargetGames[Scorecard]:
    games, seed = check_games(games), check_seed(seed)
    cases = list(_cases(rules, bots, players))
    if not 0 < len(cases) <= MOST_CASES:
        raise InputError(Text("mend.bad.cases", n=len(cases), most=MOST_CASES))
    plans = [make_plan(its, seated, seed) for _, its, seated in cases]
    every = [plan.rules for plan in plans]
    aims = {len(plan.bots): read_targets(targets, every, plan.names) for plan in plans}
    orders: dict[Key, SampleOrder] = {}
    for at, plan in enumerate(plans):
        orders |= orders_for(at, plan, aims[len(plan.bots)], games)
    names = [in_every_language(name) for name, _, _ in cases]
    return TargetGames(Scorecard, orders, plain_targets(aims) | {"cases": names})


def plain_targets(aims: Mapping[int, Sequence[Target]]) -> dict[str, object]:
    """For a setup, from the targets for each number of players."""
    plain = {str(players): [aim.plain() for aim in its] for players, its in aims.items()}
    return {"targets_by_players": plain}


def _cases(rules: Any, bots: Bots, players: PlayerCounts) -> Iterator[tuple[Text, Rules, Bots]]:
    if not isinstance(rules, Mapping):
        # Programs rely on a single number here standing for a list of one, whatever bots lists.
        counts = players if players is None or isinstance(players, Iterable) else [players]
        for seated in line_ups(bots, counts, [usual_players(rules)]):
            yield telling.players(len(seated)), rules, seated
        return
    by_players = bool(rules) and all(type(key) is int for key in rules)
    if isinstance(players, Iterable) or (by_players and players is not None):
        raise InputError(Text("mend.bad.both"))
    if by_players:
        for seated in line_ups(bots, list(rules)):
            yield telling.players(len(seated)), rules[len(seated)], seated
        return
    seated = seat_bots(bots, players, *rules.values())
    for name, its in rules.items():
        if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
            raise InputError(Text("mend.bad.name", value=quote(name), most=LONGEST_NAME))
        yield as_text(name), its, seated


class CardColumn(NamedTuple):
    """One case, as one kind of bot played it."""

    case: int
    name: Text
    marks: list[TargetMark]


class Scorecard(Answer):
    """``card["rounds"]`` is one figure of the first case, and ``card["rounds", 1]`` of the next."""

    kind: ClassVar[str] = "targets"
    _notes = "mend.notes"

    @property
    def targets(self) -> tuple[Target, ...]:
        """Those of the first case."""
        return self._targets(self.cases[0])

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
        """The names of the targets whose figures fell outside their range, with either kind of bot.

        Args:
            case: Which column, counting from 0.

        >>> aim = {"rounds": (6, 14)}
        >>> check_targets(Rules(max_rounds=1), targets=aim, bots="random", games=2, jobs=1).missed()
        ['rounds']
        """
        return missed(self._all_marks([look_up(dict(enumerate(self.cases)), case)]))

    def __getitem__(self, key: Any) -> Estimate:
        known = {(it.measure, at): it.estimate for at, of in enumerate(self.marks) for it in of}
        for at, marks in enumerate(self.marks):
            known |= {(it.target, at): it.estimate for it in marks if it.target == "rounds"}
        name, at = key if isinstance(key, tuple) and len(key) == 2 else (key, 0)
        found: Estimate = look_up(known, (key_for(name, {name for name, _ in known}), at))
        return found

    def usual(self, case: int) -> Sample:
        return self.samples[case, USUAL_BOTS]

    def name_of(self, case: int) -> Text:
        return as_text(wording(self.setup["cases"][case], "cases"))

    def _targets(self, case: int) -> tuple[Target, ...]:
        if "targets_by_players" not in self.setup:
            return saved_targets(array(self.setup["targets"], "targets", 1), median=True)
        plain = table(self.setup["targets_by_players"], "targets_by_players", (), None)
        its = array(plain[str(self.usual(case).players)], "targets_by_players", 1)
        return saved_targets(its, median=False)

    @cached_property
    def _marked(self) -> dict[int, list[TargetMark]]:
        return {}

    def _marks(self, case: int) -> list[TargetMark]:
        if case not in self._marked:
            samples = {guest: sample for (at, guest), sample in self.samples.items() if at == case}
            self._marked[case] = mark(self._targets(case), samples)
        return self._marked[case]

    def _columns(self, cases: Iterable[int]) -> list[CardColumn]:
        columns = []
        for case in cases:
            columns.append(CardColumn(case, name := self.name_of(case), self._marks(case)))
            if self.second:
                name = Text("mend.with_trained", name=name)
                columns.append(CardColumn(case, name, self.second._marks(case)))
        return columns

    def _all_marks(self, cases: Iterable[int]) -> list[TargetMark]:
        cards: list[Scorecard] = [self, self.second] if self.second else [self]
        return [it for case in cases for card in cards for it in card._marks(case)]

    def _shown(self) -> list[int]:
        """The cases that the plot has room for."""
        return self.cases

    def advice(self) -> Iterable[Point]:
        if len(self.cases) == 1:
            yield from self._advise(self.cases, Text("mend.advice.these"))
            return
        found = {case: self._by_tone([case]) for case in self.cases}
        for tone in ("problem", "undecided"):
            if each := [
                Text("mend.advice.where", name=self.name_of(case), what=a_few(its[tone], 2))
                for case, its in found.items()
                if its[tone]
            ]:
                said = Text(f"mend.advice.each_{tone}", each=semicolons(each), bots=self._bots)
                yield Point(said, tone)
        if not any(its["problem"] or its["undecided"] for its in found.values()):
            yield Point(Text("mend.advice.each_fine", bots=self._bots), "fine")
        yield from self._next_step(self.cases)

    @property
    def _bots(self) -> Text:
        return who_played(self.usual(self.cases[0]), self.second)

    def _by_tone(self, cases: Sequence[int]) -> dict[str, list[Text]]:
        """The targets by name, judged by all of some cases and by both kinds of bot."""
        found = tones(self._all_marks(cases))
        targets = {it.name: it for case in cases for it in self._targets(case)}
        named: dict[str, list[Text]] = {"fine": [], "problem": [], "undecided": []}
        for name, target in targets.items():
            named[found.get(name, "undecided")].append(quoted(telling.label(target.measure)))
        return named

    def _advise(
        self, cases: Sequence[int], subject: Text, rules: Rules | None = None
    ) -> Iterator[Point]:
        """What one set of rules misses, and what is not known."""
        named = self._by_tone(cases)
        misses, doubts = named["problem"], named["undecided"]
        tone = "problem" if misses else "undecided" if doubts else "fine"
        counts = {"n": len(misses), "of": sum(map(len, named.values()))}
        values = {"subject": subject, "bots": self._bots, "what": a_few(misses), **counts}
        yield Point(Text(f"mend.advice.{tone}", **values), tone, rules=rules)
        if doubts:
            yield Point(Text("mend.advice.open", what=a_few(doubts)), "undecided")
        yield from self._next_step(cases)

    def _next_step(self, cases: Sequence[int]) -> Iterator[Point]:
        found = set(tones(self._all_marks(cases)).values())
        if disputed := self._disputed(cases):
            yield Point(Text("mend.advice.disagree", what=a_few(disputed)), "undecided")
        elif "problem" in found:
            yield Point(Text(f"mend.advice.{self.kind}_missed"), "remedy")
        elif "undecided" in found:
            games = 4 * max(self.usual(case).study.requested for case in cases)
            yield Point(Text(f"mend.advice.{self.kind}_more", games=games), "remedy")
        else:
            yield Point(
                Text("mend.advice.people" if self.second else "mend.advice.second"), "remedy"
            )

    def _disputed(self, cases: Sequence[int]) -> list[Text]:
        """The targets that one kind of bot surely meets and the other surely misses."""
        disputed = []
        for case in cases if self.second else ():
            first, second = (tones(it.marks) for it in self._columns([case]))
            for target in self._targets(case):
                if {first.get(target.name), second.get(target.name)} == {"fine", "problem"}:
                    disputed.append(quoted(telling.label(target.measure)))
        return disputed

    def points(self) -> Iterator[Point]:
        rules = {case: self.usual(case).played for case in self.cases}
        if alike := len({its.fingerprint for its in rules.values()}) == 1:
            yield Point(tell_rules(rules[self.cases[0]]))
        for case, name, marks in self._columns(self.cases):
            preface = [] if alike else [tell_rules(rules.pop(case))] if case in rules else []
            yield telling.judgement(name, marks, preface)

    def grid(self, lang: str) -> Grid:
        columns = self._columns(self._shown())
        rows: dict[str, dict[str, list[Cell | str | None]]] = {}
        for at, column in enumerate(columns):
            for it in column.marks:
                row = rows.setdefault(it.target, {}).setdefault(it.measure, [None] * len(columns))
                row[at] = telling.cell(it, lang)
        return Grid(
            self.title(lang),
            [column.name.render(lang) for column in columns],
            [(telling.label(m).render(lang), row) for of in rows.values() for m, row in of.items()],
            say("mend.note", lang),
        )

    def rows(self) -> Iterator[dict[str, object]]:
        for _, name, marks in self._columns(self.cases):
            for it in marks:
                about = it._asdict()
                found = about.pop("estimate")._asdict()
                yield {"case": name.render(self.lang)} | about | found

    def _appendix(self, lang: str) -> Iterator[Block]:
        yield Heading(say("mend.report.targets", lang))
        by_players = {self.usual(case).players: self._targets(case) for case in self.cases}
        for target in dict.fromkeys(it for its in by_players.values() for it in its):
            said = telling.target(target)
            if len(counts := [n for n, its in by_players.items() if target in its]) < len(
                by_players
            ):
                said = Text("mend.target_for", target=said, counts=counts)
            yield Line(said.render(lang))
        yield from super()._appendix(lang)
