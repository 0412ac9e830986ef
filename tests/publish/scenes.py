"""Variants to print, and ways to read a rulebook."""

import html
import re
from dataclasses import dataclass

from pensionati import (
    Bicycles,
    Board,
    Deck,
    DockStragglers,
    HouseRule,
    MoveKind,
    Rules,
    StayOutside,
    Tile,
)

NAME = "Perché no? La città più pericolosa: variante del venerdì sera, biciclette & «scippi» à gogo"
DECK = Rules().deck
TONIGHT = Rules(
    hand_size=4,
    arrival_bonus=80,
    deck=Deck([*DECK, *(Tile(73 + n, "car", None, "bicycle", money=20) for n in range(5))]),
    house_rules=[Bicycles(), StayOutside(), DockStragglers()],
)
ONE_ROW = Board.parse("P.~...~..~.H")
_ROW = "." * 12 + "~" + "." * 13
LARGEST = Board(("P" + _ROW[1:], *[_ROW] * 24, _ROW[:-1] + "H"))


class Tag(MoveKind):
    """Go to the square of a rival who is on a sidewalk <b>at once</b>."""

    name = "tag"

    def moves(self, position, tile):
        for square in position.pawns.values() if position.round > 3 else ():
            elsewhere = square != position.pawn(position.to_move)
            if elsewhere and position.board.kind(square) == "sidewalk":
                yield self.move(tile, square)

    def apply(self, draft, move):
        draft.go(draft.who, move.words[0])


@dataclass(frozen=True)
class TagAlong(HouseRule):
    """Late in the game, tag along for $5 or $6 </style><script>alert(1)</script>."""

    patience: int = 7

    def move_kinds(self):
        return [Tag()]


OWN = Rules(deck=Deck([*DECK, Tile(99, "car", None, "tag", money=10)]), house_rules=[TagAlong()])


def plain(markup):
    markup = re.sub(r"<(style|text)\b.*?</\1>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def part(markup, name):
    return re.search(rf'<(\w+) id="{name}".*?</\1>', markup, re.DOTALL)[0]


def marked(markup):
    return [plain(said) for said in re.findall(r"<mark>(.*?)</mark>", markup.split("<main>")[1])]
