"""A designer's own comments in a rules file, which stay with their settings when it is saved."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from pensionati.files.formats.rules_reader import KEYS, SECTIONS
from pensionati.files.text.loose_toml import HEADER, SETTING
from pensionati.files.text.spelling import fold
from pensionati.files.text.toml_statements import Statement, statements

KIT_MARK = "#: "
"""Begins each comment that the kit writes, and writes afresh at every save."""

_TOP, _FOOT = ("",), ()
_REMARK_ROW = re.compile(r"^[ \t]*+(#[ \t]*+[^\d\s].*)", re.MULTILINE)

Anchor = tuple[str, ...]
"""A setting or a table, by the names that the kit has for it and for the tables round it."""


class OwnComment(NamedTuple):
    anchor: Anchor
    above: tuple[str, ...]
    beside: str = ""
    typed: str = ""
    """The line that it is about, to stand in for a setting that has gone."""


class FileComments(NamedTuple):
    file: str = ""
    comments: tuple[OwnComment, ...] = ()


def read_comments(
    file: list[Statement], explanations: Callable[[], Container[str]]
) -> tuple[OwnComment, ...]:
    """``explanations`` gives the kit's own comments, which earlier releases left unmarked."""
    found = list(_comments(file, ()))
    marked = any(it.text.startswith(KIT_MARK) for it in file)
    return tuple(_comments(file, explanations()) if found and not marked else found)


def _comments(file: list[Statement], passed_over: Container[str]) -> Iterator[OwnComment]:
    above: list[str] = []
    at_top = True
    for anchor, statement in _anchored(file):
        typed = [_tidy(it.text) for it in statement.tokens if it.kind == "comment"]
        own = [it for it in typed if not it.startswith(KIT_MARK) and it not in passed_over]
        if anchor is None:
            if at_top and above and not own:
                yield OwnComment(_TOP, tuple(above))
                above = []
            if above and above[-1] and not statement.text.strip():
                above.append("")
            above += own
            at_top = at_top and own == typed
            continue
        beside = own.pop() if own and statement.tokens[-1].kind == "comment" else ""
        if anchor == ("deck",):  # The rows that the deck's reader passes over.
            rows = (it.text for it in statement.code)
            own += map(_tidy, _REMARK_ROW.findall("".join(rows)))
        if above or own or beside:
            line = "".join(it.text for it in statement.code).partition("\n")[0]
            yield OwnComment(anchor, (*_trimmed(above), *own), beside, _tidy(f"# {line.strip()}"))
        above, at_top = [], False
    if above:
        yield OwnComment(_TOP if at_top else _FOOT, _trimmed(above))


def _trimmed(lines: list[str]) -> tuple[str, ...]:
    """A blank line is kept only between two comments."""
    return tuple(lines[:-1] if lines and not lines[-1] else lines)


def with_comments(text: str, comments: Iterable[OwnComment]) -> str:
    """A file that the kit has just written, with each comment at its setting."""
    if not (comments := list(comments)):
        return text
    file = list(_anchored(statements(text.removesuffix("\n"))))
    places = {anchor: at for at, (anchor, _) in reversed(list(enumerate(file))) if anchor}
    above: list[list[str]] = [[] for _ in file]
    beside = [""] * len(file)
    top: list[str] = []
    foot: list[str] = []
    for it in comments:
        # An option may have been typed under a house rule's table.
        at = places.get(it.anchor, places.get(it.anchor[-1:]))
        if it.anchor == _TOP:
            top += [*it.above, ""]
        elif at is None:
            foot += ["", *it.above, *filter(None, [f"{it.typed}  {it.beside}".strip()])]
        else:
            above[at] += it.above
            beside[at] += f"  {it.beside}".rstrip()
    lines = (line for at, (_, it) in enumerate(file) for line in (*above[at], it.text + beside[at]))
    return "\n".join([*top, *lines, *foot]) + "\n"


def _anchored(file: Iterable[Statement]) -> Iterator[tuple[Anchor | None, Statement]]:
    """A line that sets nothing, or heads only a group of options, has no anchor."""
    table: Anchor = ()
    for statement in file:
        line = statement.first_line
        if header := HEADER.fullmatch(line):
            table = _names(header[1])
            yield table or None, statement
        elif setting := SETTING.match(line):
            yield (*table, *_names(setting[1])), statement
        else:
            yield None, statement


def _names(key: str) -> Anchor:
    parts = (part for part in key.split(".") if KEYS.get(part) or not SECTIONS.get(part))
    return tuple(KEYS.get(part) or fold(part) for part in parts)


def _tidy(comment: str) -> str:
    """As TOML allows it: with its own mark, and no control characters."""
    words = re.sub(r"^\s*(?://|;)", "#", comment).strip()
    return re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", " ", words)
