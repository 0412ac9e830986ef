from collections import Counter
from itertools import groupby, pairwise

import pytest

from pensionati import Game, InputError, PlayOutRound, Rules, heat, trails
from tests.paths.scenes import TOWNS, eventful, over

PAWN_MOVES = ("walk", "light", "taxi", "bus")


def by_the_moves(games, colours):
    """The totals from the moves' notation and the positions, not from the events."""
    totals = {name: Counter() for name in ("waiting", "muggings", "pushes", "lanes")}
    for game in games:
        for entry in game.history:
            move = entry.move
            if move.kind == "push" and entry.who in colours:
                totals["lanes"][move.words] += 1
                totals["pushes"].update(game.rules.board.lanes[move.words])
            if move.kind == "mug" and move.words[0] in colours:
                totals["muggings"][entry.position.pawns[move.words[0]]] += 1

        def turn(entry):
            return entry.parent.position.round, entry.parent.position.turn

        for (round, who), its in groupby(game.history, turn):
            entries = list(its)
            after = entries[-1].position
            ended = after.phase == "over" or (after.round, after.turn) != (round, who)
            still = not any(entry.move.kind in PAWN_MOVES for entry in entries)
            if ended and still and who in colours and after.pawns[who] != game.rules.board.home:
                totals["waiting"][after.pawns[who]] += 1
    return totals


@pytest.mark.parametrize("colour", [None, "blue"])
@pytest.mark.parametrize("house_rules", [(), (PlayOutRound(),)], ids=["plain", "play-out"])
@pytest.mark.parametrize("town", TOWNS)
@pytest.mark.slow
def test_the_totals_agree_with_the_moves_played(town, house_rules, colour):
    games = [eventful(seed, town, house_rules) for seed in range(5)]
    colours = [colour] if colour else games[0].players
    totals = heat(iter(games), colour=colour)
    assert totals.games == 5
    for name, expected in by_the_moves(games, colours).items():
        assert getattr(totals, name) == expected, name
    legs = [x for g in games for c in colours for x in trails(g)[c] if x.how != "carried"]
    assert totals.visits == Counter(cell for leg in legs for cell in leg.cells[1:])
    crossed = (over(*step) for leg in legs for step in pairwise(leg.cells))
    assert totals.crossings == Counter(filter(None, crossed))
    assert totals.visits
    assert totals.waiting


def test_a_player_at_home_is_not_waiting():
    game = Game(Rules(house_rules=[PlayOutRound()], may_pass=True), players=4, seed=1)
    first, rider, at_home, last = game.players
    game.stage(to_move=at_home, pawns={at_home: "j9"}, hands={at_home: [1]})
    game.play("walk #1 j10")
    game.stage(to_move=rider, pawns={rider: "d2"})
    game.play("end")
    game.play("alight c2")
    assert game.to_move == last
    assert heat(game, colour=at_home).waiting == heat(game, colour=first).waiting == {}
    assert heat(game, colour=rider).waiting == {"d2": 1}


@pytest.mark.parametrize(
    ("games", "says"),
    [
        ([], "at least one"),
        (3, "Games"),
        (["game.json"], "game.json"),
        ([Game(), Game(Rules(board=TOWNS["small"]))], "Game 2"),
    ],
)
def test_what_cannot_make_a_map_is_refused(games, says):
    with pytest.raises(InputError, match=says):
        heat(games)


def test_the_flow_is_every_step_of_the_trails():
    game = eventful(2, moves=60)
    ways = [leg.cells for trail in trails(game).values() for leg in trail if leg.how != "carried"]
    assert heat(game).flow == Counter(step for way in ways for step in pairwise(way)) != {}
