"""Whether a seat can work out what the count would give a player."""

from random import Random
from typing import NoReturn

from pensionati.engine.state.parts import Kept, Memory
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.tiles import Tile
from pensionati.engine.state.view import View
from pensionati.words import HouseRuleError

_NO_TILE = -1
_GUESSES = 4


class _Secret:
    """In place of a memory's value. ``recall`` copies what it gives, and so fails."""

    def __deepcopy__(self, _: object) -> NoReturn:
        raise KeyError("a secret")


def sums_known(view: View) -> list[str]:
    """The players whose money can be counted without looking at anything that is hidden."""
    if view.result:
        return list(view.players)
    # The street cannot be blanked, since its fronts are known. Its backs differ between guesses.
    guesses = range(_GUESSES if view.rules.referee.changes_money else 0)
    positions = [view.stand_in, *(view.guess(Random(seed)) for seed in guesses)]
    blanked = [_blanked(position, view) for position in positions]
    sums = {colour: {_money(it, colour) for it in blanked} for colour in view.players}
    return [colour for colour, found in sums.items() if len(found) == 1 and None not in found]


def _money(position: Position, colour: str) -> int | None:
    try:
        return position.money(colour)
    except (KeyError, HouseRuleError):
        return None


def _blanked(guess: Position, view: View) -> Position:
    """A position in which hidden tiles can be counted, but reading one or a secret fails."""

    def ids(tiles: tuple[object, ...]) -> Ids:
        return tuple(tile.id if isinstance(tile, Tile) else _NO_TILE for tile in tiles)

    position = guess.copy()
    position.hands = {colour: ids(tiles) for colour, tiles in view.hands.items()}
    position.loot = {colour: ids(tiles) for colour, tiles in view.loots.items()}
    position.piles = {k: it._replace(value=ids(view.piles[k])) for k, it in guess.piles.items()}
    position.bag, position.box = (_NO_TILE,) * view.bag_size, (_NO_TILE,) * view.box_size
    position.memory = dict(guess.memory)
    for part in guess.referee.parts:
        if isinstance(part, Memory):
            for it in (part, *(part[colour] for colour in view.players)):
                kept = view.memory.get(it.key, Kept(None, it.seat))
                if not kept.shows_to(view.colour):
                    position.memory[it.key] = kept._replace(value=_Secret())
    return position
