"""From an answer to the board: a game to see, and rules to try and take back."""

import pytest

from pensionati import Game, Table, health_check
from pensionati.widgets.tabs.ask.questions import AskedAnswer
from scripts.calibrate_verdicts import SMALL, stroller

pytestmark = pytest.mark.slow
RULES = SMALL.replace(max_rounds=1)


@pytest.fixture(scope="module")
def health():
    asked = {"bots": stroller, "players": 2, "games": 20, "jobs": 1, "progress": False}
    return health_check(RULES, remedies={"max_rounds": [9]}, **asked)


@pytest.fixture
def table(health):
    table = Table(Game(RULES, players=2, seed=1))
    table.questions.question = "health"
    table.questions.answers["health"] = AskedAnswer(health, "saved")
    yield table
    assert table.errors == []
    table.close()


def click(table, what, health):
    with table.transaction():
        table.tabs.choose("verdicts")
    points, view = health.answer(), table.tabs.current.answer
    at = next(at for at, it in enumerate(points) if (it.rules if what == "try" else it.has_game))
    surface = view.opening if at < len(health.opening()) else view.words
    assert f'data-act="{what}:{at}"' in surface.html
    surface.act(f"{what}:{at}")
    return points[at]


def test_a_change_is_one_click_from_play_and_can_be_taken_back(table, health):
    table.play(table.game.legal_moves()[0])
    mine = table.game
    click(table, "try", health)
    click(table, "try", health)
    assert table.game.rules == RULES.replace(max_rounds=9)
    assert not table.editing
    assert table.questions.before() == RULES
    assert "You are trying: Round limit = 9." in table.tabs.notice.html
    table.tabs.notice.act("take_back:")
    assert table.game is mine
    assert (table.variant.rules, len(mine.history)) == (RULES, 1)
    assert "take_back" not in table.tabs.notice.html


def test_a_later_edit_is_not_thrown_away_by_taking_back(table, health):
    click(table, "try", health)
    table.game.change_rules(hand_size=4)
    table.tabs.notice.act("take_back:")
    assert table.game.rules == RULES.replace(max_rounds=9, hand_size=4)


def test_what_to_look_for_stays_while_its_game_is_on_show(table, health):
    mine, said = table.game, str(click(table, "show", health).example())
    table.act("key", "ArrowLeft")
    assert said in table.tabs.notice.html
    table.show(mine)
    assert said not in table.tabs.notice.html


def test_what_to_look_for_is_not_said_of_another_line(table, health):
    said, game = str(click(table, "show", health).example()), table.game
    game.go_to(game.start)
    table.play(next(move for move in game.legal_moves() if move != game.future[0].move))
    assert said not in table.tabs.notice.html
    with table.transaction():
        game.go_to(game.branches[0])
    assert said in table.tabs.notice.html
