"""A limit and a price together."""

from dataclasses import dataclass

from pensionati import HouseRule, Move, Position


@dataclass(frozen=True)
class Overtime(HouseRule):
    """A player may use one more tile in a turn, for €{fee}."""

    fee: int = 20

    title = {"en": "Overtime", "it": "Straordinario"}
    summary = {"en": __doc__, "it": "In un turno si può usare una tessera in più, per {fee} €."}

    def limit_for(self, position: Position, colour: str, limit: str, value: int) -> int:
        return value + 1 if limit == "tiles_per_turn" else value

    def price_of(self, position: Position, move: Move) -> int:
        used = position.tiles_used + len(move.tiles)
        is_last = used == position.turn_limit(position.turn)
        return self.fee if position.phase == "act" and move.tiles and is_last else 0
