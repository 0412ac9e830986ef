"""How the starting weights play."""

from dataclasses import dataclass
from random import Random

import pytest

from pensionati import Board, Deck, Game, HouseRule, InputError, Move, Rules, Tile, idea, preset
from pensionati.bots.training.examples import joined
from pensionati.bots.training.player import Player
from pensionati.bots.training.self_play import play
from pensionati.bots.training.weights import starting_network
from pensionati.variants.ideas import IDEAS
from tests.bots.scenes import at_the_door, finished, goes_home, play_out, turn

BOT = Player(starting_network())
RICH, POOR = "walk1 $10, cane $100, cane $100", "walk1 $10, cane $10, cane $10"
BALANCED = preset("balanced")


def balanced(name, **parameters):
    return idea(name, **parameters).replace(**BALANCED.differences())


def practised(rules):
    return joined(play(rules, [BOT.network] * 4, "seed", 0.5).examples).rows


def games(rules, count):
    for seed in range(count):
        finished(game := Game(rules, seed=seed), [BOT] * 4)
        yield game


@pytest.mark.slow
@pytest.mark.parametrize("name", IDEAS)
def test_it_plays_and_practises_under_every_idea(name):
    rules = idea(name).replace(max_rounds=2)
    (game,) = games(rules, 1)
    assert game.result
    rows = practised(rules)
    assert len(rows) >= 8
    assert abs(rows[:, 1:]).max() < 8


@pytest.mark.parametrize(
    "rules",
    [
        Rules(board=Board.parse("P.~.H")),
        Rules(deck=Deck(Tile(1000 + n, "car", None, "nap") for n in range(60))),
        Rules(hand_size=1, tiles_per_turn=1, may_pass=True, movement="exact"),
        Rules(hand_size=12, tiles_per_turn=6, arrival_bonus=10_000, vehicle_motion="slide"),
    ],
    ids=["one street cell", "no money and no walk", "small hands", "large hands"],
)
def test_it_plays_odd_rules(rules):
    game = Game(rules.replace(max_rounds=3), players=2, seed=0)
    finished(game, [BOT] * 2)
    assert game.history
    assert play(game.rules, [BOT.network] * 2, "seed", 1).decisions


def test_it_goes_home_when_that_wins_and_not_when_it_loses():
    assert goes_home(turn(at_the_door(RICH, POOR), BOT))
    assert not goes_home(turn(at_the_door(POOR, RICH), BOT))


@pytest.mark.slow
def test_its_games_end_with_an_arrival_even_as_written():
    assert all(game.result.arrived for game in games(Rules(), 2))


@pytest.mark.slow
def test_it_pays_no_ruinous_toll_that_it_can_avoid():
    def needless_pushes(fee):
        return sum(
            entry.move.kind == "push"
            and any(move.kind != "push" for move in entry.parent.position.legal_moves())
            for game in games(balanced("toll", fee=fee).replace(max_rounds=5), 2)
            for entry in game.history
        )

    assert needless_pushes(500) == 0 < needless_pushes(1)


@pytest.mark.slow
def test_it_calls_at_a_bank_that_pays_well():
    def callers(pension):
        rules = balanced("bank", pension=pension).replace(max_rounds=6)
        rules = rules.replace(board=rules.board.with_places(bank="a7"))
        return sum(len(game.entry.position.cash) for game in games(rules, 2))

    assert callers(1000) >= 4 > 1 >= callers(1)


@pytest.mark.slow
def test_it_spares_its_partner():
    def attacks(game):
        return [
            event for entry in game.history for event in entry.events if event.kind == "attacked"
        ]

    rules = balanced("teams").replace(max_rounds=8, police_range=0)
    on_partner = [
        attack.detail in game.entry.position.allies(attack.who)
        for game in games(rules, 4)
        for attack in attacks(game)
    ]
    assert on_partner
    assert not any(on_partner)


@dataclass(frozen=True)
class Nothing(HouseRule):
    def after_move(self, draft, move):
        pass


@dataclass(frozen=True)
class NeverDue(HouseRule):
    def after_move(self, draft, move):
        if draft.position.round > 1000:
            draft.pay(draft.who, 10)


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "is_asked"), [(Nothing(), False), (NeverDue(), True)])
def test_a_house_rule_that_does_nothing_changes_no_move_and_no_example(rule, is_asked):
    plain = BALANCED.replace(max_rounds=3)
    both = plain, plain.replace(house_rules=[rule])
    assert both[1].referee.alters_play == is_asked
    one, other = ([entry.move for entry in next(games(rules, 1)).history] for rules in both)
    assert one == other
    assert (practised(both[0]) == practised(both[1])).all()


def test_every_legal_move_has_a_value_and_the_winning_one_is_first():
    game = at_the_door(RICH, POOR)
    values = BOT.move_values(game.view())
    assert set(values) == set(game.legal_moves())
    assert list(values.values()) == sorted(values.values(), reverse=True)
    best = next(iter(values))
    assert goes_home([best])
    assert BOT.move_values(game.view(), [best]) == {best: pytest.approx(1)}
    with pytest.raises(InputError, match="not one of"):
        BOT.move_values(game.view(), [Move("dance")])


def test_chances_follow_the_money_and_end_with_the_result():
    def chances(red):
        game = Game(BALANCED, players=3, seed=1)
        game.stage(hands={"red": red}, pawns={"red": "i9"}, round=5)
        return BOT.chances(game), BOT.chances(game.view("red")), BOT.chances(game.view("blue"))

    rich, poor = chances([5, 17, 29, 4, 6]), chances([1, 8, 10, 11, 13])
    assert rich[0]["red"] > poor[0]["red"] + 0.15
    assert rich[1]["red"] > poor[1]["red"] + 0.15
    assert rich[2]["red"] == pytest.approx(poor[2]["red"], abs=0.1)
    assert sum(poor[0].values()) == pytest.approx(1, abs=0.15)
    (game,) = games(BALANCED, 1)
    assert [c for c, chance in BOT.chances(game).items() if chance] == list(game.result.winners)
    with pytest.raises(InputError, match="a view, a game or a position"):
        BOT.chances("red")


@pytest.mark.slow
def test_it_takes_no_luck_and_chooses_among_the_best_of_all_moves():
    game, given_up, at_stake = Game(BALANCED.replace(max_rounds=3), seed=2), 0, 0
    for _ in play_out(game, [BOT] * 4):
        view = game.view()
        values = BOT.move_values(view)
        move = BOT(view, Random(1))
        assert move == BOT(view, Random(2))
        given_up += max(values.values()) - values[move]
        at_stake += max(values.values()) - sum(values.values()) / len(values)
    assert given_up < at_stake / 4
