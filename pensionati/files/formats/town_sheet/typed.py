"""A town that is typed a row to a line, with any title, key or remarks around it."""

from pensionati.files.formats.town_sheet.drawing import names_a_place
from pensionati.files.formats.town_sheet.signs import is_prose, key_in
from pensionati.files.tables.account import SheetAccount, name_rows
from pensionati.town.board import is_place_line
from pensionati.words import Text


def typed_town(lines: dict[int, str], told: dict[str, str], account: SheetAccount) -> str:
    """The lines that are the town's own. ``told`` has the sign for some other characters."""
    key = {number: entry for number, line in lines.items() if (entry := key_in(line))}
    signs = dict(key.values()) | told
    places = {n for n, line in lines.items() if n not in key and is_place_line(line)}
    others = [number for number in lines if number not in key and number not in places]

    def drawn(line: str) -> str:
        return "".join(signs.get(it.casefold(), it) for it in line)

    def is_row(line: str) -> bool:
        return all(it in ".~#PH " for it in drawn(line)) or not is_prose(line)

    rows = [number for number in others if is_row(lines[number])] or others
    rows = [number for number in others if rows[0] <= number <= rows[-1]]
    # Under the map, a line with a colon can only be a place, and a slip in it is an error.
    titles = {n for n in places if rows and n < rows[0] and not names_a_place(*_sides(lines[n]))}
    titles |= {
        n for n in places if not _sides(lines[n])[1] and not names_a_place(*_sides(lines[n]))
    }
    left_out = {"remark": {*others, *titles} - {*rows}, "key": set(key)}
    parts = [
        Text("sheet.why", what=name_rows(numbers), why=Text(f"board_file.why.{why}"))
        for why, numbers in left_out.items()
        if numbers
    ]
    account.said.append(Text("sheet.left_out", parts=parts) if parts else Text("sheet.all_taken"))
    return "\n".join(
        [*(drawn(lines[n]) for n in rows), *map(lines.__getitem__, sorted(places - titles))]
    )


def _sides(line: str) -> tuple[str, str]:
    name, _, spots = line.partition(":")
    return name, spots.strip()
