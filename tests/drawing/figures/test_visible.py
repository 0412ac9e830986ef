import random
from dataclasses import dataclass

import pytest

from pensionati import Game, HouseRule, Memory, Rules
from pensionati.drawing.figures.still import png
from pensionati.drawing.figures.visible import visible_in
from pensionati.drawing.overlays.by_name import layer
from pensionati.variants.ideas import IDEAS


def game_of(*names, moves=0, **options):
    game = Game(Rules(house_rules=[IDEAS[name]() for name in names], **options), seed=995)
    for _ in range(moves):
        game.play(game.legal_moves()[0])
    return game


def test_a_seat_sees_cash_allies_and_its_own_secret():
    game = game_of("teams", "errand")
    game.stage(cash={"red": -10})
    position = game.entry.position
    ally = position.allies("red")[0].capitalize()
    told = ["Cash: −€10", f"With {ally}"]
    own, rivals = (visible_in(game.view(seat)).details("red", "en") for seat in ("red", "blue"))
    assert own == [*told, f"Errand: {position.goal('red')}"]
    assert rivals == [*told, "Errand: a secret"]


def test_a_hidden_pile_shows_its_size_and_hides_its_owners_money():
    game = game_of("sock", "market", moves=4, hands_visible="all")
    seen = visible_in(game.view("red"))
    assert [(str(title), tiles) for title, tiles in seen.piles_of("blue")] == [("Sock", (None,))]
    assert [(title.render("it"), len(its)) for title, its in seen.piles_of(None)] == [
        ("Mercato", 3)
    ]
    assert seen.counted == ["red"]


def test_a_question_has_its_status_and_its_words():
    game = game_of("sock")
    seen = visible_in(game.view("red"))
    assert seen.headline("en") == f"{game.to_move.capitalize()} must choose"
    assert seen.question("it") == "Quale tessera metti nel calzino?"


@dataclass(frozen=True)
class Notes(HouseRule):
    on = Memory("Raining", default=True)
    off = Memory("Snowing", default=False)
    count = Memory("Drops", default=0)
    bets = Memory("Bets", default={"red": [1, True]})
    unlabelled = Memory(default=5)
    hidden = Memory("Hidden", seen_by="nobody", default=7)


def test_memories_are_put_in_words():
    view = Game(Rules(house_rules=[Notes()])).view()
    assert visible_in(view).details(None, "it") == ["Raining", "Drops: 0", "Bets: Rosso: 1, sì"]


@pytest.mark.slow
def test_a_views_picture_does_not_change_when_secrets_do():
    view = game_of("errand", "sock", moves=4).view("red")
    one, other = (view.sample(random.Random(seed)) for seed in (0, 1))
    assert visible_in(one).details("blue", "en") != visible_in(other).details("blue", "en")
    assert png(one.view("red")) == png(other.view("red"))


def test_the_layers_tell_of_homes_goals_allies_and_fees():
    game = game_of("errand", "own_homes", "teams", "bank")
    game.stage(to_move="red", pawns={"red": "f5"}, hands={"red": [1]})
    goal = game.entry.position.goal("red")
    assert f"It calls at {goal} first" in layer("route", game, "red").summary
    assert "calls at" not in layer("route", game.view("blue"), "red").summary
    assert "the home at f11" in layer("crossings", game, "red").summary
    assert "on the same side" in layer("danger", game, "red").summary
    assert "That counts €60" in layer("reach", game, "red").tips["g5"]
