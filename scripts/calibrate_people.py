"""How often a few games by people get the right answer. Bots stand in for the people.

Each trial draws some of one bot's games, keeps what a score sheet would have, and sets them beside
other games of every bot. docs/reference/methods.md has the figures.

    python -m scripts.calibrate_people
"""

import argparse

import numpy as np

from pensionati import preset
from pensionati.lab.intervals import tail_for
from pensionati.lab.measures.columns import Columns
from pensionati.lab.people.beside_bots import GAMES, ask_beside_bots
from pensionati.lab.people.figures import MONEY, ObservedGame, PeopleFigures, columns_for
from pensionati.lab.people.gaps import Gap
from pensionati.lab.people.likeness import likeness

SEATS = [f"seat:{seat}" for seat in range(4)]
ON_A_SHEET = ("unfinished", "rounds", "arriver_wins", *SEATS, "with_robbery", "muggings", MONEY)
STAND_INS = ("planner", "racer")


def some(figures: Columns, games: np.ndarray) -> Columns:
    columns = {name: figures.column(name)[:, games] for name in ON_A_SHEET}
    return Columns(columns, len(games), figures.max_rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    rules, rng, pool = preset("balanced"), np.random.default_rng(0), 2 * GAMES
    bots = ask_beside_bots(PeopleFigures(), rules, games=pool).answer(args.jobs, False, "en").bots
    print("games  rounds held  money held  false alarm  nearest right  said firmly  firmly wrong")
    for size in (2, 5, 10):
        outcomes = []
        for stand_in in STAND_INS * args.trials:
            order = rng.permutation(pool)
            others = {bot: some(figures, order[:GAMES]) for bot, figures in bots.items()}
            drawn = some(bots[stand_in], order[-size:]).columns
            games = [{name: it[:, at] for name, it in drawn.items()} for at in range(size)]
            people = columns_for([ObservedGame(4, game, {}) for game in games], rules)
            tail = tail_for(len(ON_A_SHEET))
            gaps = {it: Gap.of(it, people, stand_in, others[stand_in], tail) for it in ON_A_SHEET}
            held = [
                gaps[it].people.low <= bots[stand_in].estimate(it).value <= gaps[it].people.high
                for it in ("rounds", MONEY)
            ]
            like = likeness(people, others, ON_A_SHEET)
            assert like
            right, firm = like.nearest == stand_in, not like.rivals
            alarm = any(gap.differs for gap in gaps.values())
            outcomes.append([*held, alarm, right, firm, firm and not right])
        print(f"{size:5}", *(f"{rate:12.1%}" for rate in np.mean(outcomes, axis=0)))


if __name__ == "__main__":
    main()
