"""A new kind of tile: the bicycle."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pensionati.engine.checks import whole_number
from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.moves.squares import why_not_on_foot, why_not_stop
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import MAX_STEPS
from pensionati.words import Text


@dataclass(frozen=True)
class Bicycles(HouseRule):
    """A ``bicycle`` tile goes up to four steps, in a straight line only.

    The deck needs such tiles: the default one has none.

    Args:
        steps: The most steps that a bicycle goes.

    >>> rules = Rules(house_rules=[Bicycles(steps=3)])
    """

    steps: int = field(default=4, metadata={"label": Text("variant.bicycle.steps")})

    title = Text("variant.bicycle.title")
    summary = Text("variant.bicycle.summary")

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", whole_number(self.steps, 1, MAX_STEPS, "steps"))

    def move_kinds(self) -> list[MoveKind]:
        return [Cycle(self.steps)]


class Cycle(MoveKind):
    name = "bicycle"
    moves_pawn, shifts_traffic = True, False
    picks = ("tile", Pick("cell", Text("variant.bicycle.pick")))

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def moves(self, position: Position, tile: int) -> Iterator[Move]:
        who = position.to_move
        for line in position.straight_lines(who):
            for square, over in line[: self.steps]:
                if over and not position.is_open(who, over):
                    break
                if not position.in_the_way(who, square):
                    yield self.move(tile, square)

    def apply(self, draft: Draft, move: Move) -> None:
        way = self._way(draft.position, *move.words)
        draft.go(draft.who, [square for square, _ in way], self.name)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        refusal = why_not_on_foot(position)
        if refusal or not move.words:
            return refusal
        (to,), who = move.words, position.to_move
        if refusal := why_not_stop(position, to):
            return refusal
        way = self._way(position, to)
        if not way:
            return refuse("variant.bicycle.not_straight", to, start=position.pawn(who), to=to)
        if len(way) > self.steps:
            return refuse("variant.bicycle.too_far", to, to=to, far=len(way), steps=self.steps)
        closed = (position.referee.why_closed(position, who, over) for _, over in way if over)
        return next(filter(None, closed), None)

    def describe(self, deed: Deed) -> Text:
        way = deed.first("went").cells
        return Text("variant.bicycle.did", who=deed.who, start=way[0], to=way[-1], paid=deed.paid)

    def explain(self, rules: Rules) -> Text:
        return Text("variant.bicycle.summary", steps=self.steps)

    def _way(self, position: Position, to: str) -> list[tuple[str, str | None]]:
        for line in position.straight_lines(position.to_move):
            for far, (square, _) in enumerate(line, 1):
                if square == to:
                    return line[:far]
        return []
