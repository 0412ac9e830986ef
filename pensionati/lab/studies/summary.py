"""A study's main rates and averages, each with its interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

import pandas as pd

from pensionati.display import drawer
from pensionati.engine.checks import one_of
from pensionati.engine.rules.rules import Rules
from pensionati.lab.intervals import Estimate, ratio, share
from pensionati.lab.measures.columns import Columns, columns_of
from pensionati.lab.measures.measures import Observation, declaration, is_among
from pensionati.lab.measures.naming import (
    MeasureLike,
    Measures,
    find_measure,
    find_measures,
    key_for,
)
from pensionati.lab.measures.observing import wins
from pensionati.lab.measures.own import OwnMeasure
from pensionati.lab.people.figures import BESIDE_BOTS, PeopleFigures
from pensionati.lab.studies.describing import tell_rules
from pensionati.lab.studies.measuring import facts_of, recorded_columns, with_replayed
from pensionati.lab.studies.record import ENDINGS, FATES
from pensionati.words import InputError, Text, check_lang

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.lab.studies.study import Study

Topic = dict[str | int, Estimate]

_ALWAYS = ("with_robbery", "winner_half_way", "median_rounds")


@dataclass(frozen=True, repr=False, eq=False)
class Summary(Mapping[str, Topic]):
    """Estimates by topic or measure: ``summary["bot"]["planner"]``, ``summary["idle"]``."""

    rules: Rules
    bots: tuple[str, ...]
    seed: int
    games: int
    requested: int
    topics: dict[str, Topic]
    lengths: Counter[int]
    """How many games lasted each number of rounds."""
    figures: Columns
    """Each game's measures."""
    study: Study
    lang: str = "en"
    own: dict[str, str] = field(default_factory=dict)
    """The fingerprint of each measure of the designer's own."""
    people: PeopleFigures = field(default_factory=PeopleFigures)

    @property
    def by_people(self) -> Columns:
        """The measures of people's games of these rules, with as many players as the bots had."""
        return self.people.under(self.rules, len(self.bots))

    def estimate(self, measure: MeasureLike) -> Estimate:
        """Any measure, by its name or as a function. The games are replayed if it needs that."""
        if measure == "minutes":
            return self.people.pace.minutes(self.figures.estimate("rounds"), len(self.bots))
        key = key_for(measure, self.figures.columns)
        if type(measure) is str and isinstance(key, str) and key in self.figures.columns:
            return self.figures.estimate(key)
        found = find_measure(measure, self.study.rules, players=len(self.bots), bots=self.bots)
        if isinstance(found, OwnMeasure) and self.own.get(found) == found.fingerprint:
            return self.figures.estimate(found)
        return with_replayed(self.figures, self.study, [found]).estimate(found)

    @property
    def table(self) -> pd.DataFrame:
        """Every estimate as a row."""
        rows = [(t, what, *found) for t in self for what, found in self.topics[t].items()]
        return pd.DataFrame(rows, columns=["topic", "what", *Estimate._fields])

    def about(self, lang: str = "en") -> str:
        """The bots, the seed and the rules, in words."""
        bots = Text("lab.plot.bots", bots=self.bots, seed=self.seed)
        return Text.join([bots, tell_rules(self.rules)]).render(lang)

    def plot(self, *, lang: str | None = None) -> Figure:
        return cast("Figure", drawer("plot_summary")(self, lang=lang or self.lang))

    def __getitem__(self, topic: MeasureLike) -> Any:
        if isinstance(topic, str) and topic in self.topics and topic not in self.own:
            return self.topics[topic]
        name = key_for(topic, self.own)
        if callable(topic) or (isinstance(name, str) and (name in self.own or declaration(name))):
            return self.estimate(topic)
        known = [*self.topics, *self.figures.columns]
        return self[one_of(topic, known, Text("lab.a_topic"))]

    def __contains__(self, topic: object) -> bool:
        return topic in self.topics

    def __iter__(self) -> Iterator[str]:
        return iter(self.topics)

    def __len__(self) -> int:
        return len(self.topics)

    def __repr__(self) -> str:
        lines = [f"{self.games} games: {', '.join(self.bots)}; seed {self.seed}; {self.rules!r}"]
        for name, topic in self.topics.items():
            lines.append(f"{name}: {', '.join(f'{what} {it}' for what, it in topic.items())}")
        pace, own = self.people.pace, self.by_people
        length = pace.phrase(self.figures.estimate("rounds"), len(self.bots))
        lines.append(f"minutes: {length}. {pace.text()}")
        if figures := [f"{it} {own.estimate(it)}" for it in BESIDE_BOTS if it in own.known]:
            lines.append(f"people, {own.games} games: {', '.join(figures)}")
        return "\n".join(lines)

    def _repr_png_(self) -> bytes:
        return bytes(drawer("summary_png")(self))


def summarise(study: Study, lang: str = "en", measures: Measures = None) -> Summary:
    lang, players = check_lang(lang), len(study.bots)
    asked = find_measures(measures, study.rules, players=players, bots=study.bots)
    if not study.records:
        raise InputError(Text("lab.no_games"))
    figures = with_replayed(recorded_columns(study), study, asked)
    estimate, details = figures.estimate, _details(study, figures)
    named = [name for name in figures.columns if is_among(name, asked)]
    endings = Counter(record.ending for record in study.records)
    by_ending = {
        "arrival": estimate("arrivals"),
        "house_rule": share([record.ending == "house_rule" for record in study.records]),
        "out_of_rounds": estimate("unfinished"),
    }
    # With one bot in every seat, no measure is about it.
    bots = figures if len(set(study.bots)) > 1 else _lone_bot(study)
    topics: dict[str, Topic] = {
        "seat": {seat: estimate(f"seat:{seat}") for seat in range(players)},
        "bot": {bot: bots.estimate(f"bot:{bot}") for bot in study.bots},
        "length": {"rounds": estimate("rounds"), "decisions": details.estimate("decisions")},
        "ending": {it: by_ending[it] for it in ENDINGS if it != "house_rule" or endings[it]},
        "arriver": {"won": estimate("arriver_wins")},
        "muggings": {
            "attacks": details.estimate("attacks"),
            "parried": details.estimate("parried"),
            "robbed": estimate("muggings"),
        },
        "played": {action: estimate(f"tile:{action}") for action in study.actions},
        "pushed": {it: _pushed(study, figures, it) for it in study.actions},
        "moves": {kind: estimate(f"move:{kind}") for kind in study.kinds},
        "measures": {name: estimate(name) for name in (*_ALWAYS, *named)},
    }
    about = (study.played, study.bots, study.seed, len(study), study.requested)
    lengths = Counter(record.rounds for record in study.records)
    own = {str(it): it.fingerprint for it in asked if isinstance(it, OwnMeasure)}
    return Summary(*about, topics, lengths, figures, study, lang, own)


def _details(study: Study, figures: Columns) -> Columns:
    """Averages that only a summary shows."""
    games = [
        {
            "rounds": Observation(record.rounds),
            "decisions": Observation(sum(sum(seat.moves) for seat in record.seats)),
            "attacks": Observation(sum(seat.attacks for seat in record.seats)),
            "parried": Observation(sum(seat.parried for seat in record.seats)),
        }
        for record in study.records
    ]
    return Columns(columns_of(games), figures.games, figures.max_rounds)


def _lone_bot(study: Study) -> Columns:
    name = f"bot:{study.bots[0]}"
    games = [{name: wins(facts, facts.seats)} for facts in facts_of(study, dealt=False)]
    return Columns(columns_of(games), len(games))


def _pushed(study: Study, figures: Columns, action: str) -> Estimate:
    at = study.actions.index(action) * len(FATES) + FATES.index("pushed")
    return ratio([it.tiles[at] for it in study.records], figures.column(f"tile:{action}")[1])
