"""Small staged positions, and a check of a plan that owes nothing to the solver."""

from random import Random

from pensionati import Game, Rules
from pensionati.teach.course import shipped
from pensionati.teach.goals import read_goals
from pensionati.teach.solver import Solver

# Tiles of the default deck, by their backs.
WALK_1, WALK_1_DEAR, WALK_2, WALK_2_DEAR, WALK_3 = 1, 2, 3, 4, 5
LIGHT, MUG, CANE = 6, 7, 9
BLUE_WALK_3, BLUE_CANE, BLUE_MUG, BLUE_10 = 17, 21, 19, 13

EVERYTHING = [*shipped("lessons"), *shipped("puzzles")]


def lesson_called(title):
    return next(lesson for lesson in shipped("lessons") if lesson.words["title"]["en"] == title)


def scene(red, hand, blue="b2", theirs=(BLUE_10,), street=None, **options):
    """Red to move against Blue, in traffic of other colours but for the tiles in ``street``."""
    rules, street = Rules(**options), street or {}
    taken = {*hand, *theirs, *street.values()}
    others = (
        t.id for t in rules.deck if t.colour not in ("red", "blue", None) and t.id not in taken
    )
    position = {
        "players": ["red", "blue"],
        "street": {cell: street.get(cell) or next(others) for cell in rules.board.streets},
        "pawns": {"red": red, "blue": blue},
        "hands": {"red": list(hand), "blue": list(theirs)},
    }
    return Game.from_position(position, rules)


def solver_for(game, goal):
    start = game.entry.position
    return Solver(start, read_goals(goal, start))


def written(plan):
    return plan and [str(move) for move in plan]


def played_out(game, plan, deals):
    """The plan played in real games that look the same to its player, with random answers."""
    learner, rng = game.to_move, Random(0)
    for _ in range(deals):
        dealt = game.view().sample(rng)
        for move in plan:
            dealt.play(move)
            while dealt.entry.position.phase == "defend" and dealt.to_move != learner:
                dealt.play(rng.choice(dealt.legal_moves()))
        yield dealt
