"""A still picture of a game, of one seat's view of it, or of an empty town."""

from matplotlib.axes import Axes

from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.town import extent, paint_town
from pensionati.drawing.figures import side_panel as panel
from pensionati.drawing.overlays.last_move import paint_events
from pensionati.drawing.pieces.sprites import paint
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.figure import DPI, figure_png, given_or_new, new_axes, new_figure
from pensionati.drawing.primitives.shapes import Shape, add_art, box
from pensionati.drawing.primitives.svg import Extent, frame
from pensionati.engine.game import Game
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.town.board import Board
from pensionati.words import InputError, Text, check_lang, quote

__all__ = ["draw", "new_axes", "new_figure", "paint_position", "png"]

_CELL_PIXELS = 42
_MOST_PIXELS = (1150, 760)
_PADDING = 0.2


def draw(
    game: Game | View | Board, ax: Axes | None = None, *, lang: str = "en", hands: bool = True
) -> Axes:
    """Draw a game with its last move, what one view knows of it, or an empty town.

    The hands lie beside the town, unless ``hands`` is false. On the axes that come back, the
    centre of a cell is at its column and row, counted from 0: ``a1`` is at (0, 0).
    """
    check_lang(lang)
    if isinstance(game, Board):
        ax = _canvas(ax, extent(game))
        paint_town(ax, game, lang)
        return ax
    if not isinstance(game, Game | View):
        raise InputError(Text("drawing.not_drawable", value=quote(game)))
    known = panel.visible_in(game)
    board = known.position.board
    left, top, width, height = extent(board)
    if hands:
        # A big town is drawn with smaller cells, so the panel takes more of them.
        scale = max(height / 19, width / 21, 1.0)
        wide, tall = (side * scale for side in panel.panel_size(known))
        start = width + 0.35 * scale
        ax = _canvas(ax, (left, top, start + wide, max(height, tall)))
        add_art(ax, panel.panel_art(known, lang), style.TILE_LAYER, left + start, top, scale)
    else:
        ax = _canvas(ax, extent(board))
    _paint_pieces(ax, known.position, lang)
    paint_events(ax, board, known.events)
    return ax


def png(thing: Game | View | Board, lang: str = "en") -> bytes:
    """The picture that `draw` makes, as a PNG."""
    return figure_png(draw(thing, lang=lang).figure.figure)


def paint_position(ax: Axes, position: Position, lang: str = "en") -> None:
    """Fill the axes with the town and its pieces, ready for an overlay."""
    frame(ax, extent(position.board))
    _paint_pieces(ax, position, lang)


def _paint_pieces(ax: Axes, position: Position, lang: str) -> None:
    paint_town(ax, position.board, lang)
    for piece in pieces(position):
        paint(ax, piece.sprite, piece.x, piece.y, piece.scale)


def _canvas(ax: Axes | None, content: Extent) -> Axes:
    """Axes that show the content on a sheet of paper, which keeps it legible in a dark theme."""
    left, top = (corner - _PADDING for corner in content[:2])
    width, height = (side + 2 * _PADDING for side in content[2:])
    cell = min(_CELL_PIXELS, _MOST_PIXELS[0] / width, _MOST_PIXELS[1] / height)
    ax = given_or_new(ax, round(width * cell) / DPI, round(height * cell) / DPI, bare=True)
    frame(ax, (left, top, width, height))
    add_art(ax, [Shape(box(left, top, width, height, 0.3), style.PAPER)], style.TOWN_LAYER - 1)
    return ax
