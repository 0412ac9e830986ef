"""A town while it is being painted."""

from __future__ import annotations

from pensionati.town.board import Board
from pensionati.town.cells import MAX_SIDE, cell_name, cell_pos
from pensionati.town.places import Spots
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
        return self.with_rows(tuple(map("".join, grid)))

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
        return self.with_rows(tuple(map("".join, zip(*columns, strict=True))))

    def with_rows(self, rows: tuple[str, ...]) -> Sketch:
        """Other ground, with as much of the named places as it has room for.

        >>> Sketch.parse("P.~.H\\nslow: c1 up").resized(5, 3).places
        {'slow': ('c3 up',)}
        """
        ground = Sketch(rows)
        carried = {
            name: [there for spot in spots if (there := self._carried(spot, ground))]
            for name, spots in self.places.items()
        }
        return Sketch(rows, carried) if carried else ground

    def lost_in(self, other: Sketch) -> dict[str, Spots]:
        """The cells and lanes of each place that another town's ground has no room for."""
        lost = {
            name: tuple(spot for spot in spots if not self._carried(spot, other))
            for name, spots in self.places.items()
        }
        return {name: spots for name, spots in lost.items() if spots}

    def _carried(self, spot: str, other: Sketch) -> str | None:
        """A lane is named by its entry, which moves when the town grows or shrinks."""
        if cells := set(self.lane(spot)):
            lanes = (" ".join(end) for end, lane in other.lanes.items() if cells & set(lane))
            return next((lane for lane in lanes if lane.split()[1] == spot.split()[1]), None)
        built_over = other.kind(spot) == "building" != self.kind(spot)
        return spot if other.has(spot) and not built_over else None


def _run_on(line: str, length: int) -> str:
    return line[:length].ljust(length, "~" if set(line) == {"~"} else ".")
