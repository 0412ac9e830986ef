"""Finding out what a change did, from pairs of games that began with the same deal and luck.

A bot's move depends on what it sees and on the seed alone. So two games that keep to the same moves
show that it did not react, and the first move at which they part shows whether it did.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from pensionati.engine.game import Game
from pensionati.engine.moves.kind import LABELLED_NAME
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint, is_fully_fingerprinted
from pensionati.engine.state.view import View
from pensionati.lab.belief.effect import ChangeEffect
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.studies.describing import tell_difference
from pensionati.lab.studies.record import Record, unpack_moves
from pensionati.lab.training.by_name import trained
from pensionati.words import IllegalMove, InputError, Text
from pensionati.words.text import in_every_language

MOST_REPLAYED = 4000
"""Looking for a sign of one change ends with the game in which so many moves have been replayed."""
MOST_ASKED = 300
"""The bots are asked again in so many positions at most."""
_MOST_PARTED = 12
_EVERY = 3

Pair = tuple[Record, Record]
AskedAgain = dict[tuple[int, int], bool]
"""By game and move: whether the bot would choose otherwise by the earlier rules."""


def find_effect(
    before: Rules,
    plan: StudyPlan,
    pairs: Sequence[Pair],
    tick: Callable[[], object],
    asked: AskedAgain,
) -> ChangeEffect:
    """``plan`` has the changed rules, and played the second game of each pair.

    ``asked`` is added to, so that a later look at more pairs asks no bot the same again.
    """
    return _Examination(before, plan, pairs, tick, asked).effect()


class _Examination:
    def __init__(
        self,
        before: Rules,
        plan: StudyPlan,
        pairs: Sequence[Pair],
        tick: Callable[[], object],
        asked: AskedAgain,
    ) -> None:
        self._asked = asked
        self._before, self._after, self._plan, self._tick = before, plan.rules, plan, tick
        self._altered = [pair for pair in pairs if _outcome(pair[0]) != _outcome(pair[1])]
        # A game that went otherwise is the likeliest to show why.
        self._pairs = self._altered + [it for it in pairs if _outcome(it[0]) == _outcome(it[1])]

    def effect(self) -> ChangeEffect:
        change = in_every_language(tell_difference(self._after, self._before))
        about = change, [*dict.fromkeys(self._plan.names)]
        counts = len(self._pairs), len(self._altered)
        if games := self._games_without_a_sign(self._before, self._after):
            return ChangeEffect(*about, "no_effect", *counts, games)
        parts = list(_parts(self._before, self._after))
        idle, replayed = [], []
        for undone, alone in parts if parts[1:] else ():
            if games := self._games_without_a_sign(undone, alone):
                idle.append(in_every_language(tell_difference(self._after, undone)))
                replayed.append(games)
        unused = [in_every_language(kind) for kind in self._unused_kinds()]
        return ChangeEffect(
            *about, self._reaction(), *counts, min(replayed, default=0), idle, unused
        )

    def _games_without_a_sign(self, undone: Rules, alone: Rules) -> int:
        """In how many pairs a change was looked for in vain, or 0 if it was seen.

        The later games are replayed with it ``undone``, and the earlier with it ``alone``: a fee
        that the bots have learned to avoid shows only in games where they had not.
        """
        moves = games = 0
        for old, new in self._pairs:
            for record, played, other in ((new, self._after, undone), (old, self._before, alone)):
                self._tick()
                if _differs(record, played, other):
                    return 0
                moves += len(_moves(record))
            games += 1
            if moves >= MOST_REPLAYED:
                break
        return games

    def _unused_kinds(self) -> Iterator[Text]:
        known = self._before.referee.kinds
        for at, (name, kind) in enumerate(self._after.referee.kinds.items()):
            made = (seat.moves[at] for _, new in self._pairs for seat in new.seats)
            if name not in known and kind.phase == "act" and not any(made):
                yield Text("belief.kind", kind=getattr(kind, LABELLED_NAME, name))

    def _reaction(self) -> str:
        parted = [(old, new) for old, new in self._altered if old.moves != new.moves]
        if not parted:
            return "no_reaction"
        if not self._same_bots():
            return "not_asked"
        if any(self._parts_by_choice(*pair) for pair in parted[:_MOST_PARTED]):
            return "reacted"
        if (self._before.board, self._before.deck) != (self._after.board, self._after.deck):
            return "not_asked"
        asked = 0
        for asked, otherwise in enumerate(self._ask_again([new for _, new in parted]), 1):
            if otherwise:
                return "reacted"
            if asked == MOST_ASKED:
                break
        return "no_reaction" if asked else "not_asked"

    def _same_bots(self) -> bool:
        """Each side trains its own "trained", and a bot that remembers is never the same twice."""
        return all(it is not trained and is_fully_fingerprinted(it) for it in self._plan.bots)

    def _parts_by_choice(self, old: Record, new: Record) -> bool:
        """Whether the pieces still lay alike when the two games first had different moves."""
        self._tick()
        one, other = _deal(old, self._before), _deal(new, self._after)
        with suppress(InputError, IllegalMove):
            for was, now in zip(_moves(old), _moves(new), strict=False):
                if was != now:
                    return _pieces(one) == _pieces(other)
                one.play(was)
                other.play(now)
        return False

    def _ask_again(self, records: list[Record]) -> Iterator[bool]:
        """For positions of the later games: would the bot choose otherwise by the earlier rules?"""
        for record in records:
            game, seating = _deal(record, self._after), self._plan.seating(record.game)
            for at, move in enumerate(_moves(record)):
                self._tick()
                position, view = game.entry.position, game.view()
                if position.phase != "act" and position.phase not in self._before.referee.questions:
                    # The bots answer a question that only the change asks.
                    yield len(view.legal_moves()) > 1
                elif (record.game, at) in self._asked:
                    yield self._asked[record.game, at]
                elif at % _EVERY == 0 and len(view.legal_moves()) > 1:
                    bot = self._plan.bots[seating[game.players.index(view.colour)]]
                    # Neither a rule nor a bot need cope with a position of other rules.
                    with suppress(Exception):
                        there = position.under(self._before)
                        earlier = View(there, view.colour, there.legal_moves(), view.log, None)
                        otherwise = str(bot(view, Random(at))) != str(bot(earlier, Random(at)))
                        self._asked[record.game, at] = otherwise
                        yield otherwise
                game.play(move)


def _parts(before: Rules, after: Rules) -> Iterator[tuple[Rules, Rules]]:
    """For each thing that changed: the later rules without it, and the earlier with it."""
    for name in (*OPTIONS, "board", "deck"):
        was, now = getattr(before, name), getattr(after, name)
        if was != now:
            with suppress(InputError):
                yield after.replace(**{name: was}), before.replace(**{name: now})
    old, new = ({rule.name: rule for rule in it.house_rules} for it in (before, after))
    for name in old | new:
        if fingerprint(old.get(name)) != fingerprint(new.get(name)):
            undone, alone = (
                [*filter(None, (one | {name: other.get(name)}).values())]
                for one, other in ((new, old), (old, new))
            )
            with suppress(InputError):  # One house rule may need another.
                yield after.replace(house_rules=undone), before.replace(house_rules=alone)


def _differs(record: Record, played: Rules, other: Rules) -> bool:
    """Whether a game's own moves show a player anything else, at any point, under other rules."""
    try:
        one, two = _deal(record, played), _deal(record, other)
        for move in _moves(record):
            if _on_show(one) != _on_show(two):
                return True
            one.play(move)
            two.play(move)
        return _on_show(one) != _on_show(two)
    except (InputError, IllegalMove):
        return True


def _on_show(game: Game) -> object:
    """What a rule merely remembers is left out: that is no effect until something comes of it."""
    position, moves, result = game.entry.position, game.legal_moves(), game.result
    prices = [
        (it, price) for it in moves if position.referee.prices if (price := position.price(it))
    ]
    money = [position.money(colour) for colour in position.players]
    piles = position.bag, position.discard, position.box, position.loot, position.lost
    ending = result and (result.winners, result.money)
    return _pieces(game), piles, set(moves), prices, money, ending, position.rules.hands_visible


def _pieces(game: Game) -> object:
    position = game.entry.position
    return position.to_move, position.pawns, position.hands, position.street


def _outcome(record: Record) -> object:
    return record.moves, [(seat.money, seat.won) for seat in record.seats]


def _deal(record: Record, rules: Rules) -> Game:
    return Game(rules, players=len(record.seats), seed=record.seed)


def _moves(record: Record) -> list[str]:
    assert record.moves is not None
    return unpack_moves(record.moves)
