"""The pictures on tiles: found beside a deck's spreadsheet, and kept inside other files."""

import base64
import io
import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from pensionati.engine.state.tiles import MAX_ID, MAX_TILES, Deck, Picture
from pensionati.files.disk import MEGABYTE, read_limited, within, write_atomic
from pensionati.files.text.json_checks import array, integer, string, table
from pensionati.words import InputError, Text, quote, warn

KEPT_SIDE = 600
"""In pixels: over 500 to the inch, even on the largest tile."""
MAX_PIXELS = 50_000_000
MAX_KEPT = 8 * MEGABYTE
"""All of a deck's pictures, so that a saved game has room for them."""
MAX_NAME = 250

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}
_ELSEWHERE = re.compile(r"//|\w\w+://")
_LOSSLESS = 100_000
"""A copy that takes more bytes than this as a PNG is compressed as a photograph."""
_TOLD = 3


class PictureFolder:
    """Finds the pictures that a spreadsheet names. One that cannot be had never stops the deck."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._found: dict[str, Picture] = {}
        self._problems: dict[str, Text] = {}
        self._kept = 0

    def picture(self, cell: object, place: Text) -> Picture | None:
        typed = cell.strip().strip('"').replace("\\", "/") if isinstance(cell, str) else ""
        if not _is_name(typed):
            self._note(quote(cell), place, Text("picture.no_name", value=quote(cell)))
            return None
        if typed not in self._found:
            try:
                self._found[typed] = self._read(typed)
            except InputError as error:
                self._found[typed] = Picture(typed, b"")
                self._note(typed, place, error.text)
        return self._found[typed]

    def _read(self, typed: str) -> Picture:
        if self._folder is None:
            raise InputError(Text("picture.no_folder"))
        name = _name_inside(self._folder, typed)
        full = InputError(Text("picture.too_many", limit=MAX_KEPT // MEGABYTE))
        if self._kept > MAX_KEPT:
            raise full
        data = read_limited(self._folder / name)
        with within(name):
            data = _small_copy(data)
        self._kept += len(data)
        if self._kept > MAX_KEPT:
            raise full
        return Picture(name, data)

    def _note(self, typed: str, place: Text, problem: Text) -> None:
        self._problems.setdefault(typed, Text("file.at", place=place, problem=problem))

    def warn_of_problems(self, file: str) -> None:
        if problems := list(self._problems.values()):
            more = [Text("picture.more", count=len(problems) - _TOLD)] * (len(problems) > _TOLD)
            warn(Text("picture.left_out", file=file, problems=[*problems[:_TOLD], *more]))


def _is_name(name: str) -> bool:
    return 0 < len(name) <= MAX_NAME and name.isprintable() and not name.startswith("#")


def _name_inside(folder: Path, typed: str) -> str:
    """A file's name from a folder. A deck from somebody else must not reach any other file."""
    root = Path(os.path.realpath(folder))
    if not _ELSEWHERE.match(typed):
        file = Path(os.path.realpath(root / typed))
        if file.is_relative_to(root) and (Path(typed).drive or typed[1:2] != ":"):
            name = file.relative_to(root).as_posix()
            # A spreadsheet would take some beginnings for a formula, and a path for the home.
            return name if re.match(r"\w|\.", name) else f"./{name}"
    raise InputError(Text("picture.outside", name=quote(typed)))


def _small_copy(data: bytes) -> bytes:
    """Upright, in plain colours, and without what a camera notes of where it was."""
    from PIL import Image, ImageOps

    too_large = InputError(Text("picture.too_large", limit=MAX_PIXELS // 10**6, enough=KEPT_SIDE))
    try:
        image: Any = Image.open(io.BytesIO(data), formats=list(dict.fromkeys(_FORMATS.values())))
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        image.draft("RGB", (KEPT_SIDE, KEPT_SIDE))
        if image.mode.startswith("I"):  # Greys of 16 bits, which would all turn white.
            image = image.convert("I").point(lambda grey: grey / 256).convert("L")
        image = ImageOps.exif_transpose(image).convert("RGBA")
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(Text("picture.unreadable")) from None
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    image.info.clear()
    exact = _saved(image, "PNG")
    return exact if len(exact) <= _LOSSLESS else _saved(image, "WEBP", quality=90)


def _saved(image: Any, kind: str, **options: object) -> bytes:
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def copy_pictures(deck: Deck, folder: Path) -> None:
    """Put in a folder the deck's pictures that it lacks. No file that is there is replaced."""
    for name, data in dict.fromkeys(deck.pictures.values()):
        with suppress(InputError, OSError):  # Reading the deck will say which are missing.
            file = folder / _name_inside(folder, name)
            kind = _FORMATS.get(file.suffix.lower())
            if data and kind and not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                write_atomic(file, _converted(data, kind))


def _converted(data: bytes, kind: str) -> bytes:
    from PIL import Image

    kept = Image.open(io.BytesIO(data))
    if kept.format == kind:
        return data
    image = kept.convert("RGBA")
    if kind == "JPEG":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return _saved(image, kind, quality=95)


def pictures_as_data(deck: Deck) -> list[dict[str, Any]]:
    """Each picture once, with the ids of its tiles, for JSON or TOML."""
    tiles: dict[Picture, list[int]] = {}
    for id, picture in deck.pictures.items():
        tiles.setdefault(picture, []).append(id)
    return [
        {"name": name, "tiles": ids, "data": base64.b64encode(data).decode()}
        for (name, data), ids in tiles.items()
    ]


def with_pictures(deck: Deck, value: object) -> Deck:
    """The deck with what ``pictures_as_data`` gave. A tile that has since gone is passed over."""
    pictures = {}
    for item in array(value, "pictures", 0, MAX_TILES):
        entry = table(item, "pictures", ("name", "tiles", "data"))
        picture = _kept(*(string(entry[key], f"pictures.{key}") for key in ("name", "data")))
        for id in array(entry["tiles"], "pictures.tiles"):
            pictures[integer(id, "pictures.tiles", range(MAX_ID + 1))] = picture
    return Deck(replace(tile, picture=pictures.get(tile.id)) for tile in deck) if pictures else deck


def _kept(name: str, encoded: str) -> Picture:
    with suppress(ValueError):
        data = base64.b64decode(encoded, validate=True)
        if _is_name(name) and (not data or is_small_copy(data)):
            return Picture(name, data)
    raise InputError(Text("picture.damaged", name=quote(name)))


@lru_cache(maxsize=256)
def is_small_copy(data: bytes) -> bool:
    """Whether some bytes are a picture as a deck keeps it, which can be drawn."""
    from PIL import Image

    failures = Image.DecompressionBombError, Image.DecompressionBombWarning
    with suppress(OSError, ValueError, SyntaxError, EOFError, *failures):
        image = Image.open(io.BytesIO(data), formats=["PNG", "WEBP"])
        if max(image.size) <= KEPT_SIDE:
            image.load()
            return True
    return False
