"""Painting named places on the Town tab."""

import json

from pensionati import Game, Rules, idea


def painter(table, page):
    def paint(*acts):
        for act in acts:
            (table.board if act.startswith(("cell", "lane")) else page.tools).act(act)
        return table.variant.town.value.sketch.places

    return paint


def test_places_start_where_the_rule_has_them_and_are_kept_everywhere(open_table):
    table, page = open_table(Game(idea("bank"), seed=1), "town")
    paint = painter(table, page)
    assert table.board.content["tips"]["cell:g5"] == "Bank"
    assert paint("place:bank", "cell:e3") == {"bank": ("g5", "e3")}
    assert (paint("cell:e3"), table.variant.waiting()) == ({}, {})
    paint("cell:g5", "cell:e3", "name:=Slow lane", "lane:a4 right", "lane:d1 down")
    places = {"bank": ("e3",), "slow_lane": ("a4 right",)}
    assert paint("place:-", "cell:d6") == places
    assert paint("brush:building", "cell:a1", "size:height=12", "undo:", "generate:") == places
    page.files.buttons.act("save:")
    edits = json.loads(json.dumps(table.variant.edits()))
    for bring_back in (
        lambda: page.files.buttons.act("open:"),
        lambda: table.variant.restore(edits),
    ):
        table.variant.discard()
        bring_back()
        assert paint() == places
    page.text.value += "\nbar: k1"
    page.foot.act("start:")
    assert table.game.rules.board.places == places | {"bar": ("k1",)}


def test_a_mark_follows_its_lane_and_one_that_is_lost_is_said(open_table):
    table, page = open_table(Game(idea("one_way"), seed=1), "town")
    paint = painter(table, page)
    assert paint("size:height=12") == {"one_way": ("d1 down", "h12 up")}
    paint("name:=kiosk", "cell:k1", "size:width=10")
    assert "no longer has room for Kiosk at k1" in table.banner.html
    assert paint("undo:")["kiosk"] == ("k1",)
    assert paint("brush:sidewalk", "cell:d2")["one_way"] == ("h12 up",)
    assert "One-way at d1 down" in table.banner.html


def test_each_colour_keeps_its_own_place(open_table):
    table, page = open_table(Game(idea("own_homes"), seed=1), "town")
    paint = painter(table, page)
    assert paint("place:homes", "colour:blue", "cell:a1")["homes"][:3] == ("f11", "a1", "g10")
    assert paint("cell:f11")["homes"][:3] == ("a1", "f11", "g10")
    assert paint("lane:d1 down")["homes"][1] == "f11"
    assert "Choose the cell that Home (Blue) moves to" in str(table.errors.pop())
    assert paint("place:-", "cell:a1")["homes"][0] == "a1"
    assert "each colour keeps one" in str(table.errors.pop())


def test_a_bad_name_is_refused_and_a_half_done_town_keeps_its_places(open_table):
    table, page = open_table(Game(Rules(), seed=1), "town")
    page.tools.act("name:=<b>")
    assert "will not do as the name" in str(table.errors.pop())
    page.text.value = text = "P#~.H\nthe long way round: b1, d1"
    page.files.buttons.act("save:")
    page.tools.act("undo:")
    page.files.buttons.act("open:")
    assert page.text.value == text.replace("the long way round", "the_long_way_round")
    assert "is on a building at b1" in page.checks.html
