"""Each kind of move, sentence by sentence of the rules, with its refusals."""

import pytest

from tests.engine.scenes import ends, legal, play, refused, scene

D_LANE = [f"d{row}" for row in range(1, 12)]
TAXI = {"at": {"red": "c3"}, "street": {"d3": "blue taxi:"}}
BUS = {"at": {"red": "c3"}, "street": {"d3": "blue bus:"}}
MUGGING = {"at": {"blue": "c2"}, "street": {"d2": "red"}}


class TestPush:
    def test_any_tile_enters_any_lane_at_either_end(self):
        game = scene("cane, juggle")
        lanes = {"d1 down", "d11 up", "h1 down", "h11 up", "a4 right", "k4 left"}
        assert ends(game, "push #1") == ends(game, "push #2") == lanes | {"a8 right", "k8 left"}

    @pytest.mark.parametrize(("end", "lane"), [("d1 down", D_LANE), ("d11 up", D_LANE[::-1])])
    def test_the_whole_lane_shifts_and_the_last_tile_is_bagged(self, end, lane):
        game = scene("cane", spent_tiles="discard")
        before, after = game.position(), play(game, f"push #1 {end}")
        old = [before["street"][cell] for cell in lane]
        assert after["street"] == before["street"] | dict(zip(lane, [1, *old], strict=False))
        assert (after["bag"], after["discard"]) == ([old[-1], *before["bag"]], [])

    def test_a_rider_goes_along(self):
        assert play(scene("cane", at={"blue": "d5"}), "push #1 d1 down")["pawns"]["blue"] == "d6"

    def test_a_rider_may_not_be_pushed_off(self):
        game = scene("cane", at={"blue": "d11"})
        assert "tip Blue" in refused(game, "push #1 d1 down")
        assert "d11 up" in ends(game, "push #1")

    def test_or_lands_on_the_tile_pushed_in(self):
        game = scene("cane", at={"blue": "d11"}, rider_pushed_off="wrap")
        after = play(game, "push #1 d1 down")
        assert after["street"][after["pawns"]["blue"]] == 1

    def test_a_lane_of_one_cell(self):
        game = scene("cane", town="one row", at={"blue": "d1"}, rider_pushed_off="wrap")
        assert ends(game, "push #1") == {"d1 down", "d1 up"}
        assert play(game, "push #1 d1 up")["pawns"]["blue"] == "d1"
        assert "carried" not in game.entry.sentence()

    def test_streets_in_no_lane_are_driven_and_swapped_but_not_pushed(self):
        street = {"d1": "taxi:", "e6": "police:"}
        game = scene("taxi, walk1, police", town="dead ends", at={"red": "c1"}, street=street)
        assert "in no lane" in refused(game, "push #1 d1 down")
        assert {"taxi #1 #2 d1 d2 e2", "police #3 e6 f2"} <= legal(game)

    def test_the_wrong_end(self):
        assert "d1 down or d11 up" in refused(scene("cane"), "push #1 d1 up")


class TestWalk:
    def test_leaving_the_post_office_costs_a_point(self):
        assert ends(scene("walk1"), "walk #1") == {"b1", "a2", "c2", "b3"}

    def test_up_to_the_points_and_to_another_square(self):
        game = scene("walk2", at={"red": "a1"})
        assert ends(game, "walk #1") == {"b1", "c1", "a2", "a3"}
        assert "already on a1" in refused(game, "walk #1 a1")
        assert "at least 3 steps" in refused(game, "walk #1 c2")

    def test_there_is_no_way_into_or_through_the_post_office(self):
        game = scene("walk2", at={"red": "b1"})
        assert "b3" not in ends(game, "walk #1")
        assert refused(game, "walk #1 b2") == "Nobody goes back into the post office."

    def test_nobody_stops_in_a_street_or_a_building(self):
        game = scene("walk3", at={"red": "e2"}, street={"d2": "red"})
        assert "in the street" in refused(game, "walk #1 d2")
        assert "a building" in refused(game, "walk #1 f2")

    @pytest.mark.parametrize("front", ["red", "red taxi:", "red bus:", "police:", "blue police:"])
    def test_an_open_crossing_is_one_point(self, front):
        assert "e2" in ends(scene("walk1", at={"red": "c2"}, street={"d2": front}), "walk #1")

    def test_a_closed_crossing_is_named(self):
        game = scene("walk1", at={"red": "c2"}, street={"d2": "blue"})
        assert refused(game, "walk #1 e2") == (
            "Red cannot cross at d2: the car there is blue. "
            "It takes a red tile, a police car or a traffic light."
        )

    def test_the_crossing_named_is_one_that_would_be_enough(self):
        game = scene("walk4", at={"red": "c3"}, street={"c4": "red"})
        assert "cannot cross at d5" in refused(game, "walk #1 e5")

    def test_two_streets_side_by_side_cannot_be_crossed(self):
        street = {"c1": "red", "d1": "red"}
        game = scene("walk1, light", town="double street", at={"red": "b1"}, street=street)
        assert ends(game, "walk #1") == {"b2"}
        assert "no crossing" in refused(game, "light #2 e1")

    def test_a_square_that_is_cut_off(self):
        assert "No sidewalks" in refused(scene("walk3", town="dead ends"), "walk #1 i1")

    def test_exact_spends_every_point(self):
        game = scene("walk2", at={"red": "a1"}, movement="exact")
        assert ends(game, "walk #1") == {"c1", "a3"}
        assert "exactly 2 steps" in refused(game, "walk #1 b1")

    def test_exact_never_steps_back_even_at_a_dead_end(self):
        assert not ends(scene("walk3", town="one row", movement="exact"), "walk #1")

    def test_exact_may_pass_a_cell_twice_but_not_end_where_it_began(self):
        game = scene("walk8, walk9", at={"red": "a1"}, movement="exact")
        assert (ends(game, "walk #1"), ends(game, "walk #2")) == (set(), {"b1", "a2"})

    def test_exact_enters_the_home_with_points_to_spare(self):
        assert "j10" in ends(scene("walk3", at={"red": "j9"}, movement="exact"), "walk #1")

    def test_doors_all_around(self):
        assert len(ends(scene("walk1", doors="all_around"), "walk #1")) == 8
        assert "j10" in ends(scene("walk1", at={"red": "i9"}, doors="all_around"), "walk #1")
        assert "j10" not in ends(scene("walk1", at={"red": "i9"}), "walk #1")

    def test_diagonals_are_for_walks_over_open_junctions(self):
        game = scene("walk1, light", at={"red": "c3"}, street={"d4": "red"})
        assert "e5" not in ends(game, "walk #1")
        game.change_rules(diagonal_crossing=True)
        assert "e5" in ends(game, "walk #1")
        assert ends(game, "light #2") == {"e3", "c5"}
        game.stage(street={"d4": 901})
        assert "cannot cross at d4" in refused(game, "walk #1 e5")

    def test_a_t_with_a_sidewalk_along_it_has_no_diagonal(self):
        where = {"town": "T junction", "at": {"red": "b2"}, "street": {"c3": "red"}}
        assert "d4" not in ends(scene("walk1", diagonal_crossing=True, **where), "walk #1")

    def test_unshared_squares_can_be_passed_but_not_stopped_on(self):
        game = scene("walk2", at={"red": "a1", "blue": "b1"})
        assert "b1" in ends(game, "walk #1")
        game.change_rules(shared_squares=False)
        assert ends(game, "walk #1") == {"c1", "a2", "a3"}
        assert "Blue is on b1" in refused(game, "walk #1 b1")

    def test_a_rider_does_not_walk(self):
        assert "aboard" in refused(scene("walk2", at={"red": "d2"}), "walk #1 e2")


class TestLight:
    def test_one_crossing_open_or_not(self):
        game = scene("light", at={"red": "c3"}, street={"d3": "red"})
        assert ends(game, "light #1") == {"e3", "c5"}
        assert "only to e3 or c5" in refused(game, "light #1 f3")
        assert play(game, "light #1 c5")["pawns"]["red"] == "c5"

    def test_not_onto_a_taken_square(self):
        game = scene("light", at={"red": "c2", "blue": "e2"}, shared_squares=False)
        assert "Blue is on e2" in refused(game, "light #1 e2")

    def test_it_takes_a_light_tile(self):
        assert "traffic light tile" in refused(scene("mug", at={"red": "c2"}), "light #1 e2")


class TestTaxi:
    def test_it_turns_as_it_likes_up_to_the_fare(self):
        stops = {end.split()[0] for end in ends(scene("taxi, walk2", **TAXI), "taxi #1 #2 d3")}
        assert stops == {"d1", "d2", "d4", "d5", "c4", "e4"}

    def test_it_changes_places_and_the_pawn_steps_off(self):
        game = scene("taxi, walk2", **TAXI)
        street, after = game.position()["street"], play(game, "taxi #1 #2 d3 d5 e5")
        assert after["street"] == street | {"d3": street["d5"], "d5": street["d3"]}
        assert (after["pawns"]["red"], after["turn"]) == ("e5", "blue")

    def test_exits_are_beside_the_stop_or_at_a_junctions_corners(self):
        game = scene("taxi, walk2", **TAXI)
        assert ends(game, "taxi #1 #2 d3 d5") == {"c5", "e5"}
        assert ends(game, "taxi #1 #2 d3 d4") == {"c3", "e3", "c5", "e5"}

    @pytest.mark.parametrize(
        ("move", "cause"),
        [
            ("taxi #1 #3 d3 d5 e5", "must be a walk tile"),
            ("taxi #2 #1 d3 d5 e5", "takes a taxi tile"),
            ("taxi #1 #1 d3 d5 e5", "twice"),
            ("taxi #1 #2 c4 d4 e5", "not a taxi"),
            ("taxi #1 #2 d2 d1 e1", "does not face d2"),
            ("taxi #1 #2 d3 d3 e3", "another cell"),
            ("taxi #1 #2 d3 e5 e5", "ends on a street cell"),
            ("taxi #1 #2 d3 d6 e6", "3 cells from d3"),
            ("taxi #1 #2 d3 d5 e6", "c5 or e5"),
        ],
    )
    def test_refusals(self, move, cause):
        assert cause in refused(scene("taxi, walk2, light", **TAXI), move)

    def test_a_ride_needs_room_for_both_tiles(self):
        game = scene("taxi, walk2, cane", state={"tiles_used": 1}, **TAXI)
        assert "only 1 more" in refused(game, "taxi #1 #2 d3 d5 e5")
        game = scene("taxi, walk2", tiles_per_turn=1, **TAXI)
        assert "allows only 1" in refused(game, "taxi #1 #2 d3 d5 e5")

    def test_with_no_ticket_the_fare_is_enough_and_tickets_are_only_pushed(self):
        game = scene("taxi, walk2", ride_needs_ticket=False, **TAXI)
        assert {move.kind for move in game.legal_moves() if 1 in move.tiles} == {"push"}
        assert play(game, "taxi #2 d3 d5 e5")["tiles_used"] == 1

    def test_ride_factor(self):
        game = scene("taxi, walk2", ride_factor=3, **TAXI)
        assert ends(game, "taxi #1 #2 d3 d9")
        assert not ends(game, "taxi #1 #2 d3 d10")

    def test_a_ridden_vehicle_is_not_boarded_nor_stopped_on_but_can_be_passed(self):
        game = scene("taxi, walk2", **TAXI)
        game.stage(pawns={"blue": "d4"})
        assert "Blue is riding" in refused(game, "taxi #1 #2 d3 d4 e5")
        assert ends(game, "taxi #1 #2 d3 d5")
        game.stage(pawns={"blue": "d3"})
        assert "already riding" in refused(game, "taxi #1 #2 d3 d5 e5")

    def test_it_may_set_down_where_its_passenger_boarded(self):
        game = scene("taxi, walk2", shared_squares=False, **TAXI)
        game.stage(pawns={"blue": "e5"})
        assert ends(game, "taxi #1 #2 d3 d4") == {"c3", "e3", "c5"}


class TestBus:
    def test_the_pawn_stays_aboard_and_the_turn_ends(self):
        after = play(scene("bus, walk2, cane", tiles_per_turn=4, **BUS), "bus #1 #2 d3 d5")
        assert (after["pawns"]["red"], after["to_move"]) == ("d5", "blue")

    def test_the_rider_alights_after_the_next_turn_where_the_bus_now_is(self):
        game = scene("bus, walk2", "cane", "cane", **BUS)
        after = play(game, "bus #1 #2 d3 d5", "push #11 d1 down", "end")
        assert (after["phase"], after["to_move"], after["turn"]) == ("alight", "red", "blue")
        assert len(after["hands"]["blue"]) == 5, "the draw comes first"
        assert legal(game) == {"alight c6", "alight e6"}
        assert "step off the bus first" in refused(game, "end")
        after = play(game, "alight e6")
        assert (after["pawns"]["red"], after["turn"], after["tiles_used"]) == ("e6", "green", 0)

    @pytest.mark.parametrize(("green", "exits"), [("a1", {"e5"}), ("e5", {"c5", "e5"})])
    def test_a_rider_whose_exits_are_all_taken_may_use_any(self, green, exits):
        at = {"red": "d5", "blue": "c5", "green": green}
        state = {"phase": "alight", "turn": "blue", "to_move": "red"}
        assert ends(scene("", "", "", at=at, state=state, shared_squares=False), "alight") == exits

    def test_exact_rides(self):
        game = scene("bus, walk2", movement="exact", **BUS)
        assert ends(game, "bus #1 #2 d3") == {"d1", "d5", "c4", "e4"}
        assert "exactly 2 cells" in refused(game, "bus #1 #2 d3 d4")

    def test_slide_goes_straight_and_the_tiles_close_up_with_their_riders(self):
        game = scene("bus, walk2", "", "", vehicle_motion="slide", **BUS)
        game.stage(pawns={"blue": "d4"})
        assert "straight line" in refused(game, "bus #1 #2 d3 e4")
        street, after = game.position()["street"], play(game, "bus #1 #2 d3 d5")
        closed_up = {"d3": street["d4"], "d4": street["d5"], "d5": street["d3"]}
        assert after["street"] == street | closed_up
        assert (after["pawns"]["red"], after["pawns"]["blue"]) == ("d5", "d3")

    def test_stay_moves_no_tile(self):
        game = scene("bus, walk2", vehicle_motion="stay", **BUS)
        street, after = game.position()["street"], play(game, "bus #1 #2 d3 d5")
        assert (after["street"], after["pawns"]["red"]) == (street, "d5")


class TestPolice:
    def test_a_police_car_swaps_with_any_other_tile_even_another(self):
        game = scene("police", street={"d3": "police:", "h5": "red police:"})
        assert len(ends(game, "police #1")) == 2 * 39
        assert {"d3 h5", "h5 d3"} <= ends(game, "police #1")
        assert "comes first" in refused(game, "police #1 d1 d3")
        assert "another tile" in refused(game, "police #1 d3 d3")

    def test_riders_go_along_and_the_spent_tile_is_always_bagged(self):
        game = scene("police", at={"blue": "h5"}, street={"d3": "police:"}, spent_tiles="discard")
        street, after = game.position()["street"], play(game, "police #1 d3 h5")
        assert after["street"] == street | {"d3": street["h5"], "h5": street["d3"]}
        assert (after["pawns"]["blue"], after["bag"][0], after["discard"]) == ("d3", 1, [])

    def test_the_car_must_be_on_the_board(self):
        assert "no police car" in refused(scene("police police:"), "police #1 d1 d2")


class TestMug:
    @pytest.mark.parametrize("mugger", ["b2", "k11", "h5"])
    def test_where_the_mugger_stands_does_not_matter(self, mugger):
        game = scene("mug", at={"red": mugger, "blue": "c2"}, street={"d2": "red bus:"})
        assert ends(game, "mug #1") == {"blue"}

    @pytest.mark.parametrize(
        ("square", "cause"),
        [("b2", "post office"), ("d2", "aboard"), ("a1", "no street"), ("c1", "no red tile")],
    )
    def test_safe_places(self, square, cause):
        game = scene("mug", at={"blue": square}, street={"d2": "red", "d3": "red"})
        assert cause in refused(game, "mug #1 blue")

    def test_the_victim_is_another_player_with_a_tile(self):
        game = scene("mug", "", at={"red": "c2", "blue": "c2"}, street={"d2": "red"})
        assert "another player" in refused(game, "mug #1 red")
        assert "no tile" in refused(game, "mug #1 blue")

    @pytest.mark.parametrize(
        ("police", "reach", "mugged"),
        [("d2", 1, 0), ("e4", 1, 0), ("d5", 1, 1), ("d2", 0, 1), ("f4", 2, 0), ("g4", 2, 1)],
    )
    def test_police_range_is_measured_from_the_tile(self, police, reach, mugged):
        street = {"d3": "red", police: "police:"}
        game = scene("mug", at={"blue": "c3"}, street=street, police_range=reach)
        assert len(ends(game, "mug #1")) == mugged
        assert mugged or f"police car at {police}" in refused(game, "mug #1 blue")

    def test_one_unwatched_tile_is_enough(self):
        street = {"d3": "red", "d2": "police:", "c4": "red"}
        assert ends(scene("mug", at={"blue": "c3"}, street=street), "mug #1") == {"blue"}

    def test_a_coloured_police_car_never_mugs(self):
        game = scene("mug", at={"blue": "c2"}, street={"d2": "red police:"}, police_range=0)
        assert "never mug" in refused(game, "mug #1 blue")

    def test_min_hand_goes_by_the_limit_not_by_the_tiles_held(self):
        game = scene("mug", min_hand=3, state={"lost": {"blue": 1}}, **MUGGING)
        assert ends(game, "mug #1") == {"blue"}
        game.stage(lost={"blue": 2})
        assert "spared" in refused(game, "mug #1 blue")

    def test_the_victim_is_asked_cane_or_no_cane(self):
        for hand, answers in ("walk1", {"yield"}), ("cane", {"yield", "cane #11"}):
            game = scene("mug", hand, **MUGGING)
            after = play(game, "mug #1 blue")
            assert (after["phase"], game.to_move, after["turn"]) == ("defend", "blue", "red")
            assert legal(game) == answers
            assert "must answer first" in refused(game, "push #11 d1 down")

    def test_a_cane_saves_the_hand_and_counts_for_nobodys_turn(self):
        after = play(scene("mug, cane", "cane, light", **MUGGING), "mug #1 blue", "cane #11")
        assert (after["hands"]["blue"], after["lost"]["blue"]) == ([12], 0)
        assert (after["to_move"], after["tiles_used"]) == ("red", 1)

    def test_cane_refill_at_once(self):
        game = scene("mug", cane_refill="at_once", state={"lost": {"blue": 1}}, **MUGGING)
        assert len(play(game, "mug #1 blue", "cane #11")["hands"]["blue"]) == 4

    @pytest.mark.parametrize("to", ["bag", "box", "mugger"])
    def test_yielding_loses_a_tile_and_lowers_the_limit_for_good(self, to):
        game = scene("mug", "light", mugged_tile=to, spent_tiles="discard", **MUGGING)
        after = play(game, "mug #1 blue", "yield")
        assert 11 in (after["loot"]["red"] if to == "mugger" else after[to])
        assert legal(game) == {"end"}, "loot cannot be played"
        assert len(play(game, "end", "end")["hands"]["blue"]) == 4

    def test_the_tile_lost_is_random(self):
        start = scene("mug", "light, taxi, bus", mugged_tile="box", **MUGGING)
        games = [start.from_position(start.position(), start.rules, seed=n) for n in range(30)]
        assert {play(game, "mug #1 blue", "yield")["box"][0] for game in games} == {11, 12, 13}

    def test_a_mugging_with_the_last_tile_ends_the_turn_after_the_answer(self):
        game = scene("mug", "light", "light", state={"tiles_used": 1}, **MUGGING)
        assert play(game, "mug #1 blue")["hands"]["red"] == []
        after = play(game, "yield")
        assert (len(after["hands"]["red"]), after["turn"], after["phase"]) == (5, "blue", "act")

    def test_answers_are_only_for_muggings(self):
        assert "Nobody is mugging Red" in refused(scene("cane"), "cane #1")
