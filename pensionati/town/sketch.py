"""A town while it is being painted."""

from __future__ import annotations

from pensionati.town.board import Board
from pensionati.town.cells import MAX_SIDE, cell_name, cell_pos
from pensionati.words import InputError, Text

BRUSHES = ("sidewalk", "street", "building", "post", "home", "row", "column")
"""The last two paint a whole lane of street through the cell."""

_INK = {"sidewalk": ".", "building": "#", "post": "P", "home": "H"}
_DRAWABLE = ("board.no_door", "board.no_lane", "board.no_exit", "board.no_way")


class Sketch(Board):
    """A rectangle with one post office and one home, which can be drawn but perhaps not played.

    >>> Sketch.parse("P.~.H").painted("c1", "sidewalk").fault.key
    'board.no_lane'
    """

    fault: Text | None
    """Why nobody could play on it yet."""

    def __post_init__(self) -> None:
        fault = None
        try:
            super().__post_init__()
        except InputError as error:
            if error.text.key not in _DRAWABLE:
                raise
            fault = error.text
        object.__setattr__(self, "fault", fault)

    @property
    def faulty_cells(self) -> list[str]:
        named = self.fault.values if self.fault else {}
        return [str(named[key]) for key in ("cell", "post", "home") if key in named]

    def painted(self, cell: str, brush: str) -> Sketch:
        """The sketch after a click. The post office and the home move; nothing paints them out."""
        x, y = cell_pos(cell)
        ink = _INK.get(brush, "~")
        grid = [list(row) for row in self.rows]
        spots = {
            "row": [(across, y) for across in range(self.width)],
            "column": [(x, down) for down in range(self.height)],
        }.get(brush, [(x, y)])
        if ink in "PH":
            old_x, old_y = cell_pos(self.post if ink == "P" else self.home)
            grid[old_y][old_x] = "#"
        for x, y in spots:
            if grid[y][x] in "PH":
                there = cell_name(x, y)
                raise InputError(Text("sketch.in_the_way", building=self.kind(there), cell=there))
            grid[y][x] = ink
        return Sketch(tuple(map("".join, grid)))

    def resized(self, width: int, height: int) -> Sketch:
        """Cut or grown at the right and the bottom. Streets run on; the rest is new sidewalk."""
        if max(width, height) > MAX_SIDE:
            raise InputError(Text("board.too_big", width=width, height=height, limit=MAX_SIDE))
        for cell in (self.post, self.home):
            x, y = cell_pos(cell)
            if x >= width or y >= height:
                raise InputError(Text("sketch.in_the_way", building=self.kind(cell), cell=cell))
        rows = [_run_on(row, width) for row in self.rows]
        columns = [_run_on("".join(column), height) for column in zip(*rows, strict=True)]
        return Sketch(tuple(map("".join, zip(*columns, strict=True))))


def _run_on(line: str, length: int) -> str:
    return line[:length].ljust(length, "~" if set(line) == {"~"} else ".")
