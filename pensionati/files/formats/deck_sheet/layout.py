"""The tables of tiles in a sheet, and what every other row is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from pensionati.files.formats.deck_sheet.cells import (
    FACES,
    FaceWords,
    SheetLine,
    meaning_of,
    meanings_in,
    number_in,
    words_in,
)
from pensionati.files.formats.deck_sheet.header import (
    REQUIRED,
    Header,
    find_header,
    header_at,
    meaning,
)
from pensionati.files.formats.deck_sheet.sums import RowSums
from pensionati.files.tables.account import runs_of
from pensionati.files.text.spelling import fold
from pensionati.words import LANGUAGES, say

# Neither #REF!, nor the ### of a column that is too narrow, nor a colour such as #ff0000.
COMMENT = re.compile(r"\s*+(?://|#(?![A-Z/0]+[!?]|N/[AD]|#++\s*$|[0-9a-fA-F]{6}\s*$))")
_HASHED_ID = re.compile(r"\s*#\s*[0-9]+\s*")
_FILE = re.compile(r"\.[a-zA-Z]{3,4}$")
_PARTIAL = re.compile(r"sub|parzial", re.IGNORECASE)
_LABEL = 4
"""In words. A longer text is prose."""


class TileRow(NamedTuple):
    header: Header
    line: SheetLine
    heading: str = ""
    """Any remarks between it and the tile before."""

    def value(self, name: str) -> object:
        return self.header.value(self.line, name)


@dataclass
class TileTable:
    rows: list[TileRow] = field(default_factory=list)
    totals: list[TileRow] = field(default_factory=list)
    known: set[tuple[object, ...]] = field(default_factory=set)
    """What its tiles are like, by which to know another version of them."""

    @property
    def heading(self) -> str:
        return self.rows[0].heading


class SheetLayout:
    """``told`` says of some rows' numbers whether they are tiles.

    Where the sheet ``fills_down``, a row may be a tile though it has no vehicle or action.
    """

    def __init__(
        self,
        first: Header,
        lines: Sequence[SheetLine],
        words: FaceWords,
        told: dict[int, bool],
        fills_down: bool,
    ) -> None:
        self.sheet, self._words, self._told = first.sheet, words, told
        self._fills_down = fills_down
        self.headers: list[Header] = []
        self.tables: list[TileTable] = []
        self.left_out: dict[str, list[int]] = {}
        """The rows that are neither tiles nor titles, by what they are."""
        self.remarks: dict[int, str] = {}
        self.beside: set[int] = set()
        for header, part in self._side_by_side(first, lines):
            self._read(header, part)

    def _side_by_side(
        self, first: Header, lines: Sequence[SheetLine]
    ) -> list[tuple[Header, Sequence[SheetLine]]]:
        """Each strip of columns that has a deck, if there are several. Or else the whole sheet."""
        strips = _strips([line for line in lines if line.number >= first.row])
        found: list[tuple[Header, Sequence[SheetLine]]] = []
        for strip in strips if strips[1:] else ():
            part = [it for line in lines if (it := line.only(strip)).cells]
            header = find_header(self.sheet, part, first.answers, self._words)
            if header and header.complete:
                found.append((header, part))
        if len(found) < 2:
            return [(first, lines)]
        self.beside |= _columns(lines).difference(*(_columns(part) for _, part in found))
        return found

    def _read(self, header: Header, lines: Sequence[SheetLine]) -> None:
        bodies: list[tuple[Header, list[SheetLine]]] = [(header, [])]
        for at, line in enumerate(lines):
            header, body = bodies[-1]
            if line.number in header.rows:
                continue
            if line.number > header.row and (new := self._next_header(header, lines, at)):
                body[:] = [it for it in body if it.number not in new.rows]
                bodies.append((new, []))
            else:
                body.append(line)
        rows: list[tuple[TileRow, str]] = []
        for header, body in bodies:
            header = self._without_neighbours(header, [it for it in body if it.number > header.row])
            header = _with_pictures_or_not(header, body)
            self.headers.append(header)
            self.beside |= header.beside
            rows += self._sorted(header, body)
        self._gather(rows)

    def _next_header(self, old: Header, lines: Sequence[SheetLine], at: int) -> Header | None:
        if self._has_faces(old, lines[at]):
            return None
        new = header_at(self.sheet, lines, at, old.answers)
        moved = any(old.columns.get(name) != place for name, place in new.columns.items())
        tiles_follow = lines[at + 1 : at + 2] and self._words.vehicle_of(lines[at + 1])
        return new if new.complete or (len(new.titled) > 1 and moved and tiles_follow) else None

    def _without_neighbours(self, header: Header, body: list[SheetLine]) -> Header:
        """The header less any summary that stands beside the tiles, across an empty column."""
        strips = _strips([SheetLine(header.row, dict(header.titles), 0), *body])
        needed = {header.columns[name] for name in header.answered & header.columns.keys()}

        def is_main(strip: set[int]) -> bool:
            titles = {at: title for at, title in header.titles.items() if at in strip}
            return replace(header, titles=titles).complete

        if not (main := next(filter(is_main, strips), None)):
            return header
        others = [strip for strip in strips if strip is not main]
        beside = [s for s in others if not s & needed and self._is_summary(header, s, body)]
        return replace(header, beside=frozenset().union(*beside), apart=frozenset().union(*others))

    def _is_summary(self, header: Header, strip: set[int], body: list[SheetLine]) -> bool:
        cells = [it for line in body for it in line.only(strip).cells.values()]
        if len(strip) < 2 or all(isinstance(it, str) and number_in(it) is None for it in cells):
            return False
        named = {found[1] for at in strip if (found := meaning(header.titles.get(at, "")))}
        return bool(named & {*REQUIRED}) or any(lists_faces(body, at, self._words) for at in strip)

    def _has_faces(self, header: Header, line: SheetLine) -> bool:
        return {"vehicle", "action"} <= self._faces(header, line)

    def _faces(self, header: Header, line: SheetLine) -> set[str]:
        return {name for name in FACES if self._words.of[name].get(header.value(line, name))}

    def _sorted(self, header: Header, body: list[SheetLine]) -> Iterator[tuple[TileRow, str]]:
        """Each row with what it is: a "tile", or the reason why it is left out."""
        kept = _columns(body) - header.beside
        lines = [it for line in body if (it := line.only(kept)).cells]
        lines = list(self._without_dittos(header, lines))
        everything = [line for line in lines if self._has_faces(header, line)]
        recent, whole = RowSums(header), RowSums(header)
        sure = {line.number for line in everything}
        for line in everything:
            whole.add(line)
        for _, pairs in groupby(enumerate(lines), lambda pair: pair[1].number - pair[0]):
            block = [line for _, line in pairs]
            last_tile = max((line.number for line in block if line.number in sure), default=0)
            is_past = not last_tile and len(block) > 1
            for line in block:
                if line.number in self._told:
                    kind = "tile" if self._told[line.number] else "told"
                elif line.number < header.row:
                    kind = "tile" if self._words.vehicle_of(line) else "remark"
                else:
                    over = line.number < last_tile
                    kind = self._kind(header, line, [recent, whole], is_past, over)
                is_past |= kind in ("remark", "total") and line.number > last_tile
                if kind == "total":
                    recent = RowSums(header)
                elif line.number in sure:
                    recent.add(line)
                yield TileRow(header, line), kind

    def _without_dittos(self, header: Header, lines: list[SheetLine]) -> Iterator[SheetLine]:
        """The rows with what each ditto mark stands for, from the tile above."""
        above: SheetLine | None = None
        for line in lines:
            cells = dict(line.cells)
            for name, at in header.columns.items() if above else ():
                cell = cells.get(at)
                is_word = isinstance(cell, str) and name != "id" and not self._words.is_face(cell)
                if above and is_word and meaning_of(cell) == "ditto":
                    cells[at] = above.cells.get(at)
            cells = {at: it for at, it in cells.items() if it is not None}
            read = line._replace(cells=cells) if cells else line
            above = read if self._faces(header, read) else above
            yield read

    def _kind(
        self, header: Header, line: SheetLine, sums: list[RowSums], is_past: bool, over: bool
    ) -> str:
        """A row that may be a faulty tile is a tile, so that reading it names the fault.

        It ``is_past`` the tiles of its block of rows, or stands ``over`` some, or neither. ``sums``
        are of the tiles since the last total, and of them all.
        """
        at, first = next(iter(line.cells.items()))
        filled = {n: it for n in header.columns if (it := header.value(line, n)) is not None}
        faces, typed = self._faces(header, line), filled.keys() & set(FACES)
        is_whole = {"vehicle", "action"} <= faces
        if COMMENT.match(str(first)) and at <= min(header.columns.values(), default=0):
            is_id = at == header.columns.get("id") and _HASHED_ID.fullmatch(str(first))
            is_note = at not in header.columns.values() or at == header.columns.get("picture")
            if not is_id and not (is_whole and is_note):
                return "comment" if faces else "remark"
        if is_whole:
            return "tile"
        labels = filled.values() if faces else [first, *filled.values()]
        labels = [it for it in labels if len(words_in(it)) <= _LABEL]
        if {"total", "average"} & {meant for it in labels for meant in meanings_in(it)}:
            return "total"
        if self._words.is_whole_tile(first) or self._words.vehicle_of(line):
            return "tile"
        if filled.keys() <= {"id", "picture"}:
            return "remark"
        if not faces and any(it.are_just(filled) for it in sums):
            return "total"
        if (
            self._fills_down
            and number_in(filled.get("money")) is not None
            and len(typed) == len(faces)
        ):
            return "tile"
        if not typed and (sums[0] if sums[0].rows else sums[1]).could_be(filled):
            return "total"
        is_wordy = all(number_in(it) is None for it in filled.values())
        if is_past and len(line.cells) == 2 and self._words.is_face(first) and not is_wordy:
            return "summary"
        if faces:
            if (
                len(line.cells) == 1
                and over
                and (faces == {"colour"} or at == min(header.titles, default=0))
            ):
                return "remark"
            is_summary = (
                is_past and len(faces) == 1 and (faces == {"colour"} or "money" not in filled)
            )
            return "summary" if is_summary and not is_wordy else "tile"
        is_misspelt = all(
            name in filled and self._words.of[name].nearest(filled[name])
            for name in ("vehicle", "action")
        )
        is_labelled = isinstance(first, str) and number_in(first) is None
        if is_misspelt:
            return "tile"
        if is_wordy or (is_labelled and not filled.keys() & {"action", "money"}):
            return "summary" if is_past and not is_wordy else "remark"
        is_named = all(n in filled and number_in(filled[n]) is None for n in ("vehicle", "action"))
        is_bare = not typed and not is_labelled
        return "summary" if is_past and not (is_named or is_bare) else "tile"

    def _gather(self, rows: list[tuple[TileRow, str]]) -> None:
        """Cut the tiles into sections at every break, and see which of those start a table."""
        sections: list[TileTable] = []
        remarks: list[str] = []
        last: tuple[Header, int] | None = None
        for row, kind in rows:
            if kind != "tile":
                self.left_out.setdefault(kind, []).append(row.line.number)
            if kind == "remark":
                texts = [it.strip() for it in row.line.cells.values() if isinstance(it, str)]
                remarks += texts
                self.remarks[row.line.number] = " ".join(texts)
            elif kind == "total" and sections:
                sections[-1].totals.append(row)
            elif kind == "tile":
                if last != (row.header, row.line.number - 1):
                    sections.append(TileTable())
                sections[-1].rows.append(row._replace(heading=" ".join(remarks)[:200]))
                remarks = []
            if kind in ("tile", "comment", "told") and sections and not remarks:
                last = row.header, row.line.number
        summed = [at for at, section in enumerate(sections) if section.totals]
        # Tiles below the only total are not in it.
        after = summed[0] + 1 if len(summed) == 1 and self._is_summed_up(sections[summed[0]]) else 0
        for at, section in enumerate(sections):
            if at in (0, after) or self._starts_a_table(section, self.tables[-1]):
                self.tables.append(TileTable())
            table = self.tables[-1]
            table.rows += section.rows
            table.totals += section.totals
            table.known |= {likeness(it.header, it.line, self._words) for it in section.rows}

    def _is_summed_up(self, section: TileTable) -> bool:
        """Whether some rows end with a total that is not said to be of a part."""
        words = [it for cell in section.totals[-1].line.cells.values() for it in words_in(cell)]
        return not any(self._words.is_face(it) or _PARTIAL.match(it) for it in words)

    def _starts_a_table(self, section: TileTable, table: TileTable) -> bool:
        """Whether some rows may be another version of those above, or no part of the deck."""
        heading, has_header = section.heading, section.rows[0].header is not table.rows[-1].header
        if {"removed", "set_aside", "other_version"} & meanings_in(heading):
            return True
        if has_header and heading and not any(map(self._words.is_face, words_in(heading))):
            return True
        again = sum(likeness(it.header, it.line, self._words) in table.known for it in section.rows)
        # Where each row is one tile, a tile may well come twice.
        is_telling = has_header or heading or again > 1 or "count" in section.rows[0].header.columns
        return 2 * again >= min(len(section.rows), 2 * len(table.known)) and bool(is_telling)


def lists_faces(lines: Sequence[SheetLine], at: int, words: FaceWords) -> bool:
    """Whether a column is mostly names of colours, vehicles or actions, as a summary's first is."""
    cells = [line.cells[at] for line in lines if at in line.cells]
    named = {str(it) for it in cells if words.is_face(it) or meaning_of(it) == "total"}
    return 2 * len(named) >= len(cells) > 0


def _with_pictures_or_not(header: Header, body: list[SheetLine]) -> Header:
    """A column such as "Art" that names no file is the designer's own."""
    at = header.columns.get("picture", -1)
    cells = [str(line.cells[at]).strip('" ') for line in body if at in line.cells]
    if not cells or "picture" in header.answered or any(map(_FILE.search, cells)):
        return header
    is_meant = fold(header.titles[at]) in {say("deck_file.written.picture", it) for it in LANGUAGES}
    return header if is_meant else replace(header, answers={**header.answers, "picture": None})


def likeness(header: Header, line: SheetLine, words: FaceWords) -> tuple[object, ...]:
    """What another version of a tile would have in common with it."""
    if "id" in header.columns:
        return (fold(str(header.value(line, "id"))),)
    return kind_of(header, line, words)


def kind_of(header: Header, line: SheetLine, words: FaceWords) -> tuple[object, ...]:
    """A tile's vehicle, colour, action and steps."""
    faces = (words.of[name].get(header.value(line, name)) for name in FACES)
    return (*faces, number_in(header.value(line, "steps")) or None)


def _columns(lines: Sequence[SheetLine]) -> set[int]:
    return {at for line in lines for at in line.cells}


def _strips(lines: Sequence[SheetLine]) -> list[set[int]]:
    return [set(range(first, last + 1)) for first, last in runs_of(_columns(lines))]
