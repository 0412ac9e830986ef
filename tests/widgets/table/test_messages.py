"""What a table shows and logs when a house rule fails, or when there are several warnings."""

import logging
import re

import pytest

from pensionati import Game, HouseRule, Rules, Table
from pensionati.words import as_text, say, warn


class Typo(HouseRule):
    def why_not_move(self, position, move):
        return position.rond > 3 and "Too late."


@pytest.mark.parametrize(
    "options",
    [{}, {"page": "rules"}, {"layers": ["reach", "route"]}, {"bots": {"red": "racer"}}],
    ids=str,
)
def test_a_table_is_drawn_whole_under_a_rule_that_fails_and_it_can_be_switched_off(caplog, options):
    game = Game(players=2, seed=1)
    game.stage(to_move="red")
    game = Game.from_position(game.position(), Rules(house_rules=[Typo()]))
    with caplog.at_level(logging.INFO, "pensionati"):
        table = Table(game, **options)
        assert table.banner.html.count("no attribute") == 1
        assert table.hand_panel.surface.html.count("pn-card") == len(table.viewpoint.hand("red"))
        assert table.timeline.count.value == "0 / 0"
        assert "page:rules" in table.tabs.strip.html
        table.board.act("cell:c3")
        assert say("pick.rule_failed") in table.hand_panel.surface.html
        table.tabs.strip.act("page:rules")
    assert len(table.errors) == len(caplog.records) == 1
    assert re.findall(r'File "(.*?)"', caplog.text) == [__file__]
    assert "position.rond" in caplog.text

    table.tabs.current.list.act("house:Typo=False")
    assert (game.rules.house_rules, len(table.errors), table.banner.html) == ((), 1, "")
    assert table.decision.lit
    table.close()


def test_an_error_with_none_of_the_users_code_is_logged_in_full(caplog):
    table = Table()
    table.guard(table.timeline.go_to)(99)
    assert "timeline.py" in caplog.text
    assert "IndexError" in table.banner.html
    table.close()


def test_several_warnings_stand_apart_each_once_with_its_own_code():
    def warn_of_two_files():
        for name, code in (("A", "-a"), ("B", "+b"), ("A", "-a")):
            warn(as_text(f"{name} has changed."), code)

    table = Table()
    table.guard(warn_of_two_files)()
    assert re.findall(r"<div>(.*?)<pre.*?>(.*?)</pre></div>", table.banner.html) == [
        ("A has changed.", "<del>-a</del>"),
        ("B has changed.", "<ins>+b</ins>"),
    ]
    table.close()
