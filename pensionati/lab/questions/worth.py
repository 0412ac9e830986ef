"""What is each kind of move worth? One player is forbidden it (Jaffe and others, 2012)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Key, Point, look_up
from pensionati.lab.answers.plain_words import a_few, quoted
from pensionati.lab.measures.findings import Difference
from pensionati.lab.measures.measures import chosen_kinds
from pensionati.lab.questions.against_baseline import AgainstBaseline
from pensionati.lab.restricted_play import RESTRICTED, forbidding
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import Bots, make_plan, seat_bots
from pensionati.lab.studies.describing import tell_rules, worded
from pensionati.words import Text

GAMES = 200

_WINS, _MONEY = f"colour:{RESTRICTED}", f"money:{RESTRICTED}"


def move_worth(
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
) -> Worth:
    """Forbid each kind of move in turn to one player, and measure the wins and money they lose.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        games: How many games without each move. The rules as given play three times as many.
        second_opinion: Whether trained bots answer too. Only what both show is then claimed.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> worth = move_worth(Rules(max_rounds=1), bots="random", players=2, games=2, jobs=1)
    >>> sorted(worth["taxi"])
    ['money', 'wins']
    """
    return ask_worth(rules, seat_bots(bots, players, rules), games, seed).answer(
        jobs, progress, lang, second_opinion
    )


def ask_worth(
    rules: Rules | None, bots: Bots = None, games: int = GAMES, seed: int | None = 0
) -> Experiment[Worth]:
    free = make_plan(rules, bots, seed)
    variants: dict[Key, Rules] = {
        (kind,): forbidding(free.rules, kind) for kind in chosen_kinds(free.rules)
    }
    return Worth.ask(free, variants, games)


class Worth(AgainstBaseline):
    """``worth["taxi"]`` has the Difference in that player's ``wins`` and ``money`` without it."""

    kind: ClassVar[str] = "worth"
    measures = (_WINS, _MONEY)
    key_names = ("forbidden",)

    def importance(self, found: dict[str, Difference]) -> tuple[float, ...]:
        return tuple(-it.change.value if it.change.games else 0 for it in found.values())

    def variant_name(self, key: Key) -> Text:
        return Text("verdict.worth.without", kind=key[0])

    def measure_name(self, measure: str) -> Text:
        return Text("verdict.worth.wins" if measure == _WINS else "verdict.worth.money")

    def __getitem__(self, kind: str) -> dict[str, Difference]:
        found = look_up({key[0]: found for key, found in self.differences.items()}, kind)
        return {"wins": found[_WINS], "money": found[_MONEY]}

    def worth_a_second_opinion(self) -> list[Key]:
        return [key for key, it in self.differences.items() if it[_WINS].verdict != "undecided"]

    def advice(self) -> Iterator[Point]:
        moves: dict[str, list[Text]] = {"needed": [], "useless": [], "open": []}
        for key, found in self.differences.items():
            verdict, loses = self._by_both(key, _WINS), found[_WINS].change.value < 0
            needed = verdict == "changed" and loses
            group = "open" if verdict == "undecided" else "needed" if needed else "useless"
            moves[group].append(quoted(Text("advice.worth.kind", kind=key[0])))
        if not (moves["needed"] or moves["useless"]):
            yield Point(Text("advice.worth.nothing", bots=self.bots), "undecided")
            return
        for group, tone in (("needed", "changed"), ("useless", "problem"), ("open", "undecided")):
            if moves[group]:
                said = Text(f"advice.worth.{group}", bots=self.bots, moves=a_few(moves[group], 4))
                yield Point(said, tone)

    def points(self) -> Iterator[Point]:
        free = next(iter(self.differences.values()))[_WINS].before
        opening = Text("verdict.worth.opening", who=RESTRICTED, figure=worded(free.phrase))
        yield Point(Text.join([tell_rules(self.baseline.played), opening]))
        for key, found in self.differences.items():
            wins, money = found[_WINS], found[_MONEY]
            amounts = {"wins": worded(wins.amount), "money": worded(money.amount)}
            said = [Text("verdict.worth.line", what=self.variant_name(key), **amounts)]
            if wins.verdict == "changed":
                said.append(Text(f"verdict.worth.{'needed' if wins.change.value < 0 else 'trap'}"))
            elif wins.verdict == "same":
                said.append(Text("verdict.worth.slight"))
            elif wins.games_needed:
                said.append(Text("verdict.worth.open", n=wins.games_needed))
            yield Point(Text.join(said), wins.verdict)
        yield from self.second_points()
