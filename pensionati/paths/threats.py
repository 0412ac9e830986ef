"""Where a pawn can be mugged, and what keeps it safe."""

from pensionati.engine.state.position import Position
from pensionati.paths.source import Source, seated


def danger(source: Source, colour: str) -> dict[str, set[str]]:
    """Each square with the rivals whom the traffic lets mug a colour there.

    Safe squares are left out. Hands and ``min_hand`` are ignored; house rules are heard.
    An ally is no rival, and nor is a player who has got home and sits the game out.

    Args:
        source: A game, or one seat's view of it.
        colour: The player whose pawn it is, such as ``"red"``.

    >>> from pensionati import Game
    >>> "b2" in danger(Game(seed=7), "red")  # The post office is safe.
    False
    """
    return {square: set(rivals) for square, rivals in threats(*seated(source, colour)).items()}


def threats(position: Position, colour: str) -> dict[str, dict[str, str | None]]:
    """As ``danger``, with the street cell that each rival would mug from.

    It is None where a house rule allows the mugging and no tile does.
    """
    referee = position.referee
    resting = position.arrivals if referee.ends_game and position.phase != "over" else ()
    harmless = (colour, *resting, *(position.allies(colour) if referee.sides else ()))
    rivals = [rival for rival in position.players if rival not in harmless]
    found: dict[str, dict[str, str | None]] = {}
    for square in referee.town.kind:
        for rival in rivals:
            if referee.may_mug(position, rival, colour, square):
                found.setdefault(square, {})[rival] = referee.getaway(
                    position, rival, square, colour
                )
    return found


def watched(position: Position, colour: str = "") -> dict[str, str]:
    """Each street cell that the police cover for a player, with the cell of a car that does."""
    cars = {cell: position.referee.watcher(position, cell, colour) for cell in position.street}
    return {cell: car for cell, car in cars.items() if car}


def guarded(position: Position, colour: str = "") -> list[str]:
    """The squares that face the street, and only cells of it that the police cover."""
    covered, faces = watched(position, colour).keys(), position.referee.town.faces
    return [square for square, cells in faces.items() if cells and covered >= set(cells)]
