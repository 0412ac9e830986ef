import pytest

from pensionati import Game, InputError, Rules, draw_heat, heat, make_town
from pensionati.drawing.figures.heat import _difference


def walked(*squares):
    games = [Game(players=2, seed=7) for _ in squares]
    for game, square in zip(games, squares, strict=True):
        game.stage(to_move="red", hands={"red": [1]})
        game.play(f"walk #1 {square}")
    return heat(games)


def test_a_difference_is_sure_only_where_chance_would_hardly_give_it():
    totals = {"old": walked(*["c2"] * 9, "a2"), "new": walked(*["b3"] * 8, "a2", "a2")}
    shown = _difference("flow", totals)
    expected = {("b2", "c2"): -0.9, ("b2", "b3"): 0.8, ("b2", "a2"): 0.1}
    assert shown.rates == pytest.approx(expected)
    assert shown.unsure == {("b2", "a2")}
    figure = draw_heat(totals, "flow", "pushes", difference=True, lang="it")
    assert figure.axes[0].get_title() == "Da «old» a «new»\nPercorsi fatti (10 e 10 partite)"


def test_a_difference_needs_two_sets_of_games_in_one_town():
    with pytest.raises(InputError, match="dict of two"):
        draw_heat(Game(seed=1), "flow", difference=True)
    elsewhere = Game(Rules(board=make_town(2, 2)), seed=1)
    with pytest.raises(InputError, match="two different towns"):
        draw_heat({"here": Game(seed=1), "there": elsewhere}, difference=True)
