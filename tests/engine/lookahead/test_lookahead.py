from dataclasses import dataclass
from random import Random

from pensionati import HouseRule, Move
from pensionati.engine.lookahead.outcomes import outcomes, played_outcomes, sampled_outcomes
from pensionati.engine.lookahead.turns import goes_on, legal_with, play_on
from tests.engine.scenes import Wave, scene

WALK = Move("walk", (1,), ("c2",))


@dataclass(frozen=True)
class Dice(HouseRule):
    sides: int
    dice: int = 1

    def after_move(self, draft, move):
        draft.remember("rolls", [draft.roll(range(self.sides)) for _ in range(self.dice)])
        draft.draw(draft.who)


def start(red="walk1, walk1", **options):
    return scene(red, **options).entry.position


def rolls(drafts):
    return sorted(tuple(draft.position.extra["rolls"]) for draft in drafts)


def test_every_roll_is_an_outcome_and_no_draw_is():
    position = start(house_rules=[Dice(2, 2)], tiles_per_turn=1)
    played = played_outcomes(position, WALK)
    assert rolls(outcomes(position, WALK)) == rolls(played) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert {draft.position.to_move for draft in played} == {"blue"}


def test_too_many_outcomes_give_none_but_can_be_sampled():
    position = start(house_rules=[Dice(1000)])
    assert outcomes(position, WALK) == []
    assert rolls(sampled_outcomes(position, WALK)) == [(100,), (300,), (500,), (700,), (900,)]
    assert len(sampled_outcomes(start(), WALK)) == 1


def test_a_turn_goes_on_until_its_room_is_used_or_the_pawn_is_home():
    assert goes_on(*outcomes(start(), WALK))
    assert not goes_on(*outcomes(start(tiles_per_turn=1), WALK))
    assert not goes_on(*outcomes(start(at={"red": "k10"}), WALK._replace(words=("j10",))))


@dataclass(frozen=True)
class WaveButKeepOff(HouseRule):
    def move_kinds(self):
        return [Wave()]

    def why_not_move(self, position, move):
        return "Keep off." if move == WALK else None


def test_a_kinds_moves_leave_out_what_a_house_rule_forbids():
    position = start(house_rules=[WaveButKeepOff()])
    moves = legal_with(position, position.referee.kinds["walk"], 1)
    assert {move.words[0] for move in moves} == {"a2", "b1", "b3"}


def test_playing_on_stops_after_its_rounds_and_even_if_a_turn_never_ends():
    position = start(house_rules=[WaveButKeepOff()], may_pass=True)
    assert play_on(position, lambda _: Move("end"), Random(0), 3).round == 4
    assert play_on(position, lambda _: Move("wave"), Random(0), 3).round == 1
