"""Making a move by picking its parts one at a time. Each kind of move says what its parts are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from functools import reduce

from pensionati.engine.moves import STANDARD_KINDS
from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind, Refusal, refuse
from pensionati.engine.moves.picks import Picks, picks_of
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.moves.refusals import why_not_begin
from pensionati.engine.state.position import Position
from pensionati.words import Text, as_text

__all__ = ["Picker", "Picks", "picks_of"]

_STANDARD = frozenset(kind.name for kind in STANDARD_KINDS)


def _what(act: str) -> str:
    return act.partition(":")[0]


class Picker:
    """A move in the making, in one position."""

    def __init__(self, position: Position, legal: Sequence[Move]) -> None:
        self.position = position
        self.picked: Picks = ()
        self.legal = legal
        self._known: dict[Picks, list[tuple[Move, Picks]]] = {}
        self._lit: dict[Picks, list[str]] = {}

    def _begun_by(self, picked: Picks) -> list[tuple[Move, Picks]]:
        if picked not in self._known:
            # A hand may offer thousands of moves: only those of the picked tile are taken apart.
            first = _as_move("", picked).tiles[:1]
            moves = [move for move in self.legal if move.tiles[:1] == first]
            pairs = ((move, picks_of(self.position, move)) for move in moves)
            self._known[picked] = [pair for pair in pairs if pair[1][: len(picked)] == picked]
        return self._known[picked]

    def _led_by_another(self) -> dict[str, list[Move]]:
        """The moves whose second tile is the one picked, by their first: a fare and its tickets."""
        found: dict[str, list[Move]] = {}
        tiles = _as_move("", self.picked).tiles
        for move in self.legal if len(self.picked) == len(tiles) == 1 else ():
            if move.tiles[1:2] == tiles:
                found.setdefault(f"tile:{move.tiles[0]}", []).append(move)
        return found

    @property
    def lit(self) -> list[str]:
        """What can be picked next."""
        picked, depth = self.picked, len(self.picked)
        if picked not in self._lit:
            acts = [picks[depth] for _, picks in self._begun_by(picked) if len(picks) > depth]
            if not depth:
                acts += [f"tile:{id}" for id in {m.tiles[0]: 0 for m in self.legal if m.tiles}]
            self._lit[picked] = list(dict.fromkeys([*acts, *self._led_by_another()]))
        return self._lit[picked]

    @property
    def ready(self) -> list[Move]:
        """The moves that need no more picking, and so get a button."""
        return [move for move, picks in self._begun_by(self.picked) if picks == self.picked]

    @property
    def wants_player(self) -> bool:
        """Whether a pawn is the thing to click, even if no rival can be chosen."""
        if self.picked:
            return any(self._kinds_for((*self.picked, "player:")))
        return any(_what(picks[0]) == "player" for _, picks in self._begun_by(()) if picks)

    @property
    def begun(self) -> Sequence[Move]:
        """The moves that may yet come of what is picked."""
        return [move for move, _ in self._begun_by(self.picked)] if self.picked else self.legal

    def leading_on(self, act: str) -> list[Move]:
        """The moves that may come of one more pick."""
        if not self.picked and _what(act) == "tile":
            return [move for move in self.legal if move.tiles[:1] == (int(act[5:]),)]
        at = len(self.picked)
        moves = [move for move, picks in self._begun_by(self.picked) if picks[at:][:1] == (act,)]
        return moves or self._led_by_another().get(act, [])

    @property
    def finishing(self) -> dict[str, Move]:
        """The moves that one more pick would make, by that pick."""
        depth, begun = len(self.picked), self._begun_by(self.picked)
        return {picks[depth]: move for move, picks in begun if len(picks) == depth + 1}

    def pick(self, act: str) -> Move | Refusal | None:
        """Take a click. The move if it is now whole, the reason if the click will not do."""
        act = self.as_meant(act)
        if act in self.picked and (_what(act) == "tile" or act == self.picked[-1]):
            self.picked = self.picked[: self.picked.index(act)]
            return None
        if self.picked and _what(act) == "tile" and act not in self.lit:
            self.picked = ()  # another tile of the hand: a change of mind
        if act not in self.lit:
            return self._why_not((*self.picked, act))
        picked = (*self.picked, act)
        if not self._begun_by(picked):
            picked = picked[::-1]  # A move's two tiles may be clicked in either order.
        begun = self._begun_by(picked)
        if len(begun) == 1 and begun[0][1] == picked:
            return begun[0][0]
        self.picked = picked
        return None

    def only_picks(self, act: str) -> bool:
        """Whether a click would be taken, and would not yet make a move."""
        return copy(self).pick(act) is None

    def prompt(self) -> Text:
        """What to click next, and then why a picked tile's own action is not on offer."""
        depth, position = len(self.picked), self.position
        if not self.picked and position.question:
            return Text.join([position.question.prompt(position), *self._how_to_answer()])
        if not self.picked:
            tiles = any(_what(act) == "tile" for act in self.lit)
            return Text("pick.act" if tiles else "pick.act_no_tile")
        asks: dict[tuple[str, str], Text] = {}
        for move, picks in self._begun_by(self.picked):
            if len(picks) > depth and (move.kind, _what(picks[depth])) not in asks:
                pick = position.referee.kinds[move.kind].form(position.rules)[depth]
                plain = self._plain_ask(move.kind, pick.what)
                asks[move.kind, pick.what] = as_text(pick.prompt) if pick.prompt else plain
        for move, *_ in self._led_by_another().values():
            asks.setdefault((move.kind, "tile"), self._plain_ask(move.kind, "tile"))
        ways = [*asks.values(), *[Text("pick.button")] * bool(self.ready)]
        parts = [Text("pick.click", asks=reduce(_either, ways))] if asks else []
        if depth == 1 and (refusal := self._why_unused({kind for kind, _ in asks})):
            parts.append(Text("picking.own_action", why=refusal.text))
        return Text.join(parts or [Text("pick.choose" if self.ready[1:] else "pick.confirm")])

    def _plain_ask(self, kind: str, what: str) -> Text:
        name = self.position.referee.actions.get(kind, kind)
        return Text("pick.for", what=Text(f"pick.any_{what}"), kind=name)

    def _how_to_answer(self) -> list[Text]:
        """A built-in question says this itself, unless a house rule adds an answer to it."""
        added = self.position.referee.house_kinds - _STANDARD
        if not any(move.kind in added for move in self.legal):
            return []
        whats = dict.fromkeys(map(_what, self.lit))
        asks = [Text("answers.tile" if it == "tile" else f"pick.any_{it}") for it in whats]
        asks += [Text("answers.button")] * bool(self.ready)
        return [Text("pick.click_one", asks=asks)]

    def _why_unused(self, offered: set[str]) -> Refusal | None:
        position, start = self.position, _as_move("", self.picked)
        if not start.tiles or self.ready:
            return None
        tile = position.rules.deck[start.tiles[0]]
        own = [
            k for k in position.referee.kinds.values() if k.action(position.rules) == tile.action
        ]
        if any(kind.name in offered for kind in own):
            return None
        if not own:
            return refuse("pick.only_pushed", action=tile.action)
        # A cane's action is an answer, so whoever picks one in their turn means to push it.
        now = [kind for kind in own if kind.phase == position.phase]
        return why_not_begin(position, start._replace(kind=now[0].name)) if now else None

    def as_meant(self, act: str) -> str:
        """A click on a square means the rival or the tile there, and one on a pawn its square."""
        what, _, value = act.partition(":")
        pawns, street = self.position.pawns, self.position.street
        if what == "player" and act not in self.lit:
            beneath = f"cell:{pawns[value]}"
            return act if self.wants_player and beneath not in self.lit else self.as_meant(beneath)
        if what == "cell" and act not in self.lit and f"tile:{street.get(value)}" in self.lit:
            return f"tile:{street[value]}"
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
        if refusal := self._why_no_answer(picked, kinds):
            return refusal
        if attempt.tiles:
            tile = position.rules.deck[attempt.tiles[0]]
            suited = [kind for kind in kinds if kind.suits(position, tile, attempt.words)]
            # Where two kinds suit, the one that is not the tile's own was chosen by the click.
            kinds = sorted(suited, key=lambda kind: kind.name == tile.action) or kinds
        if kinds:
            return why_not_begin(position, attempt._replace(kind=kinds[0].name))
        if len(picked) == 1 and attempt.tiles:
            referee = position.referee
            now = (it for it in referee.kinds.values() if it.phase == position.phase)
            name = next((it.name for it in now if referee.tiles_needed(it)), "push")
            return why_not_begin(position, attempt._replace(kind=name))
        if position.phase == "act" and not self.picked and self.lit:
            return refuse("pick.tile_first")
        return Refusal(Text.join([Text("pick.not_there"), self.prompt()]))

    def _why_no_answer(self, picked: Picks, kinds: Sequence[MoveKind]) -> Refusal | None:
        """Why a click does not answer a house rule's question, unless some kind of move can say."""
        position, referee = self.position, self.position.referee
        kind = referee.kinds.get(position.phase)
        if not isinstance(kind, AnswerKind):
            return None
        for move in kind.choices(position):
            if picks_of(position, move) == picked:
                return referee.why_forbidden(position, move)
        return None if kinds else Refusal(Text.join([Text("answers.not_one"), self.prompt()]))


def _either(one: Text, other: Text) -> Text:
    return Text("pick.either", one=one, other=other)


def _as_move(kind: str, picked: Picks) -> Move:
    tiles = tuple(int(act[5:]) for act in picked if _what(act) == "tile")
    words = (act.partition(":")[2].split() for act in picked if _what(act) != "tile")
    return Move(kind, tiles, tuple(word for some in words for word in some))
