"""The Game tab's list of games."""

from pensionati import Game, Rules, Table, make_town


def test_games_of_one_seed_are_told_apart_by_their_moves_and_rules():
    table = Table(Game(Rules(hand_size=4), players=3, seed=7), page="game")
    table.show(Game(Rules(board=make_town(2, 2)), players=3, seed=7))
    table.show(Game(players=3, seed=7))
    table.play(table.game.legal_moves()[0])
    assert [name for name, _ in table.tabs.current.earlier.options] == [
        "Game 1: 3 players, 0 moves, Hand size = 4, seed 7",
        "Game 2: 3 players, 0 moves, a custom town (7×7), seed 7",
        "Game 3: 3 players, 1 move, seed 7",
    ]
    table.close()
