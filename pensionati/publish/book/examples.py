"""Worked examples: positions staged on the variant's own town, and moves that the engine plays.

Nothing here knows a rule. Positions are dealt with likely tiles in likely places, the engine says
what is legal in them, and the clearest move is kept. The same rules give the same examples.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.history.events import EVERYONE, Event, as_seen
from pensionati.engine.history.sentences import aftermath
from pensionati.engine.moves import refusals as explain
from pensionati.engine.moves.kind import Deed, Move, MoveKind
from pensionati.engine.moves.questions import ALIGHT, BUILT_IN, DEFEND
from pensionati.engine.moves.ride import FARE
from pensionati.engine.moves.turn import effect, set_up
from pensionati.engine.moves.walk import crossed
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.from_dict import read_position
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import fewest_players
from pensionati.engine.state.tiles import Tile
from pensionati.publish.house.seats import colours_seated, with_enough_tiles
from pensionati.publish.house.watch import observed
from pensionati.publish.passages import tile_action, why_never
from pensionati.town.cells import cell_pos
from pensionati.words import Text, as_text

_ENOUGH = 10
"""How many positions that allow the move are compared."""
_TRIES = 120
_MOVES_TRIED = 6
_LEAD_IN = 12
"""The most moves played to reach a kind that needs something to have happened first."""
_KIND_THAT_LEADS_TO = {DEFEND.name: "mug", ALIGHT.name: "bus"}
_BY_RULE = ("paid", "note", "held_up", "put", "dealt", "shown")
"""The events that a caption tells of, besides the move itself."""
_QUESTIONS = 50
"""The most that are answered before a game's first move."""


class WorkedExample(NamedTuple):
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
    def on_board(self) -> bool:
        """Whether a picture of the town has anything to show."""
        named = any(self.before.board.kind(word) for word in self.move.words)
        return named or any(event.cells for event in self.events)

    @property
    def tiles(self) -> list[Tile]:
        """The tiles that were played, chosen or lost."""
        played = [self.before.referee.tiles[id] for id in self.move.tiles if not self.barred]
        lost = [e.tile for e in self.events if e.kind in ("spent", "lost")]
        return list(dict.fromkeys(tile for tile in (*played, *lost) if isinstance(tile, Tile)))


class ExampleFinder:
    """Deals positions for as few players as can play, the mover being the colour with most tiles.

    What no such position shows is taken from the games in which house rules were watched.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self._seen = with_enough_tiles(rules), observed(rules)
        owned = Counter(tile.colour for tile in rules.deck)
        self._colours = sorted(colours_seated(rules), key=lambda colour: -owned[colour])

    def examples(self, kind: MoveKind) -> list[WorkedExample]:
        """A clear move of this kind, then one that the traffic bars. Empty if none is found."""
        if why_never(kind, self.rules):
            return []
        rng, found = Random(kind.name), []
        if kind.phase in ("act", *BUILT_IN):
            tried = (self._played(kind, rng, at / _TRIES) for at in range(_TRIES))
            found = [it for some in islice(filter(None, tried), _ENOUGH) for it in some]
        found = found or [_example(*it, rng) for it in self._seen.played.get(kind.name, ())]
        if not found:
            return []
        best = max(found, key=_clarity)
        return [best, *islice(self._barred(best), 1)]

    def finish(self) -> Position | None:
        """The end of a game that somebody wins, with cash to count if there can be any."""
        ends = [*islice(self._walks_home(), 1), *self._seen.ends]
        won = [end for end in ends if end.result and end.result.ending != "out_of_rounds"]
        return min(won, key=lambda end: not end.cash, default=None)

    def _walks_home(self) -> Iterator[Position]:
        town, walk, rng = self.rules.town, self.rules.referee.kinds["walk"], Random("finish")
        mover = self._colours[0]
        for _ in range(_ENOUGH):
            home = town.home
            if self.rules.referee.homes:
                home = self._deal(walk, walk, rng, self._colours).home(mover)
            doors = [cell for cell in town.sidewalks if town.distance(cell, home) == 1]
            position = self._deal(
                walk, walk, rng, self._colours, square=rng.choice(doors or [town.post])
            )
            for _ in range(_LEAD_IN * len(position.players)):
                if not (moves := position.legal_moves()):
                    break
                there = [m for m in moves if m.words[-1:] == (home,) and position.to_move == mover]
                position = position.after(rng.choice(there or moves), rng)
            if position.result and position.arrived:
                yield position

    def _played(self, kind: MoveKind, rng: Random, tried: float) -> list[WorkedExample]:
        """The more of the tries have gone, the further it looks: later, then at other colours."""
        late = tried >= 0.5
        colours = rng.sample(self._colours, len(self._colours)) if tried >= 0.7 else self._colours
        opener = self.rules.referee.kinds.get(_KIND_THAT_LEADS_TO.get(kind.phase, ""), kind)
        position = self._deal(kind, opener, rng, colours, late=late)
        for _ in range(_LEAD_IN if late or kind is not opener else 1):
            legal = position.legal_moves()
            if moves := [move for move in legal if move.kind == kind.name]:
                some = rng.sample(moves, min(len(moves), _MOVES_TRIED))
                return [_example(position, move, rng) for move in some]
            if not legal:
                break
            opening = [move for move in legal if move.kind == opener.name]
            position = position.after(rng.choice(opening or legal), rng)
        return []

    def _deal(
        self,
        kind: MoveKind,
        opener: MoveKind,
        rng: Random,
        colours: list[str],
        square: str = "",
        late: bool = False,
    ) -> Position:
        rules, town = self.rules, self.rules.town
        mover, rival, *others = colours[: fewest_players(rules)]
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
        hands |= {colour: [] for colour in others}
        if rules.referee.tiles_needed(opener) > 1:
            hands[mover] += take(lambda tile: tile.action == FARE)
        if kind is not opener:
            answering = rival if kind.phase == DEFEND.name else mover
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
        plain: dict[str, Any] = {
            "players": list(hands),
            "street": street,
            "pawns": {mover: here, rival: there} | dict.fromkeys(others, town.post),
            "hands": hands,
            "round": rng.randint(1, rules.max_rounds) if late else 1,
        }
        return begun(read_position(plain, rules), rng)

    def _barred(self, example: WorkedExample) -> Iterator[WorkedExample]:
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
                yield WorkedExample(position, position, (), refusal.text, shown, move, (cell,))


def begun(dealt: Position, rng: Random) -> Position:
    """A deal once the house rules have set it up, and their first questions are answered."""
    position = set_up(dealt, rng).position
    for _ in range(_QUESTIONS):
        if not position.question or not (moves := position.legal_moves()):
            break
        position = position.after(rng.choice(moves), rng)
    return position


def _example(before: Position, move: Move, rng: Random) -> WorkedExample:
    """Only the move's own effect: what the end of its turn brings would confuse the picture."""
    draft, kind = effect(before, move, rng), before.referee.kinds[move.kind]
    events = tuple(as_seen(record, before.rules, EVERYONE) for record in draft.records)
    deed = Deed(before.to_move, move.words, events)
    by_rule = deed._replace(events=tuple(event for event in events if event.kind in _BY_RULE))
    followed = aftermath(move.kind, by_rule if before.phase in ("act", *BUILT_IN) else deed)
    caption = Text.join([as_text(kind.describe(deed)), *followed])
    cells = [cell for event in events for cell in event.cells]
    cells += [cell for e in events if e.kind == "went" for cell in _passed(e, before)]
    cells += [word for word in move.words if before.board.kind(word)]
    shown = tuple(dict.fromkeys(cells or [before.pawns[before.to_move]]))
    return WorkedExample(before, draft.position, events, caption, shown, move)


def _passed(way: Event, position: Position) -> list[str]:
    """The tiles that a way on foot crosses, which its own cells leave out."""
    return [cell for cell in crossed(way.cells) if cell in position.street]


def _apart(one: str, other: str) -> int:
    return max(abs(a - b) for a, b in zip(cell_pos(one), cell_pos(other), strict=True))


def _clarity(example: WorkedExample) -> float:
    """Higher for a move that fits a small picture, goes some way, and shows what it does."""
    before, after = example.before, example.after
    columns, rows = zip(*map(cell_pos, example.cells), strict=True)
    wide, tall = max(columns) - min(columns), max(rows) - min(rows)
    score = min(wide + tall, 4) - 2.0 * max(tall - 2, 0) - 0.3 * max(wide - 4, 0)
    score -= 20 * (after.arrivals != before.arrivals) + 5 * (len(set(after.pawns.values())) == 1)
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
        elif event.kind == "held_up":
            score -= 10
        elif event.kind == "chose":
            score += 10 * bool(event.tile)
    bystanders = {cell for who, cell in before.pawns.items() if who != before.to_move}
    return score - 2 * (example.move.kind != "mug" and not bystanders.isdisjoint(example.cells))
