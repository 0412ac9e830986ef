"""The games that some targets need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pensionati.bots import Bot
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.exploits.exploit import FRESH
from pensionati.lab.exploits.search import ask_exploit
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.restricted_play import RESTRICTED, forbidding
from pensionati.lab.running.experiment import Experiment, Tick
from pensionati.lab.running.plan import StudyPlan, make_plan
from pensionati.lab.search.targets import EXPLOIT, WITHOUT, Target
from pensionati.lab.training.by_name import trained, trained_for

R = TypeVar("R", bound=Answer)

USUAL_BOTS = ""
"""Names the games of the bots as given. Those that a target adds go by ``Target.guest``."""

_ALWAYS = ("unfinished", "rounds", "arriver_wins", "seat", "bot", "muggings", "move")


def orders_for(
    case: int,
    plan: StudyPlan,
    targets: Sequence[Target],
    games: int,
    guest_games: int | None = None,
) -> dict[Key, SampleOrder]:
    """The usual bots' games, and those of each target that needs its own. By default as many."""
    measures = [*_ALWAYS, *(it.measure for it in targets if not it.guest(plan.names))]
    orders: dict[Key, SampleOrder] = {(case, USUAL_BOTS): SampleOrder(plan, games, measures)}
    games = games if guest_games is None else guest_games
    for target in targets if games else ():
        if kind := target.forbidden:
            restricted = plan.under(forbidding(plan.rules, kind))
            orders[case, target.measure] = SampleOrder(restricted, games, [f"colour:{RESTRICTED}"])
        elif guest := target.guest(plan.names):
            # An exploit's seat is the first, and a camper has it until the exploit is found.
            bots: list[str | Bot]
            bots = ["camper", *plan.bots[1:]] if guest == EXPLOIT else [*plan.bots[:-1], guest]
            orders[case, guest] = SampleOrder(
                make_plan(plan.rules, bots, plan.seed), games, ["bot"]
            )
    return orders


def with_bot_for_trained(order: SampleOrder, bot: Bot) -> SampleOrder:
    """The same games, with a particular bot wherever the name "trained" has a seat."""
    plan = order.plan
    bots = [bot if it is trained else it for it in plan.bots]
    return order._replace(plan=make_plan(plan.rules, bots, plan.seed))


class TargetGames(Experiment[R]):
    """Two kinds of sample get their bots only when play begins, since those take a training."""

    def __init__(
        self,
        kind: type[R],
        orders: Mapping[Key, SampleOrder],
        setup: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(kind, orders, setup)
        self._waiting = list(orders)
        self.exploit_games: int | None = None
        """The effort that ``find_exploit`` is given, if not the usual."""

    def play(self, jobs: int, tick: Tick = lambda: None) -> None:
        for key in self._waiting[:]:
            self._seat(key, jobs, tick)
            self._waiting.remove(key)
        super().play(jobs, tick)

    def second_experiment(self) -> Experiment[R]:
        plain = super().second_experiment()
        second = TargetGames(plain.kind, plain.orders, plain.setup)
        second.exploit_games = self.exploit_games
        return second

    def _seat(self, key: Key, jobs: int, tick: Tick) -> None:
        order, (case, guest) = self.orders[key], key
        usual = self.orders[case, USUAL_BOTS].plan
        if guest.startswith(f"{WITHOUT}:") and any(it is trained for it in order.plan.bots):
            # The bot that learned the rules themselves, so that a ban costs no further training.
            bot = trained_for(usual.rules, len(usual.bots), jobs, tick)
            self.orders[key] = with_bot_for_trained(order, bot or trained)
        elif guest == EXPLOIT:
            against, players = usual.bots[0], len(usual.bots)
            search = ask_exploit(usual.rules, against, players, self.exploit_games, usual.seed)
            search.play(jobs, tick)
            (fresh,) = (it for it in search.orders if it[0] == FRESH)
            self.orders[key], self.finished[key] = search.orders[fresh], search.finished[fresh]
            self._taken += min(search.taken, len(self.finished[key]))
            self._runs.pop(key, None)  # One taken over from a smaller question had another guest.
