"""What a search found."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

import pandas as pd

from pensionati.display import drawer
from pensionati.engine.rules.rules import Rules
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.text.json_checks import array, bad, integer, string, table, wording
from pensionati.lab.answers.answer import Point
from pensionati.lab.answers.document import Block, Code, Grid, Heading, Line, Plot, Rows
from pensionati.lab.running.plan import MAX_GAMES
from pensionati.lab.search import telling
from pensionati.lab.search.algorithm import CHANGE_COST
from pensionati.lab.search.marks import missed, shortfall
from pensionati.lab.search.scorecard import MOST_CASES, Scorecard
from pensionati.lab.studies.describing import semicolons, tell_rules
from pensionati.words import Text, as_text, check_lang, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BEFORE = 0


class Trial(NamedTuple):
    """One variant, as it did on the search's own seeds."""

    changes: list[Text]
    games: int
    shortfall: float
    missed: list[str]
    fate: str
    """``kept``, ``played``, ``dropped`` before all its games were played, or ``refused``."""
    rank: int | None
    why: Text | None = None

    def text(self) -> Text:
        return semicolons(self.changes) if self.changes else Text("mend.search.no_change")


class Shortlist(Scorecard):
    """``found.best`` lists the best variants as Rules. Case 0 is the rules before any change."""

    kind: ClassVar[str] = "search"

    @cached_property
    def cases(self) -> list[int]:
        """Each variant has one for each number of players. They are ranked by fresh games alone."""
        return [case for variant in self._ranking for case in self._cases_of(variant)]

    @cached_property
    def _ranking(self) -> list[int]:
        def rank_key(variant: int) -> tuple[float, float]:
            cases, changes = self._cases_of(variant), len(self.setup["best"][variant - 1])
            if not all(self.usual(case).games for case in cases):
                return math.inf, variant
            marks = self._all_marks(cases)
            return len(missed(marks, surely=True)), shortfall(marks) + CHANGE_COST * changes

        variants = range(1, len(array(self.setup["best"], "best")) + 1)
        expected = {case for variant in (_BEFORE, *variants) for case in self._cases_of(variant)}
        if {case for case, _ in self.samples} != expected:
            raise bad("best", self.setup["best"])
        return [_BEFORE, *sorted(variants, key=rank_key)]

    @property
    def _counts(self) -> int:
        """How many numbers of players the search was for."""
        return len(self.setup.get("targets_by_players", ())) or 1

    def _cases_of(self, variant: int) -> range:
        return range(variant * self._counts, (variant + 1) * self._counts)

    @property
    def best(self) -> list[Rules]:
        return [self.usual(self._cases_of(variant)[0]).rules for variant in self._ranking[1:]]

    @cached_property
    def tried(self) -> list[Trial]:
        return [self._trial(entry) for entry in array(self.setup["trials"], "trials")]

    @property
    def trials(self) -> pd.DataFrame:
        """A row for each variant that was tried, in order."""
        columns = ["variant", "changes", "games", "shortfall", "missed", "fate"]
        rows = [(it.text().render(self.lang), len(it.changes), *it[1:5]) for it in self.tried]
        return pd.DataFrame(rows, columns=columns)

    def plot_trials(self, *, lang: str | None = None) -> Figure:
        """How far from the targets each variant fell, as a matplotlib figure.

        Args:
            lang: "en" or "it". By default, the language that the question was asked in.

        >>> from pensionati import search_rules
        >>> small = {"bots": "random", "players": 2, "games": 1, "check_games": 1, "jobs": 1}
        >>> found = search_rules(Rules(max_rounds=1), may_change=["tie"], **small)
        >>> found.plot_trials().savefig("trials.png")
        """
        return cast("Figure", drawer("plot_trials")(self.tried, check_lang(lang or self.lang)))

    def name_of(self, case: int) -> Text:
        name = self._variant_name(case // self._counts)
        if self._counts == 1:
            return name
        return Text(
            "mend.search.with", name=name, players=telling.players(self.usual(case).players)
        )

    def _variant_name(self, variant: int) -> Text:
        if variant == _BEFORE:
            return Text("mend.search.before")
        return Text("mend.search.variant", n=self._ranking.index(variant))

    def advice(self) -> Iterable[Point]:
        if not self.best:
            yield Point(Text("mend.advice.nothing_played"), "undecided")
            return
        first = self._ranking[1]
        subject = Text("mend.advice.unchanged")
        if self._kept(first).changes:
            subject = Text("mend.advice.best", changes=self._kept(first).text())
        yield from self._advise(self._cases_of(first), subject, self.best[0])

    def points(self) -> Iterator[Point]:
        games, before = sum(it.games for it in self.tried), self.usual(_BEFORE)
        said = [Text("mend.search.tried", n=len(self.tried), games=games, seed=before.study.seed)]
        if refused := sum(it.fate == "refused" for it in self.tried):
            said.append(Text("mend.search.refused", n=refused))
        if self.best and (fresh := self.usual(self._counts)).games:
            said.append(Text("mend.search.checked", seed=fresh.study.seed))
        yield Point(Text.join(said))
        for variant in self._ranking:
            preface = [self._changes(variant) if variant else tell_rules(before.played)]
            for at, (_, name, marks) in enumerate(self._columns(self._cases_of(variant))):
                yield telling.judgement(name, marks, () if at else preface)

    def _shown(self) -> list[int]:
        """The best variant, and as many of the rules before and the other variants as fit."""
        room = max(1, MOST_CASES // len(self._columns(self._cases_of(_BEFORE))))
        shown = self._ranking[:room] if room > 1 else self._ranking[:2][-1:]
        return [case for variant in shown for case in self._cases_of(variant)]

    def grid(self, lang: str) -> Grid:
        """The plot may be seen without the sentences, so its note says what each variant is."""
        grid = super().grid(lang)
        key = [
            say("mend.case", lang, name=self._variant_name(it), said=[self._changes(it)])
            for it in dict.fromkeys(case // self._counts for case in self._shown())
            if it != _BEFORE
        ]
        return grid._replace(note=" ".join([*key, grid.note]))

    def _kept(self, variant: int) -> Trial:
        return next(it for it in self.tried if it.rank == self._ranking.index(variant))

    def _changes(self, variant: int) -> Text:
        return Text("mend.search.changes", what=self._kept(variant).text())

    def details(self, lang: str) -> Iterator[Block]:
        for variant, rules in zip(self._ranking[1:], self.best, strict=True):
            yield Heading(self._variant_name(variant).render(lang))
            yield Code(rules_as_python(rules))
        yield Heading(say("mend.report.may_change", lang))
        for offered in self._offered.values():
            yield Line(semicolons(offered).render(lang))
        yield Heading(say("mend.report.trials", lang))
        yield Plot(self.plot_trials(lang=lang), say("mend.report.trials", lang))
        method = "search" if "targets_by_players" in self.setup else "first_search"
        yield Line(say(f"mend.report.{method}", lang, cost=round(100 * CHANGE_COST)))
        header = [
            say(f"mend.column.{it}", lang) for it in ("changes", "games", "shortfall", "fate")
        ]
        yield Rows(header, [_row(it, lang) for it in self.tried])

    @cached_property
    def _offered(self) -> dict[str, list[Text]]:
        return {
            name: [as_text(wording(words, name)) for words in array(changes, name, 1)]
            for name, changes in table(self.setup["may_change"], "may_change", (), None).items()
        }

    def _trial(self, entry: object) -> Trial:
        facts = table(entry, "trials", ["changes"], None)
        chosen = table(facts["changes"], "changes", (), self._offered)
        offered = self._offered
        changes = [offered[k][integer(at, k, range(len(offered[k])))] for k, at in chosen.items()]
        if "refused" in facts:
            why = as_text(wording(facts["refused"], "refused"))
            return Trial(changes, 0, math.nan, [], "refused", None, why)
        best, found = self.setup["best"], facts["shortfall"]
        if not isinstance(found, int | float) or not 0 <= found < math.inf:
            raise bad("shortfall", found)
        rank = self._ranking.index(best.index(chosen) + 1) if chosen in best else None
        return Trial(
            changes,
            integer(facts["games"], "games", range(MAX_GAMES + 1)),
            found,
            [string(name, "missed") for name in array(facts["missed"], "missed")],
            "kept" if rank else "played" if facts["whole"] else "dropped",
            rank,
        )


def _row(trial: Trial, lang: str) -> list[str]:
    far = "" if trial.fate == "refused" else f"{100 * trial.shortfall:.0f}"
    fate = trial.why or Text(f"mend.fate.{trial.fate}")
    return [trial.text().render(lang), str(trial.games), far, fate.render(lang)]
