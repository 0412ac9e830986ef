"""The gallery of ideas on the Rules tab."""

from html import escape

import pytest

from pensionati import Game, InputError, Rules, idea, write_rules
from pensionati.variants.ideas import IDEAS, idea_source
from tests.widgets.tabs.helpers import Odd, Toll, open_file, turn_to


def gallery(open_table, game, **options):
    table, page = open_table(game, "rules", **options)
    page.chips.act("section:ideas")
    return table, page


def test_every_idea_is_offered_with_its_code_and_only_there(open_table):
    table, page = gallery(open_table, Game(seed=1), lang="it")
    for name, kind in IDEAS.items():
        assert escape(kind().describe().render("it")) in page.list.html
        assert f'data-copy="{escape(idea_source(name))}"' in page.list.html
    for act in ("parameter:Toll fee=30", "house:Toll=True"):
        page.list.act(act)
    assert table.game.rules == idea("toll", fee=30)
    assert "cambiano prezzo" in page.effect.html
    page.chips.act("section:house")
    assert "check:Toll" in page.list.html
    assert ("Bank" in page.list.html, "pn-own-rule" in page.list.html) == (False, False)


def test_a_designers_rule_takes_the_place_of_an_idea_of_its_name(open_table):
    _, page = gallery(open_table, Game(Rules(house_rules=[Toll(5)]), seed=1))
    assert "Your own rule Toll takes the place" in page.list.html
    assert ("copy:toll" in page.list.html, "house:Toll" in page.list.html) == (True, False)


@pytest.mark.slow
def test_an_idea_that_needs_tiles_or_players_offers_a_new_game_and_loses_nothing(open_table):
    first = Game(Rules(tie="shared"), players=3, seed=1)
    table, page = gallery(open_table, first)
    assert "It needs a game of 4 players." in page.list.html
    assert "house:Teams" not in page.list.html
    table.variant.town.set(table.variant.town.value.typed(f"{first.rules.board}\nbar: a1"))
    page.list.act("deal_with:Teams")
    page.list.act("deal_with:Ambulance")
    rules = table.game.rules
    assert (len(table.game.players), rules.deck) == (4, idea("ambulance").deck)
    assert [rule.name for rule in rules.house_rules] == ["Teams", "Ambulance"]
    assert (rules.tie, rules.board.places, table.games[0]) == ("shared", {"bar": ("a1",)}, first)
    assert "deal_with" not in page.list.html
    before = table.questions.before()
    assert [rule.name for rule in before.house_rules] in ([], ["Teams"])
    assert before.deck == Rules().deck
    assert "ambulance" in turn_to(table, "deck").form.tiles.html


def test_two_rules_with_no_number_of_players_in_common_offer_no_game(open_table):
    _, page = gallery(open_table, Game(Rules(house_rules=[Odd()]), players=3, seed=1))
    assert "No number of players suits both" in page.list.html
    assert "deal_with:Teams" not in page.list.html


def test_only_the_allowed_numbers_of_players_are_offered_or_opened(open_table):
    table, page = open_table(Game(players=2, seed=1), "rules", house_rules=[Odd])
    write_rules(Rules(house_rules=[Odd()]), "odd.toml")
    open_file(page.files, "odd.toml")
    assert len(table.game.players) == 3
    assert "open with 3 players" in table.banner.html
    assert "add tiles" not in table.banner.html
    assert [count for _, count in turn_to(table, "game").players.options] == [3, 5]
    foot = turn_to(table, "town").foot.html
    assert [count for count in range(2, 7) if f"players:={count}" in foot] == [3, 5]
    table.variant.players.set(4)
    with pytest.raises(InputError, match="odd number"):
        table.variant.playable()


def test_the_seat_that_a_new_rule_asks_is_not_told_the_moves_of_the_one_it_holds_up(open_table):
    game = Game(players=2, seed=1)
    asked, held_up = game.players
    game.stage(to_move=held_up)
    table, page = gallery(open_table, game, view="players")
    page.list.act("house:Sock=True")
    table.board.act(f"reveal:{asked}")
    assert (table.viewpoint.seat, game.to_move) == (asked, asked)
    assert "<code>" not in page.effect.html
    table.view = "designer"
    assert "now illegal" in page.effect.html
