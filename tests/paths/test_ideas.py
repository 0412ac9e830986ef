"""Paths under the shipped ideas, alone and in pairs, against what the engine itself accepts."""

import random
from dataclasses import dataclass
from itertools import combinations, pairwise

import pytest

from pensionati import (
    Game,
    HouseRule,
    InputError,
    MoveKind,
    Rules,
    danger,
    find_route,
    heat,
    idea,
    preview,
    reach,
    route_home,
    survey,
    trails,
    walk_graph,
)
from pensionati.engine.chance import Seeded
from pensionati.engine.moves.turn import effect
from pensionati.paths.openings import Opening
from pensionati.paths.reachable import plans
from pensionati.paths.threats import threats
from pensionati.paths.walking import islands
from pensionati.variants.ideas import IDEAS
from tests.paths.scenes import TOWNS, cost, least, moves_of, play_on, turn_of

TOWN = TOWNS["small"].with_places(
    bank="b2", shops="a2 d1 a5", homes="d4 e2 b5 d5", one_way="c1 down"
)


@dataclass(frozen=True)
class NeverLeft(HouseRule):
    """Nobody steps to the left along the second or the fourth row."""

    def why_not_step(self, position, colour, start, to):
        return "Keep going." if start[1:] == to[1:] in "24" and to < start else None


RULES = {**{name: rule() for name, rule in IDEAS.items()}, "never_left": NeverLeft()}
MIXES = [(name,) for name in RULES] + random.Random(0).sample([*combinations(RULES, 2)], 12)
MIXES += [("errand", "own_homes"), ("bank", "trip"), ("overtime", "toll")]


def rules_of(*names):
    house_rules = [RULES[name] for name in names]
    return idea("ambulance").replace(board=TOWN, house_rules=house_rules, police_range=0)


def scene(names, seed):
    rng = random.Random(f"{names}{seed}")
    game = play_on(Game(rules_of(*names), seed=seed), rng, rng.randrange(8, 24))
    while game.entry.parent and game.entry.position.phase != "act":
        game.undo()
    return game


def brute_reach(start):
    """Every list of moves, with each question really answered by a word that does nothing."""
    who, best = start.to_move, {}

    def explore(position, moves, tiles):
        for move in position.legal_moves():
            if tiles + len(move.tiles) > 2:
                continue
            draft = effect(position, move, Seeded(0))
            after, line = draft.position, [*moves, move]
            while after.question and not after.mugger:
                (idle,) = (answer for answer in after.legal_moves() if not answer.tiles)
                after = effect(after, idle, Seeded(0)).position
            paid = after.cash.get(who, 0) - start.cash.get(who, 0)
            score = len(line), cost(start.rules, line) - paid
            best[after.pawns[who]] = min(best.get(after.pawns[who], score), score)
            goes_on = not (after.question or draft.turn_over or after.at_home(who))
            if goes_on and after.room() and tiles + len(move.tiles) < 2:
                explore(after, line, tiles + len(move.tiles))

    explore(start, [], 0)
    best.pop(start.pawns[who], None)
    return best


def accepted_steps(game, colour):
    """The steps of every walk that the engine accepts, for a player with no errand left."""
    steps = set()
    for square in (TOWN.post, *TOWN.sidewalks):
        position = turn_of(game, colour, square, "walk")
        position.memory = {}
        steps.update(*(pairwise(position.way(move)) for move in moves_of(position, "walk")))
    return steps


def check_walking(game, colour):
    position, steps = game.entry.position, accepted_steps(game, colour)
    assert set(walk_graph(game, colour).edges) == steps
    stops = position.pawn(colour), position.goal(colour), position.home(colour)
    legs = [least(steps, a, lambda *_: (0, 0, 1)).get(b) for a, b in pairwise(stops)]
    way, route = route_home(game, colour), find_route(game, colour)
    if stops[0] in position.street or None in legs:
        assert way is None
        assert route is None or route.closed
        return
    assert len(way) - 1 == route.steps == sum(leg[0][2] for leg in legs)
    assert route.ways == legs[0][1] * legs[1][1]
    for cells in (way, route.cells):
        assert set(pairwise(cells)) <= steps
        assert (cells[0], cells[-1]) == (stops[0], stops[2])
        assert stops[1] in cells


def check_danger(game, colour):
    position, found = game.entry.position, {}
    for rival in set(game.players) - {colour, *position.allies(colour), *position.arrivals}:
        for square in TOWN.sidewalks:
            trial = turn_of(game, rival, position.pawn(rival), "mug", **{colour: square})
            if any(move.words == (colour,) for move in moves_of(trial, "mug")):
                found.setdefault(square, set()).add(rival)
    assert danger(game, colour) == found


def check_preview(game):
    before = game.entry.position
    for move in moves_of(before, "push")[:2]:
        after = effect(before, move, Seeded(0)).position
        changes = preview(game, move)
        for colour in game.players:
            opened = {
                c for c in TOWN.streets if after.is_open(colour, c) > before.is_open(colour, c)
            }
            assert {c for c, change in changes.items() if colour in change.opens} == opened - {"c3"}


@pytest.mark.slow
@pytest.mark.parametrize("names", MIXES, ids="+".join)
def test_paths_agree_with_the_engine(names):
    game = scene(names, 0)
    position = game.entry.position
    found = plans(game)
    assert {c: (len(it.moves), it.money) for c, it in found.items()} == brute_reach(position)
    assert plans(game.view()) == found
    check_preview(game)
    for colour in game.players:
        check_walking(game, colour)
        check_danger(game, colour)
        assert trails(game.view(colour)) == trails(game)


@dataclass(frozen=True)
class NoTraffic(HouseRule):
    def opens_crossing(self, position, colour, cell):
        return True


def staged(*house_rules, hand=(1,), **edits):
    game = Game(Rules(house_rules=house_rules), seed=1)
    game.stage(to_move="red", hands={"red": hand, **edits.pop("hands", {})}, **edits)
    return game


def test_a_route_calls_at_a_secret_goal_only_for_those_who_know_it():
    game = staged(RULES["errand"], RULES["own_homes"], NoTraffic())
    routes = set()
    for shop in ("c9", "i3"):
        secret = {"value": shop, "seen_by": "red", "among": ["c9", "i3"]}
        data = game.position()
        data["memory"]["Errand.errand.red"] = secret
        twin = Game.from_position(data, game.rules)
        for source in (twin, twin.view("red")):
            assert find_route(source, "red").via == shop
            assert shop in route_home(source, "red")
            assert route_home(source, "red")[-1] == "f11"
        assert find_route(twin.view("blue"), "red").via is None
        routes.add(tuple(route_home(twin.view("blue"), "red")))
    assert len(routes) == 1
    assert find_route(game, "red", target="c3").steps == 2


def test_a_price_is_part_of_the_cost_and_a_payment_comes_off_it():
    street = {"d1": 2, "d2": 14, "d3": 15}
    game = staged(IDEAS["toll"](fee=35), hand=[1, 7], pawns={"red": "c2"}, street=street)
    assert plans(game)["e2"][1:] == (30 + 35, 35, False)
    game = staged(RULES["bank"], pawns={"red": "f5"})
    assert plans(game)["g5"].money == game.rules.deck[1].money - 60


def about_to_pass(rival_holds):
    walk = next(tile.id for tile in Rules().deck if tile.steps == 3)
    pawns, hands = {"red": "a1", "blue": "b1"}, {"blue": rival_holds}
    game = staged(IDEAS["trip"](steps=0), hand=[walk, 1], hands=hands, pawns=pawns)
    return game, f"walk #{walk} c2"


def test_a_plan_takes_it_that_a_question_stops_nobody_and_says_so():
    game, walk = about_to_pass([])
    assert [str(move) for move in reach(game)["c2"]] == [walk]
    assert (plans(game)["c2"].asked, plans(game)["a2"].asked) == (True, False)


def test_a_walk_that_goes_on_after_a_question_is_one_leg_and_one_that_is_stopped_ends():
    cane = next(tile.id for tile in Rules().deck if tile.action == "cane")
    game, walk = about_to_pass([cane])
    game.play(walk)
    game.play("trip pass")
    assert [leg.cells for leg in trails(game)["red"]] == [("a1", "b1", "c1", "c2")]
    assert heat(game).visits == {"b1": 1, "c1": 1, "c2": 1}
    game.undo()
    game.play(f"trip #{cane}")
    game.play("walk #1 c1")
    assert [leg.cells for leg in trails(game)["red"]] == [("a1", "b1"), ("b1", "c1")]


def test_the_questions_of_a_set_up_are_no_turns_spent_waiting():
    game = play_on(Game(idea("sock"), seed=0), random.Random(0), 4)
    assert game.entry.position.phase == "act"
    assert not heat(game).waiting


def test_the_police_watch_further_for_the_player_with_that_power():
    police = next(tile.id for tile in Rules().deck if tile.vehicle == "police")
    cars = iter(tile.id for tile in Rules().deck if tile.vehicle != "police")
    street = {cell: next(cars) for cell in Rules().board.streets}
    game = staged(RULES["powers"], hand=[], street=street | {"d1": police})
    position = game.entry.position
    assert position.tile_at("d3").colour == "red"
    assert threats(position, "blue")["e3"]["red"] == "d3"
    assert threats(position, "yellow")["e3"]["red"] == "e4"


def test_squares_that_cannot_be_walked_back_from_are_another_island():
    @dataclass(frozen=True)
    class Turnstile(HouseRule):
        def why_not_step(self, position, colour, start, to):
            return "No way back." if start == "c1" else None

    assert ["c1"] in islands(staged(Turnstile()).entry.position, "red")


class Vault(MoveKind):
    name, picks = "vault", ("cell",)

    def moves(self, position, tile):
        across = position.referee.town.across[position.pawn(position.to_move)]
        return [self.move((), to) for to in across]

    def apply(self, draft, move):
        draft.go(draft.who, move.words[0], self.name)
        draft.end_turn()


@dataclass(frozen=True)
class Vaulting(HouseRule):
    def why_not_cross(self, position, colour, cell):
        return "Closed."

    def move_kinds(self):
        return [Vault()]


def test_a_blocked_route_lists_a_house_rules_move_and_prints_in_a_line():
    route = find_route(staged(Vaulting(), pawns={"red": "c2"}), "red", target="e2")
    assert route.closed == {"d2": [Opening("light"), Opening("vault")]}
    assert repr(route).startswith("<Route c2 e2: 1 step, closed at d2")
    assert repr(route.closed) == "{'d2': [<light>, <vault>]}"


@pytest.mark.parametrize("names", [("own_homes", "errand"), ("ambulance", "never_left")])
def test_a_survey_follows_set_up_homes_goals_and_barred_steps(names):
    rules = rules_of(*names)
    found, games = survey(rules, deals=40, colour="blue"), [Game(rules, seed=s) for s in range(40)]
    for colour, odds in found.way_home.items():
        assert odds.rate == sum(route_home(game, colour) is not None for game in games) / 40
    games[0].change_rules(house_rules=[*rules.house_rules, NoTraffic()])
    home = games[0].entry.position.home("blue")
    best = least(accepted_steps(games[0], "blue"), TOWN.post, lambda *_: (0, 0, 1))[home]
    assert (found.home, found.steps, found.ways) == (home, best[0][2], best[1])


def test_a_survey_says_so_when_no_way_could_lead_home():
    @dataclass(frozen=True)
    class Curfew(HouseRule):
        def why_not_step(self, position, colour, start, to):
            return "Stay in."

    with pytest.raises(InputError, match="no way on foot to j10"):
        survey(Rules(house_rules=[Curfew()]), deals=1)
