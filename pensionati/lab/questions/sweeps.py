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
from pensionati.lab.answers.plain_words import (
    about,
    agreement,
    both_show,
    named,
    quoted,
    who_played,
)
from pensionati.lab.belief.second_opinion import all_with_trained
from pensionati.lab.intervals import Estimate, tail_for
from pensionati.lab.measures.findings import Difference, Finding, phrase
from pensionati.lab.measures.limits import Range
from pensionati.lab.measures.measures import is_among, wording
from pensionati.lab.measures.naming import Measures, find_measures, key_for
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions import settings as varying
from pensionati.lab.remedies.remedy import excess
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
"""Every sweep has these, even one that was saved before any game had ended."""

_FURTHER = ("winner_half_way", "with_robbery", "bot")
_MOST_TRAINED = 5


def sweep(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: int | None = None,
    games: int = GAMES,
    measures: Measures = None,
    second_opinion: bool = False,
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
        measures: Further measures to follow, by name or as your own functions of a finished game.
        second_opinion: Whether trained bots answer too. Only what both show is then claimed.
            They play five of the settings at most, since each takes a training.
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
    experiment = ask_sweep(rules, settings, seat_bots(bots, players, rules), games, seed, measures)
    return experiment.answer(jobs, progress, lang, second_opinion)


def ask_sweep(
    rules: Rules | None,
    settings: Mapping[str, object],
    bots: Bots = None,
    games: int = GAMES,
    seed: int | None = 0,
    measures: Measures = None,
) -> Experiment[Sweep]:
    rules, games = check_rules(rules), check_games(games)
    given = {varying.full_name(rules, name): values for name, values in settings.items()}
    if len(given) not in (1, 2) or len(given) != len(settings):
        raise InputError(Text("verdict.error.settings", n=len(settings)))
    axes = {name: varying.check_values(name, values) for name, values in given.items()}
    keys = list(product(*axes.values()))
    if len(keys) > MOST_SETTINGS:
        raise InputError(Text("verdict.error.grid", n=len(keys), limit=MOST_SETTINGS))
    # The rules as given need not be ones that can be dealt, so the bots are checked without them.
    plan = make_plan(None, seat_bots(bots, None, rules), seed)
    # Every sweep measures the kind of move that it is about, and a mixed table's wins.
    moves = [f"move:{varying.move_of(name)}" for name in axes]
    playable, refused = {}, []
    for key in keys:
        varied = rules
        for name, value in zip(axes, key, strict=True):
            varied = varying.with_setting(varied, name, value)
        if why := why_no_deal(varied, len(plan.bots)):
            refused.append([list(key), why])
        else:
            playable[key] = varied
    if not playable:
        raise InputError(Text("verdict.error.no_deal", why=as_text(refused[0][1])))  # type: ignore[arg-type]
    asked = find_measures(measures, *playable.values(), players=len(plan.bots), bots=plan.names)
    taken = [*asked, *MEASURES, *_FURTHER, *moves]
    orders = {key: SampleOrder(plan.under(it), games, taken) for key, it in playable.items()}
    setup = {"axes": [list(axis) for axis in axes.items()], "refused": refused}
    setup |= {"asked": [*map(str, asked)]} if asked else {}
    return _Sweeping(Sweep, orders, setup, baselines=_from_end_to_end(playable))


def _from_end_to_end(playable: Mapping[Key, Rules]) -> dict[Key, Rules]:
    """Each setting's last value beside its first, to see whether varying it does anything."""
    first, *others = playable
    ends = {}
    for key in others:
        if len(varied := [at for at, value in enumerate(key) if value != first[at]]) == 1:
            ends[varied[0]] = key
    return dict.fromkeys(ends.values(), playable[first])


class _Sweeping(Experiment["Sweep"]):
    def second_experiment(self) -> Experiment[Sweep]:
        keys = list(self.orders)
        chosen = [*dict.fromkeys([keys[0], keys[-1], *self.result().ranked()])][:_MOST_TRAINED]
        orders = {key: self.orders[key] for key in keys if key in chosen}
        return Experiment(Sweep, all_with_trained(orders), self._first_setup)


class _ByMeasure(dict[str, Estimate]):
    """A measure may also be given by an old name, or as the designer's function itself."""

    def __missing__(self, given: object) -> Estimate:
        if (name := key_for(given, self)) in self:
            return self[str(name)]
        raise KeyError(given)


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
        taken = [name for sample in self.samples.values() for name in sample.columns]
        asked = [name for name in taken if is_among(name, self.setup.get("asked", ()))]
        return list(dict.fromkeys([*asked, *MEASURES, *taken]))

    @property
    def questions(self) -> int:
        return len(self.samples) * len(self.measures)

    @cached_property
    def estimates(self) -> dict[Key, dict[str, Estimate]]:
        return {
            key: _ByMeasure({it: sample.estimate(it, self.tail) for it in self.measures})
            for key, sample in self.samples.items()
        }

    def __getitem__(self, key: object) -> dict[str, Estimate]:
        return look_up(self.estimates, key if isinstance(key, tuple) else (key,))

    def limits(self, measure: str) -> Range | None:
        return next(iter(self.samples.values())).healthy(measure)

    def name_of(self, key: Key) -> Text:
        return Text("lab.side.parts", parts=list(map(varying.tell_setting, self.axes, key)))

    def _between(self, measure: str, one: Key, other: Key) -> Difference:
        # The extremes are picked after the event, so every pair counts as a question asked.
        tail = tail_for(comb(len(self.samples), 2) * len(self.measures))
        return Difference.of(self.samples[one], self.samples[other], measure, tail)

    def _extremes(self, measure: str, keys: Iterable[Key]) -> tuple[Key, Key] | None:
        """The settings with the least and the most, if they are shown to differ."""
        values = {key: found.value for key in keys if (found := self[key][measure]).games}
        ranked = sorted(values, key=values.__getitem__)
        if len(ranked) > 1 and self._between(measure, ranked[0], ranked[-1]).verdict == "changed":
            return ranked[0], ranked[-1]
        return None

    @cached_property
    def _moving(self) -> dict[str, tuple[Key, Key]]:
        return {it: ends for it in self.measures if (ends := self._extremes(it, self.samples))}

    def _agreed(self) -> dict[str, tuple[Key, Key]]:
        """What moves with the setting, in the same way for both kinds of bot if both answered."""
        if not (second := self.second):
            return self._moving
        return {
            it: ends
            for it in self._moving
            if (ends := self._extremes(it, second.samples))
            and both_show(self._between(it, *ends), second._between(it, *ends)) == "changed"
        }

    def _findings(self, key: Key) -> dict[str, Finding]:
        return {
            measure: Finding(measure, found, limits, self.samples[key])
            for measure, found in self[key].items()
            if (limits := self.limits(measure))
        }

    def _verdicts(self, key: Key) -> dict[str, str]:
        second = self.second._findings(key) if self.second else {}
        return {name: agreement(it, second.get(name)) for name, it in self._findings(key).items()}

    def ranked(self) -> list[Key]:
        """The settings, the nearest to healthy first, by the measures that are shown to move."""
        answers: list[Sweep] = [self, self.second] if self.second else [self]
        moving = self._agreed()

        def distance(key: Key) -> tuple[int, float]:
            found = [
                it for of in answers for it in of._findings(key).values() if it.measure in moving
            ]
            return sum(bool(it.side) for it in found), sum(map(_how_far_out, found))

        return sorted(answers[-1].samples, key=distance)

    def advice(self) -> Iterator[Point]:
        bots, moving = who_played(next(iter(self.samples.values())), self.second), self._agreed()
        either = [*self._moving, *(self.second._moving if self.second else ())]
        disputed = [it for it in dict.fromkeys(either) if it not in moving]
        if not moving:
            key = "disputed_only" if disputed else "nothing"
            yield Point(Text(f"advice.sweep.{key}", bots=bots, what=named(disputed)), "undecided")
            return
        (first, ends), *others = moving.items()
        one, other = sorted(ends, key=list(self.samples).index)
        said = Text(
            "advice.sweep.moves_more" if others else "advice.sweep.moves",
            bots=bots,
            what=named([first]),
            others=named((measure for measure, _ in others), 2),
            **{"a": about(self[one][first]), "one": quoted(self.name_of(one))},
            **{"b": about(self[other][first]), "other": quoted(self.name_of(other))},
        )
        yield Point(said, "changed")
        best = self.ranked()[0]
        verdicts = self._verdicts(best)
        if any(
            self._verdicts(key)[it] != "fine"
            for key in self.ranked()
            for it in moving
            if it in verdicts
        ):
            problems = [measure for measure, verdict in verdicts.items() if verdict == "problem"]
            key = "advice.sweep.best_but" if problems else "advice.sweep.best"
            said = Text(key, setting=quoted(self.name_of(best)), what=named(problems, 2))
            yield Point(said, "remedy", rules=self.samples[best].rules)
        else:
            yield Point(Text("advice.sweep.taste"))
        unknown = [it for it, verdict in verdicts.items() if verdict in ("undecided", "disputed")]
        if disputed:
            yield Point(Text("advice.sweep.disputed", what=named(disputed)), "undecided")
        elif unknown:
            said = Text(
                "advice.sweep.open", setting=quoted(self.name_of(best)), what=named(unknown, 2)
            )
            yield Point(said, "undecided")

    def _tell_range(self, measure: str) -> Text:
        least, most = self._moving[measure]
        figures = {
            "low": worded(self[least][measure].phrase),
            "high": worded(self[most][measure].phrase),
        }
        places = {"least": self.name_of(least), "most": self.name_of(most)}
        return Text("verdict.sweep.moves", what=wording("label", measure), **figures, **places)

    def points(self) -> Iterator[Point]:
        for key, why in self.refused.items():
            yield Point(Text("verdict.no_deal", what=self.name_of(key), why=why))
        agreed = self._agreed()
        for measure in self._moving:
            said = [self._tell_range(measure)]
            if self.second:
                said.append(Text(f"advice.sweep.second.{'holds' if measure in agreed else 'not'}"))
            yield Point(Text.join(said), "changed" if measure in agreed else "undecided")
        if second := self.second:
            for measure in (it for it in second._moving if it not in agreed):
                said = [Text("advice.sweep.second.alone"), second._tell_range(measure)]
                yield Point(Text.join(said), "undecided")
        if self.second_awaited:
            yield Point(Text("advice.second_awaited"), "undecided")
        if open_ := [wording("label", it) for it in self.measures if it not in self._moving]:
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
                words = say("verdict.sweep.no_deal", lang) if key in self.refused else None
                return [words] * len(self.measures)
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
            if key in self.refused:
                yield setting | {"dealt": False}
            for measure, found in self.estimates.get(key, {}).items():
                yield setting | {"dealt": True, "measure": measure, **found._asdict()}


def _how_far_out(found: Finding) -> float:
    """Outside its range: a share in points, and a count as a part of its limit."""
    if not found.estimate.games:
        return 1.0
    scale = 1 if found.estimate.unit == "share" else max(1, *(it or 0 for it in found.limits))
    return excess(found.estimate.value, found.limits) / scale
