"""What the network is shown: all that the seat may know, and nothing else."""

from dataclasses import dataclass
from random import Random

import numpy as np
import pytest

from pensionati import Game, HouseRule, Rules, idea
from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.inputs import Observer
from pensionati.bots.training.judging import try_moves
from pensionati.bots.training.player import observer_of
from pensionati.bots.training.tracker import Tracker
from pensionati.bots.training.weights import starting_network
from tests.bots.scenes import wandering


def tracker_of(view):
    tracker = Tracker(view.stand_in, view.colour)
    for seen in view.log:
        tracker.follow(seen.events)
    return tracker


def rows_of(observer, moves):
    tried = shortlist(observer, observer.start, moves)
    return try_moves(starting_network(), observer, observer.start, tried).rows


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(mugged_tile="mugger", cane_refill="at_once", spent_tiles="discard", police_range=0),
        Rules(hands_visible="vehicles"),
    ],
    ids=["as written", "loot and draws", "fronts"],
)
def test_self_play_reads_the_real_position_as_the_view_is_read(rules):
    for game in wandering(rules, 60):
        view = game.view()
        real = Observer(game.entry.position, view.colour, tracker_of(view), None)
        moves = view.legal_moves()
        assert np.array_equal(rows_of(real, moves), rows_of(observer_of(view), moves))


@pytest.mark.parametrize("name", ["sock", "market", "errand", "pickpocket"])
def test_no_input_depends_on_how_the_hidden_tiles_are_dealt(name):
    for game in wandering(idea(name), 16):
        view = game.view()
        guessed = Observer(view.guess(Random(1)), view.colour, tracker_of(view), view)
        moves = view.legal_moves()
        assert np.array_equal(rows_of(guessed, moves), rows_of(observer_of(view), moves))


def test_the_log_tells_what_went_into_the_bag_and_what_a_rival_gave_up():
    def guesses_after(walk):
        game = Game(players=2, seed=1)
        game.stage(hands={"red": [1, 5, 7, 8, 9], "blue": [14, 15, 20, 22, 23]}, to_move="red")
        game.play(f"walk #{walk} b3")
        observer = observer_of(game.view("blue"))
        return observer.known_money.draw(observer.start, ()), observer.rivals.money["red"]

    (bag_after_10, red_after_10), (bag_after_100, red_after_100) = map(guesses_after, (1, 5))
    assert bag_after_100 > bag_after_10
    assert red_after_100 < red_after_10


def test_a_view_is_read_the_same_whatever_was_read_before():
    views = [game.view("red") for game in wandering(Rules(), 12)]
    in_order = [rows(view) for view in views]
    assert [rows(view) for view in reversed(views)] == in_order[::-1]
    assert len(set(in_order)) > 6


def rows(view):
    observer = observer_of(view)
    return observer.row(observer.start)[0]


@dataclass(frozen=True)
class Fountain(HouseRule):
    def after_move(self, draft, move):
        found = draft.position.extra.get("found", [])
        if draft.position.pawn(draft.who) == "a3" and draft.who not in found:
            draft.pay(draft.who, 250)
            draft.remember("found", [*found, draft.who])


def test_a_prize_that_no_rule_declares_is_found_until_it_is_taken():
    game = Game(Rules(house_rules=[Fountain()]), players=2, seed=1)
    game.stage(hands={"red": [5, 7, 8, 9, 10]}, to_move="red")
    assert observer_of(game.view()).prize == ("a3", 250)
    game.play("walk #5 a3")
    assert observer_of(game.view()).prize is None
    assert observer_of(game.view("blue")).prize == ("a3", 250)
