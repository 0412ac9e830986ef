"""What should I try? One or two settings over a range of values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product
from math import comb
from typing import TYPE_CHECKING, Any, ClassVar, cast

from pensionati.display import drawer
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Cell, Grid
from pensionati.lab.intervals import Estimate, tail_for
from pensionati.lab.measures.findings import Difference, phrase
from pensionati.lab.measures.limits import Range, healthy
from pensionati.lab.measures.measures import wording
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions import settings as varying
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import (
    Bots,
    check_games,
    check_rules,
    make_plan,
    seat_bots,
    why_no_deal,
)
from pensionati.lab.studies.describing import semicolons, worded
from pensionati.words import InputError, Text, as_text, check_lang, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GAMES = 100
MOST_SETTINGS = 100
MEASURES = ("rounds", "arriver_wins", "unfinished", "idle", "muggings", "seat:0")


def sweep(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: int | None = None,
    games: int = GAMES,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
    **settings: Iterable[Any],
) -> Sweep:
    """Play some games at each value of a setting, or at each pair of values of two.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        games: How many games at each value.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".
        **settings: One or two, each with its values. A setting is an option (``hand_size=[3, 4]``),
            a parameter of a house rule in force (``per_step=[0, 10]``), or how many tiles have an
            action (``mug_tiles=[0, 6]``) or a vehicle (``taxi_vehicles=[6, 12]``).

    >>> swept = sweep(Rules(), bots="random", players=2, games=2, jobs=1, max_rounds=[1, 2])
    >>> swept[2]["rounds"].value
    2.0
    """
    if isinstance(given := cast(object, players), Iterable):  # A house rule's own parameter.
        settings, players = {"players": given, **settings}, None
    experiment = ask_sweep(rules, settings, seat_bots(bots, players, rules), games, seed)
    return experiment.answer(jobs, progress, lang)


def ask_sweep(
    rules: Rules | None,
    settings: Mapping[str, object],
    bots: Bots = None,
    games: int = GAMES,
    seed: int | None = 0,
) -> Experiment[Sweep]:
    rules, games = check_rules(rules), check_games(games)
    named = {varying.full_name(rules, name): values for name, values in settings.items()}
    if len(named) not in (1, 2) or len(named) != len(settings):
        raise InputError(Text("verdict.error.settings", n=len(settings)))
    axes = {name: varying.check_values(name, values) for name, values in named.items()}
    keys = list(product(*axes.values()))
    if len(keys) > MOST_SETTINGS:
        raise InputError(Text("verdict.error.grid", n=len(keys), limit=MOST_SETTINGS))
    # The rules as given need not be ones that can be dealt, so the bots are checked without them.
    plan = make_plan(None, seat_bots(bots, None, rules), seed)
    # Every sweep measures the kind of move that it is about, and a mixed table's wins.
    moves = [f"move:{varying.move_of(name)}" for name in axes]
    orders, refused = {}, []
    for key in keys:
        varied = rules
        for name, value in zip(axes, key, strict=True):
            varied = varying.with_setting(varied, name, value)
        if why := why_no_deal(varied, len(plan.bots)):
            refused.append([list(key), why])
        else:
            orders[key] = SampleOrder(plan.under(varied), games, [*MEASURES, "bot", *moves])
    if not orders:
        raise InputError(Text("verdict.error.no_deal", why=as_text(refused[0][1])))  # type: ignore[arg-type]
    setup = {"axes": [list(axis) for axis in axes.items()], "refused": refused}
    return Experiment(Sweep, orders, setup)


class Sweep(Answer):
    """``swept[4]``, or ``swept[4, 50]`` for two settings, has an Estimate for each measure."""

    kind: ClassVar[str] = "sweep"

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
            key: {measure: sample.estimate(measure, self.tail) for measure in self.measures}
            for key, sample in self.samples.items()
        }

    def __getitem__(self, key: object) -> dict[str, Estimate]:
        return look_up(self.estimates, key if isinstance(key, tuple) else (key,))

    def limits(self, measure: str) -> Range | None:
        return healthy(measure, next(iter(self.samples.values())).players)

    def name_of(self, key: Key) -> Text:
        return Text("lab.side.parts", parts=list(map(varying.tell_setting, self.axes, key)))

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
        return say(
            "verdict.sweep.title", lang, names=[varying.setting_name(name) for name in self.axes]
        )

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
