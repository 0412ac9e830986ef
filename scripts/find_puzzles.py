"""Find puzzles in seeded games between bots, and save them as lesson files.

    uv run python scripts/find_puzzles.py FOLDER [--seed 0] [--games 3000]

It stops once it has each kind in WANTED, taking at most one puzzle from a game. The files stand
by themselves: other bots would find other puzzles, but these stay as true as they were.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pensionati import play_game
from pensionati.files.disk import write_atomic
from pensionati.teach.finder import Found, puzzles_in
from pensionati.teach.lesson_file import format_lesson

TABLES = (
    ("planner", "racer"),
    ("planner", "racer", "racer"),
    ("planner", "racer", "planner"),
    ("racer", "planner", "racer", "planner"),
    ("planner", "racer", "racer", "planner", "racer"),
    ("planner", "planner"),
)
WANTED = (
    *(("home", 1), ("safe", 1), ("wait", 1), ("win", 1), ("wait_blind", 1)),
    *(("safe", 2), ("home", 2), ("win", 2), ("safe", 2), ("home", 2)),
    *(("home", 3), ("win", 3), ("home", 3), ("win", 3)),
)
"""Themes and grades."""


def search(seeds: range) -> Iterator[tuple[Found, str]]:
    """Each wanted puzzle, with a line on where it came from."""
    wanted = Counter(WANTED)
    for seed in seeds:
        bots = TABLES[seed % len(TABLES)]
        seen = puzzles_in(play_game(None, bots, seed), {theme for theme, _ in +wanted})
        if fitting := [found for found in seen if wanted[found.kind]]:
            found = max(fitting, key=lambda found: found.puzzle.grade)
            wanted[found.kind] -= 1
            print(f"seed {seed}: {found.theme}, grade {found.puzzle.grade}", flush=True)
            yield found, f"# Seed {seed}, after {found.move} moves between {', '.join(bots)}.\n"
        if not wanted.total():
            return
    print(f"Not found: {list(wanted.elements())}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to save them; it must hold no lessons")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--games", type=int, default=3000, help="the most games to play")
    given = parser.parse_args()
    if given.folder.is_file() or any(given.folder.glob("*.toml")):
        parser.error(f"{given.folder} is in use: name a new or empty folder")
    given.folder.mkdir(parents=True, exist_ok=True)
    puzzles = list(search(range(given.seed, given.seed + given.games)))
    puzzles.sort(key=lambda pair: WANTED.index(pair[0].kind))
    for number, (found, origin) in enumerate(puzzles, 1):
        # The name of the goal, since the theme would give the answer away.
        name = f"{number:02}_{found.puzzle.solver.asked[0].name}.toml"
        write_atomic(given.folder / name, (origin + format_lesson(found.puzzle)).encode())
    print(f"Saved {len(puzzles)} puzzles in {given.folder}.")
    return int(len(puzzles) < len(WANTED))


if __name__ == "__main__":
    sys.exit(main())
