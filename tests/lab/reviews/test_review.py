import re
from dataclasses import dataclass
from pathlib import Path

import pytest

import pensionati as kit
from pensionati import Game, HouseRule, InputError, Rules, idea, play_game, review, train_bot
from pensionati.lab.reviews.judges import MEASURED, TRUST, judge_for
from pensionati.lab.reviews.reviewer import Reviewer
from pensionati.lab.training import kept_bots, training
from pensionati.words import say
from tests.bots.scenes import at_the_door, goes_home
from tests.lab.reviews.scenes import MISER, push, red_to_move, worth


def causes(found):
    return [(point.number, point.cause, point.who) for point in found.turning_points]


def test_a_poor_choice_comes_with_a_better_move_that_can_be_played():
    game = red_to_move()
    game.play(push(game, 100))
    (point,) = review(game, bot=MISER).turning_points
    assert (point.cause, point.who, point.size) == ("choice", "red", pytest.approx(-0.09))
    assert "A poor choice by Red: −9 points" in point.sentence()
    assert "Era meglio" in point.sentence("it")
    # Two tiles with the same back may do quite different things on the street.
    assert "Push: walk 3 (€100) with a purple car on its front" in point.sentence()
    assert "Walk: walk 1 (€10), b1" in point.sentence()
    game.go_to(point.entry.parent)
    assert [game.rules.deck[id].money for id in game.play(point.better).move.tiles] == [10]


def test_the_move_that_wins_is_never_a_poor_choice():
    def poor_choices(blue):
        game = at_the_door("walk1 $100, cane $100, cane $10", blue)
        game.play(next(move for move in game.legal_moves() if goes_home([move])))
        return [it for it in review(game, bot=MISER).turning_points if it.better]

    assert poor_choices("cane $100, cane $50, cane $40")
    assert not poor_choices("cane $10, cane $20, cane $40")


def test_a_choice_is_judged_alike_whatever_the_rival_holds():
    bot, verdicts, chances = train_bot(games=0, players=2), [], []
    for blue in (10, 50):
        game = red_to_move(idea("toll", fee=500), blue=blue)
        game.play(push(game, 100))
        found = review(game, bot=bot)
        verdicts.append([(it.size, it.better) for it in found.turning_points if it.better])
        chances.append(found.chances["blue"][0])
    assert verdicts[0] == verdicts[1] != []
    assert chances[0] != chances[1]


@pytest.mark.parametrize(("money", "lucky"), [(100, True), (10, False)])
def test_a_draw_is_measured_against_the_other_draws(money, lucky):
    game = red_to_move(blue=50)
    game.stage(hands={"red": worth(game, 10)[:2]})
    game.play(push(game, 10))
    game = Game.from_position(game.position())
    drawn = [id for id in worth(game, money) if id in game.position()["bag"]]
    game.play("end", answers=drawn)
    found = review(game, bot=MISER)
    assert causes(found)[0] == (1, "luck", "red")
    assert (found.turning_points[0].size > 0) == lucky


@dataclass(frozen=True)
class Lottery(HouseRule):
    def after_move(self, draft, move):
        if draft.roll([True, False]):
            draft.put(max(draft.position.hand(draft.who), key=lambda tile: tile.money).id, "bag")


def test_a_house_rules_roll_is_luck_too():
    game = red_to_move(Rules(house_rules=[Lottery()]), blue=50)
    game.play(push(game, 10), answers=[True])
    found = review(game, bot=MISER)
    assert causes(found)[0] == (1, "luck", "red")
    assert found.turning_points[0].size < 0


def test_an_edit_is_neither_luck_nor_a_choice():
    game = red_to_move()
    game.stage(hands={"blue": worth(game, 100)[1:3]})
    assert [cause for _, cause, _ in causes(review(game, bot=MISER))] == ["change"]


def test_the_chances_run_from_the_deal_to_the_result_and_the_game_is_left_alone():
    game = play_game(Rules(max_rounds=1), ["racer", "random", "random"], 0)
    entries, found = game.entries, review(game)
    assert game.entries == entries
    *during, last = zip(*found.chances.values(), strict=True)
    assert len(during) == len(game.history)
    assert all(min(chances) > 0 and sum(chances) == pytest.approx(1) for chances in during)
    assert last == tuple(float(colour in game.result.winners) for colour in game.players)
    assert str(review(game)) == str(found)


def test_the_hands_count_for_more_where_arriving_pays_nothing():
    def leader(bonus):
        return review(red_to_move(Rules(arrival_bonus=bonus)), bot=MISER).chances["red"][0]

    assert leader(0) > leader(40) > leader(90) == leader(500) > 0.5


def test_allies_have_one_chance_from_the_moment_that_the_rule_comes_in():
    game = Game(seed=1)
    game.change_rules(idea("teams"))
    chances, (ally,) = review(game).chances, game.entry.position.allies("red")
    assert chances["red"][0] != chances[ally][0]
    assert chances["red"][1] == chances[ally][1]
    assert sum(its[1] for its in chances.values()) == pytest.approx(2)


def test_nothing_is_trained_unasked_and_the_review_says_who_judges(monkeypatch, tmp_path):
    monkeypatch.setenv(kept_bots.SETTING, str(tmp_path))
    monkeypatch.setattr(training, "usual_games", lambda *_: 2)
    game = Game(Rules(max_rounds=1), players=2, seed=1)
    assert "comes with the kit" in review(game).judged_by()
    assert not list(tmp_path.iterdir())
    bot = train_bot(game.rules, 2, jobs=1, progress=False)
    assert judge_for(game.entry.position).bot is judge_for(game.entry.position, "trained").bot
    game.change_rules(hand_size=4)
    first, then = review(game).judged_by().split("From move 1")
    assert "learned these rules in 2 games" in first
    assert "comes with the kit" in then
    assert "altre regole" in review(game, bot=bot, lang="it").judged_by()


def test_a_review_says_how_far_to_trust_it_as_the_manuals_measurements_do():
    manual = (Path(__file__).parents[3] / "docs/guide/review.md").read_text("utf-8")
    aim = float(re.search(r"mean gap of at most (\d+) points", manual)[1])
    gaps = {}
    for name, gap in re.findall(r"^\| ([\w ]+), [\w ]+ \| \d+ \|.*\| ([\d.]+) \(", manual, re.M):
        gaps.setdefault(name.lower().replace(" ", "_"), []).append(float(gap))
    assert {name: "sound" if max(its) <= aim else "mixed" for name, its in gaps.items()} == MEASURED

    def said(game):
        found = review(game)
        assert str(found).endswith(found.how_sure())
        return next(it for it in TRUST if say(f"review.trust.{it}") == found.how_sure())

    games = {name: Game(kit.preset(name), players=4, seed=1) for name in MEASURED}
    assert {name: said(game) for name, game in games.items()} == MEASURED
    games["balanced"].change_rules(hand_size=4)
    assert said(games["balanced"]) == said(Game(players=2, seed=1)) == "unmeasured"


def test_a_game_that_goes_on_costs_only_its_new_entries():
    game, reviewer = red_to_move(), Reviewer(MISER)
    game.play(push(game, 100))
    before = reviewer.moments(game.entry.line(), print)
    game.play("end")
    after = reviewer.moments(game.entry.line(), print)
    assert len(after) == 3
    assert after[1] is before[1]


def test_it_draws_itself_in_either_language_even_before_the_first_move():
    game = red_to_move()
    assert "No single draw" in str(review(game))
    empty = review(game)._repr_png_()
    game.play(push(game, 100))
    pictures = {review(game, bot=MISER, lang=lang)._repr_png_() for lang in ("en", "it")}
    assert len({empty, *pictures}) == 3


@pytest.mark.parametrize(
    ("given", "options", "said"),
    [
        (Rules(), {}, "needs a Game"),
        (Game(seed=1), {"bot": "planner"}, "Only a trained bot"),
        (Game(seed=1), {"bot": kit.bots.planner}, "Only a trained bot"),
        (Game(seed=1), {"lang": "fr"}, "fr"),
    ],
)
def test_bad_input_is_refused_with_what_would_do(given, options, said):
    with pytest.raises(InputError, match=said):
        review(given, **options)


@pytest.mark.filterwarnings("ignore::pensionati.PensionatiWarning")
def test_a_game_without_its_house_rule_is_not_judged_as_if_it_had_none(tmp_path):
    kit.write_game(Game(Rules(house_rules=[Lottery()]), seed=1), tmp_path / "game.json")
    with pytest.raises(InputError, match="without all its house rules"):
        review(kit.read_game(tmp_path / "game.json"))
