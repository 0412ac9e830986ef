"""A still picture of a game, of one seat's view of it, or of an empty town."""

from matplotlib.axes import Axes

from pensionati.drawing.board.marks import marks_of, paint_marks
from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.town import extent, paint_town
from pensionati.drawing.figures.layout import on_paper
from pensionati.drawing.figures.side_panel import Block, key_block, panel_block
from pensionati.drawing.figures.visible import visible_in
from pensionati.drawing.overlays.last_move import paint_events
from pensionati.drawing.pieces.sprites import paint
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import add_art
from pensionati.drawing.primitives.figure import figure_png
from pensionati.drawing.primitives.svg import frame
from pensionati.engine.game import Game
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.town.board import Board
from pensionati.words import InputError, Text, check_lang, quote

_KEY_WIDTH = 4.5


def draw(
    game: Game | View | Board, ax: Axes | None = None, *, lang: str = "en", hands: bool = True
) -> Axes:
    """Draw a game with its last move, what one view knows of it, or an empty town.

    On the axes that come back, the centre of a cell is at its column and row: ``a1`` is at (0, 0).

    Args:
        game: A game, a seat's view of one, or a ``Board``.
        ax: Matplotlib axes to draw on, in place of a new figure.
        lang: ``"en"`` or ``"it"``.
        hands: Whether the players' hands lie beside the town. A key to its marks always does.

    >>> from pensionati import Game
    >>> ax = draw(Game(seed=7).view("red"))
    """
    check_lang(lang)
    if isinstance(game, Board):
        ax = _beside(ax, game, key_block(marks_of(game), _KEY_WIDTH, lang))
        paint_town(ax, game, lang)
        paint_marks(ax, game, marks_of(game), lang)
        return ax
    if not isinstance(game, Game | View):
        raise InputError(Text("drawing.not_drawable", value=quote(game)))
    visible = visible_in(game)
    board = visible.position.board
    if hands:
        ax = _beside(ax, board, panel_block(visible, lang))
    else:
        marks = marks_of(visible.position, visible.seat)
        ax = _beside(ax, board, key_block(marks, _KEY_WIDTH, lang))
    paint_pieces(ax, visible.position, lang, visible.seat)
    paint_events(ax, board, visible.events)
    return ax


def _beside(ax: Axes | None, board: Board, block: Block) -> Axes:
    """Axes with room for the town, and a block to the right of it."""
    if not block.art:
        return on_paper(ax, extent(board))
    left, top, width, height = extent(board)
    # A big town is drawn with smaller cells, so the block takes more of them.
    scale = max(height / 19, width / 21, 1.0)
    start = width + 0.35 * scale
    ax = on_paper(ax, (left, top, start + block.width * scale, max(height, block.height * scale)))
    add_art(ax, block.art, style.TILE_LAYER, left + start, top, scale)
    return ax


def png(thing: Game | View | Board, lang: str = "en") -> bytes:
    """The picture that `draw` makes, as a PNG."""
    return figure_png(draw(thing, lang=lang).figure.figure)


def paint_position(ax: Axes, position: Position, lang: str = "en", seat: str | None = None) -> None:
    """Fill the axes with the town and its pieces, ready for an overlay."""
    frame(ax, extent(position.board))
    paint_pieces(ax, position, lang, seat)


def paint_pieces(ax: Axes, position: Position, lang: str, seat: str | None = None) -> None:
    """The town and its pieces, with the marks that a seat may see: by default, the public ones."""
    paint_town(ax, position.board, lang)
    paint_marks(ax, position.board, marks_of(position, seat), lang, position.pawns.values())
    for piece in pieces(position):
        paint(ax, piece.sprite, piece.x, piece.y, piece.scale)
