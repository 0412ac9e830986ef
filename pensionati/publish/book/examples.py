"""Worked examples: positions staged on the variant's own town, and moves that the engine plays.

Nothing here knows a rule. Positions are dealt with likely tiles in likely places, the engine says
what is legal in them, and the clearest move is kept. The same rules give the same examples.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from random import Random
from typing import Any, NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE, Event
from pensionati.engine.moves import refusals as explain
from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.moves.ride import FARE
from pensionati.engine.moves.walk import crossed
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS, MAX_TILES, Deck, Tile
from pensionati.publish.passages import tile_action, why_never
from pensionati.town.cells import cell_pos
from pensionati.words import Text

_ENOUGH = 10
"""How many positions that allow the move are compared."""
_TRIES = 120
_MOVES_TRIED = 6
_LEAD_IN = 12
"""The most moves played to reach a kind that needs something to have happened first."""
_KIND_THAT_LEADS_TO = {"defend": "mug", "alight": "bus"}


class Example(NamedTuple):
    before: Position
    after: Position
    events: tuple[Event, ...]
    caption: Text
    cells: tuple[str, ...]
    """What the picture must show."""
    move: Move
    barred: tuple[str, ...] = ()
    """For a move that is refused, the cells to blame."""

    @property
    def tiles(self) -> list[Tile]:
        """The tiles that left a hand."""
        left = (e.tile for e in self.events if e.kind in ("spent", "pushed", "lost"))
        return [tile for tile in left if isinstance(tile, Tile)]


class ExampleFinder:
    """Deals positions for two players, the mover being the colour with most tiles."""

    def __init__(self, rules: Rules) -> None:
        self.rules = _with_enough_tiles(rules)
        owned = Counter(tile.colour for tile in rules.deck)
        self.mover, self.rival = sorted(COLOURS, key=lambda colour: -owned[colour])[:2]

    def examples(self, kind: MoveKind) -> list[Example]:
        """A clear move of this kind, then one that the traffic bars. Empty if none is found."""
        opener = self.rules.referee.kinds.get(_KIND_THAT_LEADS_TO.get(kind.phase, ""), kind)
        if why_never(kind, self.rules):
            return []
        rng = Random(kind.name)
        tried = (self._played(kind, opener, rng, late=at >= _TRIES // 2) for at in range(_TRIES))
        found = [example for some in islice(filter(None, tried), _ENOUGH) for example in some]
        if not found:
            return []
        best = max(found, key=_clarity)
        return [best, *islice(self._barred(best), 1)]

    def finish(self) -> Entry | None:
        """The last entry of a game in which the mover walks home."""
        town, walk, rng = self.rules.town, self.rules.referee.kinds["walk"], Random("finish")
        doors = [cell for cell, steps in town.distance_home.items() if steps == 1]
        for _ in range(_ENOUGH):
            game = self._deal(walk, walk, rng, square=rng.choice(doors))
            for _ in range(_LEAD_IN):
                if not (moves := game.legal_moves()):
                    break
                home = [m for m in moves if m.words[-1:] == (town.home,)]
                game.play(rng.choice(home if home and game.to_move == self.mover else moves))
            if game.result and game.result.arrived:
                return game.entry
        return None

    def _played(self, kind: MoveKind, opener: MoveKind, rng: Random, late: bool) -> list[Example]:
        game = self._deal(kind, opener, rng, late=late)
        for _ in range(_LEAD_IN if late or kind is not opener else 1):
            legal = game.legal_moves()
            if moves := [move for move in legal if move.kind == kind.name]:
                some = rng.sample(moves, min(len(moves), _MOVES_TRIED))
                return [_example(game.copy().play(move)) for move in some]
            if not legal:
                break
            game.play(rng.choice([move for move in legal if move.kind == opener.name] or legal))
        return []

    def _deal(
        self, kind: MoveKind, opener: MoveKind, rng: Random, square: str = "", late: bool = False
    ) -> Game:
        rules, town, mover, rival = self.rules, self.rules.town, self.mover, self.rival
        pool = rng.sample(rules.deck.tiles, len(rules.deck))

        def take(suits: Callable[[Tile], bool]) -> list[int]:
            at = next((at for at, tile in enumerate(pool) if suits(tile)), None)
            return [] if at is None else [pool.pop(at).id]

        kerbs = [cell for cell in town.sidewalks if town.faces[cell]] or list(town.sidewalks)
        anywhere = [*town.sidewalks, town.post]
        here = square or rng.choice(anywhere if late else kerbs)
        near = [cell for cell in kerbs if cell != here and _apart(cell, here) <= 3]
        there = rng.choice(anywhere if late else near or [town.post])
        hands = {mover: take(lambda tile: tile.action == tile_action(opener, rules)), rival: []}
        if rules.referee.tiles_needed(opener) > 1:
            hands[mover] += take(lambda tile: tile.action == FARE)
        if kind is not opener:
            answering = rival if kind.phase == "defend" else mover
            hands[answering] += take(lambda tile: tile.action == tile_action(kind, rules))

        # The mover faces the vehicle that the move is named after, or else their own colour.
        street: dict[str, int] = {}
        for cell in town.faces[here][:1]:
            wanted = take(lambda tile: tile.vehicle == opener.name)
            street.update(zip([cell], wanted or take(lambda t: t.colour == mover), strict=False))
        for cell in [cell for cell in town.faces[there] if cell not in street][:1]:
            street.update(zip([cell], take(lambda tile: tile.colour == mover), strict=False))
        street |= {cell: pool.pop().id for cell in town.streets if cell not in street}
        for hand in hands.values():
            hand += [pool.pop().id for _ in range(min(rules.hand_size - len(hand), len(pool)))]
            del hand[rules.hand_size :]
        position: dict[str, Any] = {
            "players": [mover, rival],
            "street": street,
            "pawns": {mover: here, rival: there},
            "hands": hands,
            "round": rng.randint(1, rules.max_rounds) if late else 1,
        }
        return Game.from_position(position, rules, seed=0)

    def _barred(self, example: Example) -> Iterator[Example]:
        """The same move with one street tile changed, so that the engine refuses it."""
        before, referee, move = example.before, self.rules.referee, example.move
        cells: list[str] = []
        for event in example.events:
            if event.kind == "went" and move.kind in referee.going:
                cells = _passed(event, before)
            elif event.kind == "attacked" and event.cells[1:]:
                cells = list(referee.around[event.cells[1]][:0:-1])
        held = {id for hand in before.hands.values() for id in hand}
        spare = [
            tile
            for tile in self.rules.deck
            if tile.id not in held
            and tile.colour != before.to_move
            and (tile.vehicle == "police") == (move.kind not in referee.going)
        ]
        for cell, tile in zip(cells, cycle(spare[:3]), strict=False):
            game = Game.starting_at(before, 0)
            position = game.stage(street={cell: tile.id}).position
            refusal = explain.why_not(position, move)
            if refusal and cell in refusal.cells:
                shown = (*example.cells, cell)
                yield Example(position, position, (), refusal.text, shown, move, (cell,))


def _example(entry: Entry) -> Example:
    assert entry.parent
    assert entry.move
    before, seen = entry.parent.position, entry.seen_by(EVERYONE)
    cells = [cell for event in seen.events for cell in event.cells]
    cells += [cell for e in seen.events if e.kind == "went" for cell in _passed(e, before)]
    cells += [word for word in entry.move.words if before.board.kind(word)]
    shown = tuple(dict.fromkeys(cells or [before.pawns[before.to_move]]))
    return Example(before, entry.position, seen.events, seen.headline(), shown, entry.move)


def _passed(way: Event, position: Position) -> list[str]:
    """The tiles that a way on foot crosses, which its own cells leave out."""
    return [cell for cell in crossed(way.cells) if cell in position.street]


def _apart(one: str, other: str) -> int:
    return max(abs(a - b) for a, b in zip(cell_pos(one), cell_pos(other), strict=True))


def _clarity(example: Example) -> float:
    """Higher for a move that fits a small picture, goes some way, and shows what it does."""
    before, after = example.before, example.after
    columns, rows = zip(*map(cell_pos, example.cells), strict=True)
    wide, tall = max(columns) - min(columns), max(rows) - min(rows)
    score = min(wide + tall, 4) - 2.0 * max(tall - 2, 0) - 0.3 * max(wide - 4, 0)
    score -= 20 * (after.phase == "over") + 5 * (len(set(after.pawns.values())) == 1)
    for event in example.events:
        if event.kind == "went":
            score += 2 * (event.detail == "walk" and len(crossed(event.cells)) == 1)
            score -= 3 * (len(event.cells) - len(set(event.cells)))
        elif event.kind in ("attacked", "parried", "lost"):
            # Its sign goes above and to the right of the victim, and needs room there.
            x, y = cell_pos(event.cells[0])
            score -= 6 * (y == 0 or x == before.board.width - 1)
        elif event.kind == "shifted":
            fronts = {before.tile_at(cell).front for cell in event.cells}
            score += 3 * (len(fronts) > 1)
    bystanders = [cell for who, cell in before.pawns.items() if who != before.to_move]
    return score - 2 * (example.move.kind != "mug" and bystanders[0] in example.cells)


def _with_enough_tiles(rules: Rules) -> Rules:
    """A deck that cannot yet fill its town is still illustrated, with copies of its own tiles."""
    deck = rules.deck
    needed = min(len(rules.board.streets) + 2 * max(rules.hand_size, 2), MAX_TILES)
    if len(deck) >= needed:
        return rules
    ids = (id for id in count(1) if id not in deck)
    copies = [replace(tile, id=next(ids)) for tile in islice(cycle(deck), needed - len(deck))]
    return rules.replace(deck=Deck([*deck, *copies]))
