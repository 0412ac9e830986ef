"""What the path functions are asked about: a game, or one seat's view of it."""

from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.engine.state.parts import EVERYONE
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.words import InputError, Text, quote

Source = Game | View


def position_of(source: Source) -> Position:
    """The position to put questions to. A view's holds nothing that its seat cannot know."""
    if isinstance(source, Game):
        return source.entry.position
    if isinstance(source, View):
        return source.stand_in
    raise InputError(Text("paths.not_a_game", value=quote(source)))


def seated(source: Source, colour: str) -> tuple[Position, str]:
    """The position, and a colour that is checked to be playing in it."""
    position = position_of(source)
    return position, one_of(colour, position.players, "colour")


def seat_of(source: Source) -> str:
    """Whose knowledge it is. A game's is EVERYONE's."""
    return source.colour if isinstance(source, View) else EVERYONE


def goal_of(source: Source, colour: str) -> str:
    """Where a player is heading, as far as the source knows. A secret gives way to the home."""
    return source.goal(colour) if isinstance(source, View) else position_of(source).goal(colour)
