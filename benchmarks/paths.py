"""``reach`` beside one redraw of the board, and how each path function grows with the town.

    uv run python benchmarks/paths.py

The redraw is the table's own work after a move: placing the pieces, painting the last move and
handing the frame over. The browser's share comes on top, so this is the harder target to meet.
Each position is timed once, as a click would meet it, with ``reach`` and the redraw in turn.
"""

import random
import time
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

import pensionati as kit
from pensionati import Board, Deck, Game, Rules, Table

POSITIONS, POSITIONS_A_TOWN = 500, 100
SIDES = (7, 11, 15, 19, 23, 26)


def milliseconds(job, *args) -> float:
    start = time.process_time()
    job(*args)
    return 1000 * (time.process_time() - start)


def turns(rules: Rules, *, police: bool):
    """Games at the start of a turn, without end. Every kind of move is played as often."""
    rng = random.Random(0)
    while True:
        game = Game(rules, seed=rng.randrange(10**9))
        while (moves := game.legal_moves()) and len(game.history) < 150:
            kind = rng.choice(sorted({move.kind for move in moves}))
            game.play(rng.choice([move for move in moves if move.kind == kind]))
            at = game.entry.position
            holds = at.to_move and any(tile.action == "police" for tile in at.hand(at.to_move))
            if at.phase == "act" and not at.tiles_used and (holds or not police):
                yield game


def redraw(table: Table) -> None:
    table.board.show(table.board_scene(), table.lang)


def against_a_redraw(name: str, *, police: bool) -> None:
    table, times = Table(), []
    for game in islice(turns(Rules(), police=police), POSITIONS):
        table._game = game  # `show` would redraw all of the table, untimed.
        times.append((milliseconds(kit.reach, game), milliseconds(redraw, table)))
    table.close()
    (reach_50, redraw_50), (reach_95, redraw_95) = np.percentile(times, [50, 95], axis=0)
    print(
        f"{name:22}{reach_50:7.1f}{reach_95:7.1f}{redraw_50:9.1f}{redraw_95:7.1f}"
        f"{reach_95 / redraw_95:8.2f}  {'met' if reach_95 <= redraw_95 else 'MISSED'}"
    )


def town_of_side(side: int) -> Rules:
    """The default town's 3×3 blocks carried on, with the default tiles over and over."""
    rows = [
        ["~" if 3 in (x % 4, y % 4) else "#" if x % 4 == y % 4 == 1 else "." for x in range(side)]
        for y in range(side)
    ]
    last = (side - 2) // 4 * 4 + 1
    rows[1][1], rows[last][last] = "P", "H"
    board = Board.parse("\n".join(map("".join, rows)))
    tiles = list(Rules().deck) * ((len(board.streets) + 31) // 72 + 1)
    return Rules(board=board, deck=Deck(replace(t, id=id) for id, t in enumerate(tiles, 1)))


def for_mover(function, **options):
    return lambda game: function(game, game.to_move, **options)


def preview_a_push(game: Game) -> None:
    kit.preview(game, next(move for move in game.legal_moves() if move.kind == "push"))


FUNCTIONS = {
    "walk_graph": for_mover(kit.walk_graph),
    "route_home": for_mover(kit.route_home),
    "find_route": for_mover(kit.find_route),
    "find_route, safest": for_mover(kit.find_route, prefer="safest"),
    "reach": kit.reach,
    "danger": for_mover(kit.danger),
    "preview": preview_a_push,
    "trails": kit.trails,
    "heat, one game": kit.heat,
}


def growth() -> None:
    rows: dict[str, list[str]] = {name: [] for name in (*FUNCTIONS, "survey, 100 deals")}
    for side in SIDES:
        rules = town_of_side(side)
        games = (game.copy() for game in islice(turns(rules, police=True), POSITIONS_A_TOWN))
        times = [[milliseconds(job, game) for job in FUNCTIONS.values()] for game in games]
        for name, its in zip(FUNCTIONS, np.transpose(times), strict=True):
            rows[name].append("{:.1f}/{:.1f}".format(*np.percentile(its, [50, 95])))
        surveying = milliseconds(partial(kit.survey, rules, deals=100))
        rows["survey, 100 deals"].append(f"{surveying:.0f}")
    print("\nMedian/95th percentile in ms, with a police tile in hand (survey: one run)")
    print(f"{'':22}" + "".join(f"{f'{side}×{side}':>11}" for side in SIDES))
    for name, row in rows.items():
        print(f"{name:22}" + "".join(f"{value:>11}" for value in row))


def main() -> None:
    print(f"Default town, {POSITIONS} turns, in ms")
    print(f"{'':22}{'reach':>7}{'95th':>7}{'redraw':>9}{'95th':>7}{'ratio':>8}")
    against_a_redraw("any hand", police=False)
    against_a_redraw("police tile in hand", police=True)
    growth()


if __name__ == "__main__":
    main()
