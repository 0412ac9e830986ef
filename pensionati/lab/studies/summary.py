"""A study's main rates and averages, each with its interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import pandas as pd

from pensionati.display import drawer
from pensionati.engine.checks import one_of
from pensionati.engine.rules.rules import Rules
from pensionati.lab.intervals import Estimate, mean, ratio, share
from pensionati.lab.studies.describing import tell_rules
from pensionati.lab.studies.record import ENDINGS
from pensionati.lab.studies.tables import games_table, seats_table, tiles_table
from pensionati.words import InputError, Text, check_lang

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.lab.studies.study import Study

Topic = dict[str | int, Estimate]


@dataclass(frozen=True, repr=False, eq=False)
class Summary(Mapping[str, Topic]):
    """Estimates by topic, as in ``summary["bot"]["planner"]``."""

    rules: Rules
    bots: tuple[str, ...]
    seed: int
    games: int
    requested: int
    topics: dict[str, Topic]
    lengths: Counter[int]
    """How many games lasted each number of rounds."""
    lang: str = "en"

    @property
    def table(self) -> pd.DataFrame:
        """Every estimate as a row."""
        rows = [(t, what, *found) for t in self for what, found in self[t].items()]
        return pd.DataFrame(rows, columns=["topic", "what", *Estimate._fields])

    def about(self, lang: str = "en") -> str:
        """The bots, the seed and the rules, in words."""
        bots = Text("lab.plot.bots", bots=self.bots, seed=self.seed)
        return Text.join([bots, tell_rules(self.rules)]).render(lang)

    def plot(self, *, lang: str | None = None) -> Figure:
        return cast("Figure", drawer("plot_summary")(self, lang=lang or self.lang))

    def __getitem__(self, topic: str) -> Topic:
        return self.topics[one_of(topic, list(self.topics), Text("lab.a_topic"))]

    def __contains__(self, topic: object) -> bool:
        return topic in self.topics

    def __iter__(self) -> Iterator[str]:
        return iter(self.topics)

    def __len__(self) -> int:
        return len(self.topics)

    def __repr__(self) -> str:
        lines = [f"{self.games} games: {', '.join(self.bots)}; seed {self.seed}; {self.rules!r}"]
        for name, topic in self.items():
            lines.append(f"{name}: {', '.join(f'{what} {it}' for what, it in topic.items())}")
        return "\n".join(lines)

    def _repr_png_(self) -> bytes:
        return bytes(drawer("summary_png")(self))


def summarise(study: Study, lang: str = "en") -> Summary:
    if not study.records:
        raise InputError(Text("lab.no_games"))
    # Made afresh, as a user may have filtered or sorted the study's own in place.
    games, seats = games_table(study.records), seats_table(study.records, study.kinds)
    tiles = dict(iter(tiles_table(study.records, study.actions).groupby("action", sort=False)))

    def wins(column: str, value: object, sitting: int = 1) -> Estimate:
        """The chance of one such seat. Several in a game are one trial, since only one can win."""
        found = share(seats[seats[column] == value].groupby("game")["share"].sum())
        return Estimate(
            found.value / sitting, found.low / sitting, found.high / sitting, len(games)
        )

    def tile_use(fate: str) -> Topic:
        return {str(action): ratio(rows[fate], rows["held"]) for action, rows in tiles.items()}

    endings = [e for e in ENDINGS if e != "house_rule" or (games["ending"] == e).any()]
    topics: dict[str, Topic] = {
        "seat": {seat: wins("seat", seat) for seat in range(len(study.bots))},
        "bot": {bot: wins("bot", bot, sitting) for bot, sitting in Counter(study.bots).items()},
        "length": {column: mean(games[column]) for column in ("rounds", "decisions")},
        "ending": {ending: share(games["ending"] == ending) for ending in endings},
        "arriver": {"won": share(games["arriver_won"].dropna().astype(bool))},
        "muggings": {column: mean(games[column]) for column in ("attacks", "parried", "robbed")},
        "played": tile_use("played"),
        "pushed": tile_use("pushed"),
        "moves": {
            kind: share(seats.groupby("game")[f"did_{kind}"].sum() > 0) for kind in study.kinds
        },
    }
    about = (study.played, study.bots, study.seed, len(games), study.requested)
    return Summary(*about, topics, Counter(games["rounds"].tolist()), check_lang(lang))
