"""TOML as designers type it, and the line that each setting stands on."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import dropwhile
from typing import Any

import tomli  # Unlike tomllib, it reads TOML 1.1 on every Python.
import tomli_w

from pensionati.files.text.spelling import fold
from pensionati.files.text.toml_statements import (
    STRAIGHT,
    Statement,
    Token,
    typed_statements,
    without_words,
)
from pensionati.words import InputError, Text, quote

SETTING = re.compile(r"""\s*+["']?+(\w[\w .-]*+)["']?+\s*+[=:]\s*+(.*)""")
HEADER = re.compile(r"\s*+\[\[?+([^\[\]=,]++)\]\]?+\s*+(?:#.*)?")
_WHERE = re.compile(r"\(at line (\d+), column \d+\)$")
# The parser's time grows with the square of a dotted key's length.
_LONG_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){50}")
_TRUTHS = {"True": "true", "False": "false"}


class FloatAsTyped(float):
    """A float that remembers its digits, because 1.000 may have been meant for a thousand."""

    text: str

    def __new__(cls, text: str) -> FloatAsTyped:
        number = super().__new__(cls, text)
        number.text = text
        return number


class TomlFile:
    """The data of a TOML text. If it is not quite TOML, its faulty statements are mended."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.data = self._load()

    @cached_property
    def statements(self) -> list[Statement]:
        return typed_statements(self._text)

    def lines_of(self, key: str) -> list[int]:
        """The numbers of the lines that set a key or open a table of that name."""
        folded = fold(key)
        return [
            it.line
            for it in self.statements
            if (match := SETTING.match(it.first_line) or HEADER.fullmatch(it.first_line))
            and folded in map(fold, match[1].split("."))
        ]

    def _load(self) -> dict[str, Any]:
        try:
            return _parse(self._text)
        except tomli.TOMLDecodeError as error:
            if not self.statements:
                raise InputError(Text("rules_file.not_toml", cause=str(error))) from None
        mended = (it.text if _is_toml(it.text) else _mend(it) for it in self.statements)
        try:
            return _parse("\n".join(mended))
        except tomli.TOMLDecodeError as error:
            raise self._explain(str(error)) from None

    def _explain(self, message: str) -> InputError:
        where = _WHERE.search(message)
        # An unclosed string or list is noticed later than the line that opens it.
        noticed = int(where[1]) if where else self.statements[-1].line
        opened = [it for it in self.statements if it.line <= noticed and it.text.strip()]
        at, line = (opened[-1].line, opened[-1].first_line) if opened else (1, "")
        match = SETTING.match(line) or HEADER.fullmatch(line)
        key = match[1].strip().rpartition(".")[2] if match else ""
        if match and re.search("overwrite|twice|mutate|redefine", message):
            return self.twice(key)
        if not match:
            problem = Text("rules_file.not_a_setting", line=quote(line.strip()))
        elif match.re is SETTING and not match[2].partition("#")[0].strip():
            problem = Text("rules_file.no_value", key=key)
        elif not where or noticed > at:
            problem = Text("rules_file.unclosed", key=key)
        else:
            problem = Text("rules_file.bad_value", line=quote(line.strip()))
        return InputError(Text("file.at", place=Text("file.line", line=at), problem=problem))

    def twice(self, *keys: str) -> InputError:
        lines = sorted({line for key in keys for line in self.lines_of(key)})[:8]
        said = "rules_file.twice_on" if len(lines) > 1 else "rules_file.twice"
        return InputError(Text(said, key=keys[0], lines=lines))


def long_string(text: str) -> str:
    """Any text as a TOML string of many lines that a TomlFile gives back exactly.

    It is written as it stands where it can be, so that it can be copied from the file.
    """
    printable = text.replace("\n", "").replace("\t", "").isprintable()
    if printable and "'''" not in f"{text}''":
        return f"'''\n{text}'''"
    return f'"""\n{"".join(map(_escaped, text))}"""'


def _escaped(char: str) -> str:
    if char in '\\"':
        return f"\\{char}"
    return char if char in "\n\t" or char.isprintable() else f"\\U{ord(char):08X}"


def _parse(text: str) -> dict[str, Any]:
    if text.count(".") >= 50 and _LONG_KEY.search(without_words(text)):
        raise InputError(Text("file.too_deep"))
    try:
        return tomli.loads(text, parse_float=FloatAsTyped)
    except tomli.TOMLDecodeError:
        raise
    except RecursionError:
        raise InputError(Text("file.too_deep")) from None
    except ValueError:
        raise InputError(Text("file.long_number")) from None


def _is_toml(text: str) -> bool:
    try:
        _parse(text)
    except tomli.TOMLDecodeError:
        return False
    return True


def _mend(statement: Statement) -> str:
    """Straighten quotation marks, and put some round a name with spaces and round bare words."""
    code = statement.code
    straight = "".join(token.straight() for token in code)
    if header := HEADER.fullmatch(straight):
        return straight.replace(header[1], _quoted(header[1]), 1)
    setting = SETTING.match(statement.first_line)
    signs = [at for at, token in enumerate(code) if token.text in ("=", ":")]
    if not setting or not signs:
        return straight
    value = list(dropwhile(lambda token: token.kind == "space", code[signs[0] + 1 :]))
    return f"{_quoted(setting[1])} = {_value(value) if value else ''}"


def _value(tokens: list[Token]) -> str:
    if tokens[0].text in ("[", "{") or tokens[0].kind not in ("word", "mark"):
        return "".join(_TRUTHS.get(it.text) or it.straight() for it in tokens).rstrip(",; \t")
    typed = "".join(token.text for token in tokens).strip().rstrip(",; \t")
    if _is_toml(f"value = {typed.translate(STRAIGHT)}"):
        return typed.translate(STRAIGHT)
    return tomli_w.dumps({"value": typed}).strip().removeprefix("value = ")


def _quoted(key: str) -> str:
    return ".".join('"' + part.strip(" \t\"'") + '"' for part in key.split("."))
