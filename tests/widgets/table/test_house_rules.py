"""Questions, prices, piles, memories and marks at the table."""

import random
from dataclasses import dataclass

import pytest

from pensionati import (
    Action,
    Game,
    HouseRule,
    Memory,
    MoveKind,
    Pile,
    Rules,
    School,
    idea,
    question,
)
from pensionati.variants.ideas import IDEAS
from tests.engine.scenes import any_kind, play, scene
from tests.widgets.table.helpers import click, eventually, make, marked, page, shown, words


def under(*names):
    return [IDEAS[name]() for name in names]


def asking(options, **more):
    """A game in which Red has just been asked to choose among some options."""

    class Quiz(HouseRule):
        def after_move(self, draft, move):
            if move.kind == "walk":
                draft.ask("red", self.choose)

        @question("Which <one>?", options=options, **more)
        def choose(self, draft, option):
            pass

        def why_not_move(self, position, move):
            return "Not there." if move.words == ("c3",) else None

        def price_of(self, position, move):
            return {("e5",): 30, ("blue",): -5}.get(move.words)

    game = scene("walk1, light", "mug $77", house_rules=[Quiz()], bag=2)
    game.play("walk #1 b1")
    return game


def everything(rule, position):
    tiles = [position.referee.tiles[id] for id in (2, 11, 901, position.street["d2"])]
    return [*tiles, "c3", "e5", "e6", "d1 down", "blue", "orange", 7, True, "<b>"]


@pytest.mark.slow
@pytest.mark.parametrize("first", range(4))
def test_the_ideas_can_be_clicked_four_at_a_time_on_a_shared_screen(table, first):
    rules = idea("ambulance").replace(house_rules=under(*[*IDEAS][first::4]))
    game, rng = Game(rules, seed=first), random.Random(first)
    it = table(game, view="players", lang=("en", "it")[first % 2])
    while not game.result and len(game.history) < 10:
        click(it, "cover:", f"reveal:{game.to_move}")
        make(it, any_kind(game, rng))


class TestQuestions:
    def test_every_sort_of_option_is_the_natural_thing_to_click(self, table):
        it = table(asking(everything, labels={"e6": "The pond"}), view="players")
        assert "“Which <one>?” The hand is covered." in words(it.hand_panel.surface)
        assert ("€77" in shown(it), marked(it, "lit")) == (False, set())
        click(it, "reveal:red")
        assert marked(it, "lit") == {"cell:d2", "cell:e5", "cell:e6", "lane:d1 down", "player:blue"}
        assert words(it.hand_panel.surface).endswith(
            "Blue’s hand In the bag On d2 The pond Blue +€5 Orange 7 Yes <b>"
        )
        asked = it.game.entry
        for move in it.game.legal_moves():
            make(it, move)
            click(it, "key:ArrowLeft", "reveal:red")
            assert it.game.entry is asked
        assert len(it.game.branches) == 12

    def test_a_click_on_a_cell_chooses_the_tile_or_the_pawn_there(self, table):
        game = asking(everything)
        game.stage(pawns={"blue": "a3"})
        it = table(game, layers=["route"])
        click(it, "cell:a3")
        assert str(game.entry.move) == "choose blue"
        click(it, "key:ArrowLeft", "cell:d2")
        assert game.entry.move.tiles == (game.entry.position.street["d2"],)

    @pytest.mark.parametrize(
        ("act", "reason"),
        [("cell:c3", "Not there."), *((act, "not one of the") for act in ("cell:a1", "tile:2"))],
    )
    def test_a_click_that_is_no_answer_is_told_why_and_the_options_stay(self, table, act, reason):
        it = table(asking(["c3", "e5", "pass"]))
        click(it, act)
        assert reason in words(it.hand_panel.surface)
        assert 'data-act="move:choose pass"' in it.hand_panel.surface.html

    def test_a_long_list_can_be_searched(self, table):
        assert "pn-find" not in shown(table(asking(range(20))))
        it = table(asking(range(1000)))
        assert "pn-find" in shown(it)
        make(it, it.game.legal_moves()[-1])

    def test_at_set_up_the_screen_goes_to_each_seat_in_turn(self, table):
        game = Game(idea("sock"), players=3, seed=1)
        it = table(game, view="players")
        for colour in game.players:
            assert "€" not in shown(it)
            click(it, f"reveal:{colour}")
            make(it, game.legal_moves()[0])
        assert game.entry.position.phase == "act"

    @pytest.mark.usefixtures("hurry")
    def test_bots_answer_for_their_seats(self, table):
        game = Game(idea("sock"), players=3, seed=1)
        table(game, bots=dict.fromkeys(game.players[:2], "racer"))
        eventually(lambda: game.to_move == game.players[2])
        assert [entry.move.kind for entry in game.history] == ["hide", "hide"]

    def test_a_held_up_pawn_shows_where_it_is_heading(self, table):
        game = scene("walk2", at={"red": "a5", "blue": "c5"}, house_rules=under("trip"))
        it = table(game)
        click(it, "tile:1", "cell:c5")
        assert "Red is on the way to c5." in words(it.hand_panel.surface)
        assert it.board.content["tips"] == {"cell:c5": "Red is on the way to c5."}
        assert len(it.board.content["labels"]) == 1
        click(it, "move:trip pass")
        assert it.board.content["tips"] == {}

    def test_a_click_on_a_cell_in_reach_stops_at_a_question(self, table):
        at = {"red": "a5", "blue": "b5"}
        game = scene("walk2, walk1", at=at, house_rules=under("trip"))
        click(table(game, layers=["reach"]), "cell:c6")
        assert (len(game.history), game.to_move) == (1, "blue")

    def test_a_mugging_offers_a_house_rules_answer_by_its_label(self, table):
        game = scene("mug", "cane", "walk1, walk1, walk1", at={"green": "c2"}, street={"d2": "red"})
        game.change_rules(house_rules=under("powers"))
        game.play("mug #1 green")
        said = words(table(game).hand_panel.surface)
        assert "↷ Dodge" in said
        assert "must yield" not in said


class TestPrices:
    def test_a_price_shows_in_the_prompt_and_on_the_places_that_cost(self, table):
        it = table(scene("walk1", house_rules=under("toll")))
        assert "Push costs €10." in words(it.hand_panel.surface)
        click(it, "tile:1")
        tips = it.board.content["tips"]
        assert set(tips.values()) == {"This move costs €10."}
        assert set(tips) == {act for act in marked(it, "lit") if act.startswith("lane:")}
        assert len(it.board.content["labels"]) == 1

    def test_the_count_of_tiles_follows_the_players_own_limit(self, table):
        game = scene("walk1, walk1, walk1", house_rules=under("overtime"))
        it = table(game)
        assert "costs" not in words(it.hand_panel.surface)
        it.play("walk #1 b1", "walk #2 c1")
        assert "Used 2 of 3" in words(it.hand_panel.surface)
        assert "Using a tile now costs €20." in words(it.hand_panel.surface)

    def test_a_price_that_fails_leaves_the_table_drawn(self, table):
        @dataclass(frozen=True)
        class Dear(HouseRule):
            def price_of(self, position, move):
                return 1 / 0

        it = table(scene("walk1", house_rules=[Dear()]))
        assert "Dear" in str(it.errors.pop())
        assert "a house rule has failed" in words(it.hand_panel.surface)


class TestWhatRulesKeep:
    def test_cash_allies_piles_and_memories_show_as_the_seat_may_see_them(self, table):
        game = Game(Rules(house_rules=under("teams", "market", "errand", "sock")), seed=1)
        for _ in game.players:
            game.play(game.legal_moves()[0])
        me, _, partner, _ = game.players
        game.stage(cash={me: -20})
        it = table(game, view="players")
        players = page(it, "players").surface

        def seen():
            errands = [c for c in game.players if game.entry.position.goal(c) in words(players)]
            return players.html.count('title="#'), me in errands

        assert seen() == (3, False)
        assert all(it in words(players) for it in ("−€20", partner.title(), "Market", "Sock"))
        click(it, f"reveal:{me}")
        assert seen() == (3 + 5 + 1, True)
        it.view = "designer"
        assert seen() == (3 + 4 * 6, True)

    def test_marks_follow_the_rules_and_the_seat(self, table):
        game = Game(players=2, seed=1)
        it = table(game, view="players")
        with it.transaction():
            game.change_rules(house_rules=under("errand"))
        shop, town = f"cell:{game.entry.position.goal(game.to_move)}", it.board.content["overlays"]
        assert it.board.content["tips"][shop] == "Shop"
        click(it, f"reveal:{game.to_move}")
        assert it.board.content["tips"][shop] == f"Shop\nErrand ({game.to_move.title()})"
        assert it.board.content["overlays"] != town
        click(it, "key:ArrowLeft")
        assert (it.board.content["tips"], len(it.board.content["overlays"])) == ({}, 1)

    def test_arrivals_the_order_of_turns_and_the_count(self, table):
        rules = under("all_but_one", "poorest_first", "toll")
        at = {"red": "j9", "blue": "j9"}
        game = scene("walk1", "walk1 $30", "cane", at=at, house_rules=rules, shared_squares=True)
        game.stage(cash={"blue": -10})
        play(game, "walk #1 j10")
        it = table(game)
        assert "home first" in words(page(it, "players").surface)
        it.play("walk #11 j10")
        assert "home second" in words(page(it, "players").surface)
        assert "All but one €40 Cash: −€10" in words(page(it, "players").surface)
        game = scene("cane", "", "cane", state={"turns": ["green", "blue"]})
        assert "Still to play in this round: Green, Blue" in shown(table(game))

    def test_the_count_adds_up_each_side(self, table):
        game = Game(idea("teams"), seed=1)
        game.stage(pawns={game.players[1]: "j10"})
        first, _, partner, _ = game.players
        pooled = game.result.money[first] + game.result.money[partner]
        assert f"With {partner.title()} €{pooled} together" in words(
            page(table(game), "players").surface
        )


class Patron(HouseRule):
    role = Memory("Role", seen_by="owner")
    unread = Memory(seen_by="nobody")

    def money(self, position, colour, money):
        return money + 60 * (position.recall(self.role[colour]) == "master")


class Envy(HouseRule):
    def money(self, position, colour, money):
        return money + (max(tile.money for tile in position.hand("blue")) > 1000)


@pytest.mark.parametrize(
    ("rule", "view", "visible", "red", "blue"),
    [
        (Patron, "designer", "none", "Red €90", "Blue €70"),
        (Patron, "players", "none", "Red €90", "Blue hand limit"),
        (Patron, "players", "all", "Red €90", "hand €10 the total depends on something hidden"),
        (Envy, "players", "none", "hand €30 the total depends on something hidden", "Blue hand"),
    ],
)
def test_a_sum_is_what_the_count_would_give_if_that_can_be_known(
    table, rule, view, visible, red, blue
):
    game = scene("walk1 $30", "cane $10", house_rules=[rule()], hands_visible=visible)
    if rule is Patron:
        game.stage(memory={rule().role[colour]: "master" for colour in game.players})
    it = table(game, view=view, bots={})
    if view == "players":
        click(it, "reveal:red")
    said = words(page(it, "players").surface)
    assert red in said
    assert blue in said


class Offer(MoveKind):
    name, picks = "offer", ("tile", "player")

    def action(self, rules):
        return "*"

    def moves(self, position, tile):
        return [self.move(tile, "blue")]

    def spend(self, draft, move):
        draft.put(move.tiles[0], self.house_rule.offered)

    def apply(self, draft, move):
        draft.ask("blue", self.house_rule.accept)


class Barter(HouseRule):
    offer = Action("trade")
    offered = Pile("On offer", icon="⚖")

    def move_kinds(self):
        return [Offer()]

    @question("Do you accept?", options=[True, False])
    def accept(self, draft, yes):
        pass


def test_a_house_move_is_named_and_its_open_pile_is_shown_with_its_question(table):
    it = table(scene("walk1 $30", "cane", house_rules=[Barter()]), view="players")
    click(it, "reveal:red", "tile:1")
    assert "a lit pensioner, for “trade”" in words(it.hand_panel.surface)
    click(it, "player:blue")
    covered = it.hand_panel.surface
    assert "⚖ On offer" in words(covered)
    assert covered.html.count('title="#') == 1
    assert "move:accept" not in covered.html
    assert "⚖ On offer" in words(page(it, "players").surface)


def test_several_finished_moves_are_a_choice(table):
    def kind(called):
        class Whole(Offer):
            name, picks = called, ("tile",)

            def moves(self, position, tile):
                return [self.move(tile)]

        return Whole()

    class Two(HouseRule):
        def move_kinds(self):
            return [kind("sell"), kind("pawn")]

        def why_not_move(self, position, move):
            return "No pushing." if move.kind == "push" else None

    it = table(scene("cane", "cane", house_rules=[Two()]))
    click(it, "tile:1")
    assert "Choose one of the moves" in words(it.hand_panel.surface)


def test_a_table_deals_rules_to_a_number_of_players_that_they_allow(table):
    class Trio(HouseRule):
        def why_not_players(self, count):
            return None if count == 3 else "Three."

    assert len(table(Rules(house_rules=[Trio()])).game.players) == 3


@pytest.mark.slow
def test_the_schools_first_game_seats_as_many_as_the_rules_need():
    school = School(rules=idea("teams"), seed=1)
    school.go_to("game")
    assert (school.table.seats.people, len(school.table.game.players)) == (["red"], 4)
    school.close()
