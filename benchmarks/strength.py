"""Today's planner beside an earlier one: its speed, its strength and its style.

    git worktree add ../released <the release's commit>
    uv run python benchmarks/strength.py ../released [--games 400] [--only speed]

Speed is the CPU time of playtests of four planners, in short bouts that take turns, so that a busy
machine slows both alike. Strength is one of today's planners among three earlier ones. Style
compares tables of four of each, on the same deals.
"""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from beside import Copy

from pensionati import Game, HouseRule, Rules, bots, preset, simulate
from pensionati.lab.intervals import Estimate, mean, share

PRESETS = {name: preset(name) for name in ("as_written", "balanced")}
BOUTS, GAMES_A_BOUT = 4, 5
FIRST_SEED = 7_000_000
"""No bot was tuned on these games."""


def speed(name: str, earlier: Copy, games: int) -> str:
    with Copy(Path(__file__).parents[1]) as today:
        # The first bout fills the tables.
        bouts = [
            [float(copy.ask("playtest", name, GAMES_A_BOUT, seed)) for copy in (earlier, today)]
            for seed in range(1 + max(BOUTS, games // 3 // GAMES_A_BOUT))
        ][1:]
    old, new = (60 * GAMES_A_BOUT * len(bouts) / sum(times) for times in zip(*bouts, strict=True))
    return f"{new:,.0f} games a minute of one core against {old:,.0f}: {new / old:.2f} times"


@dataclass(frozen=True)
class Idle(HouseRule):
    def after_move(self, draft, move):
        pass


@dataclass(frozen=True)
class NeverDue(HouseRule):
    def after_move(self, draft, move):
        if draft.position.round > 1000:
            draft.pay(draft.who, 10)


def idle_rule(name: str, earlier: Copy, games: int) -> str:
    """The same games with no house rule, an empty one, and one that looks but never acts."""

    def seconds(rules: Rules, seed: int) -> float:
        start = time.process_time()
        simulate(rules, games=GAMES_A_BOUT, seed=seed, jobs=1, progress=False)
        return time.process_time() - start

    plain = PRESETS[name]
    all_three = plain, *(plain.replace(house_rules=[rule]) for rule in (Idle(), NeverDue()))
    seeds = range(1 + max(BOUTS, games // 3 // GAMES_A_BOUT))
    bouts = [[seconds(rules, seed) for rules in all_three] for seed in seeds][1:]
    without, empty, looking = map(sum, zip(*bouts, strict=True))
    return f"{empty / without:.2f} times the time if empty, {looking / without:.2f} if it looks"


def play(name: str, seed: int, earlier: Copy, seats: list[int]) -> Game:
    """One game, with today's planner in some seats and the earlier one in the rest."""
    game, rng = Game(PRESETS[name], seed=seed), Random(seed)
    ours = [game.players[seat] for seat in seats]
    earlier.tell("start", name, seed)
    while not game.result:
        if game.to_move in ours:
            move = bots.planner(game.view(), rng)
            game.play(move)
            earlier.tell("play", move)
        else:
            for move in earlier.ask("choose", *ours).split(","):
                game.play(move)
    return game


def strength(name: str, earlier: Copy, games: int) -> str:
    wins = []
    for number in range(games):
        game = play(name, FIRST_SEED + number, earlier, [number % 4])
        winners = game.result.winners
        wins.append((game.players[number % 4] in winners) / max(1, len(winners)))
    return f"wins {_between(share(wins), '.1%')} of {games} games among three earlier planners"


def style(name: str, earlier: Copy, games: int) -> str:
    lines = []
    for who, seats in (("earlier", []), ("today", [0, 1, 2, 3])):
        rounds, arriver, muggings = [], [], []
        for number in range(games):
            game = play(name, FIRST_SEED + number, earlier, seats)
            rounds.append(game.entry.position.round)
            arriver.append(game.result.arrived in game.result.winners)
            muggings.append(sum(game.entry.position.lost.values()))
        lines.append(
            f"{who}: {_between(mean(rounds), '.1f')} rounds, the arriver wins"
            f" {_between(share(arriver), '.0%')}, {_between(mean(muggings), '.2f')} tiles stolen"
        )
    return "; ".join(lines)


def _between(estimate: Estimate, form: str) -> str:
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def main() -> None:
    measures = {measure.__name__: measure for measure in (speed, idle_rule, strength, style)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("earlier", type=Path, help="a folder that holds an earlier pensionati/")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--only", choices=measures)
    asked = parser.parse_args()
    with Copy(asked.earlier) as earlier:
        for word in [asked.only] if asked.only else measures:
            for name in PRESETS:
                print(f"{word}, {name}: {measures[word](name, earlier, asked.games)}", flush=True)


if __name__ == "__main__":
    main()
