"""What a report is made of. Every string is plain text, in the reader's language."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.engine.game import Game
    from pensionati.lab.intervals import Estimate
    from pensionati.lab.measures.limits import Range

MARKS = {
    **{"problem": "✗", "fine": "✓", "undecided": "?", "changed": "≠", "same": "=", "plain": ""},
    **{"better": "✓", "worse": "✗", "remedy": "→"},
}
"""Each tone with its sign, so that colour is never all that tells them apart."""


class Heading(NamedTuple):
    words: str


class Subheading(NamedTuple):
    words: str


class Line(NamedTuple):
    """A paragraph, marked with one of the tones."""

    words: str
    tone: str = "plain"


class Code(NamedTuple):
    words: str


class Rows(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str | Line]]


class Plot(NamedTuple):
    figure: Figure
    about: str


class GamePicture(NamedTuple):
    """A game, to be drawn as it stands."""

    game: Game
    caption: str


class Folded(NamedTuple):
    """Blocks that the reader opens with a click."""

    title: str
    blocks: Sequence[Block]


Block: TypeAlias = Heading | Subheading | Line | Code | Rows | Plot | GamePicture | Folded


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    appendix: Iterable[Block] = ()
    """What a saved report has and a notebook's output is spared, so it may be made on demand."""
    opening: Sequence[Line] = ()
    """What stands out before the blocks."""


class Cell(NamedTuple):
    """An estimate in a grid, against the band that it is judged by."""

    estimate: Estimate
    words: str
    tone: str = "plain"
    band: Range | None = None
    signed: bool = False
    """Whether it is a change, with no change in the middle of its scale."""


class Grid(NamedTuple):
    """Estimates in rows and columns, to plot or to list. Where there is none, a word or None."""

    title: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell | str | None]]]
    note: str
    scale_by_column: bool = False

    def as_rows(self) -> Rows:
        def written(cell: Cell | str | None) -> str | Line:
            return Line(cell.words, cell.tone) if isinstance(cell, Cell) else cell or ""

        return Rows(["", *self.columns], [[name, *map(written, row)] for name, row in self.rows])
