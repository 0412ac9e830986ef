"""The final count as it would be if all that the learner cannot see were against them."""

from collections import Counter
from collections.abc import Iterable

from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.result import Result, count
from pensionati.engine.state.tiles import Front, Tile, front_of
from pensionati.engine.state.view import View
from pensionati.teach.progress import Progress


def view_of(position: Position, colour: str) -> View:
    """What a seat sees of a position, with no memory of how it came about."""
    return View(position, colour, (), (), None)


def richest_hand(view: View, rival: str) -> list[Tile]:
    """The most that a rival can be holding, for all that a seat can tell; richest tile first."""
    hand = view.hands[rival]
    if all(isinstance(tile, Tile) for tile in hand):
        return _richest_first(tile for tile in hand if isinstance(tile, Tile))
    hidden = _hidden(view)
    # A front that shows on the street is one fewer of that front for the hands.
    spare: Counter[Front | None] = Counter(tile.front for tile in hidden)
    spare.subtract(view.street.values())
    room = Counter(map(front_of, hand)) if None not in hand else spare
    best = []
    for tile in hidden:
        if room[tile.front] > 0:
            room[tile.front] -= 1
            best.append(tile)
    return best[: len(hand)]


def worst_count(progress: Progress) -> Result:
    """The count of a finished game, with each unseen tile as bad for the learner as it can be."""
    start, end, learner = progress.start, progress.position, progress.learner
    view, deck = view_of(start, learner), _richest_first(start.rules.deck)

    def padded(known: Iterable[int], size: int) -> Ids:
        return (*known, *[deck[-1].id] * size)[:size]

    def best(tiles: Iterable[Tile], size: int) -> Ids:
        return tuple(tile.id for tile in tiles)[:size]

    worst = end.copy()
    worst.hands, worst.loot = dict(end.hands), dict(end.loot)
    for colour in end.players:
        hand, loot = len(end.hands[colour]), len(end.loot[colour])
        if colour == learner:
            worst.hands[colour] = padded(progress.held, hand)
            worst.loot[colour] = padded(start.loot[colour], loot)
            continue
        worst.loot[colour] = best(deck, loot)
        if colour in progress.drew:
            worst.hands[colour] = best(deck, hand)
        elif start.rules.hands_visible != "all":
            worst.hands[colour] = best(richest_hand(view, colour), hand)
    return count(worst)


def sure_win(progress: Progress) -> bool:
    """Whether the game is over and won, whatever the tiles that the learner could not see."""
    end, learner = progress.position, progress.learner
    if end.phase != "over" or learner not in count(end).winners:
        return False
    worst = worst_count(progress)
    in_sight = end.rules.hands_visible == "all" and not (progress.drew or any(end.loot.values()))
    # A tie between two rivals can hand the win to a poorer arriver, but only exact sums show one.
    return in_sight or (
        learner in worst.winners and worst.money[learner] == max(worst.money.values())
    )


def _hidden(view: View) -> list[Tile]:
    seen = {*view.hand, *view.loot, *view.discard}
    return _richest_first(tile for tile in view.rules.deck if tile not in seen)


def _richest_first(tiles: Iterable[Tile]) -> list[Tile]:
    return sorted(tiles, key=lambda tile: -tile.money)
