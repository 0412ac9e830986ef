"""Checking a house rule from the Rules tab."""

import threading

import pytest

from pensionati import Game, HouseRule, HouseRuleError, Rules, idea
from pensionati.lab.checking import check
from tests.widgets.tabs.helpers import html, turn_to


class Talkative(HouseRule):
    def on_turn_end(self, draft, colour):
        raise ValueError(f"whisper {draft.position.hands}")


@pytest.mark.slow
def test_a_fault_is_reported_to_the_designer_alone_and_its_game_opens(open_table):
    game = Game(Rules(house_rules=[Talkative()]), seed=0)
    table, page = open_table(game, "rules", view="players")
    page.list.act("check:Talkative")
    page.check.job.wait()
    assert "pn-check-verdict pn-fault" in page.list.html
    page.list.act("fault:0")
    assert ("whisper" in html(table), table.game) == (False, game)
    table.view = "designer"
    assert "whisper" in page.list.html
    turn_to(table, "players")
    assert "whisper" not in html(table)
    turn_to(table, "rules").list.act("fault:0")
    assert table.games == [game, table.game]
    with pytest.raises(HouseRuleError, match="whisper"):
        table.game.play(page.check.report.findings[0].move)
    assert "have changed since" not in page.list.html
    page.list.act("option:tie=shared")
    assert "have changed since" in page.list.html


def test_stop_ends_a_check_and_back_returns_to_the_list(open_table, monkeypatch):
    begun, stopped = threading.Event(), threading.Event()

    def held_up(*_, progress, **__):
        begun.set()
        stopped.wait()
        progress(0, 1)
        raise AssertionError("The check went on.")

    monkeypatch.setattr(check, "check_rule", held_up)
    _, page = open_table(Game(idea("toll"), seed=1), "rules")
    page.chips.act("section:ideas")
    page.list.act("check:Toll")
    begun.wait()
    assert "stop:" in page.list.html
    page.list.act("stop:")
    stopped.set()
    page.check.job.wait()
    assert "did not finish" in page.list.html
    page.list.act("back:")
    assert page.section == "ideas"
