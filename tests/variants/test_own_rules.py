"""Each hook, as a designer's own rule would use it."""

import random
from dataclasses import dataclass

import pytest

from pensionati import (
    Game,
    HouseRule,
    HouseRuleError,
    IllegalMove,
    InputError,
    MoveKind,
    Rules,
    bots,
    danger,
    reach,
    read_game,
    read_rules,
    route_home,
    what_if,
    write_game,
    write_rules,
)
from pensionati.engine.rules.house_rule import HOOKS
from tests.engine.scenes import ends, legal, play, refused, scene


def rule(hook, answer, name="Mine"):
    return type(name, (HouseRule,), {hook: answer})()


def test_opening_and_closing_crossings_reaches_the_paths():
    opens = rule("opens_crossing", lambda self, position, colour, cell: True)
    words = {"en": "Road works.", "it": "Lavori in corso."}
    closes = rule("why_not_cross", lambda self, p, colour, cell: cell == "d2" and words, "Works")
    game = scene("walk1", at={"red": "c2"})
    assert route_home(game, "red") is None
    game.change_rules(house_rules=[opens])
    assert route_home(game, "red")[-1] == "j10"
    assert "e2" in ends(game, "walk #1")
    game.change_rules(house_rules=[opens, closes])
    assert "Road works." in refused(game, "walk #1 e2")
    assert "Lavori in corso." in game.why_not("walk #1 e2", lang="it")


def test_allowing_and_forbidding_a_mugging_reaches_the_danger_map():
    allows = rule("allows_mug", lambda self, position, mugger, victim, square: square == "a1")
    forbids = rule("why_not_mug", lambda self, p, mugger, victim, square: "Truce.", "Truce")
    game = scene("mug", at={"blue": "a1"}, house_rules=[allows])
    assert "mug #1 blue" in legal(game)
    assert danger(game, "blue") == {"a1": {"red"}}
    game.change_rules(house_rules=[allows, forbids])
    assert game.why_not("mug #1 blue") == "Truce."
    assert danger(game, "blue") == {}


@pytest.mark.slow
def test_a_forbidden_move_has_its_reason_and_no_bot_makes_it():
    no_push = rule("why_not_move", lambda self, p, move: move.kind == "push" and "No pushing.")
    game, rng = Game(Rules(house_rules=[no_push]), seed=1), random.Random(0)
    tile = game.position()["hands"][game.to_move][0]
    assert game.why_not(f"push #{tile} d1 down") == "No pushing."
    for bot in (bots.random, bots.racer, bots.camper, bots.planner) * 3:
        assert game.play(bot(game.view(), rng)).move.kind != "push"


def test_a_rule_that_forbids_everything_cannot_stall_the_game():
    game = scene("walk1", house_rules=[rule("why_not_move", lambda self, position, move: "No.")])
    assert legal(game) == {"end"}


@dataclass(frozen=True)
class Stumble(HouseRule):
    """After a walk, a die may cost a tile."""

    sides: int = 1

    def after_move(self, draft, move):
        if move.kind == "walk" and draft.roll(range(1, self.sides + 1)) == 1:
            draft.lose(draft.who, to="box")
            draft.remember("falls", draft.position.extra.get("falls", 0) + 1)
            draft.note("Oops!")


def test_a_reaction_is_told_remembered_and_undone():
    game = scene("walk1, mug", house_rules=[Stumble()])
    entry = game.play("walk #1 b1")
    assert entry.sentence().endswith("Red loses mug (€0). Oops!")
    assert (game.position()["box"], game.position()["extra"]) == ([2], {"falls": 1})
    game.undo()
    assert "extra" not in game.position()


def test_the_end_and_the_score_can_change():
    ends_early = rule("is_over", lambda self, position, round_over: round_over or None)
    negates = rule("money", lambda self, position, colour, money: -money, "Poorest")
    hands = "cane, cane $10", "cane, cane $50"
    game = scene(*hands, may_pass=True, house_rules=[ends_early, negates])
    play(game, "end")
    assert game.result is None
    play(game, "end")
    assert (game.result.winners, game.result.money) == (("red",), {"red": -10, "blue": -50})


class Balloon(HouseRule, MoveKind):
    """A balloon tile flies to f5."""

    name = "balloon"

    def move_kinds(self):
        return [self]

    def moves(self, position, tile):
        return [self.move(tile, "f5")]

    def apply(self, draft, move):
        draft.go(draft.who, move.words[0])


def test_a_new_kind_of_tile_is_played_explained_reached_and_saved(tmp_path):
    game = scene("balloon", house_rules=[Balloon()])
    assert "A balloon tile flies to f5." in refused(game, "balloon #1 g5")
    assert "f5" in reach(game)
    assert play(game, "balloon #1 f5")["pawns"]["red"] == "f5"
    write_game(game, tmp_path / "game.json")
    again = read_game(tmp_path / "game.json", house_rules=[Balloon])
    assert again.history[0].sentence() == game.history[0].sentence()
    assert again.legal_moves() == game.legal_moves()


def test_a_file_names_the_rule_that_it_lacks_and_says_how_to_supply_it(tmp_path):
    game = scene("walk1, walk1, mug", house_rules=[Stumble(sides=6)])
    play(game, "walk #1 b1")
    write_rules(game.rules, tmp_path / "rules.toml")
    write_game(game, tmp_path / "game.json")
    how = r"house_rules=\[Stumble\]"
    with pytest.raises(InputError, match=how):
        read_rules(tmp_path / "rules.toml")
    assert read_rules(tmp_path / "rules.toml", house_rules=[Stumble]) == game.rules
    lacking = read_game(tmp_path / "game.json")
    assert lacking.undo()
    assert lacking.redo()
    with pytest.raises(IllegalMove, match=how):
        lacking.play("end")
    with pytest.raises(InputError, match=how):
        what_if(lacking, hand_size=4)
    assert what_if(lacking, house_rules=[Stumble(sides=6)]).parts_at is None


BETWEEN_TURNS = ("on_round_start", "on_turn_start", "on_turn_end", "on_draw", "on_round_end")
NOT_IN_PLAY = ("goal_of", "rulebook_paragraphs")


@pytest.mark.parametrize("hook", [*BETWEEN_TURNS, *NOT_IN_PLAY])
def test_a_rule_that_raises_between_turns_or_away_from_play_names_itself_too(hook):
    game = scene("walk2", may_pass=True, house_rules=[rule(hook, lambda self, *_: 1 / 0, "Broken")])
    kept = []

    def ask_everything():
        for step in (
            lambda: (game.entry.position.goal("red"), game.rules.referee.paragraphs),
            *[lambda: game.play("end")] * 2,
        ):
            kept[:] = game.position(), game.entries
            step()

    with pytest.raises(HouseRuleError, match=f"Broken failed in {hook}: ZeroDivisionError"):
        ask_everything()
    assert [game.position(), game.entries] == kept


@pytest.mark.parametrize("hook", [h for h in HOOKS if h not in (*BETWEEN_TURNS, *NOT_IN_PLAY)])
def test_a_rule_that_raises_names_itself_and_leaves_the_game_as_it_was(hook):
    at = {"red": "i9", "blue": "c3"}
    game = scene("walk2, mug", at=at, street={"d3": "red", "h9": "red"})
    broken = rule(hook, lambda self, *_: 1 / 0, "Broken")
    kept = []

    def switch_on_and_arrive():
        for step in (
            lambda: game.change_rules(house_rules=[broken]),
            lambda: game.play("walk #1 j10"),
        ):
            kept[:] = game.position(), game.rules, game.entries
            step()

    if hook == "allows_mug":  # Asked only where the traffic would not allow it.
        game.stage(pawns={"blue": "a1"})
    with pytest.raises(HouseRuleError, match=f"Broken failed in {hook}: ZeroDivisionError"):
        switch_on_and_arrive()
    assert [game.position(), game.rules, game.entries] == kept


def test_a_reaction_that_fails_half_way_leaves_no_trace():
    def meddle(self, draft, move):
        draft.position.pawns["blue"] = "k11"
        draft.draw("blue")
        draft.go("blue", "z99")

    game = scene("walk1", house_rules=[rule("after_move", meddle)])
    before = game.position()
    with pytest.raises(HouseRuleError, match="Mine failed in after_move"):
        game.play("walk #1 b1")
    assert (game.position(), game.history) == (before, ())
