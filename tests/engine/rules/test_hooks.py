"""What a house rule can do to the flow of a game, its tiles, its memory and its money."""

import random

import pytest

from pensionati import (
    Action,
    Board,
    Deck,
    Game,
    HouseRule,
    HouseRuleError,
    InputError,
    Memory,
    MoveKind,
    PensionatiWarning,
    Pile,
    Place,
    Rules,
    Tile,
    Vehicle,
    fingerprint,
    idea,
    question,
)
from pensionati.engine.chance import Replayed
from tests.engine.scenes import ends, every_tile, legal, play, refused, scene


def rule(name="Mine", **members):
    return type(name, (HouseRule,), members)()


def now(game):
    return game.entry.position


def test_the_hooks_come_in_the_order_of_the_game():
    def telling(hook):
        return lambda self, draft, *about: draft.note(" ".join((hook, *map(str, about[:2]))))

    hooks = "on_set_up on_round_start on_turn_start on_enter on_stop after_move on_turn_end on_draw"
    told = rule(**{hook: telling(hook) for hook in [*hooks.split(), "on_round_end"]})
    game = Game(Rules(house_rules=[told], may_pass=True), players=2, seed=7)
    first, second = game.players
    game.stage(hands={first: [3, 4, 5, 6, 7]})
    play(game, "walk #3 a1", "end", "end")
    notes = [e.detail["en"] for entry in game.entries for e in entry.events if e.kind == "note"]
    assert notes == [
        *("on_set_up", "on_round_start", f"on_turn_start {first}"),
        *(f"on_enter {first} b1", f"on_enter {first} a1", f"on_stop {first} a1"),
        *("after_move walk #3 a1", "after_move end", f"on_turn_end {first}", f"on_draw {first}"),
        *(f"on_turn_start {second}", "after_move end", f"on_turn_end {second}"),
        *("on_round_end", "on_round_start", f"on_turn_start {first}"),
    ]


def asking_in(hook):
    def ask(self, draft, *_):
        if not draft.position.recall(self.done):
            draft.remember(self.done, True)
            for colour in draft.position.players:
                draft.ask(colour, self.vote, about=hook)

    vote = question("Well?", options=[True, False])(lambda self, draft, yes: None)
    return rule(**{hook: ask, "vote": vote, "done": Memory()})


@pytest.mark.parametrize(
    "hook",
    [
        *("on_set_up", "on_round_start", "on_turn_start", "on_enter", "on_stop", "after_move"),
        *("on_turn_end", "on_draw", "on_round_end"),
    ],
)
def test_a_question_at_any_point_holds_the_game_up_and_changes_nothing_else(hook):
    plain = Game(players=3, seed=5)
    asked = Game(Rules(house_rules=[asking_in(hook)]), players=3, seed=5)
    voters = []
    for _ in range(10):
        while now(asked).phase == "vote":
            assert (legal(asked), now(asked).about) == ({"vote yes", "vote no"}, hook)
            assert Game.from_position(asked.position(), asked.rules).position() == asked.position()
            voters.append(asked.to_move)
            asked.play("vote yes")
        assert asked.position() | {"memory": 0} == plain.position() | {"memory": 0}
        move = min(plain.legal_moves(), key=lambda move: move.kind != "walk")
        plain.play(move)
        asked.play(move)
    assert voters == list(plain.players)


def test_a_turn_that_was_ended_stays_ended_after_a_question():
    game = scene("walk1", may_pass=True, house_rules=[asking_in("after_move")])
    assert play(game, "end", "vote no", "vote no")["turn"] == "blue"


def test_a_mugging_and_a_bus_ride_add_no_key_to_a_position():
    keys = Game().position().keys()
    game = scene("mug, bus, walk1", at={"blue": "c3"}, street={"d3": "red"})
    assert play(game, "mug #1 blue").keys() == keys
    assert (now(game).mugger, now(game).between_turns) == ("red", False)
    game = scene("bus, walk1", at={"red": "c3"}, street={"d3": "bus:"}, may_pass=True)
    assert play(game, "bus #1 #2 d3 d2", "end").keys() == keys
    assert (now(game).phase, now(game).mugger, now(game).between_turns) == ("alight", None, True)


def test_a_mugging_out_of_turn_has_the_right_mugger():
    class Revenge(HouseRule):
        def after_move(self, draft, move):
            if move.kind == "walk":
                draft.ask("blue", self.pounce)

        @question("Pounce?", options=["yes"])
        def pounce(self, draft, _):
            draft.attack("red")

    game = scene("walk1, cane $5", mugged_tile="mugger", house_rules=[Revenge()])
    play(game, "walk #1 b1", "pounce yes")
    assert (game.to_move, now(game).mugger) == ("red", "blue")
    assert Game.from_position(game.position(), game.rules).position() == game.position()
    assert play(game, "yield")["loot"]["blue"] == [2]


class Bids(HouseRule):
    bid = Memory("Bid", seen_by="owner", default=0)

    def on_set_up(self, draft):
        for colour in draft.position.players:
            draft.ask(colour, self.offer)

    @question("How much?", options=[10, 20, "All I have"], secret=True)
    def offer(self, draft, amount):
        draft.remember(self.bid[draft.who], amount, among=[10, 20, "All I have"])
        draft.note(f"You bid {amount}.", to=draft.who)


def test_a_secret_answer_leaves_no_trace_in_another_seats_view():
    views = []
    for answer in ("offer 10", "offer all_i_have"):
        game = Game(Rules(house_rules=[Bids()]), players=2, seed=1)
        first, second = game.players
        entry = game.play(answer)
        views.append(game.view(second))
    assert views[0] == views[1]
    assert entry.seen_by(second).notation == "offer ?"
    assert str(entry.seen_by(first)).endswith("All I have. You bid All I have.")
    guesses = {views[0].guess(random.Random(n)).recall(Bids.bid[first]) for n in range(20)}
    assert guesses == {10, 20, "All I have"}
    assert "Choose from offer 10, offer 20 or offer all_i_have" in refused(game, "offer 15")


class Roles(HouseRule):
    role = Memory("Role", seen_by="owner")

    def on_set_up(self, draft):
        draft.share_out(self.role, ["thief", "saint", "saint", "saint"])

    def after_move(self, draft, move):
        draft.reveal(self.role[draft.who])


def test_a_pack_that_is_shared_out_has_one_thief_in_every_sample_and_can_be_revealed():
    game, rng = Game(Rules(house_rules=[Roles()]), seed=1), random.Random(0)
    first = game.to_move

    def thieves(position):
        return tuple(c for c in game.players if position.recall(Roles.role[c]) == "thief")

    (thief,) = thieves(now(game))
    saint = next(colour for colour in game.players[1:] if colour != thief)
    guesses = {thieves(game.view(saint).guess(rng)) for _ in range(40)}
    assert guesses == {(colour,) for colour in game.players if colour != saint}
    assert Game.from_position(game.position(), game.rules).position() == game.position()
    role = now(game).recall(Roles.role[first])
    assert str(game.play(game.legal_moves()[0]).seen_by(saint)).endswith(f"): {role}.")
    assert game.view(saint).recall(Roles.role[first]) == role
    assert {len(thieves(game.view(saint).guess(rng))) for _ in range(20)} == {1}


def test_tiles_on_offer_from_the_bag_are_where_a_sample_has_them():
    def top(self, position):
        return position.pile(self.peeked)

    class Peek(HouseRule):
        peeked = Pile(seen_by="nobody")

        def on_set_up(self, draft):
            draft.deal(self.peeked, 2)
            draft.ask(draft.who, self.keep)

        @question("Which?", options=top)
        def keep(self, draft, tile):
            draft.put(tile, draft.who)

    game = Game(Rules(house_rules=[Peek()]), seed=1)
    assert game.view().sample(random.Random(0)).legal_moves() == game.legal_moves()
    assert game.view(game.players[1]).pile(Peek.peeked) == (None, None)
    game.play(game.legal_moves()[0])
    assert game.view().pile(Peek.peeked) == (None,)


def test_two_rules_keep_their_memories_and_piles_apart_even_with_one_base():
    class Counting(HouseRule):
        count, heap = Memory(default=0), Pile()

        def after_move(self, draft, move):
            draft.remember(self.count, draft.position.recall(self.count) + self.by)
            draft.deal(self.heap, self.by)

    one, two = (type(name, (Counting,), {"by": by})() for name, by in (("One", 1), ("Two", 2)))
    game = scene("walk1, walk1, walk1", tiles_per_turn=3, house_rules=[one, two])
    play(game, "walk #1 b1", "walk #2 a1")
    assert [now(game).recall(it.count) for it in (one, two)] == [2, 4]
    assert [len(now(game).pile(it.heap)) for it in (one, two)] == [2, 4]


@pytest.mark.parametrize("to", ["bag", "box", "discard", "blue", "d1", "pile"])
@pytest.mark.parametrize("tile", [2, 11, 901])
def test_a_tile_can_be_put_anywhere_and_none_is_lost(tile, to):
    def put(self, draft, move):
        draft.put(tile, self.heap if to == "pile" else to)

    game = scene("walk1, cane", house_rules=[rule(after_move=put, heap=Pile())])
    deck, after = every_tile(game.position()), play(game, "walk #1 b1")
    assert every_tile(after) == deck
    found = {"blue": after["hands"]["blue"], "d1": [after["street"]["d1"]], **after}
    assert tile in (after["piles"]["Mine.heap"]["tiles"] if to == "pile" else found[to])


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda self, draft: draft.put(101, "bag"), "would leave a gap"),
        (lambda self, draft: draft.put(2, "bog"), 'Did you mean "bag"'),
        (lambda self, draft: draft.put("cane", "bag"), "not a tile of the deck"),
        (lambda self, draft: draft.spend(11), "Red does not hold tile 11"),
        (lambda self, draft: draft.pay("red", "ten"), "A sum of money"),
        (lambda self, draft: draft.ask("red", "Which?"), "not a question of a rule in force"),
        (lambda self, draft: draft.remember(self.secret, 1), r"self.secret\[colour\]"),
        (lambda self, draft: draft.remember(Memory(), 1), "attribute of the rule’s class"),
        (lambda self, draft: draft.set_turns(["pink"]), "set_turns"),
    ],
)
def test_a_wrong_use_of_the_draft_is_explained(act, cause):
    wrong = rule(after_move=lambda self, d, move: act(self, d), secret=Memory(seen_by="owner"))
    with pytest.raises(HouseRuleError, match=cause):
        scene("walk1, cane", house_rules=[wrong]).play("walk #1 b1")


@pytest.mark.parametrize(
    ("hook", "answer", "cause"),
    [
        ("limit_for", 1000, "at most"),
        ("limit_for", "two", "whole number"),
        ("home_of", "d1", "sidewalk square"),
        ("price_of", "free", "sum of money"),
    ],
)
def test_a_wrong_answer_is_explained(hook, answer, cause):
    with pytest.raises(HouseRuleError, match=cause):
        scene("walk1", house_rules=[rule(**{hook: lambda *_: answer})]).play("walk #1 b1")


def test_a_rule_can_give_an_extra_turn_and_make_a_player_miss_one():
    def again(self, draft, move):
        if move.kind == "walk":
            draft.set_turns([draft.who, *draft.position.turns_left()])

    def nap(self, draft, colour):
        if colour == "blue":
            draft.end_turn()

    house = [rule(after_move=again, on_turn_start=nap)]
    game = scene("walk1", "cane", "cane", may_pass=True, house_rules=house)
    turns = [play(game, move)["turn"] for move in ("walk #1 b1", "end", "end", "end")]
    assert (turns, now(game).round) == (["red", "red", "green", "red"], 2)


def test_a_rider_steps_off_before_their_own_turn_whatever_the_order():
    twice = rule(
        after_move=lambda self, draft, move: draft.set_turns(["red"] * (move.kind == "bus"))
    )
    game = scene("bus, walk1", at={"red": "c3"}, street={"d3": "bus:"}, house_rules=[twice])
    assert play(game, "bus #1 #2 d3 d2")["phase"] == "alight"
    assert Game.from_position(game.position(), game.rules).position() == game.position()
    after = play(game, "alight e2")
    assert (after["phase"], after["to_move"], after["round"]) == ("act", "red", 1)


def test_a_rider_who_is_off_the_bus_by_then_is_not_asked_to_step_off():
    waiting = {"pending": [{"name": "alight", "who": "blue"}], "phase": "hide"}
    game = scene("cane", state=waiting, house_rules=idea("sock").house_rules)
    assert play(game, "hide #1")["phase"] == "act"


def test_rules_that_never_let_anyone_decide_are_stopped(monkeypatch):
    monkeypatch.setattr("pensionati.engine.moves.turn._MOST_STEPS", 100)

    def for_ever(self, draft, colour):
        draft.set_turns([colour])
        draft.end_turn()

    with pytest.raises(HouseRuleError, match="without anyone having a decision"):
        Game(Rules(house_rules=[rule(on_turn_start=for_ever)]))


def test_a_rule_that_joins_is_set_up_once_and_one_that_leaves_is_put_away():
    game = Game(seed=1)
    before, market = game.position(), idea("market").house_rules
    game.change_rules(house_rules=market)
    piles = game.position()["piles"]
    game.change_rules(hand_size=4)
    assert (game.position()["piles"], len(piles["Market.stall"]["tiles"])) == (piles, 3)
    assert "From Market to the bag" in str(game.change_rules(house_rules=[]))
    assert game.position() == before


def test_a_question_goes_with_its_rule_and_waits_behind_a_new_one():
    game = scene("mug, cane", at={"blue": "c3"}, street={"d3": "red"})
    before = play(game, "mug #1 blue")
    game.change_rules(house_rules=idea("sock").house_rules)
    assert (now(game).phase, game.to_move) == ("hide", "red")
    assert "your sock?” is dropped" in str(game.change_rules(house_rules=[]))
    assert game.position() == before
    game.undo()
    assert play(game, "hide #2", "hide #11")["phase"] == "defend"


def test_a_question_left_with_nothing_to_choose_can_be_passed_over():
    game = Game(idea("sock"), players=2, seed=1)
    game.stage(hands={game.to_move: []})
    assert legal(game) == {"end"}
    assert str(game.play("end")).endswith("has nothing to choose from.")
    assert (now(game).phase, game.to_move) == ("hide", game.players[1])


def test_a_walk_goes_round_a_barred_step():
    def works(self, position, colour, start, to):
        return {"en": "Road works.", "it": "Lavori."} if to in ("b1", "e1") else None

    house = [rule(why_not_step=works)]
    game = scene("walk2, walk4, light", at={"red": "c1"}, house_rules=house)
    assert refused(game, "walk #1 a1") == refused(game, "light #3 e1") == "Road works."
    assert ends(game, "walk #2") == {"c2", "c3", "b3", "a3"}


def test_a_rule_can_name_the_winners():
    poorest = rule(winners_of=lambda self, position, money: min(money, key=money.get))
    game = scene("walk1, cane $50", at={"red": "i10"}, house_rules=[poorest])
    game.play("walk #1 j10")
    assert (game.result.winners, game.result.reason) == (("blue",), "house_rule")


def test_an_older_rules_helper_is_not_taken_for_a_hook():
    class Older(HouseRule):
        def home_of(self, colour):
            return "a1"

        def is_over(self, position, round_over):
            return position.pawn("red") == self.home_of("red") or None

    game = scene("walk2", house_rules=[Older()])
    game.play("walk #1 a1")
    assert (game.result.arrived, game.result.ending) == (None, "house_rule")


def test_a_hook_with_the_wrong_arguments_is_warned_of():
    with pytest.warns(PensionatiWarning, match=r"on_turn_start\(self, draft, colour\)"):
        Rules(house_rules=[rule(on_turn_start=lambda self, draft: None)])


def test_a_question_cannot_take_the_name_of_a_move():
    clash = rule(walk=question("Which?", options=[1])(lambda *_: None))
    with pytest.raises(HouseRuleError, match="rename the method"):
        Game(Rules(house_rules=[clash]))


def test_a_version_covers_parts_and_questions(monkeypatch):
    cell = {"__name__": "__main__", "SUM": 1, "HouseRule": HouseRule, "question": question}
    exec(
        "class Gift(HouseRule):\n"
        "    def on_set_up(self, draft): draft.ask('red', self.accept)\n"
        "    @question('Well?', options=lambda self, position: [SUM])\n"
        "    def accept(self, draft, sum): draft.pay('red', SUM)",
        cell,
    )
    rules = Rules(house_rules=[cell["Gift"]()])
    old, was = rules.snapshot(), rules.fingerprint
    cell["SUM"] = 2
    assert old.fingerprint == was != rules.fingerprint
    assert play(Game(old), "accept 1")["cash"] == {"red": 1}
    assert fingerprint(rule(x=Place(at="a1"))) != fingerprint(rule(x=Place(at="a2")))


class Stash(MoveKind):
    name, picks = "stash", ("tile",)

    def action(self, rules):
        return "*"

    def moves_of(self, position, hand):
        return [self.move(tile) for tile in hand]

    def apply(self, draft, move):
        pass


def test_a_kind_that_takes_any_tile_is_named_as_itself():
    game = scene("police $10", house_rules=[rule(move_kinds=lambda self: [Stash()])])
    assert list(game.rules.referee.kinds["stash"].moves(now(game), 1)) == [Stash().move(1)]
    assert str(game.play("stash #1")) == "Red plays stash (spending police (€10))."


def test_sentences_use_the_labels_of_a_new_front_and_back():
    looks = rule(tram=Vehicle({"en": "tramcar", "it": "tranvai"}), nap=Action("siesta", icon="z"))
    game = scene("tram: red nap", house_rules=[looks])
    assert "a red tramcar" in str(game.play("push #1 d1 down"))
    assert "tranvai" in game.entry.sentence("it")
    assert game.start.position.hand("red")[0].action.icon == "z"


def test_a_misspelt_vehicle_is_warned_of():
    with pytest.warns(PensionatiWarning, match='"buss".*Did you mean "bus"'):
        Rules(deck=Deck([Tile(1, "buss", None, "mug")]))


def test_a_towns_text_names_places():
    board = Board.parse("P.~.H\n\n Park : B1; d1\nOne-way: c1 DOWN\npark: a1")
    assert board.places == {"one_way": ("c1 down",), "park": ("b1", "d1", "a1")}
    assert Board.parse(str(board)) == board != Board(board.rows)
    assert Rules(board=board).fingerprint != Rules(board=Board(board.rows)).fingerprint


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bank: z9", "off the board"),
        ("bank: here", "neither a cell"),
        ("way: b1 down", "Its lanes are c1 down"),
        ("2nd: b1", "name of a place"),
        ("..:..", "c2"),
    ],
)
def test_a_bad_place_is_explained(line, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(f"P.~.H\n{line}")


def test_playing_without_history_is_the_same_game():
    game = Game(idea("market"), seed=2)
    position, rng = now(game), random.Random(0)
    for _ in range(30):
        move = rng.choice(position.legal_moves())
        position = position.after(move, Replayed(game.play(move).answers, rng))
        assert position.as_dict() == game.position()


def test_a_method_that_does_nothing_is_not_called_after_every_move():
    class Idle(HouseRule):
        def after_move(self, draft, move):
            """Nothing yet."""

    class Busy(HouseRule):
        def after_move(self, draft, move):
            draft.note("A move.")

    called = [len(Rules(house_rules=[it()]).referee.after_move) for it in (Idle, Busy)]
    assert called == [0, 1]
