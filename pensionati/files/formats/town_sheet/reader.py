"""From a file's sheets to the text of a town: which sheet, which cells, and what each is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext

from pensionati.files.disk import within
from pensionati.files.formats.town_sheet.areas import blocks_of, parse_area, spot_at
from pensionati.files.formats.town_sheet.drawing import SheetDrawing
from pensionati.files.formats.town_sheet.signs import SIGN_OF, sign_in
from pensionati.files.formats.town_sheet.typed import typed_town
from pensionati.files.tables.account import SheetAccount, name_columns, name_rows, shortened
from pensionati.files.tables.sheets import MAX_COLUMNS, SheetArea, Spot, Worksheet, cell_address
from pensionati.town.board import CELL_KINDS
from pensionati.town.cells import MAX_SIDE
from pensionati.words import InputError, Text, quote

AREA, HIDDEN = ("area", None), ("hidden", None)

_MOST_MENUS = 12
_GROUND = ("street", "building", "sidewalk")
_STRAY = 3
"""So many signs beside a map may be more of it."""


class TownReader:
    def __init__(self, account: SheetAccount) -> None:
        self.account = account
        self.where: Text | None = None
        """The cells that were read, once they are known. A typed town has none."""
        self.corner = ""
        """The cell of the sheet that is the town's a1, unless that is A1."""
        self._told: dict[str, str] = {}
        for key, answer in account.answers_in("signs", '{"S": "street"}').items():
            if not (sign := sign_in(str(answer))):
                raise InputError(Text("board_file.bad_kind", value=quote(answer), kinds=[*SIGN_OF]))
            self._told[str(key).strip().casefold()] = sign

    def text(self, sheets: list[Worksheet]) -> str:
        """As ``Board.parse`` takes it, which is the judge of whether it makes a town."""
        at, drawing = self._choose_sheet(sheets)
        title = drawing.sheet.title
        with within(Text("file.sheet", title=quote(title))) if title else nullcontext():
            if AREA not in self.account.answers and (drawing.is_typed or not drawing.marks):
                text = typed_town(drawing.lines, self._told, self.account)
            else:
                text = self._drawn(drawing)
        if drawing.looks.too_wide:
            self.account.doubts.append(Text("sheet.too_wide", limit=MAX_COLUMNS))
        self.account.tell_other_sheets(sheets, [at])
        return text

    def _choose_sheet(self, sheets: list[Worksheet]) -> tuple[int, SheetDrawing]:
        """The sheet with the map, or the way to split a text that gives the most of one."""
        drawings: dict[int, SheetDrawing] = {}
        failures: dict[int, InputError] = {}
        for at, sheet in enumerate(sheets):
            try:
                drawings[at] = SheetDrawing(sheet)
            except InputError as error:
                too_long = InputError(Text("board.too_long", limit=MAX_SIDE))
                failures[at] = too_long if error.text.key == "sheet.long_row" else error
        if not drawings:
            raise next(iter(failures.values()), InputError(Text("board.empty")))

        def size(at: int) -> int:
            it = drawings[at]
            return 1 if it.is_typed else sum(bool(it.sign(spot)) for spot in it.marks)

        best = [max(drawings, key=lambda at: (size(at), len(drawings[at].marks)))]
        likely = [at for at, drawing in drawings.items() if drawing.is_a_town]
        best = self.account.choose_sheets(sheets, likely, best, "board_file")
        if best[0] in failures:
            raise failures[best[0]]
        return best[0], drawings[best[0]]

    def _drawn(self, drawing: SheetDrawing) -> str:
        for key in list(self._told):  # A colour is known by the address of a cell that has it.
            if (spot := spot_at(key.upper())) and drawing.token(spot).startswith("\n"):
                self._told[drawing.token(spot)] = self._told.pop(key)
        drawing.key |= self._told
        area = self._area(drawing)
        self._check_numbers(drawing, area)
        rows, columns = self._lines_of(drawing, area)
        spots = [(number, at) for number in rows for at in columns]
        for spot in filter(drawing.faults.__contains__, spots):
            with within(Text("board_file.cell", cell=cell_address(spot))):
                raise InputError(drawing.faults[spot])
        signs = self._signs(drawing, spots)
        town = ["".join(signs[drawing.token((number, at))] for at in columns) for number in rows]
        self._check_edges(drawing, area, town, spots)
        title = drawing.sheet.title
        self.where = Text("sheet.as_typed", words=str(area))
        if title:
            self.where = Text("sheet.rows_of", rows=self.where, title=quote(title))
        self.corner = cell_address(area.first) if area.first != (1, 0) else ""
        self.account.said += self._tell_the_rest(drawing, area)
        if repainted := _repainted(drawing, {it: signs[drawing.token(it)] for it in spots}):
            self.account.doubts.append(Text("board_file.repainted", cells=_name_cells(repainted)))
        return "\n".join([*town, *drawing.places.values()])

    def _area(self, drawing: SheetDrawing) -> SheetArea:
        blocks = blocks_of(drawing.marks)
        towns = [it for it in blocks if {"P", "H"} <= set(map(drawing.sign, it))]
        towns = [it for it in towns if not _is_a_key(drawing, it)]
        whole = SheetArea.around(drawing.marks or [(1, 0)])
        likely = [SheetArea.around(it) for it in towns]
        if (answer := self.account.answers.get(AREA)) is not None:
            self._offer_areas([*likely, whole], str(answer))
            return parse_area(answer)
        if len(towns) > 1:
            raise self._ask_area(
                Text("board_file.several", areas=shortened(map(str, likely))), likely
            )
        rows, columns = ({spot[axis] for spot in drawing.marks} for axis in (0, 1))
        if not towns or len(drawing.marks) == len(rows) * len(columns):
            self._offer_areas([whole], str(whole))
            return whole
        (area,), others = likely, drawing.marks - towns[0]
        has_gaps = len(towns[0]) < len(area.rows) * len(area.columns)
        in_line = [it for it in others if it[0] in area.rows or it[1] in area.columns]
        if (has_gaps and in_line) or (len(others) >= _STRAY and not _is_a_key(drawing, others)):
            stray = cell_address(min(in_line or others))
            raise self._ask_area(
                Text("board_file.stray", area=str(area), cell=stray), [area, whole]
            )
        self._offer_areas([area, whole], str(area))
        return area

    def _check_numbers(self, drawing: SheetDrawing, area: SheetArea) -> None:
        """Numbers that touch a map from outside are more likely its totals than its signs."""
        drawn = [it for it in drawing.marks if area.holds(it)]
        signed = [it for it in drawn if drawing.sign(it)]
        if AREA in self.account.answers or "~" not in map(drawing.sign, signed):
            return
        inner = SheetArea.around(signed)
        outside = [it for it in drawn if not inner.holds(it)]
        is_whole = all(drawing.sign(it) for it in drawn if inner.holds(it))
        if outside and is_whole and all(drawing.token(it).isdigit() for it in outside):
            question = Text("board_file.numbers", area=str(inner), cell=cell_address(min(outside)))
            raise self._ask_area(question, [inner, area])

    def _offer_areas(self, areas: Iterable[SheetArea], chosen: str | None) -> None:
        names = dict.fromkeys([*map(str, areas), *filter(None, [chosen])])
        choices = [(name, Text("sheet.as_typed", words=name)) for name in names]
        self.account.offer(AREA, Text("board_file.menu.area"), choices, chosen, typed=True)

    def _ask_area(self, question: Text, likely: list[SheetArea]) -> InputError:
        self._offer_areas(likely[:_MOST_MENUS], None)
        return self.account.ask(AREA, question, *dict.fromkeys(map(str, likely[:2])))

    def _lines_of(self, drawing: SheetDrawing, area: SheetArea) -> tuple[list[int], list[int]]:
        """The area's rows and columns, less those that only space a map out or are said to go."""
        if max(len(area.rows), len(area.columns)) > 2 * MAX_SIDE:
            size = {"width": len(area.columns), "height": len(area.rows), "limit": MAX_SIDE}
            with within(Text("sheet.as_typed", words=str(area))):
                raise InputError(Text("board.too_big", **size))
        rows, columns = [it for it in area.rows if it not in drawing.gaps], list(area.columns)
        filled = [spot for spot in area.spots() if drawing.token(spot)]
        used = [sorted({spot[axis] for spot in filled}) for axis in (0, 1)]
        is_spaced = len(filled) == len(used[0]) * len(used[1]) and "" not in self._told
        if is_spaced and "." in map(drawing.sign, filled):
            rows, columns = used
        looks = drawing.looks
        hidden_rows = (looks.hidden_rows | looks.folded_rows) & {*rows}
        hidden_columns = looks.hidden_columns & {*columns}
        hidden = [name_rows(hidden_rows)] if hidden_rows else []
        hidden += [name_columns(hidden_columns)] if hidden_columns else []
        if not hidden:
            return rows, columns
        answer = self.account.yes_or_no(HIDDEN)
        choices = [(it, Text(f"board_file.menu.hidden.{str(it).lower()}")) for it in (True, False)]
        self.account.offer(HIDDEN, Text("board_file.menu.hidden"), choices, answer)
        if answer is None:
            raise self.account.ask(HIDDEN, Text("board_file.hidden", parts=hidden), False, True)
        self.account.said.append(
            Text(f"board_file.took.hidden.{str(answer).lower()}", parts=hidden)
        )
        if answer:
            return rows, columns
        return sorted({*rows} - hidden_rows), sorted({*columns} - hidden_columns)

    def _signs(self, drawing: SheetDrawing, spots: list[Spot]) -> dict[str, str]:
        """The sign for each text and colour of the map, and for an empty cell."""
        first = {drawing.token(spot): spot for spot in sorted(spots, reverse=True)}
        first = dict(sorted(first.items(), key=lambda pair: pair[1]))
        signs = {token: sign for token, spot in first.items() if (sign := drawing.sign(spot))}
        unknown = [token for token in first if token not in signs]
        unwritten = [token for token in unknown if first[token] not in drawing.texts]
        if "." not in signs.values() and "~" in signs.values() and len(unwritten) == 1:
            signs[unwritten[0]] = "."
        choices = [(kind, Text(f"board_file.kind.{kind}")) for kind in SIGN_OF]
        odd = [it for it, spot in first.items() if signs.get(it, "?") != sign_in(it)]
        asked: InputError | None = None
        shown = sorted(odd, key=lambda it: (it in signs, not it))[:_MOST_MENUS]
        # A menu stays where it is once it has been answered.
        for token in sorted(shown, key=lambda it: (not it, first[it])):
            key, name = _name_token(drawing, first[token])
            kind = CELL_KINDS.get(signs.get(token, ""))
            colour = token[1:] if token.startswith("\n") else ""
            self.account.offer(("signs", key), name, choices, kind, colour=colour)
            if kind:
                said = Text("board_file.took.sign", name=name, kind=Text(f"board_file.kind.{kind}"))
                self.account.said.append(said)
            elif not asked:
                what = "colour" if colour else "is" if token else "empty"
                cell = cell_address(first[token])
                question = [Text(f"board_file.what_{what}", name=name, cell=cell)]
                question += [Text("board_file.for_a_place")] * (len(token) > 2 and not colour)
                likely = [it for it in _GROUND if SIGN_OF[it] not in signs.values()] or _GROUND
                asked = self.account.ask(("signs", key), Text.join(question), *likely)
        if asked:
            raise asked
        return signs

    def _check_edges(
        self, drawing: SheetDrawing, area: SheetArea, town: list[str], spots: list[Spot]
    ) -> None:
        """Where sidewalks are left empty, only a street from edge to edge shows where one is."""
        if AREA in self.account.answers or not {"P", "H", "~"} <= {*"".join(town)}:
            return
        is_written = all(it in drawing.marks for it in spots)
        if is_written and "." in "".join(town):
            return
        across = any({*row} == {"~"} for row in town)
        down = any({*column} == {"~"} for column in zip(*town, strict=True))
        if not (across and down):
            wider = area.grown(not down, not across)
            raise self._ask_area(Text("board_file.edges", area=str(area)), [area, wider])

    def _tell_the_rest(self, drawing: SheetDrawing, area: SheetArea) -> Iterator[Text]:
        outside = {spot for spot in (*drawing.texts, *drawing.marks) if not area.holds(spot)}
        left_out = {"remark": outside - drawing.marks, "other": outside & drawing.marks}
        parts = [
            Text("sheet.why", what=_name_cells(spots), why=Text(f"board_file.why.{why}"))
            for why, spots in (left_out | drawing.left_out).items()
            if spots
        ]
        yield Text("sheet.left_out", parts=parts) if parts else Text("board_file.all_taken")
        looks = drawing.looks
        if struck := [spot for spot in looks.struck if area.holds(spot) or spot in drawing.places]:
            self.account.doubts.append(Text("board_file.struck", cells=_name_cells(struck)))
        elif drawing.sheet.title and HIDDEN not in self.account.menus:
            yield Text("board_file.nothing_hidden")
        if drawing.places and self.corner and not drawing.left_out["labels"]:
            self.account.doubts.append(Text("board_file.places_from", cell=self.corner))
        for spot in sorted(left_out["remark"]):
            name, colon, rest = drawing.texts[spot].partition(":")
            is_alone = colon and name.strip().isalpha() and len(rest.split()) == 1
            if is_alone and spot[0] > area.rows[-1]:
                said = {"cell": cell_address(spot), "value": quote(drawing.texts[spot])}
                self.account.doubts.append(Text("board_file.no_place", **said))
                break


def _repainted(drawing: SheetDrawing, signs: dict[Spot, str]) -> list[Spot]:
    """The cells that have one sign, and the colour that most cells of another have."""
    fills = {spot: drawing.fills.get(spot, "") for spot in signs}
    cells, pairs = Counter(signs.values()), Counter((signs[it], fills[it]) for it in signs)
    usual = {sign: fill for (sign, fill), n in pairs.items() if 2 * n > cells[sign]}
    return [
        spot
        for spot, fill in fills.items()
        if fill and fill in usual.values() and usual.get(signs[spot], fill) != fill
    ]


def _is_a_key(drawing: SheetDrawing, spots: set[Spot]) -> bool:
    """Whether some signs are each there once, with words beside them."""
    is_explained = all((number, at + 1) in drawing.texts.keys() - spots for number, at in spots)
    return len({*map(drawing.token, spots)}) == len(spots) and is_explained


def _name_token(drawing: SheetDrawing, spot: Spot) -> tuple[str, Text]:
    """How ``signs`` names what a cell is drawn with, and how a sentence does."""
    if spot in drawing.texts:
        return drawing.texts[spot], Text("sheet.as_typed", words=quote(drawing.texts[spot]))
    if spot in drawing.fills:
        return cell_address(spot), Text("board_file.colour_of", cell=cell_address(spot))
    return "", Text("board_file.empty_cell")


def _name_cells(spots: Iterable[Spot]) -> Text:
    areas = [SheetArea.around(block) for block in blocks_of(set(spots))]
    if len(areas) == 1 and len(areas[0].rows) > 1 < len(areas[0].columns):  # Perhaps an L.
        top = {spot for spot in spots if spot[0] == areas[0].rows[0]}
        side = SheetArea.around(set(spots) - top)
        areas = [SheetArea.around(top), side] if len(side.columns) == 1 else areas
    return Text("sheet.listed", parts=shortened(map(str, areas)))
