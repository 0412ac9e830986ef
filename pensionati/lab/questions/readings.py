"""Which open readings of the rulebook matter? Each is tried alone against the rules as given."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from pensionati.engine.rules.options import Option
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.lab.answers.answer import Key, Point, look_up
from pensionati.lab.answers.document import Block, Heading, Line
from pensionati.lab.answers.plain_words import MOST_NAMED, a_few, about, named, quoted
from pensionati.lab.measures.findings import Difference
from pensionati.lab.questions.against_baseline import AgainstBaseline
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import Bots, make_plan, seat_bots
from pensionati.lab.studies.describing import semicolons, tell_option, tell_rules, worded
from pensionati.words import Text, say

GAMES = 120

_NUMBERS = {"ride_factor": 2, "min_hand": 3, "arrival_bonus": 50, "max_rounds": 120}
"""One other plausible answer, where an option is a number."""


def rank_readings(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: int | None = None,
    games: int = GAMES,
    second_opinion: bool = False,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Readings:
    """Rank the points that the rulebook leaves open by their effect, as questions for the author.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        games: How many games for each other reading. The rules as given play three times as many.
        second_opinion: Whether trained bots answer too. Only what both show is then claimed.
            They are asked about the three readings that matter most.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> readings = rank_readings(Rules(max_rounds=1), bots="random", players=2, games=1, jobs=1)
    >>> readings.ranking["tie"]
    'undecided'
    """
    return ask_readings(rules, seat_bots(bots, players, rules), games, seed).answer(
        jobs, progress, lang, second_opinion
    )


def ask_readings(
    rules: Rules | None, bots: Bots = None, games: int = GAMES, seed: int | None = 0
) -> Experiment[Readings]:
    given = make_plan(rules, bots, seed)
    variants: dict[Key, Rules] = {
        (name, value): given.rules.replace(**{name: value})
        for name, option in OPTIONS.items()
        for value in _other_answers(option, getattr(given.rules, name))
    }
    return Readings.ask(given, variants, games)


def _other_answers(option: Option, now: object) -> list[object]:
    if option.source == "stated":
        return []
    if isinstance(option.values, range):
        return [_NUMBERS[option.name] if now == option.default else option.default]
    return [value for value in option.values if value != now]


class Readings(AgainstBaseline):
    """``readings["tie", "shared"]`` has that answer's Difference for each measure."""

    kind: ClassVar[str] = "readings"
    measures = ("unfinished", "rounds", "arriver_wins", "muggings", "idle", "move:taxi")
    key_names = ("option", "value")

    def importance(self, found: dict[str, Difference]) -> tuple[float, ...]:
        return max(difference.size for difference in found.values())

    def variant_name(self, key: Key) -> Text:
        return tell_option(*key)

    @cached_property
    def ranking(self) -> dict[str, str]:
        """Each option, the one with the largest effect first, and whether it ``matters``.

        The others are ``slight`` if that is shown for every answer and measure, or ``undecided``.
        """
        verdicts: dict[str, set[str]] = {}
        for (option, _), found in self.differences.items():
            verdicts.setdefault(option, set()).update(it.verdict for it in found.values())
        return {
            option: "matters" if "changed" in all else "slight" if all == {"same"} else "undecided"
            for option, all in verdicts.items()
        }

    def __getitem__(self, key: tuple[str, object]) -> dict[str, Difference]:
        return look_up(self.differences, key)

    def _options(self, verdict: str) -> list[str]:
        return [option for option, found in self.ranking.items() if found == verdict]

    def _strongest(self, option: str) -> Key:
        return next(key for key in self.differences if key[0] == option)

    def worth_a_second_opinion(self) -> list[Key]:
        return [self._strongest(option) for option in self._options("matters")[:MOST_NAMED]]

    def advice(self) -> Iterator[Point]:
        shown = {
            key: max(changed, key=lambda difference: difference.size)
            for key in map(self._strongest, self._options("matters"))
            if (
                changed := [
                    it
                    for m, it in self.differences[key].items()
                    if self._by_both(key, m) == "changed"
                ]
            )
        }
        left = len(self.ranking) - len(shown) - (0 if self.second else len(self._options("slight")))
        if shown:
            what = a_few([quoted(worded(OPTIONS[option].label)) for option, _ in shown])
            yield Point(Text("advice.readings.matter", bots=self.bots, what=what), "changed")
            key, most = next(iter(shown.items()))
            figures = {"a": about(most.before), "b": about(most.after)}
            names = {"answer": quoted(self.variant_name(key)), "what": named([most.measure])}
            said = Text("advice.readings.first", **names, **figures)
            yield Point(said, "remedy", rules=self.samples[key].rules)
        else:
            which, tone = ("none_yet", "undecided") if left else ("none", "same")
            yield Point(Text(f"advice.readings.{which}", bots=self.bots), tone)
        if left:
            yield Point(Text("advice.readings.open", n=left, of=len(self.ranking)), "undecided")

    def points(self) -> Iterator[Point]:
        matter = self._options("matters")
        count = Text("verdict.readings.count", n=len(matter), of=len(self.ranking))
        yield Point(Text.join([tell_rules(self.baseline.played), count]))
        for rank, option in enumerate(matter, 1):
            key = self._strongest(option)
            most = max(self.differences[key].values(), key=lambda difference: difference.size)
            question = Text(f"verdict.readings.ask.{option}")
            values = {"answer": self.variant_name(key), "effect": most.text()}
            said = Text("verdict.readings.line", rank=rank, question=question, **values)
            yield Point(said, "changed", rules=self.samples[key].rules)
        yield from self.second_points()
        for verdict, tone in (("undecided", "undecided"), ("slight", "same")):
            if names := [worded(OPTIONS[option].label) for option in self._options(verdict)]:
                yield Point(Text(f"verdict.readings.{verdict}", what=semicolons(names)), tone)

    def details(self, lang: str) -> Iterator[Block]:
        yield Heading(say("verdict.readings.all", lang))
        tones = {"matters": "changed", "slight": "same", "undecided": "undecided"}
        for rank, (option, verdict) in enumerate(self.ranking.items(), 1):
            question = say(f"verdict.readings.ask.{option}", lang)
            yield Line(f"{rank}. {question} {OPTIONS[option].why(lang)}", tones[verdict])
