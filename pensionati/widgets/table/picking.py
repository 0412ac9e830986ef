"""Making a move by picking its parts one at a time. Each kind of move says what its parts are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce

from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind, Refusal, refuse
from pensionati.engine.moves.refusals import why_not_begin
from pensionati.engine.state.position import Position
from pensionati.words import Text, as_text

Picks = tuple[str, ...]
"""Acts in the order picked: ``("tile:12", "lane:d1 down")``."""


def picks_of(position: Position, move: Move) -> Picks:
    """What a player clicks to make a move."""
    tiles, words = iter(move.tiles), iter(move.words)
    picks = []
    for pick in position.referee.kinds[move.kind].form(position.rules):
        parts = [str(next(tiles)) if pick.what == "tile" else next(words)]
        parts += [next(words)] if pick.what == "lane" else []
        picks.append(f"{pick.what}:{' '.join(parts)}")
    return tuple(picks)


def _what(act: str) -> str:
    return act.partition(":")[0]


class Picker:
    """A move in the making, in one position."""

    def __init__(self, position: Position, legal: Sequence[Move]) -> None:
        self.position = position
        self.picked: Picks = ()
        self.legal = legal
        self._known: dict[Picks, list[tuple[Move, Picks]]] = {}

    def _begun_by(self, picked: Picks) -> list[tuple[Move, Picks]]:
        if picked not in self._known:
            # A hand may offer thousands of moves: only those of the picked tile are taken apart.
            first = _as_move("", picked).tiles[:1]
            moves = [move for move in self.legal if move.tiles[:1] == first]
            pairs = ((move, picks_of(self.position, move)) for move in moves)
            self._known[picked] = [pair for pair in pairs if pair[1][: len(picked)] == picked]
        return self._known[picked]

    @property
    def lit(self) -> list[str]:
        """What can be picked next."""
        depth = len(self.picked)
        acts = [picks[depth] for _, picks in self._begun_by(self.picked) if len(picks) > depth]
        if not depth:
            acts += [f"tile:{tile}" for tile in {m.tiles[0]: 0 for m in self.legal if m.tiles}]
        return list(dict.fromkeys(acts))

    @property
    def ready(self) -> list[Move]:
        """The moves that need no more picking, and so get a button."""
        return [move for move, picks in self._begun_by(self.picked) if picks == self.picked]

    @property
    def wants_player(self) -> bool:
        """Whether a pawn is the thing to click, even if no rival can be chosen."""
        return any(self._kinds_for((*self.picked, "player:"))) and bool(self.picked)

    @property
    def finishing(self) -> dict[str, Move]:
        """The moves that one more pick would make, by that pick."""
        depth, begun = len(self.picked), self._begun_by(self.picked)
        return {picks[depth]: move for move, picks in begun if len(picks) == depth + 1}

    def pick(self, act: str) -> Move | Refusal | None:
        """Take a click. The move if it is now whole, the reason if the click will not do."""
        act = self._as_meant(act)
        if act in self.picked and (_what(act) == "tile" or act == self.picked[-1]):
            self.picked = self.picked[: self.picked.index(act)]
            return None
        if self.picked and _what(act) == "tile" and act not in self.lit:
            self.picked = ()  # another tile of the hand: a change of mind
        if act not in self.lit:
            return self._why_not((*self.picked, act))
        begun = self._begun_by((*self.picked, act))
        if len(begun) == 1 and begun[0][1] == (*self.picked, act):
            return begun[0][0]
        self.picked += (act,)
        return None

    def prompt(self) -> Text:
        """What to click next, and why a picked tile's own action is not on offer."""
        depth, position = len(self.picked), self.position
        asks: dict[tuple[str, str], Text] = {}
        for move, picks in self._begun_by(self.picked):
            if len(picks) > depth and (move.kind, _what(picks[depth])) not in asks:
                pick = position.referee.kinds[move.kind].form(position.rules)[depth]
                ask = as_text(pick.prompt) if pick.prompt else Text(f"pick.any_{pick.what}")
                asks[move.kind, pick.what] = ask
        if not self.picked and position.phase != "alight":
            tiles = any(_what(act) == "tile" for act in self.lit)
            key = f"pick.{position.phase}" if tiles else f"pick.{position.phase}_no_tile"
            return Text(key, mugger=position.turn)
        parts = [Text("pick.click", asks=reduce(_either, asks.values()))] if asks else []
        if depth == 1 and (refusal := self._why_unused({kind for kind, _ in asks})):
            parts.insert(0, refusal.text)
        return Text.join(parts or [Text("pick.confirm")])

    def _why_unused(self, offered: set[str]) -> Refusal | None:
        position, start = self.position, _as_move("", self.picked)
        if not start.tiles:
            return None
        tile = position.rules.deck[start.tiles[0]]
        own = [
            k for k in position.referee.kinds.values() if k.action(position.rules) == tile.action
        ]
        if any(kind.name in offered for kind in own) or self.ready:
            return None
        if not own:
            return refuse("pick.only_pushed", action=tile.action)
        return why_not_begin(position, start._replace(kind=own[0].name))

    def _as_meant(self, act: str) -> str:
        """A click on a rival's square means that rival, and one on a pawn means its square."""
        what, _, value = act.partition(":")
        pawns = self.position.pawns
        if what == "player" and not self.wants_player:
            return f"cell:{pawns[value]}"
        if what == "cell" and act not in self.lit and self.wants_player:
            there = [f"player:{colour}" for colour, cell in pawns.items() if cell == value]
            lit = [player for player in there if player in self.lit]
            rivals = [player for player in there if player != f"player:{self.position.to_move}"]
            if len(lit) == 1 or (there and not lit):
                return (lit or rivals or there)[0]
        return act

    def _kinds_for(self, picked: Picks) -> Iterator[MoveKind]:
        """The kinds of move whose parts begin like these picks."""
        position, whats = self.position, [_what(act) for act in picked]
        tiles = [position.rules.deck[id] for id in _as_move("", picked).tiles]
        for kind in position.referee.kinds.values():
            form = [pick.what for pick in kind.form(position.rules)]
            fits = not tiles or kind.action(position.rules) in (ANY_TILE, tiles[0].action)
            if form[: len(whats)] == whats and fits and kind.phase == position.phase:
                yield kind

    def _why_not(self, picked: Picks) -> Refusal:
        position, attempt = self.position, _as_move("", picked)
        kinds = list(self._kinds_for(picked))
        if attempt.tiles:
            tile = position.rules.deck[attempt.tiles[0]]
            suited = [kind for kind in kinds if kind.suits(position, tile, attempt.words)]
            # Where two kinds suit, the one that is not the tile's own was chosen by the click.
            kinds = sorted(suited, key=lambda kind: kind.name == tile.action) or kinds
        if kinds:
            return why_not_begin(position, attempt._replace(kind=kinds[0].name))
        if len(picked) == 1 and attempt.tiles:
            name = "cane" if position.phase == "defend" else "push"
            return why_not_begin(position, attempt._replace(kind=name))
        if position.phase == "act" and not self.picked and self.lit:
            return refuse("pick.tile_first")
        return Refusal(Text.join([Text("pick.not_there"), self.prompt()]))


def _either(one: Text, other: Text) -> Text:
    return Text("pick.either", one=one, other=other)


def _as_move(kind: str, picked: Picks) -> Move:
    tiles = tuple(int(act[5:]) for act in picked if _what(act) == "tile")
    words = (act.partition(":")[2].split() for act in picked if _what(act) != "tile")
    return Move(kind, tiles, tuple(word for some in words for word in some))
