"""Games under the ideas, and under a designer's rule that is like none of them."""

from dataclasses import dataclass
from random import Random

from pensionati import Game, HouseRule, Memory, Pile, Place, idea, question
from pensionati.variants.ideas import IDEAS, idea_source
from tests.files.samples import play, run_cell


@dataclass(frozen=True)
class Wager(HouseRule):
    """Each round begins with a secret bet, and a tile for the pot. The poorest wins."""

    pot = Pile({"en": "Pot", "it": "Piatto"}, seen_by="nobody")
    bet = Memory({"en": "Bet", "it": "Puntata"}, seen_by="owner")
    booth = Place({"en": "Booth", "it": "Chiosco"}, icon="?", at="c3, d1 down")

    def on_round_start(self, draft):
        draft.deal(self.pot)
        draft.ask(draft.position.players[-1], self.stake)

    @question(
        {"en": "Your bet?", "it": "Che cosa punti?"},
        options=["heron", "otter"],
        labels={"heron": {"en": "Heron", "it": "Airone"}, "otter": {"en": "Otter", "it": "Lontra"}},
        secret=True,
    )
    def stake(self, draft, animal):
        draft.remember(self.bet[draft.who], animal, among=["heron", "otter"])
        draft.note(f"You back the {animal}.", to=draft.who)
        draft.charge(draft.who, 5)

    def winners_of(self, position, money):
        return [min(money, key=money.get)]


KINDS = {**IDEAS, "wager": Wager}
_rng = Random(13)
ALONE = [(name,) for name in KINDS]
PAIRS = [tuple(_rng.sample(list(KINDS), 2)) for _ in range(6)] + [("trip", "market")]


def pasted(name, *edits):
    """A designer's copy of an idea, with some words changed."""
    code = idea_source(name)
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return run_cell(code)[IDEAS[name].__name__]


def rules_with(*names):
    deck_of = idea("ambulance" if "ambulance" in names else "toll")
    return deck_of.replace(house_rules=[KINDS[name]() for name in names])


def game_with(*names, seed=0, moves=20):
    """The pawns begin close together near the homes, so that they meet, mug and arrive."""
    rules, rng = rules_with(*names), Random(seed)
    game = Game(rules, players=rng.choice(rules.player_counts[:3]), seed=seed)
    squares = ["i9", "j9", "i10", "g9", "i7", "g7", "f9"]
    game.stage(pawns={colour: rng.choice(squares) for colour in game.players})
    return play(game, moves, seed)
