"""Questions about a deck's columns, and the designer's own ones, which are kept with the tiles."""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress

from pensionati.engine.state.tiles import MAX_TILES, Notes
from pensionati.files.formats.deck_sheet.cells import (
    COLOUR_WORDS,
    COPIES,
    FaceWords,
    SheetLine,
    count_in,
    meaning_of,
    meanings_in,
    number_in,
    words_in,
)
from pensionati.files.formats.deck_sheet.header import (
    COLUMNS,
    FIELDS,
    LOOSE,
    MAX_TITLE_ROWS,
    NAMES,
    OLD,
    REQUIRED,
    SIGN,
    TITLES,
    UNIT,
    Header,
    kinds_in,
    meaning,
    title_words,
)
from pensionati.files.formats.deck_sheet.layout import likeness, lists_faces
from pensionati.files.tables.account import SheetAccount
from pensionati.files.tables.sheets import Unreadable, column_letter
from pensionati.files.tables.writing import without_apostrophe
from pensionati.files.text.spelling import fold
from pensionati.words import InputError, Text, quote

_TIMES = re.compile(r"[x×*]\s*[0-9]|000")
_TELLING = 8
"""So many rows do not count 1, 2, 3, or repeat another column, by chance."""


def offer_columns(header: Header, lines: Sequence[SheetLine], account: SheetAccount) -> None:
    samples = {at: it for line in reversed(lines) for at, it in line.cells.items()}
    choices = []
    for at in sorted({*header.titles, *samples, *header.columns.values()}):
        about = header.titles.get(at) or (quote(samples[at]) if at in samples else "")
        label = f"{column_letter(at)}: {about[:30]}".removesuffix(": ")
        choices.append((header.answer_for(at), Text("sheet.as_typed", words=label)))
    for name in COLUMNS:
        none = [] if name in REQUIRED else [(None, Text("sheet.menu.no_column"))]
        chosen = header.answer_for(header.columns[name]) if name in header.columns else None
        account.offer(("columns", name), Text(f"deck_file.menu.{name}"), [*none, *choices], chosen)


def check_titles(header: Header, account: SheetAccount) -> None:
    """Ask if a column is missing, or is there twice."""
    for name, places in header.rivals.items():
        letters = [column_letter(at) for at in places[:8]]
        question = Text("deck_file.column_twice", name=name, columns=letters)
        raise account.ask(("columns", name), question, *letters[:2])
    if not (missing := [name for name in REQUIRED if name not in header.columns]):
        return
    spare = [at for at in header.titles if at not in {*header.columns.values(), *header.beside}]
    for at in spare:
        guess = NAMES.nearest(title := header.titles[at])
        name = NAMES.get(guess) or ""
        if guess and name in missing and name not in header.answered and _alike(title, guess):
            said = {"column": column_letter(at), "title": quote(title), "guess": guess}
            question = Text("deck_file.column_misspelt", **said)
            raise account.ask(("columns", name), question, header.answer_for(at))
    if "colour" in missing and sum(bool(COLOUR_WORDS.get(header.titles[at])) for at in spare) > 1:
        raise InputError(Text("deck_file.colours_across"))
    question = Text("deck_file.column_missing", names=missing)
    if len(header.titled) < 2 and len(missing) == len(REQUIRED):
        question = Text("deck_file.no_header", limit=MAX_TITLE_ROWS)
        question = Text.join([question, Text("deck_file.say_columns")])
    examples = [header.answer_for(at) for at in spare[-1:]] if header.titles else ["A"]
    raise account.ask(("columns", missing[0]), question, *examples)


def _alike(title: str, known: str) -> bool:
    title, known = fold(title), fold(known)
    close = difflib.SequenceMatcher(None, title, known).ratio() >= 0.8
    return close and abs(len(title) - len(known)) <= 1


class OwnColumns:
    """The columns of some rows of tiles that the game has no use for."""

    def __init__(self, header: Header, lines: Sequence[SheetLine], words: FaceWords) -> None:
        self.header, self._lines, self._words = header, lines, words
        filled = {at for line in lines for at in line.cells}
        self.titles: dict[int, str] = {}
        for at in sorted({*header.titles, *filled} - {*header.columns.values(), *header.beside}):
            title = str(self._as_note(header.titles.get(at)) or "") or column_letter(at)
            taken = title in self.titles.values()
            self.titles[at] = f"{title} ({column_letter(at)})" if taken else title
        self._switches = {at: kind for at in self.titles if (kind := self._switch(at))}
        self._superseded = {it for at in self.titles for it in self._earlier_versions(at)}

    def _cells(self, at: int | None) -> list[object]:
        return [line.cells.get(-1 if at is None else at) for line in self._lines]

    def notes(self, line: SheetLine) -> Notes:
        return tuple(
            (title, self._as_note(line.cells.get(at))) for at, title in self.titles.items()
        )

    def _as_note(self, cell: object) -> str | float | None:
        if isinstance(cell, Unreadable):
            shown = cell.value or cell.reason.values.get("value")
            return None if shown is None else str(shown).removesuffix(" 00:00:00")
        if isinstance(cell, str) and (separator := self.header.sheet.separator):
            point = "," if separator == ";" else "."
            for kind in (int, float) if len(cell) < 16 and cell[-1].isdigit() else ():
                with suppress(ValueError):  # It is a number if it would be written the same.
                    if str(number := kind(cell.replace(point, "."))).replace(".", point) == cell:
                        return number
            return without_apostrophe(cell)
        return cell if isinstance(cell, str | int | float) else None

    def _switch(self, at: int) -> set[str | None] | None:
        """What a column of yes and no says of a row that is not to be used."""
        kind = TITLES.get(self.titles[at])
        said = {meaning_of(it) for it in self._cells(at) if it is not None} if kind else set()
        if kind == "include":
            return {"no", "empty"} if said == {"yes"} else {"no"}
        return {"yes"} if kind == "exclude" else None

    def _earlier_versions(self, at: int) -> list[int]:
        """The rows of tiles that come again, further down, under another version."""
        if TITLES.get(self.titles[at]) != "version":
            return []
        kinds = [likeness(self.header, line, self._words) for line in self._lines]
        last = dict(zip(kinds, self._cells(at), strict=True))
        pairs = zip(self._lines, kinds, strict=True)
        return [line.number for line, kind in pairs if line.cells.get(at) != last[kind]]

    def says_unused(self, line: SheetLine) -> bool:
        for at in self.titles:
            cell = line.cells.get(at)
            said = "empty" if cell is None else meaning_of(cell)
            words = words_in(cell)
            first = (
                words[0] if words and (not words[3:] or meaning_of(words[1]) == "since") else None
            )
            if said in (*self._switches.get(at, ()), "removed", "set_aside"):
                return True
            if meaning_of(first) == "removed":
                return True
        return line.number in self._superseded

    def check(self, account: SheetAccount) -> None:
        """Ask about any column that could make another deck."""
        header = self.header
        for at in self.titles:
            if name := self._rivalled(at):
                places = header.columns[name], at
                said = dict(zip(("one", "other"), map(header.name, places), strict=True))
                question = Text("deck_file.which", **said)
                raise account.ask(("columns", name), question, *map(header.answer_for, places))
        for name in {"count", "money"} & header.columns.keys() - header.answered:
            if _is_scaled(header.titles.get(at := header.columns[name], "")):
                question = Text("deck_file.scaled", column=header.name(at))
                raise account.ask(("columns", name), question, header.answer_for(at))
        if "count" not in header.answered:
            self._check_count(account)

    def _rivalled(self, at: int) -> str | None:
        """The column that is read of which this could be another version."""
        header, title, cells = self.header, self.titles[at], self._cells(at)
        name, found = rival_of(title), meaning(title)
        if (
            not name
            and found
            and found[0] != OLD
            and (used := header.columns.get(found[1])) is not None
        ):
            known = self._words.of.get(found[1])
            is_vague = (meaning(header.titles.get(used, "")) or (OLD,))[0] >= LOOSE
            holds_faces = known and all(known.get(it) for it in cells if it is not None)
            name = found[1] if is_vague or (holds_faces and not header.is_as_written) else None
        if (
            name not in header.columns
            or name in (*header.answered, "picture")
            or at in header.apart
        ):
            return None
        if name == "count" and not any(type(count_in(it)) is int for it in cells):
            return None
        pairs = zip(cells, self._cells(header.columns[name]), strict=True)
        return name if any(it not in (None, other) for it, other in pairs) else None

    def _check_count(self, account: SheetAccount) -> None:
        header = self.header
        used = header.columns.get("count", -1)
        has_counts = any(it is not None for it in self._cells(used))
        # A comma in a title leaves every row short of the header, and the later titles astray.
        is_astray = header.sheet.separator and all(it.width < header.width for it in self._lines)
        rivals = [at for at in self.titles if not has_counts or (is_astray and at < used)]
        for at in rivals:
            if header.sheet.separator and at >= header.width and None in self._cells(at):
                continue  # Reading the row will say that it has a separator too many.
            is_moved = is_astray and at < used and None not in map(number_in, self._cells(at))
            if is_moved or self._may_count(at):
                likely = header.answer_for(at), header.answer_for(used) if has_counts else None
                raise account.ask(("columns", "count"), self._count_question(at), *likely)
        if not has_counts and (at := self._doubtful_ids()) >= 0:
            question = Text("deck_file.column_vague", **self._named(at))
            raise account.ask(("columns", "count"), question, header.answer_for(at), None)
        if has_counts and self._is_a_summarys(used):
            question = Text("deck_file.count_apart", column=header.name(used))
            raise account.ask(("columns", "count"), question, None, header.answer_for(used))

    def _doubtful_ids(self) -> int:
        """The place of a column headed "#", unless it plainly numbers the tiles. Or else -1."""
        at = self.header.columns.get("id", -1)
        if "id" in self.header.answered or meaning(self.header.titles.get(at, "")) != (SIGN, "id"):
            return -1
        ids = [count_in(str(it).lstrip("# ")) for it in self._cells(at)]
        is_plain = ids == [*range(1, len(ids) + 1)] or len(set(ids)) == len(ids) >= _TELLING
        return -1 if is_plain else at

    def _named(self, at: int) -> dict[str, object]:
        return {"column": column_letter(at), "title": quote(self.header.titles.get(at, ""))}

    def _count_question(self, at: int) -> Text:
        title = self.header.titles.get(at, "")
        said, guess = self._named(at), NAMES.nearest(title)
        if guess and NAMES.get(guess) == "count" and _alike(title, guess):
            return Text("deck_file.column_misspelt", guess=guess, **said)
        if TITLES.get(title) == "vague":
            return Text("deck_file.column_vague", **said)
        return Text("deck_file.may_count", column=self.header.name(at))

    def _may_count(self, at: int) -> bool:
        cells, kind = self._cells(at), TITLES.get(UNIT.sub("", self.titles[at]))
        filled = [it for it in cells if it is not None]
        if any(isinstance(it, str) and COPIES.fullmatch(it) for it in filled):
            return True
        if kind in ("prose", "figure", "version"):
            return False
        if any(isinstance(it, Unreadable) and it.value is None for it in filled):
            return True
        counts = [n for n in map(count_in, filled) if type(n) is int]
        if 2 * len(counts) < len(filled) or set(counts) <= {1, *[0] * (at in self._switches)}:
            return False
        if not 0 <= min(counts) <= max(counts) <= MAX_TILES:
            return False
        if len(counts) < _TELLING or kind == "vague":
            return True
        numbers = list(map(number_in, cells))
        others = (list(map(number_in, self._cells(it))) for it in self.header.columns.values())
        return len(set(counts)) < len(counts) and numbers not in others

    def _is_a_summarys(self, at: int) -> bool:
        """Whether a column of counts may belong to another table than the tiles'."""
        if self.header.is_as_written and at == len(FIELDS):
            return False
        filled = [it is not None for it in self._cells(at)]
        if at in self.header.apart:
            return not all(filled) or bool({at - 1, at + 1} & self.titles.keys())
        if at - 1 not in self.titles:
            return False
        labelled = [it is not None for it in self._cells(at - 1)]
        is_short = labelled == filled == sorted(filled, reverse=True) and not all(filled)
        return is_short or lists_faces(self._lines, at - 1, self._words)


def rival_of(title: str) -> str | None:
    """The column that a title could mean, unless it says that it is old or only a note."""
    if {"old", "prose"} & kinds_in(title):
        return None
    if (found := meaning(title)) and found[0] < LOOSE:
        return found[1]
    named, meant = set(map(NAMES.get, title_words(title))), meanings_in(title)
    if "count" in named and "total" not in meant:
        return "count"
    is_new = {"other_version", "set_aside"} & meant
    named |= {it[1] for it in map(meaning, title_words(title)) if it}
    return next((name for name in COLUMNS if name in named), None) if is_new else None


def _is_scaled(title: str) -> bool:
    """Whether a title says that its numbers stand for more, as in "Money (thousands)"."""
    unit = "".join(UNIT.findall(title[:100]))
    return "scale" in kinds_in(unit) or bool(_TIMES.search(unit))


def check_answers(given: dict[object, object]) -> dict[str, object]:
    answers = {}
    for key, answer in given.items():
        if not (name := NAMES.get(key)):
            unknown = Text("deck_file.no_such_part", value=quote(key), known=COLUMNS)
            raise InputError(unknown)
        answers[name] = answer
    return answers
