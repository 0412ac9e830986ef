"""The final count as it would be if all that the learner cannot see were against them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, product

from pensionati.engine.state.parts import Kept
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.result import Result, count
from pensionati.engine.state.tiles import Front, Tile, front_of
from pensionati.engine.state.view import View
from pensionati.teach.progress import Progress

MAX_COUNTS = 1024
"""A win that the hidden things could undo in more ways than this is never called sure."""


def view_of(position: Position, colour: str) -> View:
    """What a seat sees of a position, with no memory of how it came about."""
    # The moves matter only at a question, whose options may be tiles that are otherwise hidden.
    return position.view(colour) if position.question else View(position, colour, (), (), None)


def known_goal(position: Position, colour: str) -> str:
    """Where a player is heading, as far as they know it themselves."""
    return (
        view_of(position, colour).goal(colour) if position.referee.goals else position.home(colour)
    )


def richest_hand(view: View, rival: str) -> list[Tile]:
    """The most that a rival can be holding, for all that a seat can tell; richest tile first."""
    return _richest_first(_filled_hand(view, rival, _hidden(view)))


def _filled_hand(view: View, owner: str, hidden: list[Tile]) -> list[Tile]:
    """A hand with each unseen tile taken to be the first of the hidden ones that it could be."""
    hand = view.hands[owner]
    tiles = [tile for tile in hand if isinstance(tile, Tile)]
    # A front that shows on the street is one fewer of that front for the hands.
    spare: Counter[Front | None] = Counter(tile.front for tile in hidden)
    spare.subtract(view.street.values())
    room = spare if None in hand else Counter(front_of(t) for t in hand if t not in tiles)
    for tile in hidden:
        if room[tile.front] > 0 and len(tiles) < len(hand):
            room[tile.front] -= 1
            tiles.append(tile)
    return tiles


def worst_count(progress: Progress) -> Result:
    """The count of a finished game, with each unseen thing as bad for the learner as it can be."""
    counts = list(islice(_bad_counts(progress), MAX_COUNTS))
    return next((bad for bad in counts if not _wins_outright(progress, bad)), counts[0])


def sure_win(progress: Progress) -> bool:
    """Whether the game is over and won, whatever the learner could not see."""
    end = progress.position
    if end.phase != "over" or progress.learner not in count(end).winners:
        return False
    kept = (*end.piles.values(), *end.memory.values())
    unseen = progress.drew or any(end.loot.values()) or end.piles != progress.start.piles
    if (
        end.rules.hands_visible == "all"
        and not unseen
        and all(it.shows_to(progress.learner) for it in kept)
    ):
        return True
    return all(
        number < MAX_COUNTS and _wins_outright(progress, bad)
        for number, bad in enumerate(_bad_counts(progress))
    )


def _wins_outright(progress: Progress, result: Result) -> bool:
    """A tie between rivals can hand the win to a poorer arriver, but only exact sums show one."""
    end, learner = progress.position, progress.learner
    pooled = {c: sum(result.money[ally] for ally in (c, *end.allies(c))) for c in end.players}
    richest = pooled[learner] == max(pooled.values())
    return learner in result.winners and (richest or result.reason == "house_rule")


def _bad_counts(progress: Progress) -> Iterator[Result]:
    """First the count with the learner's side poor and the others rich.

    A house rule may turn that round, so with one that has a say, every other mix follows.
    """
    end, learner = progress.position, progress.learner
    judges = {rule.name for rule, _ in (*end.referee.changes_money, *end.referee.names_winners)}
    side = (learner, *end.allies(learner))
    secrets = {
        key: [kept._replace(value=value) for value in kept.among]
        for key, kept in end.memory.items()
        if kept.among and not kept.shows_to(learner) and key.partition(".")[0] in judges
    }
    unseen = _UnseenTiles(progress)
    for turned in product((False, True) if judges else (False,), repeat=len(end.players)):
        rich = [c for c, other in zip(end.players, turned, strict=True) if (c in side) == other]
        position = unseen.dealt(rich)
        for values in product(*secrets.values()):
            position.memory = end.memory | dict(zip(secrets, values, strict=True))
            if _could_be_dealt(position):
                yield count(position)


def _could_be_dealt(position: Position) -> bool:
    """Whether no card of a pack that was shared out has gone to two players."""
    shared = [(key.rpartition(".")[0], it) for key, it in position.memory.items() if it.shared]
    held = [(pack, it.value) for pack, it in shared]
    return all(
        held.count((pack, it.value)) <= it.among.count(it.value) or it.value not in it.among
        for pack, it in shared
    )


class _UnseenTiles:
    """The end of a game, with the tiles that the learner could not count on dealt afresh."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._view = view_of(progress.start, progress.learner)
        self._deck = _richest_first(progress.start.rules.deck)
        self._hidden = _hidden(self._view)

    def dealt(self, rich: Collection[str]) -> Position:
        """Some players have the most that they could, and the others the least."""
        start, end, learner = self._progress.start, self._progress.position, self._progress.learner
        position = end.copy()
        position.hands = {c: self._hand(c, c in rich) for c in end.players}
        position.loot = {
            c: self._padded(start.loot[c] if c == learner else (), len(end.loot[c]), c in rich)
            for c in end.players
        }
        position.piles = {
            key: self._pile(key, pile, key.rpartition(".")[2] in rich)
            for key, pile in end.piles.items()
        }
        return position

    def _hand(self, colour: str, rich: bool) -> Ids:
        progress = self._progress
        hand = progress.position.hands[colour]
        if colour == progress.learner:
            return self._padded(progress.held, len(hand), rich)
        if colour in progress.drew:
            return self._padded((), len(hand), rich)
        if progress.start.rules.hands_visible == "all":
            return hand
        tiles = _filled_hand(self._view, colour, self._hidden if rich else self._hidden[::-1])
        tiles.sort(key=lambda tile: tile.money, reverse=rich)
        return tuple(tile.id for tile in tiles)[: len(hand)]

    def _pile(self, key: str, pile: Kept, rich: bool) -> Kept:
        seen = (*self._view.piles.get(key, ()), *self._view.hand)
        known = [tile.id for tile in seen if tile and tile.id in pile.value]
        return pile._replace(value=self._padded(known, len(pile.value), rich))

    def _padded(self, known: Iterable[int], size: int, rich: bool) -> Ids:
        others = [tile.id for tile in self._deck] if rich else [self._deck[-1].id] * size
        return (*known, *others)[:size]


def _hidden(view: View) -> list[Tile]:
    places = (*view.hands.values(), *view.piles.values(), view.loot, view.discard)
    seen = {tile for tiles in places for tile in tiles}
    return _richest_first(tile for tile in view.rules.deck if tile not in seen)


def _richest_first(tiles: Iterable[Tile]) -> list[Tile]:
    return sorted(tiles, key=lambda tile: -tile.money)
