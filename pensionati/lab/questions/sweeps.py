"""What should I try? One or two settings over a range of values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product
from math import comb
from typing import TYPE_CHECKING, Any, cast

from pensionati.bots import Bot
from pensionati.display import drawer
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Cell, Grid
from pensionati.lab.answers.sentences import semicolons, worded
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.differences import estimate, tail_for
from pensionati.lab.measures.findings import Difference, phrase
from pensionati.lab.measures.limits import Range, healthy
from pensionati.lab.measures.measures import wording
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.settings import (
    check_values,
    full_name,
    move_of,
    setting_name,
    value_name,
    with_setting,
)
from pensionati.lab.running.experiment import (
    Experiment,
    check_rules,
    check_run,
    listed,
    why_no_deal,
)
from pensionati.lab.running.plan import make_plan
from pensionati.words import InputError, Text, as_text, check_lang, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GAMES = 100
MOST_SETTINGS = 100
MEASURES = ("rounds", "arriver_wins", "unfinished", "idle", "muggings", "seat:0")


def sweep(
    rules: Rules | None = None,
    *,
    bots: Iterable[str | Bot] = ("planner",) * 4,
    games: int = GAMES,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
    **settings: Iterable[Any],
) -> Sweep:
    """Play ``games`` games at each value of a setting, or each pair of values of two.

    A setting is an option, as in ``hand_size=[3, 4, 5]``; a parameter of a house rule in force, as
    in ``per_step=[0, 10]``; or how many tiles have an action, as in ``mug_tiles=[0, 6, 12]``, or
    a vehicle, as in ``taxi_vehicles=[6, 12, 18]``.
    """
    return ask_sweep(rules, settings, bots, games, seed).answer(jobs, progress, lang)


def ask_sweep(
    rules: Rules | None,
    settings: Mapping[str, object],
    bots: Iterable[str | Bot] = ("planner",) * 4,
    games: int = GAMES,
    seed: int | None = 0,
) -> Experiment[Sweep]:
    rules, bots = check_rules(rules), listed(bots)
    games, seed = check_run(games, seed)
    named = {full_name(rules, name): values for name, values in settings.items()}
    if len(named) not in (1, 2) or len(named) != len(settings):
        raise InputError(Text("verdict.error.settings", n=len(settings)))
    axes = {name: check_values(name, values) for name, values in named.items()}
    keys = list(product(*axes.values()))
    if len(keys) > MOST_SETTINGS:
        raise InputError(Text("verdict.error.grid", n=len(keys), limit=MOST_SETTINGS))
    # The rules as given need not be ones that can be dealt, so the bots are checked without them.
    line_up = make_plan(None, bots, seed).bots
    # Every sweep measures the kind of move that it is about, and a mixed table's wins.
    moves = [f"move:{move_of(name)}" for name in axes]
    orders, refused = {}, []
    for key in keys:
        varied = rules
        for name, value in zip(axes, key, strict=True):
            varied = with_setting(varied, name, value)
        if why := why_no_deal(varied, len(line_up)):
            refused.append([list(key), why])
        else:
            orders[key] = SampleOrder(
                make_plan(varied, line_up, seed), games, [*MEASURES, "bot", *moves]
            )
    if not orders:
        raise InputError(Text("verdict.error.no_deal", why=as_text(refused[0][1])))  # type: ignore[arg-type]
    return Experiment(
        Sweep, orders, {"axes": [list(axis) for axis in axes.items()], "refused": refused}
    )


class Sweep(Answer):
    """``swept[4]``, or ``swept[4, 50]`` for two settings, has an Estimate for each measure."""

    kind = "sweep"

    @property
    def axes(self) -> dict[str, list[Any]]:
        return dict(self.setup["axes"])

    @property
    def refused(self) -> dict[Key, Text]:
        """The settings that cannot be dealt, and why."""
        return {tuple(key): as_text(why) for key, why in self.setup["refused"]}

    @cached_property
    def measures(self) -> list[str]:
        taken = (name for sample in self.samples.values() for name in sample.columns)
        return list(dict.fromkeys([*MEASURES, *taken]))

    @property
    def questions(self) -> int:
        return len(self.samples) * len(self.measures)

    @cached_property
    def estimates(self) -> dict[Key, dict[str, Estimate]]:
        return {
            key: {measure: estimate(sample, measure, self.tail) for measure in self.measures}
            for key, sample in self.samples.items()
        }

    def __getitem__(self, key: object) -> dict[str, Estimate]:
        return look_up(self.estimates, key if isinstance(key, tuple) else (key,))

    def limits(self, measure: str) -> Range | None:
        return healthy(measure, next(iter(self.samples.values())).players)

    def name_of(self, key: Key) -> Text:
        parts = [
            Text("lab.plot.option", label=setting_name(name), value=value_name(name, value))
            for name, value in zip(self.axes, key, strict=True)
        ]
        return Text("verdict.sweep.setting", parts=parts)

    def points(self) -> Iterator[Point]:
        for key, why in self.refused.items():
            yield Point(Text("verdict.no_deal", what=self.name_of(key), why=why))
        # The extremes are picked after the event, so every pair counts as a question asked.
        tail = tail_for(comb(len(self.samples), 2) * len(self.measures))
        open_ = []
        for measure in self.measures:
            known = {key: it[measure] for key, it in self.estimates.items() if it[measure].games}
            ranked = sorted(known, key=lambda key: known[key].value)
            ends = [self.samples[key] for key in ranked[:1] + ranked[1:][-1:]]
            if len(ends) < 2 or Difference.of(ends[0], ends[1], measure, tail).verdict != "changed":
                open_.append(wording("label", measure))
                continue
            least, most = ranked[0], ranked[-1]
            figures = {"low": worded(known[least].phrase), "high": worded(known[most].phrase)}
            places = {"least": self.name_of(least), "most": self.name_of(most)}
            what = wording("label", measure)
            yield Point(Text("verdict.sweep.moves", what=what, **figures, **places), "changed")
        if open_:
            yield Point(Text("verdict.sweep.open", what=semicolons(open_)), "undecided")

    def title(self, lang: str) -> str:
        return say("verdict.sweep.title", lang, names=[setting_name(name) for name in self.axes])

    def plot(self, *, lang: str | None = None) -> Figure:
        return cast("Figure", drawer("plot_sweep")(self, check_lang(lang or self.lang)))

    def grid(self, lang: str) -> Grid:
        def cells(key: Key) -> list[Cell | str | None]:
            if key not in self.estimates:
                return [say("verdict.sweep.no_deal", lang)] * len(self.measures)
            return [Cell(found, phrase(found, lang)) for found in self.estimates[key].values()]

        return Grid(
            self.title(lang),
            [wording("label", measure).render(lang) for measure in self.measures],
            [(self.name_of(key).render(lang), cells(key)) for key in product(*self.axes.values())],
            "",
        )

    def rows(self) -> Iterator[dict[str, object]]:
        for key in product(*self.axes.values()):
            setting: dict[str, object] = dict(zip(self.axes, key, strict=True))
            if key not in self.estimates:
                yield setting | {"dealt": False}
            for measure, found in self.estimates.get(key, {}).items():
                yield setting | {"dealt": True, "measure": measure, **found._asdict()}
