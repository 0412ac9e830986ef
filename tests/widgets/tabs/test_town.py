"""The Town tab."""

from pensionati import (
    Game,
    Rules,
    make_town,
)
from tests.widgets.tabs.helpers import turn_to


def test_a_town_is_painted_and_typed_with_checks_on_the_way(open_table):
    table, page = open_table(Game(seed=1), "town")
    for cell in ("b1", "a2", "c2", "b3"):
        table.board.act(f"cell:{cell}")
    assert "The post office at b2 has no door" in page.checks.html
    assert "disabled" in page.foot.html.split("start:")[1]
    assert page.text.value.startswith(".#.~")
    page.files.buttons.act("save:")
    page.tools.act("undo:")
    assert "has no door" not in page.checks.html
    page.files.buttons.act("open:")
    assert "has no door" in page.checks.html
    page.text.value = "p . ~ . h\n. . ~"
    assert "has 3 cells" in page.checks.html
    page.text.value = typed = "p . ~ . h\n. . ~ . ."
    assert (page.text.value, "pn-fault" in page.checks.html) == (typed, False)
    page.foot.act("start:")
    assert (table.game.rules.board.rows, len(table.games)) == (("P.~.H", "..~.."), 2)


def test_a_bigger_town_waits_for_a_bigger_deck_even_across_languages(open_table):
    table, town = open_table(Game(Rules(tie="shared"), seed=1), "town")
    town.tools.act("plan:across=4")
    assert "The streets and four hands need 77 tiles; the deck has 72." in town.checks.html
    table.set_lang("it")
    form = turn_to(table, "deck").form
    for act in ("tile:3", "every:=True", "copy:", "field:action=bicycle", "start:"):
        form.fields.act(act)
    rules = table.game.rules
    assert (rules.board, rules.tie, len(rules.deck)) == (make_town(4, 3), "shared", 78)
    assert len({tile.colour for tile in rules.deck if tile.action == "bicycle"}) == 6
    assert table.games[0].rules == Rules(tie="shared")


def test_a_map_is_pasted_asked_about_and_saved_half_done_as_a_workbook(open_table):
    table, page = open_table(Game(seed=1), "town")
    page.text.value = "\tP\t\tS\t\tH\n\t\t\tS\t\t\n"
    assert "is no sign of a town (cell D1)" in page.opener.form.html
    assert page.text.value == str(Rules().board)
    page.opener.form.act("answer:1=1")
    assert "Which cells are the town?" in page.opener.form.html
    page.opener.form.act("typed:0=b1:g2")
    assert page.text.value == "P.~.H.\n..~..."
    assert "A town of 6 × 2 cells, 2 of them street, from B1:G2." in page.opener.form.html
    table.board.act("cell:c2")
    page.files.name.value = "half done.ods"
    page.files.buttons.act("save:")
    page.tools.act("undo:")
    page.files.buttons.act("open:")
    assert (page.text.value, table.errors) == ("P.~.H.\n..#...", [])
    assert "not finished" in page.opener.form.html
