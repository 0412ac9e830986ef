"""Three ideas unlike any that is shipped: an auction, a trade, and a hidden role."""

from dataclasses import dataclass

from pensionati import Action, HouseRule, Memory, MoveKind, Pile, Place, question


@dataclass(frozen=True)
class Auction(HouseRule):
    """Every {every} rounds, {lots} tiles are auctioned. Everyone bids in secret. The highest
    bidder pays the second-highest bid and keeps the tiles, which count at the end. Ties are
    rolled for."""

    every: int = 2
    lots: int = 2

    lot = Pile("Lot", icon="⚖")
    won = Pile("Bought", counts=True)
    sealed = Memory("Sealed bid", seen_by="owner")
    BIDS = (0, 20, 40, 60, 80, 100, 150)

    def on_round_start(self, draft):
        if (draft.position.round - 1) % self.every == 0:
            draft.deal(self.lot, self.lots)
            if draft.position.pile(self.lot):
                for colour in draft.position.players:
                    draft.ask(colour, self.bid)

    @question("How much do you bid for the lot?", options=BIDS, secret=True)
    def bid(self, draft, amount):
        draft.remember(self.sealed[draft.who], amount, among=self.BIDS)
        position = draft.position
        if draft.who != position.players[-1]:
            return
        bids = {c: position.recall(self.sealed[c]) for c in position.players}
        draft.note("The bids: " + ", ".join(f"{c} €{b}" for c, b in bids.items()) + ".")
        winner = draft.roll([c for c in bids if bids[c] == max(bids.values())])
        draft.charge(winner, sorted(bids.values())[-2])
        for tile in position.pile(self.lot):
            draft.put(tile, self.won[winner])
        for colour in bids:
            draft.remember(self.sealed[colour], None)


class Offer(MoveKind):
    """Once a turn, offer any tile to a rival. They name one in return, and you accept or not."""

    name = "offer"
    picks = ("tile", "player")
    moves_pawn = False
    shifts_traffic = False

    def action(self, rules):
        return "*"

    def moves(self, position, tile):
        if position.recall(self.house_rule.done):
            return []
        return [
            self.move(tile, c)
            for c in position.players
            if c != position.to_move and position.hand(c)
        ]

    def spend(self, draft, move):
        draft.put(move.tiles[0], self.house_rule.offered)

    def apply(self, draft, move):
        rule = self.house_rule
        draft.remember(rule.done, True)
        draft.ask(move.words[0], rule.counter, about=draft.who)


@dataclass(frozen=True)
class Barter(HouseRule):
    """Players may trade tiles, one for one. A deal pays both €{bonus}."""

    bonus: int = 10

    offered = Pile("On offer")
    returned = Pile("In return")
    done = Memory()
    offer = Action("trade", icon="⇄")

    def move_kinds(self):
        return [Offer()]

    def on_turn_start(self, draft, colour):
        draft.remember(self.done, None)

    def mine(self, position):
        return [*position.hand(position.to_move), "refuse"]

    @question("{about} offers you a tile. What do you give for it?", options=mine)
    def counter(self, draft, tile):
        proposer = draft.before.about
        if tile == "refuse":
            draft.put(draft.position.pile(self.offered)[0], proposer)
        else:
            draft.put(tile, self.returned)
            draft.ask(proposer, self.accept, about=draft.who)

    @question("Do you accept the tile of {about}?", options=[True, False])
    def accept(self, draft, yes):
        me, other = draft.who, draft.before.about
        draft.put(draft.position.pile(self.offered)[0], other if yes else me)
        draft.put(draft.position.pile(self.returned)[0], me if yes else other)
        if yes:
            draft.pay(me, self.bonus)
            draft.pay(other, self.bonus)


@dataclass(frozen=True)
class StrayDog(HouseRule):
    """A dog roams the town, and one player is secretly its master. After each round it runs up to
    {speed} steps towards the nearest pawn outdoors, and a pawn that it reaches drops €{bite}.
    Nobody may step on its square. After round {trial} all vote on who the master is. A master who
    is found out pays €{fine}; otherwise the master gets all the dropped money at the count."""

    speed: int = 4
    bite: int = 20
    trial: int = 3
    fine: int = 60

    kennel = Place("Kennel", icon="⌂", at="g5")
    dog = Memory("Dog", icon="♞")
    role = Memory("Role", seen_by="owner")
    hoard = Memory("Dropped money", default=0)
    votes = Memory("Votes against", by_colour=True, default=0)
    caught = Memory("Found out")

    def why_not_players(self, count):
        return "A vote needs three players." if count < 3 else None

    def on_set_up(self, draft):
        position = draft.position
        draft.remember(self.dog, position.place(self.kennel)[0])
        draft.share_out(self.role, ["master", *["innocent"] * (len(position.players) - 1)])

    def why_not_step(self, position, colour, start, to):
        return "The dog growls." if to == position.recall(self.dog) else None

    def on_round_end(self, draft):
        position = draft.position
        here = position.recall(self.dog)
        walks = position.board.sidewalks
        out = [c for c in position.players if position.pawn(c) in walks]
        if out:
            prey = min(out, key=lambda c: position.distance(here, position.pawn(c)))
            near = [s for s in walks if position.distance(here, s) <= self.speed]
            here = min(near, key=lambda s: position.distance(s, position.pawn(prey)))
            draft.remember(self.dog, here)
            if here == position.pawn(prey):
                draft.charge(prey, self.bite)
                draft.remember(self.hoard, position.recall(self.hoard) + self.bite)
        if position.round == self.trial:
            for c in position.players:
                draft.ask(c, self.vote)

    def others(self, position):
        return [c for c in position.players if c != position.to_move]

    @question("Whose dog is it?", options=others)
    def vote(self, draft, suspect):
        draft.remember(self.votes[suspect], draft.position.recall(self.votes[suspect]) + 1)
        position = draft.position
        if draft.who == position.players[-1]:
            accused = max(position.players, key=lambda c: position.recall(self.votes[c]))
            if position.recall(self.role[accused]) == "master":
                draft.remember(self.caught, accused)
                draft.charge(accused, self.fine)
            draft.reveal(self.role[accused])

    def money(self, position, colour, money):
        if position.recall(self.role[colour]) == "master" and not position.recall(self.caught):
            return money + position.recall(self.hoard)
        return None
