"""How strong the bots are: long matches at four players, with seats rotated and 95% intervals.

    uv run python benchmarks/strength.py mixes --games 480
    uv run python benchmarks/strength.py arrival --games 480
    uv run python benchmarks/strength.py doorstep --games 480
    uv run python benchmarks/strength.py searcher --games 200

Each prints a Markdown table. ``--rules`` takes a rules file in place of the game as written.
"""

import argparse
from itertools import combinations_with_replacement
from random import Random

from joblib import Parallel, delayed

from pensionati import Game, Rules, bots, read_rules, simulate
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.endgame import chance_at_the_count
from pensionati.lab.intervals import share

SEED = 2026
"""No bot was tuned on these games."""
SIMPLE = ("random", "racer", "camper")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*titles: str) -> None:
    row(*titles)
    row(*["---"] * len(titles))


def play(args: argparse.Namespace, seated: list[str]):
    return simulate(
        args.rules, bots=seated, games=args.games, seed=args.seed, jobs=args.jobs, progress=False
    )


def match(args: argparse.Namespace, bot: str, rivals: tuple[str, ...]) -> None:
    study = play(args, [bot, *rivals])
    seats = study.seats
    wins = seats.won / seats.groupby("game").won.transform("sum").clip(lower=1)
    rounds = f"{study.games.rounds.median():g}"
    row(f"`{bot}`", ", ".join(rivals), share(wins[seats.bot == bot]), rounds)


def mixes(args: argparse.Namespace) -> None:
    """One planner against each mix of the simple bots, and each of those among planners."""
    head("Bot", "Against", "Wins", "Median rounds")
    for rivals in combinations_with_replacement(SIMPLE, 3):
        match(args, "planner", rivals)
    for bot in ("racer", "camper"):
        match(args, bot, ("planner",) * 3)


def searcher(args: argparse.Namespace) -> None:
    head("Bot", "Against", "Wins", "Median rounds")
    match(args, "searcher", ("planner",) * 3)


def arrival(args: argparse.Namespace) -> None:
    """Whether a planner who goes home knows its chances: what it expected, and what it got."""
    arrivals = [
        last_step(game) for game in play(args, ["planner"] * 4) if game.result.arrived is not None
    ]
    head("It gave itself", "Games", "Expected to win", "Won", "Won, not the richest")
    bands = {"under 25%": (0, 0.25), "25–50%": (0.25, 0.5), "50% or more": (0.5, 2), "any": (0, 2)}
    for name, (low, high) in bands.items():
        if band := [found for found in arrivals if low <= found[0] < high]:
            expected, won, by_a_tie = zip(*band, strict=True)
            row(name, len(band), f"{sum(expected) / len(band):.0%}", share(won), share(by_a_tie))


def last_step(game: Game) -> tuple[float, bool, bool]:
    result, rng = game.result, Random(0)
    me = result.arrived
    step = next(entry for entry in game.history if entry.position.arrived)
    game.go_to(step.parent)
    worlds = Dealer(Valuation(game.view(), rng).hidden)
    expected = chance_at_the_count([worlds.hands_only(rng) for _ in range(200)], [step.move], 0)
    won = me in result.winners
    return expected, won, won and result.money[me] < max(result.money.values())


def doorstep(args: argparse.Namespace) -> None:
    """What is left of the planner's trouble with campers when it is spared the whole walk."""
    head("A planner on the doorstep against", "Wins")
    for rivals in (("camper",) * 3, ("random", "camper", "camper")):
        games = (delayed(from_the_door)(args, rivals, number) for number in range(args.games))
        row(", ".join(rivals), share(Parallel(args.jobs)(games)))


def from_the_door(args: argparse.Namespace, rivals: tuple[str, ...], number: int) -> float:
    seed = args.seed * 10**6 + number
    game, rng = Game(args.rules, players=4, seed=seed), Random(seed)
    order = game.players[number % 4 :] + game.players[: number % 4]
    seats, me = dict(zip(order, ("planner", *rivals), strict=True)), order[0]
    survey = estimates_of(game.entry.position, me)
    effort, exposure = survey.travel.distance, survey.exposure
    door = min(args.rules.town.sidewalks, key=lambda cell: (effort[cell], exposure[cell]))
    game.stage(pawns={me: door})
    while not game.result:
        game.play(bots.BOTS[seats[game.to_move]](game.view(), rng))
    return (me in game.result.winners) / max(1, len(game.result.winners))


def main() -> None:
    tables = {table.__name__: table for table in (mixes, arrival, doorstep, searcher)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", nargs="?", choices=tables, default="mixes")
    parser.add_argument("--games", type=int, default=48)
    parser.add_argument("--rules", type=read_rules, default=Rules())
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    tables[args.table](args)


if __name__ == "__main__":
    main()
