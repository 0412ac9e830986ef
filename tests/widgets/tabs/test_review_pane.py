import pytest

from pensionati import Rules
from pensionati.lab.reviews import judges
from tests.lab.reviews.scenes import MISER, push, red_to_move


@pytest.fixture(autouse=True)
def miser_judges(monkeypatch):
    monkeypatch.setattr(judges, "starting_player", lambda: MISER)


def squandered():
    """A game of one round, which Red begins by pushing €100 away."""
    game = red_to_move(Rules(max_rounds=1))
    game.play(push(game, 100))
    while not game.result:
        game.play(MISER(game.view(), None))
    return game


def click(table, act):
    """What the tab shows once the work that a click began is done."""
    tab = table.tabs.current
    tab.surface.act(act)
    tab.pane.job.wait()
    return tab.surface.html


def test_a_click_goes_to_a_moment_and_another_plays_the_better_move(table):
    game = squandered()
    end, shown = game.entry, table(game, page="moves")
    assert "A poor choice by Red" in click(shown, "show:review")
    assert "have not been checked for a game like this" in shown.tabs.current.surface.html
    assert "pn-here" in click(shown, "entry:1")
    assert game.entry is end.line()[1]
    assert "A poor choice" not in click(shown, "better:1")
    assert [entry.move for entry in game.history] == [MISER(game.start.position.view(), None)]
    html = click(shown, "as_played:")
    assert game.entry is end
    assert "A poor choice" in html
    assert "as_played" not in html
    assert "pn-log" in click(shown, "show:list")


def test_the_players_wait_for_the_end_even_of_a_game_that_was_wound_back(table):
    game = squandered()
    end = game.entry
    game.undo()
    shown = table(game, page="moves", lang="it")
    assert "Scelta infelice" in click(shown, "show:review")
    shown.view = "players"
    html = click(shown, "better:1")
    assert "fino alla fine" in html
    assert "€" not in html
    assert "<img" not in html
    assert game.branches == (end,)
    game.redo()
    click(shown, "show:review")
    assert "Scelta infelice" in click(shown, "entry:1")
    assert "fino alla fine" in click(shown, "better:1")


def test_a_review_that_fails_says_so_once(table, monkeypatch):
    monkeypatch.setattr(type(MISER), "chances", lambda *_: 1 / 0)
    shown = table(squandered(), page="moves")
    click(shown, "show:review")
    assert "could not be reviewed" in click(shown, "entry:1")
    assert isinstance(shown.errors.pop(), ZeroDivisionError)
