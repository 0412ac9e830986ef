"""House rules with one planted fault each, and some that only look as if they had one."""

import random

from pensionati import Action, HouseRule, Memory, MoveKind, Place, Vehicle, Yield, question


def canes(position, colour):
    return sum(tile.action == "cane" for tile in position.hand(colour))


def neighbour(position):
    return position.players[position.players.index(position.to_move) - 1]


class Rest(MoveKind):
    name, picks = "rest", ()

    def moves(self, position, tile):
        return [self.move()]

    def apply(self, draft, move):
        draft.end_turn()


def bringing(kind, **methods):
    """A rule that adds a kind of move, with some of that kind's methods replaced."""
    changed = type("Changed", (kind,), methods)
    return type("Brings", (HouseRule,), {"move_kinds": lambda self: [changed()]})()


def fail(*_):
    raise KeyError("planted")


# No effect


class MisspeltKind(HouseRule):
    def price_of(self, position, move):
        return 10 if move.kind == "shove" else 0


class OpensWhatIsOpen(HouseRule):
    def opens_crossing(self, position, colour, cell):
        return position.tile_at(cell).colour == colour


class HalfIdle(HouseRule):
    def money(self, position, colour, money):
        return money + 5

    def on_turn_end(self, draft, colour):
        draft.pay(colour, 0)


# Errors


class FailsAtSetUp(HouseRule):
    def on_set_up(self, draft):
        fail()


class FailsOnPush(HouseRule):
    def after_move(self, draft, move):
        if move.kind == "push":
            fail()


class FailsAtTheCount(HouseRule):
    def is_over(self, position, round_over):
        return round_over

    def winners_of(self, position, money):
        fail()


class FailsInRoundTwo(HouseRule):
    def why_not_move(self, position, move):
        return position.round == 2 and fail()


class UnknownParagraph(HouseRule):
    def rulebook_paragraphs(self):
        return {"aims": "Win."}


class SecretWithNoAmong(HouseRule):
    lucky = Memory(seen_by="nobody")

    def on_set_up(self, draft):
        draft.remember(self.lucky, 7)

    def money(self, position, colour, money):
        return money + position.recall(self.lucky)


class OwnDice(HouseRule):
    def on_turn_start(self, draft, colour):
        draft.pay(colour, random.randint(1, 100))


# Leaks


class NoPushingNearCanes(HouseRule):
    def why_not_move(self, position, move):
        return "No." if move.kind == "push" and canes(position, neighbour(position)) else None


class PricedByRivalsHand(HouseRule):
    def price_of(self, position, move):
        return sum(tile.money for tile in position.hand(neighbour(position)))


class PricedByPushedTile(HouseRule):
    def price_of(self, position, move):
        return position.rules.deck[move.tiles[0]].money if move.kind == "push" else 0


class TellingReason(HouseRule):
    def why_not_move(self, position, move):
        return f"Mind {position.hand(neighbour(position))}." if move.kind == "walk" else None


class CanesAddRoom(HouseRule):
    def limit_for(self, position, colour, limit, value):
        return value + canes(position, colour) * (limit == "min_hand")


class Announces(HouseRule):
    def on_turn_end(self, draft, colour):
        draft.note(f"{canes(draft.position, colour)} canes.")


class KeepsInExtra(HouseRule):
    def on_turn_end(self, draft, colour):
        draft.remember("canes", canes(draft.position, colour))


class KeepsInTheOpen(HouseRule):
    richest = Memory()

    def on_set_up(self, draft):
        draft.remember(self.richest, draft.position.money(draft.position.turn))


class AsksOnlyTheArmed(HouseRule):
    def on_turn_end(self, draft, colour):
        if canes(draft.position, colour):
            draft.ask(colour, self.wave)

    @question("Do you wave it?", options=[True, False])
    def wave(self, draft, waves):
        draft.note("So be it.")


class RichestFirst(HouseRule):
    def on_round_start(self, draft):
        draft.set_turns(sorted(draft.position.players, key=draft.position.money))


class HintsAtSecret(HouseRule):
    number = Memory(seen_by="nobody")

    def on_set_up(self, draft):
        draft.roll(range(10), into=self.number)

    def on_round_end(self, draft):
        draft.note(f"It is {draft.position.recall(self.number)}.")


class TellsSecretAnswer(HouseRule):
    def on_turn_start(self, draft, colour):
        draft.ask(colour, self.bid)

    @question("What do you bid?", options=[0, 10, 20], secret=True)
    def bid(self, draft, amount):
        draft.charge(draft.who, amount)


# No leaks


class GivesUpSecret(HintsAtSecret):
    def on_round_end(self, draft):
        super().on_round_end(draft)
        draft.remember(self.number, None)


class ShowsThenPays(HouseRule):
    def on_turn_end(self, draft, colour):
        draft.show(draft.position.hand(colour))
        draft.pay(colour, 10 * canes(draft.position, colour))


class Whispers(HouseRule):
    def on_turn_end(self, draft, colour):
        draft.note(f"{canes(draft.position, colour)} canes.", to=colour)


class RollsInTheOpen(HouseRule):
    def on_turn_end(self, draft, colour):
        draft.pay(colour, draft.roll([1, 2, 3, 4, 5, 6]))


# Never legal


class NeverAsks(HalfIdle):
    @question("Well?", options=["yes"])
    def unasked(self, draft, answer):
        pass


class NoPushing(HouseRule):
    def why_not_move(self, position, move):
        return "No." if move.kind == "push" else None


class SameYield(HouseRule):
    def move_kinds(self):
        return [Yield()]


# Games that stick


class AsksForEver(HouseRule):
    def on_turn_start(self, draft, colour):
        draft.ask(colour, self.again)

    @question("Again?", options=[True, False])
    def again(self, draft, answer):
        draft.ask(draft.who, self.again)


class AlwaysAnotherTurn(HouseRule):
    def on_turn_end(self, draft, colour):
        draft.set_turns([colour])


class NobodyPlays(HouseRule):
    def on_turn_start(self, draft, colour):
        draft.set_turns([colour])
        draft.end_turn()


class NoDrawing(HouseRule):
    def on_draw(self, draft, colour):
        return True


class HomeIsShut(HouseRule):
    def on_stop(self, draft, colour, square):
        if square == draft.position.home(colour):
            draft.go(colour, draft.position.board.post)


# Things that are missing


class Elsewhere(HalfIdle):
    pier = Place("Pier", at="z26")
    flats = Place("Flat", at="e5", by_colour=True)
    tram = Vehicle("tram")
    nap = Action("nap")

    def on_turn_end(self, draft, colour):
        draft.pay(colour, len(draft.position.place("church")))
