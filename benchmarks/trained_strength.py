"""How strong the trained bot is, and whether what it does follows the stakes of a rule.

    python -m benchmarks.trained_strength                  every part, which takes hours
    python -m benchmarks.trained_strength main players     some parts
    python -m benchmarks.trained_strength ideas --training 0 --scale 0.5
    python -m benchmarks.trained_strength toll 5 --seed 1  one idea, and one number of players

Finished games and trained bots are kept in the usual caches, so it can be stopped and run again.
Nothing was tuned on the games of its seed.
"""

import argparse
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import fmean

from pensionati import Game, Rules, idea, make_town, preset, train_bot
from pensionati.lab.answers.answer import Answer
from pensionati.lab.intervals import mean, ratio, share
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import make_plan
from pensionati.lab.storage import kept_games
from pensionati.lab.studies.record import Record, replay
from pensionati.variants.ideas import IDEAS

SEED = 577_215
BALANCED = preset("balanced")
PLAYERS = 2, 3, 5, 6

Count = Callable[[Game], tuple[int, int]]
"""How often something happened in a game, and how often it could have."""


class Bench:
    def __init__(self, given: argparse.Namespace) -> None:
        self.given = given

    def play(self, rules: Rules, seats: list, games: int) -> tuple[int, list[Record]]:
        """How many games the bot learned from, and the games that it then played."""
        given = self.given
        bot = train_bot(rules, len(seats), games=given.training, jobs=given.jobs, progress=False)
        seated = [bot if seat == "trained" else seat for seat in seats]
        plan = make_plan(rules, seated, given.seed)
        rounds_of_seats = max(1, round(games * given.scale / len(seats)))
        order = SampleOrder(plan, rounds_of_seats * len(seats), ())
        experiment = Experiment(Answer, {"match": order})
        experiment.play(given.jobs)
        return bot.games, experiment.records("match")

    def match(self, name: str, rules: Rules, games: int, players: int = 4) -> None:
        self.report(name, *self.play(rules, ["trained", *["planner"] * (players - 1)], games))

    def report(self, name: str, learned: int, records: list[Record]) -> None:
        """The share of the games that the trained bot's seats won together."""
        won = [
            fmean([seat.bot == "trained" for seat in record.seats if seat.won] or [0])
            for record in records
        ]
        fair = fmean(seat.bot == "trained" for seat in records[0].seats)
        row(name, learned, len(records), share(won), f"{fair:.0%}")

    def stake(self, name: str, rules: Rules, what: str, count: Count, games: int = 120) -> None:
        learned, records = self.play(rules, ["trained"] * 4, games)
        parts, wholes = zip(*(count(replay(rules, record)) for record in records), strict=True)
        rounds = mean([record.rounds for record in records])
        row(name, learned, len(records), what, ratio(parts, wholes), rounds)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def events(game: Game, kind: str) -> Iterator:
    return (event for entry in game.history for event in entry.events if event.kind == kind)


def turns_paid_for(game: Game) -> tuple[int, int]:
    """Of the decisions that offered both a free move and one with a price, those that paid."""
    paid = offered = 0
    for entry in game.history:
        before = entry.parent.position
        if len({before.price(move) > 0 for move in before.legal_moves()}) == 2:
            paid, offered = paid + (before.price(entry.move) > 0), offered + 1
    return paid, offered


def players_paid(game: Game) -> tuple[int, int]:
    return len({event.who for event in events(game, "paid")}), len(game.players)


def errands_done(game: Game) -> tuple[int, int]:
    """Within eight rounds. An errand must be done to get home, so a longer game has more."""
    end = [entry.position for entry in game.history if entry.position.round <= 8][-1]
    return sum(end.goal(colour) == end.home(colour) for colour in end.players), len(end.players)


def partners_mugged(game: Game) -> tuple[int, int]:
    allied = Counter(
        it.detail in game.entry.position.allies(it.who) for it in events(game, "attacked")
    )
    return allied[True], allied.total()


def richest_taken(least: int, most: int) -> Count:
    """Of the draws at which the market's richest tile was within a range, those that took it."""

    def count(game: Game) -> tuple[int, int]:
        taken = offered = 0
        for entry in game.history:
            before, stall = entry.parent.position, game.rules.house_rules[0].stall
            best = max((tile.money for tile in before.pile(stall)), default=-1)
            if before.question and entry.move.kind == "take" and least <= best <= most:
                offered += 1
                taken += any(game.rules.deck[id].money == best for id in entry.move.tiles)
        return taken, offered

    return count


def balanced(name: str, **parameters: int) -> Rules:
    return idea(name, **parameters).replace(**BALANCED.differences())


def main_rules(bench: Bench) -> None:
    bench.match("Balanced", BALANCED, 2000)
    bench.match("As written", Rules(), 800)


def players(bench: Bench, counts: Iterable[int] = PLAYERS) -> None:
    for count in counts:
        bench.match(f"Balanced, {count} players", BALANCED, 600, count)


def town(bench: Bench) -> None:
    # The starting weights never met this town.
    bench.match(
        "Balanced, another town", BALANCED.replace(board=make_town(4, 2, block=(2, 4))), 600
    )


def ideas(bench: Bench, names: Iterable[str] = IDEAS) -> None:
    for name in names:
        bench.match(f"`{name}`", idea(name), 200)


def stakes(bench: Bench) -> None:
    for name, fees in (("toll", (1, 20, 60, 500)), ("overtime", (1, 20, 60, 500))):
        for fee in fees:
            rules = balanced(name, fee=fee)
            bench.stake(f"`{name}`, €{fee}", rules, "Pays when it need not", turns_paid_for)
    for pension in (10, 100, 1000):
        rules = balanced("bank", pension=pension)
        rules = rules.replace(board=rules.board.with_places(bank="a10"))
        bench.stake(f"`bank` at a10, €{pension}", rules, "Players who call", players_paid)
    for bonus in (0, 90, 300):
        rules = balanced("errand").replace(arrival_bonus=bonus)
        bench.stake(
            f"`errand`, bonus €{bonus}", rules, "Errands done in 8 rounds", errands_done, 60
        )
    bench.stake("`teams`", balanced("teams"), "Muggings of the partner", partners_mugged, 200)
    for least, most in ((0, 10), (20, 20), (50, 50), (100, 100)):
        name, count = f"`market`, best tile €{most}", richest_taken(least, most)
        bench.stake(name, balanced("market"), "Takes that tile", count)


PARTS = {"main": main_rules, "players": players, "town": town, "ideas": ideas, "stakes": stakes}
ROWS = {name: partial(ideas, names=[name]) for name in IDEAS}
ROWS |= {str(count): partial(players, counts=[count]) for count in PLAYERS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS | ROWS)}")
    parser.add_argument("--training", type=int, help="games of training, if not the usual")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--seed", type=int, default=SEED, help="that of the games that are counted")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--folder", help="where to keep the games, if not in the usual cache")
    given = parser.parse_args()
    if given.folder:
        os.environ[kept_games.SETTING] = given.folder
    if unknown := set(given.parts) - set(PARTS | ROWS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in given.parts or PARTS:
        found = ("What", "How often", "Rounds") if name == "stakes" else ("Its wins", "Fair share")
        row("Rules", "Games of training", "Games played", *found)
        (PARTS | ROWS)[name](Bench(given))


if __name__ == "__main__":
    main()
