"""A variant's pieces as images: one each for a print shop, or sheets for a virtual tabletop."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from pensionati.drawing.primitives.art import Shape
from pensionati.drawing.primitives.figure import figure_png, new_figure
from pensionati.drawing.primitives.geometry import box
from pensionati.drawing.primitives.style import COLOURS, FRAME, GILT, WHITE
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Tile
from pensionati.files.archives import pack_archive
from pensionati.files.disk import AnyPath
from pensionati.journal.version import JournalVersion
from pensionati.publish.kit_pages.board import board_piece, board_size
from pensionati.publish.kit_pages.house import house_pieces
from pensionati.publish.kit_pages.page import (
    BLACK,
    HAIRLINE,
    INCH,
    TILE,
    Paper,
    Piece,
    PrintedPage,
)
from pensionati.publish.kit_pages.pdf import page_image
from pensionati.publish.kit_pages.pieces import first_player_marker, mugging_marker, pawn_face
from pensionati.publish.kit_pages.tiles import back_piece, front_piece
from pensionati.publish.order import PieceOrder, millimetres
from pensionati.publish.variant import markers_each
from pensionati.words import InputError, Text

T = TypeVar("T")

LAYOUTS: tuple[str, ...] = ("single", "sheets")
DPI, DPI_LIMITS = 300, (72, 1200)
BLEED, BLEED_LIMITS = 3, (0, 10)
MAX_PIXELS = 100_000_000

# Tabletop Simulator's. docs/reference/printing.md gives the sources.
SHEET_COLUMNS, SHEET_ROWS, SHEET_PIXELS = 10, 7, 4096
CARD_PIXELS = 400
"""The side of a tile on a sheet, in pixels."""


@dataclass(frozen=True)
class Images:
    """An archive of images that has been written. In a notebook it shows a few of them."""

    path: Path = field(repr=False)
    name: str
    files: tuple[str, ...] = field(repr=False)
    """The names of the files in the archive."""
    _shown: dict[str, bytes] = field(repr=False)

    def _repr_png_(self) -> bytes:
        figure = new_figure(9.6, 2.7, "constrained")
        for at, (name, data) in enumerate(self._shown.items(), 1):
            image = Image.open(io.BytesIO(data))
            image.thumbnail((500, 500))
            ax = figure.add_subplot(1, len(self._shown), at)
            ax.imshow(image)
            ax.set_axis_off()
            ax.set_title(name, fontsize=9)
        return figure_png(figure)


def write_images(
    rules: Rules | JournalVersion,
    path: AnyPath,
    *,
    layout: str = "single",
    lang: str = "en",
    name: str | None = None,
    tile_size: float | None = None,
    dpi: int | None = None,
    bleed: float | None = None,
) -> Images:
    """Write a zip archive of PNG images: each tile's two faces, the board, pawns and markers.

    Args:
        rules: The variant, or a version of a journal.
        path: The file to write, whose name ends in .zip.
        layout: ``"single"`` for an image of each face, as print shops ask, or ``"sheets"`` for
            the grids of tiles that virtual tabletops import.
        lang: ``"en"`` or ``"it"``.
        name: What the variant is called in the archive's README.
        tile_size: For single images, the side of a tile in millimetres: 20 to 50, by default 30.
        dpi: For single images, the pixels to an inch: 72 to 1200, by default 300.
        bleed: For single images, how many millimetres the colour runs past each cut: up to 10, by
            default 3.

    >>> from pensionati import Deck, Rules
    >>> rules = Rules(deck=Deck(Rules().deck.tiles[:2]))
    >>> write_images(rules, "shop.zip", dpi=72).files[1:3]
    ('tiles/1-front.png', 'tiles/1-back.png')
    """
    order = ImageOrder(rules, layout, lang, name, tile_size, dpi, bleed)
    file, files = order.write(path), order.files
    shown = [*list(files)[1:3], "board.png", "pawns/red.png"]
    return Images(file, order.settings.name, tuple(files), {it: files[it] for it in shown})


class _Loose(NamedTuple):
    file: str
    piece: Piece
    copies: int = 1


class ImageOrder(PieceOrder):
    kind = "images"

    def __init__(
        self,
        rules: Rules | JournalVersion,
        layout: object,
        lang: str,
        name: object,
        tile_size: object = None,
        dpi: object = None,
        bleed: object = None,
    ) -> None:
        self.single = one_of(layout, LAYOUTS, "layout") == "single"
        sizes = {"tile_size": tile_size, "dpi": dpi, "bleed": bleed}
        given = {key: value for key, value in sizes.items() if value is not None}
        if given and not self.single:
            raise InputError(Text("images.only_single", names=list(given)))
        super().__init__(rules, lang, name, given.get("tile_size", TILE))
        self.files: dict[str, bytes] = {}
        """Every file by its name, once they have been made."""
        self.dpi = whole_number(given.get("dpi", DPI), *DPI_LIMITS, "dpi")
        margin = given.get("bleed", BLEED * self.single)
        self.bleed = millimetres(margin, BLEED_LIMITS, "images.bad_bleed")
        self.dots = self.dpi / INCH if self.single else CARD_PIXELS / self.settings.tile
        board = board_size(self.rules.board, self.settings)
        width, height = (side + 2 * self.bleed for side in board)
        most = int(sqrt(MAX_PIXELS / width / height) * INCH)
        if self.single and self.dpi > most:
            limit = MAX_PIXELS // 10**6
            raise InputError(Text("images.too_large", dpi=self.dpi, limit=limit, most=most))

    def contents(self, progress: Callable[[int, int], object]) -> bytes:
        self.files = self._make_files(progress)
        return pack_archive({name: [data] for name, data in self.files.items()}, level=1)[0]

    def _make_files(self, progress: Callable[[int, int], object]) -> dict[str, bytes]:
        """Every file by its name, after the one that explains them."""
        kit, tiles = self.settings, self.tiles
        loose, fronts = list(self._loose()), dict[object, Image.Image]()
        steps, total = iter(range(len(tiles) + len(loose))), len(tiles) + len(loose)

        def faces(tile: Tile) -> tuple[Image.Image, Image.Image]:
            progress(next(steps), total)
            if tile.front not in fronts:
                fronts[tile.front] = self._image(front_piece(tile, kit))
            return fronts[tile.front], self._image(back_piece(tile, kit))

        files: dict[str, bytes] = {}
        notes = (self._singly if self.single else self._on_sheets)(tiles, faces, files)
        for file, piece, copies in loose:
            progress(next(steps), total)
            files[file] = self._png(self._image(piece))
            size = {"width": f"{piece.width:.4g}", "height": f"{piece.height:.4g}"}
            key = "images.piece" if self.single else "images.copies"
            notes.append(kit.say(key, file=file, copies=copies, **size))
        ending = ["pawns", "screens"] if self.single else ["others"]
        lines = [self.title, kit.say("book.author"), "", *notes, ""]
        lines += [kit.say(f"images.{key}") for key in ending]
        return {kit.say("images.read_me"): "\n".join([*lines, ""]).encode(), **files}

    def _singly(self, tiles: list[Tile], faces: "_Faces", files: dict[str, bytes]) -> list[str]:
        digits = len(str(tiles[-1].id))
        for tile in tiles:
            for side, image in zip(("front", "back"), faces(tile), strict=True):
                files[f"tiles/{tile.id:0{digits}}-{side}.png"] = self._png(image)
        return [
            self.settings.say("images.single", dpi=self.dpi, bleed=f"{self.bleed:g}"),
            "",
            self.settings.say("images.tiles", count=len(tiles), side=f"{self.settings.tile:g}"),
        ]

    def _on_sheets(self, tiles: list[Tile], faces: "_Faces", files: dict[str, bytes]) -> list[str]:
        notes, hidden = [self.settings.say("images.sheets"), ""], self._image(_hidden_card())
        for number, some in enumerate(dealt_to_sheets(tiles), 1):
            fronts, backs = zip(*map(faces, some), strict=True)
            names = {"face": f"tiles-{number}-actions.png", "back": f"tiles-{number}-vehicles.png"}
            for name, cards in zip(names.values(), (backs, fronts), strict=True):
                files[name] = self._png(_sheet(cards, hidden))
            across, down = sheet_grid(len(backs))
            shown = "off" if self.rules.hands_visible == "none" else "on"
            layout = {"across": across, "down": down, "count": len(backs), "hidden": shown}
            notes.append(self.settings.say("images.deck", number=number, **names, **layout))
        return [*notes, "", self.settings.say("images.faces"), ""]

    def _loose(self) -> Iterator[_Loose]:
        rules, kit = self.rules, self.settings
        yield _Loose("board.png", board_piece(rules, kit))
        yield from (_Loose(f"pawns/{colour}.png", pawn_face(colour, kit)) for colour in COLOURS)
        yield _Loose("markers/first-player.png", first_player_marker(kit))
        for colour in COLOURS if (each := markers_each(rules)) else ():
            yield _Loose(f"markers/mugging-{colour}.png", mugging_marker(colour, kit), each)
        pieces = [piece for _, sort in house_pieces(rules, kit) for piece in sort]
        looks = [(*it.labels, *(shape.fill for shape in it.art)) for it in pieces]
        for number, (look, copies) in enumerate(Counter(looks).items(), 1):
            yield _Loose(f"house/{number:02}.png", pieces[looks.index(look)], copies)

    def _image(self, piece: Piece) -> Image.Image:
        """A piece without its cut line. Its edge is plain, so the bleed is that edge drawn out."""
        art = [
            shape._replace(edge=None) if (shape.edge, shape.width) == (BLACK, HAIRLINE) else shape
            for shape in piece.art
        ]
        size = Paper(piece.width, piece.height)
        dots = self.dots if self.single else min(self.dots, SHEET_PIXELS / max(size))
        image = page_image(PrintedPage(size, "", art=art, labels=piece.labels), dots)
        whole = [round((side + 2 * self.bleed) * dots) for side in size]
        added = [whole[1] - image.height, whole[0] - image.width, 0]
        margins = [(pixels // 2, pixels - pixels // 2) for pixels in added]
        return Image.fromarray(np.pad(np.asarray(image), margins, "edge"))

    def _png(self, image: Image.Image) -> bytes:
        data = io.BytesIO()
        image.save(
            data, "PNG", compress_level=3, **({"dpi": (self.dpi,) * 2} if self.single else {})
        )
        return data.getvalue()


_Faces = Callable[[Tile], tuple[Image.Image, Image.Image]]


def _hidden_card() -> Piece:
    art = [Shape(box(0, 0, TILE, TILE), FRAME), Shape(lettering("?", TILE / 2, TILE / 2, 12), GILT)]
    return Piece(TILE, TILE, art, [])


def dealt_to_sheets(tiles: Sequence[T]) -> list[Sequence[T]]:
    """Evenly, on as few sheets as leave each a place for the hidden card."""
    each = ceil(len(tiles) / ceil(len(tiles) / (SHEET_COLUMNS * SHEET_ROWS - 1)))
    return [tiles[start : start + each] for start in range(0, len(tiles), each)]


def sheet_grid(cards: int) -> tuple[int, int]:
    """The columns and rows for some cards and a hidden one, never fewer than two of each."""
    down = min(max(round(sqrt(cards + 1)), 2), SHEET_ROWS)
    return max(ceil((cards + 1) / down), 2), down


def _sheet(cards: Sequence[Image.Image], hidden: Image.Image) -> Image.Image:
    across, down = sheet_grid(len(cards))
    sheet = Image.new("RGB", (across * CARD_PIXELS, down * CARD_PIXELS), WHITE)
    for at, card in (*enumerate(cards), (across * down - 1, hidden)):
        sheet.paste(card, (at % across * CARD_PIXELS, at // across * CARD_PIXELS))
    return sheet
