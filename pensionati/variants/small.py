"""House rules that each answer one question."""

from dataclasses import dataclass, field

from pensionati.engine.checks import whole_number
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.state.position import Position
from pensionati.words import Text


@dataclass(frozen=True)
class StayOutside(HouseRule):
    """Nobody mugs from inside the post office.

    >>> from pensionati import Rules
    >>> rules = Rules(house_rules=[StayOutside()])
    """

    title = Text("variant.stay_outside.title")
    summary = Text("variant.stay_outside.summary")

    def why_not_mug(self, position: Position, mugger: str, victim: str, square: str) -> Text | None:
        if position.pawn(mugger) == position.board.post:
            return Text("variant.stay_outside.refusal", who=mugger)
        return None


@dataclass(frozen=True)
class BusOpensCrossing(HouseRule):
    """A bus opens the crossing that it stands on, to every colour.

    >>> from pensionati import Rules
    >>> rules = Rules(house_rules=[BusOpensCrossing()])
    """

    title = Text("variant.bus_opens.title")
    summary = Text("variant.bus_opens.summary")

    def opens_crossing(self, position: Position, colour: str, cell: str) -> bool:
        return position.tile_at(cell).vehicle == "bus"


@dataclass(frozen=True)
class StolenCars(HouseRule):
    """For a mugging, a vehicle of a colour that nobody plays counts as the mugger's own.

    >>> from pensionati import Rules
    >>> rules = Rules(house_rules=[StolenCars()])
    """

    title = Text("variant.stolen_cars.title")
    summary = Text("variant.stolen_cars.summary")

    def allows_mug(self, position: Position, mugger: str, victim: str, square: str) -> bool:
        referee = position.referee
        for cell in referee.town.faces[square]:
            colour = position.tile_at(cell).colour
            ownerless = colour and colour not in position.players
            if ownerless and not referee.watcher(position, cell, victim):
                return True
        return False


@dataclass(frozen=True)
class PlayOutRound(HouseRule):
    """After the first arrival the round is played out, so that everyone has had as many turns.

    >>> from pensionati import Rules
    >>> rules = Rules(house_rules=[PlayOutRound()])
    """

    title = Text("variant.play_out.title")
    summary = Text("variant.play_out.summary")

    def is_over(self, position: Position, round_over: bool) -> bool | None:
        return round_over if position.arrived else None


@dataclass(frozen=True)
class DockStragglers(HouseRule):
    """At the count, each player pays for every step still to go, as far as their money lasts.

    Args:
        per_step: The money that each step costs.

    >>> from pensionati import Rules
    >>> rules = Rules(house_rules=[DockStragglers(per_step=5)])
    """

    per_step: int = field(default=10, metadata={"label": Text("variant.dock.per_step")})

    title = Text("variant.dock.title")
    summary = Text("variant.dock.summary")

    def __post_init__(self) -> None:
        object.__setattr__(self, "per_step", whole_number(self.per_step, 0, 10_000, "per_step"))

    def money(self, position: Position, colour: str, money: int) -> int:
        return money - min(max(money, 0), self.per_step * position.steps_home(colour))


@dataclass(frozen=True)
class FineLatecomers(HouseRule):
    """At the count, a player who is still far from home pays for each step beyond the free ones.

    Args:
        per_step: The money that each such step costs, as far as the player's money lasts.
        free_steps: A player who is so near home, or nearer, pays nothing.

    >>> from pensionati import Rules
    >>> rules = Rules(house_rules=[FineLatecomers(per_step=20, free_steps=6)])
    """

    per_step: int = field(default=30, metadata={"label": Text("variant.dock.per_step")})
    free_steps: int = field(default=5, metadata={"label": Text("variant.fine.free_steps")})

    title = Text("variant.fine.title")
    summary = Text("variant.fine.summary")

    def __post_init__(self) -> None:
        for name, value in self.parameters.items():
            object.__setattr__(self, name, whole_number(value, 0, 10_000, name))

    def money(self, position: Position, colour: str, money: int) -> int:
        late = max(0, position.steps_home(colour) - self.free_steps)
        return money - min(max(money, 0), self.per_step * late)
