"""A game as an animated GIF."""

import io
from collections.abc import Callable
from itertools import islice

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from pensionati.drawing.figures.still import draw
from pensionati.drawing.primitives.style import PAPER
from pensionati.engine.checks import is_number
from pensionati.engine.game import Game
from pensionati.files.disk import AnyPath, write_atomic
from pensionati.files.kinds import check_target
from pensionati.paths.source import Source
from pensionati.publish.frames import Frames
from pensionati.words import InputError, Text, check_lang, quote

MAX_ENTRIES = 500
SECONDS = 1.2
_PACES = (0.05, 60)
_LAST_PICTURE_FACTOR = 3
"""The last picture stays so many times as long, to show that the loop is about to begin again."""


def write_gif(
    game: Game,
    path: AnyPath,
    *,
    seat: str | None = None,
    first: int = 0,
    last: int | None = None,
    seconds: float = SECONDS,
    lang: str = "en",
) -> None:
    """Write a game as an animation, with a picture for each entry of its history.

    Args:
        game: The game, finished or not.
        path: The GIF file to write.
        seat: The colour whose view to show. The file then holds nothing that this seat did not
            see. By default every hand shows.
        first: The first entry of history to show, where 0 is the start.
        last: The last entry to show. By default it is the present one.
        seconds: How long each picture stays.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Rules, play_game
    >>> write_gif(play_game(Rules(), ["racer", "racer"], 0), "game.gif", last=1)
    """
    check_lang(lang)
    check_target(path, "animation")
    low, high = _PACES
    if not is_number(seconds) or not low <= seconds <= high:
        raise InputError(Text("paths.export.seconds", value=quote(seconds), low=low, high=high))
    write_atomic(path, format_gif(Frames(game, seat, first, last, MAX_ENTRIES), lang, seconds))


def format_gif(
    frames: Frames,
    lang: str,
    seconds: float = SECONDS,
    progress: Callable[[int], object] = lambda done: None,
) -> bytes:
    """The GIF itself. ``progress`` is told how many pictures are done, and may raise to stop."""
    # One palette for all: nothing flickers, and only what changes has to be stored again.
    # It is made from the last picture and one with each player's panel lit.
    samples = {frame.to_move: frame for frame in (*islice(frames, 30), frames[-1])}
    palette = _palette([_picture(frame, lang) for frame in samples.values()])
    pictures = []
    for frame in frames:
        pictures.append(_picture(frame, lang).quantize(palette=palette, dither=Image.Dither.NONE))
        progress(len(pictures))
    size = max(picture.width for picture in pictures), max(picture.height for picture in pictures)
    opening, *rest = (_padded(picture, size, palette) for picture in pictures)
    durations = [round(seconds * 1000)] * len(pictures)
    durations[-1] *= _LAST_PICTURE_FACTOR
    data = io.BytesIO()
    opening.save(data, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return data.getvalue()


def _picture(source: Source, lang: str) -> Image.Image:
    canvas = FigureCanvasAgg(draw(source, lang=lang).figure.figure)
    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels).convert("RGB")


def _palette(samples: list[Image.Image]) -> Image.Image:
    width, height = (max(sample.size[side] for sample in samples) for side in (0, 1))
    strip = Image.new("RGB", (width, height * len(samples)), PAPER)
    for at, sample in enumerate(samples):
        strip.paste(sample, (0, at * height))
    # The 256th colour is left for "as in the picture before".
    return strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=width * height // 20)


def _padded(picture: Image.Image, size: tuple[int, int], palette: Image.Image) -> Image.Image:
    """A picture is smaller than the others if the hands grew after it."""
    if picture.size == size:
        return picture
    sheet = Image.new("RGB", size, PAPER).quantize(palette=palette, dither=Image.Dither.NONE)
    sheet.paste(picture)
    return sheet
