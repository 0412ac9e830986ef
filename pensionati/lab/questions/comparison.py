"""Did my change help? Sets of rules on the same seeds and seats, until the question is settled."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, islice
from typing import Any, TypeAlias

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Key
from pensionati.lab.belief.second_opinion import all_with_trained
from pensionati.lab.measures.naming import MeasureLike, find_measure
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.comparisons.one import MEASURES, MOST_VARIANTS, Comparison
from pensionati.lab.questions.comparisons.several import BASELINE, Comparisons
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import (
    LONGEST_NAME,
    MAX_GAMES,
    Bots,
    StudyPlan,
    check_games,
    check_rules,
    make_plan,
    seat_bots,
)
from pensionati.lab.sequential import looks
from pensionati.lab.studies.describing import tell_difference
from pensionati.lab.training.by_name import NAMED_BOTS
from pensionati.words import InputError, Text, quote

__all__ = ["BUDGET", "MEASURES", "Comparison", "Comparisons", "ask_comparison", "compare"]

log = logging.getLogger("pensionati")

GAMES = 160
BUDGET = 1000
"""The most games that each side plays for one question."""

Variants: TypeAlias = Iterable[Rules] | Mapping[str, Rules]
Others: TypeAlias = Iterable[Iterable[str | Bot]] | None

_MIXED = ("planner", "racer", "camper", "random")
_MOST_OTHERS = 6


def compare(
    a: Rules,
    b: Rules | Variants,
    *,
    ask: MeasureLike | None = None,
    second_opinion: bool = False,
    bots: Bots = None,
    players: int | None = None,
    games: int | None = None,
    others: Others = None,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Comparison | Comparisons:
    """Say what changes from one set of rules to another, and what cannot be told apart.

    Games that were played before are not played again.

    Args:
        a: The rules before the change.
        b: The rules after it. Or several variants, in a list or in a dict by name.
        ask: The one measure to settle: its name, such as ``"rounds"``, or a function of a finished
            game. Play stops as soon as it is settled, and the other measures are side effects.
        second_opinion: Whether trained bots answer too. The first time, each set of rules takes
            them a minute or two to learn.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        games: How many games each side plays, from the same deals: by default 160. With ``ask`` it
            is the most that each may play, by default 1000.
        others: More lists of bots, which each play half as many games, to see whether the changes
            hold with them too. By default all racers and a mixed table, or none with ``ask`` or
            several variants.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> a, b = Rules(max_rounds=2), Rules(max_rounds=1)
    >>> compare(a, b, ask="rounds", bots="random", players=2, jobs=1)["rounds"].verdict
    'changed'
    >>> both = compare(a, {"short": b, "again": a}, ask="rounds", bots="random", players=2, jobs=1)
    >>> both["short"]["rounds"].verdict, both["again"]["rounds"].verdict
    ('changed', 'same')
    """
    experiment = ask_comparison(a, b, bots, games, others, seed, ask=ask, players=players)
    if experiment.kind is Comparisons and experiment.total:
        twins = experiment.result(lang).twins()
        if twins:  # Before any game, so that a slip can be mended without waiting.
            log.warning("%s", twins.render(lang))
    found: Comparison | Comparisons = experiment.answer(jobs, progress, lang, second_opinion)
    return found


def ask_comparison(
    a: Rules,
    b: Rules | Variants,
    bots: Bots = None,
    games: int | None = None,
    others: Others = None,
    seed: int | None = 0,
    *,
    ask: MeasureLike | None = None,
    players: int | None = None,
) -> Experiment[Any]:
    """As ``compare``, but with no game played yet."""
    a, several = check_rules(a), _named_variants(b)
    variants = [rules for _, rules in several] if several else [check_rules(b)]
    seated = seat_bots(bots, players, a, *variants)
    most = check_games((GAMES if ask is None else BUDGET) if games is None else games)
    main, measure = _asked_of(make_plan(a, seated, seed), ask, variants)
    line_ups = _other_bots(main, [] if others is None and (measure or several) else others)
    plans = [main, *(make_plan(a, line_up, main.seed) for line_up in line_ups)]
    same_as = _twins(a, variants)

    setup: dict[str, Any] = {"ask": str(measure), "budget": most} if measure else {}
    sides: dict[str | int, Rules] = {"b": variants[0]}
    if several:
        sides = {at: rules for at, rules in enumerate(variants) if same_as[at] is None}
        names = [name for name, _ in several]
        setup |= {"names": names, "same_as": same_as, "variants": max(1, len(sides))}
    elif same_as[0] is not None and (measure or games is None):
        setup["identical"] = True
    if not sides or setup.get("identical"):
        most = 0

    orders: dict[Key, SampleOrder] = {}
    measures = (*MEASURES, measure) if measure else MEASURES
    for table, plan in enumerate(plans):
        for side, rules in {"a": a, **sides}.items():
            other = next(iter(sides.values()), a) if side == "a" else a
            failed = "verdict.compare.failed." + ("a" if side == "a" else "b")
            where = Text(failed, rules=tell_difference(rules, other))
            examples = table == 0 and side != "a"
            orders[table, side] = SampleOrder(plan.under(rules), most, measures, examples, where)
    if (total := sum(it.games for it in _sized(orders, most).values())) > MAX_GAMES:
        raise InputError(Text("verdict.error.too_many", n=total, limit=MAX_GAMES))
    staged = _UntilSettled if measure and most else _Comparing
    first = _sized(orders, looks(most)[0] if measure and most else most)
    baselines = {(0, side): a for side in sides if most}
    return staged(Comparisons if several else Comparison, first, setup, baselines=baselines)


class _Comparing(Experiment[Any]):
    def ask_second_opinion(self, wanted: object = True) -> None:
        """It is not needed where no game is, nor where the first is the trained bots' already."""
        needless = not self.total or set(self.orders[0, "a"].plan.names) == {"trained"}
        super().ask_second_opinion(False if needless and wanted is True else wanted)

    def second_experiment(self) -> Experiment[Any]:
        """They start from as many games as the first bots played, to bear out the side effects."""
        orders = all_with_trained({key: it for key, it in self.orders.items() if key[0] == 0})
        return type(self)(self.kind, orders, self._first_setup)


class _UntilSettled(_Comparing):
    """The verdict is looked at after fixed numbers of games, so no clock or worker has a say."""

    passes = (1.0,)

    def next_orders(self, answer: Comparison | Comparisons) -> Mapping[Key, SampleOrder]:
        ask, budget = self.setup["ask"], self.setup["budget"]
        more: dict[Key, SampleOrder] = {}
        for side in (side for table, side in self.orders if table == 0 and side != "a"):
            found = answer.of_variant(side) if isinstance(answer, Comparisons) else answer
            games = found.games_a_side
            if games < budget and not found.first_opinion(ask).settled:
                grown = _sized(self.orders, next(n for n in looks(budget) if n > games))
                for key, order in grown.items():
                    longer = order.games > more.get(key, self.orders[key]).games
                    if key[1] in ("a", side) and longer:
                        more[key] = order
        return more


def _sized(orders: Mapping[Key, SampleOrder], games: int) -> dict[Key, SampleOrder]:
    """So many games for the main bots, and half as many for the others."""
    return {k: it._replace(games=(games + 1) // 2 if k[0] else games) for k, it in orders.items()}


def _asked_of(plan: StudyPlan, ask: object, variants: list[Rules]) -> tuple[StudyPlan, str | None]:
    """The measure. One about a bot's wins gives that bot a seat, if all the others are alike."""
    if ask is None:
        return plan, None
    names, players = (*plan.names, *NAMED_BOTS), len(plan.names)
    measure = find_measure(ask, plan.rules, *variants, players=players, bots=names)
    family, _, guest = measure.partition(":")
    if family != "bot" or (guest in plan.names and len(set(plan.names)) > 1):
        return plan, measure
    if guest in plan.names or len(set(plan.names)) > 1:
        raise InputError(Text("asked.error.bot", bot=guest, bots=plan.names))
    return make_plan(plan.rules, [guest, *plan.bots[1:]], plan.seed), measure


def _named_variants(given: object) -> list[tuple[str | None, Rules]] | None:
    """Several variants, each with its name if it has one. None for one set of rules."""
    if isinstance(given, str | Rules) or not isinstance(given, Iterable):
        return None
    pairs = given.items() if isinstance(given, Mapping) else ((None, it) for it in given)
    named = list(islice(pairs, MOST_VARIANTS + 1))
    if isinstance(given, set | frozenset) or not 1 <= len(named) <= MOST_VARIANTS:
        raise InputError(Text("asked.error.variants", limit=MOST_VARIANTS))
    for at, (name, rules) in enumerate(named):
        if not isinstance(rules, Rules):
            place = f"b[{at if name is None else quote(name)}]"
            why = Text("lab.not_rules", value=quote(rules))
            raise InputError(Text("file.at", place=place, problem=why))
        fits = isinstance(name, str) and 0 < len(name.strip()) <= 2 * LONGEST_NAME
        if isinstance(given, Mapping) and not fits:
            raise InputError(Text("asked.error.name", name=quote(name), limit=2 * LONGEST_NAME))
    return named


def _twins(baseline: Rules, variants: list[Rules]) -> list[int | None]:
    """For each variant, the baseline or the earlier variant that has the very same rules."""
    first = {baseline.fingerprint: BASELINE}
    places = [first.setdefault(rules.fingerprint, at) for at, rules in enumerate(variants)]
    return [None if place == at else place for at, place in enumerate(places)]


def _other_bots(main: StudyPlan, others: object) -> list[Iterable[str | Bot]]:
    if others is None:
        players = len(main.bots)
        usual = [["racer"] * players, list(islice(cycle(_MIXED), players))]
        return [line_up for line_up in usual if sorted(line_up) != sorted(main.names)]
    if isinstance(others, Iterable) and not isinstance(others, str):
        given = [
            list(bots) if isinstance(bots, Iterator) else bots
            for bots in islice(others, _MOST_OTHERS + 1)
        ]
        sizes = [len(bots) if isinstance(bots, list | tuple) else 0 for bots in given]
        if len(given) <= _MOST_OTHERS and set(sizes) <= {len(main.bots)}:
            return given
    values = {"value": quote(others), "limit": _MOST_OTHERS, "n": len(main.bots)}
    raise InputError(Text("verdict.error.others", **values))
