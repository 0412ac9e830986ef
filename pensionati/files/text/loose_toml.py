"""TOML as designers type it, and the line that each setting stands on."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import tomli_w

from pensionati.files.disk import MEGABYTE
from pensionati.files.text.spelling import fold
from pensionati.words import InputError, Text, quote

_STRAIGHT = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\xa0\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b")
)
_SETTING = re.compile(r"""\s*+["']?+(\w[\w .-]*+)["']?+\s*+[=:]\s*+(.*)""")
_HEADER = re.compile(r"\s*+\[\[?+([^\[\]=,]++)\]\]?+\s*+(?:#.*)?")
_BLOCK = re.compile("\"\"\"|'''")
_STRINGS_AND_COMMENTS = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?|#.*""")
_WHERE = re.compile(r"\(at line (\d+), column \d+\)$")
# The parser's time grows with the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")


class FloatAsTyped(float):
    """A float that remembers its digits, because 1.000 may have been meant for a thousand."""

    text: str

    def __new__(cls, text: str) -> FloatAsTyped:
        number = super().__new__(cls, text)
        number.text = text
        return number


class TomlFile:
    """The data of a TOML text. If the text is not quite TOML, it is mended line for line."""

    def __init__(self, text: str) -> None:
        if _LONG_KEY.search(text):
            raise InputError(Text("file.too_deep"))
        # Past this size the file was not typed by hand, and is neither mended nor searched.
        self._lines = text.translate(_STRAIGHT).split("\n") if len(text) < MEGABYTE else []
        self.data = self._load(text)

    def lines_of(self, key: str) -> list[int]:
        """The numbers of the lines that set a key or open a table of that name."""
        folded = fold(key)
        return [
            at + 1
            for at, line in self._statements()
            if (match := _SETTING.match(line) or _HEADER.fullmatch(line))
            and folded in map(fold, match[1].split("."))
        ]

    def _load(self, text: str) -> dict[str, Any]:
        try:
            return _parse(text)
        except tomllib.TOMLDecodeError as error:
            failure = error
        # First only the faulty lines, so that a lesson's own words keep their curly quotes.
        for lines in (text.split("\n"), self._lines) if self._lines else ():
            mended = list(lines)
            for at, line in self._statements():
                mended[at] = lines[at] if _is_toml(lines[at]) else _mend(line)
            try:
                return _parse("\n".join(mended))
            except tomllib.TOMLDecodeError as error:
                failure = error
        raise self._explain(str(failure))

    def _statements(self) -> Iterator[tuple[int, str]]:
        """The lines that begin outside any long string or list."""
        block, depth = "", 0
        for at, line in enumerate(self._lines):
            if block:
                block = "" if block in line else block
                continue
            if depth <= 0:
                yield at, line
            opening = _BLOCK.search(line.partition("#")[0])
            if opening and line.count(opening[0]) == 1:
                block = opening[0]
            else:
                bare = _STRINGS_AND_COMMENTS.sub("", line)
                depth = max(0, depth + bare.count("[") - bare.count("]"))

    def _explain(self, message: str) -> InputError:
        where = _WHERE.search(message)
        if not self._lines:
            return InputError(Text("rules_file.not_toml", cause=message))
        # An unclosed string or list is noticed later than the line that opens it.
        noticed = int(where[1]) if where else len(self._lines)
        opened = [(at, line) for at, line in self._statements() if at < noticed and line.strip()]
        at, line = opened[-1] if opened else (0, "")
        match = _SETTING.match(line) or _HEADER.fullmatch(line)
        key = match[1].strip().rpartition(".")[2] if match else ""
        if match and re.search("overwrite|twice|mutate|redefine", message):
            return self.twice(key)
        if not match:
            problem = Text("rules_file.not_a_setting", line=quote(line.strip()))
        elif match.re is _SETTING and not match[2].partition("#")[0].strip():
            problem = Text("rules_file.no_value", key=key)
        elif not where or noticed > at + 1:
            problem = Text("rules_file.unclosed", key=key)
        else:
            problem = Text("rules_file.bad_value", line=quote(line.strip()))
        return InputError(Text("file.at", place=Text("file.line", line=at + 1), problem=problem))

    def twice(self, *keys: str) -> InputError:
        lines = sorted({line for key in keys for line in self.lines_of(key)})[:8]
        said = "rules_file.twice_on" if len(lines) > 1 else "rules_file.twice"
        return InputError(Text(said, key=keys[0], lines=lines))


def long_string(text: str) -> str:
    """Any text as a TOML string of many lines that a TomlFile gives back exactly.

    It is written as it stands where it can be, so that it can be copied from the file.
    """
    printable = text.replace("\n", "").replace("\t", "").isprintable()
    closes_early = "'''" in f"{text}''".translate(_STRAIGHT)
    if printable and not closes_early and not _LONG_KEY.search(text):
        return f"'''\n{text}'''"
    escaped = "".join(map(_escaped, text))
    if _LONG_KEY.search(escaped):
        escaped = escaped.replace(".", r"\u002E")
    return f'"""\n{escaped}"""'


def _escaped(char: str) -> str:
    if char in '\\"':
        return f"\\{char}"
    plain = char in "\n\t" or (char.isprintable() and _STRAIGHT.get(ord(char)) != '"')
    return char if plain else f"\\U{ord(char):08X}"


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=FloatAsTyped)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError:
        raise InputError(Text("file.too_deep")) from None
    except ValueError:
        raise InputError(Text("file.long_number")) from None


def _is_toml(text: str) -> bool:
    try:
        _parse(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _mend(line: str) -> str:
    """Put quotation marks round a name with spaces in it, and round a bare word."""
    if line.lstrip().startswith(("//", ";")):
        return ""
    if header := _HEADER.fullmatch(line):
        return line.replace(header[1], _quoted(header[1]), 1)
    setting = _SETTING.match(line)
    if not setting:
        return line
    key, value = _quoted(setting[1]), setting[2]
    bare = _STRINGS_AND_COMMENTS.sub(lambda m: "" if m[0][0] == "#" else m[0], value).strip()
    if _BLOCK.match(value) or not bare:
        return f"{key} = {value}"
    bare = bare.rstrip(",; ")
    if bare.startswith("{"):
        bare = re.sub(r"(?<![\w\"'])(?:True|False)(?![\w\"'])", lambda m: m[0].lower(), bare)
    if not bare.startswith(("[", "{", '"', "'")) and not _is_toml(f"value = {bare}"):
        return tomli_w.dumps({"value": bare}).strip().replace("value", key, 1)
    return f"{key} = {bare}"


def _quoted(key: str) -> str:
    return ".".join('"' + part.strip(" \t\"'") + '"' for part in key.split("."))
