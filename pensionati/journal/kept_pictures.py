"""The pictures on a journal's tiles. Each is one file, named by its digest, for all versions."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from pensionati.engine.state.tiles import MAX_ID, MAX_TILES, Deck, Picture
from pensionati.files.disk import read_limited, write_atomic
from pensionati.files.formats.pictures import is_small_copy
from pensionati.files.text.json_checks import array, bad, integer, string, table
from pensionati.journal.entries import make_folder
from pensionati.words import InputError, Text, warn

FOLDER = "pictures"

_FILE_NAME = re.compile(r"[0-9a-f]{16}\.(png|webp)")


def list_pictures(deck: Deck) -> list[dict[str, Any]]:
    tiles: dict[Picture, list[int]] = {}
    for id, picture in deck.pictures.items():
        tiles.setdefault(picture, []).append(id)
    return [
        {"name": name, "tiles": ids, "file": _file_name(data) if data else None}
        for (name, data), ids in tiles.items()
    ]


def check_list(value: object) -> list[dict[str, Any]]:
    listed = array(value, "pictures", 0, MAX_TILES)
    for item in listed:
        table(item, "pictures", ("name", "tiles", "file"))
        string(item["name"], "pictures.name")
        for id in array(item["tiles"], "pictures.tiles"):
            integer(id, "pictures.tiles", range(MAX_ID + 1))
        if item["file"] is not None and not _FILE_NAME.fullmatch(string(item["file"], "file")):
            raise bad("pictures.file", item["file"])
    return listed


def write_pictures(deck: Deck, folder: Path) -> None:
    for data in {picture.data for picture in deck.pictures.values() if picture.data}:
        if not (file := folder / _file_name(data)).exists():
            make_folder(folder)
            write_atomic(file, data)


def with_kept_pictures(deck: Deck, listed: list[dict[str, Any]], folder: Path) -> Deck:
    """A picture that is lost or damaged gives a warning, and its tiles do without."""
    pictures: dict[int, Picture] = {}
    for item in listed:
        data = _read(folder / item["file"]) if item["file"] else b""
        pictures |= dict.fromkeys(item["tiles"], Picture(item["name"], data))
    return Deck(replace(tile, picture=pictures.get(tile.id)) for tile in deck)


def _file_name(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:16]}.{'webp' if data[:4] == b'RIFF' else 'png'}"


def _read(file: Path) -> bytes:
    try:
        if is_small_copy(data := read_limited(file)):
            return data
        warn(Text("picture.damaged", name=str(file)))
    except InputError as error:
        warn(error.text)
    return b""
