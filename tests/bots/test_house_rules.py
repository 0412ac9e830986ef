"""Bots under house rules that ask, hide, pay and reorder, with no code for any one of them."""

from dataclasses import dataclass
from functools import partial
from random import Random

import pytest

from pensionati import Game, HouseRule, MoveKind, Rules, bots, idea, question
from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.beliefs.known_tiles import hands_as_known
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.engine.moves import Push
from pensionati.engine.moves.kind import ANY_TILE
from pensionati.engine.rules.house_rule import HOOKS
from pensionati.variants.ideas import IDEAS
from tests.bots.scenes import always, at_the_door, finished, goes_home, turn, uses
from tests.engine.scenes import every_tile, scene

SEATED = [bots.planner, bots.racer, bots.camper, partial(bots.searcher, iterations=0)]
NAMES = Random(0).sample(list(IDEAS), len(IDEAS))


def together(*names, **options):
    deck = max((idea(name).deck for name in names), key=len)
    return Rules(deck=deck, house_rules=[IDEAS[name]() for name in names], **options)


def moves_of(game):
    return [str(entry.move) for entry in game.history]


def alone(rules, hands, at=None, **staged):
    """Two players, with red to move."""
    game = Game(rules, players=2, seed=1)
    game.stage(hands=hands, pawns=at or {}, to_move="red", **staged)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("names", list(zip(NAMES[::2], NAMES[1::2], strict=True)), ids="+".join)
def test_every_bot_plays_every_idea_legally_and_guesses_games_that_look_the_same(names):
    rules, rng = together(*names, max_rounds=3), Random(0)
    game = Game(rules, players=rules.player_counts[0], seed=3)
    for decision in range(20):
        if game.result:
            break
        if decision % 10 == 0:
            view = game.entry.position.view()
            assert bots.hints(view, count=1, lang="it")[0].move in view.legal_moves()
            guess = Dealer(Valuation(view, rng).hidden).deal(rng)
            assert guess.view() == view
            assert every_tile(guess.as_dict()) == every_tile(game.position())
        # The bots change places, so that each meets every sort of decision.
        game.play(rng.choice(SEATED)(game.view(), rng))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["own_homes", "errand"])
def test_a_racer_gets_to_its_own_home_and_runs_its_errand_first(name):
    game = finished(Game(idea(name).replace(max_rounds=25), players=2, seed=0), [bots.racer] * 2)
    assert game.result.ending == "arrival"


@pytest.mark.slow
def test_a_rivals_secret_makes_no_difference():
    game = Game(idea("errand"), players=2, seed=0)
    samples = [game.view().sample(Random(seed)) for seed in range(4)]
    assert len({str(sample.position()["memory"]) for sample in samples}) > 1
    for bot in SEATED[:2]:
        assert len({bot(sample.view(), Random(0)) for sample in samples}) == 1


# A rule that does nothing


def _nothing(self, *_):
    return None


IDLE_HOOKS = set(HOOKS) - {"move_kinds", "rulebook_paragraphs"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The house rule Idle")
@pytest.mark.parametrize("seated", [SEATED[:3], SEATED[3:]], ids=["planned", "searched"])
def test_hooks_that_answer_nothing_leave_every_bots_games_as_they_were(seated):
    rule = type("Idle", (HouseRule,), dict.fromkeys(IDLE_HOOKS, _nothing))
    plain = Rules(arrival_bonus=100, ride_factor=2, mugged_tile="mugger")
    idle = plain.replace(house_rules=[rule()])
    assert idle.referee.reacts
    assert idle.referee.prices
    one, other = (Game(rules, players=2, seed=4) for rules in (plain, idle))
    for game in (one, other):
        rng = Random(0)
        while not game.result:
            game.play(rng.choice([bots.planner, *seated])(game.view(), rng))
    assert moves_of(one) == moves_of(other)


# Money, prizes and allies


@pytest.mark.slow
@pytest.mark.parametrize("bot", [bots.planner, bots.camper])
def test_a_push_is_made_for_a_small_toll_and_not_for_a_large_one(bot):
    hands = {"red": [5, 17, 9, 8, 11]}
    assert always(alone(idea("toll", fee=1), hands), uses("push"), bot)
    assert not always(alone(idea("toll", fee=500), hands), uses("push"), bot)


@pytest.mark.slow
@pytest.mark.parametrize(("pension", "calls"), [(1, False), (1000, True)])
def test_the_planner_turns_back_for_a_bank_that_pays_enough(pension, calls):
    game = alone(idea("bank", pension=pension), {"red": [2, 9, 21, 33, 11]}, {"red": "g6"})
    assert always(game, lambda moves: ("g5",) in [move.words for move in moves]) == calls


def test_it_does_not_count_on_a_lead_from_a_prize_that_its_rivals_can_collect_too():
    game = Game(idea("bank", pension=1000), seed=0)
    scorer = Valuation(game.view(), Random(0))
    assert scorer.travel.stops[0] == "g5"
    assert scorer.chance < 0.25
    assert scorer.per_unit > Valuation(Game(seed=0).view(), Random(0)).per_unit / 4


@dataclass(frozen=True)
class Tip(HouseRule):
    """A prize on a square that nothing marks."""

    def after_move(self, draft, move):
        if draft.position.pawn(draft.who) == "e1" and not draft.position.extra:
            draft.pay(draft.who, 500)
            draft.remember("taken", True)


def test_the_planner_makes_for_an_unmarked_prize_while_it_is_there():
    game = Game(Rules(house_rules=[Tip()]), players=2, seed=0)
    assert Valuation(game.view(), Random(0)).travel.stops[0] == "e1"
    taken = Game.from_position(game.position() | {"extra": {"taken": True}}, game.rules)
    assert "e1" not in Valuation(taken.view(), Random(0)).travel.stops


@pytest.mark.parametrize("bot", [bots.planner, bots.camper])
def test_a_rival_is_mugged_and_a_partner_is_not(bot):
    game = Game(idea("teams").replace(mugged_tile="mugger"), seed=1)
    me, rival, partner, _ = game.players
    mug = min(estimates_of(game.entry.position, me).mugs)
    car = max(game.rules.referee.coloured[me] - {mug})
    for victim, mugged in ((rival, True), (partner, False)):
        game.stage(hands={me: [mug, 5, 17]}, street={"d2": car}, pawns={rival: "b2", victim: "c2"})
        assert f"mug #{mug} {victim}" in map(str, game.legal_moves())
        assert always(game, uses("mug"), bot) == mugged


def test_the_planner_goes_home_poor_when_its_partner_is_rich():
    @dataclass(frozen=True)
    class Pair(HouseRule):
        def allies_of(self, position, colour):
            return {"red": ["green"], "green": ["red"]}.get(colour)

    hands = "walk1, cane $10", "cane $50", "cane $100"
    assert always(at_the_door(*hands, house_rules=[Pair()]), goes_home)
    assert not always(at_the_door(*hands), goes_home)


# Questions


def chosen(game):
    return game.rules.deck[bots.planner(game.view(), Random(0)).tiles[0]]


def test_the_richest_tile_goes_into_the_sock_and_the_hints_say_why():
    game = Game(idea("sock"), players=2, seed=1)
    richest = max(tile.money for tile in game.view().hand)
    assert chosen(game).money == richest > min(tile.money for tile in game.view().hand)
    best, other = bots.hints(game.view(), count=2)
    assert best.reason.startswith(f"It adds €{richest} to your count.")
    assert "best" in best.reason
    assert "best" not in other.reason


def pickpocketed():
    rich = "light $10, light $100, light $20"
    rules = {"house_rules": [IDEAS["pickpocket"]()], "hand_size": 3}
    game = scene("mug, cane", rich, at={"blue": "c2"}, street={"d2": "red"}, **rules)
    game.play("mug #1 blue")
    game.play("yield")
    return game


def test_a_pickpocket_takes_the_richest_tile():
    game = pickpocketed()
    assert chosen(game).money == 100
    assert bots.hints(game.view())[0].reason.startswith("Blue loses")


def test_the_tiles_that_were_shown_are_known_until_one_may_have_left():
    game = pickpocketed()
    game.play("steal #12")
    assert {tile.id for tile in hands_as_known(game.view("red"))["blue"]} == {11, 13}
    guess = Dealer(Valuation(game.view(), Random(0)).hidden).deal(Random(0))
    assert guess.hands["blue"] == (11, 13)
    assert every_tile(guess.as_dict()) == every_tile(game.position())
    game.play("end")
    game.play("push #11 d1 down")
    assert not any(hands_as_known(game.view("red"))["blue"]), "both have the front that was pushed"


@dataclass(frozen=True)
class Gift(HouseRule):
    def on_turn_start(self, draft, colour):
        draft.ask(colour, self.gift)

    @question("How much?", options=[-20, 30, 0])
    def gift(self, draft, amount):
        draft.pay(draft.who, amount)


def test_a_designers_question_is_answered_by_trying_it():
    game = Game(Rules(house_rules=[Gift()]), players=2, seed=0)
    assert str(bots.planner(game.view(), Random(0))) == "gift 30"


# Kinds of move


class Sell(MoveKind):
    name, picks = "sell", ("tile",)

    def action(self, rules):
        return ANY_TILE

    def moves_of(self, position, hand):
        return [self.move(tile) for tile in hand]

    def apply(self, draft, move):
        draft.pay(draft.who, 200)


def test_a_kind_that_lists_only_a_whole_hands_moves_is_planned_twice_in_a_turn():
    @dataclass(frozen=True)
    class Selling(HouseRule):
        def move_kinds(self):
            return [Sell()]

    game = Game(Rules(house_rules=[Selling()]), players=2, seed=0)
    assert [move.kind for move in turn(game)] == ["sell", "sell"]


def test_what_a_push_does_is_learnt_from_the_engine():
    class ShortPush(Push):
        moves_pawn, shifts_traffic = False, True

        def apply(self, draft, move):
            draft.push(move.tiles[0], draft.position.board.lanes[move.words][:2])

    @dataclass(frozen=True)
    class Short(HouseRule):
        def move_kinds(self):
            return [ShortPush()]

    position = Game(Rules(house_rules=[Short()]), players=2).entry.position
    push = estimates_of(position, "red").travel.push_effects["d1", "down"]
    assert (push.cells, push.entries) == (("d1", "d2"), ("d1",))
    assert push.on(position).street["d2"] == position.street["d1"]


def test_a_tile_seen_to_be_taken_from_a_market_stays_in_that_hand_in_every_guess():
    game, rng, known = Game(idea("market"), players=2, seed=0), Random(0), 0
    for _ in range(40):
        moves = game.legal_moves()
        game.play(moves[0] if game.entry.position.question else rng.choice(moves))
        view = game.view("red")
        held = {tile.id for tile in hands_as_known(view)["blue"] if tile}
        guess = Dealer(HiddenTiles(view, estimates_of(view.stand_in, "red"))).deal(rng)
        assert held <= {*guess.hands["blue"]} & {*game.position()["hands"]["blue"]}
        assert every_tile(guess.as_dict()) == every_tile(game.position())
        known += len(held)
    assert known > 10
